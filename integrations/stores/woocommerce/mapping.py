"""WooCommerce's products and orders, as ours."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from html import unescape
from math import prod
from typing import Any
from urllib.parse import unquote

from integrations.stores.http_client import Json
from integrations.stores.platform import StoreOrder, minor
from shop.files.catalogs.variants import MAX_EXPANSIONS, category_paths, expanded, with_default
from shop.files.formats.markup import plain_text
from shop.model.catalog import ONLY_VARIANT, PARENT_POOL, Product, Sale, Variant
from shop.orders.order import Status
from shop.orders.reports import Returned, SoldLine, StoreReport

MARK = "zhanggui_order"  # the key of the order's meta data that holds our order's id
VARIANT_MARK = "_zhanggui_variant"  # and of a line's, if its variation is in "any size"
PRODUCT_FIELDS = (
    "id,name,type,status,catalog_visibility,post_password,permalink,short_description,description,"
    "categories,brands,tags,images,attributes,default_attributes,sold_individually,virtual,sku,"
    "regular_price,sale_price,date_on_sale_from_gmt,date_on_sale_to_gmt,manage_stock,"
    "stock_quantity,stock_status,backorders"
)
_STATUSES: dict[str, Status] = {
    "pending": "pending",
    "on-hold": "pending",
    "processing": "paid",
    "completed": "shipped",
    "cancelled": "cancelled",
    "trash": "cancelled",
}


def product_from(
    node: Json, variations: list[Json], paths: Mapping[int, str], currency: str
) -> Product:
    """`paths` has the categories with their parents, which the API leaves out of a product."""
    variants = with_default(tuple(_variants(node, variations, currency)), _defaults(node))
    categories = _names(node["categories"])
    filed_under = [paths.get(each["id"], unescape(each["name"])) for each in node["categories"]]
    hidden = node["catalog_visibility"] == "hidden" or node.get("post_password")
    parts = (plain_text(node[field]) for field in ("short_description", "description"))
    title = plain_text(node["name"])  # WordPress saves a product without one
    sold_here = bool(title) and (node["type"] == "simple" or bool(variants))
    return Product(
        id=str(node["id"]),
        title=title or f"#{node['id']}",
        variants=variants or (_variant(node, ONLY_VARIANT, node, currency),),
        description="\n".join(dict.fromkeys(filter(None, parts))),
        category=categories[0] if categories else "",
        brand=", ".join(_names(node.get("brands", []))),
        tags=(*_names(node["tags"]), *categories[1:]),
        attributes={
            each["name"]: ", ".join(each["options"])
            for each in node["attributes"]
            if each["visible"] and not each["variation"]
        },
        url=node["permalink"],
        image=next((image["src"] for image in node["images"]), ""),
        listed=sold_here and node["status"] == "publish" and not hidden,
        sold_individually=node.get("sold_individually", False),
        category_paths=category_paths(filed_under),
    )


def _variants(node: Json, variations: list[Json], currency: str) -> Iterator[Variant]:
    """Yield the published variations. One in "any size" becomes a variant for each size."""
    offered = {
        unescape(each["name"]): [*map(unescape, each["options"])]
        for each in node["attributes"]
        if each["variation"] and each["options"]
    }
    published = (each for each in variations if each["status"] == "publish")
    variants = [_variant(each, str(each["id"]), node, currency) for each in published]
    taken = {frozenset(variant.options.items()) for variant in variants}
    for variant in variants:
        values = offered | {name: [value] for name, value in variant.options.items()}
        if len(values) == len(variant.options):
            yield variant
        elif prod(map(len, values.values())) <= MAX_EXPANSIONS:
            yield from expanded(variant, values, taken)


def _defaults(node: Json) -> dict[str, str]:
    """The default options by attribute. The API gives a global attribute's as its slug."""
    stated = {each["name"]: _slug(each["option"]) for each in node.get("default_attributes", ())}
    return {
        unescape(each["name"]): unescape(option)
        for each in node["attributes"]
        for option in each["options"]
        if stated.get(each["name"]) == _slug(option)
    }


def _slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", unquote(unescape(name)).casefold()))


def _names(terms: list[Json]) -> list[str]:
    return [unescape(term["name"]) for term in terms]


