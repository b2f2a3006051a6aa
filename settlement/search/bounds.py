"""Totals that no plan can go under, given what the remaining layers may do."""

from collections.abc import Iterable, Sequence
from operator import mul

from settlement.bill import Bill
from settlement.cart import members, total
from settlement.document import WHOLE
from settlement.meter import Steps
from settlement.offers import Rebate

ONE = WHOLE**3  # the weight of a fen that reaches the total whole


def lowest_total(subtotal: int, layers: Iterable[Sequence[Rebate]]) -> int:
    """From at least `subtotal`, with one rebate of each layer. Exact for whole-cart rebates."""
    for rebates in layers:
        most = 0
        for rebate in rebates:
            most = max(most, rebate.discount(subtotal))
        subtotal -= most
    return subtotal


class Outlook:
    """A lower bound on the total under one choice of rebates, linear in what each line pays.

    A fen off a line that later gets 5% off saves only 0.95 fen: that is the line's weight. Caps
    and floors bend the true total upwards, so any tangent is a bound. `fit` takes the one that
    touches a likely bill.
    """

    def __init__(self, rebates: Sequence[Rebate], likely: Bill) -> None:
        self._likely = likely
        self._scoped = list(rebates)
        self._closing: list[Sequence[Rebate]] = []
        while self._scoped and self._scoped[-1].lines == likely.cart.everything:
            self._closing.insert(0, [self._scoped.pop()])
        self._floor = sum(likely.cart.floors)
        self._allowance = 0
        self.size = len(rebates)
        self.weights = [ONE] * len(likely.paid)

    def fit(self, floored: int) -> Steps[None]:
        """Lines in `floored` are counted at their floors, whatever is taken off them."""
        bill, capped = self._likely.copy(), []
        for rebate in self._scoped:
            capped.append(rebate.discount(total(bill.paid, rebate.lines)) == rebate.most)
            yield from bill.apply_all([rebate])
        for rebate in reversed(self._scoped):
            self._pass_back(rebate, capped.pop())
            if bill.meter.tick(3 + rebate.lines.bit_count() // 3):
                yield
        for line in members(floored):
            self._allowance -= self.weights[line] * bill.cart.floors[line]
            self.weights[line] = 0

    def _pass_back(self, rebate: Rebate, capped: bool) -> None:
        lines = members(rebate.lines)
        weights = [self.weights[line] for line in lines]
        if capped:
            self._allowance += rebate.most * max(weights)
            return
        # Rounding adds up to half a fen, and moves under a fen to each of half the lines.
        half_fen = 0 if rebate.rate == WHOLE else max(weights)
        self._allowance += (half_fen + (max(weights) - min(weights)) * len(lines) + 1) // 2
        for line in lines:
            self.weights[line] = self.weights[line] * (WHOLE - rebate.rate) // WHOLE

    def weigh(self, paid: Sequence[int]) -> int:
        return sum(map(mul, self.weights, paid))

    def lowest_total(self, weighed: int) -> int:
        subtotal = max(0, -((self._allowance - weighed) // ONE))
        return max(lowest_total(subtotal, self._closing), self._floor)
