"""The pricing context (shop, buyer, balances and time), and the offers that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from settlement.result import Reason
from shop.buyers import Buyer
from shop.ledger import LedgerSnapshot
from shop.model.quote import Obstacle, Spend
from shop.model.shop import Shop
from shop.promotions import Offer
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.gifts import GiftStock
from shop.quoting.offer_index import OfferIndex

Ineligibility = tuple[Reason, Obstacle | None]


class Ineligible(NamedTuple):
    id: str
    name: str
    reason: Reason
    obstacle: Obstacle | None
    public: bool


class EligibleOffers(NamedTuple):
    """The offers that bear on one cart."""

    open: dict[str, Offer]  # by id
    by_product: dict[str, list[Offer]]  # the open ones that cover it
    ineligible: list[Ineligible]


@dataclass(frozen=True, slots=True)
class PricingContext:
    """All that a price depends on, besides the cart."""

    shop: Shop
    offer_index: OfferIndex
    buyer: Buyer | None
    balances: LedgerSnapshot
    now: datetime

    @property
    def coupons(self) -> tuple[str, ...]:
        return self.buyer.coupons if self.buyer else ()

    def eligible_offers(
        self, picks: Sequence[SelectedVariant], codes: Sequence[str]
    ) -> EligibleOffers:
        unlocked = self.offer_index.unlocked(codes, self.coupons)
        covering = {
            pick.product.id: self.offer_index.covering(pick.product, unlocked) for pick in picks
        }
        covered = {offer.id: offer for offers in covering.values() for offer in offers}
        eligible = EligibleOffers({}, {}, [])
        for offer in (covered | unlocked).values():
            ineligibility = self.ineligibility(offer)
            gone = self._gift_is_gone(offer, picks)
            if ineligibility is None and gone:
                ineligibility = "not_eligible", "used_up"
            if ineligibility is None and offer.id in covered:
                eligible.open[offer.id] = offer
            elif offer.rule.kind != "limit":
                reason, obstacle = ineligibility or ("out_of_scope", None)
                told = reason != "not_started" and not gone and self.is_visible(offer)
                public = offer.private or told
                eligible.ineligible.append(
                    Ineligible(offer.id, offer.name, reason, obstacle, public)
                )
        for code in dict.fromkeys(codes):
            if self.offer_index.coded(code) is None:
                eligible.ineligible.append(
                    Ineligible(code, code, "not_eligible", "unknown_code", True)
                )
        for product_id, offers in covering.items():
            eligible.by_product[product_id] = [
                offer for offer in offers if offer.id in eligible.open
            ]
        return eligible

    def ineligibility(self, offer: Offer) -> Ineligibility | None:
        """Return why this buyer cannot use a public, typed or held offer, or None if they can."""
        if offer.starts_at and self.now < offer.starts_at:
            return "not_started", None
        if offer.ends_at and self.now >= offer.ends_at:
            return "expired", None
        obstacle = self._obstacle(offer)
        return ("not_eligible", obstacle) if obstacle else None

    def gift_stock(self, picks: Sequence[SelectedVariant]) -> GiftStock:
        return GiftStock(self.shop.products, self.offer_index, self.balances, picks)

    def is_visible(self, offer: Offer) -> bool:
        """Return False for an offer that needs a tag which the buyer lacks and shop.yaml omits."""
        known = self.shop.profile.buyer_tags
        return all(t in known or (self.buyer and t in self.buyer.tag_keys) for t in offer.buyers)

    def spend(self, offer: Offer) -> Spend | None:
        """What an order that uses the offer is counted against, if anything."""
        per_buyer = self._allowance(offer)
        if per_buyer is None and offer.total is None:
            return None
        return Spend(promotion_id=offer.id, per_buyer=per_buyer, total=offer.total, held=offer.held)

    def _obstacle(self, offer: Offer) -> Obstacle | None:
        if offer.total is not None and self.balances.used(offer.id) >= offer.total:
            return "used_up"
        if self._gift_is_gone(offer, ()):
            return "used_up"
        if offer.buyers and not (self.buyer and set(offer.buyers) <= set(self.buyer.tag_keys)):
            return "needs_tag"
        if (allowance := self._allowance(offer)) is None:
            return None
        if self.buyer is None:
            return "sign_in"
        if offer.held and not self._copies(offer):
            return "needs_coupon"
        return "already_used" if self.balances.used_by_buyer(offer.id) >= allowance else None

    def _gift_is_gone(self, offer: Offer, picks: Sequence[SelectedVariant]) -> bool:
        rule = offer.rule
        return rule.kind == "gift" and not self.gift_stock(picks).has(rule.gift, rule.quantity)

    def _allowance(self, offer: Offer) -> int | None:
        """In how many orders this buyer may use it. Each copy of a coupon is spent once."""
        if not offer.private or not ((copies := self._copies(offer)) or offer.held):
            return offer.per_buyer
        return copies if offer.per_buyer is None else min(copies, offer.per_buyer)

    def _copies(self, offer: Offer) -> int:
        return sum(self.offer_index.held(coupon) is offer for coupon in self.coupons)
