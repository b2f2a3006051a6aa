"""Every topic that this worker watches, over one Redis connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError

from blackboard.watchers import Watchers


class RedisNotices:
    def __init__(self, client: Redis) -> None:
        self._client = client
        self._pubsub = client.pubsub()
        self._watchers = Watchers()
        self._lock = asyncio.Lock()
        self._listener: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watch(self, channel: str) -> AsyncIterator[asyncio.Event]:
        try:
            with self._watchers.waiting(channel) as event:
                await self._follow(channel)
                if self._listener is None:
                    self._listener = asyncio.create_task(self._listen())
                yield event
        finally:
            await asyncio.shield(self._follow(channel))

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.gather(self._listener, return_exceptions=True)
        await self._pubsub.aclose()
        await self._client.aclose()

    async def _follow(self, channel: str) -> None:
        """Subscribes while somebody waits. If Redis is away, the listener tries again."""
        async with self._lock:
            with suppress(RedisError, OSError):
                if channel in self._watchers.topics:
                    await self._pubsub.subscribe(channel)
                else:
                    await self._pubsub.unsubscribe(channel)

    async def _listen(self) -> None:
        while True:
            try:
                message = await self._pubsub.get_message(timeout=1)
            except (RedisError, OSError, RuntimeError):  # the last: never yet connected
                await asyncio.sleep(0.5)
                for channel in list(self._watchers.topics):
                    await self._follow(channel)
            else:
                # A subscription's confirmation wakes too: a notice may have gone by before it.
                if message:
                    self._watchers.wake(message["channel"])
