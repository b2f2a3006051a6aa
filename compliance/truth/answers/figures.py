"""Checks that each figure in an answer is stated by a fact about the same thing."""

import re
from itertools import pairwise

from compliance.truth.answers.assertions import AROUND, FAR, NEAR, Assertion
from compliance.truth.answers.evidence import CitedEvidence, Fact
from compliance.truth.answers.quantities import COUNT, FREE, MONEY, PERCENT
from compliance.truth.answers.terms import GOODS, INCLUDED, SHIPPING_TERMS, Key, implied
from compliance.truth.measurements import TIME

_REDUCTIONS = {("service", name) for name in ("discount", "subsidy", "coupon", "removal", "gift")}
_SPARES = {("service", "spares"), ("service", "replacement")}
_RETURN = ("service", "return")
_PRONOUN = re.compile(r"\b(?:it|they|that|you|we)\b[^,.;]*$")
_RATE = re.compile(r"每|元[/一]|\b(?:each|per)\b")
_DESCRIBING = {("grammar", "description"), ("grammar", "price")}
_SUBJECTS = ("service", "promise", "thing", "word", "condition", "place")


def is_stated_figure(claim: Assertion, evidence: CitedEvidence) -> bool:
    same = [
        each for each in evidence.stated if each.unit != MONEY and _equal(claim, each, evidence)
    ]
    word = claim.quantity and claim.quantity.counted  # 3 speeds are not 3 settings
    alike = [e for e in evidence.stated if word and e.quantity and e.quantity.counted == word]
    return _is_supported(claim, [each for each in same if each in alike or not alike], evidence)


