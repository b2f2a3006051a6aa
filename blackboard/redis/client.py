"""Connections to one Redis server, to a master behind Sentinel, or to a cluster, by redis-py."""

import asyncio
import re
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel, SentinelConnectionPool
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError as Disconnected
from redis.exceptions import NoPermissionError, ReadOnlyError, RedisClusterException, RedisError

from blackboard.redis.url import SentinelUrl, parse_sentinel_url
from blackboard.store import StoreUnavailable

TIMEOUT_SECONDS = 5
MAX_CONNECTIONS = 32  # in use at once by each worker; further callers wait
FAULTS = (RedisError, RedisClusterException, OSError)

T = TypeVar("T")
Command = tuple[Any, ...]

_SENTINEL_SECONDS = 0.5  # how long a sentinel may take to answer, and how often one is asked
_OPTIONS: dict[str, Any] = {
    "decode_responses": True,
    "protocol": 2,
    # redis-py would repeat writes too. A commit that is sent again after a lost reply reports a
    # false conflict, and a counter is added to twice. `RedisClient.read` repeats only reads.
    "retry": Retry(NoBackoff(), 0),
    "health_check_interval": 10,
    "socket_keepalive": True,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    "socket_timeout": None,  # one deadline covers the wait for a connection and every reply
    "max_connections": 4 * MAX_CONNECTIONS,  # never reached: `RedisClient` makes callers wait
}


def missing_rights(rights: str) -> StoreUnavailable:
    return StoreUnavailable(f"Redis's ACL denies this user {rights}: grant it with ACL SETUSER")


def _unavailable(error: BaseException) -> StoreUnavailable:
    if isinstance(error, MasterNotFoundError):  # its message holds every sentinel client's repr
        causes = re.sub(r"<redis\.\S+.*?\)>\)>\)> - ", "", str(error))
        return StoreUnavailable(f"Redis Sentinel: {causes}")
    denial = error if isinstance(error, NoPermissionError) else error.__cause__
    if not isinstance(denial, NoPermissionError):
        return StoreUnavailable(f"Redis: {str(error) or 'no answer in time'}")
    if command := re.search(r"run the '(.+?)' command", str(denial)):
        return missing_rights(f"the command `+{command[1]}`")
    return missing_rights(
        "the channels `&zg:*`" if "channel" in str(denial) else "the keys `~zg:*`"
    )


