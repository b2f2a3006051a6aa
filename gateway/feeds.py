"""Following a conversation as it grows, for event streams and long polls."""

import asyncio
import signal
import threading
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import NamedTuple

from coordinator.conversation import Line, Owner
from coordinator.conversations import PAGE, Conversations, topic_of

PULSE = 15  # seconds


class News(NamedTuple):
    owner: Owner
    lines: list[Line]


class Feeds:
    def __init__(self, conversations: Conversations) -> None:
        self.open_from: Counter[str] = Counter()  # by client address
        self._conversations = conversations
        self._waiting: set[asyncio.Event] = set()
        self._closed = False

    async def follow(
        self, conversation_id: str, after: int | None, address: str
    ) -> AsyncGenerator[News, None]:
        """How things stand, and then every change or pulse, until the worker stops."""
        async with self._conversations.store.watch(topic_of(conversation_id)) as changed:
            with self._counted(changed, address):
                while not self._closed:
                    changed.clear()
                    conversation = await self._conversations.get(conversation_id)
                    lines = await self._conversations.lines(conversation, after=after)
                    after, more = lines[-1].id if lines else after, len(lines) == PAGE
                    yield News(conversation.owner, lines)
                    while not (more or await _set_soon(changed)):
                        yield News(conversation.owner, [])

    def close(self) -> None:
        self._closed = True
        for changed in self._waiting:
            changed.set()

    def close_on_signals(self) -> None:
        """The server waits for every response before it shuts down, so feeds must hear first."""
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()
        servers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.close)
            if callable(handler := servers[signal.Signals(number)]):
                handler(number, frame)

        for number, handler in servers.items():
            if callable(handler):
                signal.signal(number, stop)

    @contextmanager
    def _counted(self, changed: asyncio.Event, address: str) -> Iterator[None]:
        self._waiting.add(changed)
        self.open_from[address] += 1
        try:
            yield
        finally:
            self._waiting.discard(changed)
            self.open_from[address] -= 1
            if not self.open_from[address]:
                del self.open_from[address]


async def _set_soon(event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(PULSE):
            await event.wait()
    return event.is_set()
