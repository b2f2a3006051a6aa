"""Every conversation by its last message, with a summary of each for search and for Home.

A turn only marks its conversation as touched, within its own commit. Its worker lists it within a
second. The summary follows when somebody needs it, or when the sweep of those marks comes by, so
a worker that dies loses nothing.
"""

import asyncio
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from pydantic import BaseModel

from blackboard.changes import Changes, Record, milliseconds
from blackboard.keys import TAGS, Key
from blackboard.store import FURTHEST, Store, StoreUnavailable
from coordinator.conversations.models import Audit, Conversation, TranscriptLine
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    key_of,
    parse,
)
from coordinator.desk.keys import DESK, desk_key
from coordinator.home.chats import ChatTally
from coordinator.home.days import DailyFigures, Figures
from language.normal import normal

_BATCH = 50
_MAX_TEXT = 4000
_QUIET = timedelta(minutes=1)  # before the sweep takes a conversation; it covers clocks' skew too

# These hold ids alone, by the time of the last message. Guests' expire sooner, so they lie apart.
_BUYERS, _GUESTS = desk_key("inbox/recent"), desk_key("inbox/recent-guests")
# The same, with each id followed by a space and its summary's text.
_TEXTS = {_BUYERS: desk_key("inbox/texts"), _GUESTS: desk_key("inbox/texts-guests")}
_BEHIND = desk_key("inbox/unsummarised")
_TOUCHED = "desk/touched"  # one in each tag


class Summary(BaseModel):
    text: str = ""  # the latest that people wrote, and the titles quoted, as `normal`
    version: int = 0
    lines: int = 0
    at: datetime | None = None  # of the last line
    tally: ChatTally = ChatTally()


class Cursor(NamedTuple):
    """A conversation's place in the history. A page holds those that come after one."""

    score: int = FURTHEST - 1
    id: str = ""


def _summary_key(conversation_id: str) -> Key:
    return desk_key(f"inbox/summary/{conversation_id}")


def _unindex_text(changes: Changes, conversation_id: str, summary: Summary) -> None:
    for index in _TEXTS.values():
        changes.unindex(index, f"{conversation_id} {summary.text}")


async def unlist(store: Store, ids: Sequence[str]) -> None:
    """Forget conversations that have expired or been erased."""

    def decide(records: list[Record], changes: Changes) -> None:
        for conversation_id, record in zip(ids, records, strict=True):
            changes.delete(record.key)
            _unindex_text(changes, conversation_id, _summary_in(record))
            for index in (_BUYERS, _GUESTS, _BEHIND):
                changes.unindex(index, conversation_id)

    if ids:
        await store.update(list(map(_summary_key, ids)), decide)


def _summary_in(record: Record) -> Summary:
    return Summary.model_validate_json(record.value) if record.value else Summary()


