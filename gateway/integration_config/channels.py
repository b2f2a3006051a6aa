"""The messaging channels' configuration."""

from datetime import timedelta

from gateway.settings import Settings, revealed
from integrations.channels.outbound import Pacing
from integrations.channels.service import ChannelsConfig
from integrations.channels.whatsapp import WhatsAppConfig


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
