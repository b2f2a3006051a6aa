"""A store's shipping zones as rows of a shipping table."""

from collections.abc import Sequence
from typing import NamedTuple

from integrations.stores.address import State, state_path
from integrations.stores.platform import Storefront
from language.normal import normal
from shop.model.regions import Region
from shop.model.shipping import Rate
from shop.model.store_rules import LeftOut


class Inexact(Exception):
    """A rule of the store's cannot be reproduced exactly. The message is a key of its words."""


class ZoneTerms(NamedTuple):
    fee: int | None = None  # None is left to the store, at checkout
    free_from: int | None = None
    after_discounts: bool = False
    served: bool = True


UNSERVED = ZoneTerms(served=False)


class Zone(NamedTuple):
    name: str
    regions: Sequence[Region]  # () is everywhere
    terms: ZoneTerms | Inexact


def region_of(country: str, state: State) -> Region:
    """Return a state's region, or raise Inexact if addresses in it would not be recognised."""
    province = state.province(country)
    if (path := state_path(country, province)) is None:
        raise Inexact("unknown_state")
    return path if country == "CN" else (country, normal(province))


def rates_from(zones: Sequence[Zone], front: Storefront) -> tuple[list[Rate], list[LeftOut]]:
    """Return the rows that say the same as the zones, of which the first to hold a place decides.

    The places of an inexact zone get a row with no fee, so that no wider row's fee is quoted.
    """

    def decided(region: Region) -> tuple[str, ZoneTerms]:
        limited = front.sells_to.only is not None or front.ships_to.only is not None
        if not front.serves(region[0], shipped=True) if region else limited:
            return front.name, UNSERVED
        for zone in zones:
            if any(region[: len(each)] == each for each in zone.regions):
                return zone.name, ZoneTerms() if isinstance(zone.terms, Inexact) else zone.terms
        return front.name, UNSERVED

    listed = [(*(each.only or ()), *each.excluded) for each in (front.sells_to, front.ships_to)]
    named = [region for zone in zones for region in zone.regions]
    countries = [(code,) for codes in listed for code in codes] + [each[:1] for each in named]
    rates = []
    for region in dict.fromkeys([(), *countries, *named]) if zones else ():
        name, terms = decided(region)
        if terms != (decided(region[:-1])[1] if region else UNSERVED):
            place = "/".join(region)
            rates.append(Rate(region=region, name=place, zone=name or "-", **terms._asdict()))
    inexact = (zone for zone in zones if isinstance(zone.terms, Inexact))
    return rates, [LeftOut(kind="zone", name=z.name, reason=str(z.terms)) for z in inexact]
