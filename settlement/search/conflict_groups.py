"""Offers of one layer that compete for lines."""

from dataclasses import dataclass

from settlement.plans.candidates import CandidateOffers
from settlement.plans.offers import Allocation, CartOffer
from settlement.plans.step_budget import StepBudget, Steps


@dataclass(slots=True, eq=False)
class ConflictGroup:
    """Allocations that share lines, or a `limit` on how many may be used.

    A choice in one group never changes another.
    """

    lines: int
    limit: int | None
    allocations: list[Allocation]
    ceiling: int


class ConflictGroups:
    """Builds and memoises conflict groups, whichever order of promotions leads to them."""

    def __init__(self, step_budget: StepBudget) -> None:
        self._step_budget = step_budget
        self._known: dict[tuple[int, int, int | None], list[ConflictGroup]] = {}
        self._lots: dict[int, int] = {}
        self._allocations: dict[tuple[CartOffer, int], Allocation] = {}

    def opening(self, candidates: CandidateOffers) -> Steps[list[ConflictGroup]]:
        groups = []
        for layer, allocations in candidates.allocations.items():
            if len(allocations) == 1:
                groups.append(
                    ConflictGroup(allocations[0].lines, None, allocations, allocations[0].ceiling)
                )
            else:
                self._lots[layer] = yield from self._one_line_per_lot(allocations)
                groups += yield from self._split(allocations, candidates.limits[layer])
        return groups

    def after(self, group: ConflictGroup, allocation: Allocation) -> Steps[list[ConflictGroup]]:
        """Return the groups that remain once an allocation has used its lines."""
        free = group.lines & ~allocation.lines
        if not free or group.limit == 1:
            return []
        limit = None if group.limit is None else group.limit - 1
        key = (allocation.offer.layer, free, limit)
        if key not in self._known:
            allocations = yield from self._narrowed(group.allocations, free)
            self._known[key] = yield from self._split(allocations, limit)
        return self._known[key]

    def _one_line_per_lot(self, allocations: list[Allocation]) -> Steps[int]:
        """Return a mask with one line for each set of lines that have identical scopes."""
        lots = [-1]
        for allocation in allocations:
            lots = [
                part
                for lot in lots
                for part in (lot & allocation.lines, lot & ~allocation.lines)
                if part
            ]
            if self._step_budget.tick(1 + len(lots) // 4):
                yield
        return sum(lot & -lot for lot in lots)

    def _narrowed(self, allocations: list[Allocation], free: int) -> Steps[list[Allocation]]:
        """Return the allocations that can still give a discount on the free lines."""
        narrowed = []
        self._step_budget.spent += len(allocations) // 2
        for allocation in allocations:
            if (lines := allocation.lines & free) == allocation.lines:
                narrowed.append(allocation)
            elif lines:
                key = (allocation.offer, lines)
                if key not in self._allocations:
                    self._allocations[key] = allocation.on(lines)
                    if self._step_budget.tick(1):
                        yield
                narrowed.append(self._allocations[key])
        return [allocation for allocation in narrowed if allocation.ceiling]

    def _split(
        self, allocations: list[Allocation], limit: int | None
    ) -> Steps[list[ConflictGroup]]:
        if limit is not None and limit < len(allocations):
            return [self._group(_union(allocations), limit, allocations)]
        groups = []
        while allocations:
            lines, linked, allocations = yield from self._linked(allocations)
            groups.append(self._group(lines, None, linked))
        return groups

    def _linked(
        self, allocations: list[Allocation]
    ) -> Steps[tuple[int, list[Allocation], list[Allocation]]]:
        """Return the lines connected to the first allocation, the allocations on them, and the
        rest.
        """
        lines, before = allocations[0].lines, 0
        while lines != before:
            before = lines
            for allocation in allocations:
                if allocation.lines & lines:
                    lines |= allocation.lines
            if self._step_budget.tick(2 + len(allocations) // 6):
                yield
        linked = [allocation for allocation in allocations if allocation.lines & lines]
        return (
            lines,
            linked,
            [allocation for allocation in allocations if not allocation.lines & lines],
        )

    def _group(self, lines: int, limit: int | None, allocations: list[Allocation]) -> ConflictGroup:
        key = (allocations[0].offer.layer, lines, limit)
        if key not in self._known:
            lots = (lines & self._lots[key[0]]).bit_count()
            ceiling = _ceiling(allocations, lots if limit is None else min(lots, limit))
            self._known[key] = [ConflictGroup(lines, limit, allocations, ceiling)]
            self._step_budget.spent += 3 + len(allocations) // 2
        return self._known[key][0]


def _union(allocations: list[Allocation]) -> int:
    lines = 0
    for allocation in allocations:
        lines |= allocation.lines
    return lines


def _ceiling(allocations: list[Allocation], most_used: int) -> int:
    """Return an upper bound on the discount, using one allocation for each set of lines."""
    by_lines: dict[int, int] = {}
    for allocation in allocations:
        if allocation.ceiling > by_lines.get(allocation.lines, 0):
            by_lines[allocation.lines] = allocation.ceiling
    return sum(sorted(by_lines.values(), reverse=True)[:most_used])
