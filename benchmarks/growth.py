"""What growth costs: a long conversation, a full store, a cluster; and a worker's own size."""

import asyncio
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.support.rig import (
    cpu_per_call,
    post_message,
    price_turn_cpu,
    scratch_redis,
    serving_members,
)
from blackboard.changes import Changes
from blackboard.keys import new_id
from blackboard.redis.store import RedisStore
from blackboard.store import StoredItem
from coordinator.conversations.repository import key_of
from tests.stand_ins.model import stand_in_model
from tests.support.programs import redis_cluster
from tests.support.servers import Api

STORED, ROUNDS = 100_000, 5


def worker_size() -> None:
    with stand_in_model() as model:
        with_model = {"ZHANGGUI_MODEL": "stand-in", "OPENAI_BASE_URL": model.url}
        for name, environment in [("no model", {}), ("with a model", with_model)]:
            with scratch_redis() as (folder, redis):
                started = time.monotonic()
                with serving_members(folder, redis.url, **environment) as api:
                    ready = time.monotonic() - started
                    price_turn_cpu(api, 1000)
                    size = psutil.Process(api.process.pid).memory_info().rss / 1e6
            print(f"worker, {name}: ready in {ready:.1f} s, {size:.0f} MB after 1,000 turns")


def long_conversation(api: Api) -> None:
    def talk(chats: list[str], turns: int) -> float:
        def ask(number: int) -> None:
            text = ("两件多少钱", "三件多少钱")[number // len(chats) % 2]
            post_message(api, chats[number % len(chats)], text)

        return cpu_per_call(api.process.pid, ask, turns * len(chats))

    def opened(count: int, turns: int) -> list[str]:
        chats = [api.open_chat(product_id="SKU_88921", buyer_id="member") for _ in range(count)]
        talk([chat["id"] for chat in chats], turns)
        return [chat["id"] for chat in chats]

    old = opened(1, 1000)
    rounds = [(talk(opened(20, 4), 10), talk(old, 200)) for _ in range(ROUNDS)]
    early, late = (median(costs) * 1e6 for costs in zip(*rounds, strict=True))
    print(f"turns 5 to 14: {early:.0f} µs; past turn 1,000: {late:.0f} µs")


async def fill(redis_url: str, like: str) -> None:
    """Stores copies of one conversation, under new ids."""
    async with await RedisStore.open(redis_url) as store:
        items: list[StoredItem] = [item async for item in store.scan(f"conversation/{like}/")]

        def copy() -> Changes:
            fresh = new_id()
            changes = Changes(key_of(fresh, "").tag)
            for item in items:
                key = key_of(fresh, item.key.name.split("/", 2)[2])
                for score, text in item.rows:
                    if item.kind == "record":
                        changes.put(key, text, item.ttl)
                    else:
                        changes.index(key, text, score, item.ttl)
            return changes

        for _ in range(STORED // 100):
            await asyncio.gather(*(store.commit(copy()) for _ in range(100)))


def full_store(empty: Api) -> None:
    with scratch_redis() as (folder, redis), serving_members(folder, redis.url) as full:
        chat = full.open_chat(product_id="SKU_88921")
        post_message(full, chat["id"], "多少钱")
        asyncio.run(fill(redis.url, chat["id"]))
        rounds = [(price_turn_cpu(empty, 300), price_turn_cpu(full, 300)) for _ in range(ROUNDS)]
        few, many = (median(costs) * 1e6 for costs in zip(*rounds, strict=True))
        print(f"few conversations: {few:.0f} µs; {STORED:,} stored: {many:.0f} µs")
        redis_costs(full, redis)


def redis_costs(api: Api, redis: Any) -> None:
    before = redis.client.info("memory")["used_memory"]
    cpu = price_turn_cpu(api, 1000, redis.process.pid)
    memory = (redis.client.info("memory")["used_memory"] - before) / 1000
    print(f"Redis, a turn: {cpu * 1e6:.0f} µs of CPU; {memory / 1000:.1f} kB with its conversation")


def cluster_spread() -> None:
    with (
        TemporaryDirectory() as folder,
        redis_cluster(folder) as cluster,
        serving_members(Path(folder), cluster.url) as api,
    ):
        cost = price_turn_cpu(api, 3000)
        held = [len(node.client.keys("zg:*:record:conversation/*/state")) for node in cluster.nodes]
        print(
            f"cluster: 3,000 conversations lie {held} on three masters; {cost * 1e6:.0f} µs a turn"
        )


def main() -> None:
    worker_size()
    with scratch_redis() as (folder, redis), serving_members(folder, redis.url) as api:
        redis_costs(api, redis)
        long_conversation(api)
        full_store(api)
    cluster_spread()


if __name__ == "__main__":
    main()
