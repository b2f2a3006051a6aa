"""A text as clauses of classed words."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from compliance.truth.facts import Fault, Kind
from compliance.truth.vocabulary import EXCEPT, find_words, keep_apostrophes
from language.fold import BREAK, Folded
from language.normal import normal
from language.numerals import Numeral, read_numerals

_SENTENCE_END = re.compile(r"[。！!；;\n]|\.(?=\s|$)")
_FULL_STOP = re.compile(r"\.(?=\s|$)")


class Word(NamedTuple):
    """Offsets are into the text as written."""

    start: int
    end: int
    folded: str


Clause = dict[str, list[Word]]


class Reading:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = normal(text)
        folded = Folded(_FULL_STOP.sub(BREAK, keep_apostrophes(text)))
        self._breaks = [folded.span(*end.span())[0] for end in re.finditer(BREAK, folded.text)]
        self.clauses: list[Clause] = [{} for _ in range(len(self._breaks) + 1)]
        self._find_words(folded)
        self.figures = [numeral for numeral in read_numerals(text) if self._add_figure(numeral)]
        for clause in self.clauses:
            for name in [name for name in clause if name.startswith(EXCEPT)]:
                _drop_covered(clause, name.removeprefix(EXCEPT), clause.pop(name))

    def clause_at(self, at: int) -> Clause:
        return self.clauses[bisect(self._breaks, at)]

    def clause_span(self, at: int) -> tuple[int, int]:
        index = bisect(self._breaks, at)
        start = self._breaks[index - 1] + 1 if index else 0
        return start, self._breaks[index] if index < len(self._breaks) else len(self.text)

    def touch(self, end: int, start: int) -> bool:
        """Whether only spaces and symbols lie between one word's end and another's start."""
        return end <= start and not any(map(str.isalnum, self.text[end:start]))

    def words(self, name: str) -> list[Word]:
        return [word for clause in self.clauses for word in clause.get(name, ())]

    def _find_words(self, folded: Folded) -> None:
        for name, start, end in find_words(folded):
            word = Word(*folded.span(start, end), folded.text[start:end])
            self.clause_at(word.start).setdefault(name, []).append(word)

    def _add_figure(self, numeral: Numeral) -> bool:
        """The 十 of 十分 is no figure, nor is 一 or "one" unless a unit follows."""
        clause = self.clause_at(numeral.start)
        if positions(clause.get("idiom", ())).issuperset(range(numeral.start, numeral.end)):
            return False
        last = self.clause_at(numeral.end - 1)  # 1,000 seems to end a clause
        periods = [word for word in last.get("period", ()) if self.touch(numeral.end, word.start)]
        units = [word for word in last.get("unit", ()) if self.touch(numeral.end, word.start)]
        if numeral.text in ("一", "one") and not (periods or units):
            return False
        word = Word(numeral.start, numeral.end, str(numeral.value))
        clause.setdefault("figure", []).append(word)
        if periods:
            clause.setdefault("duration", []).append(word)
        return True


def positions(words: Iterable[Word]) -> set[int]:
    return {at for word in words for at in range(word.start, word.end)}


def fault(words: Iterable[Word], kind: Kind) -> Fault:
    starts, ends, _ = zip(*words, strict=True)
    return Fault(min(starts), max(ends), kind)


@lru_cache(maxsize=512)
def sentences(statement: str) -> tuple[Reading, ...]:
    """A question stays with its answer."""
    return tuple(Reading(part) for part in _SENTENCE_END.split(statement) if part.strip())


def _drop_covered(clause: Clause, name: str, exceptions: list[Word]) -> None:
    excepted = positions(exceptions)
    words = clause.pop(name, [])
    if kept := [word for word in words if not excepted.issuperset(range(word.start, word.end))]:
        clause[name] = kept
