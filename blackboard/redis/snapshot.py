"""A consistent copy of a Redis store that goes on being written to.

While a tag's journal exists, commit.lua notes in it all that changes. The store is scanned, and
then the noted items are read again until one atomic step empties the journals. The copy is the
store as it stood at that step: all of it on one server, and each tag by itself on a cluster.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from tempfile import TemporaryFile

from blackboard.keys import TAGS, Key, new_id
from blackboard.redis.client import RedisClient
from blackboard.redis.keys import parse_item, redis_key
from blackboard.store import ITEM_JSON, StoredItem, StoreUnavailable

BATCH = 1000
MAX_BATCHES = 1000
_JOURNAL_MILLISECONDS = 3_600_000  # so that a backup that is killed leaves nothing for long

# A journal is a sorted set: its owner's token scores 0, and each changed key 1.
_START = """#!lua flags=allow-oom
for _, journal in ipairs(KEYS) do
  redis.call("DEL", journal)
  redis.call("ZADD", journal, 0, ARGV[1])
  redis.call("PEXPIRE", journal, ARGV[2])
end
"""
_STOP = """#!lua flags=allow-oom
for _, journal in ipairs(KEYS) do
  if redis.call("ZSCORE", journal, ARGV[1]) then redis.call("DEL", journal) end
end
"""
# The keys that a journal names share its tag, and so its slot.
_DRAIN = """#!lua flags=allow-oom
local function read(key)
  local tag, kind, name = string.match(key, "^(zg:{%d+}):(%a+):(.*)$")
  if kind == "record" then return redis.call("GET", key) end
  if kind == "index" then return redis.call("ZRANGE", key, 0, -1, "WITHSCORES") end
  local text = redis.call("HGET", tag .. ":work:", name)
  return text and {text, redis.call("ZSCORE", tag .. ":due:", name)} or {}
end

local found = {}
for _, journal in ipairs(KEYS) do
  if not redis.call("ZSCORE", journal, ARGV[1]) then return false end
  local room = ARGV[2] - #found
  for _, key in ipairs(redis.call("ZRANGE", journal, 1, 1, "BYSCORE", "LIMIT", 0, room)) do
    table.insert(found, {key, read(key), redis.call("PTTL", key)})
    redis.call("ZREM", journal, key)
  end
end
return found
"""


async def snapshot(
    client: RedisClient, scan: AsyncIterator[StoredItem]
) -> AsyncIterator[StoredItem]:
    """Yield the items of `scan`, which has not begun, corrected to one moment."""
    changed: dict[tuple[Key, str], StoredItem] = {}
    with TemporaryFile() as spool:
        async with _journaling(client) as changes:
            async for item in scan:
                spool.write(ITEM_JSON.dump_json(item) + b"\n")
            async for item in changes:
                changed[item.key, item.kind] = item
        spool.seek(0)
        for item in map(ITEM_JSON.validate_json, spool):
            if (item.key, item.kind) not in changed:
                yield item
    for item in changed.values():
        if item.rows:
            yield item


@asynccontextmanager
async def _journaling(client: RedisClient) -> AsyncIterator[AsyncIterator[StoredItem]]:
    """Start the journals, and give the items that change from now until they are asked for."""
    journals, token = [redis_key(tag, "journal") for tag in range(TAGS)], new_id()
    groups = [[journal] for journal in journals] if client.clustered else [journals]
    masters = await _run_ids(client)
    try:
        for group in groups:
            await client.write(("EVAL", _START, len(group), *group, token, _JOURNAL_MILLISECONDS))
        yield (item for group in groups async for item in _drain(client, group, token))
    finally:
        with suppress(StoreUnavailable):
            for group in groups:
                await client.write(("EVAL", _STOP, len(group), *group, token))
    if await _run_ids(client) != masters:  # writes that were copied may have been lost since
        raise StoreUnavailable("Redis restarted or failed over during the backup: run it again")


async def _drain(client: RedisClient, journals: list[str], token: str) -> AsyncIterator[StoredItem]:
    for _ in range(MAX_BATCHES):
        [found] = await client.write(("EVAL", _DRAIN, len(journals), *journals, token, BATCH))
        if found is None:
            raise StoreUnavailable(
                "the backup lost track of changes: Redis was emptied, another backup began, "
                "or this one took over an hour"
            )
        for entry in found:
            yield parse_item(*entry)
        if len(found) < BATCH:
            return
    raise StoreUnavailable(
        "the store changes faster than it can be copied: back up at a quieter time"
    )


async def _run_ids(client: RedisClient) -> set[str | None]:
    return {info.get("run_id") for info in await client.info()}
