"""Sending commands to Redis: to one server over a shared connection, or to a cluster."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

from hiredis import Reader, pack_command
from redis.asyncio import ConnectionPool, RedisCluster, SSLConnection
from redis.asyncio.connection import DefaultParser
from redis.exceptions import ConnectionError as Disconnected
from redis.exceptions import ReadOnlyError

PATIENCE = 5  # seconds

Command = tuple[Any, ...]


class Line(Protocol):
    async def send(self, commands: Sequence[Command]) -> list[Any]:
        """The commands' replies, in order and as the protocol gives them."""

    async def close(self) -> None: ...


class ServerLine:
    """All tasks write to one connection, which is made again when it is lost.

    redis-py's pool and stream reader cost a turn more CPU than its pricing does, so redis-py
    only reads the URL here, and hiredis packs and parses.
    """

    def __init__(self, pool: ConnectionPool) -> None:
        self._address = pool.make_connection()  # type: ignore[no-untyped-call]
        self._connecting = asyncio.Lock()
        self._wire: _Wire | None = None

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        if self._wire is None or self._wire.lost:
            async with asyncio.timeout(PATIENCE), self._connecting:
                if self._wire is None or self._wire.lost:
                    self._wire = await self._connect()
        return await self._wire.send(commands)

    async def _connect(self) -> "_Wire":
        loop, to = asyncio.get_running_loop(), self._address
        tls = to.ssl_context.get() if isinstance(to, SSLConnection) else None
        _, wire = await loop.create_connection(_Wire, to.host, to.port, ssl=tls)
        user = [to.username] if to.username else []
        sign_in = [("AUTH", *user, to.password or "")] if user or to.password else []
        try:
            await wire.send([*sign_in, ("SELECT", to.db) if to.db else ("PING",)])
        except BaseException:
            wire.hang_up("the greeting failed")
            raise
        return wire

    async def close(self) -> None:
        if self._wire:
            self._wire.hang_up("the store is closed")
            await asyncio.sleep(0)  # the socket is closed on the loop's next pass


class _Wire(asyncio.Protocol):
    """One connection. Replies come back in the order in which their commands were sent."""

    _transport: Any

    def __init__(self) -> None:
        self.lost = False
        self._loop = asyncio.get_running_loop()
        self._reader = Reader(replyError=DefaultParser.parse_error, encoding="utf-8")
        self._received: list[Any] = []
        # Who waits, for how many replies, and since when.
        self._waiting: deque[tuple[asyncio.Future[list[Any]], int, float]] = deque()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = transport
        self._watch()

    def send(self, commands: Sequence[Command]) -> asyncio.Future[list[Any]]:
        if self.lost or self._transport.is_closing():
            raise Disconnected("the connection has just been lost")
        self._transport.write(b"".join(map(pack_command, commands)))
        replies = self._loop.create_future()
        self._waiting.append((replies, len(commands), time.monotonic()))
        return replies

    def data_received(self, data: bytes) -> None:
        self._reader.feed(data)
        while (reply := self._reader.gets()) is not False:
            if isinstance(reply, ReadOnlyError):  # after a failover, its name leads to another
                self.hang_up("this server is now a read-only replica")
                break
            self._received.append(reply)
            if len(self._received) == self._waiting[0][1]:
                _deliver(self._waiting.popleft()[0], self._received)
                self._received = []

    def connection_lost(self, exc: Exception | None) -> None:
        self.hang_up(str(exc or "Redis closed the connection"))

    def hang_up(self, cause: str) -> None:
        self.lost = True
        self._transport.abort()
        while self._waiting:
            _deliver(self._waiting.popleft()[0], [Disconnected(cause)])

    def _watch(self) -> None:
        """One timer for all who wait, since setting one for each costs as much as sending."""
        waited = time.monotonic() - self._waiting[0][2] if self._waiting else 0
        if waited >= PATIENCE:
            self.hang_up("no answer in time")
        elif not self.lost:
            self._loop.call_later(min(0.25, PATIENCE - waited), self._watch)


def _deliver(replies: asyncio.Future[list[Any]], received: list[Any]) -> None:
    if replies.cancelled():
        return
    for reply in received:
        if isinstance(reply, Exception):
            replies.set_exception(reply)
            return
    replies.set_result(received)


class ClusterLine:
    def __init__(self, cluster: RedisCluster) -> None:
        self.cluster = cluster

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        async with asyncio.timeout(PATIENCE):
            if len(commands) == 1:
                return [await self.cluster.execute_command(*commands[0])]
            pipeline = self.cluster.pipeline()
            for command in commands:
                pipeline.execute_command(*command)
            return list(await pipeline.execute())

    async def close(self) -> None:
        await self.cluster.aclose()
