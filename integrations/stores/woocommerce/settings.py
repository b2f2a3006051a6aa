"""WooCommerce's settings, countries and categories."""

import asyncio
import time
from collections.abc import Iterable
from html import unescape

from integrations.stores.address import AddressFormat, Countries, State
from integrations.stores.http_client import Json
from integrations.stores.platform import Storefront
from integrations.stores.woocommerce.rest import Rest
from language.numbers.money import decimals

# What its checkout asks of an address, which the API does not tell.
_NO_STATE = ("BG", "CH", "DE", "GR", "HU", "NZ", "RS")
_POSTCODES = {
    ".*": "AE AO BD BH BO BS BW BZ CL CO CW GH GT HK JM KN MZ NG NP SR ST UG VN WS ZW",
    r"\d{4}": "AT BE CH HU NO",
    r"\d{5}": "DE EE ES FI FR IT",
    r"\d{5}(-\d{4})?": "PR US",
    r"[a-z]\d[a-z] ?\d[a-z]\d": "CA",
}
_ANY_POSTCODE = r"[a-z0-9][a-z0-9 -]*"
_CATEGORIES_KEPT = 5  # seconds


def address_format(country: str, states: Iterable[State]) -> AddressFormat:
    postcode = next((each for each, codes in _POSTCODES.items() if country in codes.split()), None)
    return AddressFormat(tuple(states), country not in _NO_STATE, postcode or _ANY_POSTCODE)


class StoreSettings:
    def __init__(self, rest: Rest) -> None:
        self._rest = rest
        self._states: dict[str, tuple[State, ...]] = {}
        self._paths: dict[int, str] = {}
        self._paths_read = 0.0
        self._reading = asyncio.Lock()

    async def values(self, *groups: str) -> Json:
        """Return these groups' settings, by name without the `woocommerce_`."""
        read = (self._rest.all(f"settings/{group}", _fields="id,value") for group in groups)
        rows = [each for group in await asyncio.gather(*read) for each in group]
        return {each["id"].removeprefix("woocommerce_"): each["value"] for each in rows}

    async def storefront(self, origin: str) -> Storefront:
        told = await self.values("general", "account")
        if told["calc_taxes"] == "yes":
            told |= await self.values("tax")
        currency, shown = told["currency"], int(told.get("price_num_decimals") or 0)
        selling = {
            "specific": Countries(only=told.get("specific_allowed_countries") or ()),
            "all_except": Countries(excluded=told.get("all_except_countries") or ()),
        }
        shipping = {"specific": Countries(only=told.get("specific_ship_to_countries") or ())}
        country, _, state = told.get("default_country", "").partition(":")
        return Storefront(
            name=origin,
            origin=origin,
            currency=currency,
            tax_included=told.get("prices_include_tax") != "no",
            unit=max(10 ** decimals(currency) // 10**shown, 1),
            country=country,
            state=state,
            taxes_by_address=told["calc_taxes"] == told.get("prices_include_tax") == "yes",
            sells_to=selling.get(told.get("allowed_countries", ""), Countries()),
            ships_to=shipping.get(told.get("ship_to_countries", ""), Countries()),
            takes_guests=told.get("enable_guest_checkout") != "no",
        )

    async def states(self, country: str) -> tuple[State, ...]:
        if not self._states:
            self._states = {
                each["code"]: tuple(
                    State(str(s["code"]), unescape(s["name"])) for s in each["states"]
                )
                for each in await self._rest.all("data/countries", _fields="code,states")
            }
        return self._states.get(country, ())

    async def categories(self, holding: Iterable[int] | None = None) -> dict[int, str]:
        """Return each category's path. A recent reading is reused if it is `holding` these ids."""
        async with self._reading:
            recent = time.monotonic() < self._paths_read + _CATEGORIES_KEPT
            if holding is None or not recent or not self._paths.keys() >= set(holding):
                terms = await self._rest.all("products/categories", _fields="id,name,parent")
                self._paths, self._paths_read = _paths(terms), time.monotonic()
            return self._paths


def _paths(terms: list[Json]) -> dict[int, str]:
    by_id = {each["id"]: each for each in terms}

    def path(term_id: int) -> str:
        names: dict[int, str] = {}
        while term_id in by_id and term_id not in names:
            names[term_id] = unescape(by_id[term_id]["name"])
            term_id = by_id[term_id]["parent"]
        return " > ".join(reversed(names.values()))

    return {each: path(each) for each in by_id}
