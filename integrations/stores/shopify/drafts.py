"""A quote as a draft order that charges exactly the same."""

from collections.abc import Iterator

from integrations.stores.http_client import Json
from integrations.stores.platform import Placed, Purchase, StoreCode, minor
from integrations.stores.shopify.admin import gid, number
from integrations.stores.shopify.mapping import TAG
from language.numbers.money import to_major
from shop.model.quote import Quote, QuoteLine


def draft_for(purchase: Purchase, rounding: int = 0) -> Json:
    """Return the draft order's input, with `rounding` off the whole.

    Shopify counts only a code that it applies itself, so an imported one with limits is left to it.
    """
    quote, codes = purchase.quote, counted_codes(purchase)
    left = {each.offer_id for each in codes}
    draft: Json = {
        "lineItems": [item for line in purchase.lines for item in _items(line, quote, left)],
        "presentmentCurrencyCode": quote.currency,
        "acceptAutomaticDiscounts": False,
        "allowDiscountCodesInCheckout": False,
        "tags": [TAG + purchase.order_id],
        "note": purchase.note,
    }
    if codes:
        draft["discountCodes"] = [each.code for each in codes]
    if rounding:
        draft["appliedDiscount"] = _discount("", rounding, quote)
    if address := purchase.address:
        draft["email"] = address.email
        draft["shippingAddress"] = {
            "firstName": address.first_name,
            "lastName": address.last_name,
            "phone": address.phone or None,
            "address1": address.address_1,
            "city": address.city,
            "provinceCode": address.state or None,
            "zip": address.postcode,
            "countryCode": address.country,
        }
    if quote.shipping_status == "included" and purchase.shipped:
        fee = _money(quote.shipping, quote)
        draft["shippingLine"] = {"title": purchase.shipping_name, "priceWithCurrency": fee}
    if purchase.customer_id:
        draft["purchasingEntity"] = {"customerId": gid("Customer", purchase.customer_id)}
    return draft


def counted_codes(purchase: Purchase) -> list[StoreCode]:
    return [each for each in purchase.codes if each.imported and each.limited]


def _items(line: QuoteLine, quote: Quote, left_to_store: set[str]) -> Iterator[Json]:
    """Shopify's discount is for each unit, so 10.00 for three is one at 3.34 and two at 3.33."""
    later = sum(o.shares.get(line.id, 0) for o in quote.applied if o.id in left_to_store)
    each, dearer = divmod(line.paid + later, line.quantity)
    ours = (offer for offer in quote.applied if offer.id not in left_to_store)
    offers = ", ".join(offer.name for offer in ours if offer.shares.get(line.id))
    for quantity, price in ((dearer, each + 1), (line.quantity - dearer, each)):
        if not quantity:
            continue
        item: Json = {
            "variantId": gid("ProductVariant", line.variant_id),
            "quantity": quantity,
            "priceOverride": _money(line.unit_price, quote),
        }
        if off := line.unit_price - price:
            item["appliedDiscount"] = _discount(offers, off, quote)
        yield item


def _discount(title: str, amount: int, quote: Quote) -> Json:
    # The schema wants a Float. JSON writes up to 15 digits of one exactly as given.
    value = float(to_major(amount, quote.currency))
    return {"title": title[:255], "valueType": "FIXED_AMOUNT", "value": value}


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
