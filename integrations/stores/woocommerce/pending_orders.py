"""A quote as a pending order that charges exactly the same."""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import prod
from urllib.parse import quote as quote_url

from integrations.stores.http_client import Json
from integrations.stores.platform import (
    Placed,
    PlatformRefused,
    Purchase,
    StoreRate,
    minor,
    rounding_slack,
)
from integrations.stores.woocommerce.carts import attributes, variation_id
from integrations.stores.woocommerce.mapping import MARK, VARIANT_MARK
from integrations.stores.woocommerce.rest import Rest
from language.numbers.money import to_major
from language.places.subdivisions import unaccented
from shop.model.quote import Quote, QuoteLine

_NUDGES = 3


@dataclass(frozen=True)
class PendingOrders:
    rest: Rest

    async def place(self, purchase: Purchase, earlier: Placed | None) -> Placed:
        order = await self.rest.get(f"orders/{earlier.id}") if earlier else None
        order = order or await self.rest.write("POST", "orders", await self._order_for(purchase))
        try:
            order = await self._with_codes(order, purchase)
            return placed_from(await self._as_quoted(order, purchase), purchase.quote)
        except PlatformRefused:
            await self._edit(order, {"status": "cancelled"})
            raise

    async def _order_for(self, purchase: Purchase) -> Json:
        """A line's total is given whole, so nothing has to divide by its quantity."""
        quote = purchase.quote
        order: Json = {
            "status": "pending",
            "currency": quote.currency,
            "customer_id": int(purchase.customer_id or 0),
            "customer_note": purchase.note,
            "meta_data": [{"key": MARK, "value": purchase.order_id}],
            "line_items": [await self._item(line, purchase) for line in purchase.lines],
        }
        if quote.shipping_status == "included" and purchase.shipped:
            rate = purchase.rate or StoreRate(
                fee=0, name=purchase.shipping_name, method="flat_rate"
            )
            method, _, instance = rate.method.partition(":")
            fee = str(to_major(quote.shipping, quote.currency))
            line = {"method_id": method, "instance_id": instance, "method_title": rate.name}
            order["shipping_lines"] = [line | {"total": fee}]
        if purchase.address:
            order["billing"] = purchase.address.model_dump()
            order["shipping"] = purchase.address.model_dump(exclude={"email"})
        return order

    async def _item(self, line: QuoteLine, purchase: Purchase) -> Json:
        currency, chosen = purchase.quote.currency, await attributes(self.rest, line, purchase)
        marks = {_meta_key(name): value for name, value in chosen.items()}
        marks |= {VARIANT_MARK: line.variant_id} if marks else {}
        return {
            "product_id": line.product_id,
            "variation_id": variation_id(line) or 0,
            "quantity": line.quantity,
            "subtotal": str(to_major(_full_price(line), currency)),
            "total": str(to_major(line.paid, currency)),
            "meta_data": [{"key": key, "value": value} for key, value in marks.items()],
        }

    async def _with_codes(self, order: Json, purchase: Purchase) -> Json:
        """Have the store judge and count the codes that it has too. This resets each total."""
        if not purchase.codes or order["coupon_lines"]:
            return order
        if purchase.quote.tax_included and order["tax_lines"]:
            order = await self._edit(order, _amounts(order, purchase.quote))
        for codes in (purchase.codes, [each for each in purchase.codes if each.imported]):
            try:
                lines = [{"code": each.code} for each in codes]
                return await self._edit(order, {"coupon_lines": lines}) if lines else order
            except PlatformRefused:
                if all(each.imported for each in codes):
                    raise
        return order

    async def _as_quoted(self, order: Json, purchase: Purchase) -> Json:
        """Set the quote's amounts, and move the dearest line until the store's rounding agrees.

        An order that already comes to the quote's total is left as the store divided it.
        """
        quote, nudge = purchase.quote, 0
        for done in range(_NUDGES + 1):
            excess = placed_from(order, quote).total - quote.total
            nudge -= excess if done else 0
            if not excess or abs(nudge) > rounding_slack(purchase):
                break
            order = await self._edit(order, _amounts(order, quote, nudge))
        return order

    async def _edit(self, order: Json, edit: Json) -> Json:
        return await self.rest.write("PUT", f"orders/{order['id']}", edit)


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


def _meta_key(attribute: str) -> str:
    """Return an attribute's name as WordPress makes a slug of it."""
    words = re.findall(r"\w+", unaccented(attribute).replace("'", "").lower())
    return quote_url("-".join(words)).lower()


def _full_price(line: QuoteLine) -> int:
    return max(line.unit_price * line.quantity, line.paid)


def _amounts(order: Json, quote: Quote, nudge: int = 0) -> Json:
    """Return the edit that sets the quote's amounts, less any tax that they include.

    The API adds tax on top of what it is sent, even in a store whose prices include it.
    """
    rates = {each["rate_id"]: each for each in order["tax_lines"]} if quote.tax_included else {}
    dearest = max(quote.lines, key=lambda line: line.paid)

    def net(gross: int, item: Json) -> str:
        taxes = [rates[t["id"]] for t in item["taxes"] if t["total"] != "" and t["id"] in rates]
        shares = [(Decimal(tax["rate_percent"]) / 100, tax["compound"]) for tax in taxes]
        factor = 1 + sum(share for share, compound in shares if not compound)
        factor *= prod(1 + share for share, compound in shares if compound)
        return f"{to_major(gross, quote.currency) / factor:.6f}"

    def line_item(line: QuoteLine, item: Json) -> Json:
        moved = nudge if line is dearest else 0
        full = _full_price(line) + (moved if _full_price(line) == line.paid else 0)
        return {
            "id": item["id"],
            "subtotal": net(full, item),
            "total": net(line.paid + moved, item),
        }

    return {
        "line_items": [*map(line_item, quote.lines, order["line_items"])],
        "shipping_lines": [
            {"id": item["id"], "total": net(quote.shipping, item)}
            for item in order["shipping_lines"]
        ],
    }
