"""Finds the offers that cover some goods, without trying every offer."""

from collections import defaultdict
from collections.abc import Iterable

from shop.model.promotions import Offer

_EVERYTHING = ""


class OffersByLabel:
    def __init__(self, offers: Iterable[Offer]) -> None:
        self._filed: defaultdict[str, list[tuple[int, Offer]]] = defaultdict(list)
        for position, offer in enumerate(offers):
            for label in (*(offer.scope.labels or (_EVERYTHING,)), *offer.rewarded.labels):
                self._filed[label].append((position, offer))

    def admitting(self, labels: frozenset[str]) -> list[Offer]:
        """Return the offers that cover goods with these labels, in the order given."""
        near = dict(hit for name in (_EVERYTHING, *labels) for hit in self._filed.get(name, ()))
        return [near[position] for position in sorted(near) if near[position].admits(labels)]