class RedisClient(ABC):
    """Every call answers within `TIMEOUT_SECONDS`, or raises `StoreUnavailable`."""

    clustered = False

    def __init__(self, redis: Any, description: str) -> None:
        self._redis = redis
        self.description = description
        self._slots = asyncio.Semaphore(MAX_CONNECTIONS)

    async def write(self, *commands: Command) -> list[Any]:
        """Send commands once, in one round trip, and return their replies."""
        return await self._call(self._execute, commands)

    async def read(self, *commands: Command) -> list[Any]:
        """Like `write`, but send them a second time if the connection breaks."""
        return await self._call(self._execute_with_retry, commands)

    async def keys(self, pattern: str, page_size: int) -> AsyncIterator[list[str]]:
        """Yield the matching keys of every master, in pages. A key may come twice."""
        names = self._redis.scan_iter(pattern, count=page_size)

        async def next_page() -> list[str]:
            return [name for _ in range(page_size) if (name := await anext(names, None))]

        while page := await self._call(next_page):
            yield page

    async def info(self) -> list[dict[str, Any]]:
        """Return the INFO of every master."""
        return await self._call(self._info)

    @abstractmethod
    def pubsub(self) -> PubSub: ...

    def is_current(self, pubsub: PubSub) -> bool:
        """Return False if the subscriber is connected to a master that has been replaced."""
        return True

    @abstractmethod
    async def reconnect(self) -> None:
        """Close idle connections: when one link has gone silent, the others usually have too."""

    async def close(self) -> None:
        await self._redis.aclose()

    @abstractmethod
    async def _info(self) -> list[dict[str, Any]]: ...

    async def _execute(self, commands: Sequence[Command]) -> list[Any]:
        if not commands:
            return []
        if len(commands) == 1:
            return [await self._redis.execute_command(*commands[0])]
        pipeline = self._redis.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        # redis-py's own error would quote the command, and so a shopper's words, in our log.
        replies: list[Any] = await pipeline.execute(raise_on_error=False)
        for reply in replies:
            if isinstance(reply, Exception):
                raise reply
        return replies

    async def _execute_with_retry(self, commands: Sequence[Command]) -> list[Any]:
        try:
            return await self._execute(commands)
        except Disconnected:
            return await self._execute(commands)

    async def _call(self, request: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """Wait for a free connection and make the request, both within one deadline."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._slots:
                return await request(*arguments)
        except FAULTS as error:
            if isinstance(error, TimeoutError | ReadOnlyError):  # its name may lead elsewhere now
                with suppress(*FAULTS):
                    await self.reconnect()
            raise _unavailable(error) from error


class _ServerClient(RedisClient):
    def __init__(self, pool: ConnectionPool, description: str) -> None:
        super().__init__(Redis.from_pool(pool), description)
        self._pool = pool

    def pubsub(self) -> PubSub:
        return PubSub(self._pool)

    async def reconnect(self) -> None:
        async with asyncio.timeout(0.1):  # TLS would wait for a farewell
            await self._pool.disconnect(inuse_connections=False)

    async def _info(self) -> list[dict[str, Any]]:
        return [await self._redis.info()]


class _SentinelClient(_ServerClient):
    _pool: SentinelConnectionPool

    def __init__(self, url: SentinelUrl) -> None:
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), _SENTINEL_SECONDS)
        self._sentinel = Sentinel(
            url.sentinels, sentinel_kwargs={"protocol": 2, **timeouts, **url.sentinel_options}
        )
        options = _OPTIONS | url.master_options
        pool = SentinelConnectionPool(url.service, self._sentinel, **options)  # type: ignore[no-untyped-call]
        super().__init__(pool, f"Redis Sentinel at {url.place}")
        self._follower = asyncio.create_task(self._follow_master())

    def is_current(self, pubsub: PubSub) -> bool:
        return pubsub.connection is None or self._pool.owns_connection(pubsub.connection)

    async def close(self) -> None:
        self._follower.cancel()
        await asyncio.gather(self._follower, return_exceptions=True)
        await super().close()
        await self._sentinel.aclose()

    async def _follow_master(self) -> None:
        """A replaced master goes on accepting writes for seconds, and all of them are lost."""
        while True:
            await asyncio.sleep(_SENTINEL_SECONDS)
            with suppress(*FAULTS):
                await self._pool.get_master_address()  # type: ignore[no-untyped-call]


class _ClusterClient(RedisClient):
    clustered = True

    def __init__(self, url: str, description: str) -> None:
        # redis-py looks for a node's successor only when its own timeout has struck.
        timeouts = dict.fromkeys(("socket_timeout", "socket_connect_timeout"), TIMEOUT_SECONDS / 2)
        options = _OPTIONS | timeouts
        super().__init__(RedisCluster.from_url(url, **options), description)
        self._options = {**_OPTIONS, **parse_url(url)}

    def pubsub(self) -> PubSub:
        node = self._redis.get_random_node()  # every node hears every notice
        return PubSub(ConnectionPool(**self._options | {"host": node.host, "port": node.port}))

    async def reconnect(self) -> None:
        async with asyncio.timeout(0.1):
            for node in self._redis.get_nodes():
                await node.disconnect_free_connections()

    async def _info(self) -> list[dict[str, Any]]:
        await self._redis.initialize()
        return [await self._redis.info(target_nodes=node) for node in self._redis.get_primaries()]


async def connect(url: str) -> RedisClient:
    """Return a client for whatever the URL names, once that has answered."""
    client: RedisClient
    if sentinel := parse_sentinel_url(url):
        client, place = _SentinelClient(sentinel), sentinel.place
    else:
        parts = urlsplit(url)
        place = parts.netloc.rpartition("@")[2] + parts.path
        pool = ConnectionPool.from_url(url, **_OPTIONS)
        client = _ServerClient(pool, f"Redis at {place}")
    try:
        [info] = await client.info()
    except StoreUnavailable as error:
        await client.close()
        raise StoreUnavailable(f"cannot reach {place}. {error}") from error
    if not info.get("cluster_enabled"):
        return client
    await client.close()
    return _ClusterClient(url, f"Redis Cluster at {place}")
