"""Rewrites an offer's wording in a canonical form, so that the grammar can stay small.

The canonical form has digits and no spaces. An amount ends in ¤ and a count in 件, if the merchant
marked it so. A discount is "20%off" or "5¤off", and a cap is "max15¤".
"""

import re
from decimal import Decimal
from functools import lru_cache
from unicodedata import category

from babel.numbers import get_currency_name

from language.normal import normal
from language.numbers.money import decimals
from language.numbers.numerals import COUNTERS, read_numerals
from shop.parsing.values import currency_marks, parse_number
from shop.promotions.grammar.phrases import NUMBER, in_standard_words

_SLANG = {"USD": ("buck", "bucks"), "GBP": ("quid",)}
_TENTHS = re.compile(r"(?:打|立?享受?)?([0-9.]+)折(?:优惠)?券?")
_ITEMS = r"(?:items?|units?|pieces?|pcs|pairs?|products?)\b"
_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
_LESS = "(?:(?<!直)立?[减省]|(?<=.)优惠|优惠(?=[0-9.]+%)|便宜)"
_Rewrites = list[tuple[re.Pattern[str], str]]


def _rewrites(*pairs: tuple[str, str]) -> _Rewrites:
    return [(re.compile(text.replace("<n>", NUMBER)), written) for text, written in pairs]


_COUNTS = _rewrites(
    (r"\s+", " "),
    ("’", "'"),
    ("(?<=[一-鿿]) | (?=[一-鿿])", ""),
    (r"([0-9]+)¤([1-9])(?=\W*$)", r"\1.\2¤"),  # 9块9
    *((rf"\b{word}\b", f"{n}th") for n, word in enumerate(_ORDINALS.split(), 2)),
    (rf"\b([0-9]+)(?:nd|rd|th)\b(?: {_ITEMS}| 1\b(?![.0-9]))?", r"第\1件"),
    (rf"(?<=[0-9])(?:\+| or more) ?{_ITEMS}", "件+"),
    (rf"(?<=[0-9])[ -]?(?:{COUNTERS}装?|{_ITEMS})", "件"),
)
_CLAUSES = _rewrites(
    (r"\.(?![0-9])", ""),
    (rf"\b(?:(?:on )?(?:each|every|per) {_ITEMS}|apiece|each\W*$)|^[每单]件", "every1件"),
    (r"(?<=every1件)直降", "减"),
    (r"≥|>=", "满"),
    (r"(?<=[0-9¤])\s+(?=[0-9])", ","),
    (r"\s+", ""),
    (r"^(<n>)/(?=<n>¤$)", r"\1for"),
    (r"[、;/|!?~:=()【】。•]|(?<=[¤件+]),?or(?=[0-9]|save)", ","),
    (r"and(?=[0-9]|spend|buy|get|save|take|receive|orders|the第)", ","),
    (r"(<n>[件¤])(?:\+,?含\1?|,?含,?\+)", r"\1+"),
)
_DISCOUNTS = _rewrites(
    ("官方立减(?=[0-9.]+折)", "官方"),
    (r"percent|(?<=[0-9])pct", "%"),
    (rf"{_LESS}([1-9])成", r"减\g<1>0%"),
    (r"(满[0-9]{3,}¤?),?现?折(?=<n>¤$)", r"\1减"),  # as Taiwan says it
    (r"(满<n>¤),?可?抵[扣用]?(?=<n>¤$)", r"\1减"),
    (r",(<n>¤)封顶$", r",max\1"),
    (rf"(?:最[高多]可?(?:抵|{_LESS})|封顶{_LESS})(<n>)(?![件%])¤?", r",max\1¤"),
    (r"封顶(?=[1-9][0-9])(<n>)(?![件%])¤?", r",max\1¤"),
    (r"(?:封顶|(?:优惠)?上限|upto|max(?:imum)?(?:discount|savings?|off)?(?:of)?)(?=[0-9])", "max"),
    (r"(?:discount|savings?)?cappedat(?=[0-9])", "max"),
    (r"(?:at|for)?half-?(?:price|off)", ",50%off"),
    (rf"(?:直减|{_LESS}|save|^-)(<n>)%(?:off)?", r",\1%off"),
    (r"(?<=[%¤])(?:off)?discount(?:onall(?:orders|purchases)$)?", "off"),
    # A coupon that a buyer gets may be for a later order.
    (r"^((?:(?!get|receive).)*[%¤])(?:off)?(?:coupon|voucher)", r"\1off"),
    (r"(买<n>|件),?减1(?![0-9.¤折])", r"\1,1off"),  # perhaps one item less
    (rf"(?:{_LESS}|(?<=[0-9¤件+,])(?:直减|-))(<n>)(?![件%折])¤?", r",\1¤off"),
    (r"(<n>)¤?(?:无门槛)?(?:优惠|代金)?(?:券|红包)", r"\1¤off"),
    (r"save(<n>¤?)(?:off)?", r",\1off"),
    (r"(?<=[¤+],)(<n>[¤%])(?=on<n>¤)", r"\1off"),  # save $5 on $50, $15 on $100
    (r"^bogo(?:f$)?", "buy1get1,"),
    (r"^b([0-9])g([0-9])(?![0-9])", r"buy\1get\2,"),
)


