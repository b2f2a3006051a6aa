"""Parses a text into assertions: each figure and guarded term, with its subject."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from compliance.truth.answers.clauses import NOT_FREE, SIDES, AssertedClause, read_sentences
from compliance.truth.answers.quantities import FREE, MONEY, Quantity, read_quantities
from compliance.truth.answers.terms import GOODS, GUARDED, Key, Term, listed_terms, read_terms
from compliance.truth.classified_text import ClassifiedText
from compliance.truth.measurements import TIME
from language.messages.references import read_contacts, read_links
from language.spans import blank

# How closely a term belongs to an assertion: in its clause, leading up to it, shared with an
# earlier figure of its kind, or only mentioned nearby.
NEAR, AROUND, SHARED, FAR = 4, 3, 2, 1
Subject = dict[Key, int]

_SIDE_NAMES = {"l": "length", "w": "width", "h": "height", "d": "depth"}
_BULLET = re.compile("[①-⑳•]")
_INITIALS = re.compile(r"\b[lwhd](?: ?[x×*] ?[lwhd])+\b")


@dataclass(frozen=True, eq=False)
class Assertion:
    """A figure, or else a guarded term. "Free" is the sum 0, and "lifetime" an endless period."""

    start: int
    end: int
    key: Key
    subject: Subject
    grammar: frozenset[str]  # of its clause
    trailing: set[Key]  # the part of its subject that only later clauses name
    quantity: Quantity | None = None
    denied: bool = False
    unsure: bool = False  # only asked, supposed or said to be unknown
    quoted: bool = False  # given as a buyer's words

    @property
    def unit(self) -> str | None:
        return self.quantity.unit if self.quantity else None

    def holds_in(self, places: set[Key], least: int = AROUND) -> bool:
        """Return whether it names no place, or one that covers one of these."""
        own = self.names("place", least=least) - self.trailing
        return not own or any(place[1].startswith(each[1]) for each in own for place in places)

    def names(self, *groups: str, least: int = NEAR) -> set[Key]:
        return {key for key, close in self.subject.items() if key[0] in groups and close >= least}


class ParsedText:
    def __init__(self, text: str, labels: Iterable[Key] = ()) -> None:
        """`labels` are the terms of the headings that the text stands under."""
        text = _BULLET.sub(";", text)
        text = blank(text, [*read_links(text), *read_contacts(text)])
        reading, listed = ClassifiedText(text), listed_terms(text)
        written = read_quantities(reading, listed)
        self.plain = reading.plain
        self.terms = read_terms(text, listed, written)
        self.quantities = sorted([*written, *_implied(self.terms)], key=lambda each: each.start)
        self.keys = {each.key for each in self.terms} | {each.key for each in self.quantities}
        self.clauses: list[AssertedClause] = []
        self.assertions: list[Assertion] = []
        self._labels = dict.fromkeys(labels, AROUND)
        self._heading: set[Key] = set()
        self._earlier: set[Key] = set()
        for sentence in read_sentences(self.plain, self.terms, self.quantities):
            self._read(sentence)

    def says(self, grammar: str) -> bool:
        return ("grammar", grammar) in self.keys

    def _read(self, sentence: list[AssertedClause]) -> None:
        self.clauses += sentence
        quoted = any("buyer" in clause.grammar for clause in self.clauses)
        found: list[Assertion] = []
        for at, clause in enumerate(sentence):
            if clause.is_heading:
                self._heading = clause.keys
            subject = self._subject(sentence, at)
            later = {
                key for each in _trailing(clause, sentence[at + 1 :]) for key in each.afterthought
            }
            trailing = {key for key in later if subject.get(key, 0) < AROUND}
            subject |= dict.fromkeys(trailing, AROUND)
            guarded = [term for term in clause.terms if term.group in GUARDED]
            said: list[Quantity | Term] = [*clause.quantities, *guarded]
            found += [
                Assertion(
                    each.start,
                    each.end,
                    each.key,
                    subject,
                    clause.grammar,
                    trailing,
                    each if isinstance(each, Quantity) else None,
                    denied=each.start in clause.denied,
                    unsure=each.start >= clause.unsure_from,
                    quoted=quoted,
                )
                for each in said
            ]
        self.assertions += self._with_sides(found, sentence)
        if self.plain.startswith(".", sentence[-1].end):
            self._heading = set()
        self._earlier = {key for clause in sentence for key in clause.keys} or self._earlier

    def _subject(self, sentence: list[AssertedClause], at: int) -> Subject:
        """Return a clause's subject: its own terms, then earlier clauses', then the headings'."""
        own = sentence[at]
        subject = dict.fromkeys(self._earlier, FAR) | self._labels
        subject |= dict.fromkeys(self._heading, AROUND)
        inherited: Subject = {}
        for clause in sentence[: at + 1]:
            if "except" in clause.grammar and clause is not own:
                continue
            # A later clause replaces the earlier ones' terms of a kind, and inherits the rest.
            kinds = {key[0] for key in clause.keys} - {"word", "service"}
            inherited |= {key: FAR for key in inherited if key[0] in kinds}
            for key in clause.keys:
                inherited[key] = NEAR if clause is own else _inherited(key, clause, own)
        return subject | {key: max(close, subject.get(key, 0)) for key, close in inherited.items()}

    def _with_sides(
        self, found: list[Assertion], sentence: list[AssertedClause]
    ) -> list[Assertion]:
        """Give each of a set of dimensions the first one's subject, and its own side's name."""
        names = [t.name for each in sentence for t in each.terms if t.name in _SIDE_NAMES.values()]
        if initials := _INITIALS.search(self.plain, sentence[0].start):
            names = [_SIDE_NAMES[char] for char in re.findall("[lwhd]", initials[0])]
        runs: list[list[Assertion]] = []
        for each in filter(lambda each: each.quantity, found):
            if not (runs and SIDES.fullmatch(self.plain[runs[-1][-1].end : each.start])):
                runs.append([])
            runs[-1].append(each)
        sides = {}
        for run in filter(lambda run: len(run) > 1, runs):
            shared = {key: close for key, close in run[0].subject.items() if key[0] != "measure"}
            for at, side in enumerate(run):
                own = {("measure", names[at]): NEAR} if len(names) == len(run) else {}
                sides[side] = replace(side, subject=shared | own)
        return [sides.get(each, each) for each in found]


