"""Branch and bound across layers, for carts where floors or scoped rebates tie them together."""

from collections.abc import Sequence
from dataclasses import dataclass

from settlement.plans.bill import Bill
from settlement.plans.offers import Allocation, Rebate
from settlement.plans.step_budget import Steps
from settlement.search.bounds import LinearBound, lowest_total
from settlement.search.conflict_groups import ConflictGroup, ConflictGroups
from settlement.search.upper_bound import UpperBound


@dataclass(slots=True)
class Branch:
    """A partial plan. `worths` is the most that its open groups can give, under each bound."""

    bill: Bill
    open_groups: tuple[ConflictGroup, ...]
    worths: list[int]
    bound: int


class BranchAndBound:
    """Improves on `best` until no cheaper plan is left, or the budget is spent."""

    def __init__(
        self, groups: ConflictGroups, opening: list[ConflictGroup], likely: Bill, best: Bill
    ) -> None:
        self.best = best
        self._groups, self._likely, self._step_budget = groups, likely, likely.step_budget
        paid = zip(best.paid, best.cart.floors, strict=True)
        self._floored = sum(1 << line for line, (due, floor) in enumerate(paid) if due == floor)
        # Deciding first where discounts are lost at a floor tightens the bounds soonest.
        self._opening = tuple(sorted(opening, key=lambda c: not c.lines & self._floored))
        self._upper_bounds: dict[tuple[int, ...], UpperBound] = {}
        self._bounds: list[tuple[LinearBound, UpperBound]] = []

    def run(self, subtotal: int, layers: list[list[Rebate]]) -> Steps[None]:
        """Try every choice of rebates that could win from the lowest possible `subtotal`."""
        floor = sum(self.best.cart.floors)
        pending: list[tuple[int, int, tuple[Rebate, ...]]] = [(0, subtotal, ())]
        while pending:
            depth, subtotal, chosen = pending.pop()
            if self._step_budget.tick(5 + sum(map(len, layers[depth:]))):
                yield
            if max(lowest_total(subtotal, layers[depth:]), floor) >= self.best.total:
                continue
            if self._step_budget.must_stop():
                return
            if depth == len(layers):
                yield from self._search(chosen)
                continue
            pending.append((depth + 1, subtotal, chosen))
            for rebate in sorted(layers[depth], key=lambda rebate: rebate.discount(subtotal)):
                pending.append((depth + 1, subtotal - rebate.discount(subtotal), (*chosen, rebate)))

    def _search(self, rebates: Sequence[Rebate]) -> Steps[None]:
        yield from self._fit_bounds(rebates)
        blank = Bill.blank(self.best.cart, self._step_budget)
        pending = yield from self._branch(blank, self._opening, (), [0] * len(self._bounds))
        seen = set()
        while pending:
            branch = pending.pop()
            state = (branch.open_groups, tuple(branch.bill.paid))
            if self._step_budget.tick(4 + (len(branch.open_groups) + len(blank.paid)) // 8):
                yield
            if branch.bound >= self.best.total or state in seen:
                continue
            if self._step_budget.must_stop():
                return
            seen.add(state)
            if branch.open_groups:
                pending += yield from self._branches(branch)
            else:
                yield from self._close(branch.bill.copy(), rebates)

    def _close(self, bill: Bill, rebates: Sequence[Rebate]) -> Steps[None]:
        allocations = [move for move, _ in bill.entries if isinstance(move, Allocation)]
        yield from bill.apply_all(rebates)
        if bill.total < self.best.total:
            # The order of layers leaves the total alone, but decides whose share a floor cuts.
            allocations.sort(key=lambda allocation: allocation.offer.layer)
            self.best = Bill.blank(bill.cart, self._step_budget)
            yield from self.best.apply_all([*allocations, *rebates])

    def _fit_bounds(self, rebates: Sequence[Rebate]) -> Steps[None]:
        self._bounds = []
        for floored in sorted({0, self._floored}):
            linear_bound = LinearBound(rebates, self._likely, floored)
            yield from linear_bound.fit()
            weights = tuple(linear_bound.weights)
            if weights not in self._upper_bounds:
                self._upper_bounds[weights] = UpperBound(self._groups, self._step_budget, weights)
            self._bounds.append((linear_bound, self._upper_bounds[weights]))

    def _branches(self, branch: Branch) -> Steps[list[Branch]]:
        """Return the branches for the first open group, the most promising last."""
        group, later = branch.open_groups[0], branch.open_groups[1:]
        worths = []
        for (_, upper_bound), worth in zip(self._bounds, branch.worths, strict=True):
            worths.append(worth - (yield from upper_bound.worth([group])))
        branches = yield from self._branch(branch.bill, (), later, worths)
        for allocation in group.allocations:
            if allocation.discount and not self._step_budget.must_stop():
                bill = branch.bill.copy()
                bill.apply(allocation)
                remaining_groups = yield from self._groups.after(group, allocation)
                if self._step_budget.tick(8 + len(bill.paid) // 8):
                    yield
                branches += yield from self._branch(bill, tuple(remaining_groups), later, worths)
        return sorted(branches, key=lambda branch: -branch.bound)

    def _branch(
        self,
        bill: Bill,
        remaining_groups: tuple[ConflictGroup, ...],
        later: tuple[ConflictGroup, ...],
        worths: list[int],
    ) -> Steps[list[Branch]]:
        """Return the branch with these groups open, or nothing if it cannot win."""
        bound, sums = 0, []
        for (linear_bound, upper_bound), worth in zip(self._bounds, worths, strict=True):
            estimate = worth + sum(map(upper_bound.bound, remaining_groups))
            if (
                remaining_groups
                and linear_bound.lowest_total(bill.paid, estimate) >= self.best.total
            ):
                return []
            sums.append(worth + (yield from upper_bound.worth(remaining_groups)))
            bound = max(bound, linear_bound.lowest_total(bill.paid, sums[-1]))
            if self._step_budget.tick(8 + len(bill.paid) // 8 + len(linear_bound.closing)):
                yield
            if bound >= self.best.total:
                return []
        return [Branch(bill, remaining_groups + later, sums, bound)]
