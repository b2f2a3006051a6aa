"""Buyers' tags, coupons and opt-outs, and their repository."""

from typing import Any

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from shop.frozen import Frozen
from shop.parsing.fields import tag_key


class Buyer(Frozen):
    id: str
    tags: tuple[str, ...] = ()  # as the merchant spelt them
    coupons: tuple[str, ...] = ()  # promotions that this buyer holds, each spent once
    personalised: bool = True  # False once they have opted out of personalised copy

    @property
    def tag_keys(self) -> tuple[str, ...]:
        return tuple(map(tag_key, self.tags))


def buyer_key(buyer_id: str) -> Key:
    return Key(tag_of(buyer_id), f"buyer:{buyer_id}")


def buyer_from(record: Record, buyer_id: str) -> Buyer:
    """Return the stored buyer, or one with no tags if nothing is stored."""
    return Buyer(id=buyer_id) if record.value is None else Buyer.model_validate_json(record.value)


class Buyers:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def get(self, buyer_id: str) -> Buyer:
        return buyer_from(await self._store.get(buyer_key(buyer_id)), buyer_id)

    async def forget(self, buyer_id: str) -> None:
        changes = Changes(tag_of(buyer_id))
        changes.delete(buyer_key(buyer_id))
        await self._store.commit(changes)

    async def change(self, buyer_id: str, **fields: Any) -> Buyer:
        """Set the given fields and keep the rest, so that new tags never undo an opt-out."""

        def decide(records: list[Record], changes: Changes) -> Buyer:
            buyer = Buyer.model_validate(buyer_from(records[0], buyer_id).model_dump() | fields)
            changes.put(records[0].key, buyer.model_dump_json())
            return buyer

        return await self._store.update([buyer_key(buyer_id)], decide)
