"""Who did what at the desk."""

from datetime import datetime, timedelta

from blackboard.changes import Changes, milliseconds
from blackboard.store import Store
from coordinator.desk.keys import DESK, desk_key
from shop.clock import Clock
from shop.frozen import Frozen

_JOURNAL = desk_key("journal")
_KEPT = timedelta(days=365)


class Action(Frozen):
    at: datetime
    by: str | None  # None if nobody did it: the time ran out
    did: str
    subject: str = ""  # an id or a name; never a shopper's words


class ActivityLog:
    """Actions outside a conversation. Those within one are kept, and expire, with it."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def note(self, changes: Changes, by: str, did: str, subject: str = "") -> None:
        action = Action(at=self._clock(), by=by, did=did, subject=subject)
        changes.index(_JOURNAL, action.model_dump_json(), milliseconds(action.at))
        changes.trim(_JOURNAL, 0, milliseconds(action.at - _KEPT))

    async def record(self, by: str, did: str, subject: str = "") -> None:
        changes = Changes(DESK)
        self.note(changes, by, did, subject)
        await self._store.commit(changes)

    async def latest(self, limit: int = 200) -> list[Action]:
        rows = await self._store.members(_JOURNAL, limit=limit, descending=True)
        return [Action.model_validate_json(text) for _, text in rows]
