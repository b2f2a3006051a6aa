"""Finds places in text: countries, the EU, states and provinces, and Chinese cities."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal, NamedTuple

from babel import Locale

from language.finder import WordFinder
from language.normal import normal
from language.places.subdivisions import Subdivision, find_subdivision, subdivisions, unaccented
from language.spans import Span

EU = "EU"
EU_MEMBERS = frozenset({
    "AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU",
    "IE", "IT", "LT", "LU", "LV", "MT", "NL", "PL", "PT", "RO", "SE", "SI", "SK",
})  # fmt: skip
CHINESE_REGIONS = frozenset(
    {"CN", "HK", "MO", "TW"}
)  # their provinces and cities are in places.tsv

# What a text is: any message, the reply to a question about shipping, or nothing but an address.
TextKind = Literal["message", "reply", "address"]

_ALSO_CALLED = {
    "US": ["usa", "u.s.", "america", "united states of america", "the us", "the states"],
    "GB": ["uk", "britain", "great britain", "england", "scotland", "wales"],
    "AU": ["澳洲"],
    "KR": ["korea"],
    "AE": ["uae", "阿联酋"],
    "ID": ["印尼"],
    "NL": ["holland"],
    "TR": ["turkey"],
    "CN": ["中国大陆"],
    "CZ": ["czech republic"],
    "GE": ["georgia (the country)", "georgia the country", "republic of georgia"],
    EU: ["eu"],
}
_NOT_COUNTRIES = {"EZ", "IC", "UN", "QO", "XA", "XB", "ZZ"}
_ALSO_WORDS = {
    "turkey", "jersey", "jordan", "chad", "guinea", "georgia", "eu", "蒙古", "多哥", "马里",
}  # fmt: skip
_STATES_BY_NAME = ("US", "CA", "AU")  # where people give a state, or its code, with no country
_WELL_KNOWN = (*_STATES_BY_NAME, "GB", "DE", "FR", "ES", "IT", "JP", "IN", "MX", "BR")
_VAGUE = re.compile(
    r"(?:(?:north|south|east|west)\w*|cent(?:er|re|ral)|capital|coast|upper|lower|region|islands?"
    r"|[ -])+|[a-z]{1,3}|.|[东西南北中]+部?[区省]?"
)
_WORD_CODES = frozenset({
    "act", "ad", "ai", "al", "am", "as", "at", "be", "by", "co", "do", "hi", "id", "in", "is",
    "it", "ma", "me", "mo", "mr", "ms", "my", "no", "oh", "ok", "on", "or", "pa", "pm", "so",
    "to", "tv", "um", "us",
})  # fmt: skip
_NOT_ALONE = ("hi", "no", "oh", "ok", "um", "md", "sm", "ml", "cm", "kg")  # replies, sizes, units

_LEADS_TO_PLACE = re.compile(r"(?:[到往至在寄发送去]|地址[是:]?|\b(?:to|in|from) (?:the )?)$")
_SENDING = r"\b(?:ship|deliver|send|sent|post|mail|freight|arriv|dispatch)[a-z]*"
_SHIPPING = re.compile(f"{_SENDING}|[寄送邮]|运费|发货|快递")
_ADDRESSED = re.compile(
    rf"(?:(?:{_SENDING}|\bhow (?:much|long)|\b(?:it'?s|it is|they'?re) going"
    r"|\bget (?:it|them))[^,.;?!]* to"
    r"|\b(?:i'?m|am|we'?re|we are|lives?|based|located|here|arrives?) (?:in|from)"
    r"|\baddress(?: is|:)?) (?:the )?$|(?:[寄送发运邮][到往至去]?|[我人家住]在|地址[是:]?) ?$"
)
_ADDRESSEE = re.compile(
    rf"{_SENDING}(?: [a-z']+){{0,3}}? to (?!arrive|ship|deliver|be |get |add )"
    r"([a-z][a-z'-]*(?: [a-z'-]+)?)|[寄送发运邮][到往至去](?![要得需的多几大吗])([一-鿿]{2})"
)
_TOWARDS = re.compile(r"(?:\bto |[到往至去] ?)$")
_NOT_A_DESTINATION = re.compile(r"\b(?:the|an?|this|that|your|my|from|made in) $")
_AFTER_CITY = re.compile(r"[a-z], ?$")
_ZIP_CODE = re.compile(r",? [0-9]{5}\b")
_CODE = re.compile(r"(?<![a-z0-9'’$])[a-z]{2,3}(?![a-z0-9'’$])")
_CLAUSE_ENDS = re.compile(r" *(?:$|[^a-z ]|(?:and|or|please|pls|by|too|as|for|at|in|if|take)\b)")
_ONLY_BEFORE = re.compile(r"\W*(?:(?:and|so|ok|what about|how about|to|in|for|the|那)\W*)*")
_ONLY_AFTER = re.compile(r"\W*(?:(?:please|then|too|呢|吧)\W*)*")
_DIVISION = re.compile("省|市(?!场)|州|盟|地区|(?:壮族|回族|维吾尔)?自治[区州]|特别行政区")
_BY_CHANCE = ("马上海", "晚上海")
_NOT_A_PLACE = re.compile("[东西南北中]?路|大?街|大道|区(?!域)|石|玉|瓜|果|茶|装|后(?!天)|[风码]")


class Location(NamedTuple):
    country: str  # or EU
    province: str | None = None  # by name: in Chinese where `CHINESE_REGIONS`, else in English
    city: str | None = None


# Cities that go by the name or code of a state that they are not in.
_NAMESAKES = {
    "washington": Location("US", "District of Columbia"),
    "华盛顿": Location("US", "District of Columbia"),
    "victoria": Location("CA", "British Columbia"),
    "la": Location("US", "California"),
}


@dataclass(frozen=True, slots=True)
class Place(Span):
    meanings: tuple[Location, ...]  # the likeliest first: Georgia is a country and a state

    @property
    def country(self) -> str:
        return self.meanings[0].country

    @property
    def province(self) -> str | None:
        return self.meanings[0].province

    @property
    def city(self) -> str | None:
        return self.meanings[0].city


class PlaceScope(NamedTuple):
    """The places that a shop's table names. States of these countries are looked for."""

    countries: tuple[str, ...] = ()  # its main one first
    provinces: tuple[Location, ...] = ()


