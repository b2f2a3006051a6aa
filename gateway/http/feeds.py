"""Following a conversation as it grows, for event streams and long polls."""

import asyncio
import random
import signal
import threading
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from types import FrameType
from typing import NamedTuple

from agents.entries import PlacedOrder
from blackboard.store import StoreUnavailable
from coordinator.conversations.models import Conversation, Owner, TranscriptLine
from coordinator.conversations.repository import PAGE, ConversationRepository, topic_of

PING_SECONDS = 15
RETRY_SECONDS = 1


class FeedUpdate(NamedTuple):
    owner: Owner
    lines: list[TranscriptLine]
    ordered: tuple[PlacedOrder, ...] = ()


class _Cursor:
    """A feed's place in a transcript, which may lose its end and then grow again."""

    def __init__(self, conversations: ConversationRepository, after: int | None) -> None:
        self._conversations = conversations
        self._after = after
        self._at: datetime | None = None  # of the line `_after`, once it has been seen
        self.more = False

    async def advance(self, conversation: Conversation) -> list[TranscriptLine]:
        """Return the next page of lines that the follower has not had."""
        after, at = self._after, self._at
        if after is not None and at is None:
            after = min(after, conversation.lines)
        start = None if after is None else after - 1
        page = await self._conversations.lines(conversation, after=start)
        self.more = len(page) == PAGE
        if at is not None and (not page or page[0].at != at):  # the last line that was sent is lost
            page = await self._conversations.lines(conversation)
            lines = [line for line in page if line.at > at]
        else:
            lines = [line for line in page if after is None or line.id > after]
        self._after, self._at = (page[-1].id, page[-1].at) if page else (0, None)
        return lines


class Feeds:
    def __init__(self, conversations: ConversationRepository) -> None:
        self.open_from: Counter[str] = Counter()  # by client address
        self._conversations = conversations
        self._waiting: set[asyncio.Event] = set()
        self._closed = False

    async def follow(
        self,
        conversation_id: str,
        after: int | None,
        address: str,
        admit: Callable[[Conversation], None] = lambda _: None,
    ) -> AsyncGenerator[FeedUpdate, None]:
        """Yield the current state, then each change, and an empty update when idle, until closed.

        Once it has begun, a feed waits out a store that is away, and then catches up. `admit`
        may end it at any change, by raising.
        """
        cursor, owner = _Cursor(self._conversations, after), None
        async with self._conversations.store.watch(topic_of(conversation_id)) as changed:
            with self._counted(changed, address):
                while not self._closed:
                    changed.clear()
                    try:
                        conversation = await self._conversations.get(conversation_id)
                        admit(conversation)
                        lines, owner = await cursor.advance(conversation), conversation.owner
                    except StoreUnavailable:
                        if owner is None:
                            raise
                        yield FeedUpdate(owner, [])
                        await asyncio.sleep(RETRY_SECONDS * random.uniform(0.5, 1.5))
                        continue
                    yield FeedUpdate(owner, lines, conversation.ordered)
                    while not (cursor.more or await _set_soon(changed)):
                        yield FeedUpdate(owner, [])

    def close(self) -> None:
        self._closed = True
        for changed in self._waiting:
            changed.set()

    def close_on_signals(self) -> None:
        """End the feeds on SIGINT or SIGTERM, and then call the handler that was there before.

        A server finishes its responses before the lifespan ends, so the lifespan is too late.
        """
        if threading.current_thread() is not threading.main_thread():
            return
        loop = asyncio.get_running_loop()
        previous = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.close)
            if callable(handler := previous[signal.Signals(number)]):
                handler(number, frame)

        for number, handler in previous.items():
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
        async with asyncio.timeout(PING_SECONDS):
            await event.wait()
    return event.is_set()
