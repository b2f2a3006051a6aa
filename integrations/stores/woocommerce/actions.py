"""Cancelling, readdressing and returning a WooCommerce order."""

from dataclasses import dataclass
from decimal import Decimal
from html import escape

from integrations.stores.address import State
from integrations.stores.http_client import Json, ServerError
from integrations.stores.platform import refused
from integrations.stores.woocommerce.mapping import meta, refunded_item
from integrations.stores.woocommerce.rest import Rest
from integrations.stores.woocommerce.settings import StoreSettings, address_format
from language.numbers.money import format_money
from shop.after_sales.actions import Action, Receipt
from shop.model.cart import Destination

_NOT_YET_SENT = ("pending", "failed", "on-hold", "processing")
_TRACKING = "_wc_shipment_tracking_items"  # where the common plugins note a parcel
_BEFORE = "_zhanggui_before_readdress"
_HAS_LEFT = "the store's order is not waiting to be shipped"


@dataclass(frozen=True)
class WooCommerceActions:
    rest: Rest
    settings: StoreSettings

    async def order_of(self, placed_id: str) -> str:
        return placed_id

    async def cancel(self, store_id: str, action: Action) -> Receipt:
        """A paid order is refunded in full, which WooCommerce lets happen only once."""
        if (order := await self.rest.get(f"orders/{store_id}")) is None:
            return refused("the store no longer has the order")
        owed = order["date_paid_gmt"] and _left_to_refund(order)
        if (
            order["status"] in ("cancelled", "refunded", "trash")
            and not order["date_completed_gmt"]
        ):
            return (
                refused("it is cancelled in the store, but not refunded") if owed else _done(order)
            )
        if _has_left(order):
            return refused(_HAS_LEFT)
        if owed:
            return await self._refund(order, action)
        if order["refunds"]:  # the payment provider has yet to answer
            return Receipt(status="pending")
        order = await self.rest.write("PUT", f"orders/{store_id}", {"status": "cancelled"})
        return _done(order) if order["status"] == "cancelled" else refused(_HAS_LEFT)

    async def _refund(self, order: Json, action: Action) -> Receipt:
        method, path = order["payment_method"], f"orders/{order['id']}/refunds"
        gateway = await self.rest.get(f"payment_gateways/{method}") if method else None
        if gateway is None or "refunds" not in gateway["method_supports"]:
            return refused("its payment method cannot refund by itself")
        back = [item for each in await self.rest.all(path) for item in each["line_items"]]
        items = []
        for item in order["line_items"]:
            earlier = sum(
                abs(each["quantity"]) for each in back if refunded_item(each) == item["id"]
            )
            items.append({"id": item["id"], "quantity": item["quantity"] - earlier})
        if not order["refunds"]:  # itemised, so that the store's tax reports follow
            sold = (*order["line_items"], *order["shipping_lines"], *order.get("fee_lines", ()))
            items = [*map(_refunded_whole, sold)]
        refund = {"amount": str(_left_to_refund(order)), "reason": f"Zhanggui {action.id}"}
        try:
            await self.rest.write("POST", path, refund | {"line_items": items, "api_refund": True})
        except ServerError as error:
            if "woocommerce_rest_cannot_create_order_refund" not in error.text:
                raise
            return refused("the store or its payment provider declined the refund")
        return _done(order)

    async def destination(self, store_id: str) -> Destination | None:
        order = await self.rest.get(f"orders/{store_id}", _fields="shipping")
        if order is None or not (country := order["shipping"]["country"]):
            return None
        form = address_format(country, await self.settings.states(country))
        return form.destination(country, order["shipping"]["state"], order["shipping"]["city"])

    async def readdress(self, store_id: str, action: Action) -> Receipt:
        """WooCommerce works out tax again at any edit, so one that changes the total is undone."""
        path = f"orders/{store_id}"
        if (order := await self.rest.get(path)) is None or action.postal is None:
            return refused("the store no longer has the order")
        if (wanted := await self._fields(order, action)) is None:
            return refused("the store needs a state or postcode that the address lacks")
        before = meta(order, _BEFORE)
        if not (isinstance(before, dict) and before["action"] == action.id):
            if _has_left(order):
                return refused(_HAS_LEFT)
            before = {"action": action.id, "total": order["total"], "shipping": order["shipping"]}
            edit = {"shipping": wanted, "meta_data": [{"key": _BEFORE, "value": before}]}
            order = await self.rest.write("PUT", path, edit)
        if order["total"] != before["total"]:
            await self.rest.write("PUT", path, {"shipping": before["shipping"]})
        elif wanted.items() <= order["shipping"].items():
            return _done(order)
        return refused("the tax on the order would change")

    async def _fields(self, order: Json, action: Action) -> Json | None:
        new, old = action.postal, order["shipping"]
        if new is None:
            return None
        form = address_format(old["country"], await self.settings.states(old["country"]))
        state = form.state(old["country"], new.state)
        if (form.states and form.needs_state and state is None) or not form.takes(new.postcode):
            return None
        fields = {"address_1": new.street, "address_2": "", "company": "", "city": new.city}
        fields |= {"state": (state or State(new.state, "")).code, "postcode": new.postcode}
        first, _, last = new.name.rpartition(" ")
        fields |= {"first_name": first or last, "last_name": first and last} if new.name else {}
        return fields | ({"phone": new.phone} if new.phone else {})

    async def open_return(self, store_id: str, action: Action) -> Receipt:
        """WooCommerce has no returns of its own, so this is a note on the order."""
        order, path = await self.rest.get(f"orders/{store_id}"), f"orders/{store_id}/notes"
        if order is None or order["status"] in ("cancelled", "refunded", "trash"):
            return refused("the store's order is cancelled or refunded")
        mark = f"[Zhanggui {action.id}]"
        if not any(mark in each["note"] for each in await self.rest.all(path)):
            units = action.change.units(action.order)
            parts = [f"{line.title} {line.sku} × {count}" for line, count in units]
            if action.refund is not None:
                parts.append(f"Refund: {format_money(action.refund, order['currency'], 'en')}")
            note = "\n".join(["Return requested:", *parts, action.change.reason])
            await self.rest.write("POST", path, {"note": f"{escape(note.strip())}\n{mark}"})
        return _done(order)


def _done(order: Json) -> Receipt:
    return Receipt(status="done", reference=f"#{order['number']}")


def _has_left(order: Json) -> bool:
    return order["status"] not in _NOT_YET_SENT or bool(meta(order, _TRACKING))


def _left_to_refund(order: Json) -> Decimal:
    return Decimal(order["total"]) - sum(abs(Decimal(each["total"])) for each in order["refunds"])


def _refunded_whole(item: Json) -> Json:
    taxes = [{"id": each["id"], "refund_total": each["total"] or 0} for each in item["taxes"]]
    whole = {"id": item["id"], "refund_total": item["total"], "refund_tax": taxes}
    return whole | ({"quantity": item["quantity"]} if "quantity" in item else {})
