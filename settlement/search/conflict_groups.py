"""Offers of one layer that compete for lines."""

from dataclasses import dataclass

from settlement.plans.candidates import CandidateOffers
from settlement.plans.offers import CartOffer, Take
from settlement.plans.step_budget import StepBudget, Steps


@dataclass(slots=True, eq=False)
class ConflictGroup:
    """Takes linked by shared lines, or by a `limit` on how many may be used.

    What is chosen in one contest never changes what another offers.
    """

    lines: int
    limit: int | None
    takes: list[Take]
    ceiling: int


class ConflictGroups:
    """Makes each contest once, whichever order of promotions leads to it."""

    def __init__(self, meter: StepBudget) -> None:
        self._meter = meter
        self._known: dict[tuple[int, int, int | None], list[ConflictGroup]] = {}
        self._lots: dict[int, int] = {}
        self._takes: dict[tuple[CartOffer, int], Take] = {}

    def opening(self, menu: CandidateOffers) -> Steps[list[ConflictGroup]]:
        contests = []
        for layer, takes in menu.takes.items():
            if len(takes) == 1:
                contests.append(ConflictGroup(takes[0].lines, None, takes, takes[0].ceiling))
            else:
                self._lots[layer] = yield from self._one_line_per_lot(takes)
                contests += yield from self._split(takes, menu.limits[layer])
        return contests

    def after(self, contest: ConflictGroup, take: Take) -> Steps[list[ConflictGroup]]:
        """The contests that are left once a take has had its lines."""
        free = contest.lines & ~take.lines
        if not free or contest.limit == 1:
            return []
        limit = None if contest.limit is None else contest.limit - 1
        key = (take.offer.layer, free, limit)
        if key not in self._known:
            takes = yield from self._narrowed(contest.takes, free)
            self._known[key] = yield from self._split(takes, limit)
        return self._known[key]

    def _one_line_per_lot(self, takes: list[Take]) -> Steps[int]:
        """A lot is the lines in the very same scopes, which are always taken together."""
        lots = [-1]
        for take in takes:
            lots = [part for lot in lots for part in (lot & take.lines, lot & ~take.lines) if part]
            if self._meter.tick(1 + len(lots) // 4):
                yield
        return sum(lot & -lot for lot in lots)

    def _narrowed(self, takes: list[Take], free: int) -> Steps[list[Take]]:
        """The takes that can still give something on the free lines."""
        narrowed = []
        self._meter.spent += len(takes) // 2
        for take in takes:
            if (lines := take.lines & free) == take.lines:
                narrowed.append(take)
            elif lines:
                key = (take.offer, lines)
                if key not in self._takes:
                    self._takes[key] = take.on(lines)
                    if self._meter.tick(1):
                        yield
                narrowed.append(self._takes[key])
        return [take for take in narrowed if take.ceiling]

    def _split(self, takes: list[Take], limit: int | None) -> Steps[list[ConflictGroup]]:
        if limit is not None and limit < len(takes):
            return [self._contest(_union(takes), limit, takes)]
        contests = []
        while takes:
            lines, linked, takes = yield from self._linked(takes)
            contests.append(self._contest(lines, None, linked))
        return contests

    def _linked(self, takes: list[Take]) -> Steps[tuple[int, list[Take], list[Take]]]:
        """The lines reached from the first take, the takes on them, and the other takes."""
        lines, before = takes[0].lines, 0
        while lines != before:
            before = lines
            for take in takes:
                if take.lines & lines:
                    lines |= take.lines
            if self._meter.tick(2 + len(takes) // 6):
                yield
        linked = [take for take in takes if take.lines & lines]
        return lines, linked, [take for take in takes if not take.lines & lines]

    def _contest(self, lines: int, limit: int | None, takes: list[Take]) -> ConflictGroup:
        key = (takes[0].offer.layer, lines, limit)
        if key not in self._known:
            lots = (lines & self._lots[key[0]]).bit_count()
            ceiling = _ceiling(takes, lots if limit is None else min(lots, limit))
            self._known[key] = [ConflictGroup(lines, limit, takes, ceiling)]
            self._meter.spent += 3 + len(takes) // 2
        return self._known[key][0]


def _union(takes: list[Take]) -> int:
    lines = 0
    for take in takes:
        lines |= take.lines
    return lines


def _ceiling(takes: list[Take], most_used: int) -> int:
    """Of takes on the very same lines, only one can be used."""
    by_lines: dict[int, int] = {}
    for take in takes:
        if take.ceiling > by_lines.get(take.lines, 0):
            by_lines[take.lines] = take.ceiling
    return sum(sorted(by_lines.values(), reverse=True)[:most_used])
