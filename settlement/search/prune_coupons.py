"""A shopper keeps every coupon that the total does not need."""

from settlement.plans.bill import Bill
from settlement.plans.offers import Move, Rebate, Take
from settlement.plans.step_budget import Steps
from settlement.search.bounds import lowest_total

# On top of the search's budget, so that a plan is trimmed even when that is spent.
ALLOWANCE = 1_000_000


def trim(bill: Bill) -> Steps[Bill]:
    """Drops promotions until none can go without raising the total."""
    meter = bill.meter
    meter.budget = meter.spent + ALLOWANCE
    if not all(any(taken) for _, taken in bill.entries):
        bill = yield from _cheaper(bill, [move for move, taken in bill.entries if any(taken)])
    while True:
        before = bill
        for index in reversed((yield from _suspects(bill))):
            if meter.must_stop():
                return bill
            if index < len(bill.entries):
                moves = [move for move, _ in bill.entries]
                bill = yield from _cheaper(bill, moves[:index] + moves[index + 1 :])
        if bill is before:
            return bill


def _suspects(bill: Bill) -> Steps[list[int]]:
    """The entries that a quick bound cannot show to be needed."""
    subtotal, due = sum(bill.cart.bases), bill.total
    rebates: list[list[Rebate]] = []
    for move, _ in bill.entries:
        if isinstance(move, Take):
            subtotal -= move.discount
        else:
            rebates.append([move])
    suspects = []
    wanted: dict[int, int] = {}  # by layer, the lines that later offers would take if they could
    for index in reversed(range(len(bill.entries))):
        move = bill.entries[index][0]
        if isinstance(move, Take):
            later = wanted.get(move.offer.layer, 0)
            wanted[move.offer.layer] = later | move.offer.scope
            needed = not move.lines & later and due < lowest_total(
                subtotal + move.discount, rebates
            )
        else:
            needed = due < lowest_total(subtotal, [r for r in rebates if r[0] is not move])
        if not needed:
            suspects.append(index)
        if bill.meter.tick(2 + len(rebates)):
            yield
    return suspects[::-1]


def _cheaper(bill: Bill, moves: list[Move]) -> Steps[Bill]:
    """The bill for these promotions alone, each taking what lines it now can, unless dearer."""
    shorter = Bill.blank(bill.cart, bill.meter)
    taken: dict[int, int] = {}
    for move in moves:
        if isinstance(move, Take):
            offer, gone = move.offer, taken.get(move.offer.layer, 0)
            take = move.on(offer.scope & ~gone)
            taken[offer.layer] = gone | take.lines if take.discount else gone
            shorter.apply(take)
        else:
            shorter.apply(move)
        if bill.meter.tick(2):
            yield
    return shorter if shorter.total <= bill.total else bill
