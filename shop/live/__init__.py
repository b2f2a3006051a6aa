"""The published shop: stored once, cached by every worker, and changed by folder or API."""

from shop.live.editing import NotInCatalog, StockUpdate
from shop.live.live_shop import LiveShop
from shop.live.manifest import HEAD, HeldChanges, PublicationStatus
from shop.live.price_cuts import PriceCut
from shop.live.publishing import AnotherShop, NothingWaiting
from shop.live.replica import NothingPublished

__all__ = [
    "HEAD",
    "AnotherShop",
    "HeldChanges",
    "LiveShop",
    "NotInCatalog",
    "NothingPublished",
    "NothingWaiting",
    "PriceCut",
    "PublicationStatus",
    "StockUpdate",
]
