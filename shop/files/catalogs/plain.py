"""A catalogue that a merchant keeps by hand, in Chinese or English: one row per variant."""

import re
from collections.abc import Iterable
from dataclasses import replace

from shop.files.catalogs.attributes import Visibility, is_descriptive
from shop.files.catalogs.variants import (
    category_paths,
    distinct,
    last_category,
    link,
    oversold,
    stock_in,
    variant_in,
    with_first_cost_and_floor,
)
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, Table
from shop.files.problems import BadFile
from shop.model.catalog import Product, Variant
from shop.parsing.values import header_key, is_yes, parse_flag, split_list

_PHRASES = ";；|\n"  # a selling point or an attribute may hold commas
_FORMER_PRICES = ("原价", "标价", "listprice")
_UNLIMITED = ("不限", "无限", "充足", "有货", "现货", "unlimited", "in stock", "-")
_SOLD_OUT = ("无货", "缺货", "售罄", "out of stock", "sold out")
_BACKORDER = ("backorder", "on backorder", "可预订", "缺货可订")


def read_products(table: Table, visibility: Visibility) -> list[Product]:
    _refuse_ambiguous_price(table)
    if len(table.rows) > 1 and all(row["id"] == "0" for row in table.rows):
        del table.columns["id"]  # 淘宝助理 numbers an item only once it has been uploaded
    sheet = _PlainSheet(table, visibility)
    table.each(table.rows, sheet.add_row)
    table.each(list(sheet.families), sheet.add_product, "Importing")
    return list(sheet.products.values())


def _refuse_ambiguous_price(table: Table) -> None:
    names = [table.headers[at] for at in table.columns["price"] if table.filled(at)]
    if len(rivals := [n for n in names if not header_key(n).startswith(_FORMER_PRICES)]) > 1:
        message = f"{' and '.join(rivals)} could each be the price to charge; rename all but one"
        raise BadFile.at(table.file, message)
    table.columns["price"].sort(key=lambda at: not table.filled(at))


