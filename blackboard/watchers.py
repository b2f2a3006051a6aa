"""The tasks of this worker that are waiting on each topic."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


class Watchers:
    def __init__(self) -> None:
        self.topics: dict[str, set[asyncio.Event]] = {}

    @contextmanager
    def waiting(self, topic: str) -> Iterator[asyncio.Event]:
        event = asyncio.Event()
        self.topics.setdefault(topic, set()).add(event)
        try:
            yield event
        finally:
            self.topics[topic].discard(event)
            if not self.topics[topic]:
                del self.topics[topic]

    def wake(self, topic: str) -> None:
        for event in self.topics.get(topic, ()):
            event.set()
