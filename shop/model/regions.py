"""Regions as paths, from the widest that holds a destination to the narrowest."""

import re
from functools import lru_cache

from language.normal import normal
from language.places import (
    CHINESE_REGIONS,
    EU,
    EU_MEMBERS,
    Location,
    PlaceScope,
    is_country,
    place_name,
    read_places,
)
from language.places.subdivisions import find_subdivision
from shop.model.cart import Destination

Region = tuple[str, ...]  # country, province, city, as far as they are known; () is anywhere

UNKNOWN = "?"  # starts the step of a path for a province that is known only by its spelling
_TAKES_ARTICLE = re.compile(r"^(?:United|European|Netherlands|Philippines|District) ?|Islands$")


@lru_cache(maxsize=4096)
def path_of(
    country: str | None = None, province: str | None = None, city: str | None = None
) -> Region:
    """Return a place's canonical path, however it is spelt.

    乌鲁木齐 is ("CN", "新疆", "乌鲁木齐"), and Tenerife, in the Canaries, ("EU", "ES", "CN", "TF").
    """
    province = (province or "").strip()
    if country is None or country in CHINESE_REGIONS:
        coded = find_subdivision("CN", province) if province.isascii() and country == "CN" else None
        for place in read_places(f"{coded.chinese if coded else province} {city or ''}".strip()):
            if place.province and country in (None, "CN", place.country):
                return tuple(filter(None, place.meanings[0]))
    if country is None:
        return ()
    path = (EU, country) if country in EU_MEMBERS else (country,)
    if not province or country == "CN":
        return path
    state = find_subdivision(country, province)
    return (*path, *(state.path if state else [UNKNOWN + normal(province)]))


def destination_at(location: Location) -> Destination:
    return Destination(**location._asdict())


def destination_name(destination: Destination, language: str) -> str:
    """Return the narrowest part of a destination, as a sentence says it."""
    country, province, city = destination.country, destination.province, destination.city
    name = place_name(Location(country or "", province, city), language)
    return f"the {name}" if _TAKES_ARTICLE.search(name) else name


def display_name(written: str, destination: Destination, language: str) -> str:
    """Return a place as the shopper wrote it, or its full name if they wrote a code."""
    if not written or any(len(word) <= 3 for word in re.findall("[a-z]+", written.lower())):
        return destination_name(destination, language)
    return written.title() if written.islower() else written


def destination_named(name: str) -> Destination | None:
    """Parse a country code, a pair such as US/AK, or an address that has a known place.

    A state that could be in several countries is returned without a country. Raise ValueError for
    an unknown place.
    """
    if not (name := name.strip()[:255]):
        return None
    code, rest = name[:2].upper(), name[3:].strip()
    coded = name[2:3] in ("", "/") or (name[2] == "-" and find_subdivision(code, rest))
    if coded and is_country(code):
        return Destination(country=code, province=rest[:64] or None)
    places = read_places(name, PlaceScope(), "address")
    last = [place for place in places[-1:] if name[: place.start].rstrip().endswith(",")]
    for place in last or [place for place in places[:1] if place.start == 0]:
        if place.meanings[1:]:
            return Destination(province=place.of(name)[:64])
        return destination_at(place.meanings[0])
    if len(name) == 2 and name.isascii() and name.isalpha():
        return Destination(country=code)
    raise ValueError(
        f"{name!r} is no place that is known: send 杭州, US, US/Alaska, "
        "or an object with country?, province?, city?"
    )
