"""A turn's first and last steps: accept the input once, and commit only if nothing came since."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from agents.entries import Message, Signal
from agents.facts import fact_keys
from blackboard.changes import Record, Work
from blackboard.store import StoreUnavailable
from coordinator.conversations.models import Conversation, MessageReceipt, TurnOutcome
from coordinator.conversations.photos import send_photos
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
    digest,
    key_of,
    parse,
)
from coordinator.experiments.router import LATEST, ExperimentRouter
from coordinator.turn_runner import TurnRunner

RECOVERY = timedelta(seconds=10)  # on top of the model's deadline
MAX_UNANSWERED = 20


class MessageIdReused(Exception):
    def __init__(self) -> None:
        super().__init__("this message_id was already used with another text")


class TooManyUnanswered(Exception):
    def __init__(self) -> None:
        super().__init__(f"{MAX_UNANSWERED} messages are still waiting for an answer")


class _State(NamedTuple):
    record: Record
    conversation: Conversation
    board: Record
    receipt: MessageReceipt | None
    facts: Sequence[Record] = ()


def _anyone(subject: Conversation | ConversationEdit) -> None:
    pass


@dataclass(frozen=True)
class Turns:
    conversations: ConversationRepository
    runner: TurnRunner
    router: ExperimentRouter
    on_conflict: Callable[[], None] = lambda: None

    async def take(
        self,
        conversation_id: str,
        message: Message,
        admit: Callable[[Conversation], None] = _anyone,
        allow: Callable[[ConversationEdit], None] = _anyone,
    ) -> TurnOutcome:
        """A whole turn. `admit` may refuse the caller by raising, and `allow` a new message."""
        wait = RECOVERY + timedelta(seconds=self.runner.model_deadline)
        state, fresh = await self._accept(conversation_id, message, admit, wait, allow)
        if not fresh:
            state = await self._await_first_copy(state, message)
            admit(state.conversation)
        while not (outcome := _settled(state, message) or await self._answer(state)):
            state = await self._read(conversation_id, f"message/{message.id}")
            admit(state.conversation)  # a guest's may have passed to a buyer meanwhile
        return outcome

    async def accept(self, conversation_id: str, message: Message, wait: timedelta) -> None:
        """Stores a message, and leaves it for any worker to answer after `wait`."""
        await self._accept(conversation_id, message, _anyone, wait)

    async def signal(self, conversation_id: str, signal: Signal) -> bool:
        """Starts a turn that no shopper asked for, once per id. False if staff own it."""
        while True:
            state = await self._read(conversation_id, f"signal/{signal.id}")
            if state.receipt or state.conversation.owner == "staff":
                return bool(state.receipt)
            edit = self.conversations.edit(state.record, state.conversation)
            edit.conversation.signals = [*state.conversation.signals, signal]
            edit.add_receipt(signal, None)
            _set_timer(edit, RECOVERY)
            if await self.conversations.commit(edit):
                await self.finish(conversation_id)
                return True

    async def finish(self, conversation_id: str) -> None:
        """Answers whatever is still open."""
        while True:
            state = await self._read(conversation_id)
            waiting = state.conversation.messages or state.conversation.signals
            if not waiting or await self._answer(state):
                return

    async def recover(self, work: Work) -> None:
        """The timer set with each input, in case its worker died or left it to another."""
        try:
            await self.finish(work.data["conversation_id"])
        except UnknownConversation:
            return  # expired or erased since

    async def _accept(
        self,
        conversation_id: str,
        message: Message,
        admit: Callable[[Conversation], None],
        wait: timedelta,
        allow: Callable[[ConversationEdit], None] = _anyone,
    ) -> tuple[_State, bool]:
        while True:
            state = await self._read(conversation_id, f"message/{message.id}")
            admit(state.conversation)
            if first_copy := _digest_under(message.id, state):
                if first_copy != digest(message.text):
                    raise MessageIdReused
                return state, False
            if len(state.conversation.messages) >= MAX_UNANSWERED:
                raise TooManyUnanswered
            edit = self.conversations.edit(state.record, state.conversation)
            allow(edit)
            photos = {"photos": message.photos} if message.photos else {}
            edit.add_line(author="shopper", text=message.text, message_id=message.id, **photos)
            if message.photos:
                send_photos(edit, message.id, message.photos)
            receipt = None
            if state.conversation.owner == "staff":
                receipt = edit.add_receipt(message, edit.outcome("with_staff"))
            else:
                edit.conversation.messages = [*state.conversation.messages, message]
                _set_timer(edit, wait)
            wanted = fact_keys(state.conversation.buyer_id)
            if found := await self.conversations.commit(edit, *wanted):
                return _State(found[0], edit.conversation, state.board, receipt, found[1:]), True
            self.on_conflict()

    async def _await_first_copy(self, state: _State, message: Message) -> _State:
        """Gives the worker that accepted a message time to answer, before doing so ourselves."""
        until = time.monotonic() + self.runner.model_deadline + 0.5
        while not _settled(state, message) and time.monotonic() < until:
            await asyncio.sleep(0.03)
            state = await self._read(state.conversation.id, f"message/{message.id}")
        return state

    async def _answer(self, state: _State) -> TurnOutcome | None:
        edit = self.conversations.edit(state.record, state.conversation)
        outcome = await self.runner.answer(edit, state.board.value, state.facts)
        if await self.conversations.commit(edit):
            return outcome
        self.on_conflict()
        return None

    async def _read(self, conversation_id: str, receipt_name: str = "") -> _State:
        parts = "state", "board", receipt_name
        record, board, receipt, experiment = await self.conversations.store.read(
            *(key_of(conversation_id, part) for part in parts), LATEST
        )
        await self.router.catch_up(experiment)
        found = None if receipt.value is None else MessageReceipt.model_validate_json(receipt.value)
        return _State(record, parse(record), board, found)


def _digest_under(message_id: str, state: _State) -> str | None:
    """Return the digest of the text that was accepted under this id, or None if none was."""
    for waiting in state.conversation.messages:
        if waiting.id == message_id:
            return digest(waiting.text)
    return state.receipt.text_digest if state.receipt else None


def _settled(state: _State, message: Message) -> TurnOutcome | None:
    """The message's outcome, unless it is still the newest that awaits an answer."""
    if state.receipt and state.receipt.outcome:
        return state.receipt.outcome
    conversation = state.conversation
    if conversation.messages and conversation.messages[-1].id == message.id:
        return None
    if _digest_under(message.id, state) is None:
        raise StoreUnavailable("the store has lost a message that it had accepted")
    return TurnOutcome(status="superseded", version=conversation.version, arm=conversation.arm)


def _set_timer(edit: ConversationEdit, wait: timedelta) -> None:
    timer = Work(edit.key("recovery").name, "recovery", {"conversation_id": edit.conversation.id})
    edit.changes.schedule(timer, edit.now + wait)
