"""Turns a channel's deliveries into a conversation's messages. Every step is idempotent."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from agents.channel_notices import ATTACHMENT, OPTED_OUT
from agents.entries import Message, Signal, Visit
from blackboard.changes import Changes, Work, milliseconds
from blackboard.keys import tag_of, tag_of_id
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import UnknownConversation, digest, key_of, parse
from coordinator.desk.handoffs import Handoffs
from coordinator.turns import MessageIdReused, TooManyUnanswered, Turns
from integrations.channels.channel import Channel, InboundMessage, SendStatus
from integrations.channels.contacts import ChannelContact, Contacts, contact_key, short_digest
from integrations.channels.outbound import ECHO
from integrations.channels.outbox import Outbox, outbox_key, parse_reference
from integrations.channels.tickets import open_ticket
from language.detect import detect_language
from language.phrasebook import opts_out

RECEIVE, REPORT = "channel.receive", "channel.report"
_AT_ONCE = 100
_ECHO_DELAY = timedelta(minutes=5)


def _receive_work(contact_id: str) -> Work:
    return Work(contact_key(contact_id, RECEIVE).name, RECEIVE, {"contact_id": contact_id})


@dataclass(frozen=True)
class InboundProcessor:
    channels: Mapping[str, Channel]
    contacts: Contacts
    turns: Turns
    handoffs: Handoffs
    burst: timedelta

    async def enqueue(self, messages: list[InboundMessage], reports: list[SendStatus]) -> None:
        """Store a delivery, with one commit for each tag, for any worker to process."""
        now, kept = self.turns.conversations.clock(), self.turns.conversations.retention.message_ids
        commits: dict[int, Changes] = {}
        ids = await self.contacts.ids_of([each.address for each in messages])
        for position, (contact_id, inbound) in enumerate(zip(ids, messages, strict=True)):
            changes = commits.setdefault(tag_of(contact_id), Changes(tag_of(contact_id)))
            order = milliseconds(now) * 1000 + position
            changes.index(
                contact_key(contact_id, "mailbox"), inbound.model_dump_json(), order, kept
            )
            changes.schedule(_receive_work(contact_id), now)
            for alias in self.contacts.aliases(inbound.address):
                changes = commits.setdefault(alias.tag, Changes(alias.tag))
                changes.put(alias, contact_id, self.contacts.kept)
        for report in reports:
            if named := parse_reference(report.reference):
                changes = commits.setdefault(tag_of_id(named[0]), Changes(tag_of_id(named[0])))
                name = key_of(named[0], f"report/{report.reference}/{report.verdict}").name
                changes.schedule(Work(name, REPORT, report.model_dump()), now)
        for changes in commits.values():
            await self.contacts.store.commit(changes)

    async def receive(self, work: Work) -> None:
        """Process one customer's queued messages, in the order in which they were written."""
        store, contact_id = self.contacts.store, work.data["contact_id"]
        mailbox, conversations = contact_key(contact_id, "mailbox"), self.turns.conversations
        while rows := await store.members(mailbox, limit=_AT_ONCE):
            stored = {text: InboundMessage.model_validate_json(text) for _, text in rows}
            awaited = None
            for text, inbound in sorted(stored.items(), key=lambda pair: pair[1].at):
                seen = contact_key(contact_id, f"seen/{digest(inbound.id)[:32]}")
                if (await store.get(seen)).value is None and await self._handle(
                    contact_id, inbound
                ):
                    awaited = inbound
                changes = Changes(mailbox.tag)
                changes.unindex(mailbox, text)
                changes.put(seen, "1", conversations.retention.message_ids)
                await store.commit(changes)
            if awaited:
                await self.channels[awaited.address.channel].show_typing(
                    awaited.address, awaited.id
                )

    async def _handle(self, contact_id: str, inbound: InboundMessage) -> bool:
        """Add a message to its conversation. Return whether the assistant will answer."""
        contact = await self._note(contact_id, inbound)
        conversation = await self._conversation(contact_id, contact, inbound)
        age = self.turns.conversations.clock() - inbound.at
        late = age >= self.channels[inbound.address.channel].window
        if inbound.kind == "echo":
            await self._handle_echo(conversation, inbound, late=late)
        elif late or contact.looks_automated(inbound.id):
            await self._append_line(conversation.id, inbound, "late" if late else "repeating")
        elif inbound.kind == "attachment" or opts_out(inbound.text):
            await self._append_line(conversation.id, inbound)
            kind = ATTACHMENT if inbound.kind == "attachment" else OPTED_OUT
            await self.turns.signal(conversation.id, Signal(id=inbound.id, kind=kind))
        else:
            await self._accept(conversation.id, Message(id=inbound.id, text=inbound.text))
            return conversation.owner == "ai"
        return False

    async def _note(self, contact_id: str, inbound: InboundMessage) -> ChannelContact:
        def note(contact: ChannelContact) -> None:
            if inbound.kind != "echo":
                contact.record_inbound(inbound)
                contact.opted_out |= opts_out(inbound.text)
                contact.update_address(inbound.address)

        return await self.contacts.change(contact_id, inbound.address, note)

    async def _conversation(
        self, contact_id: str, contact: ChannelContact, first: InboundMessage
    ) -> Conversation:
        """Return their conversation. A new buyer link opens another, once staff have finished."""
        conversations = self.turns.conversations
        if contact.conversation_id is not None:
            with suppress(UnknownConversation):
                going = await conversations.get(contact.conversation_id)
                if going.buyer_id == contact.buyer_id or going.owner == "staff":
                    return going
        language = detect_language(first.text) if first.kind == "text" else None
        visit = Visit(channel=contact.address.channel, language=language)
        opened, _ = await conversations.open(visit, contact.buyer_id)
        changes, outbox = Changes(tag_of_id(opened.id)), Outbox(contact_id=contact_id)
        changes.put(outbox_key(opened.id), outbox.model_dump_json(), self.contacts.kept)
        await conversations.store.commit(changes)

        def adopt(latest: ChannelContact) -> None:
            if latest.conversation_id == contact.conversation_id:  # else another worker was first
                latest.conversation_id = opened.id

        adopted = await self.contacts.change(contact_id, contact.address, adopt)
        return await conversations.get(adopted.conversation_id or opened.id)

    async def _accept(self, conversation_id: str, message: Message) -> None:
        with suppress(MessageIdReused):
            try:
                await self.turns.accept(conversation_id, message, self.burst)
            except TooManyUnanswered:
                await self.turns.finish(conversation_id)
                await self.turns.accept(conversation_id, message, self.burst)

    async def _handle_echo(
        self, conversation: Conversation, echo: InboundMessage, *, late: bool
    ) -> None:
        """Ignore the echo of our own message. Any other is staff's reply, and takes over."""
        conversations = self.turns.conversations
        record = await conversations.store.get(outbox_key(conversation.id))
        sent = Outbox.model_validate_json(record.value).sent if record.value else []
        lines = await conversations.lines(conversation, after=max(0, conversation.lines - 10))
        lately = any(line.author != "shopper" and echo.at - line.at < _ECHO_DELAY for line in lines)
        if short_digest(echo.id) in sent or (lately and short_digest(echo.text) in sent):
            return
        if late:
            await self._append_line(conversation.id, echo)
            return
        with suppress(MessageIdReused):
            by = echo.address.channel
            await self.handoffs.reply(conversation.id, ECHO + echo.id, echo.text, by)

    async def _append_line(
        self, conversation_id: str, inbound: InboundMessage, ticket: str = ""
    ) -> None:
        """Add a line to the transcript, once, without starting a turn."""
        conversations, echo = self.turns.conversations, inbound.kind == "echo"
        keys = key_of(conversation_id, "state"), key_of(conversation_id, f"filed/{inbound.id}")
        while True:
            record, receipt = await conversations.store.read(*keys)
            if receipt.value is not None:
                return
            edit = conversations.edit(record, parse(record))
            author, message_id = ("staff", ECHO + inbound.id) if echo else ("shopper", inbound.id)
            attached = {"attachment": inbound.file} if inbound.file else {}
            edit.add_line(author=author, text=inbound.text, message_id=message_id, **attached)
            edit.changes.replace(receipt, "1", conversations.retention.message_ids)
            if ticket:
                open_ticket(edit.changes, edit.conversation, ticket, edit.now, inbound.text)
            if await conversations.commit(edit):
                return
