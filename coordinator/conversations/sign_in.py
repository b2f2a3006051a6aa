"""Passes a guest's conversation to the buyer who signs in from it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from hmac import compare_digest

from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    UnknownConversation,
    digest,
    topic_of,
)


@dataclass(frozen=True)
class SignIn:
    conversations: ConversationRepository
    index: BuyerIndex
    keyed_hash: Callable[[str], str]
    pass_bargains: Callable[[str, str], Awaitable[None]]  # takes the conversation and the buyer

    async def take_over(self, conversation_id: str, guest_token: str, buyer_id: str) -> str | None:
        """Return the conversation's new token, or None if it is not this buyer's to take.

        The guest's token stops working. The new one is a keyed hash of it and the buyer, so a
        repeat gets the same token, and another buyer gets nothing.
        """
        token = self.keyed_hash(f"sign-in/{digest(guest_token)}/{buyer_id}")

        def pass_on(edit: ConversationEdit) -> Conversation:
            chat = edit.conversation
            if chat.buyer_id is None and compare_digest(chat.token_digest, digest(guest_token)):
                chat.buyer_id, chat.token_digest, chat.origin = buyer_id, digest(token), None
                edit.ttl = self.conversations.retention.conversations
                edit.changes.notify(topic_of(chat.id))  # which ends the guest's streams
            return chat

        try:
            conversation = await self.conversations.change(conversation_id, pass_on)
        except UnknownConversation:
            return None
        if not compare_digest(conversation.token_digest, digest(token)):
            return None
        await self.index.add(conversation)  # only now, as another buyer might have come first
        await self.pass_bargains(conversation_id, buyer_id)
        return token
