"""The shop that every worker serves: published from a folder, edited by API, kept in the store."""

from shop.live.contents import HEAD, Status, Waiting
from shop.live.editing import NotInCatalog, Stock
from shop.live.live_shop import LiveShop
from shop.live.price_cuts import PriceCut
from shop.live.publishing import AnotherShop, NothingWaiting
from shop.live.replica import NothingPublished

__all__ = [
    "HEAD",
    "AnotherShop",
    "LiveShop",
    "NotInCatalog",
    "NothingPublished",
    "NothingWaiting",
    "PriceCut",
    "Status",
    "Stock",
    "Waiting",
]
