"""Parses quantities to buy, and positions in a list."""

import re
from dataclasses import dataclass

from language.normal import normal
from language.numbers.amounts import as_amount, is_unitless
from language.numbers.numerals import COUNTERS, Numeral, read_numerals
from language.spans import Span

_COUNTED = re.compile(
    rf"多? ?(?!个(?:多?月|小时|钟|星期|礼拜|工作日|人|问题|事|字|意思|星|差评|好评|小?孩|娃)"
    rf"|件事|部分|对一|[件个只]套|.[装半]){COUNTERS}"
    r"| ?(?:more )?(?:pcs?|pieces?|units?|items?|pairs?|sets?|packs|boxe?s?|bottles?"
    r"|bags?|cop(?:y|ies)|of (?:th(?:em|ese|ose|is|at|e)|each|it))\b| ?[x×](?! ?[0-9]|[a-z])"
)
_NOT_WANTED = re.compile(
    r"(?:[第这哪每同前后另满任赠]|(?<![,，。 ])送|最后|双|[0-9][./:-]|size |no\.|#"
    r"|(?:this|that|which|the|last|first|second|third|other|any|no|each) )$"
)
_ORDERING = re.compile(r"(?:拍下|[买要来拍下订加带拿])$")
_ASKED_FOR = re.compile(
    r"(?:[改换变][成为到]|[加减]到|数量[ :是改为成]{0,3}|[买要来拍订]"
    r"|\b(?:make (?:it|that)|(?:change|update) (?:it |that |(?:the )?quantity )?to"
    r"|(?:qty|quantity)(?::| is| of| to)?|buy|buying|order|(?<!you )take|want|need|get|add|like"
    r"|give me|send me|just|only|actually,?|(?:much|price|total|cost) (?:for|of|are|is)) )$"
)
_ENDS = re.compile(r"$|[ ,.!?。吧呢啊呀吗了哈的就多怎能可行]")
_COSTED = re.compile(r" (?:cost|be|come to|set me back)\b")
_TIMES = re.compile(r"(?:(?<![a-z0-9 ])|(?<![0-9]) |^)[x×*] ?$")
_DOZEN = re.compile(" dozen|打(?![开折算电扫包印听字球工0-9一二三四五六七八九])")
_THINGS = (
    r"(?!(?:is|was|and|or|for|if|to|in|on|as) )(?:[a-z-]+ )?"
    r"(?!(?:[ia]s|was|has|does|yes|this|its|times|stars|thanks|less|works|sounds|seems|plus|sizes"
    r"|colou?rs|questions|kids|days|weeks|months|years|hours|minutes|miles|things)\b)"
    r"[a-z-]+s\b"
)
_PLURAL = re.compile(rf" (?:please|instead|more|for \$?[0-9.]+|{_THINGS})\b")
_IDIOM = re.compile(
    rf"\b(?:(half a dozen)|(a dozen)|a (pair|couple of(?: th(?:em|ese|ose)|(?= {_THINGS}))))\b"
)
_MAX_QUANTITY = 1_000_000
_MAX_UNCOUNTED = 999

_ENGLISH_PLACES = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACES = {word: place for place, word in enumerate(_ENGLISH_PLACES.split(), 1)} | {"last": -1}
_ORDINAL = re.compile(
    rf"""(?P<backwards>倒数)?第(?P<number>[0-9]{{1,2}}|[一二两三四五六七八九十]{{1,3}})
        (?:{COUNTERS}|[款种项]|(?=$|[ ,.?!。吧呢]))
        (?!\ ?(?:半价|免|打?[0-9.一二三四五六七八九]+[折元]|立?减|月|星期|工作日|问题))
    | (?P<last>最后)(?:那|的)?一?[个款件台种双条套](?!问题|了)
    | (?P<first>头一?)[个款]
    | \b(?:the\ (?=\w+(?:\ please)?\W{{0,3}}$|\w+\ (?:and|or|is)\b)
        |(?=\w+\ (?:one|option|item|product)\b))
        (?:(?P<word>{"|".join(_PLACES)})|(?P<figure>[0-9]{{1,2}})(?:st|nd|rd|th))
        (?:\ (?:one|option|item|product))?\b(?!\ (?:is\ )?(?:half|free|[0-9]+%))
    | \b(?:option|number)\ (?P<numbered>[1-9])\b
    """,
    re.VERBOSE,
)
_MAY_BE_ORDINAL = re.compile("[第头]|最后|st|nd|rd|th\\b|option|number")


