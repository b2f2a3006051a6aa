"""Sums of money: ¥398, 三千左右, 九块九, under $50, 预算3k."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from language.numbers.bounds import RANGE, Bound, bound_of
from language.numbers.measures import UNIT
from language.numbers.numerals import COUNTERS, Numeral, read_numerals
from language.spans import Span

# $, ¥, 元 and "dollars" each name several currencies; they are read as the commonest.
_NAMES = {
    "CNY": "¥ rmb cny 人民币 元 块钱 块 圆 yuan kuai 毛钱 毛 角 分钱",
    "USD": "$ us$ usd 美元 美金 刀 dollars dollar bucks buck cents",
    "EUR": "€ eur 欧元 euros euro",
    "GBP": "£ gbp 英镑 quid",
    "HKD": "hk$ hkd 港币 港元",
    "TWD": "nt$ twd 台币 新台币",
    "JPY": "jpy 日元 円 yen",
    "CAD": "ca$ cad 加元",
    "AUD": "au$ aud 澳元",
    "SGD": "s$ sgd 新币",
    "INR": "₹ inr rupees",
}
_CURRENCIES = {name: code for code, names in _NAMES.items() for name in names.split()}
_SMALL_CHANGE = {"毛钱": -1, "毛": -1, "角": -1, "分钱": -2, "cents": -2}
_LONGEST_FIRST = sorted(_CURRENCIES, key=len, reverse=True)
_SIGNS = [name for name in _LONGEST_FIRST if name[-1] in "$¥€£₹" or name.upper() in _NAMES]
_SIGN = re.compile(f"({'|'.join(map(re.escape, [*_SIGNS, 'rmb', '人民币']))}) ?$")
_NAME = re.compile(
    f"([多来]?) ?({'|'.join(map(re.escape, _LONGEST_FIRST))})"
    "(?![a-z衣巾呢毯绒领头片度旦素宵]|(?<=块)[儿去买拍发寄]|(?<=[$¥€£])[0-9])"
)
_DIGIT = "([1-9一二两三四五六七八九])"
_CHANGE = re.compile(rf"{_DIGIT}(?:[毛角]{_DIGIT}?|(?![0-9十百千下起]|{COUNTERS}))")
_MONEY_WORD = re.compile(
    r"(?:预算|价格|价位|价钱|[原现售单总差标特]价|到手价?|运费|邮费|花了?|付了?|实付|退我?|赔我?"
    r"|budget|price|spend|pay|paid|costs?|afford|refund)"
    r"(?:[ :是在为就有才要只大概约最多不超过改成到提高加降调]"
    r"|is|of|was|to|me|only|about|now){0,8}$"
)
_CHANGED_TO = re.compile("(?:[改换调提加涨降放][高宽整]?[成到为至]|make it |(?:raise|up) .*to )$")
_NOT_MONEY = re.compile(
    rf"[多来]? ?(?:{UNIT}|{COUNTERS}|[%折号码年月日天点岁人次种款期周楼层星倍]"
    r"|小时|分钟|[a-z]*[0-9]|(?:day|week|month|year|hour|minute|piece|unit|item|pair"
    r"|people|percent|pc)s?\b)|[a-z]{2}"
)
_NOT_MONEY_BEFORE = re.compile(
    r"(?:[a-z第双#_]|[a-z]-|(?:身高|体重|[腰胸臀]围|尺码|噪音|容量|size )\D{0,4})$"
)
_MAX_UNITLESS = 9_999_999  # beyond it lie phone and order numbers
_ROUND = 50
_MIN_UNITLESS = 10  # 三个以内 loses its 个 in speech; no budget is that small


@dataclass(frozen=True, slots=True)
class Amount(Span):
    value: Decimal
    currency: str | None = None
    bound: Bound | None = None


def read_amounts(text: str) -> list[Amount]:
    """Return the amounts in a text. A range gives two: a minimum and a maximum."""
    amounts: list[Amount] = []
    previous = None
    for numeral in read_numerals(text):
        if amounts and numeral.start < amounts[-1].end:
            continue
        if previous and (pair := _range(previous, numeral)):
            amounts = [*amounts[:-1], *pair] if _ends_with(amounts, previous) else amounts + pair
        elif amount := as_amount(numeral) or _implied(numeral):
            amounts.append(amount)
        previous = numeral
    return amounts


def as_amount(numeral: Numeral) -> Amount | None:
    """Return the numeral as an amount, or None if no currency is written with it."""
    sign = _SIGN.search(numeral.before[-5:])
    name = _NAME.match(numeral.after)
    if not (marker := sign[1] if sign else name[2] if name else None):
        return None
    lead, tail = len(sign[0]) if sign else 0, name.end() if name else 0
    value = numeral.value / 10 ** -_SMALL_CHANGE.get(marker, 0)
    if marker in ("块", "元") and (change := _CHANGE.match(numeral.after, tail)):
        tenths, hundredths = (read_numerals(digit)[0].value for digit in change.groups("0"))
        value, tail = value + tenths / 10 + hundredths / 100, change.end()
    bound = bound_of(numeral.before[: len(numeral.before) - lead], numeral.after[tail:])
    if name and name[1] and not bound:
        bound = "about"
    return Amount(numeral.start - lead, numeral.end + tail, value, _CURRENCIES[marker], bound)


def is_unitless(numeral: Numeral) -> bool:
    """Return whether nothing beside the numeral says that it counts something other than money."""
    return not (
        (numeral.vague and numeral.text[-1] not in "百千万")
        or _NOT_MONEY.match(numeral.after)
        or _NOT_MONEY_BEFORE.search(numeral.before[-9:])
    )


def is_round(numeral: Numeral) -> bool:
    """Return whether a number is a multiple of 50 from 100 up, as budgets tend to be."""
    return numeral.value >= 2 * _ROUND and numeral.value % _ROUND == 0


def _implied(numeral: Numeral) -> Amount | None:
    small = numeral.value < _MIN_UNITLESS
    if (
        (small and not numeral.in_digits)
        or numeral.value > _MAX_UNITLESS
        or not is_unitless(numeral)
    ):
        return None
    bound = bound_of(numeral.before, numeral.after)
    if (
        _MONEY_WORD.search(numeral.before)
        or numeral.after.lstrip("的 ").startswith(("预算", "价位", "budget"))
        or (bound and not small)
        or (numeral.value >= 100 and _CHANGED_TO.search(numeral.before))
    ):
        return Amount(numeral.start, numeral.end, numeral.value, None, bound)
    return None


def _range(low: Numeral, high: Numeral) -> list[Amount]:
    if high.start - low.end > 12 or not low.value < high.value <= low.value * 20:
        return []
    first, last = as_amount(low), as_amount(high)
    gap = low.after[(first.end if first else low.end) - low.end : high.start - low.end]
    gap = _SIGN.sub("", gap)
    if not (RANGE.fullmatch(gap) or (gap == " and " and "between" in low.before)):
        return []
    said = first or last or _implied(low) or _implied(high)
    between = high.after.startswith("之间") or "between" in low.before
    if not (last or is_unitless(high)) or not (
        said or between or (is_round(low) and is_round(high))
    ):
        return []
    currency = said.currency if said else None
    first = first or Amount(low.start, low.end, low.value, currency)
    last = last or Amount(high.start, high.end, high.value, currency)
    return [replace(first, bound="at_least"), replace(last, bound="at_most")]


def _ends_with(amounts: list[Amount], numeral: Numeral) -> bool:
    return bool(amounts) and amounts[-1].end >= numeral.end
