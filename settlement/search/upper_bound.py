"""The largest discount of a conflict group, ignoring floors: a memoised search with pruning."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from settlement.plans.cart import members
from settlement.plans.offers import Allocation
from settlement.plans.step_budget import StepBudget, Steps
from settlement.search.conflict_groups import ConflictGroup, ConflictGroups

# An allocation that comes first, and the groups that it leaves.
Option = tuple[Allocation, list[ConflictGroup]]


class UpperBound:
    """Maximises the discount, with each line's share scaled by its entry in `weights`.

    Once the budget is spent it follows only the biggest allocation, so its result is attainable but
    may not be the maximum.
    """

    def __init__(
        self, groups: ConflictGroups, step_budget: StepBudget, weights: Sequence[int] | None = None
    ) -> None:
        self._groups, self._step_budget, self._weights = groups, step_budget, weights
        self._heaviest = 1 if weights is None else max(weights)
        self._gains: dict[Allocation, int] = {}
        self._at_most: dict[ConflictGroup, int] = {}
        self._winners: dict[ConflictGroup, Option | None] = {}

    def worth(self, groups: Iterable[ConflictGroup]) -> Steps[int]:
        worth = 0
        for group in groups:
            worth += yield from self._solve(group, -1)
            if self._step_budget.tick(2):
                yield
        return worth

    def plan(self, groups: Sequence[ConflictGroup]) -> list[Allocation]:
        """Return the allocations that attain the maximum of groups already solved."""
        allocations, pending = [], list(reversed(groups))
        while pending:
            if winner := self._winners[pending.pop()]:
                allocations.append(winner[0])
                pending += reversed(winner[1])
        return allocations

    def bound(self, group: ConflictGroup) -> int:
        """Return the tightest known upper bound on the group's discount."""
        return self._at_most.get(group, group.ceiling * self._heaviest)

    def _solve(self, group: ConflictGroup, to_beat: int) -> Steps[int]:
        """Return the group's maximum if it exceeds `to_beat`, or else a bound that does not."""
        if len(group.allocations) == 1:
            return self._solve_single(group)
        if group in self._winners or self.bound(group) <= to_beat:
            return self.bound(group)
        winner, most = None, 0
        for allocation, remaining_groups in (yield from self._options(group)):
            bar, estimate = max(most, to_beat), self._estimate(allocation, remaining_groups)
            for part in remaining_groups:
                if estimate <= bar:
                    break
                others = estimate - self.bound(part)
                estimate = others + (yield from self._solve(part, bar - others))
            if estimate > bar:
                winner = allocation, remaining_groups
            most = max(most, estimate)
            if self._step_budget.tick(3 + len(remaining_groups)):
                yield
            if self._step_budget.must_stop():
                break
        if most > to_beat:
            self._winners[group] = winner
        self._at_most[group] = most
        return most

    def _solve_single(self, group: ConflictGroup) -> int:
        [allocation] = group.allocations
        self._winners[group] = (allocation, []) if allocation.discount else None
        worth = self._at_most[group] = self._gain(allocation) if allocation.discount else 0
        return worth

    def _options(self, group: ConflictGroup) -> Steps[list[Option]]:
        """Return each first allocation with the groups that it leaves, the most promising first."""
        options: list[tuple[int, Allocation, list[ConflictGroup]]] = []
        for allocation in sorted(group.allocations, key=attrgetter("discount"), reverse=True):
            if not allocation.discount or (options and self._step_budget.must_stop()):
                break
            remaining_groups = yield from self._groups.after(group, allocation)
            options.append(
                (self._estimate(allocation, remaining_groups), allocation, remaining_groups)
            )
            if self._step_budget.tick(3 + len(remaining_groups) // 2):
                yield
        options.sort(key=itemgetter(0), reverse=True)
        return [(allocation, remaining_groups) for _, allocation, remaining_groups in options]

    def _estimate(self, allocation: Allocation, remaining_groups: list[ConflictGroup]) -> int:
        return self._gain(allocation) + sum(map(self.bound, remaining_groups))

    def _gain(self, allocation: Allocation) -> int:
        if self._weights is None:
            return allocation.discount
        if allocation not in self._gains:
            parts = zip(members(allocation.lines), allocation.shares(), strict=True)
            self._gains[allocation] = sum([self._weights[line] * part for line, part in parts])
            self._step_budget.spent += 2 + allocation.lines.bit_count() // 4
        return self._gains[allocation]
