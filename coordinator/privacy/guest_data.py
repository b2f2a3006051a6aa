"""Erases a guest, who is known only by the email or phone on their orders."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from blackboard.store import FURTHEST
from coordinator.after_sales.guests import GuestVerifier
from coordinator.desk.desk import Desk
from coordinator.privacy.conversation_data import ConversationData
from shop.orders import Order, Orders
from shop.orders.contacts import Contacts


@dataclass(frozen=True)
class GuestData:
    orders: Orders
    guests: GuestVerifier
    conversations: ConversationData
    desk: Desk
    forget_claims: Callable[[str], Awaitable[None]]  # takes an order's id

    async def forget(self, contacts: Contacts) -> None:
        """Erase the guest. Their orders go last, so an interrupted run can be repeated.

        A signed-in buyer's order loses only its contacts, and the guests' visits that used them.
        """
        orders = await self.orders.of_contact(contacts, FURTHEST)
        await self._forget_visits(orders)
        for order in orders:
            if order.buyer_id is None:
                await self.forget_claims(order.id)
            await self.orders.forget_contacts(order.id)

    async def forget_buyer(self, buyer_id: str) -> None:
        """Erase a buyer from their orders, with the visits in which they asked as a guest."""
        await self._forget_visits(await self.orders.of_buyer(buyer_id, FURTHEST))
        await self.orders.forget(buyer_id)

    async def _forget_visits(self, orders: list[Order]) -> None:
        tickets, ids = self.desk.tickets, []
        for order in orders:
            ids += await self.guests.conversations_of(order.id)
            if order.buyer_id is None and order.conversation_id:
                ids.append(order.conversation_id)
        if not ids:
            return
        await self.conversations.erase(ids)
        await self.desk.questions.forget_conversations(ids)
        await tickets.erase([each for id_ in ids for each in await tickets.of_conversation(id_)])
        for order in orders:
            await self.guests.forget(order.id)
