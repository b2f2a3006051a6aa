"""Sends a conversation's lines in order, each once, and only while it is still right to."""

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
from integrations.channels.channel import Channel, SendResult
from integrations.channels.contacts import ChannelContact, Contacts
from integrations.channels.outbox import (
    KNOCK,
    MAX_TRIES,
    OutboundMessage,
    Outbox,
    outbox_key,
    read_reference,
    sending,
)
from integrations.channels.plain_text import as_text, split
from integrations.channels.tickets import tell_staff

log = structlog.get_logger()

ECHO = "echo:"  # starts the message id of a line that staff sent from their phone
AWAIT_REPORT = timedelta(seconds=60)  # after an unclear send, before sending again
_ROOM_FOR_NOTICE = 120


@dataclass(frozen=True)
class Pacing:
    split_at: int | None  # characters
    pause: timedelta  # between one message and the next


@dataclass
class _Round:
    """One look at an outbox, and what will be committed about it."""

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
        """Sends the next message. It is claimed first, so no two workers send the same one."""
        store, conversation_id = self.contacts.store, work.data["conversation_id"]
        while found := await self._read(conversation_id):
            record, round_ = found
            self._take_in(round_)
            dropped = await self._drop_outdated(round_)
            text = self._claim(round_)
            outbox, changes = round_.outbox, round_.changes
            if outbox.not_before and outbox.not_before > round_.now:
                changes.schedule(sending(conversation_id), outbox.not_before)
            changes.replace(record, outbox.model_dump_json(), self.contacts.kept)
            if await store.commit(changes):
                for _ in range(dropped):
                    self.count(round_.channel.name, "outdated")
                if text is not None and outbox.flying:
                    await self._hand_over(round_, outbox.flying, text)
                return

    async def report(self, work: Work) -> None:
        """A channel's later word on a message."""
        await self._settle(SendResult.model_validate(work.data))

    async def _read(self, conversation_id: str) -> tuple[Record, _Round] | None:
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
        return record, _Round(
            conversation,
            outbox,
            contact,
            self.channels[contact.address.channel],
            language or self.turns.runner.shops.current.profile.language,
            {line.id: line for line in lines},
            Changes(record.key.tag),
            conversations.clock(),
        )

    def _take_in(self, round_: _Round) -> None:
        outbox = round_.outbox
        if outbox.flying and outbox.not_before and outbox.not_before <= round_.now:
            if not outbox.put_back(outbox.flying):
                tell_staff(round_.changes, round_.conversation, "undelivered", round_.now)
            outbox.flying = None
        for line in round_.lines.values():
            ours = line.author != "shopper" and not (line.message_id or "").startswith(ECHO)
            if ours and line.id > outbox.through:
                outbox.queue += (
                    OutboundMessage(line.id, n) for n in range(len(self._parts(round_, line)))
                )
        outbox.through = max([outbox.through, *round_.lines])

    async def _drop_outdated(self, round_: _Round) -> int:
        """The assistant never talks over staff, nor sends a price that no longer stands."""
        outbox, conversation, lines = round_.outbox, round_.conversation, round_.lines
        taken_over = conversation.desk is not None and conversation.desk.by is not None
        outdated = set()
        for line in (lines[each.line] for each in outbox.queue if each.line in lines):
            if line.author != "ai":
                continue
            later = [each for each in lines.values() if each.id > line.id]
            if taken_over or (line.quote and any(each.quote for each in later)):
                outdated.add(line.id)
            elif line.quote and line.quote.expires_at and line.quote.expires_at <= round_.now:
                outdated.add(line.id)
                await self.turns.signal(
                    conversation.id, Signal(id=f"{LAPSED}/{line.id}", kind=LAPSED)
                )
        outbox.queue = [each for each in outbox.queue if each.line not in outdated]
        return len(outdated)

    def _claim(self, round_: _Round) -> str | None:
        """The text to send now, which for a knock is empty."""
        outbox, contact, now = round_.outbox, round_.contact, round_.now
        if outbox.flying or not outbox.queue or (outbox.not_before and now < outbox.not_before):
            return None
        heard = contact.last_heard or round_.conversation.opened_at
        refused = outbox.closed_at is not None and outbox.closed_at > heard
        if not refused and contact.can_be_written_to(now, round_.channel.window):
            outbox.queue = [each for each in outbox.queue if each.line in round_.lines]
            if round_.conversation.messages or not outbox.queue:
                return None  # their answer may overtake what is queued, and will wake us
        elif outbox.knocked_at is None or outbox.knocked_at < heard:
            outbox.knocked_at = now
            outbox.queue.insert(0, OutboundMessage(KNOCK))
        elif outbox.queue[0].line != KNOCK:
            return None  # held until they write
        parcel = outbox.flying = outbox.queue.pop(0)
        outbox.not_before = now + AWAIT_REPORT
        if parcel.line == KNOCK:
            return ""
        line = round_.lines[parcel.line]
        parts = self._parts(round_, line)
        text = parts[min(parcel.part, len(parts) - 1)]
        if line.author == "ai":
            text = self.turns.runner.send_path.disclosed(text, round_.language)
        outbox.remember(text)
        return text

    def _parts(self, round_: _Round, line: TranscriptLine) -> list[str]:
        longest, wanted = round_.channel.longest - _ROOM_FOR_NOTICE, self.pacing.split_at
        paced = line.author == "ai" and wanted is not None
        text = as_text(line, round_.language)
        return split(text, min(wanted, longest) if paced and wanted else longest, longest)

    async def _hand_over(self, round_: _Round, parcel: OutboundMessage, text: str) -> None:
        channel, address = round_.channel, round_.contact.address
        reference = parcel.reference(round_.conversation.id)
        if parcel.line == KNOCK:
            result = await channel.knock(address, round_.language, reference)
        else:
            result = await channel.send(address, text, reference)
        if result.verdict == "unclear":
            self.count(channel.name, result.verdict)
        await self._settle(result)

    async def _settle(self, result: SendResult) -> None:
        if (named := read_reference(result.reference)) is None:
            return
        (conversation_id, parcel), now = named, self.turns.conversations.clock()
        state = await self.contacts.store.get(key_of(conversation_id, "state"))

        def decide(records: list[Record], changes: Changes) -> bool:
            if records[0].value is None or state.value is None:
                return False
            outbox = Outbox.model_validate_json(records[0].value)
            if not outbox.settle(parcel, result, now):
                return False
            if topic := _trouble(parcel, result):
                tell_staff(changes, parse(state), topic, now, cause=result.cause)
            if outbox.queue and outbox.not_before is None:
                outbox.not_before = now + self.pacing.pause
            changes.put(records[0].key, outbox.model_dump_json(), self.contacts.kept)
            changes.schedule(sending(conversation_id), now)
            return True

        if await self.contacts.store.update([outbox_key(conversation_id)], decide):
            self.count(parse(state).visit.channel, result.verdict)
            if result.verdict == "alert":
                log.error("a channel refuses the shop's account", cause=result.cause)


def _trouble(parcel: OutboundMessage, result: SendResult) -> str | None:
    """The ticket's topic, if staff should know."""
    if result.verdict == "accepted":
        return None
    if result.verdict == "alert":
        return "account"
    if result.verdict == "undeliverable" or parcel.tries + 1 >= MAX_TRIES:
        return "held" if parcel.line == KNOCK else "undelivered"
    return None
