"""The store on Redis 7.0 or later: one server, a master behind Sentinel, or a cluster."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime, timedelta
from hashlib import sha1
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError

from blackboard.changes import Changes, Lease, Record, Work, milliseconds
from blackboard.keys import TAGS, Key
from blackboard.redis_acl import check_rights
from blackboard.redis_client import Command, RedisClient, connect
from blackboard.redis_notices import RedisNotices
from blackboard.store import FURTHEST, Backlog, Count, Item, Store, StoreUnavailable

_COMMIT = files("blackboard").joinpath("commit.lua").read_text()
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
_PAGE = 1000
_KIND_OF_VERB = {"put": "record", "index": "index", "unindex": "index", "trim": "index"}


def _key(tag: int, kind: str, name: str = "") -> str:
    return f"zg:{{{tag}}}:{kind}:{name}"


def _record(key: Key, text: str | None) -> Record:
    if text is None:
        return Record(key, 0, None)
    version, _, value = text.partition(":")
    return Record(key, int(version), value)


def _script_call(changes: Changes) -> Command:
    """What commit.lua is called with: how many keys, the keys, and the steps."""
    places = {("due", ""): 1, ("work", ""): 2}

    def place(kind: str, name: str) -> int:
        return places.setdefault((kind, name), len(places) + 1)

    steps: list[Any] = []
    for name, version in changes.expected.items():
        steps += "expect", place("record", name), version
    for verb, name, *arguments in changes.steps:
        if verb in _KIND_OF_VERB:
            steps += verb, place(_KIND_OF_VERB[verb], name), *arguments
        elif verb == "delete":
            steps += verb, place("record", name), place("index", name)
        else:
            steps += verb, f"zg:{name}" if verb == "notify" else name, *arguments
    return len(places), *(_key(changes.tag, kind, name) for kind, name in places), *steps


def _scored(flat: list[str]) -> list[tuple[int, str]]:
    return [
        (int(float(score)), member) for member, score in zip(flat[::2], flat[1::2], strict=True)
    ]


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
        return self._records(keys, await self._client.read(*self._reads(keys)))

    async def commit(self, changes: Changes) -> bool:
        return bool((await self._commit(changes))[0])

    async def commit_and_read(self, changes: Changes, *keys: Key) -> tuple[bool, list[Record]]:
        if self._client.clustered:
            return await super().commit_and_read(changes, *keys)
        done, *replies = await self._commit(changes, *self._reads(keys))
        return bool(done), self._records(keys, replies)

    def _reads(self, keys: Sequence[Key]) -> list[Command]:
        names = [_key(tag, "record", name) for tag, name in keys]
        if self._client.clustered:  # one command may not span slots
            return [("GET", name) for name in names]
        return [("MGET", *names)] if names else []

    def _records(self, keys: Sequence[Key], replies: list[Any]) -> list[Record]:
        texts = replies[0] if replies and not self._client.clustered else replies
        return list(map(_record, keys, texts))

    async def _commit(self, changes: Changes, *then: Command) -> list[Any]:
        call = _script_call(changes)
        try:
            return await self._client.write(("EVALSHA", _COMMIT_SHA, *call), *then)
        except StoreUnavailable as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
            return await self._client.write(("EVAL", _COMMIT, *call), *then)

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
        name = _key(key.tag, "index", key.name)
        [flat] = await self._client.read(
            ("ZRANGE", name, *span, "BYSCORE", "LIMIT", 0, limit, "WITHSCORES")
        )
        return _scored(flat)

    async def size(self, key: Key) -> int:
        return int((await self._client.read(("ZCARD", _key(key.tag, "index", key.name))))[0])

    async def count(self, *counts: Count) -> list[int]:
        commands: list[Command] = []
        for key, amount, ttl in counts:
            name = _key(key.tag, "count", key.name)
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
            keys = _key(tag, "due"), _key(tag, "work")
            room = limit - len(leases)
            [texts] = await self._client.write(
                ("EVAL", _LEASE, 2, *keys, milliseconds(now), end, room)
            )
            leases += (Lease(tag, Work.load(text), end) for text in texts)
        return leases

    async def backlog(self, now: datetime) -> Backlog:
        counts = await self._due_counts(now)
        firsts = await self._client.read(
            *(("ZRANGE", _key(t, "due"), 0, 0, "WITHSCORES") for t in counts)
        )
        oldest = min((at for first in firsts for at, _ in _scored(first)), default=None)
        return Backlog(sum(counts.values()), oldest)

    async def _due_counts(self, now: datetime) -> dict[int, int]:
        moment, names = milliseconds(now), [_key(tag, "due") for tag in range(TAGS)]
        if self._client.clustered:
            counts = await self._client.read(*(("ZCOUNT", name, "-inf", moment) for name in names))
        else:
            [counts] = await self._client.read(("EVAL", _DUE, TAGS, *names, moment))
        return {tag: count for tag, count in enumerate(counts) if count}

    def watch(self, topic: str) -> AbstractAsyncContextManager[asyncio.Event]:
        return self._notices.watch(f"zg:{topic}")

    async def scan(
        self, prefix: str | tuple[str, ...] = "", *, tag: int | None = None, kind: str | None = None
    ) -> AsyncIterator[Item]:
        if kind != "work":
            async for key, its_kind in self._names(prefix, tag):
                if kind in (None, its_kind) and (item := await self._item(key, its_kind)).rows:
                    yield item
        if kind in (None, "work"):
            for each in range(TAGS) if tag is None else [tag]:
                for item in await self._work_in(each):
                    if item.key.name.startswith(prefix):
                        yield item

    async def _names(
        self, prefix: str | tuple[str, ...], tag: int | None
    ) -> AsyncIterator[tuple[Key, str]]:
        pattern = "zg:{*" if tag is None else f"zg:{{{tag}}}*"
        async for page in self._client.keys(pattern, _PAGE):
            for stored in page:
                _, its_tag, kind, name = stored.split(":", 3)
                if kind in ("record", "index") and name.startswith(prefix):
                    yield Key(int(its_tag.strip("{}")), name), kind

    async def _item(self, key: Key, kind: Any) -> Item:
        if kind == "index":
            rows = await self.members(key, limit=-1)
        else:
            _, version, value = await self.get(key)
            rows = [] if value is None else [(version, value)]
        [life] = await self._client.read(("PTTL", _key(key.tag, kind, key.name)))
        return Item(key, kind, rows, timedelta(milliseconds=life) if life >= 0 else None)

    async def _work_in(self, tag: int) -> list[Item]:
        [flat] = await self._client.read(("ZRANGE", _key(tag, "due"), 0, -1, "WITHSCORES"))
        due = _scored(flat)
        texts = await self._client.read(*(("HGET", _key(tag, "work"), name) for _, name in due))
        return [
            Item(Key(tag, name), "work", [(at, text)])
            for (at, name), text in zip(due, texts, strict=True)
            if text is not None
        ]

    async def risks(self) -> list[str]:
        masters, risks = await self._client.info(), []
        if any(info.get("maxmemory_policy", "noeviction") != "noeviction" for info in masters):
            risks.append("Redis may evict orders and quotes: set `maxmemory-policy noeviction`.")
        if not all(info.get("aof_enabled") for info in masters):
            risks.append("Redis loses recent writes when it restarts: set `appendonly yes`.")
        return risks

    async def close(self) -> None:
        await self._notices.close()
        await self._client.close()
