"""Shoppers' thumbs up and down on the assistant's replies.

They are stored, and expire, with the conversation. The desk's index holds only ids.
"""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, get_args

from pydantic import TypeAdapter

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import FURTHEST
from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import (
    ConversationRepository,
    UnknownConversation,
    key_of,
    parse,
)
from coordinator.desk.keys import DESK, desk_key
from shop.frozen import Frozen

Rating = Literal["up", "down"]

RATED = "rating"  # the effect that files a rating at the desk
_INDEXED_FOR = timedelta(days=30)
_MAX_DISLIKED = 20
_BY_LINE = TypeAdapter(dict[int, Rating])


class UnknownReply(Exception):
    def __init__(self) -> None:
        super().__init__("the assistant has no reply with this id in this conversation")


class DislikedReply(Frozen):
    conversation_id: str
    line_id: int
    at: datetime
    question: str
    answer: str


class RatingSummary(Frozen):
    up: int
    down: int
    disliked: list[DislikedReply]  # the latest few, newest first


@dataclass(frozen=True)
class Ratings:
    conversations: ConversationRepository
    buyer_index: BuyerIndex

    async def rate(self, conversation: Conversation, line_id: int, rating: Rating | None) -> bool:
        """Set a reply's rating, or with None withdraw it. Return whether that changed anything."""
        conversations = self.conversations
        lines = await conversations.lines(conversation, after=line_id - 1, before=line_id + 1)
        if not lines or lines[0].author != "ai":
            raise UnknownReply

        def decide(records: list[Record], changes: Changes) -> bool:
            edit, ratings = conversations.edit(records[0], parse(records[0])), _parse(records[1])
            if ratings.pop(line_id, None) == rating:
                return False
            ratings |= {line_id: rating} if rating else {}
            changes.put(records[1].key, _BY_LINE.dump_json(ratings).decode(), edit.ttl)
            data = {"conversation_id": conversation.id, "line_id": line_id}
            changes.schedule(Work(edit.key(f"{RATED}/{line_id}").name, RATED, data), edit.now)
            return True

        keys = [key_of(conversation.id, "state"), key_of(conversation.id, "ratings")]
        return await conversations.store.update(keys, decide)

    async def of(self, conversation_id: str) -> dict[int, Rating]:
        """Return a conversation's ratings, by the id of the reply's line."""
        return _parse(await self.conversations.store.get(key_of(conversation_id, "ratings")))

    async def file(self, work: Work) -> None:
        """Bring the desk's index into line with a reply's rating as it now stands."""
        conversation_id, line_id = work.data["conversation_id"], work.data["line_id"]
        rating, now = (await self.of(conversation_id)).get(line_id), self.conversations.clock()
        changes = Changes(DESK)
        _unindex(changes, conversation_id, line_id)
        if rating:
            index = _index(rating)
            changes.index(index, f"{conversation_id}/{line_id}", milliseconds(now), _INDEXED_FOR)
            changes.trim(index, 0, milliseconds(now - _INDEXED_FOR))
        await self.conversations.store.commit(changes)

    async def summary(self, since: datetime) -> RatingSummary:
        store, after = self.conversations.store, milliseconds(since) - 1
        up, down = [
            await store.members(_index(rating), after=after, limit=FURTHEST, descending=True)
            for rating in get_args(Rating)
        ]
        disliked = []
        for _, member in down[:_MAX_DISLIKED]:
            conversation_id, _, line_id = member.rpartition("/")
            with suppress(UnknownConversation):
                disliked += await self._disliked(conversation_id, int(line_id))
        return RatingSummary(up=len(up), down=len(down), disliked=disliked)

    async def export(self, buyer_id: str) -> dict[str, dict[int, Rating]]:
        ids = await self.buyer_index.conversation_ids(buyer_id)
        records = await self.conversations.store.read(*(key_of(each, "ratings") for each in ids))
        return {id_: _parse(each) for id_, each in zip(ids, records, strict=True) if each.value}

    async def forget(self, buyer_id: str) -> None:
        """Take a buyer's ratings out of the index. The rest goes with their conversations."""
        changes = Changes(DESK)
        for conversation_id, ratings in (await self.export(buyer_id)).items():
            for line_id in ratings:
                _unindex(changes, conversation_id, line_id)
        if changes.steps:
            await self.conversations.store.commit(changes)

    async def _disliked(self, conversation_id: str, line_id: int) -> list[DislikedReply]:
        conversation = await self.conversations.get(conversation_id)
        lines = await self.conversations.lines(conversation, after=line_id - 2, before=line_id + 1)
        question = "".join(line.text for line in lines if line.author == "shopper")
        return [
            DislikedReply(
                conversation_id=conversation_id,
                line_id=line_id,
                at=line.at,
                question=question,
                answer=line.text,
            )
            for line in lines
            if line.id == line_id
        ]


def _index(rating: Rating) -> Key:
    return desk_key(f"ratings/{rating}")


def _unindex(changes: Changes, conversation_id: str, line_id: int) -> None:
    for rating in get_args(Rating):
        changes.unindex(_index(rating), f"{conversation_id}/{line_id}")


def _parse(record: Record) -> dict[int, Rating]:
    return {} if record.value is None else _BY_LINE.validate_json(record.value)
