"""A quote as a guest's cart, from which the store tells its own shipping and tax at an address."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from html import unescape

from integrations.stores.http_client import Json
from integrations.stores.platform import (
    PlatformDown,
    PlatformRefused,
    Preview,
    Purchase,
    Storefront,
    StoreRate,
    minor,
)
from integrations.stores.woocommerce.rest import Rest
from integrations.stores.woocommerce.rules import PICKUP
from shop.model.catalog import ONLY_VARIANT
from shop.model.quote import QuoteLine


async def preview(rest: Rest, purchase: Purchase, front: Storefront) -> Preview | None:
    if (address := purchase.address) is None:
        return None
    token = await _filled(rest, purchase)

    async def sent_to(place: Json) -> Json:
        addresses = {"shipping_address": place, "billing_address": place}
        return dict((await rest.cart(token, "update-customer", **addresses)).body)

    home = {"country": front.country, "state": front.state, "postcode": "", "city": ""}
    at_home = await sent_to(home) if front.taxes_by_address else None
    cart = await sent_to(address.model_dump(include={"address_1", *home}))
    ratios = None
    if at_home and len(cart["items"]) == len(at_home["items"]) == len(purchase.quote.lines):
        prices = zip(purchase.quote.lines, _prices(cart), _prices(at_home), strict=True)
        ratios = {line.id: Fraction(there, here) for line, there, here in prices if here}
    return Preview(_cheapest(cart, purchase, front), ratios)


def variation_id(line: QuoteLine) -> str | None:
    return None if line.variant_id == ONLY_VARIANT else line.variant_id.partition("/")[0]


async def attributes(rest: Rest, line: QuoteLine, purchase: Purchase) -> dict[str, str]:
    """Return an "any size" line's options. One that products share goes by its slugs."""
    if not (chosen := purchase.choices.get(line.id)):
        return {}
    product = await rest.get(f"products/{line.product_id}", _fields="attributes")
    written = {}
    for each in product["attributes"] if product else ():
        if (value := chosen.get(unescape(each["name"]))) is None:
            continue
        if each["id"]:
            path = f"products/attributes/{each['id']}/terms"
            terms = await rest.all(path, _fields="name,slug", product=line.product_id)
            slugs = {unescape(term["name"]): term["slug"] for term in terms}
            written[each["slug"]] = slugs.get(value, value)
        else:
            written[each["name"]] = value
    return written


async def _filled(rest: Rest, purchase: Purchase) -> str:
    """Return the token of a new cart that has the quote's goods and the store's codes."""
    if not (token := (await rest.cart(None)).headers.get("cart-token")):
        raise PlatformDown("the Store API gave no cart token")
    for line in purchase.quote.lines:
        chosen = (await attributes(rest, line, purchase)).items()
        await rest.cart(
            token,
            "add-item",
            id=int(variation_id(line) or line.product_id),
            quantity=line.quantity,
            variation=[{"attribute": name, "value": value} for name, value in chosen],
        )
    for each in purchase.codes:
        with suppress(PlatformRefused):  # the order is where a code is judged
            await rest.cart(token, "apply-coupon", code=each.code)
    return str(token)


def _prices(cart: Json) -> list[int]:
    totals = (each["totals"] for each in cart["items"])
    return [int(each["line_total"]) + int(each["line_total_tax"]) for each in totals]


def _cheapest(cart: Json, purchase: Purchase, front: Storefront) -> StoreRate | None:
    """Return the sum of each parcel's cheapest delivery. A store with no methods charges none."""
    chosen = []

    def fee(rate: Json) -> int:
        digits = int(rate["price"]) + (int(rate["taxes"]) if front.tax_included else 0)
        return minor(Decimal(digits).scaleb(-rate["currency_minor_unit"]), front.currency)

    if not cart["needs_shipping"]:
        return StoreRate(fee=0, name=purchase.shipping_name, method="flat_rate")
    for parcel in cart["shipping_rates"] or [{"shipping_rates": ()}]:
        offered = [each for each in parcel["shipping_rates"] if each["method_id"] not in PICKUP]
        if not offered:
            return None
        chosen.append(min(offered, key=fee))
    first = chosen[0]
    method = f"{first['method_id']}:{first['instance_id']}"
    return StoreRate(fee=sum(map(fee, chosen)), name=unescape(first["name"]), method=method)
