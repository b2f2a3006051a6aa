"""Totals by the shop's calendar day. They are numbers only, and name nobody."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from pydantic_core import from_json, to_json

from blackboard.changes import Changes, Record
from blackboard.keys import Key
from blackboard.store import Store
from coordinator.desk.keys import desk_key
from shop.clock import Clock
from shop.live import LiveShop

Figures = Counter[str]

DAYS = 30
KEPT = timedelta(days=DAYS + 2)


def _key(day: date) -> Key:
    return desk_key(f"figures/{day}")


def _figures(record: Record) -> Figures:
    return Counter(from_json(record.value or "{}"))


@dataclass(frozen=True)
class DailyFigures:
    store: Store
    clock: Clock
    shops: LiveShop

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.shops.current.profile.timezone).date()

    def first_day(self) -> date:
        return self.day_of(self.clock()) - timedelta(days=DAYS - 1)

    async def recent(self) -> dict[date, Figures]:
        """Return the last thirty days, ending today."""
        first = self.first_day()
        days = [first + timedelta(days=offset) for offset in range(DAYS)]
        return dict(zip(days, map(_figures, await self.store.read(*map(_key, days))), strict=True))

    async def add(self, added: Mapping[date, Figures], changes: Changes) -> None:
        """Add to the days within the caller's commit, which fails if any has changed by then."""
        days = [day for day in added if day >= self.first_day()]
        records = await self.store.read(*map(_key, days)) if days else []
        for day, record in zip(days, records, strict=True):
            figures = _figures(record)
            figures.update(added[day])
            changes.replace(record, to_json(figures).decode(), KEPT)
