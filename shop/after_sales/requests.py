"""What a shopper asks to have done to one order."""

from pydantic import Field

from settlement import refund
from shop.frozen import Frozen
from shop.model.after_sales import Kind
from shop.orders import Order, OrderLine


class Item(Frozen):
    line_id: str
    quantity: int = Field(1, ge=1)


class ChangeRequest(Frozen):
    kind: Kind
    order_id: str
    items: tuple[Item, ...] = ()  # of a return or exchange; none is all that the buyer still has
    address: str = ""  # as the shopper wrote it
    wanted: str = ""  # in exchange
    reason: str = ""
    faulty: bool = False  # damaged, or not what was ordered

    @property
    def sends_back(self) -> bool:
        return self.kind in ("return", "exchange")

    def units(self, order: Order) -> list[tuple[OrderLine, int]]:
        """Return the lines that it is about, each with its units that have not yet come back."""
        asked = {item.line_id: item.quantity for item in self.items} if self.sends_back else {}
        counted = (
            (line, min(line.quantity - line.returned, asked.get(line.id, line.quantity)))
            for line in order.lines
            if not asked or line.id in asked
        )
        return [(line, units) for line, units in counted if units > 0]

    def refund(self, order: Order) -> int | None:
        """Return what a return adds to the order's refunds, or None if that is unknown.

        It is unknown, too, once the order has had a refund that its lines do not account for.
        """
        units = self.units(order)
        explained = order.refunded_apart + sum(
            (line.refunded or 0) + (line.paid_out if order.number else 0) for line in order.lines
        )
        if self.kind != "return" or not units or (order.paid_at is None and not order.is_paid):
            return None
        if order.refunded is None or order.refunded > explained:
            return None
        total = 0
        for line, count in units:
            if line.paid is None or line.refunded is None:
                return None
            owed = refund(line.paid, line.quantity, line.returned + count)
            total += max(owed - line.refunded, 0)
        return total
