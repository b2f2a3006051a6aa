"""Exports and erases a buyer's conversations, with the quotes and work that they left."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from blackboard.changes import Changes, Work
from blackboard.keys import stem_of, tag_of_id
from blackboard.store import Store, StoredItem
from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.photos import exported_photos
from coordinator.conversations.repository import (
    ConversationRepository,
    UnknownConversation,
    key_of,
    topic_of,
)
from coordinator.desk.inbox.history import unlist
from coordinator.desk.inbox.notes import Notes
from shop.model.quote import Issued, quote_key

_OWNER_FIELDS = ("buyer_id", "conversation_id")


@dataclass(frozen=True)
class ConversationData:
    conversations: ConversationRepository
    index: BuyerIndex
    export_summary: Callable[[str], Awaitable[dict[str, Any]]]  # takes a conversation's id

    @property
    def _store(self) -> Store:
        return self.conversations.store

    async def export(self, buyer_id: str) -> list[dict[str, Any]]:
        found = []
        for conversation_id in await self.index.conversation_ids(buyer_id):
            with suppress(UnknownConversation):
                found.append(await self._export(conversation_id))
        return found

    async def forget(self, buyer_id: str) -> None:
        """Erase the conversations. The index goes last, so an interrupted run can be repeated."""
        ids = await self.index.conversation_ids(buyer_id)
        await self.erase(ids, buyer_id)
        await self.index.remove(buyer_id, ids)

    async def erase(self, ids: list[str], *buyer_ids: str) -> None:
        if ids:
            await self._erase(ids)
        await self._erase_work({*ids, *buyer_ids}, set(ids))

    async def _export(self, conversation_id: str) -> dict[str, Any]:
        conversations, summary = self.conversations, await self.export_summary(conversation_id)
        conversation = await conversations.get(conversation_id)
        return conversation.model_dump(include={"id", "opened_at", "visit", "owner", "arm"}) | {
            "messages": await conversations.all_lines(conversation),
            "photos": await exported_photos(self._store, conversation_id),
            "staff_notes": [each.text for each in await Notes(conversations).of(conversation_id)],
            "summary": summary,
            "audit": await conversations.audits(conversation_id),
        }

    async def _erase(self, ids: list[str]) -> None:
        # With its state gone, no turn that is under way can commit, and so add to the rest.
        for conversation_id in ids:
            state = Changes(tag_of_id(conversation_id))
            state.delete(key_of(conversation_id, "state"))
            state.notify(topic_of(conversation_id))
            await self._store.commit(state)
        await unlist(self._store, ids)
        parts = tuple(key_of(each, "").name for each in ids)
        quotes = {quote_key(stem_of(each)).name for each in ids}  # made beside their conversation
        rest: dict[int, Changes] = {}
        async for item in self._store.scan((*parts, *quotes)):
            changes = rest.setdefault(item.key.tag, Changes(item.key.tag))
            if item.kind == "work":
                changes.cancel(item.key.name)
            elif item.key.name.startswith(parts) or _conversation_of(item) in ids:
                changes.delete(item.key)
        for changes in rest.values():
            await self._store.commit(changes)

    async def _erase_work(self, theirs: set[str], ids: set[str]) -> None:
        """Cancel the conversations' pending work. An order's work is kept, without their ids."""
        async for item in self._store.scan(kind="work"):
            work, changes = Work.load(item.rows[0][1]), Changes(item.key.tag)
            if (data := _without_ids(work.data, theirs)) == work.data:
                continue
            if work.data.get("conversation_id") in ids and "order_id" not in work.data:
                changes.cancel(work.id)
            else:
                changes.schedule(work._replace(data=data), self.conversations.clock())
            await self._store.commit(changes)


def _conversation_of(quote: StoredItem) -> str | None:
    return Issued.model_validate_json(quote.rows[0][1]).conversation_id


def _without_ids(data: Any, theirs: set[str]) -> Any:
    if not isinstance(data, dict):
        return data
    return {
        name: None if name in _OWNER_FIELDS and value in theirs else _without_ids(value, theirs)
        for name, value in data.items()
    }
