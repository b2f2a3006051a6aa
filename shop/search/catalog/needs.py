"""A shopper's search constraints, and checks of a product against them."""

import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from language.normal import normal
from language.numbers.measures import read_measures
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.model.catalog import Product, Variant
from shop.model.shop import Shop
from shop.model.wishes import PRICE, Measurement, figure_in

MAX_SEARCHED = 500
MAX_GOODS = 200
_MAX_PROSE = 600
_OWN_WEIGHT = re.compile(r"[净毛自]重|重量|(?<!max )weight(?! (?:limit|capacity))", re.IGNORECASE)
_DENIED = re.compile(r"(?:[不无非没][带含有太够]?|\b(?:no|not|non|without)(?: very)?[ -])$")


class Goods(Frozen):
    """The kind of goods wanted. `label` is empty if they were inferred from context."""

    label: str = ""
    product_ids: tuple[str, ...]  # at most MAX_GOODS of them
    kinds: tuple[str, ...] = ()  # the index's terms for all of them; none if they were picked
    missing: bool = False  # the shop has no such goods, and these are the nearest
    unlike: str | None = None  # the product that they are alternatives to


class SearchKeyword(Frozen):
    """A word that ranks products, and excludes none."""

    text: str
    stated: bool = False  # it describes the goods, so a reply owns up to not finding it


class Budget(Frozen):
    """Bounds on the final price of one unit."""

    least: int = 0
    most: int | None = None

    def allows(self, total: int) -> bool:
        return self.least <= total and (self.most is None or total <= self.most)


class Want(Frozen):
    """A feature that the product must have or, if `refused`, must not have."""

    kind: Literal["wish", "figure", "word", "size", "colour", "product"]
    label: str
    refused: bool = False
    terms: tuple[str, ...] = ()  # normalised words; for a `product`, ids
    complaints: tuple[str, ...] = ()
    attributes: tuple[str, ...] = ()
    at_least: Measurement | None = None
    at_most: Measurement | None = None
    prefer: Literal["low", "high"] | None = None

    @property
    def by_price(self) -> bool:
        return self.attributes == (PRICE,)

    @property
    def prefers_cheap(self) -> bool:
        return self.by_price and self.prefer != "high"

    @property
    def filters(self) -> bool:
        """Whether it excludes products. A wish with no limit only affects ranking."""
        return self.kind != "wish" or bool(self.at_least or self.at_most)

    @property
    def unit(self) -> str:
        return next((limit.unit for limit in (self.at_least, self.at_most) if limit), "")


class Address(Frozen):
    label: str
    destination: Destination | None = None  # None for 老家, until we are told where that is
    called: str = ""  # 老家, even then


class Needs(Frozen):
    goods: Goods | None = None
    budget: Budget | None = None
    wants: tuple[Want, ...] = ()
    address: Address | None = None
    deadline: date | None = None
    keywords: tuple[SearchKeyword, ...] = ()
    words: str = ""  # how the goods were last asked for

    @property
    def involves_delivery(self) -> bool:
        return self.address is not None or self.deadline is not None

    @property
    def destination(self) -> Destination | None:
        return self.address.destination if self.address else None


class WantCheck(NamedTuple):
    met: bool | None  # None if the catalogue does not say
    figure: Decimal | None = None
    fact: str = ""  # the attribute that shows it


def products_of(shop: Shop, goods: Goods | None) -> list[Product]:
    found = map(shop.products.get, goods.product_ids) if goods else shop.products.values()
    return list(islice((each for each in found if each and each.listed), MAX_SEARCHED))


def kinds_of(shop: Shop) -> list[str]:
    """Return the categories to browse, omitting one-product ones if there are enough others."""
    sizes = Counter(product.category for product in products_of(shop, None) if product.category)
    fuller = [kind for kind, size in sizes.most_common() if size > 1]
    return fuller if len(fuller) > 2 else list(sizes)


