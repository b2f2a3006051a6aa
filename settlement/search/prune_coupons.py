"""Drops promotions that do not lower the total, so that shoppers keep unneeded coupons."""

from settlement.plans.bill import Bill
from settlement.plans.offers import Allocation, Move, Rebate
from settlement.plans.step_budget import Steps
from settlement.search.bounds import lowest_total

# On top of the search's budget, so that a plan is trimmed even when that is spent.
EXTRA_STEPS = 1_000_000


def prune(bill: Bill) -> Steps[Bill]:
    """Drop promotions until none can go without raising the total."""
    step_budget = bill.step_budget
    step_budget.limit = step_budget.spent + EXTRA_STEPS
    if not all(any(taken) for _, taken in bill.entries):
        bill = yield from _cheaper(bill, [move for move, taken in bill.entries if any(taken)])
    while True:
        before = bill
        for index in reversed((yield from _maybe_unneeded(bill))):
            if step_budget.must_stop():
                return bill
            if index < len(bill.entries):
                moves = [move for move, _ in bill.entries]
                bill = yield from _cheaper(bill, moves[:index] + moves[index + 1 :])
        if bill is before:
            return bill


def _maybe_unneeded(bill: Bill) -> Steps[list[int]]:
    """Return the entries that a quick bound cannot show to be needed."""
    subtotal, due = sum(bill.cart.bases), bill.total
    rebates: list[list[Rebate]] = []
    for move, _ in bill.entries:
        if isinstance(move, Allocation):
            subtotal -= move.discount
        else:
            rebates.append([move])
    indexes = []
    wanted: dict[int, int] = {}  # by layer, the lines that later offers would take if they could
    for index in reversed(range(len(bill.entries))):
        move = bill.entries[index][0]
        if isinstance(move, Allocation):
            later = wanted.get(move.offer.layer, 0)
            wanted[move.offer.layer] = later | move.offer.scope
            needed = not move.lines & later and due < lowest_total(
                subtotal + move.discount, rebates
            )
        else:
            needed = due < lowest_total(subtotal, [r for r in rebates if r[0] is not move])
        if not needed:
            indexes.append(index)
        if bill.step_budget.tick(2 + len(rebates)):
            yield
    return indexes[::-1]


def _cheaper(bill: Bill, moves: list[Move]) -> Steps[Bill]:
    """Return the bill with only these promotions reapplied, or `bill` if that costs more."""
    shorter = Bill.blank(bill.cart, bill.step_budget)
    taken: dict[int, int] = {}
    for move in moves:
        if isinstance(move, Allocation):
            offer, gone = move.offer, taken.get(move.offer.layer, 0)
            allocation = move.on(offer.scope & ~gone)
            taken[offer.layer] = gone | allocation.lines if allocation.discount else gone
            shorter.apply(allocation)
        else:
            shorter.apply(move)
        if bill.step_budget.tick(2):
            yield
    return shorter if shorter.total <= bill.total else bill
