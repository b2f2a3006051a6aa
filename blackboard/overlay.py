"""A store that reads through to another, and keeps its own writes to itself."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from blackboard.changes import Changes, Lease, Record
from blackboard.keys import Key
from blackboard.store import FURTHEST, Backlog, CounterIncrement, Store, StoredItem


class OverlayWrites(BaseModel):
    """What has been written over the store, by tag and name. Nothing in it expires."""

    records: dict[str, tuple[int, str | None]] = {}
    indexes: dict[str, list[list[Any]]] = {}  # the steps to replay
    counters: dict[str, int] = {}


def _name(tag: int, name: str) -> str:
    return f"{tag}/{name}"


class Overlay(Store):
    """Writes go to whichever layer `layer` returns. Work is dropped, so no effect runs."""

    def __init__(self, base: Store, layer: Callable[[], OverlayWrites]) -> None:
        self._base = base
        self._layer = layer
        self.description = f"a layer over {base.description}"

    async def read(self, *keys: Key) -> list[Record]:
        found, own = await self._base.read(*keys), self._layer().records
        return [Record(each.key, *own.get(_name(*each.key), each[1:])) for each in found]

    async def commit(self, changes: Changes) -> bool:
        layer, expected = self._layer(), list(changes.expected.values())
        if await self.read(*(each.key for each in expected)) != expected:
            return False
        for verb, name, *arguments in changes.steps:
            place = _name(changes.tag, name)
            if verb == "put":
                version = (await self.get(Key(changes.tag, name))).version + 1
                layer.records[place] = version, arguments[0]
            elif verb == "delete":
                layer.records[place] = 0, None
                layer.indexes[place] = [["trim", -FURTHEST, FURTHEST]]
            elif verb in ("index", "unindex", "trim"):
                layer.indexes.setdefault(place, []).append([verb, *arguments])
        return True

    async def members(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        steps = self._layer().indexes.get(_name(*key), [])
        rows = await self._base.members(
            key,
            after=after,
            before=before,
            limit=FURTHEST if steps else limit,
            descending=descending,
        )
        scores = {member: score for score, member in rows}
        for verb, first, *rest in steps:
            if verb == "index":
                scores[first] = rest[0]
            elif verb == "unindex":
                scores.pop(first, None)
            else:
                scores = {each: at for each, at in scores.items() if not first <= at <= rest[0]}
        within = ((score, member) for member, score in scores.items() if after < score < before)
        return sorted(within, reverse=descending)[:limit]

    async def find(
        self, key: Key, texts: Sequence[str], *, after: int, before: int, limit: int
    ) -> list[tuple[int, str]]:
        """Search the store beneath, without the layer."""
        return await self._base.find(key, texts, after=after, before=before, limit=limit)

    async def size(self, key: Key) -> int:
        return len(await self.members(key, limit=FURTHEST))

    async def count(self, *counts: CounterIncrement) -> list[int]:
        """Count from zero, whatever the counter beneath stands at."""
        counters, totals = self._layer().counters, []
        for key, amount, _ in counts:
            counters[_name(*key)] = counters.get(_name(*key), 0) + amount
            totals.append(counters[_name(*key)])
        return totals

    async def lease(self, now: datetime, until: datetime, limit: int) -> list[Lease]:
        return []

    async def backlog(self, now: datetime) -> Backlog:
        return Backlog(0, None)

    def watch(self, topic: str) -> AbstractAsyncContextManager[asyncio.Event]:
        return self._base.watch(topic)

    def scan(
        self, prefix: str | tuple[str, ...] = "", *, tag: int | None = None, kind: str | None = None
    ) -> AsyncIterator[StoredItem]:
        """Scan the store beneath, without the layer."""
        return self._base.scan(prefix, tag=tag, kind=kind)

    def snapshot(self) -> AsyncIterator[StoredItem]:
        return self._base.snapshot()

    async def risks(self) -> list[str]:
        return []

    async def close(self) -> None:
        """The store beneath stays open."""
