"""A quote as a draft order that charges exactly the same."""

from collections.abc import Iterator

from integrations.stores.http_client import Json
from integrations.stores.platform import Placed, Purchase, minor
from integrations.stores.shopify.admin import gid, number
from integrations.stores.shopify.mapping import TAG
from language.numbers.money import to_major
from shop.model.quote import Quote, QuoteLine


def draft_for(purchase: Purchase) -> Json:
    """Return the draft order's input. It reserves no stock, or a guest could hold it all."""
    quote = purchase.quote
    draft: Json = {
        "lineItems": [item for line in quote.lines for item in _items(line, quote)],
        "presentmentCurrencyCode": quote.currency,
        "acceptAutomaticDiscounts": False,
        "allowDiscountCodesInCheckout": False,
        "tags": [TAG + purchase.order_id],
        "note": purchase.note,
    }
    if quote.shipping_status == "included":
        fee = _money(quote.shipping, quote)
        draft["shippingLine"] = {"title": purchase.shipping_name, "priceWithCurrency": fee}
    if purchase.customer_id:
        draft["purchasingEntity"] = {"customerId": gid("Customer", purchase.customer_id)}
    return draft


def _items(line: QuoteLine, quote: Quote) -> Iterator[Json]:
    """Shopify's discount is for each unit, so 10.00 for three is one at 3.34 and two at 3.33."""
    each, dearer = divmod(line.paid, line.quantity)
    offers = ", ".join(offer.name for offer in quote.applied if offer.shares.get(line.id))
    for quantity, price in ((dearer, each + 1), (line.quantity - dearer, each)):
        if not quantity:
            continue
        item: Json = {
            "variantId": gid("ProductVariant", line.variant_id),
            "quantity": quantity,
            "priceOverride": _money(line.unit_price, quote),
        }
        if off := line.unit_price - price:
            item["appliedDiscount"] = {
                "title": offers[:255],
                "valueType": "FIXED_AMOUNT",
                # The schema wants a Float. JSON writes up to 15 digits of one exactly as given.
                "value": float(to_major(off, quote.currency)),
            }
        yield item


def _money(amount: int, quote: Quote) -> Json:
    return {"amount": str(to_major(amount, quote.currency)), "currencyCode": quote.currency}


def placed_from(node: Json, quote: Quote) -> Placed:
    currency = node["presentmentCurrencyCode"]
    total, tax = (
        minor(node[name]["presentmentMoney"]["amount"], currency)
        for name in ("totalPriceSet", "totalTaxSet")
    )
    return Placed(
        id=number(node),
        payment_url=node["invoiceUrl"] or "",
        currency=currency,
        total=total if quote.tax_included else total - tax,
    )
