"""Every topic that this worker watches, over one Redis connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis.asyncio.client import PubSub

from blackboard.redis.client import FAULTS, RedisClient
from blackboard.watchers import Watchers

PING_SECONDS = 1
SILENCE_SECONDS = 2  # without an answer to a ping for this long, the link is taken for dead


class RedisNotices:
    """A link that breaks or goes silent is replaced, and then every watcher is woken."""

    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._watchers = Watchers()
        self._changed = asyncio.Event()
        self._heard = asyncio.Event()
        self._listener: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def watch(self, channel: str) -> AsyncIterator[asyncio.Event]:
        if self._listener is None:
            self._listener = asyncio.create_task(self._listen())
        try:
            with self._watchers.waiting(channel) as event:
                self._changed.set()
                yield event
        finally:
            self._changed.set()

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.gather(self._listener, return_exceptions=True)

    async def _listen(self) -> None:
        while True:
            try:
                async with self._client.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    async with asyncio.timeout(SILENCE_SECONDS):
                        await pubsub.subscribe("zg:")  # so that it stays a subscriber when idle
                    tasks.create_task(self._receive(pubsub))
                    tasks.create_task(self._subscribe(pubsub))
                    tasks.create_task(self._ping(pubsub))
            except* TimeoutError:
                with suppress(*FAULTS):
                    await self._client.reconnect()
            except* Exception:  # whatever broke this link, the next starts clean
                await asyncio.sleep(0.25)

    async def _receive(self, pubsub: PubSub) -> None:
        while True:
            if message := await pubsub.get_message(timeout=PING_SECONDS):
                self._heard.set()
                # A subscription's confirmation wakes too: a notice may have gone by before it.
                self._watchers.wake(message["channel"])

    async def _subscribe(self, pubsub: PubSub) -> None:
        """Keep the subscriptions equal to the topics that are being watched."""
        subscribed: set[str] = set()
        while True:
            self._changed.clear()
            wanted = set(self._watchers.topics)
            if added := wanted - subscribed:
                await pubsub.subscribe(*added)
            if dropped := subscribed - wanted:
                await pubsub.unsubscribe(*dropped)
            subscribed = wanted
            await self._changed.wait()

    async def _ping(self, pubsub: PubSub) -> None:
        """redis-py's health check sends a subscriber's ping, but never misses its answer."""
        while self._client.is_current(pubsub):
            await asyncio.sleep(PING_SECONDS)
            async with asyncio.timeout(SILENCE_SECONDS):
                self._heard.clear()
                await pubsub.ping()
                await self._heard.wait()
        raise ConnectionError("the master has been replaced")