class _PlainSheet:
    def __init__(self, table: Table, visibility: Visibility) -> None:
        known = {at for columns in table.columns.values() for at in columns}
        self._descriptive = [
            at
            for at, name in enumerate(table.headers)
            if at not in known and is_descriptive(name, (row.cells[at] for row in table.rows))
        ]
        self._attribute_columns = visibility.attribute_columns(self._descriptive)
        self._visibility = visibility
        self.families: dict[str, list[Row]] = {}
        self.products: dict[str, Product] = {}
        self._table = table
        self._previous = ""

    def add_row(self, row: Row) -> None:
        """Group a row under its product. One with no id or title joins the product above."""
        key, title = row.id("id"), row["title"]
        above = self.families.get(self._previous)
        if not key and above and title in ("", above[0]["title"]) and self._is_variant(row):
            key = self._previous
        elif not key and title:
            key = title if self._options(row) else row.id("sku") or title
        if not key:
            raise row.refusal("title", "the product has no name")
        self.families.setdefault(key, []).append(row)
        self._previous = key

    def add_product(self, key: str) -> None:
        rows = self.families[key]
        head = next((row for row in rows if row["title"]), None)
        if head is None:
            raise rows[0].refusal("title", f"{key} has no name")
        skus = {row.id("sku") for row in rows}
        product_id = key if head["id"] or len(skus) > 1 else skus.pop() or key
        if product_id in self.products:
            raise head.refusal("sku", f"{product_id} is already the id of another product")
        on_sale = [row for row in rows if row.read("listed", parse_flag) is not False]
        varying = self._distinguishing_columns(rows)
        variants = [(row, self._variant(product_id, row, varying)) for row in on_sale or rows]
        if 0 < len(on_sale) < len(rows):
            head.warn(f"the variants of {product_id} that are not on sale are left out")
        self.products[product_id] = Product(
            id=product_id,
            title=" ".join(head["title"].split()),
            variants=_with_default(
                with_first_cost_and_floor(distinct(product_id, variants)), on_sale or rows
            ),
            description=plain_text(_first(rows, "description")),
            category=last_category(_first(rows, "category")),
            brand=_first(rows, "brand"),
            tags=split_list(_first(rows, "tags")),
            aliases=split_list(_first(rows, "aliases")),
            attributes=self._attributes(rows, varying),
            selling_points=split_list(_first(rows, "selling_points"), _PHRASES),
            url=link(_first(rows, "url")),
            image=link(_first(rows, "image")),
            listed=bool(on_sale),
            short_name=" ".join(_first(rows, "short_name").split()),
            sold_individually=is_yes(_first(rows, "sold_individually")),
            default_options=_pairs(_first(rows, "default_options")),
            category_paths=split_list(_first(rows, "category_paths"), _PHRASES)
            or category_paths([_first(rows, "category")]),
        )

    def _is_variant(self, row: Row) -> bool:
        return bool(self._options(row) or row["variant_id"])

    def _options(self, row: Row) -> dict[str, str]:
        """Return a row's options in a fixed order, so that moving a column changes no id."""
        headers, columns = self._table.headers, self._table.columns.get("option", ())
        options = {headers[at]: row.cells[at] for at in columns if row.cells[at]}
        if written := row["options"]:
            options |= _pairs(written) or {self._table.header("options"): written}
        return options

    def _distinguishing_columns(self, rows: list[Row]) -> list[int]:
        """Return the descriptive columns to use as options, if the rows differ in no other."""
        if len({tuple(self._options(row).values()) for row in rows}) == len(rows):
            return []
        varying = [at for at in self._descriptive if len(_values(rows, at)) > 1]
        self._visibility.refuse_hiding(varying)
        return sorted(varying, key=self._table.headers.__getitem__)

    def _variant(self, product_id: str, row: Row, varying: list[int]) -> Variant:
        options = self._options(row)
        options |= {self._table.headers[at]: row.cells[at] for at in varying if row.cells[at]}
        for name, value in options.items():
            if len(split_list(value, ",，、/")) > 2:
                row.warn(f"{name} {value!r} is read as one choice; give each choice its own row")
        variant = variant_in(row, product_id, options, _stock(row), row.id("variant_id"))
        variant = replace(
            variant,
            stock_pool=row.id("stock_pool"),
            source_id=row.id("source_id"),
            virtual=is_yes(row["virtual"]),
        )
        if is_yes(row["backorder"]) or row["stock"].casefold() in _BACKORDER:
            return oversold(variant if row["stock"] else replace(variant, stock=0))
        return variant

    def _attributes(self, rows: list[Row], varying: list[int]) -> dict[str, str]:
        attributes = {
            self._table.headers[at]: self._attribute(rows, at)
            for at in self._attribute_columns
            if at not in varying and _values(rows, at)
        }
        written = _first(rows, "attributes")
        pairs = _pairs(written)
        if written and not pairs:
            rows[0].warn("the attributes are left out; write them as name: value; name: value")
        return attributes | {k: v for k, v in pairs.items() if self._visibility.shows(k, v)}

    def _attribute(self, rows: list[Row], column: int) -> str:
        """Return a column's one value, or a list of each variant's value."""
        if len(values := _values(rows, column)) == 1:
            return values[0]
        filled = (row for row in rows if row.cells[column])
        return "; ".join(" ".join([*self._options(r).values(), r.cells[column]]) for r in filled)


def _with_default(variants: tuple[Variant, ...], rows: list[Row]) -> tuple[Variant, ...]:
    """Mark the default variant: the row flagged as such, or the one named in the column."""
    if not (named := _first(rows, "default")):
        return variants
    chosen = [v for v, row in zip(variants, rows, strict=True) if is_yes(row["default"])]
    chosen = chosen or [v for v in variants if named in (v.id, v.sku, v.name)]
    if len(chosen) > 1:
        rows[0].warn("several variants are marked as the default, so none is")
        return variants
    return tuple(replace(v, default=True) if v in chosen else v for v in variants)


def _first(rows: Iterable[Row], field: str) -> str:
    return next((row[field] for row in rows if row[field]), "")


def _values(rows: Iterable[Row], column: int) -> list[str]:
    return list(dict.fromkeys(row.cells[column] for row in rows if row.cells[column]))


def _pairs(text: str) -> dict[str, str]:
    """Parse "name: value" pairs. Return none if any part is not a pair."""
    parts = re.split(r"[;；|\n]|[,，](?=[^,，:：=;；|\n]+[:：=])", text)
    pairs = [re.split(r"[:：=]", part, maxsplit=1) for part in parts if part.strip()]
    if any(len(pair) != 2 for pair in pairs):
        return {}
    return {name.strip(): value.strip() for name, value in pairs if value.strip()}


def _stock(row: Row) -> int | None:
    word = row["stock"].casefold()
    return None if word in _UNLIMITED else 0 if word in _SOLD_OUT + _BACKORDER else stock_in(row)
