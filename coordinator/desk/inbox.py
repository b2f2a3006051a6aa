"""The inbox: the conversations that staff own, and the assistant's most recent ones."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.store import StoreUnavailable
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    key_of,
    parse,
)
from coordinator.desk.handoff_state import HandoffState
from coordinator.desk.keys import DESK, desk_key, read_all
from shop.frozen import Frozen

State = Literal["waiting", "with_staff", "with_assistant"]

# These hold ids alone, so an erased or expired conversation leaves nothing of itself here.
_WAITING, _ATTENDED, _RECENT = (desk_key(f"inbox/{n}") for n in ("waiting", "attended", "recent"))
_MAX_ROWS = {_WAITING: 100, _ATTENDED: 100, _RECENT: 30}
_EXCERPT_LENGTH = 80
_MAX_PER_ADDRESS = 10  # waiting in their turn; any more wait behind everybody else
_QUEUE_PENALTY = timedelta(days=36_500)


class InboxRow(HandoffState):
    id: str
    state: State
    buyer_id: str | None
    channel: str
    at: datetime
    author: str
    excerpt: str


class InboxListing(Frozen):
    waiting: int  # all of them, though only the first hundred are rows
    rows: list[InboxRow]


def state_of(conversation: Conversation) -> State:
    if conversation.desk is None:
        return "with_assistant"
    return "waiting" if conversation.desk.waiting_since else "with_staff"


class Inbox:
    def __init__(self, conversations: ConversationRepository) -> None:
        self._conversations = conversations
        self._store = conversations.store
        self._answered: dict[str, datetime] = {}
        self._last_lines: dict[tuple[str, int, str], TranscriptLine] = {}

    async def file(self, work: Work) -> None:
        """Handle the effect "inbox": move a conversation to the index for its present state."""
        conversation_id = work.data["conversation_id"]
        key, filed = key_of(conversation_id, "state"), None
        # If it changed meanwhile, another worker's newer filing may have landed before ours.
        while (record := await self._store.get(key)) != filed:
            await self._store.commit(await self._index_changes(conversation_id, record))
            filed = record

    def notice(self, edit: ConversationEdit) -> None:
        """Remember an assistant's turn for the next batch, so that the turn writes nothing."""
        if edit.audit is not None:
            self._answered[edit.conversation.id] = edit.now

    async def follow(self) -> None:
        """Index the assistant's recent turns once a second, for as long as the worker runs."""
        while True:
            await asyncio.sleep(1)
            with suppress(StoreUnavailable):
                await self._file_answered()

    async def count_waiting(self) -> int:
        return await self._store.size(_WAITING)

    async def listing(self) -> InboxListing:
        """Return waiting conversations in queue order, then staff's and the assistant's by time."""
        await self._file_answered()
        ids: list[str] = []
        for index, limit in _MAX_ROWS.items():
            members = await self._store.members(index, limit=limit, descending=index != _WAITING)
            ids += (member for _, member in members if member not in ids)
        keys = (key_of(each, "state") for each in ids)
        found = await read_all(self._store, Conversation, keys)
        await self._drop(set(ids) - {each.id for each in found})
        lines = {_revision(each): await self._last_line(each) for each in found}
        self._last_lines = {key: line for key, line in lines.items() if line}
        rows = [_row(each, line) for each in found if (line := lines[_revision(each)])]
        return InboxListing(waiting=await self.count_waiting(), rows=sorted(rows, key=_sort_key))

    async def _index_changes(self, conversation_id: str, record: Record) -> Changes:
        changes, now = Changes(DESK), self._conversations.clock()
        for index in _MAX_ROWS:
            changes.unindex(index, conversation_id)
        if record.value is not None:
            conversation = parse(record)
            desk = conversation.desk
            since = desk.waiting_since if desk else None
            index = _WAITING if since else _ATTENDED if desk else _RECENT
            if await self._exceeds_address_share(conversation, since, changes) and since:
                since += _QUEUE_PENALTY
            changes.index(index, conversation_id, milliseconds(since or now))
            changes.trim(index, 0, milliseconds(now - self._conversations.retention.conversations))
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
        first = [each for _, each in await self._store.members(index, limit=_MAX_PER_ADDRESS)]
        return len(first) == _MAX_PER_ADDRESS and conversation.id not in first

    async def _file_answered(self) -> None:
        answered, self._answered = self._answered, {}
        if not answered:
            return
        changes, most = Changes(DESK), _MAX_ROWS[_RECENT]
        for oldest, _ in (await self._store.members(_RECENT, descending=True))[most : most + 1]:
            changes.trim(_RECENT, 0, oldest - 1)
        for conversation_id in sorted(answered, key=answered.__getitem__)[-most:]:
            changes.index(_RECENT, conversation_id, milliseconds(answered[conversation_id]))
        await self._store.commit(changes)

    async def _drop(self, gone: set[str]) -> None:
        changes = Changes(DESK)
        for conversation_id in gone:
            for index in _MAX_ROWS:
                changes.unindex(index, conversation_id)
        if gone:
            await self._store.commit(changes)

    async def _last_line(self, conversation: Conversation) -> TranscriptLine | None:
        """Return the shopper's latest line, or staff's if that is later."""
        if known := self._last_lines.get(_revision(conversation)):
            return known
        lines = await self._conversations.lines(conversation, after=max(0, conversation.lines - 3))
        return max(lines, key=lambda line: (line.author != "ai", line.id), default=None)


def _revision(conversation: Conversation) -> tuple[str, int, str]:
    return conversation.id, conversation.lines, conversation.stamp


def _row(conversation: Conversation, line: TranscriptLine) -> InboxRow:
    return InboxRow(
        **dict(conversation.desk or HandoffState()),
        id=conversation.id,
        state=state_of(conversation),
        buyer_id=conversation.buyer_id,
        channel=conversation.visit.channel,
        at=line.at,
        author=line.author,
        excerpt=line.text[:_EXCERPT_LENGTH],
    )


def _sort_key(row: InboxRow) -> tuple[int, float]:
    if row.waiting_since:
        return 0, 0  # the index has put them in order
    return 1 if row.state == "with_staff" else 2, -row.at.timestamp()
