"""A buyer's conversations, as one holder of their data: all of them, or none."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from agents.memory.summary import Summary
from blackboard.changes import Changes, Work
from blackboard.keys import tag_of_id
from blackboard.store import Store
from coordinator.conversations import UnknownConversation, key_of, topic_of
from coordinator.memories import Memories
from shop.quote import Issued

_WHOSE = ("buyer_id", "conversation_id")


@dataclass(frozen=True)
class Transcripts:
    memories: Memories

    @property
    def _store(self) -> Store:
        return self.memories.conversations.store

    async def export(self, buyer_id: str) -> list[dict[str, Any]]:
        found = []
        for conversation_id in await self.memories.conversations_of(buyer_id):
            with suppress(UnknownConversation):
                found.append(await self._export(conversation_id))
        return found

    async def forget(self, buyer_id: str) -> None:
        """The index goes last, so that an erasure which is cut short can be repeated."""
        ids = await self.memories.conversations_of(buyer_id)
        by_tag = defaultdict(set)
        for conversation_id in ids:
            by_tag[tag_of_id(conversation_id)].add(conversation_id)
        for tag, together in by_tag.items():
            await self._erase(tag, together)
        await self._erase_work(buyer_id, set(ids))
        index = self.memories.index_key(buyer_id)
        changes = Changes(index.tag)
        for conversation_id in ids:
            changes.unindex(index, conversation_id)
        await self._store.commit(changes)

    async def _export(self, conversation_id: str) -> dict[str, Any]:
        conversations = self.memories.conversations
        folded = await self.memories.fold(conversation_id)
        conversation, summary = folded or (await conversations.get(conversation_id), Summary())
        return conversation.model_dump(include={"id", "opened_at", "visit", "owner", "arm"}) | {
            "messages": await conversations.all_lines(conversation),
            "summary": summary.model_dump(exclude={"through"}),
            "audit": await conversations.audits(conversation_id),
        }

    async def _erase(self, tag: int, ids: set[str]) -> None:
        # With its state gone, no turn that is under way can commit, and so add to the rest.
        states, rest = Changes(tag), Changes(tag)
        for conversation_id in ids:
            states.delete(key_of(conversation_id, "state"))
            states.notify(topic_of(conversation_id))
        await self._store.commit(states)
        for conversation_id in ids:
            async for item in self._store.scan(key_of(conversation_id, "").name, tag=tag):
                if item.kind == "work":
                    rest.cancel(item.key.name)
                else:
                    rest.delete(item.key)
        async for item in self._store.scan("quote:", tag=tag, kind="record"):
            if Issued.model_validate_json(item.rows[0][1]).conversation_id in ids:
                rest.delete(item.key)
        await self._store.commit(rest)

    async def _erase_work(self, buyer_id: str, ids: set[str]) -> None:
        """Work that follows from a conversation is dropped. An order's goes on, without them."""
        theirs = {*ids, buyer_id}
        async for item in self._store.scan(kind="work"):
            work, changes = Work.load(item.rows[0][1]), Changes(item.key.tag)
            if (data := _without(work.data, theirs)) == work.data:
                continue
            if work.data.get("conversation_id") in ids and "order_id" not in work.data:
                changes.cancel(work.id)
            else:
                changes.schedule(work._replace(data=data), self.memories.conversations.clock())
            await self._store.commit(changes)


def _without(data: Any, theirs: set[str]) -> Any:
    if not isinstance(data, dict):
        return data
    return {
        name: None if name in _WHOSE and value in theirs else _without(value, theirs)
        for name, value in data.items()
    }
