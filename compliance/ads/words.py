"""Chinese word boundaries and parts of speech. The segmenter is loaded on first use."""

import re
from typing import NamedTuple

from language.fold import fold
from language.normal import normal

_CONTEXT = 24  # characters on each side; more seldom moves a boundary
_ORDINARY = 50  # occurrences in jieba's dictionary; a rarer word is often a wrong split
_SURROGATE = re.compile("[\ud800-\udfff]")
_CHINESE = re.compile("[一-鿿]")


class Overhang(NamedTuple):
    """How many characters the words at the two ends of a phrase reach beyond it."""

    before: int
    after: int
    one_word: bool  # the whole phrase lies in a single word


def overhang(text: str, start: int, end: int, *, guess: bool = False) -> Overhang:
    """Segment around `text[start:end]`, whose own disguises are ignored.

    Only ordinary words count, unless the segmenter may `guess` at rare and new ones.
    """
    import rjieba  # its dictionary takes a quarter of a second to load

    before = _plain(text[max(start - _CONTEXT, 0) : start])
    through = before + fold(text[start:end])
    edges = [0]
    for word in rjieba.cut(through + _plain(text[end : end + _CONTEXT]), guess):
        ordinary = guess or len(word) == 1 or rjieba.suggest_freq(word) >= _ORDINARY
        for length in [len(word)] if ordinary else [1] * len(word):
            edges.append(edges[-1] + length)
    first = max(edge for edge in edges if edge <= len(before))
    last = min(edge for edge in edges if edge >= len(through))
    one_word = not any(first < edge < last for edge in edges)
    return Overhang(len(before) - first, last - len(through), one_word)


def widened(text: str, start: int, end: int) -> tuple[int, int]:
    """Return the smallest run of whole words that holds `text[start:end]`."""
    if not _CHINESE.search(text, max(start - 1, 0), end + 1):
        return start, end
    before, after, _ = overhang(text, start, end, guess=True)
    return start - before, end + after


def tagged(text: str) -> list[tuple[str, str]]:
    """Return each word and its part of speech, without spaces and punctuation."""
    import rjieba

    words = rjieba.tag(_plain(text))
    return [(word, tag) for word, tag in words if any(map(str.isalnum, word))]


def _plain(text: str) -> str:
    return _SURROGATE.sub(" ", normal(text))
