"""Literal numbers: never a sum or a discount, and otherwise only the shop's own."""

import re
from decimal import Decimal
from functools import lru_cache

from compliance.truth.facts import Facts, Fault
from compliance.truth.reading import Reading, sentences
from language.amounts import priced
from language.measures import read_measures
from language.numerals import Numeral, read_numerals

_NEXT = re.compile(r"[ -]?([a-z]+?(?=s?\b)|[%一-鿿])")
_PREVIOUS = re.compile(r"([a-z]+|[一-鿿])[ :-]{0,2}$")
_RANGE_END = re.compile(r" ?(?:[-~–—到至]|to|or) ?[0-9]+")
_LONG_RUN = re.compile(r"\d{17,}|[零〇一二三四五六七八九十百千万]{17,}")
_PERIODS = ("hours", "days", "weeks", "months", "years", "minutes")

_Sense = tuple[Decimal, str]


def figure_faults(reading: Reading, facts: Facts) -> list[Fault]:
    faults = [Fault(*found.span(), "figure") for found in _LONG_RUN.finditer(reading.plain)]
    for numeral in reading.figures:
        if _is_money(reading, numeral):
            faults.append(Fault(numeral.start, numeral.end, "money"))
        elif not any(_senses(reading, numeral) & _stated(said) for said in facts.statements):
            faults.append(Fault(numeral.start, numeral.end, "figure"))
    return faults


def _is_money(reading: Reading, numeral: Numeral) -> bool:
    clause = reading.clause_at(numeral.start)
    if priced(numeral) or any(
        reading.touch(numeral.end, word.start) for word in clause.get("money_after", ())
    ):
        return True
    return not _unit(reading, numeral) and any(
        reading.touch(word.end, numeral.start) for word in clause.get("money_before", ())
    )


def _unit(reading: Reading, numeral: Numeral) -> _Sense | None:
    """The figure in a unit that has several spellings. The 3 of 3-5天 is in days too."""
    for measure in read_measures(numeral.text + numeral.after[:12])[:1]:
        if measure.start == 0 and measure.unit != "h":
            return measure.value, measure.unit
    to = _RANGE_END.match(numeral.after)
    end = numeral.end + (to.end() if to else 0)
    clause = reading.clause_at(numeral.start)
    for period in _PERIODS:
        if any(reading.touch(end, word.start) for word in clause.get(period, ())):
            return numeral.value, period
    return None


def _senses(reading: Reading, numeral: Numeral) -> set[_Sense]:
    """What the figure counts: its unit, or failing that a word on either side."""
    if unit := _unit(reading, numeral):
        return {unit, (numeral.value, "unsaid")}
    following, previous = _NEXT.match(numeral.after), _PREVIOUS.search(numeral.before)
    if following and following[1] == "%":
        return {(numeral.value, "%")}
    senses = {(numeral.value, f"before {following[1]}" if following else "last")}
    return senses | ({(numeral.value, f"after {previous[1]}")} if previous else set())


@lru_cache(maxsize=512)
def _stated(statement: str) -> frozenset[_Sense]:
    """A sheet may say "noise_db: 48", which allows 48 in any unit."""
    senses = set()
    for sentence in sentences(statement):
        for numeral in read_numerals(sentence.text):
            if not priced(numeral):
                senses |= _senses(sentence, numeral) - {(numeral.value, "unsaid")}
                if not numeral.after.strip() and numeral.before.rstrip().endswith(":"):
                    senses.add((numeral.value, "unsaid"))
    return frozenset(senses)
