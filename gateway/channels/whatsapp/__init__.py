"""The WhatsApp Cloud API."""

from gateway.channels.whatsapp.api import NotFromMeta, WhatsApp
from gateway.channels.whatsapp.updates import read_updates

__all__ = ["NotFromMeta", "WhatsApp", "read_updates"]
