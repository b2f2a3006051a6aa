"""The one interface to stored state. Values are opaque text; no business rule lives below it."""

import asyncio
import random
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, Self, TypeVar

from pydantic import TypeAdapter

from blackboard.changes import Changes, Lease, Record
from blackboard.keys import Key, tag_of

T = TypeVar("T")

FURTHEST = 2**53
# The record that every store in use holds. On a cluster it is lost together with orders and stock.
ANCHOR = Key(tag_of("orders"), "shop:head")
_ATTEMPTS = 60


class StoreUnavailable(Exception):
    """The store did not answer, or could not write. A commit may or may not have happened."""


class StoreEmptied(StoreUnavailable):
    """A store that was in use has lost its data. Nothing was read or written."""


class CounterIncrement(NamedTuple):
    """An amount to add to a counter, which lapses `ttl` after it was first added to."""

    key: Key
    amount: int
    ttl: timedelta


class Backlog(NamedTuple):
    size: int
    oldest: int | None  # when it fell due, in milliseconds


class StoredItem(NamedTuple):
    """One stored thing, whole.

    Its rows are a record's (version, value), an index's or log's (score, member)s, or a piece of
    work's (due time in milliseconds, `Work.dump()`).
    """

    key: Key
    kind: Literal["record", "index", "work"]
    rows: list[tuple[int, str]]
    ttl: timedelta | None = None


ITEM_JSON = TypeAdapter(StoredItem)


class Store(ABC):
    description: str  # for start-up messages; holds no password
    # Once this is set, a store without `ANCHOR` raises `StoreEmptied` with it. Only counters and
    # scans may still answer.
    emptied_message: str | None = None

    @abstractmethod
    async def read(self, *keys: Key) -> list[Record]:
        """Records of any tags, in one round trip."""

    @abstractmethod
    async def commit(self, changes: Changes) -> bool:
        """Writes everything, or nothing (False) if an expected record has changed."""

    @abstractmethod
    async def members(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        """An index's (score, member) pairs, strictly between two scores."""

    @abstractmethod
    async def find(
        self, key: Key, texts: Sequence[str], *, after: int, before: int, limit: int
    ) -> list[tuple[int, str]]:
        """Like `members`, descending, for those that contain every text. It may read them all."""

    @abstractmethod
    async def size(self, key: Key) -> int:
        """How many entries an index or a log holds."""

    @abstractmethod
    async def count(self, *counts: CounterIncrement) -> list[int]:
        """Adds to counters of any tags, and returns where they now stand."""

    @abstractmethod
    async def lease(self, now: datetime, until: datetime, limit: int) -> list[Lease]:
        """Takes work that is due. Unless it is finished, it falls due again at `until`."""

    @abstractmethod
    async def backlog(self, now: datetime) -> Backlog:
        """The work that is due and that nobody holds."""

    @abstractmethod
    def watch(self, topic: str) -> AbstractAsyncContextManager[asyncio.Event]:
        """An event that is set when a commit notifies `topic`, or may have done so unheard."""

    @abstractmethod
    def scan(
        self, prefix: str | tuple[str, ...] = "", *, tag: int | None = None, kind: str | None = None
    ) -> AsyncIterator[StoredItem]:
        """What has such a `prefix`, `tag` and `kind`, counters aside. It is no snapshot.

        Unless only work is wanted, each call walks every key in Redis: give all prefixes at once.
        """

    @abstractmethod
    def snapshot(self) -> AsyncIterator[StoredItem]:
        """All that `scan` finds, as it stood at one moment, or else `StoreUnavailable`.

        On a cluster, each tag has a moment of its own.
        """

    @abstractmethod
    async def risks(self) -> list[str]:
        """How the store's own configuration could lose data."""

    @abstractmethod
    async def close(self) -> None: ...

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _check_anchor(self, found: object) -> None:
        if self.emptied_message and not found:
            raise StoreEmptied(self.emptied_message)

    async def get(self, key: Key) -> Record:
        return (await self.read(key))[0]

    async def commit_and_read(self, changes: Changes, *keys: Key) -> tuple[bool, list[Record]]:
        """A commit and then a read of any tags, in one round trip where the store can."""
        return await self.commit(changes), await self.read(*keys)

    async def entries(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        """A log's (position, text) pairs, strictly between two positions."""
        rows = await self.members(
            key, after=after, before=before, limit=limit, descending=descending
        )
        return [(position, member.partition(":")[2]) for position, member in rows]

    async def update(self, keys: Sequence[Key], decide: Callable[[list[Record], Changes], T]) -> T:
        """Reads records of one tag and commits what `decide` makes of them, if none has changed.

        Otherwise it starts again. `decide` refuses by raising, and then nothing is written.
        """
        for attempt in range(_ATTEMPTS):
            records = await self.read(*keys)
            changes = Changes(keys[0].tag)
            for record in records:
                changes.expect(record)
            outcome = decide(records, changes)
            if not changes.steps or await self.commit(changes):
                return outcome
            await asyncio.sleep(random.uniform(0, 0.002 * attempt))
        raise StoreUnavailable(f"too many writers are competing for {keys[0].name}")
