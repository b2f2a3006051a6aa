"""What each buyer in an experiment did, and the running totals of it.

A buyer's file and one of the 256 partial totals share a tag. One commit changes the file and moves
the total by the difference, so a repeat moves nothing, and a report reads 256 records at any size.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pydantic import BaseModel

from blackboard.changes import Changes, Record
from blackboard.keys import TAGS, Key, tag_of
from blackboard.store import Store

Traffic = Literal["real", "simulated"]
ArmTotals = defaultdict[str, Counter[str]]  # arm -> figure -> amount

SIMULATED = "simulated:"  # begins a simulated buyer's id, which only the merchant can give
_FILES_KEPT = timedelta(days=730)
_MARKS_KEPT = timedelta(days=5)  # longer than failed work is retried


def traffic_of(buyer_id: str | None) -> Traffic:
    return "simulated" if buyer_id is not None and buyer_id.startswith(SIMULATED) else "real"


class Participant(NamedTuple):
    """A buyer, or a guest's conversation, in one experiment."""

    experiment: str
    traffic: Traffic
    pseudonym: str

    def key(self, part: str = "") -> Key:
        name = f"evidence/{self.experiment}/{self.traffic}/{self.pseudonym}/{part}"
        return Key(tag_of(self.pseudonym), name)


class Conversion(BaseModel):
    revision: int
    placed_at: datetime
    paid: bool
    revenue: int | None  # None if the merchant gave no total
    cancelled_early: bool


class _ParticipantRecord(BaseModel):
    """Orders may be heard of before the entry is, so they are all kept and judged afterwards."""

    arm: str | None = None
    entered_at: datetime | None = None
    purchases: dict[str, Conversion] = {}

    def figures(self) -> Counter[str]:
        if self.entered_at is None:
            return Counter()
        since = [each for each in self.purchases.values() if each.placed_at >= self.entered_at]
        paid = [each for each in since if each.paid]
        revenue = sum(each.revenue for each in paid if each.revenue is not None)
        return Counter(
            buyers=1,
            converted=int(bool(paid)),
            orders=len(paid),
            orders_without_total=sum(each.revenue is None for each in paid),
            revenue=revenue,
            revenue_squares=revenue**2,
            cancelled_within_24h=sum(each.cancelled_early for each in since),
        )


def _totals_key(experiment: str, traffic: Traffic, tag: int) -> Key:
    return Key(tag, f"evidence/{experiment}/{traffic}/totals/{tag}")


def _add(tally: ArmTotals, record: Record) -> ArmTotals:
    for arm, figures in json.loads(record.value or "{}").items():
        tally[arm].update(figures)
    return tally


class Observations:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def enter(
        self,
        subject: Participant,
        arm: str,
        at: datetime,
        event: str = "",
        figures: Mapping[str, int] = {},
    ) -> None:
        """Counts the subject once, and the `figures` once for each `event`."""

        def change(file: _ParticipantRecord) -> None:
            file.arm, file.entered_at = arm, min(at, file.entered_at or at)

        await self._change(subject, change, event, figures)

    async def purchase(self, subject: Participant, order: str, purchase: Conversion) -> None:
        def change(file: _ParticipantRecord) -> None:
            if order not in file.purchases or file.purchases[order].revision < purchase.revision:
                file.purchases[order] = purchase

        await self._change(subject, change)

    async def knows(self, subject: Participant) -> bool:
        return (await self._store.get(subject.key())).value is not None

    async def tally(self, experiment: str, traffic: Traffic) -> ArmTotals:
        tally: ArmTotals = defaultdict(Counter)
        keys = (_totals_key(experiment, traffic, tag) for tag in range(TAGS))
        for record in await self._store.read(*keys):
            _add(tally, record)
        return tally

    async def _change(
        self,
        subject: Participant,
        change: Callable[[_ParticipantRecord], None],
        event: str = "",
        figures: Mapping[str, int] = {},
    ) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            stored, totals, mark = records
            file = _ParticipantRecord.model_validate_json(stored.value or "{}")
            before = file.figures()
            change(file)
            gain = file.figures()
            gain.subtract(before)
            if (text := file.model_dump_json()) != stored.value:
                changes.put(stored.key, text, _FILES_KEPT)
            if figures and mark.value is None:
                gain.update(figures)
                changes.put(mark.key, "counted", _MARKS_KEPT)
            if file.arm is not None and any(gain.values()):
                tally = _add(defaultdict(Counter), totals)
                tally[file.arm].update(gain)
                changes.put(totals.key, json.dumps(tally))

        key = subject.key()
        totals = _totals_key(subject.experiment, subject.traffic, key.tag)
        await self._store.update([key, totals, subject.key(f"event/{event}")], decide)
