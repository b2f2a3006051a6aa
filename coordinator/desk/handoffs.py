"""Hands a conversation from the assistant to staff, and back."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from agents.agent import Agent, Turn, Updates, View
from agents.entries import SIGNALS, Signal
from agents.handoff import staff_return
from agents.responses import SAY, Response, Utterance, moment
from blackboard.changes import Work
from coordinator.conversations.models import Conversation, Owner, TranscriptLine
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
    key_of,
    parse,
    topic_of,
)
from coordinator.desk.activity_log import Activity
from coordinator.desk.handoff_state import MERCHANT, HandoffState
from coordinator.desk.inbox.queues import Queues
from coordinator.desk.keys import read_all
from coordinator.desk.staff import Staff, UnknownStaff
from coordinator.desk.suggestion import as_messages, unanswered_lines
from coordinator.turns import RECOVERY, MessageIdReused, Turns
from shop.live import LiveShop

UNATTENDED = "unattended"  # the timer's kind, and its signal's
_MAX_SUMMARY_LENGTH = 2000


class ConversationHeld(Exception):
    def __init__(self, holder: str) -> None:
        super().__init__(f"{holder} has this conversation")


@dataclass(frozen=True)
class Handoffs:
    conversations: ConversationRepository
    turns: Turns
    pickup: timedelta
    staff: Staff
    queues: Queues

    def before_commit(self, edit: ConversationEdit) -> None:
        """Update the handoff state and the inbox, unless the assistant just goes on."""
        conversation, was = edit.conversation, edit.before.owner
        if was == conversation.owner == "ai" and conversation.desk == edit.before.desk:
            return
        if was == "ai" and edit.audit and edit.audit.handoff:
            self._queue(edit, edit.audit.handoff)
        elif conversation.owner == "staff":
            desk = conversation.desk = _with_waiting_time(
                edit, conversation.desk or HandoffState(by=MERCHANT)
            )
            if desk.by is None and edit.before.desk and edit.before.desk.by:
                self._start_timer(edit)
        filing = Work(edit.key("inbox").name, "inbox", {"conversation_id": conversation.id})
        edit.changes.schedule(filing, edit.now)

    async def set_owner(
        self, conversation_id: str, owner: Owner, by: str, *, unless_held: bool = False
    ) -> None:
        """Take a conversation over, or hand it back for the assistant to answer what is pending.

        With `unless_held`, here and below, raise `ConversationHeld` if a colleague has it.
        """
        while True:
            record = await self.conversations.store.get(key_of(conversation_id, "state"))
            edit = self.conversations.edit(record, parse(record))
            _check_holder(edit, by, unless_held)
            if owner == "staff":
                _take_over(edit, by)
            elif edit.before.owner == "staff":
                _hand_back(edit, by, "handed_back")
                _ask_again(edit, await unanswered_lines(self.conversations, edit.before))
            else:
                _mark_read(edit, by)
            if not edit.changes.steps or await self.conversations.commit(edit):
                break
        if edit.conversation.messages and edit.before.owner == "staff":
            await self.turns.finish(conversation_id)

    async def resolve(self, conversation_id: str, by: str, *, unless_held: bool = False) -> None:
        """End staff's part. The assistant says nothing until the shopper writes again."""

        def change(edit: ConversationEdit) -> None:
            _check_holder(edit, by, unless_held)
            if edit.before.owner == "staff":
                _hand_back(edit, by, "resolved")
            else:
                _mark_read(edit, by)

        await self.conversations.change(conversation_id, change)

    async def mark_read(self, conversation_id: str, by: str) -> None:
        """Take out of the queue a conversation that nobody picked up in time."""
        await self.conversations.change(conversation_id, lambda edit: _mark_read(edit, by))

    async def assign(
        self, conversation_id: str, to: str | None, by: str, *, unless_held: bool = False
    ) -> None:
        """Give a conversation to a member of staff, or with None put it back in the queue."""
        if to is not None and to not in await self.staff.names():
            raise UnknownStaff(to)

        def change(edit: ConversationEdit) -> None:
            if (edit.before.desk or HandoffState()).by != to:
                _check_holder(edit, by, unless_held)
                if to is None:
                    _release(edit, by)
                else:
                    _take_over(edit, by, to)

        await self.conversations.change(conversation_id, change)

    async def file(self, work: Work) -> None:
        """Handle the effect "inbox". Its holder may have been revoked before it was filed."""
        await self.queues.refile(work.data["conversation_id"])
        await self._release_revoked([work.data["conversation_id"]])

    async def release_revoked(self, _: Work | None = None) -> None:
        """Put back in the queue every conversation whose holder no longer has a key."""
        await self._release_revoked(await self.queues.ids())

    async def _release_revoked(self, ids: list[str]) -> None:
        keys = (key_of(each, "state") for each in ids)
        queued = await read_all(self.conversations.store, Conversation, keys)
        holders = {each.id: each.desk.by for each in queued if each.desk and each.desk.by}
        revoked = await self.staff.revoked_among(set(holders.values()))

        def change(edit: ConversationEdit) -> None:
            if edit.before.desk and edit.before.desk.by in revoked:
                _release(edit, None)

        for conversation_id in (each for each, holder in holders.items() if holder in revoked):
            with suppress(UnknownConversation):
                await self.conversations.change(conversation_id, change)

    async def reply(
        self,
        conversation_id: str,
        message_id: str,
        text: str,
        by: str,
        *,
        unless_held: bool = False,
    ) -> TranscriptLine:
        """Send a staff reply and take the conversation over.

        A repeated id returns the first line.
        """
        keys = key_of(conversation_id, "state"), key_of(conversation_id, f"reply/{message_id}")
        [name] = await self.staff.display_names(by)
        while True:
            record, receipt = await self.conversations.store.read(*keys)
            edit = self.conversations.edit(record, parse(record))
            if receipt.value is not None:
                line_id = int(receipt.value)
                [line] = await self.conversations.lines(
                    edit.before, after=line_id - 1, before=line_id + 1
                )
                if line.text != text:
                    raise MessageIdReused
                return line
            _check_holder(edit, by, unless_held)
            _take_over(edit, by)
            line = edit.add_line(author="staff", text=text, message_id=message_id, name=name)
            _log_action(edit, by, "replied")
            ttl = min(edit.ttl, self.conversations.retention.message_ids)
            edit.changes.replace(receipt, str(line.id), ttl)
            if await self.conversations.commit(edit):
                return line

    async def actions(self, conversation_id: str) -> list[Activity]:
        """Return staff actions, oldest first.

        Each `subject` is the line that it wrote or followed.
        """
        key = key_of(conversation_id, "actions")
        rows = await self.conversations.store.entries(key, descending=True)
        return [Activity.model_validate_json(text) for _, text in reversed(rows)]

    async def time_out(self, work: Work) -> None:
        """Hand the conversation back to the assistant, with a notice, if nobody picked it up.

        It stays in the queue until somebody has read it, unless staff had the last word.
        """
        conversation_id = work.data["conversation_id"]

        def change(edit: ConversationEdit) -> None:
            desk = edit.before.desk if edit.before.owner == "staff" else None
            since = desk.waiting_since if desk and desk.by is None else None
            if since and edit.now >= since + self.pickup - timedelta(seconds=1):
                _hand_back(edit, None, "timed_out")
                if not (last and last[0].author == "staff" and last[0].id == edit.before.lines):
                    signal = Signal(id=f"{edit.before.version}", kind=UNATTENDED)
                    edit.conversation.desk, edit.conversation.signals = desk, [signal]

        with suppress(UnknownConversation):
            conversation = await self.conversations.get(conversation_id)
            last = await self.conversations.lines(conversation, after=conversation.lines - 1)
            await self.conversations.change(conversation_id, change)
            await self.turns.finish(conversation_id)

    def _queue(self, edit: ConversationEdit, reason: str) -> None:
        edit.conversation.desk = HandoffState(reason=reason, waiting_since=edit.now)
        summary = "\n".join(message.text for message in edit.before.messages)[-_MAX_SUMMARY_LENGTH:]
        ticket = {"topic": "handoff", "summary": summary, "details": {"reason": reason}}
        if not reason.startswith("bargain_"):  # a stalled bargain opens its own, with every round
            _schedule_effect(edit, "ticket", ticket)
        _schedule_effect(edit, "webhook", {"type": "handoff.requested", "data": {"reason": reason}})
        self._start_timer(edit)

    def _start_timer(self, edit: ConversationEdit) -> None:
        timer = Work(edit.key(UNATTENDED).name, UNATTENDED, {"conversation_id": edit.before.id})
        edit.changes.schedule(timer, edit.now + self.pickup)


