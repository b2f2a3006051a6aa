import asyncio
import signal
import subprocess
import sys

import pytest

from blackboard.changes import Changes
from blackboard.keys import Key
from blackboard.opening import open_store
from blackboard.store import StoreUnavailable
from tests.support.programs import free_port, redis_server, wait_until

KEY = Key(1, "count")
WRITER = """
import asyncio, itertools, pathlib, sys
from blackboard.changes import Changes
from blackboard.keys import Key
from blackboard.opening import open_store

async def main():
    store = await open_store(pathlib.Path(sys.argv[1]), None)
    for n in itertools.count(1):
        changes = Changes(1)
        changes.put(Key(1, "count"), str(n))
        changes.append(Key(1, "count"), n, str(n))
        await store.commit(changes)
        print(n, flush=True)

asyncio.run(main())
"""


async def put(store, value):
    changes = Changes(KEY.tag)
    changes.put(KEY, value)
    return await store.commit(changes)


def kill_a_writer(folder):
    with subprocess.Popen([sys.executable, "-c", WRITER, folder], stdout=subprocess.PIPE) as writer:
        acknowledged = [int(writer.stdout.readline()) for _ in range(30)]
        writer.kill()
    return acknowledged[-1]


@pytest.mark.slow
async def test_sqlite_keeps_acknowledged_writes_through_kill_9(tmp_path):
    acknowledged = kill_a_writer(tmp_path)
    store = await open_store(tmp_path, None)
    last = int((await store.get(KEY)).value)
    assert last >= acknowledged
    assert await store.size(KEY) == last  # no commit was torn
    await store.close()


async def test_redis_with_aof_keeps_acknowledged_writes_through_kill_9(tmp_path):
    with redis_server(tmp_path, "--appendonly", "yes") as server:
        store = await open_store(tmp_path, server.url)
        assert await store.risks() == []
        await put(store, "before")
    with pytest.raises(StoreUnavailable):
        await store.get(KEY)
    with redis_server(tmp_path, "--appendonly", "yes", port=server.port) as again:
        wait_until(lambda: not again.client.info("persistence")["loading"])
        assert await store.get(KEY) == (KEY, 1, "before")
        assert await put(store, "after")  # the script is gone, and is loaded again
    await store.close()


async def test_a_silent_redis_fails_every_waiter_and_no_reply_goes_astray(tmp_path, monkeypatch):
    with redis_server(tmp_path) as server:
        store = await open_store(tmp_path, server.url)
        await put(store, "mine")
        server.process.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as impatient:
            impatient.setattr("blackboard.redis.client.TIMEOUT_SECONDS", 0.1)
            reads = [store.get(Key(1, "other")) for _ in range(3)]
            failures = await asyncio.gather(*reads, return_exceptions=True)
        assert [type(failure) for failure in failures] == [StoreUnavailable] * 3
        server.process.send_signal(signal.SIGCONT)
        assert (await store.get(KEY)).value == "mine"

        abandoned = asyncio.create_task(store.get(Key(1, "other")))
        await asyncio.sleep(0)
        abandoned.cancel()
        assert (await store.get(KEY)).value == "mine"
        await store.close()


async def test_a_master_that_has_become_a_replica_is_dialled_again(tmp_path):
    with redis_server(tmp_path) as server, redis_server(tmp_path) as successor:
        store = await open_store(tmp_path, server.url)
        server.client.replicaof("127.0.0.1", successor.port)
        with pytest.raises(StoreUnavailable, match="replica"):
            await put(store, "refused")
        server.client.replicaof("NO", "ONE")
        calls = server.client.info("stats")["total_connections_received"]
        assert await put(store, "kept")
        assert server.client.info("stats")["total_connections_received"] == calls + 1
        await store.close()


async def test_a_full_redis_refuses_a_commit_whole(tmp_path):
    with redis_server(tmp_path) as server:
        store = await open_store(tmp_path, server.url)
        await put(store, "kept")
        server.client.config_set("maxmemory", 1)
        changes = Changes(KEY.tag)
        changes.delete(KEY)
        changes.append(KEY, 1, "new")
        with pytest.raises(StoreUnavailable, match="maxmemory"):
            await store.commit(changes)
        assert (await store.get(KEY)).value == "kept"
        await store.close()


async def test_a_risky_redis_is_named(tmp_path):
    with redis_server(tmp_path, "--maxmemory-policy", "volatile-lru") as server:
        store = await open_store(tmp_path, server.url)
        evicts, forgets = await store.risks()
        await store.close()
    assert "noeviction" in evicts
    assert "appendonly" in forgets


async def test_an_unreachable_redis_is_an_error_that_hides_its_password(tmp_path):
    with pytest.raises(StoreUnavailable, match=r"cannot reach 127\.0\.0\.1") as refusal:
        await open_store(tmp_path, f"redis://:secret@127.0.0.1:{free_port()}")
    assert "secret" not in str(refusal.value)
    assert list(tmp_path.iterdir()) == []
