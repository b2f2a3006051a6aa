"""Sends a conversation's lines to its channel, in order and each once, unless they are outdated."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog

from agents.channel_notices import LAPSED
from agents.entries import LANGUAGE, Signal
from blackboard.board import Board
from blackboard.changes import Changes, Record, Work
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import key_of, parse
from coordinator.turns import Turns
from integrations.channels.channel import Channel, SendStatus
from integrations.channels.contacts import ChannelContact, Contacts
from integrations.channels.outbox import (
    MAX_TRIES,
    REPLY_REQUEST,
    OutboundMessage,
    Outbox,
    outbox_key,
    parse_reference,
    send_work,
)
from integrations.channels.plain_text import as_text, split
from integrations.channels.tickets import open_ticket

log = structlog.get_logger()

ECHO = "echo:"  # starts the message id of a line that staff sent from their phone
AWAIT_REPORT = timedelta(seconds=60)  # after an unclear send, before sending again
_ROOM_FOR_NOTICE = 120


@dataclass(frozen=True)
class Pacing:
    split_at: int | None  # characters
    pause: timedelta  # between one message and the next


@dataclass
class _SendContext:
    """An outbox as it was read, and the changes to commit about it."""

    conversation: Conversation
    outbox: Outbox
    contact: ChannelContact
    channel: Channel
    language: str
    lines: dict[int, TranscriptLine]
    changes: Changes
    now: datetime


@dataclass(frozen=True)
class OutboundSender:
    channels: Mapping[str, Channel]
    contacts: Contacts
    turns: Turns
    pacing: Pacing
    count: Callable[[str, str], None]  # a channel, and what became of a message

    async def send(self, work: Work) -> None:
        """Send the next message. It is claimed first, so no two workers send the same one."""
        store, conversation_id = self.contacts.store, work.data["conversation_id"]
        while found := await self._read(conversation_id):
            record, context = found
            self._queue_new_lines(context)
            dropped = await self._drop_outdated(context)
            text = self._claim(context)
            outbox, changes = context.outbox, context.changes
            if outbox.not_before and outbox.not_before > context.now:
                changes.schedule(send_work(conversation_id), outbox.not_before)
            changes.replace(record, outbox.model_dump_json(), self.contacts.kept)
            if await store.commit(changes):
                for _ in range(dropped):
                    self.count(context.channel.name, "outdated")
                if text is not None and outbox.flying:
                    await self._deliver(context, outbox.flying, text)
                return

    async def report(self, work: Work) -> None:
        """Apply a channel's later status report on a message."""
        await self._settle(SendStatus.model_validate(work.data))

    async def _read(self, conversation_id: str) -> tuple[Record, _SendContext] | None:
        conversations = self.turns.conversations
        parts = (key_of(conversation_id, part) for part in ("state", "board"))
        record, state, board = await conversations.store.read(outbox_key(conversation_id), *parts)
        if record.value is None or state.value is None:
            return None
        conversation, outbox = parse(state), Outbox.model_validate_json(record.value)
        if (contact := await self.contacts.get(outbox.contact_id)) is None:
            return None
        unsent = [each.line - 1 for each in (*outbox.queue, outbox.flying) if each and each.line]
        lines = await conversations.lines(conversation, after=min([outbox.through, *unsent]))
        language = Board(board.value).get(LANGUAGE) or conversation.visit.language
        return record, _SendContext(
            conversation,
            outbox,
            contact,
            self.channels[contact.address.channel],
            language or self.turns.runner.shops.current.profile.language,
            {line.id: line for line in lines},
            Changes(record.key.tag),
            conversations.clock(),
        )

    def _queue_new_lines(self, context: _SendContext) -> None:
        outbox = context.outbox
        if outbox.flying and outbox.not_before and outbox.not_before <= context.now:
            if not outbox.requeue(outbox.flying):
                self._mark_undelivered(
                    context.changes, context.conversation, context.lines.get(outbox.flying.line)
                )
                open_ticket(context.changes, context.conversation, "undelivered", context.now)
            outbox.flying = None
        for line in context.lines.values():
            ours = line.author != "shopper" and not (line.message_id or "").startswith(ECHO)
            if ours and line.id > outbox.through:
                outbox.queue += (
                    OutboundMessage(line.id, n) for n in range(len(self._parts(context, line)))
                )
        outbox.through = max([outbox.through, *context.lines])

    async def _drop_outdated(self, context: _SendContext) -> int:
        """Drop the assistant's lines after a takeover, and stale prices. Return how many."""
        outbox, conversation, lines = context.outbox, context.conversation, context.lines
        taken_over = conversation.desk is not None and conversation.desk.by is not None
        outdated = set()
        for line in (lines[each.line] for each in outbox.queue if each.line in lines):
            if line.author != "ai":
                continue
            later = [each for each in lines.values() if each.id > line.id]
            if taken_over or (line.quote and any(each.quote for each in later)):
                outdated.add(line.id)
            elif line.quote and line.quote.expires_at and line.quote.expires_at <= context.now:
                outdated.add(line.id)
                await self.turns.signal(
                    conversation.id, Signal(id=f"{LAPSED}/{line.id}", kind=LAPSED)
                )
        outbox.queue = [each for each in outbox.queue if each.line not in outdated]
        for line_id in outdated:
            self._mark_undelivered(context.changes, conversation, lines[line_id])
        return len(outdated)

    def _mark_undelivered(
        self, changes: Changes, conversation: Conversation, line: TranscriptLine | None
    ) -> None:
        """Note in the transcript that the customer will never get the whole of this line."""
        if line:
            text = line.model_copy(update={"undelivered": True}).model_dump_json()
            changes.append(key_of(conversation.id, "lines"), line.id, text, self.contacts.kept)

    def _claim(self, context: _SendContext) -> str | None:
        """Mark the next message as in flight, and return its text: empty for a reply request."""
        outbox, contact, now = context.outbox, context.contact, context.now
        if outbox.flying or not outbox.queue or (outbox.not_before and now < outbox.not_before):
            return None
        heard = contact.last_heard or context.conversation.opened_at
        refused = outbox.closed_at is not None and outbox.closed_at > heard
        if not refused and contact.window_is_open(now, context.channel.window):
            outbox.queue = [each for each in outbox.queue if each.line in context.lines]
            if context.conversation.messages or not outbox.queue:
                return None  # their answer may overtake what is queued, and will wake us
        elif outbox.knocked_at is None or outbox.knocked_at < heard:
            outbox.knocked_at = now
            outbox.queue.insert(0, OutboundMessage(REPLY_REQUEST))
        elif outbox.queue[0].line != REPLY_REQUEST:
            return None  # held until they write
        message = outbox.flying = outbox.queue.pop(0)
        outbox.not_before = now + AWAIT_REPORT
        if message.line == REPLY_REQUEST:
            return ""
        line = context.lines[message.line]
        parts = self._parts(context, line)
        text = parts[min(message.part, len(parts) - 1)]
        if line.author == "ai":
            text = self.turns.runner.send_path.disclosed(text, context.language)
        outbox.remember(text)
        return text

    def _parts(self, context: _SendContext, line: TranscriptLine) -> list[str]:
        max_length, wanted = context.channel.max_length - _ROOM_FOR_NOTICE, self.pacing.split_at
        paced = line.author == "ai" and wanted is not None
        text = as_text(line, context.language)
        return split(text, min(wanted, max_length) if paced and wanted else max_length, max_length)

    async def _deliver(self, context: _SendContext, message: OutboundMessage, text: str) -> None:
        channel, address = context.channel, context.contact.address
        reference = message.reference(context.conversation.id)
        if message.line == REPLY_REQUEST:
            result = await channel.send_reopen_prompt(address, context.language, reference)
        else:
            result = await channel.send(address, text, reference)
        if result.verdict == "unclear":
            self.count(channel.name, result.verdict)
        await self._settle(result)

    async def _line(self, state: Record, line_id: int) -> TranscriptLine | None:
        if state.value is None:
            return None
        lines = await self.turns.conversations.lines(
            parse(state), after=line_id - 1, before=line_id + 1
        )
        return lines[0] if lines else None

    async def _settle(self, result: SendStatus) -> None:
        if (named := parse_reference(result.reference)) is None:
            return
        (conversation_id, message), now = named, self.turns.conversations.clock()
        state = await self.contacts.store.get(key_of(conversation_id, "state"))
        lost = await self._line(state, message.line) if _is_given_up(message, result) else None

        def decide(records: list[Record], changes: Changes) -> bool:
            if records[0].value is None or state.value is None:
                return False
            outbox = Outbox.model_validate_json(records[0].value)
            if not outbox.settle(message, result, now):
                return False
            self._mark_undelivered(changes, parse(state), lost)
            if topic := _ticket_topic(message, result):
                open_ticket(changes, parse(state), topic, now, cause=result.cause)
            if outbox.queue and outbox.not_before is None:
                outbox.not_before = now + self.pacing.pause
            changes.put(records[0].key, outbox.model_dump_json(), self.contacts.kept)
            changes.schedule(send_work(conversation_id), now)
            return True

        if await self.contacts.store.update([outbox_key(conversation_id)], decide):
            self.count(parse(state).visit.channel, result.verdict)
            if result.verdict == "alert":
                log.error("a channel refuses the shop's account", cause=result.cause)


def _is_given_up(message: OutboundMessage, result: SendStatus) -> bool:
    out_of_tries = result.verdict != "accepted" and message.tries + 1 >= MAX_TRIES
    return out_of_tries or result.verdict == "undeliverable"


def _ticket_topic(message: OutboundMessage, result: SendStatus) -> str | None:
    """Return the topic of a ticket, if staff should know of this result."""
    if result.verdict == "alert":
        return "account"
    if _is_given_up(message, result):
        return "held" if message.line == REPLY_REQUEST else "undelivered"
    return None
