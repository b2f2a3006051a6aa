"""Where a shopper is: a country, and in China a province and city."""

import csv
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from babel import Locale

from language.finder import WordFinder
from language.normal import normal
from language.spans import Span

_ALSO_CALLED = {
    "US": ["usa", "u.s.", "america", "the us", "the states"],
    "GB": ["uk", "britain", "england", "scotland", "wales"],
    "AU": ["澳洲"],
    "KR": ["korea"],
    "AE": ["uae", "阿联酋"],
    "ID": ["印尼"],
    "NL": ["holland"],
    "TR": ["turkey"],
    "CN": ["中国大陆"],
}
_NOT_COUNTRIES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ", "HK", "MO", "TW"}
_ALSO_WORDS = {"turkey", "jersey", "jordan", "chad", "guinea", "georgia", "蒙古", "多哥", "马里"}
_LEADS_TO_PLACE = re.compile(r"(?:[到往至在寄发送去]|地址[是:]?|\b(?:to|in|from) )$")
_DIVISION = re.compile("省|市(?!场)|州|盟|地区|(?:壮族|回族|维吾尔)?自治[区州]|特别行政区")
_BY_CHANCE = ("马上海", "晚上海")
_NOT_A_PLACE = re.compile("[东西南北中]?路|大?街|大道|区(?!域)|石|玉|瓜|茶|装|后(?!天)|[风码]")


@dataclass(frozen=True, slots=True)
class Place(Span):
    country: str
    province: str | None = None
    city: str | None = None


@dataclass(frozen=True, slots=True)
class _Meaning:
    place: Place
    also_a_word: bool


def read_places(text: str) -> list[Place]:
    """浙江省杭州市 and "Hangzhou, China" are each one place."""
    plain = normal(text)
    places: list[Place] = []
    for start, end, meanings in sorted(_names().find(plain), key=lambda hit: (hit[0], -hit[1])):
        if (places and start < places[-1].end) or not _stands_alone(plain, start, end):
            continue
        division = _DIVISION.match(plain, end)
        end = division.end() if division else end
        near = places[-1] if places and start - places[-1].end <= 2 else None
        if near and (
            whole := next(filter(None, (_joined(near, m.place) for m in meanings[::-1])), None)
        ):
            places[-1] = replace(whole, start=near.start, end=end)
        elif (
            not meanings[0].also_a_word
            or division
            or end - start == len(plain.strip())
            or _LEADS_TO_PLACE.search(plain[max(0, start - 6) : start])
        ):
            places.append(replace(meanings[0].place, start=start, end=end))
    return places


def _stands_alone(plain: str, start: int, end: int) -> bool:
    if plain[start].isascii():
        return not re.search("[a-z]", plain[max(0, start - 1) : start] + plain[end : end + 1])
    return not (_NOT_A_PLACE.match(plain, end) or plain[start - 1 : start + 2] in _BY_CHANCE)


def _joined(one: Place, other: Place) -> Place | None:
    """The narrower of two places, if the wider one holds it."""
    wide, narrow = sorted((one, other), key=lambda place: (bool(place.province), bool(place.city)))
    holds = wide.province in (None, narrow.province) and wide.city in (None, narrow.city)
    return (
        narrow
        if holds and wide.country in (narrow.country, "CN" if narrow.province else "")
        else None
    )


@cache
def _names() -> WordFinder[list[_Meaning]]:
    meanings: dict[str, list[_Meaning]] = {}
    lines = files("language").joinpath("places.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")
    for row in sorted(rows, key=lambda row: bool(row["city"])):  # 吉林 is first of all a province
        place = Place(0, 0, row["country"], row["province"], row["city"] or None)
        for name in (row["city"] or row["province"], *row["english"].lower().split("/")):
            also_a_word = bool(row["word"]) and not name.isascii()
            meanings.setdefault(name, []).append(_Meaning(place, also_a_word))
    english, chinese = Locale("en").territories, Locale("zh").territories
    for code in sorted(filter(str.isalpha, english.keys() - _NOT_COUNTRIES)):
        for name in map(normal, (english[code], chinese[code], *_ALSO_CALLED.get(code, ()))):
            meanings.setdefault(name, []).append(_Meaning(Place(0, 0, code), name in _ALSO_WORDS))
    return WordFinder(meanings)
