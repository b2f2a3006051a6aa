"""A three-way merge of a changed catalogue file with edits made by API. The last writer wins."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from typing import Any, TypeVar

from shop.live.pages import Products
from shop.model.catalog import Product, Variant

T = TypeVar("T", Product, Variant)


def merged(was: Products, now: Products, served: Products, version: int) -> Products:
    """Return `served` with the file's changes from `was` to `now` applied.

    Each new stock figure is stamped with `version`.
    """

    def variant(was: Variant | None, now: Variant, served: Variant | None) -> Variant:
        if was is None or served is None:
            return replace(now, counted=version)
        counted = served.counted if was.stock == now.stock else version
        return replace(replace(served, **_differences(was, now)), counted=counted)

    def product(was: Product | None, now: Product, served: Product | None) -> Product:
        if was is None or served is None:
            return replace(now, variants=tuple(variant(None, v, None) for v in now.variants))
        variants = _keyed(_by_id(was), _by_id(now), _by_id(served), variant)
        return replace(replace(served, **_differences(was, now)), variants=(*variants.values(),))

    return _keyed(was, now, served, product)


def _keyed(
    was: dict[str, T],
    now: dict[str, T],
    served: dict[str, T],
    merge: Callable[[T | None, T, T | None], T],
) -> dict[str, T]:
    """Merge items by key, in the file's order and then the API's. API deletions are kept."""
    result = {}
    for key, item in now.items():
        if key not in was:
            result[key] = merge(None, item, None)
        elif key in served:
            result[key] = served[key] if was[key] == item else merge(was[key], item, served[key])
    return result | {key: item for key, item in served.items() if key not in was and key not in now}


def _by_id(product: Product) -> dict[str, Variant]:
    return {variant.id: variant for variant in product.variants}


def _differences(was: T, now: T) -> dict[str, Any]:
    values = ((field.name, getattr(now, field.name)) for field in fields(now))
    return {name: value for name, value in values if value != getattr(was, name)}


def new_variants(before: Products, after: Products) -> Iterator[tuple[str, Variant]]:
    for key, product in after.items():
        if (earlier := before.get(key)) is not product:
            known = _by_id(earlier) if earlier else {}
            yield from ((key, each) for each in product.variants if each.id not in known)


def reworded(before: Products, after: Products) -> bool:
    """Return whether anything other than prices and stock differs."""
    return list(before) != list(after) or any(
        product is not before[key] and _words(product) != _words(before[key])
        for key, product in after.items()
    )


def _words(product: Product) -> tuple[object, ...]:
    variants = [(each.id, each.sku, each.options, each.virtual) for each in product.variants]
    return replace(product, variants=()), variants
