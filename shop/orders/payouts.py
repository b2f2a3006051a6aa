"""Applies payouts to an order, and tells them from the refunds that a store or export reports.

A payout lowers its lines, so that a later return cannot refund it again. The merchant may pay it as
a refund in the store, or by another route, and a store reports only the sum of its refunds. So a
refund is taken for a payout only if their amounts are equal.
"""

from collections.abc import Mapping

from settlement import refund
from shop.orders.order import Order, OrderLine


def still_paid(line: OrderLine) -> int:
    """Return what the buyer has paid for the line and not had back."""
    return 0 if line.paid is None or line.refunded is None else line.paid - line.refunded


def paid_out(order: Order, shares: Mapping[str, int]) -> Order:
    """Return the order with `shares` paid back, by line id. Negative shares undo a payout."""
    lines = tuple(_lowered(line, shares.get(line.id, 0)) for line in order.lines)
    more = sum(line.refunded or 0 for line in lines) - sum(ln.refunded or 0 for ln in order.lines)
    refunded = None if order.refunded is None else order.refunded + more
    after = order.model_copy(update={"lines": lines, "refunded": refunded})
    amount, payouts = _paid_out(after) - _paid_out(order), _unmatched(order)
    seen = order.payouts_in_refunds
    if amount > 0:
        payouts.append(amount)
    elif -amount in payouts:
        payouts.remove(-amount)
    else:
        seen = max(seen + amount, 0)
    return after.model_copy(update={"payouts": tuple(payouts), "payouts_in_refunds": seen})


def with_refunded(order: Order, refunded: int) -> Order:
    """Return the order with the sum of refunds that a store or an export now reports."""
    rise = refunded - (order.refunded or 0)
    return _matched(_matched(order).model_copy(update={"refunded": refunded}), rise)


def refunded_apart(order: Order) -> int:
    """Return the refunds that are for no line and are no payout: the least, if that is unclear."""
    order = _matched(order)
    doubtful = sum(_unmatched(order)) if has_unclear_refund(order) else 0
    return order.refunded_apart + max(_unexplained(order) - doubtful, 0)


def has_unclear_refund(order: Order) -> bool:
    """Return whether the refunds since a payout are large enough to hold it, but are not it."""
    order = _matched(order)
    return any(payout <= _unexplained(order) for payout in _unmatched(order))


def _matched(order: Order, rise: int = 0) -> Order:
    """Count as refunded the payouts that equal the latest refund, or all the unexplained ones."""
    payouts, unexplained = _unmatched(order), _unexplained(order)
    for amount in (unexplained, rise):
        if 0 < amount <= unexplained and amount in (*payouts, sum(payouts)):
            left = payouts if amount in payouts else [amount]
            left.remove(amount)
            seen = order.payouts_in_refunds + amount
            return order.model_copy(update={"payouts": tuple(left), "payouts_in_refunds": seen})
    return order


def _unexplained(order: Order) -> int:
    on_lines = sum(line.refunded or 0 for line in order.lines)
    return (order.refunded or 0) - on_lines - order.payouts_in_refunds - order.refunded_apart


def _unmatched(order: Order) -> list[int]:
    """Return the payouts not yet seen in the refunds. Those stored without a list count as one."""
    unlisted = _paid_out(order) - order.payouts_in_refunds - sum(order.payouts)
    return [*order.payouts, unlisted] if unlisted > 0 else [*order.payouts]


def _paid_out(order: Order) -> int:
    return sum(line.paid_out for line in order.lines)


def _lowered(line: OrderLine, share: int) -> OrderLine:
    if not share or line.paid is None or line.refunded is None:
        return line
    paid = line.paid - share
    refunded = max(line.refunded, refund(paid, line.quantity, line.returned))
    updates = {"paid": paid, "paid_out": line.paid_out + share, "refunded": refunded}
    return line.model_copy(update=updates)
