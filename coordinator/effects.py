"""Runs the effects and timers that commits schedule (a transactional outbox).

Work runs at least once, on any worker, so every handler must be safe to repeat.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

import structlog

from blackboard.changes import Changes, Lease, Work
from blackboard.store import Store, StoreUnavailable
from shop.clock import Clock

log = structlog.get_logger()

Handler = Callable[[Work], Awaitable[None]]  # must be safe to repeat; raising means "try again"

LEASE = timedelta(seconds=30)
MAX_FAILURES = 25  # with the pauses below, about three days
_MAX_CONCURRENT = 32
_POLL_SECONDS = 0.5  # seconds


def _retry_delay(failures: int) -> timedelta:
    return min(timedelta(seconds=2**failures), timedelta(hours=6))


async def restart_on_error(loop: Callable[[], Awaitable[None]], pause: float = 1) -> None:
    """Run a worker's background loop, and restart it whenever it raises."""
    while True:
        try:
            return await loop()
        except Exception:
            log.exception("a background loop broke, and starts again")
            await asyncio.sleep(pause)


@dataclass
class EffectRunner:
    store: Store
    clock: Clock
    handlers: dict[str, Handler] = field(default_factory=dict)

    async def run(self) -> None:
        """Lease and run due work for as long as the worker runs. A slow job holds up no other."""
        running: set[asyncio.Task[None]] = set()
        async with asyncio.TaskGroup() as tasks:
            while True:
                with suppress(StoreUnavailable):
                    for lease in await self._lease(_MAX_CONCURRENT - len(running)):
                        task = tasks.create_task(self._execute(lease))
                        running.add(task)
                        task.add_done_callback(running.discard)
                if len(running) == _MAX_CONCURRENT:
                    while len(running) > _MAX_CONCURRENT // 2:
                        await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
                else:
                    await asyncio.sleep(_POLL_SECONDS)

    async def drain(self) -> None:
        """Run all the work that is due now, and any that it makes due."""
        while leases := await self._lease(_MAX_CONCURRENT):
            await asyncio.gather(*map(self._execute, leases))

    async def _lease(self, limit: int) -> list[Lease]:
        now = self.clock()
        return await self.store.lease(now, now + LEASE, limit)

    async def _execute(self, lease: Lease) -> None:
        work, changes = lease.work, Changes(lease.tag)
        try:
            async with asyncio.timeout(LEASE.total_seconds() - 2):
                await self.handlers[work.kind](work)  # a kind that we lack may be a newer worker's
            changes.finish(lease)
        except Exception as error:
            facts = {"kind": work.kind, "id": work.id, "error": type(error).__name__}
            if work.failures + 1 < MAX_FAILURES:
                log.warning("work failed and will be tried again", **facts)
                changes.postpone(lease, self.clock() + _retry_delay(work.failures))
            else:
                log.error("work failed for the last time", **facts)
                changes.finish(lease)
        with suppress(StoreUnavailable):  # then the lease runs out, and the work is repeated
            await self.store.commit(changes)
