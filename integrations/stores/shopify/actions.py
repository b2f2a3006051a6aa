"""Cancelling, readdressing and returning a Shopify order."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal

from integrations.stores.http_client import Json
from integrations.stores.platform import PlatformRefused, refused
from integrations.stores.shopify.admin import Admin, gid, number
from integrations.stores.shopify.mapping import destination_of
from shop.after_sales.actions import Action, Receipt
from shop.model.cart import Destination
from shop.model.regions import path_of

_NOT_YET_SENT = ("UNFULFILLED", "ON_HOLD", "SCHEDULED", "OPEN")
_HAS_LEFT = "the store's order is not waiting to be shipped"
_GONE = "the store no longer has the order"
_MAX_NOTE = 300


@dataclass(frozen=True)
class ShopifyActions:
    admin: Admin

    async def order_of(self, placed_id: str) -> str | None:
        draft = (await self.admin.run("Standing", id=gid("DraftOrder", placed_id)))["draftOrder"]
        return number(draft["order"]) if draft and draft["order"] else None

    async def cancel(self, store_id: str, action: Action) -> Receipt:
        """Shopify cancels and refunds in a job, and does not cancel an order twice."""
        if (order := await self._order(store_id)) is None:
            return refused(_GONE)
        if not order["cancelledAt"]:
            if order["displayFulfillmentStatus"] not in _NOT_YET_SENT:
                return refused(_HAS_LEFT)
            note = f"Zhanggui {action.id}"
            try:
                await self.admin.run("Cancel", id=gid("Order", store_id), note=note)
            except PlatformRefused as error:  # perhaps because an earlier attempt's job is running
                return Receipt(status="pending", reason=str(error))
            order = await self._order(store_id) or order
        if not order["cancelledAt"] or Decimal(order["netPaymentSet"]["shopMoney"]["amount"]):
            return Receipt(status="pending", reason="the store has not cancelled and refunded it")
        return Receipt(status="done", reference=order["name"])

    async def destination(self, store_id: str) -> Destination | None:
        order = await self._order(store_id)
        return destination_of(order["shippingAddress"] or {}) if order else None

    async def readdress(self, store_id: str, action: Action) -> Receipt:
        """Shopify does not work out tax again, so the order must stay in its state."""
        order, new = await self._order(store_id), action.postal
        if order is None or new is None or not (old := order["shippingAddress"]):
            return refused(_GONE)
        country, state = old["countryCodeV2"], old["provinceCode"]
        if state and path_of(country, new.state) != path_of(country, state):
            return refused("the tax on the order could change")
        if old["zip"] and not new.postcode:
            return refused("the store needs a postcode")
        wanted = {"address1": new.street, "city": new.city, "zip": new.postcode or None}
        first, _, last = new.name.rpartition(" ")
        wanted |= {"firstName": first or None, "lastName": last} if new.name else {}
        wanted |= {"phone": new.phone} if new.phone else {}
        if not wanted.items() <= old.items():
            if order["cancelledAt"] or order["displayFulfillmentStatus"] not in _NOT_YET_SENT:
                return refused(_HAS_LEFT)
            kept = {name: old[name] for name in ("firstName", "lastName", "phone", "provinceCode")}
            address = kept | wanted | {"countryCode": country, "address2": None, "company": None}
            await self.admin.run("Readdress", id=gid("Order", store_id), address=address)
        return Receipt(status="done", reference=order["name"])

    async def open_return(self, store_id: str, action: Action) -> Receipt:
        """Request a return, which staff approve. It is found again by the id in its note."""
        order_id, mark = gid("Order", store_id), f"[Zhanggui {action.id}]"
        data = await self.admin.run("Returns", id=order_id)
        if data["order"] is None:
            return refused(_GONE)
        for each in data["order"]["returns"]["nodes"]:
            if any(
                mark in (line["customerNote"] or "") for line in each["returnLineItems"]["nodes"]
            ):
                return Receipt(status="done", reference=each["name"])
        wanted: Counter[str | None] = Counter()
        for line, units in action.change.units(action.order):
            wanted[line.variant_id] += units
        note, items = f"{mark} {action.change.reason}"[:_MAX_NOTE].strip(), []
        for parcel in data["returnableFulfillments"]["nodes"]:
            for each in parcel["returnableFulfillmentLineItems"]["nodes"]:
                sent = each["fulfillmentLineItem"]
                variant = sent["lineItem"]["variant"]
                if variant and (units := min(wanted[number(variant)], each["quantity"])):
                    wanted[number(variant)] -= units
                    item = {"fulfillmentLineItemId": sent["id"], "quantity": units}
                    items.append(item | {"customerNote": note})
        if not items or +wanted:
            return refused("the store does not list all of these items as returnable")
        request = {"orderId": order_id, "returnLineItems": items}
        made = await self.admin.run("RequestReturn", input=request)
        return Receipt(status="done", reference=made["returnRequest"]["return"]["name"])

    async def _order(self, store_id: str) -> Json | None:
        order: Json | None = (await self.admin.run("OrderState", id=gid("Order", store_id)))[
            "order"
        ]
        return order
