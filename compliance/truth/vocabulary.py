"""The word classes of words/*.yaml, compiled for one pass over folded text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import combinations, product
from math import prod
from typing import Any

import yaml

from language.finder import WordFinder
from language.fold import Folded, fold

# A placeholder is read as one letter that no draft may hold, so rules can treat it as a word.
MARKS = {"total": "ᚠ", "saving": "ᚢ", "list_price": "ᚦ", "amount": "ᚨ", "text": "ᚱ"}
EXCEPT = "not "

Parts = tuple[tuple[str, ...], ...]

_SPACES, _COMMAS = r"\s+", r"\s*[,\n]\s*"
_FILES = {"zh": _SPACES, "zh-subjects": _SPACES, "en": _COMMAS, "en-subjects": _COMMAS}
_MAX_SPELLINGS = 8
_CHOICE = re.compile(r"\(([^()]*)\)")
_APOSTROPHE = re.compile("(?<=[a-zA-Z])['’](?=[a-zA-Z])")


def keep_apostrophes(text: str) -> str:
    """Turn apostrophes into a letter, so that folding keeps "we'll" apart from "well"."""
    return _APOSTROPHE.sub("ʼ", text)


def load(name: str) -> Any:
    text = files("compliance.truth").joinpath(name).read_text("utf-8")
    return yaml.load(text, yaml.CSafeLoader)


@dataclass(frozen=True, slots=True)
class _Phrase:
    """An entry of a class: the choices that stand before and after its anchor."""

    word_class: str
    before: Parts = ()
    after: Parts = ()


class Vocabulary:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """Compile pairs of a class name and an entry."""
        phrases: dict[str, list[_Phrase]] = {}
        for word_class, entry in entries:
            parts = _parts(entry)
            first, last = _anchor(parts)
            phrase = _Phrase(word_class, parts[:first], parts[last:])
            for spelling in set(map("".join, product(*parts[first:last]))):
                phrases.setdefault(spelling, []).append(phrase)
        self._anchors = WordFinder(phrases)

    def find(self, folded: Folded) -> Iterator[tuple[str, int, int]]:
        """Yield the class, start and end of every entry in the text, overlapping ones included."""
        for start, end, phrases in self._anchors.find(folded.text):
            opens, closes = not folded.splits_word(start), not folded.splits_word(end)
            for phrase in phrases:
                if not ((opens or phrase.before) and (closes or phrase.after)):
                    continue
                if not (phrase.before or phrase.after):
                    yield phrase.word_class, start, end
                elif (ends := _ends(folded, end, phrase.after)) and (
                    starts := _starts(folded, start, phrase.before)
                ):
                    yield phrase.word_class, min(starts), max(ends)


@cache
def word_classes() -> Vocabulary:
    """Return the classes that rules.yaml names."""
    listed = (
        (word_class, entry)
        for name, separator in _FILES.items()
        for word_class, entries in load(f"words/{name}.yaml").items()
        for entry in re.split(separator, entries.strip())
    )
    return Vocabulary([*MARKS.items(), *listed])


def _ends(folded: Folded, at: int, parts: Parts) -> list[int]:
    has, ends = folded.text.startswith, [at]
    for part in parts:
        ends = [e + len(word) for e in ends if has(part, e) for word in part if has(word, e)]
        if not ends:
            return []
    return [end for end in ends if not folded.splits_word(end)]


def _starts(folded: Folded, at: int, parts: Parts) -> list[int]:
    has, starts = folded.text.endswith, [at]
    for part in reversed(parts):
        starts = [s - len(w) for s in starts if has(part, 0, s) for w in part if has(w, 0, s)]
        if not starts:
            return []
    return [start for start in starts if not folded.splits_word(start)]


def _parts(entry: str) -> Parts:
    """Split an entry such as "ship(s|ping)" into its parts, each a tuple of choices."""
    pieces = _CHOICE.split(entry.format_map(MARKS).replace("'", "ʼ"))
    parts = (tuple(map(_folded, piece.split("|"))) for piece in pieces)
    return tuple(part for part in parts if any(part))


def _anchor(parts: Parts) -> tuple[int, int]:
    """Return the bounds of the longest run of parts that has few enough spellings to index."""
    runs = [
        (sum(min(map(len, part)) for part in parts[first:last]), last - first, first, last)
        for first, last in combinations(range(len(parts) + 1), 2)
        if last == first + 1 or prod(map(len, parts[first:last])) <= _MAX_SPELLINGS
    ]
    return max(runs)[2:]


@cache
def _folded(choice: str) -> str:
    return fold(choice.replace("%", "0%")).replace("0%", "%")
