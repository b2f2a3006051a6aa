"""Replies that staff keep for reuse. They only fill the reply box: the assistant sends none."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints, TypeAdapter

from blackboard.changes import Changes, Record
from blackboard.store import Store
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.keys import desk_key
from shop.frozen import Frozen

MAX_REPLIES = 500


class SavedReplyChanged(Exception):
    def __init__(self) -> None:
        super().__init__("somebody else has changed this saved reply; read it again")


class TooManySavedReplies(Exception):
    def __init__(self) -> None:
        super().__init__(f"{MAX_REPLIES} replies are saved; remove one first")


class SavedReply(Frozen):
    title: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
    revision: int = 0  # when saving, the one that the edit began from


_KEY = desk_key("saved-replies")
_BY_ID = TypeAdapter(dict[str, SavedReply])


def _replies(record: Record) -> dict[str, SavedReply]:
    return _BY_ID.validate_json(record.value or "{}")


@dataclass(frozen=True)
class SavedReplies:
    store: Store
    activity_log: ActivityLog

    async def all(self) -> dict[str, SavedReply]:
        return _replies(await self.store.get(_KEY))

    async def put(self, reply_id: str, reply: SavedReply, by: str) -> None:
        """Save a reply, unless a colleague's edit came first. A repeat changes nothing."""

        def decide(records: list[Record], changes: Changes) -> None:
            replies = _replies(records[0])
            if old := replies.get(reply_id):
                if (old.title, old.text) == (reply.title, reply.text):
                    return
                if old.revision != reply.revision:
                    raise SavedReplyChanged
            elif len(replies) >= MAX_REPLIES:
                raise TooManySavedReplies
            replies[reply_id] = reply.model_copy(update={"revision": reply.revision + 1})
            changes.put(_KEY, _BY_ID.dump_json(replies).decode())
            self.activity_log.note(changes, by, "saved_reply", reply.title)

        await self.store.update([_KEY], decide)

    async def remove(self, reply_id: str, by: str) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            replies = _replies(records[0])
            if old := replies.pop(reply_id, None):
                changes.put(_KEY, _BY_ID.dump_json(replies).decode())
                self.activity_log.note(changes, by, "removed_reply", old.title)

        await self.store.update([_KEY], decide)
