"""The check, at start-up, that the Redis user may do all that the store will ask of it.

A script that is denied a command keeps its earlier writes, so a missing right would tear a commit.
"""

from blackboard.redis.client import RedisClient, missing_rights

_KEY, _CHANNEL = "zg:{0}:record:acl", "zg:acl"
_CALLS = (
    *(f"{name} {_KEY}" for name in ("get", "mget", "del", "persist", "pttl", "zcard")),
    *(f"{name} {_KEY} 0" for name in ("set", "incrby", "pexpire", "hget", "hdel")),
    *(f"{name} {_KEY} 0" for name in ("zrem", "zscore")),
    *(f"{name} {_KEY} 0 0" for name in ("getrange", "hset", "zadd", "zcount", "zrange")),
    f"zremrangebyscore {_KEY} 0 0",
    f"subscribe {_CHANNEL}",
    "unsubscribe",
    "evalsha 0 0",
    "scan 0",
    "ping",
)
_DENIED = """
local denied = {}
for _, call in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(call, "%S+") do table.insert(words, word) end
  if not redis.acl_check_cmd(unpack(words)) then table.insert(denied, "+" .. words[1]) end
end
return denied
"""


async def check_rights(client: RedisClient) -> None:
    """Raise `StoreUnavailable`, naming the keys, channels or commands that are denied."""
    [denied] = await client.read(("EVAL", _DENIED, 1, _KEY, *_CALLS))
    await client.read(("PUBLISH", _CHANNEL, ""))
    if denied:
        raise missing_rights(f"the commands `{' '.join(denied)}`")
