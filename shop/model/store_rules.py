"""What the merchant has set up in a connected store, as the shop's offers, rates and articles."""

from datetime import datetime
from typing import Literal

from shop.frozen import Frozen
from shop.model.knowledge import Article
from shop.model.promotions import Offer
from shop.model.shipping import Rate


class LeftOut(Frozen):
    """A rule of the store's that is not carried over."""

    kind: Literal["code", "zone", "policy"]
    name: str  # empty for all of its kind
    reason: str  # a key of the bridge's words


class StoreRules(Frozen):
    offers: tuple[Offer, ...] = ()
    rates: tuple[Rate, ...] = ()
    articles: tuple[Article, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    codes: tuple[str, ...] = ()  # every code that the store has, as it spells them
    tax_included: bool | None = None  # applies even if nothing is imported

    imported: bool = False  # whether the offers, rates and articles apply
    decided_at: datetime | None = None  # when the merchant last said so, or said not
    catalog_read_at: datetime | None = None  # when the folder's catalogue was read from the store

    @property
    def awaits_confirmation(self) -> bool:
        return self.decided_at is None and bool(self.offers or self.rates or self.articles)
