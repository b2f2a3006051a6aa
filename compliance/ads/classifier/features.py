"""Feature extraction for the claim classifier, shared by training and serving."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from language.finder import WordFinder
from language.fold import BREAK

_CLAUSE = re.compile(f"[^{BREAK}]+")
_CHINESE = re.compile(r"[一-鿿].*?[一-鿿].*?[一-鿿]")
_NUMBER = re.compile(r"[\d一二两三四五六七八九十百千万]{2,}|[\d二两三四五六七八九十]")
_PAIR_DISTANCE = 10  # characters; concepts further apart than this say nothing of each other
_SHORT = 6  # characters; a shorter clause weighs as much as one of this length


class ConceptMention(NamedTuple):
    start: int
    end: int
    concepts: tuple[str, ...]


class TaggedClause(NamedTuple):
    start: int
    text: str
    mentions: list[ConceptMention]

    @property
    def concepts(self) -> set[str]:
        return {concept for mention in self.mentions for concept in mention.concepts}

    @property
    def scale(self) -> float:
        """The value of each feature, which keeps length alone from raising a score."""
        return float(max(len(self.text), _SHORT) ** -0.25)

    def features(self) -> set[str]:
        """Return the clause's characters and concepts, alone and in pairs."""
        text = _NUMBER.sub("0", self.text)
        found = {*text, *map(str.__add__, text, text[1:])}
        concepts = self.concepts
        found |= concepts
        if "0" in text:
            found.update(f"{concept}+0" for concept in concepts)
        for at, (_, end, first) in enumerate(self.mentions, 1):
            for start, _, second in self.mentions[at : at + _PAIR_DISTANCE]:
                if start - end <= _PAIR_DISTANCE:
                    found.update(_pairs(first, second))
        return found


@cache
def _pairs(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{min(a, b)}+{max(a, b)}" for a in first for b in second)


class ClauseReader:
    def __init__(self, concepts: Mapping[str, Sequence[str]]) -> None:
        """`concepts` gives each concept's folded words."""
        by_word: dict[str, tuple[str, ...]] = {}
        for concept, words in concepts.items():
            for word in words:
                by_word[word] = (*by_word.get(word, ()), concept)
        self._finder = WordFinder(by_word)

    def clauses(self, folded: str) -> Iterator[TaggedClause]:
        """Yield each clause that has three Chinese characters or more."""
        for found in _CLAUSE.finditer(folded):
            if _CHINESE.search(found[0]):
                yield TaggedClause(found.start(), found[0], self.mentions(found[0]))

    def clauses_at(self, folded: str, places: Iterable[int]) -> Iterator[TaggedClause]:
        """Yield those of the clauses that hold one of these places, which are in order."""
        end = 0
        for place in places:
            if place >= end:
                start = folded.rfind(BREAK, end, place) + 1
                end = found if (found := folded.find(BREAK, place)) >= 0 else len(folded)
                for clause in self.clauses(folded[start:end]):
                    yield clause._replace(start=start)

    def mentions(self, folded: str) -> list[ConceptMention]:
        """Return the concepts' words in order, without those that lie inside a longer one."""
        mentions: list[ConceptMention] = []
        for start, end, concepts in self._finder.find(folded):  # ordered by their ends
            while mentions and mentions[-1].start >= start:
                mentions.pop()
            if not mentions or mentions[-1].end < end:
                mentions.append(ConceptMention(start, end, concepts))
        return mentions