class _Meaning(NamedTuple):
    location: Location
    # What shows that the name is meant as a place: nothing, a preposition, talk of shipping,
    # words that send something there, or, for a code, those and its capitals.
    needs: Literal["nothing", "lead", "shipping", "address", "code"]


def read_places(
    text: str, scope: PlaceScope | None = None, kind: TextKind = "message"
) -> list[Place]:
    """Return the places in a text. Adjacent names, as in "Austin, TX, USA", form one place.

    States outside China, and codes, are read only with a `scope`.
    """
    plain = normal(text)
    places: list[Place] = []
    read = 0
    pending: Place | None = None  # a name that counts only if its country follows
    for (start, end), meanings in _hits(plain, scope):
        if start < read or not _stands_alone(plain, start, end):
            continue
        division = _DIVISION.match(plain, end)
        read = end = division.end() if division else end
        meant = [m for m in meanings if division or _is_meant(m, text, plain, start, end, kind)]
        near = pending or (places[-1] if places else None)
        is_code = meanings[0].needs == "code"
        joins = not is_code or (text[start:end].isupper() and not text.isupper()) or meant
        if near and start - near.end <= 2 and joins and (both := _joined(near, meanings)):
            places[len(places) - (pending is None) :] = [Place(near.start, end, both)]
        elif meant:
            places.append(_with_zip_code(Place(start, end, _locations(meant)), plain))
        elif any(each.location.province for each in meanings) and not is_code:
            pending = Place(start, end, _locations(meanings))
            continue
        pending = None
    return places


def read_addressee(text: str) -> str:
    """Return the first words after "ship to" or 寄到, whether or not they are a known place."""
    found = _ADDRESSEE.search(normal(text))
    return text[slice(*found.span(found.lastindex or 0))] if found else ""


def is_country(code: str) -> bool:
    """Return whether it is the code of a country or territory, or EU."""
    return code.isalpha() and code not in _NOT_COUNTRIES and code in Locale("en").territories


def place_name(location: Location, language: str) -> str:
    """Return the narrowest part of a place in words: Chinese for `zh`, and otherwise English."""
    country, province, city = location
    chinese = language == "zh"
    if (
        province
        and country not in CHINESE_REGIONS
        and (state := find_subdivision(country, province))
    ):
        return (chinese and state.chinese) or state.name
    if name := city or province:
        return name if chinese else _english().get(name, name)
    if country in CHINESE_REGIONS - {"CN"}:
        listed = next(row["province"] for row in _rows() if row["country"] == country)
        return place_name(Location(country, listed), language)
    return str(Locale("zh" if chinese else "en").territories.get(country, country))


