"""Opens a ticket for staff when an order is flagged."""

from dataclasses import dataclass

from blackboard.changes import Work
from coordinator.desk.tickets import Tickets
from shop.orders import Orders


@dataclass(frozen=True)
class OrderTickets:
    orders: Orders
    tickets: Tickets

    async def order_changed(self, work: Work) -> None:
        """Open a ticket for the order's flags.

        The order is read again, so an erased buyer stays out.
        """
        flags = work.data.get("flags")
        if not flags or (order := await self.orders.get(work.data["order_id"])) is None:
            return
        details = {"order": order.label}
        for kind in dict.fromkeys(flag["type"] for flag in flags):
            details[kind] = ", ".join(flag["id"] for flag in flags if flag["type"] == kind)
        ticket = {"topic": "order_flagged", "details": details, "uncapped": True}
        owner = order.model_dump(include={"buyer_id", "conversation_id"})
        await self.tickets.open(work._replace(data=ticket | owner))
