"""From a document to its result."""

from collections.abc import Generator, Mapping
from typing import Any

from settlement.bill import Bill
from settlement.cart import Cart, members
from settlement.document import Document, Shipping, read_document
from settlement.meter import Meter, Steps
from settlement.offers import Take, read_menu, unused
from settlement.result import Applied, Result, SettledLine
from settlement.search.cheapest import cheapest

DEFAULT_BUDGET = 1_000_000


def settle(document: Document | Mapping[str, Any], *, budget: int = DEFAULT_BUDGET) -> Result:
    """The cheapest legal price, or the best found in `budget` steps. Raises InvalidDocument."""
    steps = settle_in_steps(document, budget=budget)
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        result: Result = finished.value
        return result


def settle_in_steps(
    document: Document | Mapping[str, Any], *, budget: int = DEFAULT_BUDGET
) -> Generator[None, None, Result]:
    """As `settle`, but yields about once a millisecond, so that other work can run between."""
    document = read_document(document)
    meter, cart = Meter(budget), Cart()
    yield from cart.fill(document, meter)
    menu = yield from read_menu(document, cart, meter)
    bill = yield from cheapest(cart, menu, meter)
    applied = yield from _applied(bill)
    for promotion in applied:
        del menu.reasons[promotion.id]
    lines = []
    for name, base, paid in zip(cart.ids, cart.bases, bill.paid, strict=True):
        lines.append(SettledLine(id=name, base=base, paid=paid))
        if meter.tick(3):
            yield
    shipping = _shipping(document.shipping, cart)
    return Result(
        currency=document.currency,
        total=bill.total + shipping,
        shipping=shipping,
        status="best_found" if meter.cut_short else "optimal",
        lines=tuple(lines),
        applied=tuple(applied),
        unused=tuple([why or unused(name, "beaten") for name, why in menu.reasons.items()]),
    )


def _applied(bill: Bill) -> Steps[list[Applied]]:
    applied = []
    for move, taken in bill.entries:
        promotion = move.offer.promotion if isinstance(move, Take) else move.promotion
        ids = map(bill.cart.ids.__getitem__, members(move.lines))
        shares = dict(zip(ids, taken, strict=True))
        applied.append(Applied(id=promotion.id, discount=sum(taken), shares=shares))
        if bill.meter.tick(4 + len(taken) // 4):
            yield
    return applied


def _shipping(rule: Shipping | None, cart: Cart) -> int:
    if rule is None or (rule.free_from is not None and sum(cart.bases) >= rule.free_from):
        return 0
    return rule.fee
