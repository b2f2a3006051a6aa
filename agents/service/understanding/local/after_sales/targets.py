"""Finds the orders that a clause means. Where its words could mean several, it names them all."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from typing import NamedTuple

from agents.service.after_sales.goods import NamedGoods, described
from agents.service.understanding.local.after_sales.clauses import Clause
from agents.service.understanding.state import ReadingContext
from shop.orders import Order

_STATUSES = {
    "unshipped": ("pending", "paid"), "pending": ("pending",), "shipped": ("shipped",),
    "delivered": ("delivered",),
}  # fmt: skip
_DAYS_AGO = {"today": 0, "yesterday": 1}
_AFTER_SHIPPING = frozenset(("return", "exchange", "either", "invoice"))


class Target(NamedTuple):
    """One order, or those `among` which the shopper must choose."""

    order: str = ""
    among: tuple[str, ...] = ()


def find_targets(
    clause: Clause,
    beside: Sequence[Clause],
    message: Sequence[Clause],
    discussed: Sequence[str],
    context: ReadingContext,
) -> list[Target]:
    """Return a target for each order that the clause, or else the clauses beside it, point to."""
    listed = [each for each in beside if not clause.numbers or each.says_only()]
    pool = sorted((clause, *listed), key=lambda each: each.span.start)
    kept = {number for each in message if each.keeps for number in each.numbers}
    numbers = tuple(dict.fromkeys(n for each in pool for n in each.numbers if n not in kept))
    if numbers and (clause.numbers or "other" not in clause.pointers):
        for_all = clause.numbers or clause.says_only() or "every" in clause.pointers
        return [Target(number) for number in numbers] if for_all else [target_of(numbers)]
    orders = list(context.orders)
    pointers = clause.pointers or [name for each in pool for name in each.pointers]
    sends_back = any(cue.kind in _AFTER_SHIPPING for each in message for cue in each.cues)
    named = _by_goods(clause, pool, context) or (_but_for(message, orders) if sends_back else [])
    others = _named_beside(message) or set(discussed)
    groups = named or ([orders] if pointers and orders else [])
    groups = [_pointed(group, pointers, others, context) for group in groups]
    if "every" in pointers and len(groups) == 1 and not (named and sends_back):
        shown = [each for each in groups[0] if each.label in discussed]
        groups = [[order] for order in (shown if shown[1:] else _live(groups[0], sends_back))]
    return [target_of([order.label for order in group]) for group in groups]


def target_of(labels: Sequence[str]) -> Target:
    return Target(labels[0]) if len(labels) == 1 else Target(among=tuple(labels))


def _by_goods(clause: Clause, pool: Sequence[Clause], context: ReadingContext) -> list[list[Order]]:
    """Return the orders that hold the goods named: a group for each in a list, or else one."""
    orders, other = context.orders, "other" in clause.pointers
    goods = clause.goods or ([] if other else [name for each in pool for name in each.goods])
    groups = [_holding(name, orders) for name in goods]
    meant = [order for order in orders if groups and all(order in each for each in groups)]
    # Beside "the other", or in another clause, a name may be of what is to stay.
    if other or not (meant and clause.goods):
        if not goods or (clause.goods and clause.lists_goods):
            return groups
        meant = [order for order in orders if any(order in each for each in groups)]
    nameless = [] if clause.goods else [each for each in pool if not each.goods]
    hinted = [order for each in nameless for order in described(each.rest, orders, context.shop)]
    return [[order for order in orders if order in meant or order in hinted]]


def _holding(goods: NamedGoods, orders: Sequence[Order]) -> list[Order]:
    return [order for order in orders if order.label in dict(goods.lines)]


def _but_for(message: Sequence[Clause], orders: Sequence[Order]) -> list[list[Order]]:
    """Return the order from which all but some goods go back."""
    kept = (name for each in message if each.excepts for name in each.goods)
    found = [order for name in kept for order in _holding(name, orders) if order.lines[1:]]
    return [found[:1]] if len({order.id for order in found}) == 1 else []


def _pointed(
    orders: list[Order], pointers: Sequence[str], others: set[str], context: ReadingContext
) -> list[Order]:
    zone = context.shop.profile.timezone
    for name in sorted(pointers, key=lambda name: name in ("latest", "earliest")):
        if name in _STATUSES:
            kept = [order for order in orders if order.status in _STATUSES[name]]
        elif name in _DAYS_AGO:
            day = context.today - timedelta(_DAYS_AGO[name])
            kept = [order for order in orders if _is_on(order.placed_at, day, zone)]
            kept = kept or [order for order in orders if _is_on(order.delivered_at, day, zone)]
        elif name == "other":
            kept = [order for order in orders if order.label not in others]
        else:
            kept = {"latest": orders[:1], "earliest": orders[-1:]}.get(name, orders)
        orders = kept or orders
    return orders


def _is_on(moment: datetime | None, day: date, zone: tzinfo) -> bool:
    return moment is not None and moment.astimezone(zone).date() == day


def _named_beside(message: Sequence[Clause]) -> set[str]:
    """Return the orders beside which one is "the other": those to keep, or else any named."""
    clauses = [each for each in message if "other" not in each.pointers]
    clauses = [each for each in clauses if each.keeps and each.points] or clauses
    holding = {label for each in clauses for goods in each.goods for label, _ in goods.lines}
    return holding.union(*(each.numbers for each in clauses))


def _live(orders: list[Order], sends_back: bool) -> list[Order]:
    """Return those that "all my orders" can mean."""
    over = ("pending", "paid") if sends_back else ("delivered",)
    return [order for order in orders if order.status not in (*over, "cancelled")] or orders
