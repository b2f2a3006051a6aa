"""Offers of one layer that compete for lines, and the most that they can give together."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from settlement.cart import members
from settlement.meter import Meter, Steps
from settlement.offers import Menu, Offer, Take


@dataclass(slots=True, eq=False)
class Contest:
    """Takes linked by shared lines, or by a `limit` on how many may be used.

    What is chosen in one contest never changes what another offers.
    """

    lines: int
    limit: int | None
    takes: list[Take]
    ceiling: int


class Contests:
    """Makes each contest once, whichever order of promotions leads to it."""

    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._known: dict[tuple[int, int, int | None], list[Contest]] = {}

    def opening(self, menu: Menu) -> Steps[list[Contest]]:
        contests = []
        for layer, offers in menu.offers.items():
            contests += yield from self._among(offers, -1, menu.limits[layer])
        return contests

    def after(self, contest: Contest, take: Take) -> Steps[list[Contest]]:
        """The contests that are left once a take has had its lines."""
        free = contest.lines & ~take.lines
        if not free or contest.limit == 1:
            return []
        limit = None if contest.limit is None else contest.limit - 1
        key = (take.offer.layer, free, limit)
        if key not in self._known:
            offers = [other.offer for other in contest.takes]
            self._known[key] = yield from self._among(offers, free, limit)
        return self._known[key]

    def _among(self, offers: list[Offer], free: int, limit: int | None) -> Steps[list[Contest]]:
        takes = []
        for offer in offers:
            if (lines := offer.scope & free) and (take := offer.take(lines)).ceiling:
                takes.append(take)
            if self._meter.tick(1):
                yield
        if limit is not None and limit < len(takes):
            return [self._contest(_union(takes), limit, takes)]
        if len(takes) == 1:
            return [Contest(takes[0].lines, None, takes, takes[0].ceiling)]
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

    def _contest(self, lines: int, limit: int | None, takes: list[Take]) -> Contest:
        key = (takes[0].offer.layer, lines, limit)
        if key not in self._known:
            self._known[key] = [Contest(lines, limit, takes, _ceiling(takes, limit))]
            self._meter.spent += 3 + len(takes) // 2
        return self._known[key][0]


def _union(takes: list[Take]) -> int:
    lines = 0
    for take in takes:
        lines |= take.lines
    return lines


def _ceiling(takes: list[Take], limit: int | None) -> int:
    """Of takes on the very same lines, only one can be used."""
    by_lines: dict[int, int] = {}
    for take in takes:
        if take.ceiling > by_lines.get(take.lines, 0):
            by_lines[take.lines] = take.ceiling
    return sum(sorted(by_lines.values(), reverse=True)[:limit])


class Appraiser:
    """The most that a contest can be worth, floors aside: a memoised search with cut-offs.

    With `weights`, a fen off each line is worth that line's weight. Once the budget is spent it
    follows only the biggest take, so a worth can still be reached but is no longer the most.
    """

    def __init__(
        self, contests: Contests, meter: Meter, weights: Sequence[int] | None = None
    ) -> None:
        self._contests, self._meter, self._weights = contests, meter, weights
        self._heaviest = 1 if weights is None else max(weights)
        self._gains: dict[Take, int] = {}
        self._at_most: dict[Contest, int] = {}
        self._best: dict[Contest, tuple[Take, list[Contest]] | None] = {}

    def worth(self, contests: Iterable[Contest]) -> Steps[int]:
        worth = 0
        for contest in contests:
            worth += yield from self._appraise(contest, -1)
        return worth

    def plan(self, contests: Sequence[Contest]) -> list[Take]:
        """The takes that reach the worth of contests already appraised."""
        takes, pending = [], list(reversed(contests))
        while pending:
            if best := self._best[pending.pop()]:
                takes.append(best[0])
                pending += reversed(best[1])
        return takes

    def _gain(self, take: Take) -> int:
        if self._weights is None:
            return take.discount
        if take not in self._gains:
            parts = zip(members(take.lines), take.shares(), strict=True)
            self._gains[take] = sum([self._weights[line] * part for line, part in parts])
            self._meter.spent += 2 + take.lines.bit_count() // 4
        return self._gains[take]

    def _bound(self, contest: Contest) -> int:
        return self._at_most.get(contest, contest.ceiling * self._heaviest)

    def _appraise(self, contest: Contest, to_beat: int) -> Steps[int]:
        """The contest's worth if that beats `to_beat`; if not, a bound that does not either."""
        if contest in self._best or self._bound(contest) <= to_beat:
            return self._bound(contest)
        best, worth, missed = None, 0, 0
        for _, take, sequel in (yield from self._options(contest)):
            bar = max(worth, to_beat)
            hope = self._gain(take) + sum(map(self._bound, sequel))
            for part in sequel:
                if hope <= bar or (best and self._meter.must_stop()):
                    hope = min(hope, bar)
                    break
                others = hope - self._bound(part)
                hope = others + (yield from self._appraise(part, bar - others))
            if hope > bar:
                best, worth = (take, sequel), hope
            missed = max(missed, hope)
            if self._meter.tick(3 + len(sequel)):
                yield
        if worth > to_beat and missed == worth:
            self._best[contest] = best
        self._at_most[contest] = missed
        return missed

    def _options(self, contest: Contest) -> Steps[list[tuple[int, Take, list[Contest]]]]:
        """Each take that could come first, with what it leaves; the most promising first."""
        takes = [take for take in contest.takes if take.discount]
        if len(takes) > 1:
            takes.sort(key=lambda take: -take.discount)
        options: list[tuple[int, Take, list[Contest]]] = []
        for take in takes:
            if options and self._meter.must_stop():
                break
            sequel = yield from self._contests.after(contest, take)
            options.append((self._gain(take) + sum(map(self._bound, sequel)), take, sequel))
            if self._meter.tick(3 + len(sequel) // 2):
                yield
        options.sort(key=itemgetter(0), reverse=True)
        return options
