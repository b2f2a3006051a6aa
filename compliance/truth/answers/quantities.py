"""Every figure of a text in a common unit: sums, periods, measures, counts, sizes and codes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from compliance.truth.answers.terms import Key, Term
from compliance.truth.classified_text import ClassifiedText
from compliance.truth.figures import is_money
from compliance.truth.measurements import TIME, Figure
from language.numbers.amounts import as_amount
from language.spans import Span

MONEY, COUNT, PERCENT, SIZE, CODE = "money", "count", "%", "size", "code"
FREE = ("grammar", "free")
ROUNDED, ROUGHLY = Decimal("0.03"), Decimal("0.08")

_MAX_CONFUSABLE_RATIO = 60  # nobody takes four hours of charging for sixty days of use
_THRESHOLD_BEFORE = re.compile(
    r"(?:满|超过?|达到?|不足|不到|低于|高于|凑[够到满]?|\b(?:over|above|under|below|spend(?:ing)?|reach(?:es)?"
    r"|exceeds?|than|at least|minimum(?: order)?(?: is| of)?|threshold is|between(?: \S+ and)?"
    r"|orders? (?:of|from|up to)|门槛是?)) ?$"
)
_THRESHOLD_AFTER = re.compile(
    r"及?以[上下内]|起(?:包邮|免邮|送)|的?(?:包邮)?门槛|\+"
    r"| (?:or more|and (?:up|over|above)|minimum|(?:[\w-]+ ){0,2}threshold)"
)
_ORDER = re.compile("(?:^|[,。;:]|全场|全店|单笔|订单|实付|购物)$")
_PER = re.compile(r"\d ?an? (?:hour|week|month|year)")
_INCH = Decimal("2.54")
_FEET = re.compile(
    r"""(?<![\d.])([3-7]) ?(?:['’′]|ft|foot|feet) ?(1[01]|\d)(?!\d)(?:["”″]| ?in\b)?"""
)
_SIZE = re.compile(r"(?<![A-Za-z\d.'’°/-])(?<!\d )(?:X{0,3}[SL]|M|[2-6]XL)(?![A-Za-z\d'’]| ?[×x] )")
_CODE = re.compile(r"(?<![a-z\d])(?!x\d|rmb|usd|cny|eur|gbp)[a-z]+\d[a-z\d]*")
_LIST_NUMBER = re.compile(r"(?:^|[\n:;。(】]|[:;.] )\s*\d[.、)](?!\d)")
_EACH = re.compile("(?<=[元块])[一两][^毛角].*")  # 60元一次 is not 60.1
_COUNTED = re.compile(r"多?[ -]?(?!(?:and|or|for|with|in|to|on|is)\b)([一-鿿]|[a-z]{1,4})")
_AFTER_SUMS = ("", "off", "each", "for", "flat", "ship", "buck", "now")
_TWICE = re.compile(r"\btwice\b")
_RANGE = re.compile(r" ?(?:[-~–—到至]|to) ?[$¥€£]?")
_INCHES = r"""["”″]|inch(?:es)?|英寸|寸|in(?= ?[.,;)x×]|$| (?:wide|tall|high|long|deep))"""
# Further units: how each is written, our unit, the factor, and where its scale starts.
_OTHER_UNITS = [
    (re.compile(f"[ -]?(?:{pattern})(?![a-z])"), unit, Decimal(factor), zero)
    for pattern, unit, factor, zero in [
        (_INCHES, "cm", "2.54", 0),
        ("° ?f|℉|degrees f(?:ahrenheit)?", "°C", "0.5556", 32),
        ("km/h|kph|公里/小时", "km/h", "1", 0),
        ("mph", "km/h", "1.609", 0),
        ("km|公里|千米|kilomet(?:er|re)s?", "km", "1", 0),
        ("miles?|英里", "km", "1.609", 0),
        (r"fl\.? ?oz", "L", "0.02957", 0),
        ("quarts?|qt", "L", "0.946", 0),
        ("折", PERCENT, "-10", 10),
    ]
]
_IMPERIAL = re.compile(r"[ -]?(?:lbs?|pounds?|oz|ounces?|ft|foot|feet|磅|盎司|英尺)(?![a-z])")


@dataclass(frozen=True, slots=True)
class Quantity(Span):
    unit: str
    values: tuple[Decimal, ...] = ()  # one, or the two ends of a range
    written: tuple[Decimal, ...] = ()  # the same before conversion
    name: str = ""  # a currency, a size or a code
    converted: bool = False  # from a unit that does not divide evenly, so it may be rounded
    counted: str = ""  # the word after a count
    threshold: bool = False  # a sum that an order must reach, and nobody pays

    @property
    def bare(self) -> bool:
        """A count that no word follows, so that its unit may be understood."""
        return self.unit == COUNT and not self.counted

    @property
    def key(self) -> Key:
        """The figure as a term, so that it can be the subject of another assertion."""
        if self.unit == MONEY and not any(self.values):
            return FREE
        group = "threshold" if self.threshold else "word" if self.unit == CODE else self.unit
        return group, "-".join(f"{value.normalize():f}" for value in self.values) or self.name

    def spans(self, other: "Quantity") -> bool:
        """Return whether this is a range that holds the other."""
        if len(self.values) != 2 or not other.values:
            return False
        return self.values[0] <= other.values[0] <= self.values[1]

    def resembles(self, other: "Quantity") -> bool:
        """Return whether one could be mistaken for the other."""
        if (self.unit, self.threshold, self.counted) != (
            other.unit,
            other.threshold,
            other.counted,
        ):
            return False
        values = [abs(value) for value in self.values + other.values if value.is_finite()]
        return (
            self.unit in (MONEY, PERCENT, COUNT)
            or not values
            or max(values) <= min(values) * _MAX_CONFUSABLE_RATIO
        )

    def slack(self, roughly: bool, converted: bool) -> Decimal:
        """Return the share by which this may differ from the figure that it repeats."""
        converted = converted or self.converted
        if self.unit == TIME and roughly:  # about a month, for four weeks
            return ROUGHLY
        if self.unit in (MONEY, PERCENT, TIME, COUNT) or not (roughly or converted):
            return Decimal(0)
        return (ROUGHLY if converted else ROUGHLY / 2) if roughly else ROUNDED

    def equals(self, stated: "Quantity", roughly: bool = False, translated: bool = False) -> bool:
        """Return whether this repeats the stated figure, or an end of the stated range."""
        if not (self.values and stated.values):
            return (self.unit, self.name) == (stated.unit, stated.name)
        if self.unit == MONEY and self.threshold != stated.threshold:
            return False
        if self.unit != stated.unit:  # a chart may leave out the unit, and so may an answer
            unsaid = self.unit == COUNT and (self.bare or translated or stated.unit == MONEY)
            unsaid |= (
                stated.unit == COUNT and self.unit != MONEY and (stated.bare or self.unit == "°C")
            )
            return unsaid and bool(self.written) and set(self.written) <= set(stated.written)
        if self.name and stated.name and self.name != stated.name:
            return False
        slack = self.slack(roughly, stated.converted)

        def near(one: Decimal, other: Decimal) -> bool:
            return one == other or (other.is_finite() and abs(one - other) <= slack * abs(other))

        if len(self.values) < len(stated.values):  # 3-5 days promises five, not three
            return any(near(self.values[0], end) for end in stated.values[self.unit == TIME :])
        return len(self.values) == len(stated.values) and all(map(near, self.values, stated.values))


def read_quantities(reading: ClassifiedText, terms: list[Term]) -> list[Quantity]:
    """Return the text's quantities in order, skipping numerals that are part of a term."""
    found = list(_spelt_with_letters(reading))
    for figure in reading.numbers:
        numeral = figure.numeral
        taken = any(each.start <= numeral.start < each.end for each in found)
        taken |= any(
            t.start <= numeral.start
            and numeral.end <= t.end
            and t.end - t.start > len(numeral.text)
            for t in terms
            if t.name == "filler" or not (figure.size or t.name == "buyer")
        )
        if not taken and _is_figure(reading, figure):
            found.append(_with_threshold(_quantity(reading, figure), reading.plain))
    quantities: list[Quantity] = []
    for each in sorted(found, key=lambda each: each.start):
        if quantities and (whole := _range(quantities[-1], each, reading.plain)):
            quantities[-1] = whole
        else:
            quantities.append(each)
    return quantities


def _spelt_with_letters(reading: ClassifiedText) -> Iterator[Quantity]:
    for found in _FEET.finditer(reading.plain):
        height = (int(found[1]) * 12 + int(found[2])) * _INCH
        yield Quantity(*found.span(), "cm", (height,), converted=True)
    for found in _SIZE.finditer(reading.text):
        yield Quantity(*found.span(), SIZE, name=found[0].replace("2X", "XX"))
    for found in _CODE.finditer(reading.plain):
        yield Quantity(*found.span(), CODE, name=found[0])
    for found in _TWICE.finditer(reading.plain):
        yield Quantity(*found.span(), COUNT, (Decimal(2),), (Decimal(2),))


def _is_figure(reading: ClassifiedText, figure: Figure) -> bool:
    start = figure.numeral.start
    if any(found.end() == start + 2 for found in _LIST_NUMBER.finditer(reading.plain)):
        return False
    if _PER.match(reading.plain, max(start - 2, 0)):  # "$2 an hour" promises no hour
        return False
    return figure in reading.figures or figure.numeral.after.startswith(("级", "套"))


def _quantity(reading: ClassifiedText, figure: Figure) -> Quantity:
    numeral = figure.numeral
    value = numeral.value
    plain = Quantity(numeral.start, figure.end, COUNT, (value,), (value,))
    if amount := as_amount(replace(numeral, after=_EACH.sub("", numeral.after))):
        sums = (amount.value,)
        return Quantity(amount.start, amount.end, MONEY, sums, sums, amount.currency or "")
    for pattern, unit, factor, zero in _OTHER_UNITS:
        if found := pattern.match(numeral.after):
            value = value / 10 if unit == PERCENT and value > 10 else value  # 95折 is 9.5折
            values = ((value - zero) * factor,)
            shared = not reading.plain.startswith(found[0], numeral.end)  # the 17 of 17-32 inches
            end = figure.end if shared else numeral.end + found.end()
            rounded = unit != PERCENT and factor != 1
            return replace(plain, end=end, unit=unit, values=values, converted=rounded)
    if figure.size:
        size, unit = figure.size
        size, unit = (size * _INCH, "cm") if unit == "in" else (size, unit)
        converted = bool(_IMPERIAL.match(numeral.after)) or figure.size[1] == "in"
        return replace(plain, unit=unit, values=(size,), converted=converted)
    counted = found[1] if (found := _COUNTED.match(numeral.after)) else ""
    if is_money(reading, figure) and (not counted.isascii() or counted in _AFTER_SUMS):
        return replace(plain, unit=MONEY)
    return replace(plain, counted=counted)


def _with_threshold(quantity: Quantity, plain: str) -> Quantity:
    """Mark an amount as an order threshold if the words around it make it one."""
    before, after = plain[: quantity.start][-24:], plain[quantity.end :]
    ships_free = after.startswith(("包邮", "免邮")) and _ORDER.search(before) and "价" not in before
    marked = ships_free or _THRESHOLD_BEFORE.search(before) or _THRESHOLD_AFTER.match(after)
    return replace(quantity, threshold=True) if marked and quantity.unit == MONEY else quantity


def _range(low: Quantity, high: Quantity, plain: str) -> Quantity | None:
    joined = _RANGE.fullmatch(plain[low.end : high.start])
    if not joined or len(low.values) != 1 or not high.values:
        return None
    if low.unit == COUNT and high.written and high.written[0]:
        low = replace(low, values=(low.values[0] * high.values[0] / high.written[0],))
    elif low.unit != high.unit:
        return None
    values, written = low.values + high.values, low.written + high.written
    return replace(high, start=low.start, values=values, written=written)
