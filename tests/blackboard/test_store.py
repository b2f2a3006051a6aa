"""The contract that every store keeps."""

import asyncio
from datetime import timedelta

import pytest

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.opening import FORMAT, FORMAT_KEY, NewerFormat, open_store
from blackboard.store import ANCHOR, CounterIncrement, StoreEmptied
from tests.support.programs import redis_cluster

A, B, ELSEWHERE = Key(7, "a"), Key(7, "b"), Key(8, "a")
MINUTE, MOMENT = timedelta(minutes=1), timedelta(milliseconds=30)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture(params=["sqlite", "redis", pytest.param("cluster", marks=pytest.mark.slow)])
def store_url(request):
    if request.param != "cluster":
        return request.getfixturevalue("redis_url") if request.param == "redis" else None
    cluster = request.getfixturevalue("cluster")
    for node in cluster.nodes:
        node.client.flushall()
    return cluster.url


async def write(store, verb, *arguments, tag=7):
    changes = Changes(tag)
    getattr(changes, verb)(*arguments)
    return await store.commit(changes)


async def test_versions_rise_and_reads_span_tags(store):
    await write(store, "put", A, "one")
    await write(store, "put", A, "two")
    await write(store, "put", ELSEWHERE, "far", tag=8)
    assert await store.read(A, B, ELSEWHERE) == [(A, 2, "two"), (B, 0, None), (ELSEWHERE, 1, "far")]


@pytest.mark.parametrize("value", ["", "[]", "1:2", '{"n":12345678901234567}', '买😀\0"\\\n'])
async def test_values_and_names_are_opaque(store, value):
    key = Key(7, f"{{*'{value}")
    await write(store, "put", key, value)
    await write(store, "append", key, 1, value)
    assert (await store.get(key)).value == value
    assert await store.entries(key) == [(1, value)]


async def test_one_stale_version_stops_the_whole_commit(store, clock):
    await write(store, "put", A, "first")
    changes = Changes(7)
    changes.create(B, "new")
    changes.append(B, 1, "entry")
    changes.schedule(Work("w", "kind", {}), clock())
    changes.replace(Record(A, 0, None), "second")
    assert not await store.commit(changes)
    assert await store.read(A, B) == [(A, 1, "first"), (B, 0, None)]
    assert await store.entries(B) == []
    assert await store.backlog(clock()) == (0, None)


async def test_a_version_that_is_used_again_does_not_pass_for_the_lost_one(store):
    await write(store, "put", A, "lost")
    lost = await store.get(A)
    await write(store, "restore", A, lost.version, "acknowledged")
    assert not await write(store, "replace", lost, "built on the lost one")
    assert await store.get(A) == (A, lost.version, "acknowledged")


async def test_a_store_without_its_anchor_refuses_reads_and_writes(store, clock):
    store.emptied_message = "emptied"
    changes = Changes(ANCHOR.tag)
    changes.put(ANCHOR, "1")
    calls = store.get(A), store.members(A), store.size(A), store.backlog(clock())
    for call in (*calls, store.lease(clock(), clock(), 1), write(store, "put", A, "x")):
        with pytest.raises(StoreEmptied):
            await call
    with pytest.raises(StoreEmptied):
        await store.commit(changes)
    store.emptied_message = None
    assert await store.commit(changes)
    store.emptied_message = "emptied"
    assert await store.read(A, ANCHOR) == [(A, 0, None), (ANCHOR, 1, "1")]


async def test_a_snapshot_is_of_one_moment(store, clock, monkeypatch):
    async def everything(items):
        return {(item.key, item.kind): (item.rows, bool(item.ttl)) async for item in items}

    first, then = Changes(7), Changes(7)
    first.put(A, "old")
    first.put(B, "doomed")
    first.index(A, "leaving", 1)
    first.schedule(Work("done", "kind", {}), clock())
    then.put(A, "new", MINUTE)
    then.delete(B)
    then.unindex(A, "leaving")
    then.append(Key(7, "log:买"), 1, "born")
    then.cancel("done")
    then.schedule(Work("next:1", "kind", {}), clock())
    await store.commit(first)
    before, scan = await everything(store.scan()), type(store).scan

    async def disturbed(reader):
        async for item in scan(reader):
            yield item
            if item.key == A and then.steps:
                await store.commit(then)
                then.steps = []

    monkeypatch.setattr(type(store), "scan", disturbed)
    monkeypatch.setattr("blackboard.redis.snapshot.BATCH", 2)
    copied, after = await everything(store.snapshot()), await everything(scan(store))
    assert before != after
    assert copied in (before, after)


async def test_a_thing_is_created_once(store):
    won = await asyncio.gather(*(write(store, "create", A, str(n)) for n in range(10)))
    assert won.count(True) == 1
    assert (await store.get(A)).value == str(won.index(True))


async def test_a_read_can_ride_with_a_commit(store):
    changes = Changes(7)
    changes.create(A, "x")
    found = [(A, 1, "x"), (ELSEWHERE, 0, None)]
    assert await store.commit_and_read(changes, A, ELSEWHERE) == (True, found)
    assert await store.commit_and_read(changes, A, ELSEWHERE) == (False, found)


def test_a_commit_stays_within_its_tag():
    with pytest.raises(ValueError, match="outside this commit's tag"):
        Changes(7).put(ELSEWHERE, "x")


async def test_racing_updates_lose_nothing(store):
    def add_one(records, changes):
        changes.put(A, (records[0].value or "") + "x")

    await asyncio.gather(*(store.update([A], add_one) for _ in range(20)))
    assert await store.get(A) == (A, 20, "x" * 20)


