"""The orders and requests that are this shopper's, loaded once for a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from agents.after_sales import FiledRequest, GuestOrders
from agents.agent import Turn
from agents.entries import PlacedOrder
from shop.orders import Order, Orders
from shop.orders.lookup import RECENT, bare_number, find_order

Failure = Literal["unknown", "limited"]


@dataclass(frozen=True)
class OrderAccess:
    """The only way from a chat to an order. Another's order is treated as one that is absent."""

    orders: Orders
    guests: GuestOrders

    async def of(self, turn: Turn, placed: Sequence[PlacedOrder] = ()) -> list[Order]:
        """Return the buyer's orders, and those verified or `placed` in this chat, newest first."""
        own = await self.orders.of_buyer(turn.buyer_id, RECENT) if turn.buyer_id else []
        here = [await self.orders.get(each.order_id) for each in placed[-RECENT:]]
        guests = (order for order in here if order and order.buyer_id is None)
        found = {order.id: order for order in (*own, *await self.guests.verified(turn), *guests)}
        return sorted(
            found.values(),
            key=lambda o: o.placed_at.timestamp() if o.placed_at else 0,
            reverse=True,
        )


@dataclass
class ShopperRecords:
    access: OrderAccess
    turn: Turn
    orders: list[Order]
    filed: list[FiledRequest]  # newest first
    discussed: tuple[str, ...]  # the numbers of the orders that "it" may mean
    _failed: dict[tuple[str, str], Failure] = field(default_factory=dict)

    async def find(self, number: str) -> Order | None:
        buyer_id, orders = self.turn.buyer_id, self.access.orders
        return (await find_order(number, (), buyer_id, self.orders, orders))[1]

    async def verify(self, number: str, contact: str) -> Order | Failure:
        """Try a number and a contact. The same guess counts once in a turn."""
        guess = bare_number(number), contact
        found = self._failed.get(guess) or await self.access.guests.verify(
            self.turn, number, contact
        )
        if isinstance(found, Order):
            self.orders.insert(0, found)
        else:
            self._failed[guess] = found
        return found

    async def shop_has_orders(self) -> bool:
        return bool((await self.access.orders.page(None, 1, None)).orders)

    def is_guest_for(self, order: Order) -> bool:
        return self.turn.buyer_id is None or order.buyer_id != self.turn.buyer_id

    def about(self, number: str) -> list[FiledRequest]:
        """Return the requests on an order. With no number, this chat's that name none."""
        return [
            each
            for each in self.filed
            if bare_number(each.details.get("order", "")) == bare_number(number)
            and (number or each.conversation_id == self.turn.conversation_id)
        ]

    def note(self, filed: FiledRequest) -> None:
        """Let the turn's later requests see one that was just filed or changed."""
        self.filed = [filed, *(each for each in self.filed if each.id != filed.id)]
