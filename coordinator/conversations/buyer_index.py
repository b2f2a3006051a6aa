"""The index of each signed-in buyer's conversations."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from blackboard.changes import Changes, milliseconds
from blackboard.keys import Key, tag_of
from blackboard.store import FURTHEST
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import ConversationRepository

_TTL_MARGIN = timedelta(days=7)  # by which an index outlives the conversations in it


@dataclass(frozen=True)
class BuyerIndex:
    conversations: ConversationRepository
    pseudonym: Callable[[str], str]

    async def add(self, conversation: Conversation) -> None:
        """Index a conversation, or renew its entry.

        This runs before a conversation is opened, so that an erasure cannot miss one.
        """
        if conversation.buyer_id is not None:
            key, now = self._key(conversation.buyer_id), self.conversations.clock()
            ttl = self.conversations.retention.conversations + _TTL_MARGIN
            changes = Changes(key.tag)
            changes.index(key, conversation.id, milliseconds(now), ttl)
            await self.conversations.store.commit(changes)

    async def conversation_ids(self, buyer_id: str, limit: int = FURTHEST) -> list[str]:
        """Return them newest first. Some may have expired."""
        key = self._key(buyer_id)
        rows = await self.conversations.store.members(key, limit=limit, descending=True)
        return [conversation_id for _, conversation_id in rows]

    async def remove(self, buyer_id: str, conversation_ids: list[str]) -> None:
        key = self._key(buyer_id)
        changes = Changes(key.tag)
        for conversation_id in conversation_ids:
            changes.unindex(key, conversation_id)
        await self.conversations.store.commit(changes)

    def _key(self, buyer_id: str) -> Key:
        return Key(tag_of(buyer_id), f"conversations-of:{self.pseudonym(buyer_id)}")
