"""A quick bound on how deep promotions can cut, so that most products need no settling to check."""

from collections.abc import Iterable

from settlement import Tier
from settlement.document import WHOLE
from shop.promotions.offers import Deposit, Discount, InstantOff, Offer, Rule, SalePrice


def deepest_cut(offers: Iterable[Offer], price: int, major: int) -> int:
    """No less than can come off one unit, in any quantity of one product that costs `price`."""
    return sum(_cut(offer.rule, price, major) + 1 for offer in offers)  # 1 covers any rounding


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