class ConversationIndex:
    def __init__(self, conversations: ConversationRepository, days: DailyFigures) -> None:
        self._conversations = conversations
        self._store = conversations.store
        self._days = days
        self._noticed: dict[str, tuple[Key, datetime]] = {}
        self._summarising = asyncio.Lock()  # so that this worker's writes do not spoil each other

    def before_commit(self, edit: ConversationEdit) -> None:
        conversation = edit.conversation
        if edit.lines and not conversation.messages:  # else the commit that answers them does it
            key, kept = Key(edit.changes.tag, _TOUCHED), self._conversations.retention.conversations
            edit.changes.index(key, conversation.id, milliseconds(edit.now), kept)

    def after_commit(self, edit: ConversationEdit) -> None:
        if edit.lines:
            self._noticed[edit.conversation.id] = _index_of(edit.conversation), edit.now

    async def follow(self) -> None:
        """Each second, list this worker's conversations and sweep one tag."""
        tag = random.randrange(TAGS)
        while True:
            await asyncio.sleep(1)
            with suppress(StoreUnavailable):
                await self.flush()
                await self.sweep(tag := (tag + 1) % TAGS)
                if tag == DESK:
                    await self.prune()

    async def prune(self) -> None:
        """Remove from the indexes the conversations that are no longer kept."""
        changes, now = Changes(DESK), self._conversations.clock()
        for index, kept in self._retention().items():
            for each in (index, _TEXTS[index]):
                changes.trim(each, 0, milliseconds(now - kept))
        await self._store.commit(changes)

    async def flush(self) -> None:
        """List the conversations that this worker has written to."""
        noticed, self._noticed = self._noticed, {}
        changes = Changes(DESK)
        for conversation_id, (index, at) in noticed.items():
            changes.index(index, conversation_id, milliseconds(at))
            changes.index(_BEHIND, conversation_id, milliseconds(at))
        if noticed:
            await self._store.commit(changes)

    async def sweep(self, tag: int) -> None:
        """Summarise the conversations of one tag that have been touched and have fallen quiet."""
        key, until = Key(tag, _TOUCHED), milliseconds(self._conversations.clock() - _QUIET)
        if touched := await self._store.members(key, before=until + 1, limit=FURTHEST):
            await self.summarise([each for _, each in touched])
            changes = Changes(tag)
            changes.trim(key, 0, until)
            await self._store.commit(changes)

    async def catch_up(self) -> bool:
        """Summarise one batch of the latest conversations. Return whether more remain."""
        await self.flush()
        behind = await self._store.members(_BEHIND, limit=_BATCH + 1, descending=True)
        await self.summarise([each for _, each in behind[:_BATCH]])
        return len(behind) > _BATCH

    async def summarise(self, ids: Sequence[str]) -> None:
        """Bring summaries up to date, and count what is new in them, exactly once."""
        for start in range(0, len(ids), _BATCH):
            batch = ids[start : start + _BATCH]
            async with self._summarising:
                while True:
                    if await self._store.commit(await self._summaries(batch)):
                        break
                    await asyncio.sleep(random.uniform(0, 0.05))
            # One that was erased meanwhile must not leave its summary behind.
            states = await self._store.read(*(key_of(each, "state") for each in batch))
            gone = [each for each, it in zip(batch, states, strict=True) if not it.value]
            await unlist(self._store, gone)

    async def size(self) -> int:
        return await self._store.size(_BUYERS) + await self._store.size(_GUESTS)

    async def page(
        self, start: Cursor, limit: int, words: Sequence[str] = ()
    ) -> tuple[list[str], Cursor | None]:
        """Return ids, newest first, and where the next page begins if there is one.

        With `words`, given as `normal`, they are those whose summaries hold every word.
        """
        rows = []
        for index, kept in self._retention().items():
            expired = milliseconds(self._conversations.clock() - kept)
            if expired < start.score and start.id:
                ties = await self._rows(index, words, start.score - 1, start.score + 1, FURTHEST)
                rows += [row for row in ties if row < start]
            rows += await self._rows(index, words, expired, start.score, limit + 1)
        rows.sort(reverse=True)
        return [each.id for each in rows[:limit]], rows[limit - 1] if rows[limit:] else None

    async def _rows(
        self, index: Key, words: Sequence[str], after: int, before: int, limit: int
    ) -> list[Cursor]:
        span = {"after": after, "before": before, "limit": limit}
        if words:
            rows = await self._store.find(_TEXTS[index], words, **span)
        else:
            rows = await self._store.members(index, descending=True, **span)
        return [Cursor(score, member.partition(" ")[0]) for score, member in rows]

    def _retention(self) -> dict[Key, timedelta]:
        retention = self._conversations.retention
        return {_BUYERS: retention.conversations, _GUESTS: retention.guests}

    async def _summaries(self, ids: Sequence[str]) -> Changes:
        """Return one commit of the summaries and the days' figures, which fails if any changed."""
        changes = Changes(DESK)
        # Summaries are read first, so that none is newer than its conversation.
        records = await self._store.read(*map(_summary_key, ids))
        states = await self._store.read(*(key_of(each, "state") for each in ids))
        added: dict[date, Figures] = {}
        for conversation_id, record, state in zip(ids, records, states, strict=True):
            changes.unindex(_BEHIND, conversation_id)
            if state.value is not None:
                await self._update(parse(state), record, changes, added)
        await self._days.add(added, changes)
        return changes

    async def _update(
        self,
        conversation: Conversation,
        record: Record,
        changes: Changes,
        added: dict[date, Figures],
    ) -> None:
        summary = _summary_in(record)
        if (summary.version, summary.lines) == (conversation.version, conversation.lines):
            return
        lines = await self._conversations.all_lines(conversation, summary.lines)
        summary.at = lines[-1].at if lines else summary.at
        if summary.at is None:
            return
        audits, passed_on = await self._turns(conversation, summary)
        for at, figures in summary.tally.count(conversation, lines, audits, passed_on, self._days):
            added.setdefault(at, Counter()).update(figures)
        _unindex_text(changes, conversation.id, summary)
        summary.text = _searchable(conversation, summary.text, lines)
        summary.version, summary.lines = conversation.version, conversation.lines

        index = _index_of(conversation)
        left = summary.at + self._retention()[index] - self._conversations.clock()
        changes.replace(record, summary.model_dump_json(), max(left, timedelta()) + _QUIET)
        changes.index(index, conversation.id, milliseconds(summary.at))
        changes.index(_TEXTS[index], f"{conversation.id} {summary.text}", milliseconds(summary.at))
        changes.unindex(_BUYERS if index == _GUESTS else _GUESTS, conversation.id)

    async def _turns(
        self, conversation: Conversation, summary: Summary
    ) -> tuple[list[Audit], set[int]]:
        """Return the turns since the summary, and the ids of replies that left staff something."""
        audits = await self._store.entries(
            key_of(conversation.id, "audit"), after=summary.version, before=conversation.version + 1
        )
        marks = await self._store.members(key_of(conversation.id, "passed-on"), after=summary.lines)
        return [Audit.model_validate_json(text) for _, text in audits], {line for line, _ in marks}


def _index_of(conversation: Conversation) -> Key:
    return _GUESTS if conversation.buyer_id is None else _BUYERS


def _searchable(conversation: Conversation, before: str, lines: list[TranscriptLine]) -> str:
    """Return who it is on the first line, and then what was said, without repeats."""
    parts = before.split("\n")[1:]
    for line in lines:
        titles = [each.title for each in line.quote.lines] if line.quote else []
        parts += map(normal, titles if line.author == "ai" else [line.text])
    who = " ".join(normal(f"{conversation.id} {conversation.buyer_id or ''}").split())
    return who + "\n" + "\n".join(dict.fromkeys(parts))[-_MAX_TEXT:]
