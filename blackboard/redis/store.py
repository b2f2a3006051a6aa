"""The store on Redis 7.0 or later: one server, a master behind Sentinel, or a cluster."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime
from hashlib import sha1
from importlib.resources import files
from typing import Any

from pydantic_core import to_json
from redis.exceptions import NoScriptError

from blackboard.changes import Changes, Lease, Record, Work, milliseconds
from blackboard.keys import TAGS, Key
from blackboard.redis.acl import check_rights
from blackboard.redis.client import Command, RedisClient, connect
from blackboard.redis.keys import parse_item, parse_key, parse_record, parse_scored, redis_key
from blackboard.redis.pubsub import RedisNotices
from blackboard.redis.snapshot import snapshot
from blackboard.store import (
    ANCHOR,
    FURTHEST,
    Backlog,
    CounterIncrement,
    Store,
    StoredItem,
    StoreUnavailable,
)

_COMMIT = files(__package__).joinpath("commit.lua").read_text()
_COMMIT_SHA = sha1(_COMMIT.encode(), usedforsecurity=False).hexdigest()
_LEASE = """
local taken = {}
local ids = redis.call("ZRANGE", KEYS[1], "-inf", ARGV[1], "BYSCORE", "LIMIT", 0, ARGV[3])
for n, id in ipairs(ids) do
  redis.call("ZADD", KEYS[1], ARGV[2], id)
  taken[n] = redis.call("HGET", KEYS[2], id)
end
return taken
"""
_DUE = """
local counts = {}
for n, key in ipairs(KEYS) do counts[n] = redis.call("ZCOUNT", key, "-inf", ARGV[1]) end
return counts
"""
# Searches one page, down from a score, and returns the matches and the score that it stopped at.
_FIND = """
local after, before, found = "(" .. ARGV[1], "(" .. ARGV[2], {}
local last = redis.call(
  "ZRANGE", KEYS[1], before, after, "BYSCORE", "REV", "LIMIT", ARGV[3], 1, "WITHSCORES")[2]
for _, member in ipairs(redis.call("ZRANGE", KEYS[1], before, last or after, "BYSCORE", "REV")) do
  local n = 4
  while ARGV[n] and string.find(member, ARGV[n], 1, true) do n = n + 1 end
  if not ARGV[n] then
    table.insert(found, member)
    table.insert(found, redis.call("ZSCORE", KEYS[1], member))
  end
