"""Resolves the names of goods in an offer's wording to catalogue products."""

import re
from collections.abc import Iterable, Sequence

from language.normal import normal
from language.numbers.numerals import COUNTERS, chinese_number
from shop.model.catalog import Product, Variant
from shop.model.promotions import Scope, labels_of

_COUNT = f"([0-9]{{1,3}}|[一二两三四五六七八九十]{{1,2}})(?:{COUNTERS})(?![套装])"
_COUNTED = re.compile(rf"^{_COUNT}|{_COUNT}$|^([0-9]{{1,2}}) ")

GiftSources = dict[str, tuple[str, ...]]  # variant ids by product id, the default first


def forms_of(name: str) -> set[str]:
    """Return the normalised name, with its likely singular and plural forms."""
    name = " ".join(normal(name).split())
    if not name.isascii():
        return {name}
    singulars = (re.sub(end, to, name) for end, to in (("s$", ""), ("es$", ""), ("ies$", "y")))
    return {name, f"{name}s", f"{name}es", re.sub("y$", "ies", name), *singulars} - {""}


def _called(product: Product, forms: set[str]) -> bool:
    names = (product.id, product.title, product.short_name, *product.aliases)
    return any(normal(name) in forms for name in names)


def goods_named(name: str, products: Iterable[Product]) -> Scope | None:
    """Return the products or category with this exact name. None is unknown or ambiguous."""
    forms = forms_of(name)
    called, inside = [], []
    categories: dict[str, None] = {}
    for product in products:
        levels = (product.category, *map(str.strip, product.category.split(">")))
        if level := next((level for level in levels if normal(level) in forms), None):
            categories[level] = None
            inside.append(product.id)
        if _called(product, forms):
            called.append(product.id)
    if called:
        return Scope(products=tuple(called)) if set(inside) <= set(called) else None
    return Scope(categories=tuple(categories)) if categories else None


def same_goods(one: Scope, other: Scope, products: Iterable[Product]) -> bool:
    return all(one.admits(labels) == other.admits(labels) for labels in map(labels_of, products))


def gift_sources(gift: str, products: Iterable[Product]) -> GiftSources:
    """Return the variants that a gift names, exactly or else by the end of a product's title.

    The cheapest product comes first.
    """
    forms = forms_of(gift) | forms_of(without_count(gift))
    endings = tuple(f" {form}" if form.isascii() else form for form in forms if form)
    exact: list[tuple[Product, Sequence[Variant]]] = []
    alike: list[tuple[Product, Sequence[Variant]]] = []
    for product in products:
        by_sku = [v for v in product.variants if v.sku and normal(v.sku) in forms]
        if by_sku or _called(product, forms):
            exact.append((product, by_sku or product.variants))
        elif not exact:
            parts = re.split(r"[,(|/]| - |(?<![ -~]) | (?![ -~])", normal(product.title))
            if any(f" {part.strip()}".endswith(endings) for part in parts):
                alike.append((product, product.variants))
    found = sorted(exact or alike, key=lambda each: min((v.price for v in each[1]), default=0))
    return {
        product.id: tuple(v.id for v in sorted(variants, key=lambda v: not v.default))
        for product, variants in found
    }


def without_count(name: str) -> str:
    """Return a gift's name, normalised, without a count such as 两条."""
    return _COUNTED.sub("", normal(name))


def gift_units(name: str, quantity: int) -> int:
    """Return the units given with one order, including any count in the gift's name."""
    found = _COUNTED.search(normal(name))
    return quantity * (chinese_number(found[found.lastindex or 0]) if found else 1)