def is_stated_sum(claim: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether a fact states this amount as a fee, threshold or reduction.

    A product's price never passes.
    """
    named = claim.names("service", "thing") - _REDUCTIONS - {GOODS}
    led = claim.names("service", "thing", least=AROUND) - claim.trailing - {GOODS}
    bundled = INCLUDED in claim.trailing and not (led or "fee" in claim.grammar)
    if claim.key[0] == MONEY and ("price" in claim.grammar or bundled) and not named:
        return False
    same = [
        each
        for fact in evidence.facts
        for each in fact.assertions
        if each.unit == MONEY and _equal(claim, each, evidence)
        if (each.key == FREE or _is_fee(each, fact)) and _names_the_fee(claim, each, fact, evidence)
    ]
    return _is_supported(claim, same, evidence)


def _equal(claim: Assertion, stated: Assertion, evidence: CitedEvidence) -> bool:
    if not (claim.quantity and stated.quantity):
        return False
    roughly = "about" in claim.grammar
    return claim.quantity.equals(stated.quantity, roughly=roughly, translated=evidence.translated)


def _is_supported(claim: Assertion, same: list[Assertion], evidence: CitedEvidence) -> bool:
    """Return whether one of the equal figures is said of the same thing, on the same terms."""
    own = [
        each
        for each in same
        if not (each.denied and each.key == FREE)
        if _same_thing(claim, each) and _same_terms(claim, each, evidence)
        if _is_anchored(claim, each, evidence)
    ]
    quantities = [each.quantity for each in own if each.quantity]
    rivals = [
        each
        for each in evidence.stated
        if each.quantity and any(map(each.quantity.resembles, quantities))
        if each not in own and (each.denied or each not in same)
        if each.key != FREE or claim.key == FREE or not each.denied
    ]
    return bool(own) and not evidence.is_outmatched(claim, own, rivals)


def _same_thing(claim: Assertion, stated: Assertion) -> bool:
    """Return whether the answer names no service, place, measure or part other than the fact's."""
    around = implied(set(stated.subject))
    if stated.key == FREE:
        apart = stated.trailing if stated.names("service") else set()
        around = implied(stated.subject.keys() - apart)
        if not claim.names("thing") - {GOODS} <= around:
            return False
    if (places := claim.names("place")) and not stated.holds_in(places):
        return False
    for group in ("measure", "rate", "thing", *(["quality"] if stated.unit == PERCENT else [])):
        named = claim.names(group) - {GOODS}
        theirs = stated.names(group, least=NEAR if group == "thing" else AROUND) - {GOODS}
        if named and theirs and not named & around:
            return False
    period = stated.unit == TIME and "beyond" not in claim.grammar
    binding = (period or stated.unit in (MONEY, PERCENT)) and not claim.denied
    return not binding or _same_service(claim.names("service"), stated, around)


def _same_service(named: set[Key], stated: Assertion, around: set[Key]) -> bool:
    own = stated.names("service")
    if stated.key == FREE and own - SHIPPING_TERMS:
        around = implied(own) | around & SHIPPING_TERMS
    if stated.unit == TIME and own & SHIPPING_TERMS:  # to be sent in two days is not to arrive
        around = around - SHIPPING_TERMS | implied(own & SHIPPING_TERMS)
    elif named & around & {_RETURN} or (stated.unit != MONEY and named & around - SHIPPING_TERMS):
        named = named - SHIPPING_TERMS  # "return shipping", "30 days from delivery"
    if stated.unit == MONEY and named and named <= _REDUCTIONS and own and not own & _REDUCTIONS:
        return False
    return named <= around


def _is_anchored(claim: Assertion, stated: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether a period's subject is in the answer or the question. Others always pass."""
    if stated.unit != TIME or not stated.names("service", "measure"):
        return True
    subject = implied(stated.names(*_SUBJECTS, "measure"))
    return bool(subject & (claim.subject.keys() | evidence.asked)) or not claim.names("word")


def _same_terms(claim: Assertion, stated: Assertion, evidence: CitedEvidence) -> bool:
    """Return whether the answer or question keeps the conditions that the fact sets."""
    said, asked = evidence.answer.keys, evidence.asked
    reduced = stated.names("service", least=NEAR if stated.unit == MONEY else AROUND) & _REDUCTIONS
    if stated.key != FREE and not (reduced and stated.key[0] in (MONEY, PERCENT)):
        supposed = stated.names("condition") if "if" in stated.grammar else set()
        return not supposed or bool(supposed & implied(said | asked))
    limits = stated.names(COUNT, TIME, "km", "cm", "kg") if stated.key == FREE else set()
    conditions = stated.names("condition", least=AROUND)
    met = implied(said if "everything" in claim.grammar else said | asked)
    hedged = "if" not in stated.grammar or any(map(evidence.answer.says, ("if", "then")))
    return (
        bool(hedged or limits or conditions or stated.names("threshold", least=AROUND))
        and (not limits or bool(limits & (said | asked)))
        and evidence.keeps_threshold([stated])
        and (not conditions or bool(conditions & met))
        and stated.holds_in({key for key in said | asked if key[0] == "place"} | {("place", "")})
    )


def _is_fee(stated: Assertion, fact: Fact) -> bool:
    """Return whether a fact's sum is for a service or a part.

    Any other may be the price of the goods.
    """
    if stated.quantity and stated.quantity.threshold:
        return True
    near = stated.names("service", "thing") - fact.title - {GOODS}
    leading = stated.names("service", "thing", least=AROUND) - stated.trailing - fact.title
    of_goods = stated.names("thing", "word") & (fact.title | {GOODS})
    bundled = stated.subject.get(FREE) == NEAR or stated.subject.get(INCLUDED) == NEAR
    if "price" in stated.grammar:
        return bool(near - _REDUCTIONS) and not (of_goods or bundled)
    if "fee" in stated.grammar:
        return True
    if of_goods or (bundled and not fact.heading & stated.names("service", least=AROUND)):
        return any(key[0] == "service" for key in near) and not bundled
    if _is_tariff(fact):
        return True
    if fact.title and not any(key[0] in ("service", "thing") for key in fact.heading):
        # In a description, a part beside a sum may only name a version of the goods: 带灯款399元.
        apart = stated.denied or "not" in stated.grammar or _SPARES & implied(near)
        near, leading = (
            {k for k in keys if apart or k[0] == "service"} for keys in (near, leading)
        )
    if fact.title and not near and FREE in stated.subject:  # 包邮，329元
        leading &= fact.heading
    return bool(near or leading - _REDUCTIONS - {GOODS} or (leading and "cap" in stated.grammar))


def _is_tariff(fact: Fact) -> bool:
    """Return whether a fact lists charges or rates, under a heading that does not describe the
    goods.
    """
    charges = ("grammar", "fee") in fact.keys or _RATE.search(fact.plain)
    return bool(charges and fact.heading) and not fact.heading & _DESCRIBING


def _names_the_fee(
    claim: Assertion, stated: Assertion, fact: Fact, evidence: CitedEvidence
) -> bool:
    """Return whether the answer says what the sum is for, or leaves that to a question that did."""
    subject = implied(stated.names(*_SUBJECTS, least=FAR if claim.key == FREE else AROUND))
    subject -= fact.title | {GOODS}
    if claim.key != FREE and stated.names("service") and "fee" not in claim.grammar:
        # "Standard" names standard shipping, but "the kayak" does not name its freight.
        pairs = (pair for clause in fact.clauses for pair in pairwise(clause.terms))
        kinds = {
            word.key
            for word, next_ in pairs
            if next_.group == "service" and next_.start <= word.end + 1
        }
        subject -= {key for key in subject if key[0] == "word"} - kinds
    if claim.key[0] == "threshold" or claim.names(*_SUBJECTS) & subject:
        return True
    others: set[Key] = claim.names("thing", "word")
    if claim.key != FREE and others & (fact.title | {GOODS}):
        return False
    if (claim.names(*_SUBJECTS, least=FAR) - claim.trailing) & subject:
        return True
    led = any(t.key in others and t.start < claim.start for t in evidence.answer.terms)
    pronoun = _PRONOUN.search(evidence.answer.plain, 0, claim.start)
    unnamed = claim.key == FREE or "fee" in claim.grammar or pronoun or not led
    return bool(unnamed and (evidence.asked | claim.trailing) & subject)