def full_name(location: Location, language: str) -> str:
    """Return an unambiguous name, such as "Georgia, United States"."""
    name = place_name(location, language)
    if location == Location("GE") and language != "zh":
        return f"{name} (the country)"
    if not location.province or location.country in CHINESE_REGIONS:
        return name
    country = place_name(Location(location.country), language)
    return f"{country}{name}" if language == "zh" and not name.isascii() else f"{name}, {country}"


def _hits(plain: str, scope: PlaceScope | None) -> list[tuple[tuple[int, int], list[_Meaning]]]:
    """Return every name and code in order, the longest first where several start together."""
    hits = {(start, end): meanings for start, end, meanings in _names().find(plain)}
    if scope is not None:
        names, codes = _states(scope)
        for start, end, states in names.find(plain):
            hits[start, end] = _with_states(plain[start:end], hits.get((start, end), []), states)
        for code in _CODE.finditer(plain):
            if code[0] in codes:
                hits.setdefault(code.span(), codes[code[0]])
    return sorted(hits.items(), key=lambda hit: (hit[0][0], -hit[0][1]))


def _with_states(name: str, known: list[_Meaning], states: list[_Meaning]) -> list[_Meaning]:
    """Combine a name's meanings as a country or city with its meanings as a state.

    The former win, except for Georgia, which keeps both, and the countries of the United Kingdom.
    """
    if not known:
        return states
    if name in _ALSO_CALLED["GB"]:
        return [known[0]._replace(location=states[0].location)]
    return (
        [each._replace(needs="shipping") for each in known + states] if name == "georgia" else known
    )


def _is_meant(
    meaning: _Meaning, text: str, plain: str, start: int, end: int, kind: TextKind
) -> bool:
    before = plain[max(0, start - 60) : start]
    if meaning.needs == "nothing":
        return True
    if meaning.needs == "lead":
        whole = end - start == len(plain.strip())
        return whole or kind == "address" or bool(_LEADS_TO_PLACE.search(before))
    alone = bool(
        start < 60 and _ONLY_BEFORE.fullmatch(before) and _ONLY_AFTER.fullmatch(plain, end)
    )
    ends = bool(_CLAUSE_ENDS.match(plain, end))
    if meaning.needs == "shipping":
        shipping = _SHIPPING.search(plain) and not _NOT_A_DESTINATION.search(before)
        led = _ADDRESSED.search(before) or (ends and _TOWARDS.search(before))
        return bool(alone or kind == "address" or shipping or led)
    if meaning.needs == "address":
        return ends and bool(
            kind == "address" or (alone and kind == "reply") or _ADDRESSED.search(before)
        )
    is_word, capitals = plain[start:end] in _WORD_CODES, text[start:end].isupper()
    if kind == "address":
        return ends and (capitals or not is_word)
    awaited = kind == "reply" and capitals and plain[start:end] not in _NOT_ALONE
    if is_word and (text.isupper() or not capitals):
        return alone and awaited
    if capitals and _AFTER_CITY.search(before) and ends:
        return bool(awaited or _SHIPPING.search(plain) or _ZIP_CODE.match(plain, end))
    return (alone and awaited) or bool((ends or capitals) and _ADDRESSED.search(before))


def _stands_alone(plain: str, start: int, end: int) -> bool:
    if plain[start] < "\u2e80":  # written in letters
        return not re.search("[a-zà-ž]", plain[max(0, start - 1) : start] + plain[end : end + 1])
    return not (_NOT_A_PLACE.match(plain, end) or plain[start - 1 : start + 2] in _BY_CHANCE)


def _locations(meanings: list[_Meaning]) -> tuple[Location, ...]:
    """Return the distinct locations. A Chinese province hides its city of the same name."""
    found = tuple(dict.fromkeys(meaning.location for meaning in meanings))
    return found[:1] if found[0].country in CHINESE_REGIONS and found[0].province else found


