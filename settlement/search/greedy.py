"""The greedy plan, biggest discount first. No result may be worse than it."""

from operator import attrgetter

from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers
from settlement.plans.cart import total
from settlement.plans.step_budget import Steps


def biggest_offers(bill: Bill, candidates: CandidateOffers) -> Steps[None]:
    for layer, allocations in candidates.allocations.items():
        for _ in allocations[: candidates.limits[layer]]:
            biggest = max(allocations, key=attrgetter("discount"), default=None)
            if biggest is None or not biggest.discount:
                break
            bill.apply(biggest)
            allocations, before = [], allocations
            for allocation in before:
                if lines := allocation.lines & ~biggest.lines:
                    allocations.append(allocation.on(lines))
                if bill.step_budget.tick(1):
                    yield


def biggest_rebates(bill: Bill, candidates: CandidateOffers) -> Steps[None]:
    for rebates in candidates.rebates.values():
        biggest, most = rebates[0], 0
        for rebate in rebates:
            if (amount := rebate.discount(total(bill.paid, rebate.lines))) > most:
                biggest, most = rebate, amount
            if bill.step_budget.tick(2 + rebate.lines.bit_count() // 8):
                yield
        bill.apply(biggest)
