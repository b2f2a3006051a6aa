"""Keeps conversation summaries and buyer profiles up to date with the transcripts."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from agents.entries import CART, FOCUS, LANGUAGE, last_visit_key
from agents.memory.history import History
from agents.memory.profile import BuyerProfile, Episode
from agents.memory.situations import Classify
from agents.memory.summary import ConversationSummary
from agents.transcripts import ConversationSnapshot, PastLine, Transcripts
from blackboard.board import Board
from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from shop.buyers import Buyers, buyer_from, buyer_key
from shop.clock import Clock
from shop.orders import Orders

_MAX_CATCH_UP_CONVERSATIONS = 5
_MAX_RECENT_LINES = 20


def _profile_key(buyer_id: str) -> Key:
    return Key(tag_of(buyer_id), f"profile:{buyer_id}")


def _profile_from(record: Record) -> BuyerProfile | None:
    return None if record.value is None else BuyerProfile.model_validate_json(record.value)


@dataclass(frozen=True)
class MemoryService:
    store: Store
    clock: Clock
    transcripts: Transcripts
    buyers: Buyers
    orders: Orders
    classify: Classify
    retention: timedelta  # of profiles; zero keeps none

    async def catch_up(self, buyer_id: str, apart_from: str = "") -> None:
        """Bring the profile up to date with the buyer's latest conversations."""
        latest = await self.transcripts.of_buyer(buyer_id, _MAX_CATCH_UP_CONVERSATIONS)
        for conversation_id in reversed(latest):
            if conversation_id != apart_from:
                await self.summarise(conversation_id)

    async def summarise(self, conversation_id: str) -> ConversationSummary:
        """Add any new lines to the summary and the buyer's profile, and return the summary."""
        updated = await self._update(conversation_id, with_profile=True)
        return updated[1] if updated else ConversationSummary()

    async def history(self, conversation_id: str) -> History:
        """Return all that a model may be told, without the messages that it is to answer."""
        updated = await self._update(conversation_id, with_profile=False)
        if updated is None:
            return History((), ConversationSummary(), None)
        conversation, summary = updated
        buyer_id, end = conversation.buyer_id, conversation.last_line
        recent = await conversation.lines(max(0, end - _MAX_RECENT_LINES), end)
        if buyer_id and (await self.buyers.get(buyer_id)).personalised:
            return History(recent, summary, await self.profile(buyer_id))
        return History(recent, summary, None)

    async def profile(self, buyer_id: str) -> BuyerProfile | None:
        return _profile_from(await self.store.get(_profile_key(buyer_id)))

    async def export(self, buyer_id: str) -> BuyerProfile | None:
        await self.catch_up(buyer_id)
        return await self.profile(buyer_id)

    async def export_summary(self, conversation_id: str) -> dict[str, Any]:
        return (await self.summarise(conversation_id)).model_dump(exclude={"through"})

    async def forget(self, buyer_id: str) -> None:
        changes = Changes(tag_of(buyer_id))
        changes.delete(_profile_key(buyer_id))
        changes.delete(last_visit_key(buyer_id))
        await self.store.commit(changes)

    async def _update(
        self, conversation_id: str, *, with_profile: bool
    ) -> tuple[ConversationSnapshot, ConversationSummary] | None:
        """Take in the lines since the last update. Return None if the conversation is gone."""
        conversation = await self.transcripts.snapshot(conversation_id, "summary", "folded")
        if conversation is None:
            return None
        stored, cursor = conversation.records  # the cursor is the last line that the profile has
        summary = ConversationSummary.model_validate_json(stored.value or "{}")
        buyer_id, end = conversation.buyer_id, conversation.last_line
        profiled = int(cursor.value or 0) if with_profile and buyer_id else end
        lines = await conversation.lines(min(summary.through, profiled), end)
        if not lines:
            return conversation, summary
        changes = Changes(stored.key.tag)
        if buyer_id and profiled < end and self.retention:
            unseen = [line for line in lines if line.id > profiled]
            await self._update_profile(buyer_id, unseen, _episode(conversation))
            changes.put(cursor.key, str(end), conversation.ttl)
        summary.add_lines([line for line in lines if line.id > summary.through])
        changes.replace(stored, summary.model_dump_json(), conversation.ttl)
        await self.store.commit(changes)  # if another worker was first, its summary is as good
        if not await self.transcripts.exists(conversation_id):  # it was erased meanwhile
            await self._undo_update(conversation)
            return None
        return conversation, summary

    async def _update_profile(self, buyer_id: str, lines: list[PastLine], episode: Episode) -> None:
        has_paid = any(order.is_paid for order in await self.orders.of_buyer(buyer_id, limit=5))

        def decide(records: list[Record], changes: Changes) -> None:
            if not buyer_from(records[1], buyer_id).personalised:
                return
            profile = _profile_from(records[0]) or BuyerProfile()
            profile.add_lines(lines, episode, self.classify)
            profile.advance_to("customer" if has_paid else "browsing")
            profile.forget_before(self.clock() - self.retention)
            if last_visit := profile.last_visit():
                changes.put(records[0].key, profile.model_dump_json(), self.retention)
                changes.put(last_visit_key(buyer_id), last_visit.model_dump_json(), self.retention)

        await self.store.update([_profile_key(buyer_id), buyer_key(buyer_id)], decide)

    async def _undo_update(self, conversation: ConversationSnapshot) -> None:
        changes = Changes(conversation.records[0].key.tag)
        for record in conversation.records:
            changes.delete(record.key)
        await self.store.commit(changes)
        if conversation.buyer_id is not None:
            await self.forget(conversation.buyer_id)


def _episode(conversation: ConversationSnapshot) -> Episode:
    board = Board(conversation.board)
    cart = board.get(CART)
    destination = cart.destination if cart else None
    return Episode(conversation.channel, board.get(LANGUAGE), board.get(FOCUS), destination)
