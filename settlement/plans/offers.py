"""Promotions bound to one cart.

A `CartOffer` is in a base layer, so its discount depends only on the lines that it gets. A `Rebate`
is in a remaining layer: its lines and tier are fixed, but its discount depends on all that was
applied before it.
"""

from dataclasses import dataclass

from settlement.document import AMOUNT_LIMIT, WHOLE, Promotion
from settlement.plans import discounts
from settlement.plans.cart import IndexedCart, total
from settlement.plans.step_budget import StepBudget


class CartOffer:
    def __init__(
        self,
        promotion: Promotion,
        layer: int,
        scope: int,
        cart: IndexedCart,
        step_budget: StepBudget,
    ) -> None:
        self.promotion, self.layer, self.scope = promotion, layer, scope
        self.cart, self.step_budget = cart, step_budget
        self._cap = AMOUNT_LIMIT if promotion.cap is None else promotion.cap
        self._grows = discounts.grows(promotion)
        self._counts_units = promotion.measure == "count" or not promotion.tiers
        self._steps = 4 + len(promotion.tiers) // 4 + len(promotion.formula or "") // 10
        if reward := promotion.reward:
            tags = len(reward.scope or ()) + len(reward.earned_by or ())
            self._steps += tags // 8 + 2 * scope.bit_count()

    def allocate(self, lines: int, base: int) -> "Allocation":
        most = min(self._cap, base)
        amount = min(discounts.discount(self.promotion, self.cart, lines, base), most)
        self.step_budget.spent += self._steps + (
            lines.bit_count() // 2 if self._counts_units else 0
        )
        return Allocation(self, lines, base, amount, amount if self._grows else most)


@dataclass(slots=True, eq=False)
class Allocation:
    """An offer applied to a set of lines. No subset of them would give more than `ceiling`."""

    offer: CartOffer
    lines: int
    base: int
    discount: int
    ceiling: int
    _shares: list[int] | None = None

    @property
    def promotion(self) -> Promotion:
        return self.offer.promotion

    def on(self, lines: int) -> "Allocation":
        """Return the same offer on other lines."""
        if lines == self.lines:
            return self
        bases, lost, won = self.offer.cart.bases, self.lines & ~lines, lines & ~self.lines
        self.offer.step_budget.spent += (lost | won).bit_count() // 8
        return self.offer.allocate(lines, self.base - total(bases, lost) + total(bases, won))

    def shares(self) -> list[int]:
        if self._shares is None:
            self._shares = discounts.shares(self.discount, self.offer.cart.bases, self.lines)
            self.offer.step_budget.spent += 2 + len(self._shares) // 2
        return self._shares


class Rebate:
    """Takes `rate` of what remains, up to `ceiling`. A fixed amount off is a capped 100%."""

    __slots__ = ("ceiling", "lines", "promotion", "rate")

    def __init__(self, promotion: Promotion, lines: int, cart: IndexedCart) -> None:
        self.promotion, self.lines = promotion, lines
        base = total(cart.bases, lines)
        value = discounts.tier_value(promotion, discounts.measure(promotion, cart, lines))
        if promotion.kind == "percent":
            self.rate, most = value, discounts.percent(base, value)
        else:
            self.rate, most = WHOLE, min(base, value)
        self.ceiling = most if promotion.cap is None else min(most, promotion.cap)

    def discount(self, remaining: int) -> int:
        return min(discounts.percent(remaining, self.rate), self.ceiling)


Move = Allocation | Rebate
