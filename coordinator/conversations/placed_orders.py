"""Tells a conversation that one of its quotes has become an order."""

from contextlib import suppress
from dataclasses import dataclass

from agents.entries import PlacedOrder
from blackboard.changes import Work
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
    topic_of,
)
from shop.orders import Orders

_KEPT = 10


@dataclass(frozen=True)
class PlacedOrders:
    conversations: ConversationRepository
    orders: Orders

    async def order_changed(self, work: Work) -> None:
        """Record an order once it is paid, or accepted for later payment."""
        if not work.data.get("conversation_id"):
            return
        order = await self.orders.get(work.data["order_id"])
        if not (order and order.conversation_id and order.quote and order.quote.id):
            return
        quote_id, lines = order.quote.id, order.quote.lines

        def record(edit: ConversationEdit) -> None:
            conversation = edit.conversation
            if any(each.order_id == order.id for each in conversation.ordered):
                return
            placed = PlacedOrder(
                order_id=order.id,
                number=order.label,
                quote_id=quote_id,
                product_ids=tuple(dict.fromkeys(line.product_id for line in lines)),
                after=conversation.lines,
            )
            conversation.ordered = (*conversation.ordered, placed)[-_KEPT:]
            edit.changes.notify(topic_of(conversation.id))

        if order.is_paid or (order.pay_later and order.status == "pending"):
            with suppress(UnknownConversation):  # expired or erased since
                await self.conversations.change(order.conversation_id, record)
