"""Collects an answer's faults: the assertions that its cited facts and reviews do not support."""

import re

from compliance.truth.answers.assertions import Assertion, ParsedText
from compliance.truth.answers.evidence import CitedEvidence, Fact
from compliance.truth.answers.figures import is_stated_figure, is_stated_sum
from compliance.truth.answers.promises import (
    agreed_to,
    contradictions,
    is_free_gift,
    is_stated_term,
)
from compliance.truth.answers.quantities import COUNT, FREE, MONEY
from compliance.truth.answers.reasoning import is_derived, is_shoppers_figure
from compliance.truth.answers.terms import GIFT, GUARDED, INCLUDED, SHIPPING_TERMS, Key
from compliance.truth.facts import Fault, Kind

_KINDS: dict[Key, Kind] = {
    GIFT: "gift",
    INCLUDED: "gift",
    ("service", "discount"): "money",
    ("service", "coupon"): "money",
    **dict.fromkeys(SHIPPING_TERMS, "shipping"),
}
_ABSOLUTE = ("grammar", "absolute")
_NEW_WORDS = 3
_RATING = re.compile("评|review|rat(?:ed|ing)")


def answer_faults(evidence: CitedEvidence) -> list[Fault]:
    claims = [*evidence.answer.assertions, *agreed_to(evidence)]
    faults = [Fault(c.start, c.end, kind) for c in claims if (kind := _fault(c, evidence))]
    faults += [Fault(each.start, each.end, "promise") for each in contradictions(evidence)]
    return (
        faults + _unsupported_clauses(evidence) + _denied_fees(evidence) + _review_faults(evidence)
    )


def is_judged_here(evidence: CitedEvidence, start: int, end: int) -> bool:
    """Return whether a span is a figure, a guarded term, or the facts' own words."""
    for each in evidence.answer.quantities:
        if start < each.end and each.start < end + (0 if each.unit == COUNT else 2):
            return True
    terms = [t for t in evidence.answer.terms if t.start < end and start < t.end]
    if any(term.key == ("grammar", "buyer") and term.start <= start for term in terms):
        return True
    keys = {term.key for term in terms if term.group != "grammar"} - {("promise", "in_stock")}
    return bool(keys) and all(key[0] in GUARDED or key in evidence.keys for key in keys)


def _fault(claim: Assertion, evidence: CitedEvidence) -> Kind | None:
    said = claim.quantity
    if (said is None or claim.key == FREE) and (claim.denied or claim.unsure):
        return None
    if _is_from_review(claim, evidence):
        return None
    if said is None:
        kind = _KINDS.get(claim.key, "quality" if claim.key[0] == "quality" else "promise")
        return None if is_stated_term(claim, evidence) else kind
    if said.unit == MONEY:
        return None if is_stated_sum(claim, evidence) or is_free_gift(claim, evidence) else "money"
    sound = (
        is_stated_figure(claim, evidence)
        or (said.unit == COUNT and is_stated_sum(claim, evidence))
        or is_derived(claim, said, evidence)
        or is_shoppers_figure(claim, said, evidence)
    )
    return None if sound else "figure"


def _unsupported_clauses(evidence: CitedEvidence) -> list[Fault]:
    """Return the clauses that make an absolute claim, or share no word with what was cited or
    asked.
    """
    cited: list[ParsedText | Fact] = [evidence.question, *evidence.reviews, *evidence.facts]
    known = {key for each in cited for key in each.keys}
    characters = {char for each in cited for char in each.plain if not char.isascii()}
    faults = []
    for clause in evidence.answer.clauses:
        said = {term.key for term in clause.terms if term.start < clause.unsure_from}
        new = [name for group, name in said if group == "word" and characters.isdisjoint(name)]
        rooted = clause.quantities or clause.keys & known or evidence.translated
        invented = _ABSOLUTE in said - known or (len(new) >= _NEW_WORDS and not rooted)
        if invented and "buyer" not in clause.grammar:
            faults.append(Fault(clause.start, clause.end, "quality"))
    return faults


def _denied_fees(evidence: CitedEvidence) -> list[Fault]:
    """Return a fault for "no other fees" if the answer omits a fee that a fact states."""
    if all(evidence.repeats(each) for each in evidence.stated if each.key[0] == MONEY):
        return []
    denials = (term for term in evidence.answer.terms if term.key == ("grammar", "no_fees"))
    return [Fault(term.start, term.end, "money") for term in denials]


def _is_from_review(claim: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether a claim quotes a cited review about the goods, not money or service."""
    said, reviews = claim.quantity, evidence.reviews
    if not claim.quoted or claim.unit == MONEY:
        return False
    if said is None:
        affirmed = {e.key for review in reviews for e in review.assertions if not e.denied}
        return claim.key[0] == "quality" and claim.key in affirmed
    theirs = [each for review in reviews for each in review.quantities if each.unit != MONEY]
    counts_them = said.unit == COUNT and "buyer" in claim.grammar and said.values[0] <= len(reviews)
    repeated = any(said.equals(each, translated=True) for each in theirs)
    return (repeated or counts_them) and not claim.names("service")


def _review_faults(evidence: CitedEvidence) -> list[Fault]:
    """Return faults for quoting buyers with no review cited, or a review with no attribution."""
    answer = evidence.answer
    if evidence.reviews:
        said = {key for key in answer.keys if key[0] != "grammar"}
        theirs = {key for review in evidence.reviews for key in review.keys}
        borrowed = said & theirs - evidence.keys or not said & evidence.keys
        return (
            [Fault(0, len(answer.plain), "review")] if borrowed and not answer.says("buyer") else []
        )
    if ("grammar", "buyer") in evidence.keys or any(
        _RATING.search(f.plain) for f in evidence.facts
    ):
        return []
    return [
        Fault(clause.start, clause.end, "review")
        for clause in answer.clauses
        if "buyer" in clause.grammar and not clause.grammar & {"unsure", "not"}
    ]