def _variant(node: Json, variant_id: str, parent: Json, currency: str) -> Variant:
    price, reduced = minor(node["regular_price"], currency), minor(node["sale_price"], currency)
    ends = moment(node["date_on_sale_to_gmt"])  # the sale's last second
    sale = Sale(
        reduced, moment(node["date_on_sale_from_gmt"]), ends and ends + timedelta(seconds=1)
    )
    counted = parent if node["manage_stock"] == "parent" else node
    options = {
        unescape(a["name"]): unescape(a["option"])
        for a in node["attributes"]
        if node is not parent and a["option"]
    }
    return Variant(
        id=variant_id,
        price=price,
        sku=node["sku"],
        options=options,
        stock=_stock(counted),
        stock_pool=PARENT_POOL if node["manage_stock"] == "parent" else "",
        backorder=counted["stock_status"] == "onbackorder",
        sale=sale if 0 < reduced < price else None,
        virtual=node.get("virtual", False),
    )


def _stock(node: Json) -> int | None:
    if node["stock_status"] == "outofstock":
        return 0
    limited = node["manage_stock"] and node["backorders"] == "no"
    return max(int(node["stock_quantity"] or 0), 0) if limited else None


def moment(gmt: str | None) -> datetime | None:
    return datetime.fromisoformat(gmt).replace(tzinfo=UTC) if gmt else None


def our_id(order: Json) -> str | None:
    return None if (found := meta(order, MARK)) is None else str(found)


def refunded_item(item: Json) -> int:
    """Return the id of the order's line that a refund's line is for."""
    return int(meta(item, "_refunded_item_id") or 0)


def meta(node: Json, key: str) -> Any:
    return next((each["value"] for each in node.get("meta_data", ()) if each["key"] == key), None)


def order_from(order: Json, refunds: list[Json]) -> StoreOrder | None:
    if (status := _status(order)) is None:
        return None

    def with_tax(net: str, tax: str) -> int:
        included = minor(tax, order["currency"]) if order["prices_include_tax"] else 0
        return minor(net, order["currency"]) + included

    lines = (
        SoldLine(
            product_id=str(item["product_id"]),
            variant_id=_variant_id(item),
            quantity=item["quantity"],
            paid=with_tax(item["total"], item["total_tax"]),
        )
        for item in order["line_items"]
        if item["product_id"]
    )
    back: Counter[tuple[str, str]] = Counter()
    sold = {item["id"]: item for item in order["line_items"]}
    for item in (item for refund in refunds for item in refund["line_items"]):
        variant_id = _variant_id(sold.get(refunded_item(item), item))
        back[str(item["product_id"]), variant_id] += abs(item["quantity"])
    returned = (Returned(product_id=p, variant_id=v, quantity=n) for (p, v), n in (+back).items())
    report = StoreReport(
        status=status,
        pay_later=status == "pending" and order["status"] in ("on-hold", "processing"),
        email=order["billing"]["email"][:320] or None,
        phone=(order["billing"]["phone"] or order["shipping"].get("phone", ""))[:255] or None,
        number=f"#{order['number']}",
        updated_at=moment(order["date_modified_gmt"]),
        placed_at=moment(order["date_created_gmt"]),
        returned=() if status in ("pending", "cancelled") else tuple(returned),
        refunded=sum(abs(minor(each["total"], order["currency"])) for each in order["refunds"]),
        buyer_id=str(order["customer_id"]) if order["customer_id"] else None,
        lines=tuple(lines),
        codes=tuple(each["code"] for each in order["coupon_lines"]),
        total=minor(order["total"], order["currency"]),
        shipping=with_tax(order["shipping_total"], order["shipping_tax"]),
    )
    return StoreOrder(str(order["id"]), report, our_id(order), order["currency"])


def _variant_id(item: Json) -> str:
    return str(meta(item, VARIANT_MARK) or item["variation_id"] or ONLY_VARIANT)


def _status(order: Json) -> Status | None:
    """None for a cart that is still being filled in. A plugin's own status goes by the dates."""
    status = order["status"]
    if status in ("checkout-draft", "auto-draft"):
        return None
    if status == "failed":  # the shopper may try to pay again
        return "pending" if our_id(order) else "cancelled"
    if status == "processing" and not order["date_paid_gmt"]:  # cash on delivery
        return "pending"
    if status in _STATUSES:
        return _STATUSES[status]
    if order["date_completed_gmt"]:
        return "shipped"
    return "cancelled" if status == "refunded" else "paid" if order["date_paid_gmt"] else "pending"
