"""The reader of shipping.yaml."""

import re
from collections.abc import Iterable
from typing import Annotated
from unicodedata import normalize

from babel import Locale
from pydantic import BeforeValidator
from rapidfuzz import fuzz, process, utils

from language.normal import normal
from language.places import (
    CHINESE_REGIONS,
    Location,
    PlaceScope,
    is_country,
    place_name,
    read_places,
)
from language.places.subdivisions import find_subdivision, subdivisions
from shop.files.context import ReadContext
from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import BadFile
from shop.frozen import Frozen
from shop.model.profile import Profile
from shop.model.regions import UNKNOWN, Region, path_of
from shop.model.shipping import Rate, ShippingTable
from shop.parsing.fields import Count, Flag, Money, Names

_DAYS = re.compile(r"(?:(\d+) *(?:[-–—~〜到至]|to) *)?\+?(\d+)(?:\.0+)? *(?:days?|天|日)?")
_NEAR = 70  # of 100: how like a known name a slip must be for it to be suggested


def _days(written: object) -> tuple[int | None, int]:
    """Parse delivery days as (earliest, latest). The earliest is None unless it is a range."""
    if not (found := _DAYS.fullmatch(normalize("NFKC", str(written)).strip().lower())):
        raise ValueError("expected calendar days, as a number or a range such as 3-5")
    first, last = int(found[1] or found[2]), int(found[2])
    if first > last:
        raise ValueError(f"the range runs backwards: write {last}-{first}")
    return first if first < last else None, last


class _Row(Frozen):
    to: Names = ()
    served: Flag = True
    fee: Money | None = None
    free_from: Money | None = None
    days: Annotated[tuple[Count | None, Count | None], BeforeValidator(_days)] = (None, None)


def read_shipping(document: YamlFile, profile: Profile, context: ReadContext) -> ShippingTable:
    if not document.data:
        return ShippingTable()
    rows: tuple[_Row, ...]
    if isinstance(document.data, dict):
        rows = (document.parse(_Row, profile),)
    else:
        rows = document.parse(tuple[_Row, ...], profile)
    names = [name for row in rows for name in row.to]
    countries = list(dict.fromkeys(filter(None, map(_country_in, names))))
    rates: dict[Region, Rate] = {}
    problems = []
    for index, row in enumerate(rows):
        terms = row.model_dump(exclude={"to"}) | {"min_days": row.days[0], "days": row.days[1]}
        for name in row.to or ("",):
            try:
                region = _region(name, row.to, names, countries) if name else ()
                if region in rates:
                    raise ValueError(f"{name or 'everywhere else'} already has a row")
                rate = Rate(region=region, name=name, **terms)
                _check_spelling(rate, row.to)
                _check_agreement(rate, rates.values())
            except ValueError as error:
                problems.append(document.problem((index, "to"), f"to: {error}"))
                continue
            if warning := _warning(rate):
                context.warnings.append(document.problem((index, "to"), f"to: {warning}"))
            rates[region] = rate
    if problems:
        raise BadFile(*problems)
    return ShippingTable(rates=tuple(rates.values()))


def _region(name: str, row: Iterable[str], table: list[str], countries: list[str]) -> Region:
    """Return a place by name or code, or a country and its state: 新疆, EU, Alaska, US/AK, US-AK.

    A name that is both a country and a state, such as Georgia or CA, is the country, unless its
    row lists other states of that country without naming it.
    """
    where, state = _parts(name)
    if state:
        return _state_of(where, state, name)
    whole, states = _whole(where), _states(where, countries)
    if whole == ("GB",) and states and sum(_country_in(each) == "GB" for each in table) > 1:
        return states[0]  # Scotland stands for the United Kingdom only if nothing else does
    beside = {at[0] for each in row if not _whole(each) for at in _states(each, countries)}
    if whole and not (states := [at for at in states if at[0] in beside]):
        return whole
    if states[1:]:
        ways = " or ".join(f"{country}/{where}" for country, _ in states)
        raise ValueError(f"{name!r} could be in several countries: write {ways}")
    if states or _is_code(where):
        return states[0] if states else (where,)
    raise _unknown(name, where, countries, with_countries=True)


