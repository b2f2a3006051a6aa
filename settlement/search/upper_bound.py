"""The most that a contest can be worth, floors aside: a memoised search with cut-offs."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from settlement.plans.cart import members
from settlement.plans.offers import Take
from settlement.plans.step_budget import StepBudget, Steps
from settlement.search.conflict_groups import ConflictGroup, ConflictGroups

Option = tuple[
    Take, list[ConflictGroup]
]  # a take that comes first, and the contests that it leaves


class UpperBound:
    """With `weights`, a fen off each line is worth that line's weight.

    Once the budget is spent it follows only the biggest take, so a worth can still be reached
    but may not be the most.
    """

    def __init__(
        self, contests: ConflictGroups, meter: StepBudget, weights: Sequence[int] | None = None
    ) -> None:
        self._contests, self._meter, self._weights = contests, meter, weights
        self._heaviest = 1 if weights is None else max(weights)
        self._gains: dict[Take, int] = {}
        self._at_most: dict[ConflictGroup, int] = {}
        self._winners: dict[ConflictGroup, Option | None] = {}

    def worth(self, contests: Iterable[ConflictGroup]) -> Steps[int]:
        worth = 0
        for contest in contests:
            worth += yield from self._appraise(contest, -1)
            if self._meter.tick(2):
                yield
        return worth

    def plan(self, contests: Sequence[ConflictGroup]) -> list[Take]:
        """The takes that reach the worth of contests already appraised."""
        takes, pending = [], list(reversed(contests))
        while pending:
            if winner := self._winners[pending.pop()]:
                takes.append(winner[0])
                pending += reversed(winner[1])
        return takes

    def bound(self, contest: ConflictGroup) -> int:
        """The most that the contest could be worth, as far as is known yet."""
        return self._at_most.get(contest, contest.ceiling * self._heaviest)

    def _appraise(self, contest: ConflictGroup, to_beat: int) -> Steps[int]:
        """The contest's worth if that beats `to_beat`; if not, a bound that does not either."""
        if len(contest.takes) == 1:
            return self._walkover(contest)
        if contest in self._winners or self.bound(contest) <= to_beat:
            return self.bound(contest)
        winner, most = None, 0
        for take, sequel in (yield from self._options(contest)):
            bar, hope = max(most, to_beat), self._hope(take, sequel)
            for part in sequel:
                if hope <= bar:
                    break
                others = hope - self.bound(part)
                hope = others + (yield from self._appraise(part, bar - others))
            if hope > bar:
                winner = take, sequel
            most = max(most, hope)
            if self._meter.tick(3 + len(sequel)):
                yield
            if self._meter.must_stop():
                break
        if most > to_beat:
            self._winners[contest] = winner
        self._at_most[contest] = most
        return most

    def _walkover(self, contest: ConflictGroup) -> int:
        [take] = contest.takes
        self._winners[contest] = (take, []) if take.discount else None
        worth = self._at_most[contest] = self._gain(take) if take.discount else 0
        return worth

    def _options(self, contest: ConflictGroup) -> Steps[list[Option]]:
        """The most promising first."""
        options: list[tuple[int, Take, list[ConflictGroup]]] = []
        for take in sorted(contest.takes, key=attrgetter("discount"), reverse=True):
            if not take.discount or (options and self._meter.must_stop()):
                break
            sequel = yield from self._contests.after(contest, take)
            options.append((self._hope(take, sequel), take, sequel))
            if self._meter.tick(3 + len(sequel) // 2):
                yield
        options.sort(key=itemgetter(0), reverse=True)
        return [(take, sequel) for _, take, sequel in options]

    def _hope(self, take: Take, sequel: list[ConflictGroup]) -> int:
        return self._gain(take) + sum(map(self.bound, sequel))

    def _gain(self, take: Take) -> int:
        if self._weights is None:
            return take.discount
        if take not in self._gains:
            parts = zip(members(take.lines), take.shares(), strict=True)
            self._gains[take] = sum([self._weights[line] * part for line, part in parts])
            self._meter.spent += 2 + take.lines.bit_count() // 4
        return self._gains[take]
