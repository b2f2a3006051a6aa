"""Parses numbers written in digits, Chinese or English words."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from language.normal import normal
from language.spans import Span

_DIGITS = {
    char: value
    for value, chars in enumerate(
        ["零〇", "一壹", "二两俩贰", "三仨叁", "四肆", "五伍", "六陆", "七柒", "八捌", "九玖"]
    )
    for char in chars
}
_POWERS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "k": 1000}
_MYRIADS = "万w"
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}

# Words that count goods: the 件 of 两件.
COUNTERS = (
    "(?:[件个台只条双套袋箱盒瓶罐份支把本张部副顶桶提卷根片颗粒枚辆架组串杯盏床]"
    "|包(?!邮)|对(?![吧吗不的]))"
)

_DIGIT = f"[{''.join(_DIGITS)}]"
_UNIT = "(?:one|two|three|four|five|six|seven|eight|nine)"
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -]{_UNIT})?|{_SMALL.replace(' ', '|')})"
_NOT_EACH = rf"(?![一两]{COUNTERS})"  # 三百一件 is 300 for one
_NUMERAL = re.compile(
    rf"""
    (?P<digits>[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,3}}(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?)
      (?:(?P<power>[百千万]|[kw](?![a-z]))(?![克瓦米卡])(?P<rest>[1-9](?![0-9])[百千]?)?)?
    | (?P<chinese>(?:{_DIGIT}|[十拾])
        (?:[十拾百佰万]|[千仟](?![克瓦米卡])|(?<![百千万]){_DIGIT}|{_NOT_EACH}{_DIGIT})*)
      (?:点(?P<decimals>[零一二三四五六七八九]{{1,2}})(?![十百千点])(?P<scale>万)?)?
    | (?<![a-z])(?P<english>(?:{_UNDER_100}|a(?=\ (?:hundred|thousand|grand)))
        (?:\ (?:hundred|thousand|grand)(?:(?:\ and)?\ {_UNDER_100}(?![a-z]))?){{0,3}})(?![a-z])
    """,
    re.VERBOSE,
)
_ANY = re.compile(
    rf"[0-9十拾{''.join(_DIGITS)}]|one|tw[oe]|th[rio]|f(?:ou?r|i[vf])|six|even|eigh|nine|ten"
    "|hundred|grand|zero"
)
_LOWER_END = re.compile(f"^{_DIGIT}(?={_DIGIT}[十百千万]$)")  # 两三千 reaches 三千
_MAX_LENGTH = 16  # a longer run is an id, not a number
_CONTEXT = 32


@dataclass(frozen=True, slots=True)
class Numeral(Span):
    """A number, with the normalised words on either side of it."""

    value: Decimal
    text: str
    before: str
    after: str

    @property
    def in_digits(self) -> bool:
        return self.text[0].isdigit()

    @property
    def vague(self) -> bool:
        """Whether it is an approximate range, such as 两三 ("two or three")."""
        return len(self.text) > 1 and self.text[0] in _DIGITS and self.text[1] in _DIGITS


@lru_cache(maxsize=32)  # every reader asks about the same message
def read_numerals(text: str) -> tuple[Numeral, ...]:
    plain = normal(text)
    if not _ANY.search(plain):
        return ()
    parted = normal(text.replace("，", " ")) if "，" in text else plain  # 499，350 is two numbers
    return tuple(
        Numeral(
            found.start(),
            found.end(),
            _value(found),
            found[0],
            plain[max(0, found.start() - _CONTEXT) : found.start()],
            plain[found.end() : found.end() + _CONTEXT],
        )
        for found in _NUMERAL.finditer(parted)
        if found["english"] or len(found[0]) <= _MAX_LENGTH
    )


def chinese_number(text: str) -> int:
    """Parse a Chinese number in full (三百二十), short (三百二) or digit (一六五) form."""
    if text.isdecimal():
        return int(text)
    total = digits = 0
    power = 1
    for char in text:
        if char in _DIGITS:
            digits = digits * 10 + _DIGITS[char]
            power = power if _DIGITS[char] else 1
        elif char in _MYRIADS:
            total, digits, power = (total + digits) * 10_000, 0, 10_000
        else:
            power = _POWERS[char]
            total, digits = total + max(digits, 1) * power, 0
    return total + digits * max(power // 10, 1)


def _value(found: re.Match[str]) -> Decimal:
    if found["english"]:
        return Decimal(_english_number(found["english"]))
    if found["chinese"]:
        decimals = "".join(str(_DIGITS[char]) for char in found["decimals"] or "")
        words = _LOWER_END.sub("", found["chinese"])
        value = Decimal(f"{chinese_number(words)}.{decimals}")
        return value * 10_000 if found["scale"] else value
    value = Decimal(found["digits"].replace(",", ""))
    if not found["power"]:
        return value
    power = _POWERS.get(found["power"], 10_000)
    rest = found["rest"] or "0"
    return Decimal(int(value * power) + int(rest[0]) * _POWERS.get(rest[1:], power // 10))


def _english_number(text: str) -> int:
    total = group = 0
    for word in re.split("[ -]", text):
        if word == "hundred":
            group = max(group, 1) * 100
        elif word in ("thousand", "grand"):
            total, group = total + max(group, 1) * 1000, 0
        else:
            group += _WORDS.get(word, 0)
    return total + group
