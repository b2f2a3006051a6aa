"""Carries out after-sales requests in the store."""

from dataclasses import dataclass

from integrations.stores.checkout.attempts import Attempts
from integrations.stores.notices import Notices
from integrations.stores.platform import (
    PermissionMissing,
    Platform,
    PlatformDown,
    PlatformRefused,
    refused,
)
from shop.after_sales.actions import Action, ActionFailed, Receipt
from shop.live import LiveShop
from shop.model.after_sales import Kind
from shop.model.cart import Destination
from shop.model.regions import path_of
from shop.orders import Order


@dataclass(frozen=True)
class StoreExecutor:
    platform: Platform
    shops: LiveShop
    attempts: Attempts
    notices: Notices

    def supports(self, kind: Kind, order: Order) -> bool:
        in_store = order.hosted or self._own_id(order) is not None
        return in_store and kind in ("cancel", "address", "return")

    async def carry_out(self, action: Action) -> Receipt:
        try:
            return await self._carry_out(action)
        except (PermissionMissing, PlatformRefused) as error:
            return refused(str(error))
        except PlatformDown as error:
            raise ActionFailed(str(error)) from error

    async def _carry_out(self, action: Action) -> Receipt:
        actions, order, kind = self.platform.actions, action.order, action.change.kind
        placed = (await self.attempts.get(order.id)).placed
        store_id = await actions.order_of(placed.id) if placed else self._own_id(order)
        if store_id is None:
            if placed and kind == "cancel" and await self.platform.withdraw(placed.id):
                return Receipt(status="done")
            return refused("the store has no such order")
        if kind == "cancel":
            return await actions.cancel(store_id, action)
        if kind == "address":
            return await self._readdress(store_id, action)
        receipt = await actions.open_return(store_id, action)
        if receipt.status == "done" and not self.platform.lists_returns:
            await self.notices.add(order.id, "return", receipt.reference)
        return receipt

    async def _readdress(self, store_id: str, action: Action) -> Receipt:
        """Change an address only where shipping is known to cost the same."""
        if (new := action.postal) is None:
            return refused("the address could not be split into fields")
        old = await self.platform.actions.destination(store_id)
        if old is None or new.country not in ("", old.country):
            return refused("the order is not shipped to that country")
        shop, to = self.shops.current, Destination(country=old.country, province=new.state or None)
        to = to.model_copy(update={"city": new.city[:64]})
        row = shop.shipping.row_for(to)
        same_state = path_of(old.country, old.province) == path_of(old.country, new.state)
        unknown = row is None or (row.fee is None and shop.store.imported)
        if row != shop.shipping.row_for(old) or (unknown and old.province and not same_state):
            return refused("shipping to the new address is on other terms")
        return await self.platform.actions.readdress(store_id, action)

    def _own_id(self, order: Order) -> str | None:
        """Return the store's id in that of an order placed outside the chat."""
        name, _, store_id = order.id.partition("-")
        return store_id if name == self.platform.name and store_id.isdecimal() else None
