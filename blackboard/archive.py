"""A whole store as a stream of lines, and back into a store of either kind."""

from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import groupby, islice

from pydantic import TypeAdapter

from blackboard.changes import Changes, Work
from blackboard.opening import FORMAT_KEY, RESTORING
from blackboard.store import Item, Store

_LINE = TypeAdapter(Item)
_LOOKS = 6
_BATCH = 200


class StoreInUse(Exception):
    def __init__(self, store: Store) -> None:
        super().__init__(f"{store.description} already holds a shop; restore into an empty store")


async def steady_items(store: Store, tag: int) -> tuple[list[Item], bool]:
    """One tag's items, and whether its lasting ones are as they all stood at one moment.

    Versions only rise, so two scans in a row that agree show that nothing moved between them.
    """
    earlier = None
    for _ in range(_LOOKS):
        items = [item async for item in store.scan(tag=tag)]
        lasting = {(i.kind, i.key): i.rows for i in items if i.ttl is None and i.kind != "work"}
        if lasting == earlier:
            return items, True
        earlier = lasting
    return items, False


async def dump(store: Store, tag: int, items: Iterable[Item]) -> AsyncIterator[bytes]:
    """Every item as a line: `items` for that one tag, and what a scan finds for the others."""
    for item in items:
        yield _LINE.dump_json(item)
    async for item in store.scan():
        if item.key.tag != tag:
            yield _LINE.dump_json(item)


def parse(lines: Iterable[bytes]) -> Iterator[Item]:
    return map(_LINE.validate_json, lines)


async def load(store: Store, items: Iterator[Item], age: timedelta) -> int:
    """Fills an empty store. If it is cut short the store stays marked, and it can be run again."""
    if (await store.get(RESTORING)).value is None:
        async for item in store.scan():
            if item.key != FORMAT_KEY:
                raise StoreInUse(store)
    mark = Changes(RESTORING.tag)
    mark.put(RESTORING, "")
    await store.commit(mark)

    count = 0
    living = (item for item in items if item.ttl is None or item.ttl > age)
    while batch := sorted(islice(living, 20 * _BATCH), key=_tag):
        for tag, same in groupby(batch, _tag):
            changes = Changes(tag)
            for item in same:
                _write(item, None if item.ttl is None else item.ttl - age, changes)
            await _commit_in_parts(store, changes)
        count += len(batch)

    mark = Changes(RESTORING.tag)
    mark.delete(RESTORING)
    await store.commit(mark)
    return count


def _tag(item: Item) -> int:
    return item.key.tag


def _write(item: Item, ttl: timedelta | None, changes: Changes) -> None:
    for number, text in item.rows:
        if item.kind == "record":
            changes.put(item.key, text, ttl)
        elif item.kind == "index":
            changes.index(item.key, text, number, ttl)
        else:
            changes.schedule(Work.load(text), datetime.fromtimestamp(number / 1000, UTC))


async def _commit_in_parts(store: Store, changes: Changes) -> None:
    for start in range(0, len(changes.steps), _BATCH):
        await store.commit(Changes(changes.tag, steps=changes.steps[start : start + _BATCH]))
