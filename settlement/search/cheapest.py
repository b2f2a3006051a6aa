"""Finds the cheapest legal plan.

Base layers are independent, so each conflict group is solved alone. That plan nearly always wins,
and a lower bound proves it at once. It can lose only when a floor cuts a discount short or a rebate
covers part of the cart. Then `BranchAndBound` searches across layers.
"""

from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers
from settlement.plans.cart import IndexedCart
from settlement.plans.step_budget import StepBudget, Steps
from settlement.search.bounds import lowest_total
from settlement.search.branch_and_bound import BranchAndBound
from settlement.search.conflict_groups import ConflictGroups
from settlement.search.greedy import biggest_offers, biggest_rebates
from settlement.search.prune_coupons import prune
from settlement.search.upper_bound import UpperBound


def cheapest(
    cart: IndexedCart, candidates: CandidateOffers, step_budget: StepBudget
) -> Steps[Bill]:
    groups = ConflictGroups(step_budget)
    opening = yield from groups.opening(candidates)
    upper_bound = UpperBound(groups, step_budget)
    # Small groups first, so that one huge one cannot spend their budget.
    worth = yield from upper_bound.worth(sorted(opening, key=lambda group: len(group.allocations)))
    likely = Bill.blank(cart, step_budget)
    yield from likely.apply_all(upper_bound.plan(opening))
    best = likely.copy()
    yield from biggest_rebates(best, candidates)
    if candidates.exclusive:
        best = yield from _or_exclusive(best, candidates)

    subtotal, layers = sum(cart.bases) - worth, list(candidates.rebates.values())
    if lowest_total(subtotal, layers) < best.total:
        search = BranchAndBound(groups, opening, likely, best)
        yield from search.run(subtotal, layers)
        best = search.best
    if step_budget.cut_short:
        best = yield from _or_greedy(best, candidates)
    return (yield from prune(best))


def _or_exclusive(best: Bill, candidates: CandidateOffers) -> Steps[Bill]:
    for move in candidates.exclusive:
        alone = Bill.blank(best.cart, best.step_budget)
        yield from alone.apply_all([move])
        if (alone.total, len(alone.entries)) < (best.total, len(best.entries)):
            best = alone
    return best


def _or_greedy(best: Bill, candidates: CandidateOffers) -> Steps[Bill]:
    greedy = Bill.blank(best.cart, best.step_budget)
    yield from biggest_offers(greedy, candidates)
    yield from biggest_rebates(greedy, candidates)
    return greedy if greedy.total < best.total else best
