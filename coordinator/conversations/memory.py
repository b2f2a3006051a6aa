"""Folding transcripts into what is remembered, off the reply's path."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from agents.entries import CART, FOCUS, LANGUAGE, last_visit_key
from agents.memory.history import History
from agents.memory.profile import BuyerProfile, Episode
from agents.memory.situations import Classify
from agents.memory.summary import ConversationSummary, PastLine
from blackboard.board import Board
from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key, tag_of
from blackboard.store import FURTHEST
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import (
    ConversationEdit,
    ConversationRepository,
    key_of,
    parse,
)
from shop.buyers import Buyers, buyer_from, buyer_key
from shop.orders import Orders

QUIET = timedelta(minutes=5)  # how long after its last turn a conversation is folded in
_MARGIN = timedelta(days=7)  # by which a buyer's index outlives the conversations in it
_CAUGHT_UP = 5  # the latest conversations, when a buyer asks about last time
_RECENT = 20  # lines
_LEFT_TO_STAFF = ("unanswered/", "ticket/")


def _profile_key(buyer_id: str) -> Key:
    return Key(tag_of(buyer_id), f"profile:{buyer_id}")


def _profile_from(record: Record) -> BuyerProfile | None:
    return None if record.value is None else BuyerProfile.model_validate_json(record.value)


@dataclass(frozen=True)
class MemoryService:
    conversations: ConversationRepository
    buyers: Buyers
    orders: Orders
    read: Classify
    pseudonym: Callable[[str], str]
    kept: timedelta  # zero keeps no profiles

    def before_commit(self, edit: ConversationEdit) -> None:
        """Pushes the conversation's one timer back, in the turn's own commit."""
        conversation = edit.conversation
        if conversation.messages or not conversation.lines:
            return
        if edit.audit and (edit.audit.handoff or _calls_on_staff(edit.changes)):
            line = conversation.lines
            edit.changes.index(edit.key("passed-on"), str(line), line, edit.ttl)
        if conversation.buyer_id is not None:
            timer = Work(edit.key("memory").name, "memory", {"conversation_id": conversation.id})
            edit.changes.schedule(timer, edit.now + QUIET)

    async def index(self, conversation: Conversation) -> None:
        """Before it is opened, so that no conversation can exist that an erasure would miss."""
        if conversation.buyer_id is not None:
            key, now = self.index_key(conversation.buyer_id), self.conversations.clock()
            life, changes = self.conversations.retention.conversations + _MARGIN, Changes(key.tag)
            changes.index(key, conversation.id, milliseconds(now), life)
            await self.conversations.store.commit(changes)

    def index_key(self, buyer_id: str) -> Key:
        return Key(tag_of(buyer_id), f"conversations-of:{self.pseudonym(buyer_id)}")

    async def conversations_of(self, buyer_id: str, limit: int = FURTHEST) -> list[str]:
        """The latest first. Some may have expired."""
        key = self.index_key(buyer_id)
        rows = await self.conversations.store.members(key, limit=limit, descending=True)
        return [conversation_id for _, conversation_id in rows]

    async def gone_quiet(self, work: Work) -> None:
        if folded := await self.fold(work.data["conversation_id"]):
            await self.index(folded[0])

    async def catch_up(self, buyer_id: str, apart_from: str = "") -> None:
        for conversation_id in reversed(await self.conversations_of(buyer_id, _CAUGHT_UP)):
            if conversation_id != apart_from:
                await self.fold(conversation_id)

    async def past(self, conversation_id: str) -> History:
        """All that a model may be told, without the messages that it is to answer."""
        folded = await self.fold(conversation_id, profile=False)
        if folded is None:
            return History((), ConversationSummary(), None)
        conversation, summary = folded
        end = conversation.lines - len(conversation.messages)
        recent = await self._said(conversation, max(0, end - _RECENT), end)
        buyer_id = conversation.buyer_id
        known = buyer_id and (await self.buyers.get(buyer_id)).personalised
        return History(
            recent, summary, await self.profile(buyer_id) if buyer_id and known else None
        )

    async def fold(
        self, conversation_id: str, *, profile: bool = True
    ) -> tuple[Conversation, ConversationSummary] | None:
        """Takes in the lines since it last looked. None if the conversation is gone."""
        store = self.conversations.store
        keys = [key_of(conversation_id, part) for part in ("state", "board", "summary", "folded")]
        state, board, stored, cursor = await store.read(*keys)
        if state.value is None:
            return None
        conversation = parse(state)
        summary = ConversationSummary.model_validate_json(stored.value or "{}")
        buyer_id, end = conversation.buyer_id, conversation.lines - len(conversation.messages)
        folded = int(cursor.value or 0) if profile and buyer_id else end
        lines = await self._said(conversation, min(summary.through, folded), end)
        if not lines:
            return conversation, summary
        retention, changes = self.conversations.retention, Changes(state.key.tag)
        life = retention.guests if buyer_id is None else retention.conversations
        if buyer_id and folded < end and self.kept:
            unseen = [said for said in lines if said.id > folded]
            await self._remember(buyer_id, unseen, _scene(conversation, board))
            changes.put(cursor.key, str(end), life)
        summary.take_in([said for said in lines if said.id > summary.through])
        changes.replace(stored, summary.model_dump_json(), life)
        await store.commit(changes)  # if another worker was first, its summary is as good
        if (await store.get(state.key)).value is None:  # erased while we were at work
            await self._undo(keys, buyer_id)
            return None
        return conversation, summary

    async def profile(self, buyer_id: str) -> BuyerProfile | None:
        return _profile_from(await self.conversations.store.get(_profile_key(buyer_id)))

    async def export(self, buyer_id: str) -> BuyerProfile | None:
        await self.catch_up(buyer_id)
        return await self.profile(buyer_id)

    async def forget(self, buyer_id: str) -> None:
        changes = Changes(tag_of(buyer_id))
        changes.delete(_profile_key(buyer_id))
        changes.delete(last_visit_key(buyer_id))
        await self.conversations.store.commit(changes)

    async def _remember(self, buyer_id: str, lines: list[PastLine], scene: Episode) -> None:
        has_paid = any(order.is_paid for order in await self.orders.of_buyer(buyer_id, limit=5))

        def decide(records: list[Record], changes: Changes) -> None:
            if not buyer_from(records[1], buyer_id).personalised:
                return
            profile = _profile_from(records[0]) or BuyerProfile()
            profile.take_in(lines, scene, self.read)
            profile.reach("customer" if has_paid else "browsing")
            profile.forget_before(self.conversations.clock() - self.kept)
            if bookmark := profile.bookmark():
                changes.put(records[0].key, profile.model_dump_json(), self.kept)
                changes.put(last_visit_key(buyer_id), bookmark.model_dump_json(), self.kept)

        await self.conversations.store.update([_profile_key(buyer_id), buyer_key(buyer_id)], decide)

    async def _said(self, conversation: Conversation, after: int, last: int) -> list[PastLine]:
        if after >= last:
            return []
        key = key_of(conversation.id, "passed-on")
        marks = await self.conversations.store.members(key, after=after, limit=FURTHEST)
        passed_on = {line for line, _ in marks}
        return [
            PastLine(line.id, line.at, line.author, line.text, line.quote, line.id in passed_on)
            for line in await self.conversations.all_lines(conversation, after, last)
        ]

    async def _undo(self, keys: list[Key], buyer_id: str | None) -> None:
        changes = Changes(keys[0].tag)
        for key in keys:
            changes.delete(key)
        await self.conversations.store.commit(changes)
        if buyer_id is not None:
            await self.forget(buyer_id)


def _calls_on_staff(changes: Changes) -> bool:
    return any(s[0] == "schedule" and s[1].startswith(_LEFT_TO_STAFF) for s in changes.steps)


def _scene(conversation: Conversation, stored: Record) -> Episode:
    board = Board(stored.value)
    cart = board.get(CART)
    destination = cart.destination if cart else None
    return Episode(conversation.visit.channel, board.get(LANGUAGE), board.get(FOCUS), destination)
