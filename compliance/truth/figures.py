"""Checks a pitch's numbers: no amounts or discounts, and only figures that the facts state."""

import re
from decimal import Decimal
from functools import lru_cache

from compliance.truth.classified_text import TOKEN, ClassifiedText, sentences
from compliance.truth.facts import Facts, Fault
from compliance.truth.measurements import Figure, Size
from language.numbers.amounts import as_amount
from language.numbers.numerals import COUNTERS

_NEXT = re.compile(r"[ -]?(?:([a-z]+)(?: ([a-z]{4,}))?|([个种款小大条根]?)[配花]?([一-鿿]))")
_PREVIOUS = re.compile(
    r"([a-z]+|[一-鿿])(?:[ :从是为有约-]|\b(?:is|are|of|from|runs?|go|range)\b)*?"
    r"(?:[0-9.]+ ?(?:[-~–到至]|to) ?)?$"
)
_MAX_CONFUSABLE_RATIO = 60
_ITEMS = re.compile(r"[、/,和]| and | or ")
_LONG_RUN = re.compile(r"\d{17,}|[零〇一二三四五六七八九十百千万]{17,}")


def figure_faults(reading: ClassifiedText, facts: Facts) -> list[Fault]:
    faults = [Fault(*found.span(), "figure") for found in _LONG_RUN.finditer(reading.plain)]
    for figure in reading.figures:
        if is_money(reading, figure):
            faults.append(Fault(figure.numeral.start, figure.numeral.end, "money"))
        elif not _is_stated(figure, facts) or _is_misplaced(reading, figure, facts):
            faults.append(Fault(figure.numeral.start, figure.numeral.end, "figure"))
    return faults


def is_money(reading: ClassifiedText, figure: Figure) -> bool:
    numeral = figure.numeral
    clause = reading.clause_at(numeral.start)
    if as_amount(numeral) or any(
        reading.touch(numeral.end, word.start) for word in clause.get("money_after", ())
    ):
        return True
    is_measure = (figure.size and figure.size[1] != "%") or re.match(COUNTERS, numeral.after)
    return not is_measure and any(
        reading.touch(word.end, numeral.start) for word in clause.get("money_before", ())
    )


def _is_stated(figure: Figure, facts: Facts) -> bool:
    senses = _senses(figure)
    if figure.size and figure.size[1] != "%":
        senses.add((figure.numeral.value, "unsaid"))
    return any(senses & _stated(statement) for statement in facts.statements)


def _is_misplaced(draft: ClassifiedText, figure: Figure, facts: Facts) -> bool:
    """Return whether a figure's words fit another stated figure better than its own."""
    if not figure.size:
        return False
    words = _about(draft, figure)
    named = {other.size for other in draft.figures}
    own, rivals = [], [0]
    for statement in facts.statements:
        for sentence in sentences(statement):
            for stated in sentence.figures:
                if stated.size == figure.size:
                    own.append(len("".join(words & _about(sentence, stated))))
                elif stated.size and stated.size not in named and _alike(stated.size, figure.size):
                    rivals.append(len("".join(words & _about(sentence, stated))))
    return bool(own) and max(rivals) > max(1, *own)


def _alike(one: Size, other: Size) -> bool:
    """Return whether two measurements are near enough in unit and size to be confused."""
    least, most = sorted((one[0], other[0]))
    return one[1] == other[1] and most <= least * _MAX_CONFUSABLE_RATIO


def _about(reading: ClassifiedText, figure: Figure) -> set[str]:
    start, end = reading.clause_span(figure.numeral.start)
    return {*reading.tokens(start, figure.numeral.start), *reading.tokens(figure.end, end)}


def _senses(figure: Figure) -> set[Size]:
    """Return what the figure counts: its unit, or failing that a word on either side."""
    if figure.size:
        return {figure.size}
    numeral = figure.numeral
    following, previous = _NEXT.match(numeral.after), _PREVIOUS.search(numeral.before)
    names = [_before(word) for word in following.groups() if word] if following else ["last"]
    if previous:
        names.append(f"after {previous[1][:4]}")
    return {(numeral.value, name) for name in names}


def _before(word: str) -> str:
    return f"before {word.removesuffix('s')[:4]}"


@lru_cache(maxsize=512)
def _stated(statement: str) -> frozenset[Size]:
    """Return the figures that a statement allows. A labelled one with no unit allows any."""
    senses = set()
    for sentence in sentences(statement):
        senses |= _counted(sentence.plain)
        for figure in sentence.numbers:
            numeral = figure.numeral
            if not as_amount(numeral):
                senses |= _senses(figure)
                if not numeral.after.strip() and numeral.before.rstrip().endswith(":"):
                    senses.add((numeral.value, "unsaid"))
    return frozenset(senses)


def _counted(plain: str) -> set[Size]:
    """Return the count that a list implies: three listed colours allow "3 colours"."""
    label, _, items = plain.rpartition(":")
    count = len(_ITEMS.split(items.replace(", and ", ", ")))
    words = TOKEN.findall(label or items) if count > 1 else []
    return {(Decimal(count), _before(word)) for word in words}