@dataclass(frozen=True, slots=True)
class QuantityMention(Span):
    value: int


@dataclass(frozen=True, slots=True)
class Ordinal(Span):
    """A place in a list, from 1; the last is -1."""

    value: int


def read_quantities(text: str) -> list[QuantityMention]:
    found = [quantity for numeral in read_numerals(text) if (quantity := _quantity(numeral))]
    if "a " in text or "A " in text:
        found += [  # a pair of shoes is one thing to buy; "a pair" alone is two
            QuantityMention(*idiom.span(), 6 if idiom[1] else 12 if idiom[2] else _pair(idiom))
            for idiom in _IDIOM.finditer(normal(text))
        ]
    return sorted(found, key=lambda quantity: quantity.start)


def read_ordinals(text: str) -> list[Ordinal]:
    plain = normal(text)
    if not _MAY_BE_ORDINAL.search(plain):
        return []
    return [Ordinal(*found.span(), _place(found)) for found in _ORDINAL.finditer(plain)]


def _quantity(numeral: Numeral) -> QuantityMention | None:
    if numeral.vague or numeral.value > _MAX_QUANTITY or numeral.value % 1 or as_amount(numeral):
        return None
    start, end, value = numeral.start, numeral.end, int(numeral.value)
    before, after = numeral.before, numeral.after
    if numeral.in_digits and value < 20 and _TIMES.search(before[-4:]) and _ENDS.match(after):
        return QuantityMention(start - 1 - before.endswith(" "), end, value)
    if _NOT_WANTED.search(before[-8:]) or (value == 1 and _is_article(numeral)):
        return None
    if counter := _COUNTED.match(after):
        return QuantityMention(start, end + counter.end(), value)
    if dozen := _DOZEN.match(after):
        return QuantityMention(start, end + dozen.end(), value * 12)
    if value < 10 and not numeral.in_digits and after.startswith((" less", " fewer")):
        return QuantityMention(start, end, value)
    if numeral.text in "俩仨":
        return (
            None
            if before.endswith(("我", "咱", "你", "他", "她"))
            else QuantityMention(start, end, value)
        )
    if value > _MAX_UNCOUNTED or not is_unitless(numeral):
        return None
    if before.endswith((" would ", " will ", " do ")) and _COSTED.match(after):
        return QuantityMention(start, end, value)
    asked = _ASKED_FOR.search(before) and _ENDS.match(after)
    size = _ORDERING.search(before) and (value > 20 or after.startswith("的"))  # 要42, 要170的
    return (
        QuantityMention(start, end, value) if (asked and not size) or _PLURAL.match(after) else None
    )


def _is_article(numeral: Numeral) -> bool:
    """Return whether "one" is used as an article or in an idiom, and not as a quantity."""
    return numeral.before.endswith((*"那上下换钱元块", "one get ")) or numeral.after.startswith(
        " get "
    )


def _pair(idiom: re.Match[str]) -> int:
    return 1 if re.match(" of (?!th(?:em|ese|ose))", idiom.string[idiom.end() :][:10]) else 2


def _place(found: re.Match[str]) -> int:
    if found["word"]:
        return _PLACES[found["word"]]
    if number := found["number"] or found["figure"] or found["numbered"]:
        return int(read_numerals(number)[0].value) * (-1 if found["backwards"] else 1)
    return -1 if found["last"] else 1
