"""The log of staff actions at the desk."""

from datetime import datetime, timedelta

from blackboard.changes import Changes, milliseconds
from blackboard.store import Store
from coordinator.desk.keys import DESK, desk_key
from shop.clock import Clock
from shop.frozen import Frozen

_LOG = desk_key("journal")
_RETENTION = timedelta(days=365)


class Activity(Frozen):
    at: datetime
    by: str | None  # None if nobody did it: the time ran out
    did: str
    subject: str = ""  # an id or a name; never a shopper's words
    to: str | None = None  # to whom a conversation was assigned


class ActivityLog:
    """Logs actions outside a conversation. Those within one are stored, and expire, with it."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    def note(self, changes: Changes, by: str, did: str, subject: str = "") -> None:
        """Add an action to the caller's commit."""
        action = Activity(at=self._clock(), by=by, did=did, subject=subject)
        changes.index(_LOG, action.model_dump_json(), milliseconds(action.at))
        changes.trim(_LOG, 0, milliseconds(action.at - _RETENTION))

    async def record(self, by: str, did: str, subject: str = "") -> None:
        """Log an action in a commit of its own."""
        changes = Changes(DESK)
        self.note(changes, by, did, subject)
        await self._store.commit(changes)

    async def latest(self, limit: int = 200) -> list[Activity]:
        rows = await self._store.members(_LOG, limit=limit, descending=True)
        return [Activity.model_validate_json(text) for _, text in rows]
