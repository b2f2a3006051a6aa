"""Money paid back after the sale lowers a line's `paid`, so a later return cannot refund it too."""

from collections.abc import Mapping

from settlement import refund
from shop.orders.order import Order, OrderLine


def still_paid(line: OrderLine) -> int:
    """What the buyer has paid for the line and not had back."""
    return 0 if line.paid is None or line.refunded is None else line.paid - line.refunded


def paid_out(order: Order, shares: Mapping[str, int]) -> Order:
    """`shares` are by line id. A negative one takes back a payout that failed."""
    lines = tuple(_lowered(line, shares.get(line.id, 0)) for line in order.lines)
    more = sum(line.refunded or 0 for line in lines) - sum(ln.refunded or 0 for ln in order.lines)
    refunded = None if order.refunded is None else order.refunded + more
    return order.model_copy(update={"lines": lines, "refunded": refunded})


def _lowered(line: OrderLine, share: int) -> OrderLine:
    if not share or line.paid is None or line.refunded is None:
        return line
    paid = line.paid - share
    refunded = max(line.refunded, refund(paid, line.quantity, line.returned))
    news = {"paid": paid, "paid_out": line.paid_out + share, "refunded": refunded}
    return line.model_copy(update=news)
