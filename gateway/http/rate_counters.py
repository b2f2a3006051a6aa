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
class _Tally:
    total: int = 0  # all workers', as far as this one knows
    unsent: int = 0


class RateCounters:
    def __init__(self, store: Store, clock: Clock, pseudonym: Callable[[str], str]) -> None:
        self._store = store
        self._clock = clock
        self._pseudonym = pseudonym
        self._tallies: dict[CounterWindow, _Tally] = {}

    def full(self, slot: CounterWindow) -> bool:
        tally = self._tallies.get(slot)
        return (tally.total if tally else 0) >= slot.limit.most

    async def add(self, slots: Sequence[CounterWindow]) -> None:
        due = False
        for slot in slots:
            tally = self._tallies.get(slot) or self._tallies.setdefault(slot, _Tally())
            tally.total += 1
            tally.unsent += 1
            due = due or tally.unsent * _BATCHES >= slot.limit.most
        if due:
            await self._send(slots)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.share()

    async def share(self) -> None:
        """Sends what is unsent, and forgets the clients that are quiet and far from a limit."""
        now = self._clock().timestamp()
        self._tallies = {
            slot: tally
            for slot, tally in self._tallies.items()
            if slot.ends > now and (tally.unsent or tally.total * 2 >= slot.limit.most)
        }
        if slots := [slot for slot, tally in self._tallies.items() if tally.unsent]:
            await self._send(slots)

    async def _send(self, slots: Sequence[CounterWindow]) -> None:
        tallies, counts = [self._tallies[slot] for slot in slots], []
        for (limit, who, ends), tally in zip(slots, tallies, strict=True):
            name = f"limit/{limit.setting}/{ends}/{self._pseudonym(who)}"
            counts.append(
                CounterIncrement(Key(tag_of(name), name), tally.unsent, timedelta(0, limit.seconds))
            )
            tally.unsent = 0
        with suppress(StoreUnavailable):  # this worker's own count still stands
            for tally, total in zip(tallies, await self._store.count(*counts), strict=True):
                tally.total = max(tally.total, total + tally.unsent)
