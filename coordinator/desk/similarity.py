"""Measures whether two questions ask the same thing, by the search index's keywords."""

from functools import lru_cache

from shop.search.knowledge.question import read_clause
from shop.search.terms import HAN, bigrams

SAME_QUESTION_THRESHOLD = 0.7


def question_similarity(one: str, other: str) -> float:
    """Return the share of their keywords, by weight, that two questions have in common."""
    these, those = _keywords(one), _keywords(other)
    if not these:
        return float(one == other)
    shared = sum(min(weight, those.get(key, 0)) for key, weight in these.items())
    return 2 * shared / (sum(these.values()) + sum(those.values()))


@lru_cache(maxsize=1024)
def _keywords(text: str) -> dict[str, float]:
    """Return keyword weights.

    Synonyms share a key, and an unlisted word is keyed by its spelling.
    """
    found: dict[str, float] = {}
    for word in read_clause(text).keywords:
        spelt = bigrams(word.stems) if HAN.match(word.stems) else [word.stems]
        keys = [f"#{name}" for name in word.concepts] or spelt
        found |= {key: word.weight / len(keys) for key in keys}
    return found
