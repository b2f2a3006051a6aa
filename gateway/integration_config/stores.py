"""A hosted store's configuration. Imported only when a store is connected."""

from datetime import timedelta

from gateway.settings import BRIDGE_NEEDS, Settings, revealed
from gateway.web.pages import language_for, words_in
from integrations.stores.bridge import BridgeConfig
from integrations.stores.checkout import CheckoutLabels
from shop.model.profile import Profile


def bridge_config(settings: Settings) -> BridgeConfig:
    return BridgeConfig(
        platform=settings.bridge,
        store_url=str(settings.bridge_url),
        key=settings.bridge_key,
        secret=revealed(settings.bridge_secret),
        public_url=str(settings.public_url),
        unpaid_timeout=timedelta(minutes=settings.unpaid_minutes),
        reconcile_interval=timedelta(minutes=settings.reconcile_minutes),
    )


def checkout_labels(profile: Profile) -> CheckoutLabels:
    words = words_in(language_for(profile, None))
    store = words["store"]
    return CheckoutLabels(words["shipping"], store["gift"], store["tax_here"], store["rounding"])


def settings_to_save(settings: Settings, storefront_origin: str) -> dict[str, str]:
    """Return what .env must hold for a store that has just been connected."""
    return {name: str(getattr(settings, name)) for name in ("shop", "bridge", *BRIDGE_NEEDS)} | {
        "bridge_secret": settings.bridge_secret.get_secret_value(),
        "allowed_origins": ",".join(dict.fromkeys((*settings.allowed_origins, storefront_origin))),
    }