end
return {found, last or ARGV[1]}
"""
_PAGE = 1000
_KIND_OF_VERB = dict.fromkeys(("put", "restore"), "record")
_KIND_OF_VERB |= dict.fromkeys(("index", "unindex", "trim"), "index")
_TEXT_OF_VERB = {"put": 0, "restore": 1, "index": 0}  # which argument is the stored text
_ANCHOR = redis_key(ANCHOR.tag, "record", ANCHOR.name)
_DUE_KEYS = tuple(redis_key(tag, "due").encode() for tag in range(TAGS))


def _digest(record: Record) -> str:
    stored = "" if record.value is None else f"{record.version}:{record.value}"
    return sha1(stored.encode(), usedforsecurity=False).hexdigest()


def _script_call(changes: Changes, *, anchored: bool) -> Command:
    """Return the arguments of commit.lua: the number of keys, the keys, the texts and the steps.

    The steps are JSON. The texts stay outside it, or both ends would spend most of a commit on
    escaping them.
    """
    places: dict[str, int] = {}
    texts: list[str] = []

    def place(kind: str, name: str = "", tag: int = changes.tag) -> int:
        return places.setdefault(redis_key(tag, kind, name), len(places) + 1)

    for kind in ("due", "work", "journal"):
        place(kind)
    steps: list[tuple[Any, ...]] = []
    if anchored:
        steps.append(("require", place("record", ANCHOR.name, ANCHOR.tag)))
    for name, record in changes.expected.items():
        steps.append(("expect", place("record", name), _digest(record)))
    for verb, name, *arguments in changes.steps:
        if (at := _TEXT_OF_VERB.get(verb)) is not None:
            texts.append(arguments[at])
            arguments[at] = len(texts)
        if verb in _KIND_OF_VERB:
            steps.append((verb, place(_KIND_OF_VERB[verb], name), *arguments))
        elif verb == "delete":
            steps.append((verb, place("record", name), place("index", name)))
        else:
            steps.append((verb, f"zg:{name}" if verb == "notify" else name, *arguments))
    return len(places), *places, *texts, to_json(steps)


class RedisStore(Store):
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._notices = RedisNotices(client)
        self.description = client.description

    @classmethod
    async def open(cls, url: str) -> "RedisStore":
        client = await connect(url)
        try:
            await check_rights(client)
        except StoreUnavailable:
            await client.close()
            raise
        return cls(client)

    async def read(self, *keys: Key) -> list[Record]:
        wanted = (*keys, ANCHOR)
        *records, anchor = self._records(wanted, await self._client.read(*self._reads(wanted)))
        self._check_anchor(anchor.version)
        return records

    async def commit(self, changes: Changes) -> bool:
        return bool((await self._commit(changes))[0])

    async def commit_and_read(self, changes: Changes, *keys: Key) -> tuple[bool, list[Record]]:
        if self._client.clustered:
            return await super().commit_and_read(changes, *keys)
        done, *replies = await self._commit(changes, *self._reads(keys))
        return bool(done), self._records(keys, replies)

    def _reads(self, keys: Sequence[Key]) -> list[Command]:
        names = [redis_key(tag, "record", name) for tag, name in keys]
        if self._client.clustered:  # one command may not span slots
            return [("GET", name) for name in names]
        return [("MGET", *names)] if names else []

    def _records(self, keys: Sequence[Key], replies: list[Any]) -> list[Record]:
        texts = replies[0] if replies and not self._client.clustered else replies
        return list(map(parse_record, keys, texts))

    async def _commit(self, changes: Changes, *then: Command) -> list[Any]:
        anchored = self.emptied_message is not None
        if anchored and self._client.clustered and changes.tag != ANCHOR.tag:
            await self.read()  # a script sees only its own slot
            anchored = False
        call = _script_call(changes, anchored=anchored)
        try:
            replies = await self._client.write(("EVALSHA", _COMMIT_SHA, *call), *then)
        except StoreUnavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
            replies = await self._client.write(("EVAL", _COMMIT, *call), *then)
        self._check_anchor(replies[0] != -1)
        return replies

    async def _query(self, *commands: Command) -> list[Any]:
        """Send reads, and make sure that the store has not been emptied."""
        *replies, anchor = await self._client.read(*commands, ("GET", _ANCHOR))
        self._check_anchor(anchor)
        return replies

    async def members(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        span = (f"({before}", f"({after}", "REV") if descending else (f"({after}", f"({before}")
        name = redis_key(key.tag, "index", key.name)
        [flat] = await self._query(
            ("ZRANGE", name, *span, "BYSCORE", "LIMIT", 0, limit, "WITHSCORES")
        )
        return parse_scored(flat)

    async def find(
        self, key: Key, texts: Sequence[str], *, after: int, before: int, limit: int
    ) -> list[tuple[int, str]]:
        name, found = redis_key(key.tag, "index", key.name), list[tuple[int, str]]()
        while before > after and len(found) < limit:  # by pages, so that others get their turn
            [(flat, last)] = await self._query(
                ("EVAL", _FIND, 1, name, after, before, _PAGE, *texts)
            )
            found, before = found + parse_scored(flat), int(float(last))
        return found[:limit]

    async def size(self, key: Key) -> int:
        return int((await self._query(("ZCARD", redis_key(key.tag, "index", key.name))))[0])

    async def count(self, *counts: CounterIncrement) -> list[int]:
        commands: list[Command] = []
        for key, amount, ttl in counts:
            name = redis_key(key.tag, "count", key.name)
            commands += ("INCRBY", name, amount), ("PEXPIRE", name, milliseconds(ttl), "NX")
        return (await self._client.write(*commands))[::2]

    async def lease(self, now: datetime, until: datetime, limit: int) -> list[Lease]:
        busy = list(await self._due_counts(now))
        random.shuffle(busy)  # so that no tag starves, and workers seldom contend
        leases: list[Lease] = []
        end = milliseconds(until)
        for tag in busy:
            if len(leases) == limit:
                break
            keys = redis_key(tag, "due"), redis_key(tag, "work")
            room = limit - len(leases)
            [texts] = await self._client.write(
                ("EVAL", _LEASE, 2, *keys, milliseconds(now), end, room)
            )
            leases += (Lease(tag, Work.load(text), end) for text in texts)
        return leases

    async def backlog(self, now: datetime) -> Backlog:
        counts = await self._due_counts(now)
        firsts = await self._client.read(
            *(("ZRANGE", redis_key(t, "due"), 0, 0, "WITHSCORES") for t in counts)
        )
        oldest = min((at for first in firsts for at, _ in parse_scored(first)), default=None)
        return Backlog(sum(counts.values()), oldest)

    async def _due_counts(self, now: datetime) -> dict[int, int]:
        moment = milliseconds(now)
        if self._client.clustered:
            counts = await self._query(*(("ZCOUNT", name, "-inf", moment) for name in _DUE_KEYS))
        else:
            [counts] = await self._query(("EVAL", _DUE, TAGS, *_DUE_KEYS, moment))
        return {tag: count for tag, count in enumerate(counts) if count}

    def watch(self, topic: str) -> AbstractAsyncContextManager[asyncio.Event]:
        return self._notices.watch(f"zg:{topic}")

    async def scan(
        self, prefix: str | tuple[str, ...] = "", *, tag: int | None = None, kind: str | None = None
    ) -> AsyncIterator[StoredItem]:
        if kind != "work":
            pattern = "zg:{*" if tag is None else f"zg:{{{tag}}}*"
            kinds = ("record", "index") if kind is None else (kind,)
            async for page in self._client.keys(pattern, _PAGE):
                for item in await self._items(page, kinds, prefix):
                    yield item
        if kind in (None, "work"):
            for each in range(TAGS) if tag is None else [tag]:
                for item in await self._work_in(each):
                    if item.key.name.startswith(prefix):
                        yield item

    def snapshot(self) -> AsyncIterator[StoredItem]:
        return snapshot(self._client, self.scan())

    async def _items(
        self, names: list[str], kinds: tuple[str, ...], prefix: str | tuple[str, ...]
    ) -> list[StoredItem]:
        """Read those of the named keys that are of these kinds and have this prefix."""
        wanted: list[str] = []
        commands: list[Command] = []
        for name in names:
            key, kind = parse_key(name)
            if kind in kinds and key.name.startswith(prefix):
                wanted.append(name)
                whole = ("GET", name) if kind == "record" else ("ZRANGE", name, 0, -1, "WITHSCORES")
                commands += whole, ("PTTL", name)
        replies = await self._client.read(*commands)
        return [item for item in map(parse_item, wanted, replies[::2], replies[1::2]) if item.rows]

    async def _work_in(self, tag: int) -> list[StoredItem]:
        [flat] = await self._client.read(("ZRANGE", redis_key(tag, "due"), 0, -1, "WITHSCORES"))
        due = parse_scored(flat)
        texts = await self._client.read(
            *(("HGET", redis_key(tag, "work"), name) for _, name in due)
        )
        return [
            StoredItem(Key(tag, name), "work", [(at, text)])
            for (at, name), text in zip(due, texts, strict=True)
            if text is not None
        ]

    async def risks(self) -> list[str]:
        masters, risks = await self._client.info(), []
        if any(info.get("maxmemory_policy", "noeviction") != "noeviction" for info in masters):
            risks.append("Redis may evict orders and stock: set `maxmemory-policy noeviction`.")
        if not all(info.get("aof_enabled") for info in masters):
            risks.append(
                "A restart of Redis loses all orders since its last snapshot. If it comes back "
                "empty, the shop is down until a backup is restored. Set `appendonly yes`."
            )
        return risks

    async def close(self) -> None:
        await self._notices.close()
        await self._client.close()