def canonicalize(words: str, currency: str) -> str:
    """Return the canonical form. Raise ValueError for a bad number or a foreign currency sign."""
    text = normal(words)
    for numeral in reversed(read_numerals(words)):
        if re.fullmatch("[0-9.,]+", numeral.text):
            parse_number(numeral.text, decimals(currency))  # refuses €1.000, as a sheet does
        apart = " " if text[: numeral.start][-1:].isdigit() else ""  # 满10九折
        text = f"{text[: numeral.start]}{apart}{numeral.value:f}{text[numeral.end :]}"
    text = _amounts(currency).sub(lambda found: f" {found[1] or found[2]}¤", text)
    if sign := next((c for c in text if c != "¤" and category(c) == "Sc"), None):
        raise ValueError(f"write amounts in {currency}, the shop's currency, or with no {sign}")
    text = "".join(" " if is_ornament(char) else char for char in text).strip()
    text = in_standard_words(_rewritten(text, _COUNTS))
    text = _rewritten(text, _CLAUSES + _DISCOUNTS)
    return re.sub(",+", ",", _TENTHS.sub(_percent_off, text)).strip(",")


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def is_ornament(char: str) -> bool:
    """Return whether a character is an emoji or invisible."""
    return category(char) in ("So", "Cf") or char == "\ufe0f"


@lru_cache
def _amounts(currency: str) -> re.Pattern[str]:
    """Return a number with the currency's sign, code or name before or after it."""
    noun = get_currency_name(currency, locale="en").split()[-1].lower()  # dollar, yuan, euro
    marks = {*currency_marks(currency), noun, f"{noun}s", *_SLANG.get(currency, ())}
    ordered = sorted(marks, key=len, reverse=True)
    after = "|".join(map(re.escape, ordered))
    before = "|".join(re.escape(mark) for mark in ordered if mark not in ("元", "块", "円"))
    ending = "钱?(?!(?<=[a-z])[a-z])"
    return re.compile(
        rf"(?:(?<![a-z])|(?![a-z]))(?:{before}) ?({NUMBER})(?:(?:{after}){ending}(?![0-9]))?"
        rf"|({NUMBER})(?! (?:{before})[0-9]) ?(?:{after}){ending}"
    )


def _percent_off(found: re.Match[str]) -> str:
    """Rewrite a 折 rate as a percentage off: 8折 and 80折 are both 20% off."""
    paid = Decimal(found[1]) if re.fullmatch(NUMBER, found[1]) else Decimal(0)
    if not 0 < paid < 100 or paid == 10:
        raise ValueError(f"{found[0]} is no discount: write 8折, 85折 or 8.5折")
    if paid < 1:
        raise ValueError(f"{found[0]} has two meanings: write 8折 or 85折, or else 92% off")
    return f",{100 - (paid * 10 if paid < 10 else paid)}%off"
