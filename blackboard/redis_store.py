"""The store on a Redis server or a Redis Cluster, 7.0 or later."""

import asyncio
import random
import re
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import AbstractAsyncContextManager
from datetime import datetime, timedelta
from hashlib import sha1
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import to_json
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError

from blackboard.changes import Changes, Lease, Record, Work, milliseconds
from blackboard.keys import TAGS, Key
from blackboard.redis_notices import RedisNotices
from blackboard.store import FURTHEST, Backlog, Count, Item, Store, StoreUnavailable

_PATIENCE = 5  # seconds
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
_KEY = re.compile(r"zg:\{(\d+)\}:(\w+):(.*)", re.DOTALL)
_KIND_OF_VERB = {"put": "record", "index": "index", "unindex": "index", "trim": "index"}


def _key(tag: int, kind: str, name: str = "") -> str:
    return f"zg:{{{tag}}}:{kind}:{name}"


def _versioned(text: str | None) -> tuple[int, str | None]:
    if text is None:
        return 0, None
    version, _, value = text.partition(":")
    return int(version), value


async def _ask(question: Awaitable[Any]) -> Any:
    try:
        async with asyncio.timeout(_PATIENCE):
            return await question
    except (RedisError, RedisClusterException, OSError) as error:
        raise StoreUnavailable(f"Redis: {str(error) or 'no answer in time'}") from error


