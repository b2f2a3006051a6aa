"""Scores products against search keywords, expanded with synonyms and related words."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from shop.search.catalog.needs import MAX_GOODS, Goods, SearchKeyword
from shop.search.catalog.product_index import ProductIndex
from shop.search.catalog.thesaurus import thesaurus, thesaurus_key
from shop.search.terms import terms

_SYNONYM_WEIGHT = 0.9
_RELATED_WEIGHT = 0.75
_SYMPTOM_WEIGHT = 0.6  # of another word for a need, which is not yet its answer
_MEANT_WEIGHT = 2.0  # of a stated keyword or a known need, beside any other word
_CHANCE_WEIGHT = 0.4  # of any other word, where only a description has it
_NAME_STRENGTH, _DESCRIPTION_STRENGTH = 1.0, 0.6
_MENTIONED_STRENGTH = 0.7  # of goods that are spoken of, but not asked for


@lru_cache(maxsize=1024)
def expanded(keyword: str) -> dict[str, float]:
    """Return the keyword and the phrases that may stand for it, each with its weight."""
    lexicon, own = thesaurus(), _entry(keyword)
    weights = dict.fromkeys(lexicon.related(own), _RELATED_WEIGHT)
    same = _SYMPTOM_WEIGHT if weights else _SYNONYM_WEIGHT
    weights = weights or dict.fromkeys(lexicon.tools_for(keyword), _RELATED_WEIGHT)
    weights = dict.fromkeys(lexicon.covered(own) - {own}, same) | weights
    return {lexicon.phrases[word]: weights[word] for word in sorted(weights)} | {keyword: 1.0}


def matches(catalog: ProductIndex, keyword: str, goods: Goods | None) -> dict[str, float]:
    """Return the best matches among the goods, or in the whole catalogue, with their strengths."""
    among = goods.product_ids if goods and not goods.kinds else None
    return catalog.matching(expanded(keyword), MAX_GOODS, among, goods.kinds if goods else ())


def relevance(
    found: Iterable[tuple[SearchKeyword, dict[str, float]]], product_ids: Sequence[str], total: int
) -> dict[str, float]:
    """Sum each product's strengths. A keyword counts for more the fewer of `total` have it."""
    scores = dict.fromkeys(product_ids, 0.0)
    for keyword, strengths in found:
        rarity = math.log(1 + (max(total - len(strengths), 0) + 0.5) / (len(strengths) + 0.5))
        meant = keyword.stated or is_need(keyword.text)
        for id_ in scores.keys() & strengths.keys():
            strength = strengths[id_]
            weight = strength * _MEANT_WEIGHT if meant else _in_passing(keyword.text, strength)
            scores[id_] += rarity * weight
    return scores


def is_need(keyword: str) -> bool:
    """Return whether the thesaurus lists goods that meet this need."""
    return bool(thesaurus().related(_entry(keyword)))


def _in_passing(keyword: str, strength: float) -> float:
    """Return the reduced weight of a match on a keyword that was only mentioned."""
    if strength > _NAME_STRENGTH and _entry(keyword) in thesaurus().kinds:
        return _MENTIONED_STRENGTH
    chance = strength <= _DESCRIPTION_STRENGTH and len(keyword) > 1
    return strength * _CHANCE_WEIGHT if chance else strength


def _entry(keyword: str) -> str:
    """Return the keyword's thesaurus key, or its stem if only that is listed as a need."""
    own, stem = thesaurus_key(keyword), "_".join(terms(keyword))
    return stem if own not in thesaurus().phrases and thesaurus().related(stem) else own
