"""The catalogue reader, which picks the Shopify, WooCommerce or plain layout by its header."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from language.product_names import distinct_names
from shop.files.catalogs import plain, shopify, woocommerce
from shop.files.catalogs.attributes import Visibility
from shop.files.context import ReadContext, format_count, format_list
from shop.files.formats.headers import Layout, layout
from shop.files.formats.tables import Table, read_table
from shop.files.problems import BadFile
from shop.model.catalog import Product
from shop.model.profile import Profile


def _readers() -> dict[Layout, Callable[[Table, Visibility], list[Product]]]:
    return {
        layout("shopify"): shopify.read_products,
        layout("woocommerce"): woocommerce.read_products,
        layout("plain"): plain.read_products,
    }


def catalog_layouts() -> list[Layout]:
    return list(_readers())


def read_catalog(path: Path, profile: Profile, context: ReadContext) -> dict[str, Product]:
    table = read_table(path, catalog_layouts(), profile, context)
    if not table.rows:
        raise BadFile.at(table.file, "there is no product below the header")
    table.expect_money("price", "sale_price", "cost", "floor")
    table.expect_dates("sale_starts", "sale_ends")
    visibility = Visibility(table)
    products = _readers()[table.layout](table, visibility)
    visibility.report()
    variants = sum(len(product.variants) for product in products)
    table.note(f"{format_count(len(products), 'product')}, {format_count(variants, 'variant')}")
    if unlisted := [product.id for product in products if not product.listed]:
        table.note(f"not on sale, so never offered or quoted: {format_list(unlisted)}")
    return {product.id: product for product in _with_distinct_names(products)}


def _with_distinct_names(products: list[Product]) -> Iterator[Product]:
    """Give a longer name to products whose different titles would be shortened alike."""
    titles: dict[str, set[str]] = {}
    for product in products:
        if not product.short_name:
            titles.setdefault(product.name, set()).add(product.title)
    names: dict[str, str] = {}
    for name, alike in titles.items():
        if len(alike) > 1:
            names |= distinct_names(name, alike)
    for product in products:
        name = product.short_name or names.get(product.title, "")
        yield product if name == product.short_name else replace(product, short_name=name)
