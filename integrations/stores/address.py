"""A shopper's address, and the countries and states that a store knows."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import ConfigDict, Field

from language.places import CHINESE_REGIONS
from language.places.subdivisions import subdivisions
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.model.regions import UNKNOWN, Region, path_of

Filled = Annotated[str, Field(min_length=1)]

_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?"
EMAIL = rf"^{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})+$"  # WordPress takes only ASCII


class ShippingAddress(Frozen):
    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True, str_max_length=200)

    first_name: Filled
    last_name: Filled
    email: str = Field(pattern=EMAIL)
    phone: str = ""
    address_1: Filled
    city: Filled = Field(max_length=64)
    state: str = Field("", max_length=64)
    postcode: str = ""
    country: str = Field(pattern="^[A-Z]{2}$")

    @staticmethod
    def is_country(code: str) -> bool:
        """Return whether a CLDR territory is a country, not a region or a placeholder."""
        return code.isalpha() and code not in ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")


class Countries(Frozen):
    only: tuple[str, ...] | None = None  # None is all
    excluded: tuple[str, ...] = ()

    def __contains__(self, country: str) -> bool:
        return country not in self.excluded and (self.only is None or country in self.only)


def state_path(country: str, written: str) -> Region | None:
    """Return the canonical path of a state, or None if it is not known."""
    path = path_of(country, written)
    return None if path == path_of(country) or path[-1].startswith(UNKNOWN) else path


class State(NamedTuple):
    code: str  # the store's own, which is not always ISO's
    name: str

    def province(self, country: str) -> str:
        """Return a spelling that the shipping table knows. A code could be another state's."""
        spellings = (self.name, *map(str.strip, re.split("[/(]", self.name)), self.code)
        return next((each for each in spellings if state_path(country, each)), self.code)


class AddressFormat(NamedTuple):
    """What a store's checkout asks of an address in one country."""

    states: Sequence[State] = ()  # with none, any text will do
    needs_state: bool = False
    postcode: str = ".*"  # a pattern

    def state(self, country: str, written: str) -> State | None:
        """Return the state with this code or name, however it is spelt."""
        key, known = written.strip().casefold(), state_path(country, written)
        exact = (s for s in self.states if key in (s.code.casefold(), s.name.casefold()))
        alike = (s for s in self.states if state_path(country, s.province(country)) == known)
        return next(exact, None) or (next(alike, None) if known else None)

    def takes(self, postcode: str) -> bool:
        return bool(re.fullmatch(self.postcode, postcode, re.I | re.A))

    def wrong_fields(self, address: ShippingAddress) -> set[str]:
        unknown = self.states and self.state(address.country, address.state) is None
        wrong = {
            "state": unknown and (self.needs_state or address.state),
            "postcode": not self.takes(address.postcode),
        }
        return {name for name, is_wrong in wrong.items() if is_wrong}

    def normalised(self, address: ShippingAddress) -> ShippingAddress:
        """Return the address with the store's code for its state, by which tax is looked up."""
        state = self.state(address.country, address.state)
        return address.model_copy(update={"state": state.code}) if state else address

    def destination(self, country: str, state: str, city: str) -> Destination:
        known = self.state(country, state)
        province = known.province(country) if known else state
        return Destination(country=country, province=province[:64] or None, city=city[:64] or None)


def iso_states(country: str) -> tuple[State, ...]:
    if country in CHINESE_REGIONS and country != "CN":
        return ()
    return tuple(sorted((State(s.code, s.name) for s in subdivisions(country)), key=lambda s: s[1]))
