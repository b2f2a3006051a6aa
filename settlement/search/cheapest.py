"""The cheapest legal plan.

Base layers do not see each other, so each contest's best takes are found alone. That plan is
nearly always the winner, and a bound says so at once. It can lose only when a floor swallows
part of a discount or a rebate covers part of the cart; then `Proof` searches across layers.
"""

from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers
from settlement.plans.cart import IndexedCart
from settlement.plans.step_budget import StepBudget, Steps
from settlement.search.bounds import lowest_total
from settlement.search.branch_and_bound import Proof
from settlement.search.conflict_groups import ConflictGroups
from settlement.search.greedy import biggest_offers, biggest_rebates
from settlement.search.prune_coupons import trim
from settlement.search.upper_bound import UpperBound


def cheapest(cart: IndexedCart, menu: CandidateOffers, meter: StepBudget) -> Steps[Bill]:
    contests = ConflictGroups(meter)
    opening = yield from contests.opening(menu)
    appraiser = UpperBound(contests, meter)
    # Small contests first, so that one huge one cannot spend their budget.
    worth = yield from appraiser.worth(sorted(opening, key=lambda contest: len(contest.takes)))
    likely = Bill.blank(cart, meter)
    yield from likely.apply_all(appraiser.plan(opening))
    best = likely.copy()
    yield from biggest_rebates(best, menu)
    if menu.exclusive:
        best = yield from _or_exclusive(best, menu)

    subtotal, layers = sum(cart.bases) - worth, list(menu.rebates.values())
    if lowest_total(subtotal, layers) < best.total:
        proof = Proof(contests, opening, likely, best)
        yield from proof.run(subtotal, layers)
        best = proof.best
    if meter.cut_short:
        best = yield from _or_greedy(best, menu)
    return (yield from trim(best))


def _or_exclusive(best: Bill, menu: CandidateOffers) -> Steps[Bill]:
    for move in menu.exclusive:
        alone = Bill.blank(best.cart, best.meter)
        yield from alone.apply_all([move])
        if (alone.total, len(alone.entries)) < (best.total, len(best.entries)):
            best = alone
    return best


def _or_greedy(best: Bill, menu: CandidateOffers) -> Steps[Bill]:
    greedy = Bill.blank(best.cart, best.meter)
    yield from biggest_offers(greedy, menu)
    yield from biggest_rebates(greedy, menu)
    return greedy if greedy.total < best.total else best
