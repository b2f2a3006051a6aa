"""Tokenises text, and tags it with the concepts of concepts.yaml."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from language.normal import normal
from shop.search.terms import HAN, terms

_DATA = yaml.load(files(__package__).joinpath("concepts.yaml").read_bytes(), yaml.CBaseLoader)
_CONCEPTS = _DATA["product"] | _DATA["shop"]
_TOKEN = re.compile(r"[一-鿿]|[a-z]+\d+(?![a-z\d])|\d+(?:\.\d+)?|[^\W\d_一-鿿]+|[,.;:!?、。]")


class Token(NamedTuple):
    word: str  # or one Han character, or a punctuation mark
    stem: str


@dataclass(slots=True)
class Sense:
    """What a word or phrase can mean."""

    names: set[str] = field(default_factory=set)  # concepts, wherever it stands
    asks_about: set[str] = field(default_factory=set)  # concepts, in a question
    example_of: set[str] = field(default_factory=set)
    expects: str = ""  # a kind of answer
    role: str = ""  # "light" or "ignored"


@dataclass(frozen=True, slots=True)
class AnalyzedText:
    """A text that can be searched for words and concepts."""

    stems: str  # as `joined` gives them
    concepts: frozenset[str]
    implied: frozenset[str]  # by an example


def entries(line: str) -> list[str]:
    return [entry.replace("_", " ") for entry in line.split()]


def tokens(text: str) -> list[Token]:
    return list(map(_token, _TOKEN.findall(normal(text))))


@lru_cache(maxsize=20_000)
def _token(word: str) -> Token:
    return Token(word, terms(word)[0] if word.isalpha() else word)


def joined(found: Sequence[Token]) -> str:
    """Return the stems as one string, in which a phrase is a substring of any text that has it."""
    return "".join(stem if HAN.match(stem) else f" {stem} " for _, stem in found)


def senses_at(found: Sequence[Token], start: int) -> Iterator[tuple[int, Sense]]:
    """Yield the end and the sense of each entry that starts here, shortest first."""
    phrase: tuple[str, ...] = ()
    for end in range(start + 1, len(found) + 1):
        phrase += (found[end - 1].stem,)
        exact = _BY_WORD.get(found[start].word) if end == start + 1 else None
        if sense := exact or _BY_STEMS.get(phrase):
            yield end, sense
        if phrase not in _PREFIXES:
            return


def read_text(text: str, *, asking: bool = False) -> AnalyzedText:
    """Return the text's stems and concepts. With `asking`, question-only words count too."""
    found, plain = tokens(text), normal(text)
    concepts, implied = set(), set()
    for start, token in enumerate(found):
        for end, sense in senses_at(found, start):
            if end > start + 1 or not HAN.match(token.word):
                concepts |= sense.names | (sense.asks_about if asking else set())
                implied |= sense.example_of
    concepts.update(name for name, pattern in _PATTERNS.items() if pattern.search(plain))
    return AnalyzedText(joined(found), frozenset(concepts), frozenset(implied))


def names_among(names: Iterable[str], text: str) -> frozenset[str]:
    """Return the stems of the names that the text holds, except names that are concepts."""
    stems, found = joined(tokens(text)), set()
    for name in map(tokens, filter(None, names)):
        sense = _BY_STEMS.get(tuple(token.stem for token in name))
        if not (sense and (sense.role or sense.names & _CONCEPTS.keys())):
            found.add(joined(name))
    return frozenset(name for name in found if len(name) > 1 and name in stems)


def _senses() -> dict[str, Sense]:
    senses: dict[str, Sense] = defaultdict(Sense)
    for name, concept in _CONCEPTS.items():
        for key, kept in (("words", "names"), ("asked", "asks_about"), ("examples", "example_of")):
            for entry in entries(concept.get(key, "")):
                getattr(senses[entry], kept).add(name)
    for group in map(entries, _DATA["synonyms"]):
        for entry in group:
            senses[entry].names.add(group[0])
    for kind, line in _DATA["asks"].items():
        for entry in entries(line):
            senses[entry].expects = kind
    for role in ("light", "ignored"):
        for entry in entries(_DATA[role]):
            senses.setdefault(entry, Sense(role=role))
    return senses


_SENSES = _senses()
_BY_WORD = {entry: sense for entry, sense in _SENSES.items() if entry.isascii()}
_BY_STEMS = {  # of entries that share their stems, the shortest
    tuple(token.stem for token in tokens(entry)): _SENSES[entry]
    for entry in sorted(_SENSES, key=len, reverse=True)
}
_PREFIXES = {phrase[:end] for phrase in _BY_STEMS for end in range(1, len(phrase))}
_PATTERNS = {name: re.compile(c["pattern"]) for name, c in _CONCEPTS.items() if "pattern" in c}

ASPECTS = frozenset(_DATA["product"])
PROMISES = frozenset(_DATA["shop"])
FIGURES = frozenset(name for name, concept in _CONCEPTS.items() if "figure" in concept)
WEIGHTS = {name: float(each["weight"]) for name, each in _CONCEPTS.items() if "weight" in each}
HINTS = {topic: frozenset(line.split()) for topic, line in _DATA["hints"].items()}
QUESTIONING = entries(_DATA["questioning"])
COURTESIES = entries(_DATA["courtesies"])
