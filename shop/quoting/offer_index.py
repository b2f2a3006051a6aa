"""Promotions filed by what they apply to, so that a cart meets only those that can matter."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from shop.model.catalog import Product
from shop.model.promotions import (
    Discount,
    Offer,
    Promotions,
    code_key,
    engine_promotion,
    labels_of,
)
from shop.promotions.by_label import OffersByLabel
from shop.promotions.names import GiftSources, gift_sources

_ANSWERS_KEPT = 500


class OfferIndex:
    def __init__(self, promotions: Promotions) -> None:
        self.promotions = promotions
        self.compiled = {
            offer.id: engine_promotion(offer, offer.rule)
            for offer in promotions.offers
            if isinstance(offer.rule, Discount)
        }
        self._public = OffersByLabel(offer for offer in promotions.offers if not offer.private)
        self._by_product: dict[str, tuple[Offer, ...]] = {}
        self._gifts: dict[str, GiftSources] = {}
        self.answers: dict[Hashable, Any] = {}  # carts lately priced under these promotions

    def remember(self, question: Hashable, answer: object) -> None:
        if len(self.answers) >= _ANSWERS_KEPT:
            del self.answers[next(iter(self.answers))]
        self.answers[question] = answer

    def public(self, product: Product) -> tuple[Offer, ...]:
        """Those that cover it, whatever their dates and buyers, in the file's order."""
        if product.id not in self._by_product:
            self._by_product[product.id] = tuple(self._public.admitting(labels_of(product)))
        return self._by_product[product.id]

    def gift_sources(self, name: str, products: Mapping[str, Product]) -> GiftSources:
        """The variants that a gift may be taken from, if it is in the catalogue."""
        if name not in self._gifts:
            self._gifts[name] = gift_sources(name, products.values())
        return self._gifts[name]

    def unlocked(self, codes: Iterable[str], coupons: Iterable[str]) -> dict[str, Offer]:
        """The private offers that were typed or are held, by id."""
        named = [self.coded(code) for code in codes] + [self.held(coupon) for coupon in coupons]
        return {offer.id: offer for offer in named if offer and offer.private}

    def coded(self, code: str) -> Offer | None:
        return self.promotions.by_code.get(code_key(code))

    def held(self, coupon: str) -> Offer | None:
        return self.promotions.by_id.get(coupon) or self.coded(coupon)

    def covering(self, product: Product, unlocked: dict[str, Offer]) -> tuple[Offer, ...]:
        if not unlocked:
            return self.public(product)
        labels = labels_of(product)
        return (*self.public(product), *(o for o in unlocked.values() if o.admits(labels)))
