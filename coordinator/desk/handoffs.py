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
from coordinator.conversations.models import Owner, TranscriptLine
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
    key_of,
    parse,
    topic_of,
)
from coordinator.desk.activity_log import Action
from coordinator.desk.handoff_state import MERCHANT, HandoffState
from coordinator.turns import MessageIdReused, Turns
from shop.live import LiveShop

UNATTENDED = "unattended"  # the timer's kind, and its signal's
_MAX_SUMMARY_LENGTH = 2000


@dataclass(frozen=True)
class Handoffs:
    conversations: ConversationRepository
    turns: Turns
    pickup: timedelta

    def before_commit(self, edit: ConversationEdit) -> None:
        """Update the handoff state and the inbox.

        Do nothing while the assistant stays the owner.
        """
        conversation, was = edit.conversation, edit.before.owner
        if was == conversation.owner == "ai":
            return
        if conversation.owner == "ai":
            conversation.desk = None
        elif was == "ai" and edit.audit and edit.audit.handoff:
            self._queue(edit, edit.audit.handoff)
        else:
            conversation.desk = _with_waiting_time(
                edit, conversation.desk or HandoffState(by=MERCHANT)
            )
        filing = Work(edit.key("inbox").name, "inbox", {"conversation_id": conversation.id})
        edit.changes.schedule(filing, edit.now)

    async def set_owner(self, conversation_id: str, owner: Owner, by: str) -> None:
        def change(edit: ConversationEdit) -> None:
            if owner == "staff":
                _take_over(edit, by)
            elif edit.before.owner == "staff":
                _hand_back(edit, by, "handed_back")

        await self.conversations.change(conversation_id, change)

    async def reply(
        self, conversation_id: str, message_id: str, text: str, by: str
    ) -> TranscriptLine:
        """Send a staff reply and take the conversation over.

        A repeated id returns the first line.
        """
        keys = key_of(conversation_id, "state"), key_of(conversation_id, f"reply/{message_id}")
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
            _take_over(edit, by)
            line = edit.add_line(author="staff", text=text, message_id=message_id)
            _log_action(edit, by, "replied")
            ttl = min(edit.ttl, self.conversations.retention.message_ids)
            edit.changes.replace(receipt, str(line.id), ttl)
            if await self.conversations.commit(edit):
                return line

    async def actions(self, conversation_id: str) -> list[Action]:
        """Return staff actions, oldest first.

        Each `subject` is the line that it wrote or followed.
        """
        key = key_of(conversation_id, "actions")
        rows = await self.conversations.store.entries(key, descending=True)
        return [Action.model_validate_json(text) for _, text in reversed(rows)]

    async def time_out(self, work: Work) -> None:
        """Hand the conversation back to the assistant, with a notice, if nobody picked it up."""

        def change(edit: ConversationEdit) -> None:
            desk = edit.before.desk
            since = desk.waiting_since if desk and desk.by is None else None
            if since and edit.now >= since + self.pickup - timedelta(seconds=1):
                _hand_back(edit, None, "timed_out")
                edit.conversation.signals = [Signal(id=f"{edit.before.version}", kind=UNATTENDED)]

        with suppress(UnknownConversation):
            await self.conversations.change(work.data["conversation_id"], change)
            await self.turns.finish(work.data["conversation_id"])

    def _queue(self, edit: ConversationEdit, reason: str) -> None:
        edit.conversation.desk = HandoffState(reason=reason, waiting_since=edit.now)
        summary = "\n".join(message.text for message in edit.before.messages)[-_MAX_SUMMARY_LENGTH:]
        ticket = {"topic": "handoff", "summary": summary, "details": {"reason": reason}}
        if not reason.startswith("bargain_"):  # a stalled bargain opens its own, with every round
            _schedule_effect(edit, "ticket", ticket)
        _schedule_effect(edit, "webhook", {"type": "handoff.requested", "data": {"reason": reason}})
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


def _take_over(edit: ConversationEdit, by: str) -> None:
    desk = edit.before.desk or HandoffState()
    if desk.by != by:
        edit.give_to("staff")
        edit.conversation.desk = desk.model_copy(update={"by": by})
        _log_action(edit, by, "took_over")
        _schedule_effect(edit, "webhook", {"type": "handoff.taken", "data": {"by": by}})


def _hand_back(edit: ConversationEdit, by: str | None, did: str) -> None:
    edit.give_to("ai")
    _log_action(edit, by, did)
    _schedule_effect(edit, "webhook", {"type": "handoff.ended", "data": {"by": by, "reason": did}})


def _log_action(edit: ConversationEdit, by: str | None, did: str) -> None:
    conversation = edit.conversation
    action = Action(at=edit.now, by=by, did=did, subject=str(conversation.lines))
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