def check_want(product: Product, want: Want) -> WantCheck:
    if want.kind == "product":
        return WantCheck(product.id not in want.terms)
    if want.kind in ("size", "colour"):
        return WantCheck(
            any(variant_satisfies(product, variant, want) for variant in product.variants)
        )
    if want.kind == "word":
        return WantCheck(mentions_any(searchable_text(product), want.terms) != want.refused)
    if want.prefers_cheap:
        return WantCheck(True)
    if want.by_price:
        return WantCheck(True, Decimal(min(variant.price for variant in product.variants)))
    return _measured(product, want) or WantCheck(
        mentions_any(searchable_text(product), want.terms) or None
    )


def variant_satisfies(product: Product, variant: Variant, want: Want) -> bool:
    """Return whether a variant meets a size, colour or figure. Other wants always pass."""
    values = [normal(value) for value in variant.options.values()]
    if want.kind == "size":
        found = any(re.split("[ /(码]", value)[0] in want.terms for value in values)
        return (found or not set(values).isdisjoint(want.terms)) != want.refused
    if want.kind == "colour":
        if not any(mentions_any(normal(other.name), want.terms) for other in product.variants):
            values = [normal(text) for text in (product.title, *product.attributes.values())]
            values += map(normal, () if _comes_in_colours(product) else product.tags)
        return mentions_any(" | ".join(values), want.terms) != want.refused
    if want.kind == "figure" and (figures := _figures(variant.name, want.unit)):
        return any(_within(figure, want) for figure in figures)
    return True


def _comes_in_colours(product: Product) -> bool:
    names = normal(" ".join(product.variants[0].options))
    return len(product.variants) > 1 and re.search("colou?r|色", names) is not None


def searchable_text(product: Product, *, prose: bool = True) -> str:
    options = dict.fromkeys(value for each in product.variants for value in each.options.values())
    parts = [product.title, product.category, product.brand, *product.aliases, *product.tags]
    parts += [*product.attributes.values(), *options]
    parts += [*product.selling_points, product.description] if prose else []
    return normal(" | ".join(parts))


def mentions_any(plain: str, terms: Iterable[str]) -> bool:
    """Return whether normalised text has one of these terms, and does not negate it."""
    return any(
        not _DENIED.search(plain[max(0, found.start() - 14) : found.start()])
        for term in terms
        if term in plain
        for found in _whole(term).finditer(plain)
    )


@lru_cache(maxsize=1024)
def _whole(term: str) -> re.Pattern[str]:
    pattern = re.escape(term)
    return re.compile(rf"(?<![a-z]){pattern}(?:e?s)?(?![a-z])" if term.isascii() else pattern)


def _measured(product: Product, want: Want) -> WantCheck | None:
    """Check a figure against the named attribute, or else the first text with that unit.

    With no attribute named, a minimum weight is taken as a capacity, and a maximum as the product's
    own weight.
    """
    texts = [*product.attributes.items(), ("", product.title)]
    if not want.attributes:
        texts.sort(
            key=lambda text: bool(_OWN_WEIGHT.search(text[0])) == (want.at_least is not None)
        )
    for name, value in texts:
        named = any(part in normal(name) for part in want.attributes)
        if not (named if want.attributes else want.unit) or not (figure := figure_in(value)):
            continue
        if want.unit in ("", figure.unit) or (named and not figure.unit):
            fact = f"{name} {value}" if name else ""
            return WantCheck(_within(figure.value, want), figure.value, fact)
    if want.kind != "figure":
        return None
    options = " | ".join(variant.name for variant in product.variants)
    for text in (product.title, options, product.description[:_MAX_PROSE]):
        if figures := _figures(text, want.unit):
            return WantCheck(any(_within(figure, want) for figure in figures))
    return None


@lru_cache(maxsize=1024)
def _figures(text: str, unit: str) -> tuple[Decimal, ...]:
    return tuple(measure.value for measure in read_measures(text) if measure.unit == unit)


def _within(figure: Decimal, want: Want) -> bool:
    low, high = want.at_least, want.at_most
    return not ((low and figure < low.value) or (high and figure > high.value))
