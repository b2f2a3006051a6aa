"""A cheap upper bound on discounts, so that price checks can skip most products."""

from collections.abc import Iterable

from settlement import Tier
from settlement.document import WHOLE
from shop.model.promotions import (
    Deposit,
    Discount,
    GiftRule,
    InstantOff,
    Measure,
    Offer,
    Rule,
    SalePrice,
)

_MAX_UNITS = 1000
_FORMULA_UNITS = (2, 3, 5, 10, 100)


def max_discount(offers: Iterable[Offer], price: int, major: int) -> int:
    """Return an upper bound on the discount on one unit at `price`, in any quantity."""
    deepest: dict[tuple[str, str], int] = {}  # an item gets one offer of each group or kind
    for offer in offers:
        rule = offer.rule
        slot = ("group", offer.group) if isinstance(rule, Discount) else ("kind", rule.kind)
        deepest[slot] = max(deepest.get(slot, 0), _cut(rule, price, major) + 1)  # 1 for rounding
    return sum(deepest.values())


def threshold_quantities(offers: Iterable[Offer], base: int) -> list[int]:
    """Return 1, and the quantities that just reach a threshold, where a discount is deepest."""
    quantities = {1}
    for offer in offers:
        if isinstance(rule := offer.rule, GiftRule):
            quantities.add(_units_to_reach(rule.threshold, rule.measure, base))
        if not isinstance(rule, Discount):
            continue
        quantities.update(_FORMULA_UNITS if rule.formula else (rule.n or 1,))
        if rule.reward and rule.n:
            quantities.add(rule.reward.units + (0 if offer.rewarded.labels else rule.n))
        quantities.update(_units_to_reach(tier.from_, rule.measure, base) for tier in rule.tiers)
    return sorted(quantity for quantity in quantities if 0 < quantity <= _MAX_UNITS)


def _units_to_reach(threshold: int, measure: Measure, base: int) -> int:
    return threshold if measure == "count" else -(-threshold // base)


def _cut(rule: Rule, price: int, major: int) -> int:
    match rule:
        case SalePrice():
            return max(price - rule.price, 0)
        case InstantOff():
            return price * rule.rate // WHOLE + major
        case Deposit():
            return rule.credit - rule.deposit
        case Discount(kind="nth", n=int(n), value=int(rate)):
            return price * rate // (WHOLE * n)
        case Discount(kind="bundle", n=int(n), value=int(bundle)):
            return max(price - bundle // n, 0)
        case Discount():
            return max((_tier_cut(rule, tier, price) for tier in rule.tiers), default=price)
    return 0


def _tier_cut(rule: Discount, tier: Tier, price: int) -> int:
    if rule.kind == "percent":
        return price * tier.value // WHOLE
    unit = price if rule.measure == "amount" else 1
    if rule.kind == "every":
        return tier.value * unit // tier.from_
    return tier.value // max(-(-tier.from_ // unit), 1)
