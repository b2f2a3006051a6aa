"""Who is buying and when, and so which offers are open to them."""

from dataclasses import dataclass
from datetime import datetime

from shop.buyers import Buyer
from shop.ledger import Balances
from shop.promotions import Offer
from shop.quote import Obstacle, Reason, Spend
from shop.quoting.book import Book
from shop.shop import Shop

Bar = tuple[Reason, Obstacle | None]


@dataclass(frozen=True, slots=True)
class Occasion:
    """All that a price depends on, besides the cart."""

    shop: Shop
    book: Book
    buyer: Buyer | None
    balances: Balances
    now: datetime

    @property
    def coupons(self) -> tuple[str, ...]:
        return self.buyer.coupons if self.buyer else ()

    def bar(self, offer: Offer) -> Bar | None:
        """What keeps this buyer from an offer that is public, typed or held."""
        if offer.starts_at and self.now < offer.starts_at:
            return "not_started", None
        if offer.ends_at and self.now >= offer.ends_at:
            return "expired", None
        obstacle = self._obstacle(offer)
        return ("not_eligible", obstacle) if obstacle else None

    def may_hear_of(self, offer: Offer) -> bool:
        """An offer for a tag that shop.yaml gives no name, such as staff, is not advertised."""
        known = self.shop.profile.buyer_tags
        return all(tag in known or (self.buyer and tag in self.buyer.tags) for tag in offer.buyers)

    def spend(self, offer: Offer) -> Spend | None:
        """What an order that uses the offer is counted against, if anything."""
        per_buyer = self._allowance(offer)
        if per_buyer is None and offer.total is None:
            return None
        return Spend(promotion_id=offer.id, per_buyer=per_buyer, total=offer.total, held=offer.held)

    def _obstacle(self, offer: Offer) -> Obstacle | None:
        if offer.total is not None and self.balances.used(offer.id) >= offer.total:
            return "used_up"
        if offer.buyers and not (self.buyer and set(offer.buyers) <= set(self.buyer.tags)):
            return "needs_tag"
        if (allowance := self._allowance(offer)) is None:
            return None
        if self.buyer is None:
            return "sign_in"
        if offer.held and not self._copies(offer):
            return "needs_coupon"
        return "already_used" if self.balances.used_by_buyer(offer.id) >= allowance else None

    def _allowance(self, offer: Offer) -> int | None:
        """In how many orders this buyer may use it. Each copy of a coupon is spent once."""
        if not offer.private or not ((copies := self._copies(offer)) or offer.held):
            return offer.per_buyer
        return copies if offer.per_buyer is None else min(copies, offer.per_buyer)

    def _copies(self, offer: Offer) -> int:
        return sum(self.book.held(coupon) is offer for coupon in self.coupons)
