"""Lower bounds on the total, given what the remaining layers can take off."""

from collections.abc import Iterable, Sequence
from operator import mul

from settlement.document import WHOLE
from settlement.plans.bill import Bill
from settlement.plans.cart import members, total
from settlement.plans.offers import Rebate
from settlement.plans.step_budget import Steps

ONE = WHOLE**3  # the weight of a minor unit that no rebate reduces


def lowest_total(subtotal: int, layers: Iterable[Sequence[Rebate]]) -> int:
    """Return the least total from `subtotal`, with one rebate from each layer.

    It is exact for whole-cart rebates.
    """
    for rebates in layers:
        most = 0
        for rebate in rebates:
            most = max(most, rebate.discount(subtotal))
        subtotal -= most
    return subtotal


class LinearBound:
    """A lower bound on the total under one choice of rebates, linear in what each line pays.

    A line's weight is what one minor unit off it saves: 0.95 if it later gets 5% off. A line in
    `floored` is counted at its floor and weighs nothing. Caps and floors make the true total
    convex, so any tangent is a bound, and `fit` takes the tangent at a likely bill.
    """

    def __init__(self, rebates: Sequence[Rebate], likely: Bill, floored: int) -> None:
        cart = likely.cart
        self._likely = likely
        self._linear = list(rebates)
        # Whole-cart rebates at the end depend only on the sum, so they need no tangent.
        self.closing: list[Sequence[Rebate]] = []
        while not floored and self._linear and self._linear[-1].lines == cart.everything:
            self.closing.insert(0, [self._linear.pop()])
        self._floor = sum(cart.floors)
        self._allowance = -ONE * total(cart.floors, floored)
        self.weights = [0 if floored >> line & 1 else ONE for line in range(len(cart.ids))]

    def fit(self) -> Steps[None]:
        bill, capped = self._likely.copy(), []
        for rebate in self._linear:
            capped.append(rebate.discount(total(bill.paid, rebate.lines)) == rebate.ceiling)
            yield from bill.apply_all([rebate])
        for rebate in reversed(self._linear):
            self._pass_back(rebate, capped.pop())
            if bill.step_budget.tick(3 + rebate.lines.bit_count() // 2):
                yield

    def lowest_total(self, paid: Sequence[int], worth: int) -> int:
        """Return the least total if base layers take at most `worth`, weighted, off `paid`."""
        weighed = sum(map(mul, self.weights, paid)) - worth - self._allowance
        return max(lowest_total(max(0, -(-weighed // ONE)), self.closing), self._floor)

    def _pass_back(self, rebate: Rebate, capped: bool) -> None:
        """Turn weights on what is paid after a rebate into weights on what is paid before it."""
        lines = members(rebate.lines)
        weights = sorted(self.weights[line] for line in lines)
        heaviest, median = weights[-1], weights[len(weights) // 2]
        if capped:
            self._allowance += rebate.ceiling * heaviest
            return
        if rebate.rate < WHOLE:
            # Rounding adds up to half a minor unit, and moves less than one to or from each line.
            self._allowance += (heaviest + 1) // 2 + sum(abs(weight - median) for weight in weights)
        for line in lines:
            self.weights[line] = self.weights[line] * (WHOLE - rebate.rate) // WHOLE
