"""The shipping table: fees and delivery days by region."""

from functools import cached_property

from language.normal import normal
from language.places import (
    CHINESE_REGIONS,
    Location,
    Place,
    PlaceScope,
    TextKind,
    place_name,
    read_places,
)
from language.places.subdivisions import find_subdivision
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.model.regions import UNKNOWN, Region, destination_at, path_of

_US_TERRITORIES = ("AS", "GU", "MP", "PR", "UM", "VI")  # addressed as countries, or as states


class Rate(Frozen):
    """One row of the table, for one region."""

    region: Region = ()  # a state outside China is spelt as the merchant wrote it, in lower case
    name: str = ""  # as the merchant wrote it
    served: bool = True
    fee: int | None = None  # None is left to checkout
    free_from: int | None = None
    days: int | None = None  # until it arrives, at most
    min_days: int | None = None  # set if the days are a range
    after_discounts: bool = False  # whether `free_from` is tested on what is paid
    zone: str = ""  # the connected store's name for it, if the row is the store's

    @property
    def from_store(self) -> bool:
        return bool(self.zone)

    @property
    def path(self) -> Region:
        return path_of(*self.region)

    def fee_for(self, goods: int, paid: int | None = None) -> int | None:
        """Return the fee for goods that cost `goods` before coupons, and `paid` after them."""
        goods = paid if self.after_discounts and paid is not None else goods
        return 0 if self.free_from is not None and goods >= self.free_from else self.fee

    def place(self, language: str) -> str:
        """Return the region's name as the merchant wrote it, unless in code or another script."""
        in_words = "/" not in self.name and not (self.name.isascii() and self.name.isupper())
        legible = language == "zh" or not any("一" <= char <= "鿿" for char in self.name)
        if (in_words and legible) or not self.region:
            return self.name
        if self.path[-1].startswith(UNKNOWN):
            return self.name.partition("/")[2].strip()
        return place_name(Location(*self.region), language)


class ShippingTable(Frozen):
    rates: tuple[Rate, ...] = (Rate(),)

    def rates_for(self, destination: Destination | None) -> list[Rate]:
        """Return the served rates that could apply, widest first.

        The narrowest row that holds a place decides it. A destination that names only a province
        may still lie in one of the rows for that province's cities.
        """
        nearest, inside = self._rows_for(destination)
        return [rate for rate in nearest + inside if rate.served]

    def covers(self, destination: Destination) -> bool:
        """Return whether a served row holds the destination, and not only parts of it."""
        return any(rate.served for rate in self._rows_for(destination)[0])

    def row_for(self, destination: Destination) -> Rate | None:
        """Return the narrowest row that holds the destination, served or not."""
        return next(iter(self._rows_for(destination)[0]), None)

    def needs_province(self, destination: Destination, goods: int) -> bool:
        """Return whether the terms depend on a province that is missing or unknown."""
        nearest, inside = self._rows_for(destination)
        if (path := self._path(destination))[1:] and path[0] in CHINESE_REGIONS:
            return False
        return len({(rate.served, rate.fee_for(goods)) for rate in nearest + inside}) > 1

    def has_unknown_province(self, destination: Destination | None, goods: int) -> bool:
        """Return whether the terms depend on a province that is named but unknown."""
        if destination is None or not destination.province:
            return False
        return self.needs_province(destination, goods)

    def places_in(self, text: str, kind: TextKind = "message") -> list[Place]:
        """Return the places in a text, with the states of the countries that the table names."""
        return read_places(text, self._scope, kind)

    def meanings(self, address: str) -> list[Location]:
        """Return the locations that an address's last place could be. Several need a question.

        A meaning in a country that the shop does not serve gives way to one in a country that it
        does. Of those that the same row decides, the likeliest stands for all.
        """
        places = self.places_in(address, "address")
        possible = places[-1].meanings if places else ()
        named = self._scope.countries
        near = [
            each
            for each in possible
            if self.rates_for(Destination(country=each.country)) or each.country in named
        ]
        by_rows: dict[tuple[Rate, ...], Location] = {}
        for each in near or possible[:1]:
            nearest, inside = self._rows_for(destination_at(each))
            by_rows.setdefault((*nearest, *inside), each)
        is_code = bool(places) and places[-1].end - places[-1].start == 2 and address.isascii()
        return near if is_code and near else list(by_rows.values())

    def destination_in(self, address: str) -> Destination | None:
        """Return the last place in an address, or None if it is unknown or ambiguous."""
        meanings = self.meanings(address)
        return destination_at(meanings[0]) if len(meanings) == 1 else None

    def _rows_for(self, destination: Destination | None) -> tuple[list[Rate], list[Rate]]:
        """Return the narrowest row around a destination, if any, and the rows inside it."""
        path = self._path(destination) if destination else ()
        rows = self._by_path
        if destination and destination.province:  # of two rows for a state, that in its spelling
            spelt = (normal(destination.province).strip(),)
            rows = rows | {rate.path: rate for rate in self.rates if rate.region[1:] == spelt}
        if path and path[-1].startswith(UNKNOWN) and path not in rows:
            path = path[:-1]
        around = [rows[path[:n]] for n in range(len(path) + 1) if path[:n] in rows]
        inside = sorted((at for at in rows if at[: len(path)] == path != at), key=len)
        return around[-1:], [rows[at] for at in inside]

    def _path(self, destination: Destination) -> Region:
        path = path_of(destination.country, destination.province, destination.city)
        if not path and destination.province and (to := self.destination_in(destination.province)):
            path = path_of(to.country, to.province, to.city)
        for code in _US_TERRITORIES if path else ():
            if path in ((code,), ("US", code)):
                spellings = path, (code,), ("US", code)
                return next((at for at in spellings if at in self._by_path), path)
        return path

    @cached_property
    def _by_path(self) -> dict[Region, Rate]:
        rows: dict[Region, Rate] = {}
        for rate in self.rates:
            rows.setdefault(rate.path, rate)
        return rows

    @cached_property
    def _scope(self) -> PlaceScope:
        regions = [rate.region for rate in self.rates if rate.region]
        provinces = []
        for country, province, *_ in (r for r in regions if r[1:] and r[0] not in CHINESE_REGIONS):
            state = find_subdivision(country, province)
            provinces.append(Location(country, state.name if state else province))
        return PlaceScope(tuple(dict.fromkeys(region[0] for region in regions)), tuple(provinces))
