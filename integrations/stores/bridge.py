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
        self.platform, self.http = open_platform(settings, report)
        patience = timedelta(minutes=settings.unpaid_minutes)
        self.checkout = HostedCheckout(self.platform, store, shops, orders, clock, patience)
        self.catalog_sync = CatalogSync(self.platform, store, shops, orders, self.checkout, clock)
        pause = timedelta(minutes=settings.reconcile_minutes)
        self.reconciler = Reconciler(
            self.catalog_sync, public_address(settings, "/bridge/webhook"), pause
        )
        background.handlers |= {
            "bridge.place": self.checkout.finish_placing,
            "bridge.expire": self.checkout.expire,
            "bridge.withdraw": self.checkout.withdraw,
            "bridge.read": self.catalog_sync.read,
            "bridge.round": self.reconciler.step,
        }
