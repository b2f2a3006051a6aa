"""Counts that all workers share, at far less than a round trip for each event.

A worker counts by itself, and adds to the store's counter once a second, or sooner when its part
reaches a fiftieth of the limit. So a limit can be overrun by about that much for each worker.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from blackboard.keys import Key, tag_of
from blackboard.store import CounterIncrement, Store, StoreUnavailable
from shop.clock import Clock

_BATCHES = 50


class RateLimit(NamedTuple):
    setting: str
    most: int
    seconds: int


class CounterWindow(NamedTuple):
    """One limit, for one client, in one window of time."""

    limit: RateLimit
    who: str
    ends: int


@dataclass(slots=True)
class _Counter:
    total: int = 0  # all workers', as far as this one knows
    unsent: int = 0


class RateCounters:
    def __init__(self, store: Store, clock: Clock, pseudonym: Callable[[str], str]) -> None:
        self._store = store
        self._clock = clock
        self._pseudonym = pseudonym
        self._counters: dict[CounterWindow, _Counter] = {}

    def full(self, window: CounterWindow) -> bool:
        counter = self._counters.get(window)
        return (counter.total if counter else 0) >= window.limit.most

    async def add(self, windows: Sequence[CounterWindow]) -> None:
        due = False
        for window in windows:
            counter = self._counters.get(window) or self._counters.setdefault(window, _Counter())
            counter.total += 1
            counter.unsent += 1
            due = due or counter.unsent * _BATCHES >= window.limit.most
        if due:
            await self._send(windows)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.share()

    async def share(self) -> None:
        """Send unsent counts to the store, and forget idle clients far from a limit."""
        now = self._clock().timestamp()
        self._counters = {
            window: counter
            for window, counter in self._counters.items()
            if window.ends > now and (counter.unsent or counter.total * 2 >= window.limit.most)
        }
        if windows := [window for window, counter in self._counters.items() if counter.unsent]:
            await self._send(windows)

    async def _send(self, windows: Sequence[CounterWindow]) -> None:
        counters, counts = [self._counters[window] for window in windows], []
        for (limit, who, ends), counter in zip(windows, counters, strict=True):
            name = f"limit/{limit.setting}/{ends}/{self._pseudonym(who)}"
            counts.append(
                CounterIncrement(
                    Key(tag_of(name), name), counter.unsent, timedelta(0, limit.seconds)
                )
            )
            counter.unsent = 0
        with suppress(StoreUnavailable):  # this worker's own count still stands
            for counter, total in zip(counters, await self._store.count(*counts), strict=True):
                counter.total = max(counter.total, total + counter.unsent)
