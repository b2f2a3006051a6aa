"""A plan, and the running bill as its promotions are applied one by one."""

from collections.abc import Iterable
from dataclasses import dataclass

from settlement.plans.cart import IndexedCart, members, total
from settlement.plans.discounts import shares
from settlement.plans.offers import Move, Take
from settlement.plans.step_budget import StepBudget, Steps


@dataclass(slots=True)
class Bill:
    """`entries` holds each promotion applied, with what it really took from each of its lines."""

    cart: IndexedCart
    meter: StepBudget
    paid: list[int]
    entries: list[tuple[Move, list[int]]]

    @classmethod
    def blank(cls, cart: IndexedCart, meter: StepBudget) -> "Bill":
        return cls(cart, meter, cart.bases.copy(), [])

    @property
    def total(self) -> int:
        return sum(self.paid)

    def copy(self) -> "Bill":
        self.meter.spent += 1 + (len(self.paid) + len(self.entries)) // 64
        return Bill(self.cart, self.meter, self.paid.copy(), self.entries.copy())

    def apply(self, move: Move) -> None:
        """A move with nothing to give is left out, so that the plan stays legal."""
        paid, floors, lines = self.paid, self.cart.floors, members(move.lines)
        if isinstance(move, Take):
            self.meter.spent += 3 + len(lines) // 4
            parts = move.shares() if move.discount else None
        else:
            self.meter.spent += 3 + len(lines)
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
            if self.meter.tick(0):
                yield
