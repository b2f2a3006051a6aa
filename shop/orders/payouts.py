"""Applies payouts to an order's lines, so that a later return cannot refund them again."""

from collections.abc import Mapping

from settlement import refund
from shop.orders.order import Order, OrderLine


def still_paid(line: OrderLine) -> int:
    """Return what the buyer has paid for the line and not had back."""
    return 0 if line.paid is None or line.refunded is None else line.paid - line.refunded


def paid_out(order: Order, shares: Mapping[str, int]) -> Order:
    """Return the order with `shares` paid back, by line id. A negative share undoes a payout."""
    lines = tuple(_lowered(line, shares.get(line.id, 0)) for line in order.lines)
    more = sum(line.refunded or 0 for line in lines) - sum(ln.refunded or 0 for ln in order.lines)
    refunded = None if order.refunded is None else order.refunded + more
    return order.model_copy(update={"lines": lines, "refunded": refunded})


def _lowered(line: OrderLine, share: int) -> OrderLine:
    if not share or line.paid is None or line.refunded is None:
        return line
    paid = line.paid - share
    refunded = max(line.refunded, refund(paid, line.quantity, line.returned))
    updates = {"paid": paid, "paid_out": line.paid_out + share, "refunded": refunded}
    return line.model_copy(update=updates)
