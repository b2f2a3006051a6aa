"""Biggest first: the plan that no result may be worse than."""

from operator import attrgetter

from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers
from settlement.plans.cart import total
from settlement.plans.step_budget import Steps


def biggest_offers(bill: Bill, menu: CandidateOffers) -> Steps[None]:
    for layer, takes in menu.takes.items():
        for _ in takes[: menu.limits[layer]]:
            biggest = max(takes, key=attrgetter("discount"), default=None)
            if biggest is None or not biggest.discount:
                break
            bill.apply(biggest)
            takes, before = [], takes
            for take in before:
                if lines := take.lines & ~biggest.lines:
                    takes.append(take.on(lines))
                if bill.meter.tick(1):
                    yield


def biggest_rebates(bill: Bill, menu: CandidateOffers) -> Steps[None]:
    for rebates in menu.rebates.values():
        biggest, most = rebates[0], 0
        for rebate in rebates:
            if (amount := rebate.discount(total(bill.paid, rebate.lines))) > most:
                biggest, most = rebate, amount
            if bill.meter.tick(2 + rebate.lines.bit_count() // 8):
                yield
        bill.apply(biggest)
