"""The connected store's parts, built from the settings."""

from collections.abc import Callable
from datetime import timedelta

from coordinator.effects import EffectRunner
from gateway.settings import Settings
from integrations.stores.catalog_sync import CatalogSync
from integrations.stores.checkout import HostedCheckout
from integrations.stores.http_client import StoreHttpClient
from integrations.stores.platform import Platform
from integrations.stores.reconciler import Reconciler
from integrations.stores.shopify import Shopify
from integrations.stores.woocommerce import WooCommerce
from shop.live import LiveShop
from shop.orders import Orders


def open_platform(
    settings: Settings, report: Callable[[str, str], None]
) -> tuple[Platform, StoreHttpClient]:
    line = StoreHttpClient(str(settings.bridge_url), report)
    key, secret = settings.bridge_key, settings.bridge_secret.get_secret_value()
    return (Shopify if settings.bridge == "shopify" else WooCommerce)(line, key, secret), line


def public_address(settings: Settings, path: str) -> str:
    return str(settings.public_url).rstrip("/") + path


class Bridge:
    def __init__(
        self,
        settings: Settings,
        background: EffectRunner,
        shops: LiveShop,
        orders: Orders,
        report: Callable[[str, str], None],
    ) -> None:
        store, clock = background.store, background.clock
        self.platform, self.line = open_platform(settings, report)
        patience = timedelta(minutes=settings.unpaid_minutes)
        self.till = HostedCheckout(self.platform, store, shops, orders, clock, patience)
        self.mirror = CatalogSync(self.platform, store, shops, orders, self.till, clock)
        pause = timedelta(minutes=settings.reconcile_minutes)
        self.rounds = Reconciler(self.mirror, public_address(settings, "/bridge/webhook"), pause)
        background.handlers |= {
            "bridge.place": self.till.finish_placing,
            "bridge.expire": self.till.expire,
            "bridge.withdraw": self.till.withdraw,
            "bridge.read": self.mirror.read,
            "bridge.round": self.rounds.step,
        }