def _with_waiting_time(edit: ConversationEdit, desk: HandoffState) -> HandoffState:
    """Return the handoff state with `waiting_since` as this commit leaves it."""
    since = desk.waiting_since
    if edit.before.messages:  # taken over before the assistant could answer
        since = edit.now
    for line in edit.lines:
        since = None if line.author == "staff" else since or edit.now
    return desk.model_copy(update={"waiting_since": since})


def _check_holder(edit: ConversationEdit, by: str, unless_held: bool) -> None:
    holder = edit.before.desk.by if edit.before.desk else None
    if unless_held and holder and holder != by:
        raise ConversationHeld(holder)


def _take_over(edit: ConversationEdit, by: str, to: str | None = None) -> None:
    desk, holder = edit.before.desk or HandoffState(), to or by
    if desk.by != holder:
        edit.give_to("staff")
        edit.conversation.desk = desk.model_copy(update={"by": holder})
        if holder == by:
            _log_action(edit, by, "took_over")
        else:
            _log_action(edit, by, "assigned", holder)
        _schedule_effect(edit, "webhook", {"type": "handoff.taken", "data": {"by": holder}})


def _release(edit: ConversationEdit, by: str | None) -> None:
    desk = edit.before.desk or HandoffState()
    since = desk.waiting_since or edit.now
    edit.conversation.desk = HandoffState(reason=desk.reason, waiting_since=since)
    _log_action(edit, by, "released")


