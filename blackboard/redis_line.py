"""Sending commands to Redis: to one server over a shared connection, or to a cluster."""

import asyncio
from collections import deque
from collections.abc import Sequence
from typing import Any, Protocol

from hiredis import pack_command
from redis.asyncio import ConnectionPool, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError as Disconnected
from redis.exceptions import ResponseError

PATIENCE = 5  # seconds

Command = tuple[Any, ...]


class Line(Protocol):
    async def send(self, commands: Sequence[Command]) -> list[Any]:
        """The commands' replies, in order and as the protocol gives them."""

    async def close(self) -> None: ...


class ServerLine:
    """All tasks write to one connection, and replies come back in the same order.

    Borrowing a pooled connection costs more CPU than the command itself, five times in a turn.
    """

    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool
        self._connecting = asyncio.Lock()
        self._open: tuple[AbstractConnection, asyncio.Task[None]] | None = None
        self._waiting: deque[tuple[asyncio.Future[list[Any]], int]] = deque()

    async def send(self, commands: Sequence[Command]) -> list[Any]:
        connection, reader = self._open or await self._connect()
        if not connection.is_connected:  # sending would reconnect behind the reader's back
            raise Disconnected("the connection has just been lost")
        packed = b"".join(map(pack_command, commands))
        loop = asyncio.get_running_loop()
        replies = loop.create_future()
        self._waiting.append((replies, len(commands)))
        alarm = loop.call_later(PATIENCE, reader.cancel)
        try:
            await connection.send_packed_command(packed, check_health=False)
            return list(await replies)
        finally:
            alarm.cancel()
            replies.cancel()  # if nobody waits for it any more, the reader drops it

    async def _connect(self) -> tuple[AbstractConnection, asyncio.Task[None]]:
        async with asyncio.timeout(PATIENCE), self._connecting:
            if self._open is None:
                connection = self._pool.make_connection()  # type: ignore[no-untyped-call]
                await connection.connect()
                self._open = connection, asyncio.create_task(self._read(connection))
                await asyncio.sleep(0)  # a task that is cancelled before it starts cleans nothing
            if self._open is None:
                raise Disconnected("Redis closed the connection")
            return self._open

    async def _read(self, connection: AbstractConnection) -> None:
        cause, received = "no answer in time", []
        try:
            while True:
                try:
                    received.append(await connection.read_response())
                except ResponseError as error:
                    received.append(error)
                replies, expected = self._waiting[0]
                if len(received) == expected:
                    self._waiting.popleft()
                    _deliver(replies, received)
                    received = []
        except Exception as error:
            cause = str(error)
        finally:
            self._open = None
            while self._waiting:
                _deliver(self._waiting.popleft()[0], [Disconnected(cause)])
            await connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._open:
            reader = self._open[1]
            reader.cancel()
            await asyncio.gather(reader, return_exceptions=True)


def _deliver(replies: asyncio.Future[list[Any]], received: list[Any]) -> None:
    if replies.cancelled():
        return
    if errors := [reply for reply in received if isinstance(reply, Exception)]:
        replies.set_exception(errors[0])
    else:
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