def _inherited(key: Key, earlier: AssertedClause, own: AssertedClause) -> int:
    """Return how closely a term of an earlier clause belongs to this clause's subject."""
    if not own.competes(earlier):
        renamed = earlier.quantities or any(each[0] == "thing" for each in own.keys)
        spent = earlier.denied if key[0] == "word" else key[0] == "measure" and renamed
        return FAR if spent else AROUND
    if key[0] == "service" and not earlier.ending and not any(k[0] == "service" for k in own.keys):
        return NEAR
    if key[0] in ("service", "measure", "thing", "size") and key != GOODS:
        return AROUND
    return SHARED if key[0] == "word" else FAR


def _trailing(own: AssertedClause, later: list[AssertedClause]) -> list[AssertedClause]:
    """Return the later clauses that qualify this one rather than the next figure."""
    trailing: list[AssertedClause] = []
    for clause in later:
        if own.competes(clause):
            stands_alone = any(key[0] in (*GUARDED, "thing", "measure") for key in clause.keys)
            return [c for c in trailing if c.ending == ")" or (stands_alone and not c.supposes)]
        if not (clause.denied or "but" in clause.grammar):
            trailing.append(clause)
        elif "but" in clause.grammar:
            break
    return trailing


def _implied(terms: list[Term]) -> Iterator[Quantity]:
    for term in terms:
        if term.key in (FREE, NOT_FREE):
            yield Quantity(term.start, term.end, MONEY, (Decimal(0),))
        elif term.key == ("grammar", "forever"):
            yield Quantity(term.start, term.end, TIME, (Decimal("Infinity"),))
