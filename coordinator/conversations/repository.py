"""Reading conversations, and changing them one versioned commit at a time."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any, TypeVar

from agents.entries import Message, Signal, Visit
from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key, new_id, tag_of_id
from blackboard.store import Store
from coordinator.conversations.models import (
    Audit,
    Conversation,
    MessageReceipt,
    Owner,
    TranscriptLine,
    TurnOutcome,
)
from shop.clock import Clock

T = TypeVar("T")

_TURN_ENDED = timedelta(seconds=10)
PAGE = 1000


class UnknownConversation(Exception):
    def __init__(self) -> None:
        super().__init__("no conversation has this id and token; it may have expired")


def key_of(conversation_id: str, part: str) -> Key:
    return Key(tag_of_id(conversation_id), _name(conversation_id, part))


def _name(conversation_id: str, part: str) -> str:
    return f"conversation/{conversation_id}/{part}"


def topic_of(conversation_id: str) -> str:
    return f"conversation/{conversation_id}"


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Retention:
    conversations: timedelta
    guests: timedelta
    message_ids: timedelta


class ConversationEdit:
    """One commit to a conversation. It raises the version, and holds only if nothing else has."""

    def __init__(
        self, record: Record, conversation: Conversation, now: datetime, retention: Retention
    ) -> None:
        self.record = record
        self.before = conversation
        self.conversation = conversation.model_copy(
            update={"version": conversation.version + 1, "stamp": secrets.token_hex(6)}
        )
        self.now = now
        self.changes = Changes(record.key.tag)
        self.lines: list[TranscriptLine] = []
        self.audit: Audit | None = None  # set if this commit ends a turn
        self.ttl = retention.guests if conversation.buyer_id is None else retention.conversations
        self._receipt_ttl = min(self.ttl, retention.message_ids)

    def add_line(self, **fields: Any) -> TranscriptLine:
        conversation = self.conversation
        conversation.lines += 1
        line = TranscriptLine(
            id=conversation.lines, at=self.now, version=conversation.version, **fields
        )
        self.changes.append(self.key("lines"), line.id, line.model_dump_json(), self.ttl)
        self.lines.append(line)
        return line

    def add_receipt(self, of: Message | Signal, outcome: TurnOutcome | None) -> MessageReceipt:
        kind, text = ("message", of.text) if isinstance(of, Message) else ("signal", "")
        receipt = MessageReceipt(text_digest=digest(text), outcome=outcome)
        self.changes.put(self.key(f"{kind}/{of.id}"), receipt.model_dump_json(), self._receipt_ttl)
        return receipt

    def close_inputs(self, outcome: TurnOutcome) -> None:
        """The newest unanswered message gets this outcome, and it speaks for the older ones."""
        messages = self.conversation.messages
        for message in messages:
            self.add_receipt(
                message, outcome if message is messages[-1] else self.outcome("superseded")
            )
        self.conversation.messages, self.conversation.signals = [], []
        self.changes.cancel(self.key("recovery").name)

    def give_to(self, owner: Owner) -> None:
        self.conversation.owner = owner
        if owner == "staff":
            self._abandon_turn()
            self.close_inputs(self.outcome("with_staff"))

    def _abandon_turn(self) -> None:
        """A turn under way will never commit. Once it has ended, what it reserved is released."""
        now = self.conversation
        if ids := [message.id for message in now.messages]:
            data = {"conversation_id": now.id, "buyer_id": now.buyer_id, "message_ids": ids}
            work = Work(self.key(f"abandoned/{now.version}").name, "abandoned", data)
            self.changes.schedule(work, self.now + _TURN_ENDED)

    def outcome(self, status: Any, **fields: Any) -> TurnOutcome:
        now = self.conversation
        return TurnOutcome(
            status=status, version=now.version, owner=now.owner, arm=now.arm, **fields
        )

    def key(self, part: str) -> Key:
        return Key(self.changes.tag, _name(self.conversation.id, part))


@dataclass
class ConversationRepository:
    store: Store
    clock: Clock
    retention: Retention
    # The first may add writes and effects to the commit; the second hear that it happened.
    before_commit: list[Callable[[ConversationEdit], None]] = field(default_factory=list)
    after_commit: list[Callable[[ConversationEdit], None]] = field(default_factory=list)
    before_open: list[Callable[[Conversation], Awaitable[None]]] = field(default_factory=list)

    async def open(
        self, visit: Visit, buyer_id: str | None = None, **fields: Any
    ) -> tuple[Conversation, str]:
        """A new conversation, and the token that opens it. Only the token's digest is kept."""
        token = secrets.token_urlsafe(32)
        blank = Conversation(
            id=new_id(),
            token_digest=digest(token),
            opened_at=self.clock(),
            visit=visit,
            buyer_id=buyer_id,
            version=0,
            **fields,
        )
        for hook in self.before_open:
            await hook(blank)
        edit = self.edit(Record(key_of(blank.id, "state"), 0, None), blank)
        await self.commit(edit)
        return edit.conversation, token

    async def get(self, conversation_id: str) -> Conversation:
        return parse(await self.store.get(key_of(conversation_id, "state")))

    async def lines(
        self, conversation: Conversation, *, after: int | None = None, before: int | None = None
    ) -> list[TranscriptLine]:
        """A page of the transcript, oldest first: those next `after` an id, or else the latest."""
        end = conversation.lines + 1 if before is None else min(before, conversation.lines + 1)
        start = end - PAGE - 1 if after is None else after
        key = key_of(conversation.id, "lines")
        rows = await self.store.entries(key, after=start, before=end, limit=PAGE)
        return [TranscriptLine.model_validate_json(text) for _, text in rows]

    async def all_lines(
        self, conversation: Conversation, after: int = 0, last: int | None = None
    ) -> list[TranscriptLine]:
        end = conversation.lines if last is None else last
        pages = range(after, end, PAGE)
        return [x for at in pages for x in await self.lines(conversation, after=at, before=end + 1)]

    async def last_buttons(self, conversation_id: str) -> tuple[str, ...]:
        """The quick replies of the assistant's latest line, if that is among the last few."""
        rows = await self.store.entries(key_of(conversation_id, "lines"), limit=5, descending=True)
        lines = (TranscriptLine.model_validate_json(text) for _, text in rows)
        return next((line.quick_replies for line in lines if line.author == "ai"), ())

    async def audits(self, conversation_id: str) -> list[Audit]:
        rows = await self.store.entries(key_of(conversation_id, "audit"))
        return [Audit.model_validate_json(text) for _, text in rows]

    async def change(self, conversation_id: str, change: Callable[[ConversationEdit], T]) -> T:
        """Applies `change` to the latest version. If it writes nothing, nothing is committed."""
        while True:
            record = await self.store.get(key_of(conversation_id, "state"))
            edit = self.edit(record, parse(record))
            result = change(edit)
            if not edit.changes.steps or await self.commit(edit):
                return result

    def edit(self, record: Record, conversation: Conversation) -> ConversationEdit:
        return ConversationEdit(record, conversation, self.clock(), self.retention)

    async def commit(self, edit: ConversationEdit, *then_read: Key) -> list[Record] | None:
        """The conversation's new record and those asked for, or None if another came first."""
        for hook in self.before_commit:
            hook(edit)
        text = edit.conversation.model_dump_json()
        edit.changes.replace(edit.record, text, edit.ttl)
        if edit.lines:
            edit.changes.notify(topic_of(edit.conversation.id))
        if then_read:
            done, found = await self.store.commit_and_read(edit.changes, *then_read)
        else:
            done, found = await self.store.commit(edit.changes), []
        if not done:
            return None
        for hook in self.after_commit:
            hook(edit)
        return [Record(edit.record.key, edit.record.version + 1, text), *found]


def parse(record: Record) -> Conversation:
    if record.value is None:
        raise UnknownConversation
    return Conversation.model_validate_json(record.value)
