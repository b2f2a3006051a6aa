"""The inbox's rows, by view, a page at a time."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from blackboard.keys import Key
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import ConversationRepository, key_of
from coordinator.desk.handoff_state import HandoffState
from coordinator.desk.inbox.history import ConversationIndex, Cursor, unlist
from coordinator.desk.inbox.queues import ATTENDED, WAITING, Queues
from coordinator.desk.keys import read_all
from coordinator.desk.staff import held_by
from language.normal import normal
from shop.frozen import Frozen

State = Literal["waiting", "with_staff", "with_assistant"]
View = Literal["open", "mine", "unassigned", "all"]

PAGE = 30
_QUEUE_ROWS = 100
_EXCERPT_LENGTH = 80
_MAX_REMEMBERED = 1000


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


class InboxPage(Frozen):
    rows: list[InboxRow]
    next: dict[str, int | str] | None  # the query that asks for the next page
    counts: dict[View, int]
    behind: bool = False  # some of the latest messages cannot be found yet


def state_of(conversation: Conversation) -> State:
    if conversation.desk is None or conversation.owner == "ai":
        return "with_assistant"
    return "waiting" if conversation.desk.waiting_since else "with_staff"


class Inbox:
    def __init__(
        self, conversations: ConversationRepository, queues: Queues, history: ConversationIndex
    ) -> None:
        self._conversations = conversations
        self._store = conversations.store
        self._queues = queues
        self._history = history
        self._last_lines: dict[tuple[str, int, str], TranscriptLine] = {}

    async def count_waiting(self) -> int:
        return await self._store.size(WAITING)

    async def listing(self) -> InboxListing:
        """Return waiting conversations in queue order, then staff's and the assistant's by time."""
        await self._history.flush()
        ids = await self._ids(WAITING, _QUEUE_ROWS) + await self._ids(ATTENDED, _QUEUE_ROWS)
        latest, _ = await self._history.page(Cursor(), len(ids) + PAGE)
        queued = set(ids)
        rows = await self._rows(ids + [each for each in latest if each not in queued][:PAGE])
        return InboxListing(waiting=await self.count_waiting(), rows=sorted(rows, key=_sort_key))

    async def page(self, view: View, name: str, start: Cursor, offset: int = 0) -> InboxPage:
        """Return a page as `name` sees it: of "all" after `start`, and of a queue from `offset`."""
        await self._history.flush()
        if view == "all":
            ids, last = await self._history.page(start, PAGE)
            following = last._asdict() if last else None
        else:
            end = offset + PAGE
            ids = [each for at in _indexes(name)[view] for each in await self._ids(at, end + 1)]
            ids, following = ids[offset:end], {"offset": end} if len(ids) > end else None
        return InboxPage(rows=await self._rows(ids), next=following, counts=await self._sizes(name))

    async def search(self, query: str, name: str, start: Cursor) -> InboxPage:
        """Return a page of the conversations that hold every word of the query."""
        words = normal(query).split()
        behind = start == Cursor() and await self._history.catch_up()
        ids, last = await self._history.page(start, PAGE, words)
        rows, following = await self._rows(ids, words), last._asdict() if last else None
        return InboxPage(rows=rows, next=following, counts=await self._sizes(name), behind=behind)

    async def newest_waiting(self) -> list[InboxRow]:
        rows = await self._store.members(WAITING, limit=PAGE, descending=True)
        return await self._rows([each for _, each in rows])

    async def _sizes(self, name: str) -> dict[View, int]:
        sizes: dict[View, int] = {"all": await self._history.size()}
        for view, indexes in _indexes(name).items():
            sizes[view] = sum([await self._store.size(index) for index in indexes])
        return sizes

    async def _ids(self, index: Key, limit: int) -> list[str]:
        rows = await self._store.members(index, limit=limit, descending=index == ATTENDED)
        return [each for _, each in rows]

    async def _rows(self, ids: list[str], words: Sequence[str] = ()) -> list[InboxRow]:
        keys = (key_of(each, "state") for each in dict.fromkeys(ids))
        found = await read_all(self._store, Conversation, keys)
        gone = list(set(ids) - {each.id for each in found})
        await unlist(self._store, gone)
        for conversation_id in gone:
            await self._queues.refile(conversation_id)
        rows = []
        for conversation in found:
            line = await self._line_with(conversation, words) if words else None
            if line := line or await self._last_line(conversation):
                rows.append(_row(conversation, line, words))
        return rows

    async def _line_with(
        self, conversation: Conversation, words: Sequence[str]
    ) -> TranscriptLine | None:
        lines = await self._conversations.lines(conversation, after=max(0, conversation.lines - 60))
        holding = (line for line in lines if any(word in normal(line.text) for word in words))
        return max(holding, key=_preference, default=None)

    async def _last_line(self, conversation: Conversation) -> TranscriptLine | None:
        """Return the shopper's latest line, or staff's if that is later."""
        revision = conversation.id, conversation.lines, conversation.stamp
        if known := self._last_lines.get(revision):
            return known
        lines = await self._conversations.lines(conversation, after=max(0, conversation.lines - 3))
        if len(self._last_lines) >= _MAX_REMEMBERED:
            self._last_lines.clear()
        if lines:
            self._last_lines[revision] = max(lines, key=_preference)
        return self._last_lines.get(revision)


def _indexes(name: str) -> dict[View, list[Key]]:
    return {"open": [WAITING, ATTENDED], "mine": [held_by(name)], "unassigned": [held_by(None)]}


def _preference(line: TranscriptLine) -> tuple[bool, int]:
    return line.author != "ai", line.id


def _row(conversation: Conversation, line: TranscriptLine, words: Sequence[str]) -> InboxRow:
    start = max(0, normal(line.text).find(words[0]) - 10) if words else 0
    return InboxRow(
        **dict(conversation.desk or HandoffState()),
        id=conversation.id,
        state=state_of(conversation),
        buyer_id=conversation.buyer_id,
        channel=conversation.visit.channel,
        at=line.at,
        author=line.author,
        excerpt="…" * (start > 0) + line.text[start : start + _EXCERPT_LENGTH],
    )


def _sort_key(row: InboxRow) -> tuple[int, float]:
    if row.waiting_since:
        return 0, 0  # the index has put them in order
    return 1 if row.state == "with_staff" else 2, -row.at.timestamp()
