"""WooCommerce's product export: variations are rows that name their parent."""

import re
from dataclasses import replace

from shop.catalog import ONLY_VARIANT, Product, Variant
from shop.files.catalogs.attributes import Visibility, attributes_in
from shop.files.catalogs.variants import (
    distinct,
    last_category,
    link,
    oversold,
    stock_in,
    variant_in,
    with_default,
)
from shop.files.cells import parse_count, parse_flag, split_list
from shop.files.headers import header_key
from shop.files.intake import some
from shop.files.markup import plain_text
from shop.files.tables import Row, Table

_ATTRIBUTE = re.compile(r"(?:attribute|属性)(\d+)(name|value|visible|default|名称|值|可见|默认)")
_PARTS = {"名称": "name", "值": "value", "可见": "visible", "默认": "default"}


def read_products(table: Table, visibility: Visibility) -> list[Product]:
    families = _Families(table, visibility)
    table.each([row for row in table.rows if not _is(row, "variation")], families.add_parent)
    table.each([row for row in table.rows if _is(row, "variation")], families.add_variation)
    products: list[Product] = []
    ids = list(families.parents)
    table.each(ids, lambda each: products.append(families.product(each)), "Importing")
    if shared := families.sharing_stock:
        table.note(f"each variation is given the whole of its parent's stock in {some(shared)}")
    return products


class _Families:
    def __init__(self, table: Table, visibility: Visibility) -> None:
        self.parents: dict[str, Row] = {}
        self.sharing_stock: dict[str, None] = {}
        self._ids: dict[str, str] = {}  # as the Parent column writes them
        self._variations: dict[str, list[Row]] = {}
        self._attributes = _name_attribute_columns(table)
        self._further = visibility.further()
        self._visibility = visibility

    def add_parent(self, row: Row) -> None:
        if not row["title"]:
            raise row.refusal("title", "the product has no name")
        product_id = _id(row) or row["title"]
        if product_id in self.parents:
            earlier = self.parents[product_id].number
            raise row.refusal("sku", f"{product_id} is already in row {earlier}")
        self.parents[product_id] = row
        self._ids[product_id] = self._ids[f"id:{row.id('id')}"] = product_id

    def add_variation(self, row: Row) -> None:
        if (parent := self._ids.get(row.id("parent"))) is None:
            raise row.refusal("parent", f"the file has no product {row['parent']!r}")
        if row.read("published", parse_flag) is False:
            row.warn("the variation is switched off, so it is left out")
        else:
            self._variations.setdefault(parent, []).append(row)

    def product(self, product_id: str) -> Product:
        row = self.parents[product_id]
        variants = self._variants(product_id, row)
        options = {name for variant in variants for name in variant.options}
        categories = _items(row["category"])
        product = Product(
            id=product_id,
            title=plain_text(row["title"]),
            variants=variants,
            description=_description(row),
            category=last_category(categories[0]) if categories else "",
            brand=", ".join(_items(row["brand"])),
            tags=(*_items(row["tags"]), *map(last_category, categories[1:])),
            attributes=self._shown(row, options) | attributes_in([row], self._further),
            aliases=split_list(row["aliases"]),
            short_name=row["short_name"],
            url=link(row["url"]),
            image=link(next(iter(_items(row["image"])), "")),
        )
        return product if _on_sale(row) else replace(product, listed=False)

    def _variants(self, product_id: str, parent: Row) -> tuple[Variant, ...]:
        if _is(parent, "grouped"):
            return (Variant(ONLY_VARIANT, 0),)
        if not (rows := self._variations.get(product_id)):
            return (_stocked(variant_in(parent, product_id, {}, None), parent),)
        rows.sort(key=lambda row: row.read("position", parse_count) or 0)
        variants = distinct(product_id, ((row, self._variant(product_id, row)) for row in rows))
        stated = {parent[f"name{n}"]: parent[f"default{n}"] for n in self._attributes}
        return with_default(variants, stated)

    def _variant(self, product_id: str, row: Row) -> Variant:
        options, counted = {name: value for name, value, _ in self._named(row)}, row
        if row["stock"].casefold() == "parent":
            counted, self.sharing_stock[product_id] = self.parents[product_id], None
        return _stocked(variant_in(row, product_id, options, None, _id(row)), counted)

    def _shown(self, row: Row, options: set[str]) -> dict[str, str]:
        shown = {}
        for name, value, number in self._named(row):
            visible = row.read(f"visible{number}", parse_flag) is not False
            if name not in options and self._visibility.shows(name, value, published=visible):
                shown[name] = value
        return shown

    def _named(self, row: Row) -> list[tuple[str, str, str]]:
        """The name, value and column number of each attribute in a row."""
        return [
            (row[f"name{n}"], ", ".join(_items(row[f"value{n}"])), n)
            for n in self._attributes
            if row[f"name{n}"] and row[f"value{n}"]
        ]


def _name_attribute_columns(table: Table) -> list[str]:
    """Make fields of the numbered attribute columns, and give their numbers."""
    numbers: dict[str, None] = {}
    for at, header in enumerate(table.headers):
        if found := _ATTRIBUTE.match(header_key(header)):
            table.columns[_PARTS.get(found[2], found[2]) + found[1]] = [at]
            numbers[found[1]] = None
    return list(numbers)


def _is(row: Row, kind: str) -> bool:
    return kind in row["type"].casefold()


def _id(row: Row) -> str:
    return row.id("sku") or row.id("id")


def _items(text: str) -> tuple[str, ...]:
    items = (item.strip().replace("\\,", ",") for item in re.split(r"(?<!\\),", text))
    return tuple(item for item in items if item)


def _description(row: Row) -> str:
    parts = (plain_text(row[field].replace("\\n", "\n")) for field in ("summary", "description"))
    return "\n".join(dict.fromkeys(part for part in parts if part))


def _on_sale(row: Row) -> bool:
    """A grouped product is bought as its parts, and an external one in another shop."""
    hidden = row["visibility"].casefold() == "hidden" or row.read("published", parse_flag) is False
    return not (hidden or _is(row, "grouped") or _is(row, "external"))


def _stocked(variant: Variant, row: Row) -> Variant:
    if row["in_stock"].casefold() == "backorder":
        return replace(variant, backorder=True)
    if row["backorders"].casefold() in ("1", "notify"):
        return oversold(replace(variant, stock=stock_in(row)))
    return replace(variant, stock=0 if row.read("in_stock", parse_flag) is False else stock_in(row))
