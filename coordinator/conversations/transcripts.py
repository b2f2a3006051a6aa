"""Implements `agents.transcripts.Transcripts`, the roles' view of stored conversations."""

from dataclasses import dataclass
from functools import partial

from agents.transcripts import ConversationSnapshot, PastLine
from blackboard.changes import Changes
from blackboard.store import FURTHEST
from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    key_of,
    parse,
)

_STAFF_WORK = ("unanswered/", "ticket/")  # how the ids of work that reaches staff begin


@dataclass(frozen=True)
class StoredTranscripts:
    conversations: ConversationRepository
    index: BuyerIndex

    def before_commit(self, edit: ConversationEdit) -> None:
        """Mark a reply that leaves its question to staff, for `PastLine.passed_on`."""
        line = edit.conversation.lines
        if edit.conversation.messages or not line:
            return
        if edit.audit and (edit.audit.handoff or _has_staff_work(edit.changes)):
            edit.changes.index(edit.key("passed-on"), str(line), line, edit.ttl)

    async def snapshot(self, conversation_id: str, *records: str) -> ConversationSnapshot | None:
        keys = (key_of(conversation_id, part) for part in ("state", "board", *records))
        state, board, *own = await self.conversations.store.read(*keys)
        if state.value is None:
            return None
        conversation, retention = parse(state), self.conversations.retention
        return ConversationSnapshot(
            buyer_id=conversation.buyer_id,
            channel=conversation.visit.channel,
            last_line=conversation.lines - len(conversation.messages),
            board=board.value,
            ttl=retention.guests if conversation.buyer_id is None else retention.conversations,
            records=own,
            lines=partial(self._lines, conversation),
        )

    async def exists(self, conversation_id: str) -> bool:
        state = await self.conversations.store.get(key_of(conversation_id, "state"))
        return state.value is not None

    async def of_buyer(self, buyer_id: str, limit: int) -> list[str]:
        return await self.index.conversation_ids(buyer_id, limit)

    async def _lines(self, conversation: Conversation, after: int, last: int) -> list[PastLine]:
        if after >= last:
            return []
        key = key_of(conversation.id, "passed-on")
        marks = await self.conversations.store.members(key, after=after, limit=FURTHEST)
        passed_on = {line for line, _ in marks}
        return [
            PastLine(line.id, line.at, line.author, line.text, line.quote, line.id in passed_on)
            for line in await self.conversations.all_lines(conversation, after, last)
        ]


def _has_staff_work(changes: Changes) -> bool:
    return any(s[0] == "schedule" and s[1].startswith(_STAFF_WORK) for s in changes.steps)
