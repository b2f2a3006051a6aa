"""How well products answer a search's keywords, through their synonyms and related words."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from shop.needs import MAX_GOODS, Goods, Keyword
from shop.search.products import ProductIndex
from shop.search.thesaurus import key, thesaurus

_SYNONYM_WEIGHT = 0.9
_RELATED_WEIGHT = 0.75
_STATED_WEIGHT = 2.0


@lru_cache(maxsize=1024)
def expanded(keyword: str) -> dict[str, float]:
    """Return the keyword and the phrases that may stand for it, each with its weight."""
    book, own = thesaurus(), key(keyword)
    weights = dict.fromkeys(book.related(own), _RELATED_WEIGHT)
    weights |= dict.fromkeys(book.covered(own) - {own}, _SYNONYM_WEIGHT)
    return {book.phrases[word]: weights[word] for word in sorted(weights)} | {keyword: 1.0}


def matches(catalog: ProductIndex, keyword: str, goods: Goods | None) -> dict[str, float]:
    """Return the best matches among the goods, or in the whole catalogue, with their strengths."""
    among = goods.product_ids if goods and not goods.kinds else None
    return catalog.matching(expanded(keyword), MAX_GOODS, among, goods.kinds if goods else ())


def relevance(
    found: Iterable[tuple[Keyword, dict[str, float]]], product_ids: Sequence[str], total: int
) -> dict[str, float]:
    """Sum each product's strengths. A keyword counts for more the fewer of `total` have it."""
    scores = dict.fromkeys(product_ids, 0.0)
    for keyword, strengths in found:
        rarity = math.log(1 + (max(total - len(strengths), 0) + 0.5) / (len(strengths) + 0.5))
        for id_ in scores.keys() & strengths.keys():
            scores[id_] += strengths[id_] * rarity * (_STATED_WEIGHT if keyword.stated else 1)
    return scores
