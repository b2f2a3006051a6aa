"""Writes products as a plain catalogue, which `plain.py` reads back."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from io import StringIO

from language.numbers.money import to_major
from shop.files.catalogs.attributes import is_descriptive
from shop.model.catalog import Product, Variant
from shop.model.profile import Profile
from shop.parsing.values import escape_formula

_SEPARATORS = frozenset(";；|\n")
_ALWAYS = ("product id", "title", "price", "stock", "cost", "floor", "aliases", "short name")


def sheet_csv(rows: Sequence[Mapping[str, str]], always: Sequence[str] = ()) -> str:
    """Return a sheet in which no cell is a formula. An empty column is kept only if `always`."""
    filled = {name for row in rows for name, cell in row.items() if cell}.union(always)
    names = [name for name in dict.fromkeys(n for row in rows for n in row) if name in filled]
    text = StringIO()
    sheet = csv.writer(text)
    sheet.writerow(map(escape_formula, names))
    sheet.writerows([escape_formula(row.get(name, "")) for name in names] for row in rows)
    return text.getvalue()


def catalog_csv(products: Sequence[Product], profile: Profile) -> tuple[str, list[str]]:
    """Return the sheet, and the attributes that are read back only if shop.yaml shows them."""
    attributes = {pair for product in products for pair in product.attributes.items()}
    columns = {name for name, value in attributes if not _fits_a_list(name, value)}
    doubtful = {name for name, value in attributes if not is_descriptive(name, [value, "a", "b"])}
    rows = [row for each in products for row in _rows(each, columns, profile.currency)]
    return sheet_csv(rows, _ALWAYS), sorted(columns | doubtful)


def _fits_a_list(name: str, value: str) -> bool:
    """Return whether `name: value` is read back whole from a list of such pairs."""
    pairing = any(mark in value for mark in ":：=") and any(mark in value for mark in ",，")
    return not pairing and _SEPARATORS.isdisjoint(name + value) and set(name).isdisjoint(":：=")


def _rows(product: Product, columns: set[str], currency: str) -> Iterator[dict[str, str]]:
    words = {
        "short name": product.short_name,
        "category": product.category,
        "category paths": "; ".join(product.category_paths),
        "brand": product.brand,
        "tags": ", ".join(product.tags),
        "aliases": ", ".join(product.aliases),
        "selling points": "; ".join(product.selling_points),
        "attributes": _pairs({k: v for k, v in product.attributes.items() if k not in columns}),
        "default options": _pairs(product.default_options),
        "sold individually": _flag(product.sold_individually),
        "description": product.description,
        "url": product.url,
        "image": product.image,
    } | {name: value for name, value in product.attributes.items() if name in columns}
    for position, variant in enumerate(product.variants):
        yield {
            "product id": _id(product.id),
            "title": "" if position else product.title,
            **_figures(variant, currency),
            "listed": "yes" if product.listed else "no",
            **({} if position else words),
        }


def _figures(variant: Variant, currency: str) -> dict[str, str]:
    def money(amount: int | None) -> str:
        return "" if amount is None else str(to_major(amount, currency))

    sale = variant.sale
    return {
        "variant id": _id(variant.id),
        "sku": _id(variant.sku),
        "options": _pairs(variant.options),
        "price": money(variant.price),
        "sale price": money(sale.price if sale else None),
        "sale starts": sale.starts_at.isoformat() if sale and sale.starts_at else "",
        "sale ends": sale.ends_at.isoformat() if sale and sale.ends_at else "",
        "stock": "" if variant.stock is None else str(variant.stock),
        "cost": money(variant.cost),
        "floor": money(variant.floor),
        "default": _flag(variant.default),
        "backorder": _flag(variant.backorder),
        "virtual": _flag(variant.virtual),
        "stock pool": _id(variant.stock_pool),
        "source id": _id(variant.source_id),
    }


def _id(name: str) -> str:
    """Return an id that a spreadsheet will neither round nor take for a date."""
    return f"'{name}" if name[:1].isdigit() else name


def _flag(value: bool) -> str:
    return "yes" if value else ""


def _pairs(values: Mapping[str, str]) -> str:
    return "; ".join(f"{name}: {value}" for name, value in values.items())
