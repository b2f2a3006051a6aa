"""Imports a catalogue into a running shop. A value applies only if the sheet has changed it."""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any, Literal, NamedTuple

from shop.editing.editor import MAX_DIFFERENCES, edit_id
from shop.editing.forms import differences
from shop.editing.products import product_form
from shop.frozen import Frozen
from shop.live.edits.facts import Fact, Values
from shop.live.edits.history import FieldChange
from shop.live.merging import merged
from shop.live.pages import Products
from shop.model.catalog import Product
from shop.model.shop import Shop

MAX_LISTED = 100
_KEPT_IF_NO_COLUMN = ("sku", "stock", "cost", "floor")  # of a variant

Verb = Literal["added", "changed", "removed"]


class ProductChange(Frozen):
    id: str
    title: str
    verb: Verb
    differences: tuple[FieldChange, ...]


class ImportPreview(Frozen):
    id: str  # applying it needs this, so that only what was seen is applied
    counts: dict[Verb, int]
    missing: int  # products of the shop that the sheet lacks
    changes: tuple[ProductChange, ...]  # the first hundred


class Import(NamedTuple):
    values: Values
    preview: ImportPreview


def plan_import(shop: Shop, last: Products, sheet: Products, *, remove_missing: bool) -> Import:
    """Return what importing `sheet` would do, given each product as a file `last` gave it."""
    served = shop.products
    was = {key: row for key, row in last.items() if key in sheet and key in served}
    rows = dict(_with_absent_columns(sheet, served | was))
    base = {key: was.get(key, served[key]) for key in rows if key in served}
    products = merged(base, rows, served, shop.version + 1)
    missing = [key for key in served if key not in sheet]
    changed: dict[str, Product | None] = {k: v for k, v in products.items() if v != served.get(k)}
    changed |= dict.fromkeys(missing if remove_missing else ())
    verbs: dict[str, Verb] = {
        key: "removed" if new is None else "changed" if key in served else "added"
        for key, new in changed.items()
    }

    def change(key: str) -> ProductChange:
        old, new = served.get(key), changed[key]
        forms = (
            product_form(each, {v.id: v.stock for v in each.variants}, shop.profile)
            for each in (old, new)
            if each
        )
        found = differences(*forms)[:MAX_DIFFERENCES] if old and new else []
        title = (new or served[key]).title
        return ProductChange(id=key, title=title, verb=verbs[key], differences=tuple(found))

    listed = sorted(changed, key=lambda key: verbs[key] == "added")[:MAX_LISTED]
    counts = {verb: [*verbs.values()].count(verb) for verb in dict.fromkeys(verbs.values())}
    changes = tuple(map(change, listed))
    values: dict[Fact, Any] = {Fact("product", key): each for key, each in changed.items()}
    values |= {Fact("row", key): row for key, row in rows.items() if row != last.get(key)}
    name = edit_id(verbs, changes)
    return Import(
        values, ImportPreview(id=name, counts=counts, missing=len(missing), changes=changes)
    )


def _with_absent_columns(sheet: Products, last: Products) -> Iterator[tuple[str, Product]]:
    """Yield the sheet's products, with their last values in the fields that it leaves all blank."""
    products = sheet.values()
    variants = [variant for product in products for variant in product.variants]
    texts = (each.name for each in fields(Product) if each.type is not bool)
    absent = [name for name in texts if not any(getattr(each, name) for each in products)]
    blank = [n for n in _KEPT_IF_NO_COLUMN if all(getattr(v, n) in (None, "") for v in variants)]
    for key, product in sheet.items():
        if old := last.get(key):
            kept = (
                replace(each, **{name: getattr(twin, name) for name in blank})
                if (twin := old.variant(each.id))
                else each
                for each in product.variants
            )
            words = {name: getattr(old, name) for name in absent}
            product = replace(product, **words, variants=tuple(kept))
        yield key, product