def _hand_back(edit: ConversationEdit, by: str | None, did: str) -> None:
    edit.give_to("ai")
    edit.conversation.desk = None
    _log_action(edit, by, did)
    reason = "timed_out" if by is None else "handed_back"
    ended = {"type": "handoff.ended", "data": {"by": by, "reason": reason}}
    _schedule_effect(edit, "webhook", ended)


def _ask_again(edit: ConversationEdit, pending: list[TranscriptLine]) -> None:
    """Give the assistant the messages that staff left unanswered, with a turn's usual timer."""
    edit.conversation.messages = as_messages(pending, "pending")
    if edit.conversation.messages:
        timer = Work(edit.key("recovery").name, "recovery", {"conversation_id": edit.before.id})
        edit.changes.schedule(timer, edit.now + RECOVERY)


def _mark_read(edit: ConversationEdit, by: str) -> None:
    if edit.before.owner == "ai" and edit.before.desk:
        edit.conversation.desk = None
        _log_action(edit, by, "read")


def _log_action(edit: ConversationEdit, by: str | None, did: str, to: str | None = None) -> None:
    conversation = edit.conversation
    action = Activity(at=edit.now, by=by, did=did, subject=str(conversation.lines), to=to)
    position = 2 * conversation.version + (did == "replied")  # a reply may follow a takeover
    edit.changes.append(edit.key("actions"), position, action.model_dump_json(), edit.ttl)
    edit.changes.notify(topic_of(conversation.id))


def _schedule_effect(edit: ConversationEdit, kind: str, data: dict[str, Any]) -> None:
    conversation = edit.conversation
    owner = {"conversation_id": conversation.id, "buyer_id": conversation.buyer_id}
    name = edit.key(f"{kind}/{conversation.version}/{conversation.stamp}").name
    edit.changes.schedule(Work(name, kind, owner | data), edit.now)


class UnattendedNotice(Agent):
    """Tells the shopper that no member of staff picked the conversation up."""

    name = "desk"
    reads = (SIGNALS,)
    writes = (SAY["desk"],)

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        if not any(signal.kind == UNATTENDED for signal in board.get(SIGNALS) or ()):
            return {}
        back = staff_return(self._shops.current.profile, turn.now)
        say = Utterance(key="handoff.missed")
        if back > turn.now:
            say = Utterance(key="handoff.missed_later", values={"back": moment(back)})
        return {SAY["desk"]: Response(says=(say,), rank=10)}
