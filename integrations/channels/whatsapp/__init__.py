"""The WhatsApp Cloud API."""

from integrations.channels.whatsapp.api import NotFromMeta, WhatsApp
from integrations.channels.whatsapp.updates import read_updates

__all__ = ["NotFromMeta", "WhatsApp", "read_updates"]
