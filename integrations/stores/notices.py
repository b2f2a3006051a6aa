"""The store's orders that staff should look at."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pydantic import TypeAdapter

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from shop.clock import Clock
from shop.frozen import Frozen

Reason = Literal["refused", "moved", "return"]

_KEY = Key(tag_of("bridge"), "bridge:notices")
_KEPT = timedelta(days=7)
_MAX_NOTICES = 100


class Notice(Frozen):
    order_id: str
    at: datetime
    reason: Reason
    detail: str  # the store's words, or its number for the order; nothing of the shopper's


_NOTICES = TypeAdapter(list[Notice])


@dataclass(frozen=True)
class Notices:
    store: Store
    clock: Clock

    async def recent(self) -> list[Notice]:
        """Return the last week's, newest first."""
        return self._live(await self.store.get(_KEY))

    async def add(self, order_id: str, reason: Reason, detail: str) -> None:
        notice = Notice(order_id=order_id, at=self.clock(), reason=reason, detail=detail[:300])

        def decide(records: list[Record], changes: Changes) -> None:
            others = self._live(records[0])
            if not any((each.order_id, each.reason) == (order_id, reason) for each in others):
                kept = [notice, *others][:_MAX_NOTICES]
                changes.put(_KEY, _NOTICES.dump_json(kept).decode(), _KEPT)

        await self.store.update([_KEY], decide)

    def _live(self, record: Record) -> list[Notice]:
        since = self.clock() - _KEPT
        return [each for each in _NOTICES.validate_json(record.value or "[]") if each.at > since]
