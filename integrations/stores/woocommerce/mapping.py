"""WooCommerce's products and orders, as ours."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta
from html import unescape
from urllib.parse import unquote

from integrations.stores.http_client import Json
from integrations.stores.platform import StoreOrder, minor
from shop.files.catalogs.variants import with_default
from shop.files.formats.markup import plain_text
from shop.model.catalog import ONLY_VARIANT, PARENT_POOL, Product, Sale, Variant
from shop.orders.order import Status
from shop.orders.reports import Returned, SoldLine, StoreReport

MARK = "zhanggui_order"  # the key of the order's meta data that holds our order's id
_STATUSES: dict[str, Status] = {
    "pending": "pending",
    "on-hold": "pending",
    "processing": "paid",
    "completed": "shipped",
    "cancelled": "cancelled",
    "trash": "cancelled",
}


def product_from(node: Json, variations: list[Json], currency: str) -> Product:
    variants = tuple(
        _variant(each, str(each["id"]), node, currency)
        for each in variations
        if each["status"] == "publish"
    )
    variants = with_default(variants, _defaults(node))
    categories = _names(node["categories"])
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
        listed=sold_here and node["status"] == "publish" and node["catalog_visibility"] != "hidden",
        sold_individually=node.get("sold_individually", False),
    )


def _defaults(node: Json) -> dict[str, str]:
    """The default options by attribute. The API gives a global attribute's as its slug."""
    stated = {each["name"]: _slug(each["option"]) for each in node.get("default_attributes", ())}
    return {
        each["name"]: option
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
    ends = _moment(node["date_on_sale_to_gmt"])  # the sale's last second
    sale = Sale(
        reduced, _moment(node["date_on_sale_from_gmt"]), ends and ends + timedelta(seconds=1)
    )
    counted = parent if node["manage_stock"] == "parent" else node
    return Variant(
        id=variant_id,
        price=price,
        sku=node["sku"],
        options={} if node is parent else {a["name"]: a["option"] for a in node["attributes"]},
        stock=_stock(counted),
        stock_pool=PARENT_POOL if node["manage_stock"] == "parent" else "",
        backorder=counted["stock_status"] == "onbackorder",
        sale=sale if 0 < reduced < price else None,
    )


def _stock(node: Json) -> int | None:
    if node["stock_status"] == "outofstock":
        return 0
    limited = node["manage_stock"] and node["backorders"] == "no"
    return max(int(node["stock_quantity"] or 0), 0) if limited else None


def _moment(gmt: str | None) -> datetime | None:
    return datetime.fromisoformat(gmt).replace(tzinfo=UTC) if gmt else None


def our_id(order: Json) -> str | None:
    return next((str(each["value"]) for each in order["meta_data"] if each["key"] == MARK), None)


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
    for item in (item for refund in refunds for item in refund["line_items"]):
        back[str(item["product_id"]), _variant_id(item)] += abs(item["quantity"])
    returned = (Returned(product_id=p, variant_id=v, quantity=n) for (p, v), n in (+back).items())
    report = StoreReport(
        status=status,
        number=f"#{order['number']}",
        updated_at=_moment(order["date_modified_gmt"]),
        placed_at=_moment(order["date_created_gmt"]),
        returned=() if status in ("pending", "cancelled") else tuple(returned),
        refunded=sum(abs(minor(each["total"], order["currency"])) for each in order["refunds"]),
        buyer_id=str(order["customer_id"]) if order["customer_id"] else None,
        lines=tuple(lines),
        codes=tuple(each["code"] for each in order["coupon_lines"]),
        total=minor(order["total"], order["currency"]),
        shipping=with_tax(order["shipping_total"], order["shipping_tax"]),
    )
    return StoreOrder(report, our_id(order), order["currency"])


def _variant_id(item: Json) -> str:
    return str(item["variation_id"]) if item["variation_id"] else ONLY_VARIANT


def _status(order: Json) -> Status | None:
    """None for a cart that is still being filled in. A plugin's own status goes by the dates."""
    status = order["status"]
    if status in ("checkout-draft", "auto-draft"):
        return None
    if status == "failed":  # the shopper may try to pay again
        return "pending" if our_id(order) else "cancelled"
    if status in _STATUSES:
        return _STATUSES[status]
    if order["date_completed_gmt"]:
        return "shipped"
    return "cancelled" if status == "refunded" else "paid" if order["date_paid_gmt"] else "pending"
