"""Indexes of the conversations that need staff.

They hold ids alone, so an erased or expired conversation leaves nothing of itself here.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from blackboard.changes import Changes, Record, milliseconds
from blackboard.store import FURTHEST
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import ConversationRepository, key_of, parse
from coordinator.desk.keys import DESK, desk_key
from coordinator.desk.staff import Staff, held_by

WAITING = desk_key("inbox/waiting")  # by when the wait began
ATTENDED = desk_key("inbox/attended")  # by when it last changed

_MAX_PER_ADDRESS = 10  # waiting in their turn; any more wait behind everybody else
_QUEUE_PENALTY = timedelta(days=36_500)


@dataclass(frozen=True)
class Queues:
    conversations: ConversationRepository
    staff: Staff

    async def refile(self, conversation_id: str) -> None:
        """Move a conversation to the indexes for its present state, or out of them all."""
        store, key, filed = self.conversations.store, key_of(conversation_id, "state"), None
        # If it changed meanwhile, another worker's newer filing may have landed before ours.
        while (record := await store.get(key)) != filed:
            await store.commit(await self._changes(conversation_id, record))
            filed = record

    async def ids(self) -> list[str]:
        """Return every conversation that is in a queue."""
        members = self.conversations.store.members
        return [each for at in (WAITING, ATTENDED) for _, each in await members(at, limit=FURTHEST)]

    async def _changes(self, conversation_id: str, record: Record) -> Changes:
        changes, now = Changes(DESK), self.conversations.clock()
        holders = [None, *await self.staff.names()]
        for index in (WAITING, ATTENDED, *map(held_by, holders)):
            changes.unindex(index, conversation_id)
        if record.value is None:
            return changes
        conversation, kept = parse(record), self.conversations.retention.conversations
        desk = conversation.desk
        since = desk.waiting_since if desk else None
        if await self._exceeds_address_share(conversation, since, changes) and since:
            since += _QUEUE_PENALTY
        if desk:
            index, at = WAITING if since else ATTENDED, milliseconds(since or now)
            changes.index(index, conversation_id, at)
            changes.trim(index, 0, milliseconds(now - kept))
            if desk.by in holders:
                changes.index(held_by(desk.by), conversation_id, at if since else FURTHEST - at)
        return changes

    async def _exceeds_address_share(
        self, conversation: Conversation, since: datetime | None, changes: Changes
    ) -> bool:
        """Track who waits from one address, and return whether too many are ahead."""
        if conversation.origin is None:
            return False
        index, kept = desk_key(f"inbox/waiting/{conversation.origin}"), timedelta(days=1)
        if since is None:
            changes.unindex(index, conversation.id)
            return False
        changes.index(index, conversation.id, milliseconds(since), kept)
        changes.trim(index, 0, milliseconds(since - kept))
        ahead = await self.conversations.store.members(index, limit=_MAX_PER_ADDRESS)
        return len(ahead) == _MAX_PER_ADDRESS and all(conversation.id != each for _, each in ahead)
