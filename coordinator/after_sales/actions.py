"""Carries out the requests that the merchant has made automatic, and records each as a ticket."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key
from coordinator.desk.keys import desk_key
from coordinator.desk.tickets import Ticket, Tickets
from shop.after_sales import ChangeRequest, Kind, judge
from shop.after_sales.actions import Action, ActionFailed, Executor, Receipt
from shop.after_sales.addresses import split_address
from shop.live import LiveShop
from shop.orders import Order, Orders

ASSISTANT = "assistant"
MAX_FAILURES = 6  # with the effects' doubling pauses, about a minute

_LOCK_TTL = timedelta(days=1)
_MAX_REMARK_LENGTH = 500

# After `failed` or `shipped`, the other system may have acted all the same.
Ending = Literal["done", "refused", "failed", "shipped", "not_allowed"]


@dataclass(frozen=True)
class ActionRunner:
    tickets: Tickets
    orders: Orders
    shops: LiveShop
    report: Callable[[str, str], None]  # the kind, and the ending
    executors: list[Executor] = field(default_factory=list)  # the first that can does it

    def can_act(self, kind: Kind, order: Order) -> bool:
        return self._executor(kind, order) is not None

    async def act(self, work: Work) -> None:
        """Handle the effect `ACT`: ask until there is a receipt, and then store the ticket.

        The order is locked meanwhile, so that its requests take turns.
        """
        ticket = Ticket.model_validate(work.data["ticket"])
        if (change := ticket.change) is None:
            raise ValueError("only a change can be carried out")
        earlier = await self.tickets.of_order(change.order_id)
        if all(each.id != ticket.id for each in earlier):
            try:
                ending, receipt = await self._attempt(ticket, change)
            except ActionFailed as error:
                if work.failures < MAX_FAILURES:
                    raise
                ending, receipt = "failed", Receipt(status="pending", reason=str(error))
            await self.tickets.save(self._ended(ticket, ending, receipt), tell=True)
            self.report(change.kind, ending)
        await self._unlock(change.order_id, ticket.id)

    def _executor(self, kind: Kind, order: Order) -> Executor | None:
        return next((each for each in self.executors if each.supports(kind, order)), None)

    async def _attempt(self, ticket: Ticket, change: ChangeRequest) -> tuple[Ending, Receipt]:
        """Judge the request by the order and policy as they are now, and by the time of its yes."""
        repeat = await self._lock(change.order_id, ticket.id)
        shop, order = await self.shops.fresh(), await self.orders.get(change.order_id)
        executor = self._executor(change.kind, order) if order else None
        unsent = Receipt(status="refused")
        if order is None or executor is None:
            return "failed" if repeat else "not_allowed", unsent
        verdict = judge(change, order, shop, ticket.opened_at, guest="guest" in ticket.details)
        # An earlier attempt may be what cancelled or returned it, and then only its receipt lacks.
        ours = repeat and verdict.reason == ("returned" if change.sends_back else "cancelled")
        if verdict.reason == "shipped":
            return "shipped", unsent
        if not ours and (verdict.decision != "automatic" or await self._is_asked_twice(change)):
            return "failed" if repeat else "not_allowed", unsent

        postal = split_address(change.address, shop.shipping) if change.address else None
        receipt = await executor.carry_out(
            Action(id=ticket.id, order=order, change=change, refund=verdict.refund, postal=postal)
        )
        if receipt.status == "pending":
            raise ActionFailed("pending")
        if receipt.status == "done" and change.kind == "cancel":
            after: Order | None = await self.orders.cancel_unshipped(order.id)
        else:
            after = await self.orders.get(order.id)
        if not change.sends_back and after and after.status in ("shipped", "delivered"):
            return "shipped", receipt
        return receipt.status, receipt

    async def _is_asked_twice(self, change: ChangeRequest) -> bool:
        """Return whether some of these goods are in an earlier return or exchange that stands."""
        lines = {item.line_id for item in change.items}
        for ticket in await self.tickets.of_order(change.order_id) if change.sends_back else ():
            other = ticket.change
            if other and other.sends_back and ticket.outcome not in ("declined", "withdrawn"):
                theirs = {item.line_id for item in other.items}
                if not lines or not theirs or lines & theirs:
                    return True
        return False

    def _ended(self, ticket: Ticket, ending: Ending, receipt: Receipt) -> Ticket:
        facts = {"automatic": ending, "cause": receipt.reason, "reference": receipt.reference}
        remarks = {name: text[:_MAX_REMARK_LENGTH] for name, text in facts.items() if text}
        ticket = ticket.model_copy(update={"details": ticket.details | remarks})
        if ending != "done":
            return ticket
        note = receipt.note[:_MAX_REMARK_LENGTH]
        return ticket.closed("done", ASSISTANT, self.tickets.clock(), note)

    async def _lock(self, order_id: str, ticket_id: str) -> bool:
        """Take the order's lock, and return whether an earlier attempt had taken it."""

        def decide(records: list[Record], changes: Changes) -> bool:
            if records[0].value is None:
                changes.put(records[0].key, ticket_id, _LOCK_TTL)
            elif records[0].value != ticket_id:
                raise ActionFailed("another request on this order is under way")
            return records[0].value == ticket_id

        return await self.tickets.store.update([_lock_key(order_id)], decide)

    async def _unlock(self, order_id: str, ticket_id: str) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            if records[0].value == ticket_id:
                changes.delete(records[0].key)

        await self.tickets.store.update([_lock_key(order_id)], decide)


def _lock_key(order_id: str) -> Key:
    return desk_key(f"acting-on/{order_id}")
