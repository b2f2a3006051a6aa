"""Splits sentences so that each figure has its own clause, and marks what is negated."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from compliance.truth.answers.quantities import FREE, Quantity
from compliance.truth.answers.terms import GOODS, GUARDED, Key, Term

SIDES = re.compile(r" ?(?:[x×*乘]|by) ?")
NOT_FREE = ("grammar", "not_free")

_SENTENCE = re.compile(r"(?:[^。!?;\n.]|\.(?!\s|$))+[!?]?")
_CLAUSE_END = re.compile(r"(?<!\d),|,(?!\d{3})|:(?!\d\d)|[()—【】]| [-–] ")
_SUBJECTS = ("word", "thing", "measure", "quality", "condition", "place")
_LIST_ITEM_TERMS = 3
_DENIAL_REACH = 6  # in terms, after which "free" is taken to be affirmed


@dataclass
class AssertedClause:
    start: int
    end: int
    terms: list[Term]
    quantities: list[Quantity]
    ending: str
    denied: set[int] = field(default_factory=set)  # where each denied term or figure starts
    unsure_from: int = 0

    @cached_property
    def grammar(self) -> frozenset[str]:
        return frozenset(term.name for term in self.terms if term.group == "grammar")

    @cached_property
    def keys(self) -> set[Key]:
        """The terms and figures that the clause is about."""
        keys = {term.key for term in self.terms if term.group != "grammar"}
        keys |= {each.key for each in self.quantities}
        return keys | {GOODS} if "goods" in self.grammar else keys

    @property
    def is_heading(self) -> bool:
        return self.ending in (":", "】")

    @property
    def supposes(self) -> bool:
        return bool(self.grammar & {"if", "then"})

    @property
    def afterthought(self) -> set[Key]:
        """The terms that it adds to an earlier clause, less the subject of any claim of its own."""
        if not (self.quantities or any(key[0] == "promise" for key in self.keys)):
            return self.keys
        return {key for key in self.keys if key[0] not in _SUBJECTS}

    def said(self, denied: bool) -> set[Key]:
        """Return the terms that it denies, or those that it affirms."""
        terms = (term for term in self.terms if term.start < self.unsure_from)
        return {t.key for t in terms if t.group != "grammar" and (t.start in self.denied) == denied}

    def competes(self, other: "AssertedClause") -> bool:
        """Return whether the other affirms a figure that could be mistaken for one of this
        clause's.
        """
        return any(
            mine.resembles(theirs) and theirs.start not in other.denied
            for mine in self.quantities
            for theirs in other.quantities
        )


def read_sentences(
    plain: str, terms: list[Term], quantities: list[Quantity]
) -> Iterator[list[AssertedClause]]:
    for found in _SENTENCE.finditer(plain):
        start, end = found.span()
        sentence = list(
            _clauses(
                plain,
                start,
                end,
                [term for term in terms if start <= term.start < end],
                [each for each in quantities if start <= each.start < end],
            )
        )
        if sentence:
            _mark(sentence, asking=found[0].endswith("?"))
            yield sentence


def _clauses(
    plain: str, start: int, end: int, terms: list[Term], quantities: list[Quantity]
) -> Iterator[AssertedClause]:
    cuts = {term.start: "" for term in terms if term.key == ("grammar", "but")}
    cuts |= {term.end: "" for term in terms if term.key == ("grammar", "then")}
    cuts |= {found.start(): found[0] for found in _CLAUSE_END.finditer(plain, start, end)}
    for one, other in pairwise(quantities):
        apart = any(one.end <= at <= other.start for at in cuts)
        if not apart and (at := _between(one, other, plain, terms)):
            cuts[at] = ""
    for since, until in pairwise([start, *sorted(cuts), end]):
        own_terms = [term for term in terms if since <= term.start < until]
        own_quantities = [each for each in quantities if since <= each.start < until]
        if own_terms or own_quantities:
            yield AssertedClause(since, until, own_terms, own_quantities, cuts.get(until, ""))


def _between(one: Quantity, other: Quantity, plain: str, terms: list[Term]) -> int | None:
    """Return where to cut between two figures, or None if they share their words."""
    gap = plain[one.end : other.start]
    joints = [t.start for t in terms if t.key == ("grammar", "and") and one.end <= t.start]
    joints += [one.end + at for at, char in enumerate(gap) if char == "、"]
    if joints := [at for at in joints if at < other.start]:
        return max(joints)
    one_is_of_other = len(one.values) != len(other.values) or FREE in (one.key, other.key)
    if one_is_of_other or not one.resembles(other) or SIDES.fullmatch(gap):
        return None
    named_first = any(t.group != "grammar" and 0 <= one.start - t.end <= 1 for t in terms)
    return one.end if named_first and not gap.isascii() else other.start


def _mark(sentence: list[AssertedClause], asking: bool) -> None:
    """Mark what each clause negates or leaves uncertain, carrying both through a list."""
    denying = doubting = False
    for at, clause in enumerate(sentence):
        listed = at > 0 and _continues_list(sentence[at - 1], clause)
        denying &= listed
        clause.denied = {term.start for term in clause.terms} if denying else _denied(clause)
        named = any(t.start in clause.denied and t.group != "grammar" for t in clause.terms)
        denying |= named and "not" in clause.grammar and not clause.supposes
        doubting = "unsure" in clause.grammar or (doubting and listed)
        ifs = (term.start for term in clause.terms if term.key == ("grammar", "if"))
        open_ = doubting or "then" in clause.grammar or (asking and clause is sentence[-1])
        clause.unsure_from = clause.start if open_ else min(ifs, default=clause.end)


def _continues_list(previous: AssertedClause, clause: AssertedClause) -> bool:
    """Return whether a clause is a further item of a comma-separated English list."""
    if previous.ending != "," or clause.quantities or not clause.grammar <= {"and"}:
        return False
    return clause.terms[0].start > clause.start + 1 and len(clause.terms) <= _LIST_ITEM_TERMS


def _denied(clause: AssertedClause) -> set[int]:
    """Return the starts of negated terms.

    A negation applies forward, or back to its subject if nothing after it can be negated.
    """
    figures = (Term(each.start, each.end, "figure", "") for each in clause.quantities)
    marks = sorted([*clause.terms, *figures])
    denied = {term.start for term in marks if term.key == NOT_FREE}
    denying, since = False, 0
    for at, term in enumerate(marks):
        before, after = marks[:at], marks[at + 1 :]
        if term.key == ("grammar", "except"):
            denying = True
            denied |= set() if after else {each.start for each in before}
        elif term.key == ("grammar", "not") and not _is_prefix(term, after):
            denying, since = True, at
            objects = [t for t in after if t.group in GUARDED or t.name in ("can", "free")]
            supposed = any(each.key == ("grammar", "if") for each in before)
            if not supposed and all(each.name == "included" for each in objects):
                denied |= {each.start for each in before}
        elif term.key in (("grammar", "can"), ("grammar", "if")) or (
            term.key == FREE and at - since > _DENIAL_REACH
        ):
            denying = False
        if denying:
            denied.add(term.start)
    return denied


def _is_prefix(denial: Term, after: list[Term]) -> bool:
    """Return whether a negation applies only to the next word, as "non-" does."""
    if not after or after[0].start - denial.end > 1:
        return False
    return after[0].group == "condition" or (
        after[0].group == "word" and denial.end - denial.start == 1
    )