def _state_of(where: str, state: str, name: str) -> Region:
    whole = _whole(where) or ((where,) if _is_code(where) else ())
    if not whole:
        raise _unknown(name, where, [], with_countries=True)
    if whole[1:]:  # a province of China and its city
        path = path_of(*whole[:2], state)
        return path if path[:2] == whole[:2] else whole
    if whole != ("CN",):
        return whole[0], normal(state[:64]).strip()
    if (path := path_of("CN", state)) == whole:
        raise _unknown(name, state, ["CN"])
    return path


def _parts(name: str) -> tuple[str, str]:
    where, _, state = name.partition("-" if re.fullmatch(r"[A-Z]{2}-\w{1,3}", name) else "/")
    return where.strip(), state.strip()


def _is_code(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{2}", name))


def _whole(name: str) -> Region:
    """Return the country or Chinese place that the whole name denotes, or an empty region."""
    places = read_places(name)
    if len(places) == 1 and places[0].end - places[0].start == len(name):
        return tuple(filter(None, places[0].meanings[0]))
    return (name,) if is_country(name) else ()


def _country_in(name: str) -> str | None:
    return next(iter(_whole(_parts(name)[0])), None)


def _states(name: str, countries: list[str]) -> list[Region]:
    """Return the states with this name, in the table's countries or else well-known ones."""
    found = [at for at in countries if at not in CHINESE_REGIONS and find_subdivision(at, name)]
    if not found and not _is_code(name):
        places = read_places(name, PlaceScope(tuple(countries)), "address")
        meanings = (
            at for place in places for at in place.meanings if at.country not in CHINESE_REGIONS
        )
        found = [at.country for at in meanings if find_subdivision(at.country, name)]
    return [(country, normal(name)) for country in dict.fromkeys(found)]


def _check_spelling(rate: Rate, row: Iterable[str]) -> None:
    """Refuse a near miss of a state's name, unless its row lists that state too."""
    if not (rate.region[1:] and rate.path[-1].startswith(UNKNOWN)):
        return
    country, written = rate.region[:2]
    if meant := _nearest(written, [country]):
        listed = {find_subdivision(country, _parts(name)[1] or name) for name in row}
        if find_subdivision(country, _parts(meant)[1]) not in listed:
            raise ValueError(f"{rate.name!r} is no known state or province; did you mean {meant}?")


def _check_agreement(rate: Rate, earlier: Iterable[Rate]) -> None:
    for other in earlier:
        same_terms = other.model_copy(update={"region": rate.region, "name": rate.name}) == rate
        if other.path == rate.path and not same_terms:
            raise ValueError(
                f"{rate.name} and {other.name} are one place, with different terms; delete one"
            )


def _warning(rate: Rate) -> str | None:
    """Return a warning about a place that is matched by its spelling alone, or None."""
    if not rate.region:
        return None
    if not is_country(country := rate.region[0]):
        return f"{country} is no country's code, so the row holds no address"
    if rate.path[-1].startswith(UNKNOWN):
        return (
            f"{rate.name!r} is no known state or province of "
            f"{place_name(Location(country), 'en')}, so it holds only addresses spelt that way"
        )
    return None


def _unknown(
    name: str, part: str, countries: list[str], *, with_countries: bool = False
) -> ValueError:
    meant = _nearest(part, countries, with_countries=with_countries)
    hint = f"; did you mean {meant}?" if meant else ": write Canada, EU or US/Alaska"
    return ValueError(f"{name!r} is no place that is known{hint}")


def _nearest(written: str, countries: list[str], *, with_countries: bool = False) -> str | None:
    known = {
        f"{country}/{name}": name
        for country in countries
        for state in subdivisions(country)
        for name in (state.names if country != "CN" else _chinese_province(state.code))
    }
    if with_countries:
        known |= {name: name for code, name in Locale("en").territories.items() if is_country(code)}
    best = process.extractOne(
        written, known, scorer=fuzz.ratio, processor=utils.default_process, score_cutoff=_NEAR
    )
    return best[2] if best else None


def _chinese_province(code: str) -> list[str]:
    location = Location(*path_of("CN", code))
    return [place_name(location, language) for language in ("en", "zh")]
