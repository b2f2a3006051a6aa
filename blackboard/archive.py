"""A whole store as a stream of lines, and back into a store of either kind."""

from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice

from blackboard.changes import Changes, Work
from blackboard.opening import FORMAT_KEY, RESTORING
from blackboard.store import ANCHOR, ITEM_JSON, Store, StoredItem

_BATCH = 200


class StoreInUse(Exception):
    def __init__(self, store: Store) -> None:
        super().__init__(f"{store.description} already holds a shop; restore into an empty store")


async def dump(store: Store) -> AsyncIterator[bytes]:
    """Every item of one snapshot, as a line."""
    async for item in store.snapshot():
        yield ITEM_JSON.dump_json(item)
    await store.read()  # it raises if the store was emptied just before


def parse(lines: Iterable[bytes]) -> Iterator[StoredItem]:
    return map(ITEM_JSON.validate_json, lines)


async def load(store: Store, items: Iterator[StoredItem], age: timedelta) -> int:
    """Fills an empty store. If it is cut short the store stays marked, and it can be run again."""
    if (await store.get(RESTORING)).value is None:
        async for item in store.scan():
            if item.key != FORMAT_KEY:
                raise StoreInUse(store)
    mark = Changes(RESTORING.tag)
    mark.put(RESTORING, "")
    await store.commit(mark)

    count, anchor = 0, Changes(ANCHOR.tag)
    living = (item for item in items if item.ttl is None or item.ttl > age)
    while batch := sorted(islice(living, 20 * _BATCH), key=_tag):
        for tag, same in groupby(batch, _tag):
            changes = Changes(tag)
            for item in same:
                ttl = None if item.ttl is None else item.ttl - age
                _write(item, ttl, anchor if item.key == ANCHOR else changes)
            await _commit_in_parts(store, changes)
        count += len(batch)
    await store.commit(anchor)  # last, since running workers serve again as soon as it is there

    mark = Changes(RESTORING.tag)
    mark.delete(RESTORING)
    await store.commit(mark)
    return count


def _tag(item: StoredItem) -> int:
    return item.key.tag


def _write(item: StoredItem, ttl: timedelta | None, changes: Changes) -> None:
    for number, text in item.rows:
        if item.kind == "record":
            changes.restore(item.key, number, text, ttl)
        elif item.kind == "index":
            changes.index(item.key, text, number, ttl)
        else:
            changes.schedule(Work.load(text), datetime.fromtimestamp(number / 1000, UTC))


async def _commit_in_parts(store: Store, changes: Changes) -> None:
    for start in range(0, len(changes.steps), _BATCH):
        await store.commit(Changes(changes.tag, steps=changes.steps[start : start + _BATCH]))
