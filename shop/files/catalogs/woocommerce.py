"""WooCommerce's product export: variations are rows that name their parent."""

import re
from collections.abc import Iterator
from dataclasses import replace
from math import prod

from shop.files.catalogs.attributes import Visibility, attributes_in
from shop.files.catalogs.variants import (
    MAX_EXPANSIONS,
    category_paths,
    distinct,
    expanded,
    inheriting,
    last_category,
    link,
    oversold,
    partial_default,
    stock_in,
    variant_in,
    with_default,
)
from shop.files.context import format_list
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, Table
from shop.model.catalog import ONLY_VARIANT, PARENT_POOL, Product, Variant
from shop.parsing.values import header_key, parse_count, parse_flag, split_list

_ATTRIBUTE = re.compile(r"(?:attribute|属性)(\d+)(name|value|visible|default|名称|值|可见|默认)")
_PARTS = {"名称": "name", "值": "value", "可见": "visible", "默认": "default"}


def read_products(table: Table, visibility: Visibility) -> list[Product]:
    families = _Families(table, visibility)
    table.each([row for row in table.rows if not _is(row, "variation")], families.add_parent)
    table.each([row for row in table.rows if _is(row, "variation")], families.add_variation)
    products: list[Product] = []
    ids = list(families.parents)
    table.each(ids, lambda each: products.append(families.product(each)), "Importing")
    if shared := [p.id for p in products if any(v.stock_pool == PARENT_POOL for v in p.variants)]:
        table.note(f"variations share one stock figure, their parent's, in {format_list(shared)}")
    return products


class _Families:
    def __init__(self, table: Table, visibility: Visibility) -> None:
        self.parents: dict[str, Row] = {}
        self._ids: dict[str, str] = {}  # as the Parent column writes them
        self._variations: dict[str, list[Row]] = {}
        self._attributes = _name_attribute_columns(table)
        self._attribute_columns = visibility.attribute_columns()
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
        stated = {row[f"name{n}"]: ", ".join(_items(row[f"default{n}"])) for n in self._attributes}
        variants = with_default(self._variants(product_id, row), stated)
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
            attributes=self._shown(row, options) | attributes_in([row], self._attribute_columns),
            aliases=split_list(row["aliases"]),
            short_name=row["short_name"],
            url=link(row["url"]),
            image=link(next(iter(_items(row["image"])), "")),
            sold_individually=bool(row.read("sold_individually", parse_flag)),
            default_options=partial_default(variants, stated),
            category_paths=category_paths(categories),
        )
        return product if _on_sale(row) else replace(product, listed=False)

    def _variants(self, product_id: str, parent: Row) -> tuple[Variant, ...]:
        if _is(parent, "grouped"):
            return (Variant(ONLY_VARIANT, 0),)
        if not (rows := self._variations.get(product_id)):
            only = replace(variant_in(parent, product_id, {}, None), virtual=_is(parent, "virtual"))
            return (_stocked(only, parent),)
        rows.sort(key=lambda row: row.read("position", parse_count) or 0)
        read = [(row, self._variant(product_id, row)) for row in rows]
        variants = distinct(product_id, read)
        offered = {parent[f"name{n}"]: _items(parent[f"value{n}"]) for n in self._attributes}
        choices = [self._choices(row, offered) for row in rows]
        if not any(
            len(values) > len(v.options) for values, v in zip(choices, variants, strict=True)
        ):
            return variants
        return distinct(product_id, _expanded(read, choices)) or (Variant(ONLY_VARIANT, 0),)

    def _variant(self, product_id: str, row: Row) -> Variant:
        parent, options = self.parents[product_id], {n: value for n, value, _ in self._named(row)}
        variant = variant_in(row, product_id, options, None, _id(row))
        variant = replace(variant, virtual=_is(row, "virtual"))
        variant = inheriting(variant, parent.money("cost"), parent.money("floor"))
        if row["stock"].casefold() == "parent":
            return _stocked(replace(variant, stock_pool=PARENT_POOL), parent)
        return _stocked(variant, row)

    def _choices(self, row: Row, offered: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """Return a variation's values by attribute. A blank one has all its parent's values."""
        own = {name: (value,) for name, value, _ in self._named(row)}
        names = filter(None, (row[f"name{n}"] for n in self._attributes))
        return {name: values for name in names if (values := own.get(name) or offered.get(name))}

    def _shown(self, row: Row, options: set[str]) -> dict[str, str]:
        shown = {}
        for name, value, number in self._named(row):
            visible = row.read(f"visible{number}", parse_flag) is not False
            if name not in options and self._visibility.shows(name, value, published=visible):
                shown[name] = value
        return shown

    def _named(self, row: Row) -> list[tuple[str, str, str]]:
        """Return the name, value and column number of each attribute in a row."""
        return [
            (row[f"name{n}"], ", ".join(_items(row[f"value{n}"])), n)
            for n in self._attributes
            if row[f"name{n}"] and row[f"value{n}"]
        ]


def _expanded(
    read: list[tuple[Row, Variant]], choices: list[dict[str, tuple[str, ...]]]
) -> Iterator[tuple[Row, Variant]]:
    """Yield a variant for each value of an "any" attribute that has no row of its own.

    They share their row's stock.
    """
    taken = {frozenset(variant.options.items()) for _, variant in read}
    for (row, variant), values in zip(read, choices, strict=True):
        if len(values) == len(variant.options):
            yield row, variant
        elif prod(map(len, values.values())) > MAX_EXPANSIONS:
            row.warn(f"the variation has over {MAX_EXPANSIONS} combinations, so it is left out")
        else:
            yield from ((row, each) for each in expanded(variant, values, taken))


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
    """Return whether the product is published, visible, and neither grouped nor external."""
    hidden = row["visibility"].casefold() == "hidden" or row.read("published", parse_flag) is False
    return not (hidden or _is(row, "grouped") or _is(row, "external"))


def _stocked(variant: Variant, row: Row) -> Variant:
    if row["in_stock"].casefold() == "backorder":
        return replace(variant, backorder=True)
    if row["backorders"].casefold() in ("1", "notify"):
        return oversold(replace(variant, stock=stock_in(row)))
    return replace(variant, stock=0 if row.read("in_stock", parse_flag) is False else stock_in(row))
