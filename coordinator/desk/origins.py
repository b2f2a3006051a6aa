"""Looks up the address that opened a guest's conversation, for limits per address."""

from blackboard.store import Store
from coordinator.conversations.repository import key_of, parse


async def origin_of(store: Store, conversation_id: str | None) -> str | None:
    """Return the keyed hash of the address that opened a guest's conversation, if it is known."""
    record = await store.get(key_of(conversation_id, "state")) if conversation_id else None
    return parse(record).origin if record and record.value else None
