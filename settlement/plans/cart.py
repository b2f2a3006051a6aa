"""The cart as columns sorted by line id. A set of lines is a bit mask."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter

from settlement.document import Document, Promotion
from settlement.plans.step_budget import StepBudget, Steps


@lru_cache(maxsize=1024)
def members(lines: int) -> tuple[int, ...]:
    """Return the positions of the lines in a set."""
    found = []
    while lines:
        found.append(highest := lines.bit_length() - 1)
        lines ^= 1 << highest
    return tuple(reversed(found))


def total(column: Sequence[int], lines: int) -> int:
    amount = 0
    for line in members(lines):
        amount += column[line]
    return amount


class IndexedCart:
    def __init__(self) -> None:
        self.ids: list[str] = []
        self.unit_bases: list[int] = []
        self.quantities: list[int] = []
        self.bases: list[int] = []
        self.floors: list[int] = []
        self.everything = 0
        self._tagged: dict[str, int] = {}

    def fill(self, document: Document, step_budget: StepBudget) -> Steps[None]:
        for position, line in enumerate(sorted(document.lines, key=attrgetter("id"))):
            unit_base = line.unit_base(document.currency)
            self.ids.append(line.id)
            self.unit_bases.append(unit_base)
            self.quantities.append(line.quantity)
            self.bases.append(unit_base * line.quantity)
            self.floors.append(line.deposit * line.quantity)
            self.everything |= 1 << position
            for tag in line.tags:
                self._tagged[tag] = self._tagged.get(tag, 0) | 1 << position
            if step_budget.tick(3 + len(line.tags) // 4):
                yield

    def scope_of(self, promotion: Promotion) -> int:
        scope = promotion.scope
        if scope is not None and self._tagged.keys().isdisjoint(scope):
            return 0
        admitted = self.tagged(scope)
        return admitted & ~self._with_any(promotion.except_) if promotion.except_ else admitted

    def tagged(self, tags: Iterable[str] | None) -> int:
        """Return the lines with any of the tags, or every line for None."""
        return self.everything if tags is None else self._with_any(tags)

    def _with_any(self, tags: Iterable[str]) -> int:
        lines = 0
        for tag in tags:
            if tag in self._tagged:
                lines |= self._tagged[tag]
        return lines
