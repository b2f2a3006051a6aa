import asyncio
from datetime import timedelta

from blackboard.changes import Changes, Work
from coordinator.effects import LEASE, MAX_FAILURES, EffectRunner, restart_on_error


async def schedule(store, clock, *names, kind="job"):
    changes = Changes(3)
    for name in names:
        changes.schedule(Work(name, kind, {}), clock())
    await store.commit(changes)


async def test_failed_work_is_tried_again_later_and_done_once(store, clock):
    tries = []

    async def flaky(work):
        tries.append(work.failures)
        if len(tries) < 3:
            raise OSError

    background = EffectRunner(store, clock, {"job": flaky})
    await schedule(store, clock, "a")
    for expected in ([0], [0, 1], [0, 1, 2], [0, 1, 2]):
        await background.drain()
        assert tries == expected
        clock.advance(minutes=5)


async def test_the_work_of_a_dead_worker_passes_to_another(store, clock):
    done = asyncio.Queue()
    background = EffectRunner(store, clock, {"job": done.put})
    await schedule(store, clock, "a")
    await store.lease(clock(), clock() + LEASE, 1)
    await background.drain()
    assert done.empty()
    clock.now += LEASE
    await background.drain()
    assert done.get_nowait().id == "a"


async def test_work_that_never_succeeds_is_given_up_after_days(store, clock):
    background, started = EffectRunner(store, clock), clock()
    await schedule(store, clock, "a", kind="unknown")
    for _ in range(MAX_FAILURES):
        assert (await store.backlog(clock())).size == 1
        await background.drain()
        clock.advance(hours=6)
    assert (await store.backlog(started + timedelta(days=99))).size == 0


async def test_a_loop_that_breaks_starts_again():
    divisors = [1, 0, 0]

    async def loop():
        1 / divisors.pop()

    await restart_on_error(loop, pause=0)
    assert divisors == []


async def test_slow_work_holds_up_no_other(store, clock):
    done = asyncio.Queue()
    background = EffectRunner(store, clock, {"job": done.put, "slow": lambda _: asyncio.Future()})
    await schedule(store, clock, "stuck", kind="slow")
    await schedule(store, clock, *map(str, range(50)))
    loop = asyncio.create_task(background.run())
    async with asyncio.timeout(20):
        assert len({(await done.get()).id for _ in range(50)}) == 50
    loop.cancel()
    await asyncio.gather(loop, return_exceptions=True)