def _joined(near: Place, meanings: list[_Meaning]) -> tuple[Location, ...]:
    """Return what two neighbouring names can mean together: the narrower, if the wider holds it."""
    both = []
    for one in near.meanings:
        for other in reversed(meanings):
            wide, narrow = sorted((one, other.location), key=lambda at: sum(map(bool, at)))
            holds = wide.province in (None, narrow.province) and wide.city in (None, narrow.city)
            in_china = (
                wide.country == "CN" and narrow.country in CHINESE_REGIONS and narrow.province
            )
            if holds and (wide.country == narrow.country or in_china):
                both.append(narrow)
    return tuple(both[:1])


def _with_zip_code(place: Place, plain: str) -> Place:
    """Resolve an ambiguous place to a US state if a ZIP code follows it."""
    states = tuple(at for at in place.meanings if at.country == "US" and at.province)
    code = _ZIP_CODE.match(plain, place.end) if states and place.meanings[1:] else None
    return replace(place, end=code.end(), meanings=states[:1]) if code else place


def _rows() -> Iterator[dict[str, str]]:
    lines = files(__package__).joinpath("places.tsv").read_text("utf-8").splitlines()
    return csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t")


@cache
def _english() -> dict[str, str]:
    return {row["city"] or row["province"]: row["english"].partition("/")[0] for row in _rows()}


@cache
def _countries() -> list[str]:
    return sorted(filter(is_country, Locale("en").territories))


@cache
def _names() -> WordFinder[list[_Meaning]]:
    meanings: dict[str, list[_Meaning]] = {}
    for row in sorted(_rows(), key=lambda row: bool(row["city"])):  # 吉林 is first a province
        location = Location(row["country"], row["province"], row["city"] or None)
        for name in (row["city"] or row["province"], *row["english"].lower().split("/")):
            is_word = row["word"] and not name.isascii()
            meaning = _Meaning(location, "lead" if is_word else "nothing")
            meanings.setdefault(name, []).append(meaning)
    english, chinese = Locale("en").territories, Locale("zh").territories
    for code in (code for code in _countries() if code == "CN" or code not in CHINESE_REGIONS):
        for name in map(normal, (english[code], chinese[code], *_ALSO_CALLED.get(code, ()))):
            meaning = _Meaning(Location(code), "lead" if name in _ALSO_WORDS else "nothing")
            meanings.setdefault(name, []).append(meaning)
    return WordFinder(meanings)


@lru_cache(maxsize=8)
def _states(scope: PlaceScope) -> tuple[WordFinder[list[_Meaning]], dict[str, list[_Meaning]]]:
    """Return the names of the states worth looking for, and the codes of states and countries."""
    names: dict[str, list[_Meaning]] = {}
    codes = {code.lower(): [_Meaning(Location(code), "code")] for code in _countries()}
    for state in _in_scope(scope):
        location = Location(state.country, state.name)
        familiar = state.country in _STATES_BY_NAME or location in scope.provinces
        meaning = _Meaning(location, "shipping" if familiar else "address")
        for name in set().union(*map(_spellings, state.names)):
            if familiar or not _VAGUE.fullmatch(name):
                names.setdefault(name, []).append(meaning)
        if familiar and state.code.isalpha():
            codes.setdefault(state.code.lower(), []).append(_Meaning(location, "code"))
    for own in scope.provinces:  # a row for a place that the standard does not know
        if own.province and own.province[2:] and not find_subdivision(own.country, own.province):
            names.setdefault(normal(own.province), []).append(_Meaning(own, "shipping"))
    for name, location in _NAMESAKES.items():
        if meanings := names.get(name) or codes.get(name):
            meanings.append(meanings[0]._replace(location=location))
    return WordFinder(names), codes


def _in_scope(scope: PlaceScope) -> Iterator[Subdivision]:
    """Yield the subdivisions to look for.

    Second-level ones often share names with cities elsewhere, so they count only in the shop's main
    country and in those that its table divides.
    """
    divided = {*scope.countries[:1], *(each.country for each in scope.provinces)}
    members = sorted(EU_MEMBERS) if EU in scope.countries else ()
    for country in dict.fromkeys((*scope.countries, *_WELL_KNOWN, *members)):
        if country not in CHINESE_REGIONS:
            yield from (s for s in subdivisions(country) if country in divided or not s.path[1:])


def _spellings(name: str) -> set[str]:
    written = {normal(name), unaccented(normal(name))}
    return written | {each.replace("-", " ") for each in written}
