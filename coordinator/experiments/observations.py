"""What each participant in an experiment did, and the running totals.

A participant's record shares a tag with one of 256 partial totals. One commit changes the record
and adds the difference to that total, so a repeat changes nothing, and a report always reads 256
records.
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
_RECORD_TTL = timedelta(days=730)
_EVENT_MARK_TTL = timedelta(days=5)  # longer than failed work is retried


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
    """One participant's entry and orders. Orders may arrive first, so all are kept."""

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


def _add(arm_totals: ArmTotals, record: Record) -> ArmTotals:
    for arm, figures in json.loads(record.value or "{}").items():
        arm_totals[arm].update(figures)
    return arm_totals


class Observations:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def enter(
        self,
        participant: Participant,
        arm: str,
        at: datetime,
        event: str = "",
        figures: Mapping[str, int] = {},
    ) -> None:
        """Count the participant once, and add `figures` once for each `event`."""

        def change(file: _ParticipantRecord) -> None:
            file.arm, file.entered_at = arm, min(at, file.entered_at or at)

        await self._change(participant, change, event, figures)

    async def purchase(self, participant: Participant, order: str, purchase: Conversion) -> None:
        """Record an order, unless this or a later revision of it is already recorded."""

        def change(file: _ParticipantRecord) -> None:
            if order not in file.purchases or file.purchases[order].revision < purchase.revision:
                file.purchases[order] = purchase

        await self._change(participant, change)

    async def knows(self, participant: Participant) -> bool:
        return (await self._store.get(participant.key())).value is not None

    async def totals(self, experiment: str, traffic: Traffic) -> ArmTotals:
        arm_totals: ArmTotals = defaultdict(Counter)
        keys = (_totals_key(experiment, traffic, tag) for tag in range(TAGS))
        for record in await self._store.read(*keys):
            _add(arm_totals, record)
        return arm_totals

    async def _change(
        self,
        participant: Participant,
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
                changes.put(stored.key, text, _RECORD_TTL)
            if figures and mark.value is None:
                gain.update(figures)
                changes.put(mark.key, "counted", _EVENT_MARK_TTL)
            if file.arm is not None and any(gain.values()):
                arm_totals = _add(defaultdict(Counter), totals)
                arm_totals[file.arm].update(gain)
                changes.put(totals.key, json.dumps(arm_totals))

        key = participant.key()
        totals = _totals_key(participant.experiment, participant.traffic, key.tag)
        await self._store.update([key, totals, participant.key(f"event/{event}")], decide)