class RedisStore(Store):
    def __init__(self, client: Any, listener: Redis, description: str) -> None:
        self._redis = client
        self._clustered = isinstance(client, RedisCluster)
        self._notices = RedisNotices(listener)
        self.description = description

    @classmethod
    async def open(cls, url: str) -> "RedisStore":
        # No retries: a commit that is re-sent after a lost reply would report a false conflict.
        options: dict[str, Any] = {
            "decode_responses": True,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "protocol": 2,
        }
        parts = urlsplit(url)
        place = parts.netloc.rpartition("@")[2] + parts.path
        single = Redis.from_url(url, **options)
        try:
            info = await _ask(single.info("cluster"))
        except StoreUnavailable as error:
            await single.aclose()
            raise StoreUnavailable(f"cannot reach {place}. {error}") from error
        if info.get("cluster_enabled"):
            return cls(RedisCluster.from_url(url, **options), single, f"Redis Cluster at {place}")
        pool = BlockingConnectionPool.from_url(url, max_connections=32, timeout=None, **options)
        return cls(Redis.from_pool(pool), single, f"Redis at {place}")

    async def read(self, *keys: Key) -> list[Record]:
        if not keys:
            return []
        names = [_key(tag, "record", name) for tag, name in keys]
        fetch = self._redis.mget_nonatomic if self._clustered else self._redis.mget
        texts = await _ask(fetch(names))
        return [Record(key, *_versioned(text)) for key, text in zip(keys, texts, strict=True)]

    async def commit(self, changes: Changes) -> bool:
        keys = {_key(changes.tag, "due"): 1, _key(changes.tag, "work"): 2}

        def position(kind: str, name: str) -> int:
            return keys.setdefault(_key(changes.tag, kind, name), len(keys) + 1)

        expected = [(position("record", name), v) for name, v in changes.expected.items()]
        steps = []
        for verb, name, *arguments in changes.steps:
            if verb in _KIND_OF_VERB:
                steps.append((verb, position(_KIND_OF_VERB[verb], name), *arguments))
            elif verb == "delete":
                steps.append((verb, position("record", name), position("index", name)))
            else:
                steps.append((verb, f"zg:{name}" if verb == "notify" else name, *arguments))
        return bool(await _ask(self._run_commit(len(keys), *keys, to_json((expected, steps)))))

    async def _run_commit(self, *arguments: Any) -> Any:
        try:
            return await self._redis.evalsha(_COMMIT_SHA, *arguments)
        except NoScriptError:
            return await self._redis.eval(_COMMIT, *arguments)

    async def members(
        self,
        key: Key,
        *,
        after: int = -FURTHEST,
        before: int = FURTHEST,
        limit: int = 1000,
        descending: bool = False,
    ) -> list[tuple[int, str]]:
        ends = (f"({before}", f"({after}") if descending else (f"({after}", f"({before}")
        fetch = self._redis.zrevrangebyscore if descending else self._redis.zrangebyscore
        rows = await _ask(fetch(_key(key.tag, "index", key.name), *ends, 0, limit, withscores=True))
        return [(int(score), member) for member, score in rows]

    async def size(self, key: Key) -> int:
        return int(await _ask(self._redis.zcard(_key(key.tag, "index", key.name))))

    async def count(self, *counts: Count) -> list[int]:
        commands: list[tuple[Any, ...]] = []
        for key, amount, ttl in counts:
            name = _key(key.tag, "count", key.name)
            commands += ("INCRBY", name, amount), ("PEXPIRE", name, milliseconds(ttl), "NX")
        return (await self._pipeline(commands))[::2]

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
            texts = await _ask(self._redis.eval(_LEASE, 2, *keys, milliseconds(now), end, room))
            leases += (Lease(tag, Work.load(text), end) for text in texts)
        return leases

    async def backlog(self, now: datetime) -> Backlog:
        counts = await self._due_counts(now)
        firsts = await self._pipeline(
            [("ZRANGE", _key(tag, "due"), 0, 0, "WITHSCORES") for tag in counts]
        )
        oldest = min((int(float(first[1])) for first in firsts if first), default=None)
        return Backlog(sum(counts.values()), oldest)

    async def _due_counts(self, now: datetime) -> dict[int, int]:
        moment = milliseconds(now)
        counts = await self._pipeline(
            [("ZCOUNT", _key(tag, "due"), "-inf", moment) for tag in range(TAGS)]
        )
        return {tag: count for tag, count in enumerate(counts) if count}

    async def _pipeline(self, commands: Sequence[tuple[Any, ...]]) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        return list(await _ask(pipeline.execute()))

    def watch(self, topic: str) -> AbstractAsyncContextManager[asyncio.Event]:
        return self._notices.watch(f"zg:{topic}")

    async def scan(self, prefix: str = "") -> AsyncIterator[Item]:
        names = self._redis.scan_iter("zg:{*", count=1000)
        while (stored := await _ask(anext(names, None))) is not None:
            [(tag, kind, name)] = _KEY.findall(stored)
            if kind == "work":
                for item in await self._work_in(int(tag)):
                    if item.key.name.startswith(prefix):
                        yield item
            elif kind in ("record", "index") and name.startswith(prefix):
                item = await self._item(Key(int(tag), name), kind)
                if item.rows:
                    yield item

    async def _item(self, key: Key, kind: Any) -> Item:
        if kind == "index":
            rows = await self.members(key, limit=-1)
        else:
            _, version, value = await self.get(key)
            rows = [] if value is None else [(version, value)]
        life = await _ask(self._redis.pttl(_key(key.tag, kind, key.name)))
        return Item(key, kind, rows, timedelta(milliseconds=life) if life >= 0 else None)

    async def _work_in(self, tag: int) -> list[Item]:
        due = await _ask(self._redis.zrange(_key(tag, "due"), 0, -1, withscores=True))
        texts = await _ask(self._redis.hgetall(_key(tag, "work")))
        return [
            Item(Key(tag, name), "work", [(int(at), texts[name])])
            for name, at in due
            if name in texts
        ]

    async def risks(self) -> list[str]:
        info = await _ask(self._redis.info())
        risks = []
        if info.get("maxmemory_policy", "noeviction") != "noeviction":
            risks.append("Redis may evict orders and quotes: set `maxmemory-policy noeviction`.")
        if not info.get("aof_enabled"):
            risks.append("Redis loses recent writes when it restarts: set `appendonly yes`.")
        return risks

    async def close(self) -> None:
        await self._notices.close()
        await self._redis.aclose()
