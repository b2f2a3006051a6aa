"""The connection to one hosted store: its checkout, its sync and its reconciler."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from coordinator.effects import EffectRunner
from integrations.stores.catalog_sync import CatalogSync
from integrations.stores.checkout import CheckoutLabels, Confirmation, HostedCheckout
from integrations.stores.checkout.attempts import Attempts
from integrations.stores.checkout.holds import StockHolds
from integrations.stores.executor import StoreExecutor
from integrations.stores.http_client import StoreHttpClient
from integrations.stores.notices import Notices
from integrations.stores.platform import Platform
from integrations.stores.reconciler import Reconciler
from integrations.stores.rules.sync import RulesSync
from integrations.stores.shopify import Shopify
from integrations.stores.woocommerce import WooCommerce
from shop.live import LiveShop
from shop.model.profile import Profile
from shop.orders import Orders
from shop.quoting import Quoting

PLATFORMS: dict[str, Callable[[StoreHttpClient, str, str], Platform]] = {
    "shopify": Shopify,
    "woocommerce": WooCommerce,
}


@dataclass(frozen=True)
class BridgeConfig:
    platform: str  # a key of PLATFORMS
    store_url: str
    key: str
    secret: str = field(repr=False)
    public_url: str  # of this server
    unpaid_timeout: timedelta
    reconcile_interval: timedelta

    @property
    def webhook_url(self) -> str:
        return f"{self.public_url.rstrip('/')}/bridge/webhook"

    @property
    def checkout_url(self) -> str:
        """The value of `checkout_url` in shop.yaml."""
        return f"{self.public_url.rstrip('/')}/checkout/{{quote_id}}"


def open_platform(
    config: BridgeConfig, report: Callable[[str, str], None]
) -> tuple[Platform, StoreHttpClient]:
    """Return the platform and its client, which the caller closes."""
    http = StoreHttpClient(config.store_url, report)
    return PLATFORMS[config.platform](http, config.key, config.secret), http


class Bridge:
    def __init__(
        self,
        config: BridgeConfig,
        background: EffectRunner,
        shops: LiveShop,
        orders: Orders,
        quoting: Quoting,
        labels: Callable[[Profile], CheckoutLabels],
        report: Callable[[str, str], None],
    ) -> None:
        store, clock = background.store, background.clock
        self.config = config
        self.platform, self.http = open_platform(config, report)
        platform = self.platform
        self.notices = Notices(store, clock)
        rules = RulesSync(platform, store, shops, clock)
        attempts = Attempts(store, orders, self.notices, clock)
        holds = StockHolds(platform, store, shops, orders, attempts)
        self.checkout = HostedCheckout(
            platform,
            store,
            shops,
            orders,
            clock,
            attempts,
            holds,
            rules,
            config.unpaid_timeout,
            labels,
        )
        self.confirmation = Confirmation(platform, shops, quoting, rules, self.checkout)
        self.executor = StoreExecutor(platform, shops, attempts, self.notices)
        self.catalog_sync = CatalogSync(
            platform, store, shops, orders, self.checkout, rules, self.notices, clock
        )
        self.reconciler = Reconciler(
            self.catalog_sync, config.webhook_url, config.reconcile_interval
        )
        background.handlers |= {
            "bridge.place": self.checkout.finish_placing,
            "bridge.expire": self.checkout.expire,
            "bridge.withdraw": self.checkout.withdraw,
            "bridge.read": self.catalog_sync.read,
            "bridge.round": self.reconciler.step,
        }
