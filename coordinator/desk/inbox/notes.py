"""Staff's private notes on a conversation. Neither the shopper nor a model ever reads them."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter

from blackboard.changes import Changes, Record
from coordinator.conversations.repository import ConversationRepository, key_of, parse
from shop.frozen import Frozen

_MAX_NOTES = 200  # the latest are kept


class Note(Frozen):
    id: str
    at: datetime
    by: str
    text: str
    after_line: int


_NOTES = TypeAdapter(list[Note])


def _notes(record: Record) -> list[Note]:
    return _NOTES.validate_json(record.value or "[]")


@dataclass(frozen=True)
class Notes:
    conversations: ConversationRepository

    async def of(self, conversation_id: str) -> list[Note]:
        return _notes(await self.conversations.store.get(key_of(conversation_id, "notes")))

    async def add(self, conversation_id: str, note_id: str, text: str, by: str) -> None:
        """Add a note, once for each id. It takes nothing over, and does not disturb a turn."""
        now, retention = self.conversations.clock(), self.conversations.retention

        def decide(records: list[Record], changes: Changes) -> None:
            conversation, notes = parse(records[0]), _notes(records[1])
            if all(each.id != note_id for each in notes):
                note = Note(id=note_id, at=now, by=by, text=text, after_line=conversation.lines)
                kept = retention.conversations if conversation.buyer_id else retention.guests
                stored = _NOTES.dump_json([*notes, note][-_MAX_NOTES:]).decode()
                changes.put(records[1].key, stored, kept)

        keys = [key_of(conversation_id, part) for part in ("state", "notes")]
        await self.conversations.store.update(keys, decide)