async def test_a_log_pages_both_ways_and_takes_repeats(store):
    for position, text in [(1, "same"), (2, "same"), (3, "draft"), (3, "third"), (10, "tenth")]:
        await write(store, "append", A, position, text)
    assert await store.entries(A) == [(1, "same"), (2, "same"), (3, "third"), (10, "tenth")]
    assert await store.entries(A, after=2, limit=1) == [(3, "third")]
    assert await store.entries(A, before=10, limit=1, descending=True) == [(3, "third")]
    await write(store, "trim", A, 0, 2)
    assert await store.size(A) == 2


async def test_an_index_moves_and_drops_members(store):
    for member, score in [("x", 5), ("y", 2**53 - 1), ("z", -3), ("x", 9), ("w", 9)]:
        await write(store, "index", A, member, score)
    await write(store, "unindex", A, "z")
    assert await store.members(A) == [(9, "w"), (9, "x"), (2**53 - 1, "y")]


async def test_members_are_found_by_what_they_contain(store):
    changes = Changes(A.tag)
    for n in range(2500):  # more than Redis searches at once, with equal scores at each page's end
        changes.index(A, f"{n:04} {'风%.[' if n % 7 else 'Kite'}", n // 3)
    await store.commit(changes)
    everything = await store.members(A, after=5, before=800, limit=2500, descending=True)
    for texts, limit in [
        (["风%.[", "3"], 2500),
        (["Kite"], 200),
        (["Kite"], 5),
        (["kite"], 1),
        (["%%"], 1),
    ]:
        wanted = [row for row in everything if all(each in row[1] for each in texts)]
        assert await store.find(A, texts, after=5, before=800, limit=limit) == wanted[:limit]


async def test_delete_removes_a_record_or_an_index(store):
    await write(store, "put", A, "x")
    await write(store, "index", B, "x", 1)
    await write(store, "delete", A)
    await write(store, "delete", B)
    assert (await store.get(A), await store.members(B)) == ((A, 0, None), [])


async def test_what_has_expired_is_gone(store):
    await write(store, "put", A, "brief", MOMENT)
    await write(store, "append", A, 1, "brief", MOMENT)
    await write(store, "put", B, "brief", MINUTE)
    await write(store, "put", B, "kept")
    await store.count(CounterIncrement(A, 5, MOMENT))
    await asyncio.sleep(2 * MOMENT.total_seconds())
    assert await store.read(A, B) == [(A, 0, None), (B, 2, "kept")]
    assert await write(store, "create", A, "again")
    await write(store, "append", A, 2, "again")
    assert await store.entries(A) == [(2, "again")]
    assert await store.count(CounterIncrement(A, 1, MINUTE)) == [1]


async def test_counters_add_up(store):
    await store.count(CounterIncrement(A, 5, MINUTE))
    assert await store.count(
        CounterIncrement(A, -2, MINUTE), CounterIncrement(ELSEWHERE, 1, MINUTE)
    ) == [3, 1]


async def test_due_work_goes_to_one_worker_until_its_lease_ends(store, clock):
    work = Work("w", "ticket", {"lines": [], "big": 2**60})
    await write(store, "schedule", work, clock() + MINUTE)
    assert await store.lease(clock(), clock() + MINUTE, 10) == []
    clock.advance(minutes=1)
    assert await store.backlog(clock()) == (1, milliseconds(clock()))
    taken = await asyncio.gather(*(store.lease(clock(), clock() + MINUTE, 10) for _ in range(4)))
    [first] = [lease for leases in taken for lease in leases]
    assert first.work == work

    clock.advance(minutes=1)
    [second] = await store.lease(clock(), clock() + MINUTE, 10)
    await write(store, "finish", first)  # too late: it is the second worker's now
    await write(store, "postpone", second, clock())
    [third] = await store.lease(clock(), clock() + 2 * MINUTE, 10)
    assert third.work.failures == 1
    await write(store, "finish", third)
    assert await store.backlog(clock() + 10 * MINUTE) == (0, None)


async def test_leases_keep_to_their_limit_and_skip_cancelled_work(store, clock):
    for tag in range(5):
        await write(store, "schedule", Work("w", "kind", {}), clock(), tag=tag)
    await write(store, "cancel", "w", tag=0)
    first = await store.lease(clock(), clock() + MINUTE, 3)
    rest = await store.lease(clock(), clock() + MINUTE, 3)
    assert len(first) == 3
    assert sorted(lease.tag for lease in first + rest) == [1, 2, 3, 4]


async def test_a_notice_wakes_another_worker(store, store_url, tmp_path):
    other = await open_store(tmp_path / "data", store_url)
    async with other.watch("news") as news, asyncio.timeout(20):
        for _ in range(3):
            news.clear()
            await write(store, "notify", "news")
            assert await news.wait()
    await other.close()


async def test_a_scan_finds_every_kind(store, clock):
    work = Work("a-work", "kind", {})
    await write(store, "put", A, "value", MINUTE)
    await write(store, "index", A, "member", 4)
    await write(store, "schedule", work, clock())
    await write(store, "put", B, "left out")
    found = {item.kind: item async for item in store.scan("a")}
    assert {kind: item.rows for kind, item in found.items()} == {
        "record": [(1, "value")],
        "index": [(4, "member")],
        "work": [(milliseconds(clock()), work.dump())],
    }
    assert timedelta() < found["record"].ttl <= MINUTE
    assert found["index"].ttl is None
    assert {item.key async for item in store.scan((A.name, B.name), kind="record")} == {A, B}


async def test_a_newer_format_is_refused(store, store_url, tmp_path):
    await write(store, "put", FORMAT_KEY, str(FORMAT + 1), tag=FORMAT_KEY.tag)
    with pytest.raises(NewerFormat, match="upgrade Zhanggui"):
        await open_store(tmp_path / "data", store_url)
