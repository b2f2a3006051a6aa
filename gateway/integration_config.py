"""Turns the settings into the plain configuration that each integration takes."""

from datetime import timedelta
from typing import TYPE_CHECKING

from gateway.settings import Settings, revealed
from gateway.web.pages import language_for, words_in
from integrations.channels.outbound import Pacing
from integrations.channels.service import ChannelsConfig
from integrations.channels.whatsapp import WhatsAppConfig
from integrations.stores.checkout import CheckoutLabels
from shop.model.profile import Profile

if TYPE_CHECKING:
    from integrations.stores.bridge import BridgeConfig


def channels_config(settings: Settings) -> ChannelsConfig:
    hours = settings.channel_follow_up_hours
    return ChannelsConfig(
        whatsapp=_whatsapp_config(settings),
        burst=timedelta(seconds=settings.channel_burst_seconds),
        pacing=Pacing(settings.channel_split_at, timedelta(seconds=settings.channel_pause_seconds)),
        follow_up_after=None if hours is None else timedelta(hours=hours),
    )


def _whatsapp_config(settings: Settings) -> WhatsAppConfig | None:
    if settings.whatsapp_token is None:
        return None
    return WhatsAppConfig(
        api_url=str(settings.whatsapp_api_url),
        token=revealed(settings.whatsapp_token),
        app_secret=revealed(settings.whatsapp_app_secret),
        verify_token=revealed(settings.whatsapp_verify_token),
        template=settings.whatsapp_template,
        template_languages=settings.whatsapp_template_languages,
    )


def bridge_config(settings: Settings) -> "BridgeConfig":
    from integrations.stores.bridge import BridgeConfig  # only a connected shop loads the platforms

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
    return CheckoutLabels(shipping=words["shipping"], gift=words["store"]["gift"])
