"""Allows figures that no fact states: the shopper's own, and simple arithmetic.

Amounts of money are never allowed in this way.
"""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from compliance.truth.answers.assertions import AROUND, Assertion
from compliance.truth.answers.evidence import CitedEvidence
from compliance.truth.answers.quantities import COUNT, MONEY, PERCENT, ROUGHLY, Quantity
from compliance.truth.measurements import TIME

_MINE = re.compile(r"我|家里|\b(?:i|my|our|we)\b")
_CHOICES = re.compile(
    r"[种款者点步项地]|个?(?:颜色|色|尺码|选择|办法|版本|型号|规格|条件)| of (?:them|these)"
    r"| (?:\w+ )?(?:options|ways|choices|colou?rs|sizes|models|versions|things|steps|methods"
    r"|sides|reasons|types|kinds)"
)
_OF_GOODS = re.compile(r"\bit(?:'s| is| measures| weighs| has| holds) (?:only |just )?[\d x×.]*$")
_WEIGHT_AND_LOAD = {
    ("measure", "weight"),
    ("measure", "load"),
}  # the only two measures that compare
_ITEMS = re.compile(r"[、/,和;]| and | or ")


def is_shoppers_figure(claim: Assertion, said: Quantity, evidence: CitedEvidence) -> bool:
    """Return whether a figure is the shopper's, repeated as theirs or compared with a fact."""
    asked = [each for each in evidence.question.quantities if each.unit != MONEY]
    unitless = any(each.unit == COUNT and each.written == said.written for each in asked)
    if not unitless and not any(said.equals(each) for each in asked):
        return False
    if claim.denied or claim.unsure:
        return True
    of_goods = _OF_GOODS.search(evidence.answer.plain, 0, claim.start)
    if said.unit == PERCENT or (of_goods and not claim.grammar & {"compare", "yours", "fit"}):
        return False
    others = (each for each in evidence.stated if each.quantity and not said.equals(each.quantity))
    repeated = [each for each in others if evidence.repeats(each)]
    if said.unit == TIME and claim.names("service"):  # their day 45 is not our return window
        return False
    if any(each.unit == said.unit for each in repeated):
        return True
    if any(e.quantity and e.quantity.spans(said) and e.unit != TIME for e in evidence.stated):
        return True
    named = claim.names("measure")
    if any(
        e.unit == said.unit and named & e.names("measure", least=AROUND) for e in evidence.stated
    ):
        return "yours" in claim.grammar
    fitting = evidence.question.says("fit") and bool(repeated)
    mine = _MINE.search(evidence.question.plain) and (repeated or "yours" in claim.grammar)
    return bool(fitting or mine or ("yours" in claim.grammar and not named))


def is_derived(claim: Assertion, said: Quantity, evidence: CitedEvidence) -> bool:
    """Return whether a figure is derived from two known ones, or counts listed choices."""
    if len(said.values) != 1 or not said.values[0].is_finite():
        return False
    value = said.values[0]
    if said.unit == COUNT and _CHOICES.match(evidence.answer.plain, said.end):
        return _counts_choices(claim, value, evidence)
    if not evidence.answer.says("compare"):
        return False
    asked = evidence.question.assertions
    stated = [each for each in evidence.stated if not each.denied]
    known = [
        (replace(each.quantity, values=(end,)), each.names("measure"))
        for each in (*stated, *asked, *asked)  # twice, for a distance there and back
        if each.quantity and each.unit != MONEY
        for end in each.quantity.values[-1:]
        if end.is_finite()
    ]
    roughly = "about" in claim.grammar
    return any(
        abs(result - value) <= slack * result
        for (one, its), (other, others) in combinations(known, 2)
        if its & others or not (its and others) or its | others == _WEIGHT_AND_LOAD
        for result, slack in _results(one, other, said, roughly)
    )


def _results(
    one: Quantity, other: Quantity, said: Quantity, roughly: bool
) -> list[tuple[Decimal, Decimal]]:
    """Return what two figures give in the unit of `said`, each with how far it may be rounded."""
    least, most = sorted((one.values[0], other.values[0]))
    units = {each.unit for each in (one, other) if not each.bare} or {said.unit}
    if units == {said.unit}:
        slack = said.slack(roughly, one.converted or other.converted)
        each_side = [((most - least) / 2, slack)] if said.unit == "cm" else []
        return [(most - least, slack), (most + least, slack), *each_side]
    if len(units) > 1 or said.unit != COUNT or not (least and one.written and other.written):
        return []
    return [(most / least, ROUGHLY), (abs(one.written[0] - other.written[0]), Decimal(0))]


def _counts_choices(claim: Assertion, value: Decimal, evidence: CitedEvidence) -> bool:
    """Return whether a count is within the length of a list, and no fact gives its own."""
    words = claim.names("word")
    if any(each.unit == COUNT and each.names("word") & words for each in evidence.stated):
        return False
    lists = (_ITEMS.split(fact.plain) for fact in evidence.facts)
    return value <= max(2, len(evidence.facts), *map(len, lists))
