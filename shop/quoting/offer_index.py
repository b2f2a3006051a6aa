"""Promotions filed by what they apply to, so that a cart meets only those that can matter."""

from collections import defaultdict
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
from shop.promotions.names import GiftSources, gift_sources

_EVERYTHING = ""
_ANSWERS_KEPT = 500


class OfferIndex:
    def __init__(self, promotions: Promotions) -> None:
        self.promotions = promotions
        self.compiled = {
            offer.id: engine_promotion(offer, offer.rule)
            for offer in promotions.offers
            if isinstance(offer.rule, Discount)
        }
        self._filed: defaultdict[str, list[tuple[int, Offer]]] = defaultdict(list)
        for position, offer in enumerate(promotions.offers):
            if not offer.private:
                for label in (*(offer.scope.labels or (_EVERYTHING,)), *offer.rewarded.labels):
                    self._filed[label].append((position, offer))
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
            labels = labels_of(product)
            near = dict(hit for name in (_EVERYTHING, *labels) for hit in self._filed.get(name, ()))
            self._by_product[product.id] = tuple(
                near[position] for position in sorted(near) if near[position].admits(labels)
            )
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
