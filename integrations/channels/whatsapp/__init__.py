"""The WhatsApp Cloud API."""

from integrations.channels.whatsapp.api import NotFromMeta, WhatsApp, WhatsAppConfig
from integrations.channels.whatsapp.updates import read_updates

__all__ = ["NotFromMeta", "WhatsApp", "WhatsAppConfig", "read_updates"]
