"""Fetches a search's products from the index, the likeliest first."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.search.catalog.needs import MAX_GOODS, MAX_SEARCHED, Budget, Goods, SearchKeyword, Want
from shop.search.catalog.product_index import ProductIndex
from shop.search.catalog.relevance import expanded, relevance
from shop.search.catalog.thesaurus import thesaurus
from shop.search.terms import HAN

_NAMED = 0.7  # the strength of a match in a product's name, or the very word in its details
_RARE = 3  # products that have a word
_MAX_PRICE_LISTS = 32
_MAX_BEYOND = 8
_FEW = 40
_MAX_CHARACTERS = 12

_Phrases = list[tuple[SearchKeyword, dict[str, float]]]


class Retrieved(NamedTuple):
    product: Product
    relevance: float
    lacks: tuple[str, ...]  # the stated keywords that it does not have
    titled: bool  # its title says the kind that was asked for


class Retriever:
    def __init__(self, catalog: ProductIndex) -> None:
        self._catalog = catalog
        self._price_lists: dict[tuple[int, tuple[str, ...]], list[tuple[int, str]]] = {}

    def retrieve(
        self,
        shop: Shop,
        goods: Goods | None,
        keywords: Sequence[SearchKeyword],
        wants: Sequence[Want],
        budget: Budget | None,
    ) -> list[Retrieved]:
        """Return the products of the named kind or, with no kind, those that the words point to."""
        thrifty = any(want.prefers_cheap for want in wants)
        phrases = [(w, expanded(w.text)) for w in keywords if w.stated or not (thrifty and goods)]
        phrases += (
            (SearchKeyword(text=want.label), dict.fromkeys(want.terms, 1.0))
            for want in wants
            if want.kind == "wish"
            and not want.by_price
            and (goods is None or (goods.unlike and not want.attributes))
        )
        if goods is None:
            phrases += (
                (SearchKeyword(text=char), {char: 1.0}) for char in self._characters(keywords)
            )
        ids = self._pool(shop, goods, phrases, wants, budget)
        found = [(word, self._catalog.matching(each, len(ids), ids)) for word, each in phrases]
        scores = relevance(found, ids, len(ids) if goods else len(self._catalog))
        if phrases and goods is None:
            ids = _pointed_to(ids, found)
        stated = [(word.text, hits) for word, hits in found if word.stated and (goods or not hits)]
        titled = self._catalog.titled(goods.label.split("/"), ids) if goods else set()
        retrieved = [
            Retrieved(
                product,
                scores[id_],
                tuple(text for text, hits in stated if id_ not in hits),
                id_ in titled,
            )
            for id_ in ids
            if (product := shop.products.get(id_)) and product.listed
        ]
        return sorted(retrieved, key=lambda each: (len(each.lacks), -each.relevance))

    def _characters(self, keywords: Sequence[SearchKeyword]) -> list[str]:
        """Return the characters of Chinese words that neither thesaurus nor catalogue knows."""
        unknown = (
            word.text
            for word in keywords
            if HAN.fullmatch(word.text)
            and len(word.text) > 1
            and word.text not in thesaurus().phrases
            and not self._catalog.has_term(word.text[:2])
        )
        return list(dict.fromkeys("".join(unknown)))[:_MAX_CHARACTERS]

    def _pool(
        self,
        shop: Shop,
        goods: Goods | None,
        phrases: _Phrases,
        wants: Sequence[Want],
        budget: Budget | None,
    ) -> list[str]:
        """Return the candidate ids. The pool is large only if a want may rule most of them out."""
        if goods and not goods.kinds:
            return list(goods.product_ids)
        kinds = goods.kinds if goods else ()
        prices = self._by_price(shop, kinds) if goods or not phrases else []
        size = MAX_SEARCHED if any(not want.prefers_cheap for want in wants) else _FEW
        ids = _near_budget(
            prices, budget or Budget(), size, thrifty=any(w.prefers_cheap for w in wants)
        )
        if len(prices) <= MAX_GOODS:
            ids += (id_ for _, id_ in prices)
        if phrases and (goods is None or len(prices) > MAX_GOODS):
            ids += self._catalog.ranked(
                [each for _, each in phrases], kinds, MAX_GOODS if budget or wants else _FEW
            )
        return [id_ for id_ in dict.fromkeys(ids) if not goods or id_ != goods.unlike]

    def _by_price(self, shop: Shop, kinds: tuple[str, ...]) -> list[tuple[int, str]]:
        """Return these kinds, or everything, by shelf price. The index holds no prices."""
        if (shop.stamp, kinds) not in self._price_lists:
            if len(self._price_lists) >= _MAX_PRICE_LISTS:
                self._price_lists.clear()
            ids = self._catalog.of_kind(kinds, len(self._catalog)) if kinds else shop.products
            self._price_lists[shop.stamp, kinds] = sorted(
                (lowest_price(shop.products[id_]), id_) for id_ in ids if id_ in shop.products
            )
        return self._price_lists[shop.stamp, kinds]


def lowest_price(product: Product) -> int:
    return min(variant.price for variant in product.variants)


def _near_budget(
    prices: list[tuple[int, str]], limits: Budget, size: int, *, thrifty: bool
) -> list[str]:
    """Return ids by price, and a few outside the budget.

    The cheapest come first or, with a budget, the dearest that it allows.
    """
    low = bisect_left(prices, limits.least, key=lambda row: row[0])
    high = len(prices)
    if limits.most is not None:
        high = bisect_right(prices, limits.most, key=lambda row: row[0])
    spends = limits.most is not None and not thrifty
    within = prices[low:high][:: -1 if spends else 1][:size]
    over, under = prices[high : high + _MAX_BEYOND], prices[max(low - _MAX_BEYOND, 0) : low]
    return [id_ for _, id_ in (*over, *within, *under)]


def _pointed_to(
    ids: Sequence[str], found: Sequence[tuple[SearchKeyword, dict[str, float]]]
) -> list[str]:
    """Return the products that a name, a rare word, or any two words or characters point to."""
    rare = {id_ for w, hits in found if len(hits) <= _RARE and len(w.text) > 1 for id_ in hits}
    strengths = {id_: [hits[id_] for _, hits in found if id_ in hits] for id_ in ids}
    return [
        id_
        for id_, each in strengths.items()
        if id_ in rare or max(each, default=0) >= _NAMED or len(each) >= min(2, len(found))
    ]
