"""The desk's store keys. They share one tag, so that any of them can be in one commit."""

from collections.abc import Iterable
from typing import TypeVar

from pydantic import BaseModel

from blackboard.keys import Key, tag_of
from blackboard.store import Store

DESK = tag_of("desk")

Kept = TypeVar("Kept", bound=BaseModel)


def desk_key(name: str) -> Key:
    return Key(DESK, f"desk/{name}")


async def read_all(store: Store, kind: type[Kept], keys: Iterable[Key]) -> list[Kept]:
    """Return the stored models in order, without those that have expired or been erased."""
    records = await store.read(*keys)
    return [kind.model_validate_json(each.value) for each in records if each.value is not None]
