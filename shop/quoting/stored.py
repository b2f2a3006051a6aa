"""The quotes that the merchant asked for in a buyer's name. A chat's are kept beside the chat."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from blackboard.changes import Changes, milliseconds
from blackboard.keys import Key, tag_of
from blackboard.store import FURTHEST, Store
from shop.model.quote import Issued, quote_key


@dataclass(frozen=True)
class StoredQuotes:
    store: Store
    pseudonym: Callable[[str], str]
    kept: timedelta

    async def note(self, buyer_id: str, quote_id: str, now: datetime) -> None:
        index = self._index(buyer_id)
        changes = Changes(index.tag)
        changes.index(index, quote_id, milliseconds(now), self.kept)
        changes.trim(index, 0, milliseconds(now - 2 * self.kept))
        await self.store.commit(changes)

    async def export(self, buyer_id: str) -> list[Issued]:
        records = await self.store.read(*await self._keys(buyer_id))
        return [Issued.model_validate_json(each.value) for each in records if each.value]

    async def forget(self, buyer_id: str) -> None:
        for key in [*await self._keys(buyer_id), self._index(buyer_id)]:
            changes = Changes(key.tag)
            changes.delete(key)
            await self.store.commit(changes)

    async def _keys(self, buyer_id: str) -> list[Key]:
        rows = await self.store.members(self._index(buyer_id), limit=FURTHEST)
        return [quote_key(quote_id) for _, quote_id in rows]

    def _index(self, buyer_id: str) -> Key:
        return Key(tag_of(buyer_id), f"quotes-of:{self.pseudonym(buyer_id)}")
