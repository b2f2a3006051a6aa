"""Branch and bound across layers, for carts where floors or scoped rebates tie them together."""

from collections.abc import Sequence
from dataclasses import dataclass

from settlement.plans.bill import Bill
from settlement.plans.offers import Rebate, Take
from settlement.plans.step_budget import Steps
from settlement.search.bounds import Outlook, lowest_total
from settlement.search.conflict_groups import ConflictGroup, ConflictGroups
from settlement.search.upper_bound import UpperBound


@dataclass(slots=True)
class Branch:
    """Part of a plan. `worths` is the most that the open contests can give, by outlook."""

    bill: Bill
    open_contests: tuple[ConflictGroup, ...]
    worths: list[int]
    bound: int


class Proof:
    """Improves on `best` until no cheaper plan is left, or the budget is spent."""

    def __init__(
        self, contests: ConflictGroups, opening: list[ConflictGroup], likely: Bill, best: Bill
    ) -> None:
        self.best = best
        self._contests, self._likely, self._meter = contests, likely, likely.meter
        paid = zip(best.paid, best.cart.floors, strict=True)
        self._floored = sum(1 << line for line, (due, floor) in enumerate(paid) if due == floor)
        # Deciding first where discounts are lost at a floor tightens the bounds soonest.
        self._opening = tuple(sorted(opening, key=lambda c: not c.lines & self._floored))
        self._appraisers: dict[tuple[int, ...], UpperBound] = {}
        self._views: list[tuple[Outlook, UpperBound]] = []

    def run(self, subtotal: int, layers: list[list[Rebate]]) -> Steps[None]:
        """Tries every choice of rebates that could win from the lowest possible `subtotal`."""
        floor = sum(self.best.cart.floors)
        pending: list[tuple[int, int, tuple[Rebate, ...]]] = [(0, subtotal, ())]
        while pending:
            depth, subtotal, chosen = pending.pop()
            if self._meter.tick(5 + sum(map(len, layers[depth:]))):
                yield
            if max(lowest_total(subtotal, layers[depth:]), floor) >= self.best.total:
                continue
            if self._meter.must_stop():
                return
            if depth == len(layers):
                yield from self._search(chosen)
                continue
            pending.append((depth + 1, subtotal, chosen))
            for rebate in sorted(layers[depth], key=lambda rebate: rebate.discount(subtotal)):
                pending.append((depth + 1, subtotal - rebate.discount(subtotal), (*chosen, rebate)))

    def _search(self, rebates: Sequence[Rebate]) -> Steps[None]:
        yield from self._look_ahead(rebates)
        blank = Bill.blank(self.best.cart, self._meter)
        pending = yield from self._branch(blank, self._opening, (), [0] * len(self._views))
        seen = set()
        while pending:
            branch = pending.pop()
            state = (branch.open_contests, tuple(branch.bill.paid))
            if self._meter.tick(4 + (len(branch.open_contests) + len(blank.paid)) // 8):
                yield
            if branch.bound >= self.best.total or state in seen:
                continue
            if self._meter.must_stop():
                return
            seen.add(state)
            if branch.open_contests:
                pending += yield from self._branches(branch)
            else:
                yield from self._close(branch.bill.copy(), rebates)

    def _close(self, bill: Bill, rebates: Sequence[Rebate]) -> Steps[None]:
        takes = [move for move, _ in bill.entries if isinstance(move, Take)]
        yield from bill.apply_all(rebates)
        if bill.total < self.best.total:
            # The order of layers leaves the total alone, but decides whose share a floor cuts.
            takes.sort(key=lambda take: take.offer.layer)
            self.best = Bill.blank(bill.cart, self._meter)
            yield from self.best.apply_all([*takes, *rebates])

    def _look_ahead(self, rebates: Sequence[Rebate]) -> Steps[None]:
        self._views = []
        for floored in sorted({0, self._floored}):
            outlook = Outlook(rebates, self._likely, floored)
            yield from outlook.fit()
            weights = tuple(outlook.weights)
            if weights not in self._appraisers:
                self._appraisers[weights] = UpperBound(self._contests, self._meter, weights)
            self._views.append((outlook, self._appraisers[weights]))

    def _branches(self, branch: Branch) -> Steps[list[Branch]]:
        """Every way to go on in the first open contest, the most promising last."""
        contest, later = branch.open_contests[0], branch.open_contests[1:]
        worths = []
        for (_, appraiser), worth in zip(self._views, branch.worths, strict=True):
            worths.append(worth - (yield from appraiser.worth([contest])))
        branches = yield from self._branch(branch.bill, (), later, worths)
        for take in contest.takes:
            if take.discount and not self._meter.must_stop():
                bill = branch.bill.copy()
                bill.apply(take)
                sequel = yield from self._contests.after(contest, take)
                if self._meter.tick(8 + len(bill.paid) // 8):
                    yield
                branches += yield from self._branch(bill, tuple(sequel), later, worths)
        return sorted(branches, key=lambda branch: -branch.bound)

    def _branch(
        self,
        bill: Bill,
        sequel: tuple[ConflictGroup, ...],
        later: tuple[ConflictGroup, ...],
        worths: list[int],
    ) -> Steps[list[Branch]]:
        """The branch with `sequel` open before `later`, which is worth `worths`, if it can win."""
        bound, sums = 0, []
        for (outlook, appraiser), worth in zip(self._views, worths, strict=True):
            hope = worth + sum(map(appraiser.bound, sequel))
            if sequel and outlook.lowest_total(bill.paid, hope) >= self.best.total:
                return []
            sums.append(worth + (yield from appraiser.worth(sequel)))
            bound = max(bound, outlook.lowest_total(bill.paid, sums[-1]))
            if self._meter.tick(8 + len(bill.paid) // 8 + len(outlook.closing)):
                yield
            if bound >= self.best.total:
                return []
        return [Branch(bill, sequel + later, sums, bound)]
