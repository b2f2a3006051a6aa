"""Questions that the shop had no answer to, grouped by similarity."""

import asyncio
from collections import Counter
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache

from pydantic import BaseModel, TypeAdapter

from blackboard.changes import Changes, Record, Work
from blackboard.store import Store
from coordinator.conversations.repository import digest
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.keys import desk_key
from coordinator.desk.origins import origin_of
from coordinator.desk.similarity import SAME_QUESTION_THRESHOLD, question_similarity
from language.messages.masks import mask_person
from shop.clock import Clock
from shop.frozen import Frozen
from shop.live import LiveShop
from shop.model.knowledge import Article

MAX_GROUPS = 200
KEPT = timedelta(days=30)
_MAX_WORDINGS = 4
_MAX_ASKERS = 10  # enough to tell a repeat from somebody new
_MAX_LENGTH = 120
_MASK = "***"


class Wording(Frozen):
    text: str
    at: datetime
    conversation_id: str
    buyer_id: str | None = None
    product_id: str | None = None


class QuestionGroup(BaseModel):
    id: str
    count: int = 0  # of conversations
    last_at: datetime
    wordings: list[Wording] = []
    askers: list[str] = []
    origin: str | None = None  # stands for the address of the guests who alone have asked it


_QUESTIONS = desk_key("questions")
_GROUPS = TypeAdapter(list[QuestionGroup])


class UnansweredQuestions:
    def __init__(
        self, store: Store, clock: Clock, shops: LiveShop, activity_log: ActivityLog
    ) -> None:
        self._store = store
        self._clock = clock
        self._shops = shops
        self._activity_log = activity_log
        self._queue = asyncio.Lock()  # so that this worker's writes do not spoil each other

    async def record(self, work: Work) -> None:
        """Handle the effect "unanswered": add the question to its group, or start one."""
        fields = {name: work.data[name] for name in work.data.keys() & Wording.model_fields.keys()}
        text = anonymised(fields["text"]).strip()[:_MAX_LENGTH]
        wording = Wording(**fields | {"text": text, "at": self._clock()})
        if text:
            origin = await origin_of(self._store, wording.conversation_id)
            new = QuestionGroup(id=digest(work.id)[:16], last_at=wording.at, origin=origin)
            await self._change(
                lambda groups: _with_wording(groups, wording, new.model_copy(deep=True))
            )

    async def listed(self) -> list[QuestionGroup]:
        """Return the groups, most frequent first."""
        return self._groups(await self._store.get(_QUESTIONS))

    async def answer(self, group_id: str, article: Article, by: str) -> None:
        """Add an article to the FAQ and dismiss the group. A repeat replaces the same article."""
        await self._shops.put_article(f"desk-{group_id}", article)
        await self.dismiss(group_id, by, "added_to_faq")

    async def withdraw(self, group_id: str, by: str) -> None:
        await self._shops.delete_article(f"desk-{group_id}")
        await self._activity_log.record(by, "removed_from_faq", group_id)

    async def dismiss(self, group_id: str, by: str, did: str = "dismissed_question") -> None:
        await self._change(lambda groups: [group for group in groups if group.id != group_id])
        await self._activity_log.record(by, did, group_id)

    async def export(self, buyer_id: str) -> list[Wording]:
        wordings = (wording for group in await self.listed() for wording in group.wordings)
        return [wording for wording in wordings if wording.buyer_id == buyer_id]

    async def forget(self, buyer_id: str) -> None:
        await self._change(
            lambda groups: _without_wordings(groups, lambda each: each.buyer_id == buyer_id)
        )

    async def forget_conversations(self, ids: list[str]) -> None:
        await self._change(
            lambda groups: _without_wordings(groups, lambda each: each.conversation_id in ids)
        )

    async def _change(self, change: Callable[[list[QuestionGroup]], list[QuestionGroup]]) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            groups = change(self._groups(records[0]))
            groups.sort(key=lambda group: (group.count, group.last_at), reverse=True)
            changes.put(_QUESTIONS, _GROUPS.dump_json(groups).decode(), KEPT)

        async with self._queue:
            await self._store.update([_QUESTIONS], decide)

    def _groups(self, record: Record) -> list[QuestionGroup]:
        groups = [] if record.value is None else _GROUPS.validate_json(record.value)
        for group in groups:  # an earlier version stored them with less masked
            group.wordings = [
                w.model_copy(update={"text": anonymised(w.text)}) for w in group.wordings
            ]
        expired = self._clock() - KEPT
        return _without_wordings(groups, lambda wording: wording.at < expired)


@lru_cache(maxsize=2 * MAX_GROUPS * _MAX_WORDINGS)
def anonymised(text: str) -> str:
    """Return the question with names, addresses and contacts masked."""
    return mask_person(text, _MASK)


def _with_wording(
    groups: list[QuestionGroup], wording: Wording, new: QuestionGroup
) -> list[QuestionGroup]:
    def nearness(group: QuestionGroup) -> float:
        return question_similarity(group.wordings[0].text, wording.text)

    group = max(groups, key=nearness, default=None)
    if group is None or nearness(group) < SAME_QUESTION_THRESHOLD:
        group, groups = new, [*_with_room(groups), new]
    elif group.origin != new.origin:
        group.origin = None
    asker = digest(wording.conversation_id)[:8]
    if asker not in group.askers:
        group.count, group.last_at = group.count + 1, wording.at
        group.askers = [*group.askers, asker][-_MAX_ASKERS:]
        first, *later = [*group.wordings, wording]
        group.wordings = [first, *later[1 - _MAX_WORDINGS :]]
    return groups


def _with_room(groups: list[QuestionGroup]) -> list[QuestionGroup]:
    """Make room for a group by dropping the rarest and oldest.

    If one address holds over a tenth of the groups, one of its own is dropped.
    """
    if len(groups) < MAX_GROUPS:
        return groups
    held = Counter(group.origin for group in groups if group.origin)
    crowding = [group for group in groups if group.origin and held[group.origin] > MAX_GROUPS // 10]
    dropped = (crowding or groups)[-1]
    return [group for group in groups if group is not dropped]


def _without_wordings(
    groups: list[QuestionGroup], goes: Callable[[Wording], bool]
) -> list[QuestionGroup]:
    for group in groups:
        group.wordings = [wording for wording in group.wordings if not goes(wording)]
    return [group for group in groups if group.wordings]
