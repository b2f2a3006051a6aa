"""From a document to its cheapest legal price."""

from collections.abc import Generator, Iterator, Mapping
from typing import Any

from settlement.cart import Cart, members, total
from settlement.discounts import discount, shares, shortfall
from settlement.document import Document, Promotion, read_document
from settlement.result import Result

DEFAULT_BUDGET = 20_000
Plan = tuple[tuple[Promotion, dict[int, int]], ...]


def settle(document: Document | Mapping[str, Any], *, budget: int = DEFAULT_BUDGET) -> Result:
    steps = settle_in_steps(document, budget=budget)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            result: Result = finished.value
            return result


def settle_in_steps(
    document: Document | Mapping[str, Any], *, budget: int = DEFAULT_BUDGET
) -> Generator[None, None, Result]:
    document = read_document(document)
    cart = Cart(document)
    promotions = sorted(document.promotions, key=lambda promotion: promotion.id)
    reasons = {p.id: _reason(p, document, cart) for p in promotions}
    live = [p for p in promotions if reasons[p.id]["reason"] == "beaten"]
    best: tuple[list[int], Plan] = (cart.bases, ())
    status = "optimal"
    for step, (paid, plan) in enumerate(_plans(document, cart, live, 0, 0, cart.bases, ()), 1):
        if (sum(paid), len(plan)) < (sum(best[0]), len(best[1])):
            best = paid, plan
        if step > budget:
            status = "best_found"
            break
        if step % 100 == 0:
            yield
    paid, plan = best
    fee = 0
    if (rule := document.shipping) and (rule.free_from is None or sum(cart.bases) < rule.free_from):
        fee = rule.fee
    used = {p.id for p, _ in plan}
    columns = zip(cart.ids, cart.bases, paid, strict=True)
    return Result.model_validate(
        {
            "currency": document.currency,
            "total": sum(paid) + fee,
            "shipping": fee,
            "status": status,
            "lines": [{"id": i, "base": b, "paid": p} for i, b, p in columns],
            "applied": [
                {"id": p.id, "discount": sum(s.values()), "shares": {cart.ids[i]: s[i] for i in s}}
                for p, s in plan
            ],
            "unused": [{"id": i, **why} for i, why in reasons.items() if i not in used],
        }
    )


def _reason(promotion: Promotion, document: Document, cart: Cart) -> dict[str, Any]:
    if document.at and promotion.starts_at and document.at < promotion.starts_at:
        return {"reason": "not_started"}
    if document.at and promotion.ends_at and document.at >= promotion.ends_at:
        return {"reason": "expired"}
    if not set(promotion.requires) <= set(document.buyer_tags):
        return {"reason": "not_eligible"}
    if not (scope := cart.scope_of(promotion)):
        return {"reason": "out_of_scope"}
    if (short_by := shortfall(promotion, cart, scope)) > 0:
        return {"reason": "below_threshold", "short_by": short_by}
    return {"reason": "beaten"}


def _plans(
    document: Document,
    cart: Cart,
    live: list[Promotion],
    depth: int,
    taken: int,
    paid: list[int],
    plan: Plan,
) -> Iterator[tuple[list[int], Plan]]:
    if depth == len(document.layers) or any(p.exclusive for p, _ in plan):
        yield paid, plan
        return
    layer = document.layers[depth]
    limit = 1 if layer.basis == "remaining" else layer.limit
    basis = paid if layer.basis == "remaining" else cart.bases
    for promotion in live if sum(p.layer == layer.id for p, _ in plan) != limit else ():
        lines = cart.scope_of(promotion) & ~taken
        if promotion.layer != layer.id or not lines or (promotion.exclusive and plan):
            continue
        if amount := discount(promotion, cart, lines, total(basis, lines)):
            after, took = list(paid), {}
            parts = shares(amount, [basis[line] for line in members(lines)])
            for line, part in zip(members(lines), parts, strict=True):
                took[line] = min(part, paid[line] - cart.floors[line])
                after[line] -= took[line]
            longer = (*plan, (promotion, took))
            yield from _plans(document, cart, live, depth, taken | lines, after, longer)
    yield from _plans(document, cart, live, depth + 1, 0, paid, plan)
