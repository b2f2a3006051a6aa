"""Resolves the names of goods in an offer's wording to catalogue products."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property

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


def _names_of(product: Product) -> set[str]:
    return set(map(normal, (product.id, product.title, product.short_name, *product.aliases)))


def _spelling(name: str) -> str:
    return re.sub(r"[\s'’-]", "", normal(name))  # T-shirts are Tshirts


def _members(products: Iterable[Product]) -> dict[str, set[str]]:
    """Return the ids of each category's products, by its path and by each level's name."""
    members = defaultdict(set)
    for product in products:
        for name in filter(None, product.category_names()):
            members[name].add(product.id)
    return members


class GoodsNames:
    """Looks up a catalogue's products and categories by name. It is indexed on first use."""

    def __init__(self, products: Collection[Product]) -> None:
        self.products = products

    @cached_property
    def _ids(self) -> dict[str, list[str]]:
        ids = defaultdict(list)
        for product in self.products:
            for name in _names_of(product):
                ids[name].append(product.id)
        return ids

    @cached_property
    def _categories(self) -> dict[str, dict[str, set[str]]]:
        """Each category's products, by its name, under the name's plainest spelling."""
        categories: dict[str, dict[str, set[str]]] = defaultdict(dict)
        for name, ids in _members(self.products).items():
            categories[_spelling(name)][name] = ids
        return categories

    def meanings(self, name: str) -> list[Scope]:
        """Return the products with this name, and then the category, if it holds any others."""
        forms = sorted(forms_of(name))
        called = dict.fromkeys(each for form in forms for each in self._ids.get(form, ()))
        kinds = {k: v for f in forms for k, v in self._categories.get(_spelling(f), {}).items()}
        found = [Scope(products=tuple(called))] if called else []
        if any(not ids <= called.keys() for ids in kinds.values()):
            found.append(Scope(categories=tuple(kinds)))
        return found

    def is_category(self, name: str) -> bool:
        """Return whether a category has just this name, in the same number, and no product has."""
        return _spelling(name) in self._categories and normal(name) not in self._ids

    def same_goods(self, one: Scope, other: Scope) -> bool:
        return one.labels == other.labels or all(
            one.admits(labels) == other.admits(labels) for labels in map(labels_of, self.products)
        )


def distinct_categories(products: Iterable[Product]) -> list[str]:
    """Return each category once: by its last level, and by its path too only if that has fewer."""
    members = _members(products)
    return [
        name
        for name, ids in members.items()
        if ">" not in name or ids != members.get(name.rpartition(">")[2].strip())
    ]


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
        if by_sku or _names_of(product) & forms:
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
