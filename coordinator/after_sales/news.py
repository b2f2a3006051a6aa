"""Brings the outcome of a ticket back to the chat."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from agents.entries import Signal
from agents.request_notices import OUTCOME, News
from blackboard.changes import Changes, Work
from coordinator.after_sales.actions import ASSISTANT
from coordinator.after_sales.requests import written
from coordinator.conversations.repository import UnknownConversation
from coordinator.desk.keys import DESK
from coordinator.desk.tickets import Ticket, Tickets, UnknownTicket
from coordinator.turns import Turns
from shop.after_sales.warehouse import PRETEND
from shop.orders import Order, Orders

_WHILE_WITH_STAFF = timedelta(seconds=20)


@dataclass(frozen=True)
class TicketNews:
    tickets: Tickets
    orders: Orders
    turns: Turns

    async def send(self, work: Work) -> None:
        """Handle the effect `NEWS`. It waits for staff to hand back, and lapses on a reopening."""
        with suppress(UnknownTicket, UnknownConversation):  # expired or erased since
            ticket = await self.tickets.get(work.data["ticket_id"])
            if ticket.status != work.data["status"]:
                return
            await self._record_cancellation(ticket)
            chat = await self.turns.conversations.get(work.data["conversation_id"])
            news = await self._news(ticket)
            theirs = chat.id == ticket.conversation_id or chat.buyer_id == (ticket.buyer_id or "")
            if news.kind == "address" and not theirs:  # the note may repeat the address
                news = news.model_copy(update={"note": ""})
            signal = Signal(id=work.id, kind=OUTCOME, data=news.model_dump(mode="json"))
            if not await self.turns.signal(chat.id, signal):
                changes = Changes(DESK)
                changes.schedule(work, self.tickets.clock() + _WHILE_WITH_STAFF)
                await self.tickets.store.commit(changes)

    async def _record_cancellation(self, ticket: Ticket) -> None:
        """Take staff's "done" as a receipt, unless a store or a later report knows better."""
        if not (ticket.change and ticket.changed_at and ticket.outcome == "done"):
            return
        order = await self.orders.get(ticket.change.order_id) if _cancels(ticket) else None
        in_store = order is not None and (order.hosted or order.number)
        if order and not in_store and (order.as_of is None or order.as_of <= ticket.changed_at):
            await self.orders.cancel_unshipped(order.id)

    async def _news(self, ticket: Ticket) -> News:
        change, details = ticket.change, ticket.details
        order = await self.orders.get(change.order_id) if change else None
        if ticket.status == "open":
            ending = details["automatic"]
        elif ticket.changed_by == ASSISTANT and details.get("automatic") == "done":
            ending = "carried_out"
        else:
            ending = ticket.outcome or "closed"
        left = order is not None and order.status in ("shipped", "delivered")
        return News(
            ending="done_but_shipped" if ending == "done" and left and _cancels(ticket) else ending,
            kind=change.kind if change else None,
            order=order.label if order else details.get("order", ""),
            note=ticket.note,
            refund=self._refund(ticket, order) if order else None,
            pretend=details.get("reference") == PRETEND,
        )

    def _refund(self, ticket: Ticket, order: Order) -> int | None:
        """Return the refund, unless a payout or a reported return has changed it since the yes."""
        refund = ticket.change.refund(order) if ticket.change else None
        shown = written(refund, order, self.turns.runner.shops.current)
        return refund if shown == ticket.details.get("refund") else None


def _cancels(ticket: Ticket) -> bool:
    return ticket.change is not None and ticket.change.kind == "cancel"
