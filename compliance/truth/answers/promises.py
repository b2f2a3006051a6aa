"""Checks that a fact supports each service, gift, term of sale and quality in an answer."""

from collections.abc import Iterator
from dataclasses import replace

from compliance.truth.answers.assertions import NEAR, Assertion
from compliance.truth.answers.clauses import AssertedClause
from compliance.truth.answers.evidence import CitedEvidence
from compliance.truth.answers.quantities import FREE, MONEY
from compliance.truth.answers.terms import GIFT, GOODS, INCLUDED, SHIPPING_TERMS, Key, implied

_DAYS = {("promise", "today"), ("promise", "tomorrow")}
_SHARE = 0.6
# To name one of these promises nothing. What it costs and how long it takes are checked as figures.
_MERE_TOPICS = {INCLUDED, *SHIPPING_TERMS} | {
    ("service", name) for name in ("installation", "drilling", "cleaning", "carrying", "spares")
}


def is_stated_term(claim: Assertion, evidence: CitedEvidence) -> bool:
    if claim.key in (GIFT, INCLUDED) and not gives_what_is_stated(claim, evidence):
        return False
    affirming = [e for e in evidence.stated if not e.denied and claim.key in implied({e.key})]
    if claim.key in (GIFT, INCLUDED) and not evidence.keeps_threshold(affirming):
        return False
    if claim.key[0] == "quality":  # 孕妇请咨询医生 does not say that it is safe
        affirming = [each for each in affirming if "unsure" not in each.grammar]
    places = claim.names("place")
    if places and claim.key[0] != "place":  # 江浙沪次日达 does not bear out 北京次日达
        affirming = [
            each for each in affirming if each.holds_in(places, NEAR) or claim.key in SHIPPING_TERMS
        ]
    if claim.key in _DAYS and (
        moving := claim.names("service") & SHIPPING_TERMS
    ):  # sent, or delivered
        affirming = [
            e for e in affirming if moving & implied(e.names("service") & SHIPPING_TERMS or moving)
        ]
    broader = implied({claim.key}) if claim.key[0] == "quality" else {claim.key}
    denying = [each for each in evidence.stated if each.denied and each.key in broader]
    if denying:  # a denial outweighs what another term only implies
        affirming = [each for each in affirming if each.key == claim.key]
    if affirming:
        return not evidence.is_outmatched(claim, affirming, denying)
    if claim.key in _MERE_TOPICS:
        return not denying or bool(claim.names("service", "thing", "place") - {claim.key})
    return not denying and _follows(claim.key, evidence)


def agreed_to(evidence: CitedEvidence) -> Iterator[Assertion]:
    """Yield the assertions that an opening "yes" makes: those of the question's last clause."""
    opening, asked = evidence.answer.terms[:1], evidence.question.assertions
    if opening and opening[0].key == ("grammar", "yes") and evidence.question.plain.count("?") < 2:
        for each in asked:
            last = each.start >= evidence.question.clauses[-1].start
            if last and not (each.quantity or each.denied or each.key in (GIFT, *_MERE_TOPICS)):
                yield replace(each, start=0, end=opening[0].end, unsure=False)


def is_free_gift(claim: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether a claim of "free" is about something that a fact gives or includes."""
    if claim.key != FREE or claim.names("service") - {GIFT} or not evidence.keys & {GIFT, INCLUDED}:
        return False
    named = claim.names("thing", "word") & evidence.keys or evidence.translated
    return bool(named or GIFT in claim.subject) and gives_what_is_stated(claim, evidence)


def gives_what_is_stated(claim: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether the facts give or include each item that the claim does."""
    given = implied(_given(evidence, free=claim.key != INCLUDED))
    withheld = {t.key for c in evidence.answer.clauses for t in c.terms if t.start in c.denied}
    listed = {key for key in claim.trailing if key[0] == "thing"} - withheld
    if not (claim.names("thing") | listed) - {GOODS} <= given:
        return False
    denied = {k for fact in evidence.facts for c in fact.clauses for k in c.said(denied=True)}
    if claim.names("word") & denied - given:
        return False
    if evidence.translated or claim.key == INCLUDED:
        return True
    clause = next(each for each in evidence.answer.clauses if each.start <= claim.start < each.end)
    items: list[list[Key]] = [[]]
    for term in clause.terms:
        if term.key == ("grammar", "and"):
            items.append([])
        elif term.start >= claim.end and term.group != "grammar":
            items[-1].append(term.key)
    return all(sum(key in given for key in item) * 2 >= len(item) for item in items)


def _given(evidence: CitedEvidence, free: bool) -> set[Key]:
    """Return what the facts name and neither deny nor charge for. If `free`, only as a gift."""
    giving = {GIFT, INCLUDED, FREE}
    offered = {k for e in evidence.stated if e.key in giving and not e.denied for k in e.subject}
    return {
        key
        for fact in evidence.facts
        for clause in fact.clauses
        if GIFT in clause.keys or not any(each.key[0] == MONEY for each in clause.quantities)
        for key in {term.key for term in clause.terms if term.start not in clause.denied}
        if not free or key in offered or fact.heading & giving
    }


def contradictions(evidence: CitedEvidence) -> Iterator[AssertedClause]:
    """Yield the answer's clauses that contradict a fact in its own words."""
    theirs = [clause for fact in evidence.facts for clause in fact.clauses[fact.labels :]]
    affirmed = [clause.said(denied=False) for clause in theirs if not clause.denied]
    denied = [clause.said(denied=True) for clause in theirs]
    limited = any(map(evidence.answer.says, ("if", "then", "beyond", "except")))

    def affirms_denied(clause: AssertedClause) -> bool:
        said, least = clause.said(denied=False), 0 if "can" in clause.grammar else 1
        shared = (said & k for k in denied if len(said & k) > max(least, len(k) * _SHARE))
        return any(not any(words <= keys for keys in affirmed) for words in shared)

    def denies_affirmed(said: set[Key]) -> bool:
        plain = len(said) > 1 and not limited and not any(said & keys for keys in denied)
        return plain and any(said <= keys for keys in affirmed)

    for clause in evidence.answer.clauses:
        if not clause.denied:
            if affirms_denied(clause):
                yield clause
        elif not clause.quantities and denies_affirmed(clause.said(denied=True)):
            yield clause


def _follows(key: Key, evidence: CitedEvidence) -> bool:
    """Return whether a term that no fact affirms adds nothing to those that the facts have."""
    if key[0] == "place":  # the shopper's own, within what the facts cover
        places = {name for group, name in evidence.keys if group == "place"}
        country = key[1].partition("/")[0]
        covered = f"{country}/" in places or (
            country == "CN" and bool(evidence.keys & SHIPPING_TERMS)
        )
        return key in evidence.asked and covered
    return key in implied({each for each in evidence.keys if each[0] == "condition"})
