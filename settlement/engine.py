"""The engine's entry points."""

from collections.abc import Generator, Mapping
from typing import Any

from settlement.document import Document, Shipping, read_document
from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers, unused
from settlement.plans.cart import IndexedCart, members
from settlement.plans.step_budget import StepBudget, Steps
from settlement.result import Applied, Result
from settlement.search.cheapest import cheapest

DEFAULT_BUDGET = 1_000_000


def settle(document: Document | Mapping[str, Any], *, budget: int = DEFAULT_BUDGET) -> Result:
    """Return the cheapest legal price, or the best found in `budget` steps.

    Raise InvalidDocument if the document breaks a rule or a limit.
    """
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
    step_budget, cart = StepBudget(budget), IndexedCart()
    yield from cart.fill(document, step_budget)
    candidates = CandidateOffers(cart, step_budget)
    yield from candidates.fill(document)
    bill = yield from cheapest(cart, candidates, step_budget)
    applied = yield from _applied(bill)
    for promotion in applied:
        del candidates.ruled_out[promotion.id]
    columns = zip(cart.ids, cart.bases, bill.paid, strict=True)
    shipping = _shipping(document.shipping, cart)
    return Result.model_validate(
        {
            "currency": document.currency,
            "total": bill.total + shipping,
            "shipping": shipping,
            "status": "best_found" if step_budget.cut_short else "optimal",
            "lines": [{"id": name, "base": base, "paid": paid} for name, base, paid in columns],
            "applied": applied,
            "unused": [why or unused(name, "beaten") for name, why in candidates.ruled_out.items()],
        }
    )


def _applied(bill: Bill) -> Steps[list[Applied]]:
    applied, ids = [], bill.cart.ids
    for move, taken in bill.entries:
        shares = {ids[line]: taken[index] for index, line in enumerate(members(move.lines))}
        applied.append(Applied(id=move.promotion.id, discount=sum(taken), shares=shares))
        if bill.step_budget.tick(4 + len(taken) // 4):
            yield
    return applied


def _shipping(rule: Shipping | None, cart: IndexedCart) -> int:
    if rule is None or (rule.free_from is not None and sum(cart.bases) >= rule.free_from):
        return 0
    return rule.fee
