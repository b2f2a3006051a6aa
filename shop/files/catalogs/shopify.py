"""Shopify's product export, under its older or newer headers."""

from dataclasses import replace

from shop.files.catalogs.attributes import Visibility, attributes_in
from shop.files.catalogs.variants import (
    distinct,
    last_category,
    link,
    oversold,
    stock_in,
    variant_in,
    with_first_cost_and_floor,
)
from shop.files.context import format_count
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, Table
from shop.model.catalog import Product, Variant
from shop.parsing.values import parse_flag, split_list


def read_products(table: Table, visibility: Visibility) -> list[Product]:
    by_handle: dict[str, list[Row]] = {}
    products: list[Product] = []
    attribute_columns = visibility.attribute_columns()
    table.each(table.rows, lambda row: by_handle.setdefault(_handle(row), []).append(row))
    table.each(
        list(by_handle.items()),
        lambda item: products.append(_product(*item, attribute_columns)),
        "Importing",
    )
    if pictures := sum(not _is_variant(row) for row in table.rows):
        table.note(f"left out {format_count(pictures, 'row')} with only a further image")
    if "stock" not in table.columns:
        table.note("the export has no inventory column, so stock is not tracked")
    return products


def _handle(row: Row) -> str:
    if not (handle := row.id("handle")):
        raise row.refusal("handle", "every row needs its product's handle")
    return handle


def _is_variant(row: Row) -> bool:
    return bool(row["price"] or row["option1_value"] or row["sku"] or row["title"])


def _product(handle: str, rows: list[Row], attribute_columns: list[int]) -> Product:
    head = next((row for row in rows if row["title"]), None)
    if head is None:
        raise rows[0].refusal("title", f"no row of {handle} has a title")
    variants = ((row, _variant(handle, head, row)) for row in rows if _is_variant(row))
    return Product(
        id=handle,
        title=" ".join(head["title"].split()),
        variants=with_first_cost_and_floor(distinct(handle, variants)),
        description=plain_text(head["description"]),
        category=head["category"] or last_category(head["taxonomy"]),
        brand=head["brand"],
        tags=split_list(head["tags"], ","),
        attributes=attributes_in(rows, attribute_columns),
        aliases=split_list(head["aliases"]),
        short_name=head["short_name"],
        image=link(next((row["image"] for row in rows if row["image"]), "")),
        listed=False not in (head.read("published", parse_flag), head.read("status", parse_flag)),
    )


def _variant(handle: str, head: Row, row: Row) -> Variant:
    options = {
        head[f"option{n}_name"] or f"Option {n}": value.removeprefix("'")
        for n in (1, 2, 3)
        if (value := row[f"option{n}_value"]) and value != "Default Title"
    }
    tracked = row["tracker"] or "tracker" not in row.table.columns
    variant = variant_in(row, handle, options, stock_in(row) if tracked else None)
    variant = replace(variant, virtual=row.read("shipped", parse_flag) is False)
    return oversold(variant) if row["oversell"].casefold() in ("continue", "true") else variant
