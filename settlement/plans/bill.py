"""A plan, and the running bill as its promotions are applied one by one."""

from collections.abc import Iterable
from dataclasses import dataclass

from settlement.plans.cart import IndexedCart, members, total
from settlement.plans.discounts import shares
from settlement.plans.offers import Allocation, Move
from settlement.plans.step_budget import StepBudget, Steps


@dataclass(slots=True)
class Bill:
    """What each line pays. `entries` has each applied promotion and what it took from its lines."""

    cart: IndexedCart
    step_budget: StepBudget
    paid: list[int]
    entries: list[tuple[Move, list[int]]]

    @classmethod
    def blank(cls, cart: IndexedCart, step_budget: StepBudget) -> "Bill":
        return cls(cart, step_budget, cart.bases.copy(), [])

    @property
    def total(self) -> int:
        return sum(self.paid)

    def copy(self) -> "Bill":
        self.step_budget.spent += 1 + (len(self.paid) + len(self.entries)) // 64
        return Bill(self.cart, self.step_budget, self.paid.copy(), self.entries.copy())

    def apply(self, move: Move) -> None:
        """Apply a promotion, down to each line's floor. One with no discount is not recorded."""
        paid, floors, lines = self.paid, self.cart.floors, members(move.lines)
        if isinstance(move, Allocation):
            self.step_budget.spent += 3 + len(lines) // 4
            parts = move.shares() if move.discount else None
        else:
            self.step_budget.spent += 3 + len(lines)
            amount = move.discount(total(paid, move.lines))
            parts = shares(amount, paid, move.lines) if amount else None
        if parts is None:
            return
        taken = []
        for index, line in enumerate(lines):
            part, room = parts[index], paid[line] - floors[line]
            taken.append(share := part if part < room else room)
            paid[line] -= share
        self.entries.append((move, taken))

    def apply_all(self, moves: Iterable[Move]) -> Steps[None]:
        for move in moves:
            self.apply(move)
            if self.step_budget.tick(0):
                yield
