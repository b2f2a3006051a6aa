"""What delivery costs, by region: shipping.yaml. With no table it is left to checkout."""

from functools import lru_cache

from language.normal import normal
from language.places import read_places
from shop.cart import Destination
from shop.files.documents import Document
from shop.files.fields import Count, Flag, Money, Names
from shop.frozen import Frozen
from shop.problems import BadFile
from shop.profile import Profile

Region = tuple[str, ...]  # country, province, city, as far as they are known; () is anywhere


class Rate(Frozen):
    """One row of the table, for one region."""

    region: Region = ()
    name: str = ""  # as the merchant wrote it
    served: bool = True
    fee: int | None = None  # None is left to checkout
    free_from: int | None = None
    days: int | None = None  # until it arrives, at most

    def fee_for(self, goods: int) -> int | None:
        return 0 if self.free_from is not None and goods >= self.free_from else self.fee


class ShippingTable(Frozen):
    rates: tuple[Rate, ...] = (Rate(),)

    def rates_for(self, destination: Destination | None) -> list[Rate]:
        """The served rates that could turn out to apply, widest first; none, if it is unserved.

        The narrowest row that holds a place decides it. A destination that names only a province
        may still lie in one of the rows for that province's cities.
        """
        region = region_of(destination)
        around = [rate for rate in self.rates if region[: len(rate.region)] == rate.region]
        inside = [r for r in self.rates if r.region[: len(region)] == region != r.region]
        nearest = sorted(around, key=lambda rate: len(rate.region))[-1:]
        possible = nearest + sorted(inside, key=lambda rate: len(rate.region))
        return [rate for rate in possible if rate.served]


@lru_cache(maxsize=1024)
def region_of(destination: Destination | None) -> Region:
    """新疆维吾尔自治区, Xinjiang and 乌鲁木齐 all lie in ("CN", "新疆")."""
    if destination is None:
        return ()
    country, names = destination.country, [destination.province, destination.city]
    for place in read_places(" ".join(filter(None, names))):
        if place.province and country in (None, "CN", place.country):
            return tuple(filter(None, (place.country, place.province, place.city)))
    if country is None:
        return ()
    if country == "CN" or not names[0]:  # its provinces are all known, so XJ could be any of them
        return (country,)
    return country, normal(names[0]).strip()


def destination_in(text: str) -> Destination | None:
    """The last place that a text names."""
    found = (
        Destination(country=p.country, province=p.province, city=p.city)
        for p in read_places(text)[-1:]
    )
    return next(found, None)


def destination_named(name: str) -> Destination | None:
    """From a country's code, or an address that starts with a known place: 浙江省杭州市西湖区."""
    if not (name := name.strip()[:255]):
        return None
    places = read_places(name)
    if places and places[0].start == 0:  # New Mexico is not Mexico
        place = places[0]
        return Destination(country=place.country, province=place.province, city=place.city)
    if len(name) == 2 and name.isascii() and name.isalpha():
        return Destination(country=name.upper())
    raise ValueError(
        f"{name!r} is no place that is known: send 杭州, US, "
        "or an object with country?, province?, city?"
    )


class _Row(Frozen):
    to: Names = ()
    served: Flag = True
    fee: Money | None = None
    free_from: Money | None = None
    days: Count | None = None


def read_shipping(document: Document, profile: Profile) -> ShippingTable:
    if not document.data:
        return ShippingTable()
    rows: tuple[_Row, ...]
    if isinstance(document.data, dict):
        rows = (document.parse(_Row, profile),)
    else:
        rows = document.parse(tuple[_Row, ...], profile)
    rates: dict[Region, Rate] = {}
    problems = []
    for index, row in enumerate(rows):
        for name in row.to or ("",):
            try:
                rate = Rate(region=_region(name), name=name, **row.model_dump(exclude={"to"}))
                if rates.setdefault(rate.region, rate) is not rate:
                    raise ValueError(f"{name or 'everywhere else'} already has a row")
            except ValueError as error:
                problems.append(document.problem((index, "to"), f"to: {error}"))
    if problems:
        raise BadFile(*problems)
    return ShippingTable(rates=tuple(rates.values()))


def _region(name: str) -> Region:
    """A place by name, a country's code, or a country and its state: 新疆, US, US/Alaska."""
    where, _, state = (part.strip() for part in name.partition("/"))
    places = read_places(where)
    unknown = ValueError(f"{name!r} is no place that is known: write 新疆, Canada or US/Alaska")
    if not name:
        return ()
    if len(places) == 1 and places[0].end - places[0].start == len(where):
        [place] = places
        if place.province:
            return tuple(filter(None, (place.country, place.province, place.city)))
        where = place.country
    if not (len(where) == 2 and where.isascii() and where.isalpha() and where.isupper()):
        raise unknown
    region = region_of(Destination(country=where, province=state[:64] or None))
    if state and len(region) == 1:
        raise unknown
    return region
