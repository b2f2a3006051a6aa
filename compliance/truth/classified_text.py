"""Splits a text into clauses, and tags its words with the classes of the vocabulary."""

import re
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from compliance.truth.facts import Fault, Kind
from compliance.truth.measurements import CLOCK, TIME, Figure, measure_numbers
from compliance.truth.vocabulary import EXCEPT, keep_apostrophes, word_classes
from language.fold import BREAK, Folded
from language.normal import normal

TOKEN = re.compile("(?<![a-z])[a-z]{2,4}|[一-鿿]")  # four letters, so that "ships" is "shipping"

_SENTENCE_END = re.compile(r"[。！!；;\n]|\.(?=\s|$)")
_FULL_STOP = re.compile(r"\.(?=\s|$)")


class Word(NamedTuple):
    """Offsets are into the text as written."""

    start: int
    end: int
    folded: str


Clause = dict[str, list[Word]]


class ClassifiedText:
    def __init__(self, text: str) -> None:
        self.text = text
        self.plain = normal(text)
        folded = Folded(_FULL_STOP.sub(BREAK, keep_apostrophes(text)))
        self._breaks = [folded.span(*end.span())[0] for end in re.finditer(BREAK, folded.text)]
        self.clauses: list[Clause] = [{} for _ in range(len(self._breaks) + 1)]
        self._find_words(folded)
        self.numbers = measure_numbers(text)
        self.figures = [figure for figure in self.numbers if self._add_figure(figure)]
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
        """Return whether only spaces and symbols lie between one word's end and another's start."""
        return end <= start and not any(map(str.isalnum, self.text[end:start]))

    def words(self, name: str) -> list[Word]:
        return [word for clause in self.clauses for word in clause.get(name, ())]

    def tokens(self, start: int, end: int) -> list[str]:
        """Return the words of a part of one clause that say what it is about."""
        clause = self.clause_at(start)
        fillers = positions([*clause.get("filler", ()), *clause.get("figure", ())])
        tokens = TOKEN.finditer(self.plain, start, end)
        return [token[0] for token in tokens if token.start() not in fillers]

    def _find_words(self, folded: Folded) -> None:
        for name, start, end in word_classes().find(folded):
            word = Word(*folded.span(start, end), folded.text[start:end])
            self.clause_at(word.start).setdefault(name, []).append(word)

    def _add_figure(self, figure: Figure) -> bool:
        """Add a number to its clause, and return True, unless it is in an idiom or a bare "one"."""
        numeral, end, size, opens_range = figure
        clause = self.clause_at(numeral.start)
        if positions(clause.get("idiom", ())).issuperset(range(numeral.start, numeral.end)):
            return False
        has_unit = any(self.touch(numeral.end, word.start) for word in clause.get("unit", ()))
        if numeral.text in ("一", "one") and not (size or has_unit):
            return False
        value, unit = size or (numeral.value, "")
        word = Word(numeral.start, end, f"{value.normalize()}{unit}")
        clause.setdefault("figure", []).append(word)
        if unit == TIME and not opens_range:  # 3-5天 promises five days, not three
            clause.setdefault("duration", []).append(word)
        if unit == CLOCK:
            clause.setdefault("duration", []).append(word)
            clause.setdefault(f"{EXCEPT}day", []).extend(clause.get("day_part", ()))
        for vague in ("day", "rough_figure") if size else ():
            clause.setdefault(EXCEPT + vague, []).append(word)
        return True


def positions(words: Iterable[Word]) -> set[int]:
    return {at for word in words for at in range(word.start, word.end)}


def fault(words: Iterable[Word], kind: Kind) -> Fault:
    starts, ends, _ = zip(*words, strict=True)
    return Fault(min(starts), max(ends), kind)


@lru_cache(maxsize=512)
def sentences(statement: str) -> tuple[ClassifiedText, ...]:
    """Split a statement into sentences, keeping a question with its answer."""
    return tuple(ClassifiedText(part) for part in _SENTENCE_END.split(statement) if part.strip())


def _drop_covered(clause: Clause, name: str, exceptions: list[Word]) -> None:
    excepted = positions(exceptions)
    words = clause.pop(name, [])
    if kept := [word for word in words if not excepted.issuperset(range(word.start, word.end))]:
        clause[name] = kept
