"""Figures with a unit (48分贝, 500ml), and a shopper's height and weight."""

import re
from dataclasses import dataclass
from decimal import Decimal

from language.numbers.bounds import Bound, bound_of
from language.numbers.numerals import Numeral, read_numerals
from language.spans import Span

# Each canonical unit, with its spellings by how many of it they make.
_SPELLINGS = {
    "kg": {
        "1": "kg kgs 公斤 千克 kilo kilos kilograms",
        "0.5": "斤",
        "0.001": "g 克 gram grams",
        "0.000001": "mg 毫克",
        "0.45359237": "lb lbs pound pounds 磅",
        "0.028349523125": "oz ounce ounces 盎司",
    },
    "cm": {
        "1": "cm 厘米 公分 centimeters centimetres",
        "0.1": "mm 毫米",
        "100": "m 米 meter meters metre metres",
        "30.48": "ft foot feet 英尺",
    },
    "in": {"1": "inch inches 英寸 寸 吋"},  # screens are sold by the inch everywhere
    "L": {"1": "l 升 公升 liter liters litre litres", "0.001": "ml 毫升"},
    "dB": {"1": "db dba 分贝 decibel decibels"},
    "W": {"1": "瓦 watt watts", "1000": "kw 千瓦"},
    "V": {"1": "v 伏 volt volts"},
    "mAh": {"1": "mah 毫安 毫安时"},
    "Hz": {"1": "hz 赫兹"},
    "GB": {"1": "gb", "1024": "tb"},
    "rpm": {"1": "rpm 转"},
    "h": {"1": "h 小时 个小时 hour hours hrs"},
    "m2": {"1": "㎡ 平米 平方米 平方 sqm"},
    "°C": {"1": "℃ °c 摄氏度 度"},
}
_UNITS = {
    name: (unit, Decimal(factor))
    for unit, factors in _SPELLINGS.items()
    for factor, names in factors.items()
    for name in names.split()
}
UNIT = f"(?:{'|'.join(sorted(_UNITS, key=len, reverse=True))})(?![a-z])"
_UNIT = re.compile(f"(多?)[ -]?({UNIT})(?![级色白人账])(半?)")
_CENTIMETRES = re.compile(r"[米m]([0-9]{1,2}|[零一二三四五六七八九]{1,2})(?![0-9十百])")
_FEET = re.compile(
    r"""(?:['’′]| ?(?:ft|foot|feet)\.?) ?(?:(1[01]|[0-9])(?![0-9])(?:["”″]|''| ?in(?:ches)?\b)?)?"""
)
_HEIGHT_WORD = re.compile(r"(?:身高|高|个子|height)(?:[ :是有约大概]|is){0,4}$")
_WEIGHT_WORD = re.compile(r"(?:体重|(?<![承净毛载])重|weigh[ts]?)(?:[ :是有约大概]|is){0,4}$")
_OF_GOODS = re.compile(r"(?:承重|容量|净重|毛重|载重|[买要来长宽]|capacity|holds?)\D{0,3}$")
_HEIGHTS = (70, 230)
_WEIGHTS = (10, 200)
_MIN_UNLABELLED_KG = 30  # 10公斤 alone is a washing machine
_MAX_UNITLESS_KG = 79  # in 170/65 the weight is kilograms, in 170/130 it is 斤


@dataclass(frozen=True, slots=True)
class Measure(Span):
    value: Decimal
    unit: str
    bound: Bound | None = None


@dataclass(frozen=True, slots=True)
class BodySize(Span):
    height_cm: Decimal | None = None
    weight_kg: Decimal | None = None


def read_measures(text: str) -> list[Measure]:
    """Return each measurement in kg, cm, in, L, dB, W, V, mAh, Hz, GB, rpm, h, m2 or °C."""
    measures: list[Measure] = []
    for numeral in read_numerals(text):
        if (not measures or numeral.start >= measures[-1].end) and (found := _measure(numeral)):
            measures.append(found)
    return measures


