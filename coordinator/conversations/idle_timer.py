"""Calls a listener, off the reply's path, once a signed-in buyer's conversation falls idle."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from blackboard.changes import Work
from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.repository import ConversationEdit, UnknownConversation

IDLE_AFTER = timedelta(minutes=5)


@dataclass(frozen=True)
class IdleTimer:
    kind: str  # of the timer's work, whose handler is `expire`
    index: BuyerIndex
    on_idle: Callable[[str], Awaitable[object]]  # takes the conversation's id

    def before_commit(self, edit: ConversationEdit) -> None:
        """Restart the conversation's one timer, in the turn's own commit."""
        conversation = edit.conversation
        if conversation.buyer_id is not None and conversation.lines and not conversation.messages:
            timer = Work(edit.key(self.kind).name, self.kind, {"conversation_id": conversation.id})
            edit.changes.schedule(timer, edit.now + IDLE_AFTER)

    async def expire(self, work: Work) -> None:
        """Call the listener, and renew the conversation's entry in its buyer's index."""
        conversation_id = work.data["conversation_id"]
        await self.on_idle(conversation_id)
        with suppress(UnknownConversation):
            await self.index.add(await self.index.conversations.get(conversation_id))
