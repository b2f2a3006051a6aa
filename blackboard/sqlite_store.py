"""The store in one SQLite file, which the workers of one machine share."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from blackboard.changes import Changes, Lease, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import (
    ANCHOR,
    FURTHEST,
    Backlog,
    CounterIncrement,
    Store,
    StoredItem,
    StoreUnavailable,
)
from blackboard.watchers import Watchers

T = TypeVar("T")

_POLL = 0.05  # seconds between looks for other workers' notices
_PAGE = 500

# Each step's statements. ?1 is the tag, ?2 the time, ?3 the name, and the rest are its arguments.
_THIS = "tag = ?1 AND name = ?3"
_INDEX = f"(SELECT id FROM indexes WHERE {_THIS} AND expires > ?2)"
_STEPS = {
    "put": [
        f"""INSERT INTO records VALUES (?1, ?3, 1, ?4, iif(?5, ?2 + ?5, {FURTHEST}))
        ON CONFLICT DO UPDATE SET version = iif(expires > ?2, version + 1, 1),
        value = excluded.value, expires = excluded.expires"""
    ],
    "restore": [f"REPLACE INTO records VALUES (?1, ?3, ?4, ?5, iif(?6, ?2 + ?6, {FURTHEST}))"],
    "delete": [f"DELETE FROM records WHERE {_THIS}", f"DELETE FROM indexes WHERE {_THIS}"],
    "index": [
        f"DELETE FROM indexes WHERE {_THIS} AND expires <= ?2 AND ?6 IS NOT NULL",
        f"""INSERT INTO indexes VALUES (NULL, ?1, ?3, iif(?6, ?2 + ?6, {FURTHEST}))
        ON CONFLICT DO UPDATE SET expires = excluded.expires""",
        f"REPLACE INTO members SELECT {_INDEX}, ?4, ?5 WHERE ?6 IS NOT NULL",
    ],
    "unindex": [f"DELETE FROM members WHERE id = {_INDEX} AND member = ?4"],
    "trim": [f"DELETE FROM members WHERE id = {_INDEX} AND score BETWEEN ?4 AND ?5"],
    "schedule": ["REPLACE INTO work VALUES (?1, ?3, ?4, ?5)"],
    "cancel": [f"DELETE FROM work WHERE {_THIS}"],
    "finish": [f"DELETE FROM work WHERE {_THIS} AND due = ?4"],
    "postpone": [f"UPDATE work SET text = ?5, due = ?6 WHERE {_THIS} AND due = ?4"],
    "notify": ["INSERT INTO notices VALUES (NULL, ?3, ?2 + 10000)"],
}
_SCANS: dict[Any, str] = {
    "record": "SELECT name, tag, expires, version, value FROM records",
    "index": "SELECT name, tag, expires FROM indexes",
    "work": f"SELECT name, tag, {FURTHEST} AS expires, due, text FROM work",
}


def _record(db: sqlite3.Connection, key: Key, now: int) -> Record:
    sql = "SELECT version, value FROM records WHERE tag = ? AND name = ? AND expires > ?"
    row = db.execute(sql, (*key, now)).fetchone()
    return Record(key, *row) if row else Record(key, 0, None)


def _sweep(db: sqlite3.Connection, now: int) -> None:
    """Frees some of what has expired. It rides on `lease`, which every worker calls often."""
    for table in ("records", "indexes", "counters", "notices"):
        lapsed = f"SELECT rowid FROM {table} WHERE expires <= ? LIMIT 2000"
        db.execute(f"DELETE FROM {table} WHERE rowid IN ({lapsed})", (now,))


class SqliteStore(Store):
    """All statements run on one thread of their own, so that a slow disk stalls no event loop."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._watchers = Watchers()
        self._listener: asyncio.Task[None] | None = None
        self.description = f"SQLite at {path}"

    @classmethod
    async def open(cls, path: Path) -> "SqliteStore":
        store = cls(path)
        await store._run(lambda _: store._connect())
        return store

    def _connect(self) -> sqlite3.Connection:
        db = sqlite3.connect(self._path, timeout=5, isolation_level=None)
        try:
            self._inode = self._path.stat().st_ino
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                + files("blackboard").joinpath("schema.sql").read_text()
            )
        except BaseException:
            db.close()
            raise
        self._connection = db
        return db

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _current(self) -> sqlite3.Connection:
        """Connect to the file that is at the path now. SQLite would go on using a deleted one."""
        try:
            inode = self._path.stat().st_ino
        except FileNotFoundError:
            inode = None
        if self._connection and inode == self._inode:
            return self._connection
        in_snapshot = self._connection and self._connection.in_transaction
        self._disconnect()
        self._check_anchor(inode is not None)
        if inode is None or in_snapshot:
            raise StoreUnavailable(f"{self._path} has been removed or replaced")
        return self._connect()

    def _require_anchor(self, db: sqlite3.Connection, now: int) -> None:
        if self.emptied_message:
            self._check_anchor(_record(db, ANCHOR, now).version)

    async def _run(self, job: Callable[[int], T]) -> T:
        """Runs `job` with the time that expiries are judged by."""
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: job(time.time_ns() // 1_000_000)
            )
        except (sqlite3.DatabaseError, OSError) as error:
            raise StoreUnavailable(f"{self.description}: {error}") from error

    async def _transact(
        self, job: Callable[[sqlite3.Connection, int], T], mode: str = "IMMEDIATE"
    ) -> T:
        def whole(now: int) -> T:
            with self._current() as db:
                db.execute(f"BEGIN {mode}")
                self._require_anchor(db, now)
                return job(db, now)

        return await self._run(whole)

    async def _query(self, sql: str, *arguments: Any) -> list[Any]:
        """The rows of a query whose ?1 is the time."""

        def rows(now: int) -> list[Any]:
            db = self._current()
            self._require_anchor(db, now)
            return db.execute(sql, (now, *arguments)).fetchall()

        return await self._run(rows)

    async def read(self, *keys: Key) -> list[Record]:
        return await self._transact(lambda db, now: [_record(db, k, now) for k in keys], "DEFERRED")

    async def commit(self, changes: Changes) -> bool:
        def write(db: sqlite3.Connection, now: int) -> bool:
            if any(_record(db, each.key, now) != each for each in changes.expected.values()):
                return False
            for verb, *arguments in changes.steps:
                for statement in _STEPS[verb]:
                    db.execute(statement, (changes.tag, now, *arguments))
            return True

        return await self._transact(write)

    async def members(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        order = "DESC" if descending else "ASC"
        sql = f"""SELECT score, member FROM members JOIN indexes USING (id)
            WHERE expires > ? AND tag = ? AND name = ? AND score > ? AND score < ?
            ORDER BY score {order}, member {order} LIMIT ?"""
        return await self._query(sql, *key, after, before, limit)

    async def find(
        self, key: Key, texts: Sequence[str], *, after: int, before: int, limit: int
    ) -> list[tuple[int, str]]:
        newest = await self.members(key, after=after, before=before, limit=_PAGE, descending=True)
        found = [row for row in newest if all(text in row[1] for text in texts)]
        if len(found) >= limit or len(newest) < _PAGE:
            return found[:limit]
        # The + and the bound on `member` make it scan the primary key, which holds the texts.
        # Through the index by score, each row is a separate read.
        sql = f"""SELECT score, member FROM members JOIN indexes USING (id)
            WHERE expires > ? AND tag = ? AND name = ? AND member >= ''
            {"AND instr(member, ?) " * len(texts)}
            AND +score > ? AND +score < ? ORDER BY +score DESC, member DESC LIMIT ?"""
        return await self._query(sql, *key, *texts, after, before, limit)

    async def size(self, key: Key) -> int:
        sql = """SELECT count(*) FROM members JOIN indexes USING (id)
            WHERE expires > ? AND tag = ? AND name = ?"""
        return int((await self._query(sql, *key))[0][0])

    async def count(self, *counts: CounterIncrement) -> list[int]:
        sql = """INSERT INTO counters VALUES (?2, ?3, ?4, ?1 + ?5) ON CONFLICT DO UPDATE SET
            value = iif(expires > ?1, value, 0) + ?4, expires = iif(expires > ?1, expires, ?1 + ?5)
            RETURNING value"""
        return await self._transact(
            lambda db, now: [
                db.execute(sql, (now, *key, amount, milliseconds(ttl))).fetchall()[0][0]
                for key, amount, ttl in counts
            ]
        )

    async def lease(self, now: datetime, until: datetime, limit: int) -> list[Lease]:
        end = milliseconds(until)

        def take(db: sqlite3.Connection, wall_time: int) -> list[Lease]:
            _sweep(db, wall_time)
            rows = db.execute(
                """UPDATE work SET due = ? WHERE rowid IN
                (SELECT rowid FROM work WHERE due <= ? ORDER BY due LIMIT ?) RETURNING tag, text""",
                (end, milliseconds(now), limit),
            )
            return [Lease(tag, Work.load(text), end) for tag, text in rows]

        return await self._transact(take)

    async def backlog(self, now: datetime) -> Backlog:
        sql = "SELECT count(*), min(due) FROM work WHERE due <= ?2"
        return Backlog(*(await self._query(sql, milliseconds(now)))[0])

    @asynccontextmanager
    async def watch(self, topic: str) -> AsyncIterator[asyncio.Event]:
        with self._watchers.waiting(topic) as event:
            if self._listener is None:
                self._listener = asyncio.create_task(self._listen())
            yield event

    async def _listen(self) -> None:
        # If the last notice that was heard is gone, the file may have gone back: hear them all.
        sql = """SELECT id, expires, topic FROM notices WHERE expires > ?1 AND id >
            coalesce((SELECT id FROM notices WHERE id = ?2 AND expires = ?3), 0) ORDER BY id"""
        last = 0, 0
        while True:
            with suppress(StoreUnavailable):
                for number, expires, topic in await self._query(sql, *last):
                    last = number, expires
                    self._watchers.wake(topic)
            await asyncio.sleep(_POLL)

    async def scan(
        self, prefix: str | tuple[str, ...] = "", *, tag: int | None = None, kind: str | None = None
    ) -> AsyncIterator[StoredItem]:
        prefixes = [prefix] if isinstance(prefix, str) else prefix
        for (its_kind, select), start in product(_SCANS.items(), prefixes):
            if kind not in (None, its_kind):
                continue
            sql = f"""SELECT *, expires - ?1 FROM ({select}) WHERE expires > ?1
                AND (name, tag) > (?2, ?3) AND name < ?4 AND tag = coalesce(?5, tag)
                ORDER BY name, tag LIMIT {_PAGE}"""
            last = (start, -1)
            while page := await self._query(sql, *last, start + "\U0010ffff", tag):
                last = page[-1][:2]
                for name, its_tag, expires, *row, life in page:
                    key = Key(its_tag, name)
                    rows = [(row[0], row[1])] if row else await self.members(key, limit=-1)
                    ttl = None if expires == FURTHEST else timedelta(milliseconds=life)
                    if rows:
                        yield StoredItem(key, its_kind, rows, ttl)

    async def snapshot(self) -> AsyncIterator[StoredItem]:
        async with SqliteStore(self._path) as reader:
            reader.emptied_message = self.emptied_message
            await reader._run(lambda _: reader._current().execute("BEGIN").close())
            async for item in reader.scan():
                yield item

    async def risks(self) -> list[str]:
        return []

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.gather(self._listener, return_exceptions=True)
        await self._run(lambda _: self._disconnect())
        self._thread.shutdown()
