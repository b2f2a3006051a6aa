"""A quote as a pending order that charges exactly the same."""

from decimal import Decimal
from math import prod

from integrations.stores.http_client import Json
from integrations.stores.platform import Placed, Purchase, minor
from integrations.stores.woocommerce.mapping import MARK
from language.numbers.money import to_major
from shop.model.catalog import ONLY_VARIANT
from shop.model.quote import Quote


def order_for(purchase: Purchase) -> Json:
    """A line's total is given whole, so nothing has to divide by its quantity."""
    quote = purchase.quote
    order: Json = {
        "status": "pending",
        "currency": quote.currency,
        "customer_id": int(purchase.customer_id or 0),
        "customer_note": purchase.note,
        "meta_data": [{"key": MARK, "value": purchase.order_id}],
        "line_items": [
            {
                "product_id": line.product_id,
                "variation_id": 0 if line.variant_id == ONLY_VARIANT else line.variant_id,
                "quantity": line.quantity,
                "subtotal": str(to_major(line.unit_price * line.quantity, quote.currency)),
                "total": str(to_major(line.paid, quote.currency)),
            }
            for line in quote.lines
        ],
    }
    if quote.shipping_status == "included":
        fee = str(to_major(quote.shipping, quote.currency))
        name = purchase.shipping_name
        order["shipping_lines"] = [{"method_id": "flat_rate", "method_title": name, "total": fee}]
    if purchase.address:
        order["billing"] = purchase.address.model_dump()
        order["shipping"] = purchase.address.model_dump(exclude={"email"})
    return order


def placed_from(order: Json, quote: Quote) -> Placed:
    currency = order["currency"]
    added = 0 if quote.tax_included else minor(order["total_tax"], currency)
    return Placed(
        id=str(order["id"]),
        number=f"#{order['number']}",
        payment_url=order.get("payment_url", ""),
        currency=currency,
        total=minor(order["total"], currency) - added,
    )


def without_tax(order: Json, quote: Quote) -> Json:
    """The edit that takes tax out of the quote's amounts, at the rates that the order was given.

    The API adds tax on top of what it is sent, even in a store whose prices include it.
    """
    rates = {each["rate_id"]: each for each in order["tax_lines"]}

    def net(gross: int, item: Json) -> str:
        taxes = [rates[each["id"]] for each in item["taxes"] if each["total"] != ""]
        shares = [(Decimal(tax["rate_percent"]) / 100, tax["compound"]) for tax in taxes]
        factor = 1 + sum(share for share, compound in shares if not compound)
        factor *= prod(1 + share for share, compound in shares if compound)
        return f"{to_major(gross, quote.currency) / factor:.6f}"

    return {
        "line_items": [
            {
                "id": item["id"],
                "subtotal": net(line.unit_price * line.quantity, item),
                "total": net(line.paid, item),
            }
            for line, item in zip(quote.lines, order["line_items"], strict=False)
        ],
        "shipping_lines": [
            {"id": item["id"], "total": net(quote.shipping, item)}
            for item in order["shipping_lines"]
        ],
    }
