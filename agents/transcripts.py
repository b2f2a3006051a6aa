"""A role's read-only view of stored conversations, which the coordinator implements."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from blackboard.changes import Record
from shop.model.quote import Quote


class PastLine(NamedTuple):
    """A line of the transcript."""

    id: int
    at: datetime
    author: str
    text: str
    quote: Quote | None = None
    passed_on: bool = False  # this reply left the question to staff


@dataclass(frozen=True)
class ConversationSnapshot:
    """A conversation as of one read, without the messages that are still unanswered."""

    buyer_id: str | None
    channel: str
    last_line: int  # the id of the last line before any unanswered message
    board: str | None  # as it is stored
    ttl: timedelta  # how long to keep anything that is stored with the conversation
    records: Sequence[Record]  # the caller's own, in the order asked for
    lines: Callable[[int, int], Awaitable[list[PastLine]]]  # after one id, up to and with another


class Transcripts(Protocol):
    async def snapshot(self, conversation_id: str, *records: str) -> ConversationSnapshot | None:
        """Read a conversation and the named records stored with it. Return None if it is gone."""

    async def exists(self, conversation_id: str) -> bool: ...

    async def of_buyer(self, buyer_id: str, limit: int) -> list[str]:
        """Return the ids of a buyer's conversations, newest first. Some may have expired."""
