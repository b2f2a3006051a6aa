"""Ranks passages. The shop's are indexed; a product's few are read when it is asked about."""

from collections.abc import Sequence

from shop.search.collection import Collection, Fields
from shop.search.passages import Passage, product_passages, shop_passages
from shop.search.terms import terms
from shop.shop import Shop


class PassageIndex:
    def __init__(self) -> None:
        self._documents = Collection("heading", "text")
        self._passages: dict[str, Passage] = {}
        self._shop: Shop | None = None

    def sync(self, shop: Shop) -> None:
        """Index the passages that differ from those of the last call."""
        old, new = self._passages, {passage.id: passage for passage in shop_passages(shop)}
        changed = [id_ for id_ in old | new if old.get(id_) != new.get(id_)]
        self._documents.update((id_, _fields(new[id_]) if id_ in new else None) for id_ in changed)
        self._passages, self._shop = new, shop

    def search(self, words: str, product_ids: Sequence[str], limit: int) -> list[Passage]:
        if (shop := self._shop) is None:
            return []
        asked = dict.fromkeys(terms(words))
        weights = {(field, term): 1.0 for term in asked for field in ("heading", "text")}
        hits = self._documents.search(weights, limit)
        own = [
            passage
            for id_ in product_ids
            if id_ in shop.products
            for passage in product_passages(shop, shop.products[id_])
            if asked.keys() & terms(f"{passage.heading} {passage.text}")
        ]
        return [*own, *(self._passages[hit.id] for hit in hits if hit.id in self._passages)][:limit]


def _fields(passage: Passage) -> Fields:
    return {"heading": terms(passage.heading), "text": terms(passage.text)}
