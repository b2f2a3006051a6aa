"""Shopify's products and orders, as ours."""

from collections import Counter
from typing import Any

from integrations.stores.http_client import Json
from integrations.stores.platform import StoreOrder, minor
from integrations.stores.shopify.admin import number
from shop.files.formats.markup import plain_text
from shop.model.cart import Destination
from shop.model.catalog import Product, Sale, Variant
from shop.orders.order import Status
from shop.orders.reports import Returned, SoldLine, StoreReport

TAG = "zhanggui-"  # and our order's id. Shoppers can set an order's attributes, but not its tags
_PAID = ("PAID", "AUTHORIZED", "PARTIALLY_PAID", "PARTIALLY_REFUNDED", "REFUNDED")


def product_from(node: Json, variants: list[Json], currency: str) -> Product:
    image = ((node["featuredMedia"] or {}).get("preview") or {}).get("image") or {}
    on_sale = node["status"] == "ACTIVE" and node["publishedAt"] is not None
    return Product(
        id=number(node),
        title=" ".join(node["title"].split()),
        variants=tuple(_variant(each, currency) for each in variants),
        description=plain_text(node["descriptionHtml"]),
        category=node["productType"],
        brand=node["vendor"],
        tags=tuple(node["tags"]),
        url=node["onlineStoreUrl"] or "",
        image=image.get("url", ""),
        listed=on_sale and not node["requiresSellingPlan"],
    )


def _variant(node: Json, currency: str) -> Variant:
    price, before = minor(node["price"], currency), minor(node["compareAtPrice"], currency)
    tracked, left = node["inventoryItem"]["tracked"], max(node["inventoryQuantity"] or 0, 0)
    limited = tracked and node["inventoryPolicy"] == "DENY"
    options = {each["name"]: each["value"] for each in node["selectedOptions"]}
    reduced = 0 < price < before
    return Variant(
        id=number(node),
        price=before if reduced else price,
        sku=node["sku"] or "",
        options={} if options == {"Title": "Default Title"} else options,
        stock=left if limited else None,
        backorder=tracked and not limited and not left,
        sale=Sale(price) if reduced else None,
        virtual=not node["inventoryItem"]["requiresShipping"],
    )


def order_from(store_id: str, node: Json, items: list[Json]) -> StoreOrder:
    def amount(bag: Any) -> int:
        return minor(bag["shopMoney"]["amount"], node["currencyCode"])

    lines: list[SoldLine] = []
    back: Counter[tuple[str, str | None]] = Counter()
    for item in (each for each in items if each["product"]):
        discount = sum(amount(each["allocatedAmountSet"]) for each in item["discountAllocations"])
        line = SoldLine(
            product_id=number(item["product"]),
            variant_id=item["variant"] and number(item["variant"]),
            quantity=item["quantity"],
            paid=amount(item["originalTotalSet"]) - discount,
        )
        lines.append(line)
        back[line.product_id, line.variant_id] += item["quantity"] - item["currentQuantity"]
    parcels = [each for each in node["fulfillments"] if each["status"] == "SUCCESS"]
    tracking = next((info for each in parcels[::-1] for info in each["trackingInfo"]), None) or {}
    status = _status(node, parcels)
    returned = (Returned(product_id=p, variant_id=v, quantity=n) for (p, v), n in (+back).items())
    address = node["shippingAddress"] or {}
    report = StoreReport(
        status=status,
        pay_later=status == "pending",  # an order exists only once the shopper has checked out
        email=(node["email"] or "")[:320] or None,
        phone=node["phone"] or address.get("phone"),
        number=node["name"],
        updated_at=node["updatedAt"],
        placed_at=node["createdAt"],
        carrier=tracking.get("company"),
        tracking=tracking.get("number"),
        returned=() if status in ("pending", "cancelled") else tuple(returned),
        refunded=amount(node["totalRefundedSet"]),
        buyer_id=node["customer"] and number(node["customer"]),
        lines=tuple(lines),
        codes=node["discountCodes"],
        total=amount(node["totalPriceSet"]),
        shipping=amount(node["totalShippingPriceSet"]),
    )
    ours = (tag.removeprefix(TAG) for tag in node["tags"] if tag.startswith(TAG))
    return StoreOrder(
        store_id, report, next(ours, None), node["currencyCode"], destination_of(address)
    )


def destination_of(address: Json) -> Destination | None:
    if not (country := address.get("countryCodeV2")):
        return None
    return Destination(country=country, province=address["provinceCode"])


def _status(node: Json, parcels: list[Json]) -> Status:
    payment = node["displayFinancialStatus"]
    if node["cancelledAt"] or payment in ("VOIDED", "EXPIRED"):
        return "cancelled"
    if parcels:
        whole = node["displayFulfillmentStatus"] == "FULFILLED"
        return "delivered" if whole and all(each["deliveredAt"] for each in parcels) else "shipped"
    if payment == "REFUNDED":
        return "cancelled"
    return "paid" if payment in _PAID else "pending"
