"""Converts each number in a text to a canonical unit, so that two days equal 48 hours."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from language.normal import normal
from language.numbers.measures import UNIT, read_measures
from language.numbers.numerals import Numeral, chinese_number, read_numerals

Size = tuple[Decimal, str]
TIME, CLOCK = "minutes", "o'clock"

_DAY = 24 * 60
_SCALES = {
    "秒钟?|seconds?|secs?": (1, "seconds"),
    "分钟|minutes?|mins?": (1, TIME),
    "小时|钟头|hours?|hrs?|h": (60, TIME),
    "天|(?:工作|自然)?日|(?:business |working |calendar )?days?|晚|nights?": (_DAY, TIME),
    "周(?![年岁])|星期|礼拜|weeks?": (7 * _DAY, TIME),
    "月|months?": (30 * _DAY, TIME),
    "周?年|years?|yrs?": (360 * _DAY, TIME),
    "%|percent|per cent": (1, "%"),
    "成(?![人年品])": (10, "%"),
    "w": (1, "W"),
    "帕|pa|pascals?": (1, "Pa"),
    "千帕|kpa": (1000, "Pa"),
    "degrees?(?! f)|°(?![cf])": (1, "°C"),  # as 度, which may be an angle too
}
_SCALE = re.compile(
    "(个半| and a half)?[ -]?(?:个|整|full |whole )?"
    f"(?:{'|'.join(f'({names})' for names in _SCALES)})(?![a-z])(半| and a half|)"
)
_UNCOUNTED = re.compile(
    rf"(?:(?<![个年米斤大多])半|\bhalf an? )(?=个?(?:小时|月|年)|year|{UNIT})"
    r"|(?<!ce )(?<!times )(?<!half )\ban? (?=(?:full |whole )?(?:hour|week|month|year)\b)"
)
_CLOCK = re.compile(r":([0-5][0-9])(?: ?[ap]m\b)?|点(半?)(?!点)| ?[ap]m\b| o'clock")
_RANGE = re.compile(r" ?(?:[-~–—到至或]|to|or|and) ?")
_SIDES = re.compile(r" ?(?:[x×*乘]|by) ?")


class Figure(NamedTuple):
    numeral: Numeral
    end: int
    """Past the unit."""
    size: Size | None
    opens_range: bool = False


def measure_numbers(text: str) -> list[Figure]:
    plain = normal(text)
    figures: list[Figure] = []
    for numeral in _numerals(text, plain):
        if not figures or numeral.start >= figures[-1].end:
            figures.append(_figure(numeral))
    for at in reversed(range(len(figures) - 1)):
        figures[at] = _joined(figures[at], figures[at + 1], plain)
    return figures


def _numerals(text: str, plain: str) -> list[Numeral]:
    numerals = [
        replace(numeral, value=Decimal(chinese_number(numeral.text[1])))
        if numeral.vague and len(numeral.text) == 2  # 两三天 promises three
        else numeral
        for numeral in read_numerals(text)
    ]
    for found in _UNCOUNTED.finditer(plain):
        start, end = found.span()
        value, spelt = (Decimal(1), "1") if found[0][0] == "a" else (Decimal("0.5"), "0.5")
        numerals.append(Numeral(start, end, value, spelt, plain[:start][-32:], plain[end:][:32]))
    return sorted(numerals, key=lambda numeral: numeral.start)


def _figure(numeral: Numeral) -> Figure:
    if (clock := _CLOCK.match(numeral.after)) and numeral.value <= 24:
        minutes = 30 if clock[2] else int(clock[1] or 0)
        if numeral.text != "一":
            size = numeral.value % 12 * 60 + minutes, CLOCK
            return Figure(numeral, numeral.end + clock.end(), size)
    if found := _SCALE.match(numeral.after):
        half, *names, and_half = found.groups()
        factor, unit = next(s for s, name in zip(_SCALES.values(), names, strict=True) if name)
        value = numeral.value + Decimal("0.5" if half or and_half else 0)
        return Figure(numeral, numeral.end + found.end(), (value * factor, unit))
    for measure in read_measures(numeral.text + numeral.after[:16])[:1]:
        if measure.start == 0:
            end = numeral.end + measure.end - len(numeral.text)
            return Figure(numeral, end, (measure.value, measure.unit))
    if numeral.before.endswith("百分之"):
        return Figure(numeral, numeral.end, (numeral.value, "%"))
    return Figure(numeral, numeral.end, None)


def _joined(first: Figure, second: Figure, plain: str) -> Figure:
    """Give a number with no unit that of the next, if they form a range or dimensions."""
    between = plain[first.end : second.numeral.start]
    is_range = bool(_RANGE.fullmatch(between))
    if first.size or not (is_range or _SIDES.fullmatch(between)):
        return first
    shared = _figure(replace(first.numeral, after=second.numeral.after))
    return Figure(shared.numeral, first.end, shared.size, is_range)
