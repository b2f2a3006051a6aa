"""Biggest first: the plan that no result may be worse than."""

from operator import attrgetter

from settlement.bill import Bill
from settlement.cart import total
from settlement.meter import Steps
from settlement.offers import Menu


def biggest_offers(bill: Bill, menu: Menu) -> Steps[None]:
    for layer, offers in menu.offers.items():
        free = bill.cart.everything
        for _ in offers[: menu.limits[layer]]:
            takes = []
            for offer in offers:
                if offer.scope & free:
                    takes.append(offer.take(offer.scope & free))
                if bill.meter.tick(1):
                    yield
            biggest = max(takes, key=attrgetter("discount"), default=None)
            if biggest is None or not biggest.discount:
                break
            bill.apply(biggest)
            free &= ~biggest.lines


def biggest_rebates(bill: Bill, menu: Menu) -> Steps[None]:
    for rebates in menu.rebates.values():
        biggest, most = rebates[0], 0
        for rebate in rebates:
            if (amount := rebate.discount(total(bill.paid, rebate.lines))) > most:
                biggest, most = rebate, amount
            if bill.meter.tick(2 + rebate.lines.bit_count() // 8):
                yield
        bill.apply(biggest)
