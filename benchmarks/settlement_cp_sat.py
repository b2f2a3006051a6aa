"""Sale-day carts as a CP-SAT model: the baseline, and a second opinion on every total.

The solver gets the easier problem. It leaves out shares and floors, and applies the whole-cart
member rate and red packet afterwards, which is exact on the plain sale-day carts only.
"""

from collections import Counter
from itertools import combinations
from typing import Any

from ortools.sat.python import cp_model

from settlement import Document, Promotion


def build(document: Document) -> cp_model.CpModel:
    """Maximises the base layers' discount."""
    model = cp_model.CpModel()
    discounts = []
    for layer in document.layers:
        promotions = [p for p in document.promotions if p.layer == layer.id]
        if layer.basis == "base" and promotions:
            discounts += _layer(model, document, promotions, layer.limit)
    model.maximize(sum(discounts))
    return model


def solve(model: cp_model.CpModel, document: Document, seconds: float) -> tuple[int, bool]:
    """The total, and whether it was proven."""
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2  # several times faster here than the default
    solver.parameters.max_time_in_seconds = seconds
    proven = solver.solve(model) == cp_model.OPTIMAL
    total = sum(line.unit_price * line.quantity for line in document.lines)
    total -= round(solver.objective_value)
    for layer in document.layers:
        if layer.basis == "remaining":
            [promotion] = [p for p in document.promotions if p.layer == layer.id]
            value = promotion.tiers[0].value
            total -= value if promotion.kind == "off" else (total * value + 5000) // 10000
    return total, proven


def _layer(
    model: cp_model.CpModel, document: Document, promotions: list[Promotion], limit: int | None
) -> list[Any]:
    # Lines in the very same scopes are always taken together, so they count as one.
    base: Counter[tuple[str, ...]] = Counter()
    for line in document.lines:
        admitted_by = tuple(p.id for p in promotions if set(line.tags) & set(p.scope or ()))
        base[admitted_by] += line.unit_price * line.quantity
    used = {p.id: model.new_bool_var("") for p in promotions}
    rank = {p.id: model.new_int_var(0, len(promotions), "") for p in promotions}
    takes = {name: {lot: model.new_bool_var("") for lot in base if name in lot} for name in used}
    if limit is not None:
        model.add(sum(used.values()) <= limit)
    for lot in base:
        takers = {name: takes[name][lot] for name in lot}
        model.add_at_most_one(takers.values())
        for name, take in takers.items():
            model.add_implication(take, used[name])
            model.add_bool_or(takers.values()).only_enforce_if(used[name])
    for first, second in combinations(takes, 2):
        if shared := sorted(takes[first].keys() & takes[second].keys()):
            earlier = model.new_bool_var("")
            model.add(rank[first] < rank[second]).only_enforce_if(earlier)
            model.add(rank[first] > rank[second]).only_enforce_if(~earlier)
            for lot in shared:
                model.add_bool_or([~earlier, ~used[first], ~takes[second][lot]])
                model.add_bool_or([earlier, ~used[second], ~takes[first][lot]])
    discounts = []
    for promotion in promotions:
        lots = takes[promotion.id]
        subtotal = sum(base[lot] * take for lot, take in lots.items())
        most = sum(base[lot] for lot in lots)
        discounts.append(_discount(model, promotion, subtotal, most, used[promotion.id]))
    return discounts


def _discount(
    model: cp_model.CpModel, promotion: Promotion, subtotal: Any, most: int, used: Any
) -> Any:
    first = promotion.tiers[0]
    model.add(subtotal >= first.from_ * used)
    if promotion.kind == "every":
        times = model.new_int_var(0, most // first.from_, "")
        model.add(times * first.from_ <= subtotal)
        return times * first.value
    if promotion.kind == "percent":
        amount = model.new_int_var(0, most, "")
        model.add(amount * 10000 <= subtotal * first.value + 5000)
        return amount
    if len(promotion.tiers) == 1:
        return used * first.value
    met = [(model.new_bool_var(""), tier) for tier in promotion.tiers]
    model.add(sum(is_met for is_met, _ in met) == used)
    model.add(subtotal >= sum(is_met * tier.from_ for is_met, tier in met))
    return sum(is_met * tier.value for is_met, tier in met)