def read_body(text: str) -> BodySize | None:
    if not (numerals := read_numerals(text)):
        return None
    height = next(filter(None, map(_height, numerals)), None)
    others = [n for n in numerals if not (height and height.start <= n.start < height.end)]
    weight = next(filter(None, (_weight(numeral, height, text) for numeral in others)), None)
    if weight and not height:
        beside = (
            n for n in numerals if min(abs(n.end - weight.start), abs(n.start - weight.end)) < 5
        )
        height = next(filter(None, (_bare_height(n) for n in beside)), None)
    if not (parts := [part for part in (height, weight) if part]):
        return None
    return BodySize(
        min(part.start for part in parts),
        max(part.end for part in parts),
        height.value if height else None,
        weight.value if weight else None,
    )


def _measure(numeral: Numeral) -> Measure | None:
    if numeral.text[-1] == "w" and numeral.value >= 50_000:  # 65w is watts, 2w a budget
        watts = numeral.value / 10_000
        return Measure(
            numeral.start, numeral.end, watts, "W", bound_of(numeral.before, numeral.after)
        )
    if numeral.vague or not (found := _UNIT.match(numeral.after)):
        return None
    unit, factor = _UNITS[found[2]]
    value, tail = (numeral.value + Decimal("0.5" if found[3] else 0)) * factor, found.end()
    if numeral.value < 3 and (rest := _CENTIMETRES.match(numeral.after)):
        digits = read_numerals(rest[1])[0].value
        value, tail = value + (digits if len(rest[1]) == 2 else digits * 10), rest.end()
    bound = bound_of(numeral.before, numeral.after[tail:]) or ("about" if found[1] else None)
    return Measure(numeral.start, numeral.end + tail, _tidy(value), unit, bound)


def _height(numeral: Numeral) -> Measure | None:
    if 3 <= numeral.value <= 7 and (feet := _FEET.match(numeral.after)):
        inches = numeral.value * 12 + int(feet[1] or 0)
        return Measure(numeral.start, numeral.end + feet.end(), inches * Decimal("2.54"), "cm")
    if _OF_GOODS.search(numeral.before[-12:]) or re.match(".{1,3}的?[床桌柜线帘]", numeral.after):
        return None
    if rest := numeral.value == 1 and re.match("[米m]([0-9]{2})(?=[0-9]{2,3})", numeral.after):
        return Measure(numeral.start, numeral.end + 3, Decimal(100 + int(rest[1])), "cm")
    if measure := _measure(numeral):
        return measure if measure.unit == "cm" and _within(measure.value, _HEIGHTS) else None
    paired = re.match(r"[ /,，、]{1,3}(?:体重)?[0-9]{2,3}(?![0-9a-z元块])|.?体重", numeral.after)
    if _HEIGHT_WORD.search(numeral.before) or (paired and 140 <= numeral.value <= 210):
        return _bare_height(numeral)
    return None


def _bare_height(numeral: Numeral) -> Measure | None:
    value = numeral.value * 100 if 1 < numeral.value < 3 else numeral.value
    if _within(value, _HEIGHTS) and not re.match(f" ?(?:{UNIT}|[元块件个码])", numeral.after):
        return Measure(numeral.start, numeral.end, _tidy(value), "cm")
    return None


def _weight(numeral: Numeral, height: Measure | None, text: str) -> Measure | None:
    named = _WEIGHT_WORD.search(numeral.before)
    if measure := _measure(numeral):
        lightest = _WEIGHTS[0] if named or height else _MIN_UNLABELLED_KG
        fits = measure.unit == "kg" and _within(measure.value, (lightest, _WEIGHTS[1]))
        return measure if fits and not _OF_GOODS.search(numeral.before[-12:]) else None
    follows = height and 0 <= numeral.start - height.end <= 3
    if not (named or follows) or re.match(" ?[元块件个码岁号a]", numeral.after):
        return None
    value = numeral.value
    if value > _MAX_UNITLESS_KG and not re.search("[a-z]{3}", text):
        value /= 2
    elif value > 110 or (height and height.value % Decimal("2.54") == 0):
        value *= _UNITS["lb"][1]
    return Measure(numeral.start, numeral.end, value, "kg") if _within(value, _WEIGHTS) else None


def _within(value: Decimal, limits: tuple[int, int]) -> bool:
    return limits[0] <= value <= limits[1]


def _tidy(value: Decimal) -> Decimal:
    return Decimal(int(value)) if value == int(value) else value.normalize()
