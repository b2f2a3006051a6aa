"""What the inbox, tickets and Home cost a worker when the store is full: `[CONVERSATIONS]`."""

import asyncio
import gc
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial, reduce
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.support.rig import cpu_seconds, scratch_redis
from blackboard.changes import Changes, Work, milliseconds
from blackboard.keys import new_id, tag_of_id
from coordinator.conversations.repository import key_of
from coordinator.desk.inbox.queues import WAITING
from coordinator.desk.keys import DESK
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from gateway.wiring import Services, open_services
from shop.files.folder import DEMO, read_folder
from shop.model.catalog import Product, Variant
from shop.model.shop import Shop
from tests.support.servers import KEY
from tests.support.visitors import visitor

PRODUCTS, WAITING_CHATS, TICKETS = 20_000, 2000, 5000
_PARTS = ("state", "lines", "audit")


def large_shop() -> Shop:
    shop = read_folder(DEMO).shop
    assert shop
    more = (Product(f"p{n}", f"商品 {n} 号", (Variant("one", 1000 + n),)) for n in range(PRODUCTS))
    return shop.model_copy(update={"products": shop.products | {each.id: each for each in more}})


async def fill(services: Services, count: int) -> None:
    """Store copies of a real conversation over thirty days, as an earlier version leaves them."""
    shopper = await Shopper.arrive(services, product_id="SKU_88921", buyer_id="BUYER")
    await shopper.say("这件多少钱，周六要去爬山，来得及送到吗")
    like, now = shopper.conversation_id, services.clock()
    items = [item async for item in services.store.scan(f"conversation/{like}/")]
    ids, waiting = defaultdict(list), Changes(DESK)
    for number in range(count):
        ids[tag_of_id(fresh := new_id())].append((number, fresh))
        if number < WAITING_CHATS:
            waiting.index(WAITING, fresh, milliseconds(now))
    for tag, chats in ids.items():
        changes = Changes(tag)
        for number, fresh in chats:
            day = f"{now - timedelta(days=29 * number // count):%Y-%m-%d}T"
            desk = f'"owner":"staff","desk":{{"waiting_since":"{now.isoformat()}"}}'
            swaps = {like: fresh, "BUYER": f"buyer-{number}-x", f"{now:%Y-%m-%d}T": day}
            swaps |= {'"owner":"ai","desk":null': desk} if number < WAITING_CHATS else {}
            for item in items:
                if (part := item.key.name.rpartition("/")[2]) not in _PARTS:
                    continue
                for score, stored in item.rows:
                    text = reduce(lambda so_far, swap: so_far.replace(*swap), swaps.items(), stored)
                    if item.kind == "record":
                        changes.put(key_of(fresh, part), text)
                    else:
                        changes.index(key_of(fresh, part), text, score)
        await services.store.commit(changes)
    await services.store.commit(waiting)
    for number in range(TICKETS):
        data = {"topic": "invoice", "buyer_id": "b", "summary": f"订单 A{number} 要开发票"}
        await services.desk.tickets.open(Work(f"t{number}", "ticket", data))


async def cpu(call: Callable[[], Awaitable[Any]]) -> tuple[float, Any]:
    started = time.process_time()
    answer = await call()
    return (time.process_time() - started) * 1000, answer


async def measure(data: Path, redis: Any, count: int) -> None:
    redis_url = redis and redis.url
    settings = Settings(data=data, redis_url=redis_url, api_key=KEY)
    async with open_services(settings, publish=large_shop()) as services:
        services.warm_up()
        gc.freeze()  # as a worker does
        await fill(services, count)
        cost, _ = await cpu(services.desk.backfill.run)
        print(
            f"{'Redis' if redis_url else 'SQLite'}, {await services.desk.history.size():,} listed"
        )
        print(f"  listing and counting them after an upgrade: {cost / 1000:.0f} s")
        client = visitor(services, token=KEY)
        old = milliseconds(services.clock() - timedelta(days=27))
        for name, path in {
            "baseline, /healthz": "/healthz",
            "Home": "/v1/console/home",
            "open": "/v1/console/inbox",
            "open, last page": f"/v1/console/inbox?offset={WAITING_CHATS - 30}",
            "all": "/v1/console/inbox?view=all",
            "all, 27 days back": f"/v1/console/inbox?view=all&score={old}",
            "a search for a common word": "/v1/console/inbox?q=爬山",
            "a search that finds only the oldest": f"/v1/console/inbox?q=buyer-{count - 1}-x",
            "tickets, last page": f"/v1/console/tickets?offset={TICKETS - 25}",
            "a search of tickets": "/v1/console/tickets?q=A4999",
            "GET /v1/desk/conversations": "/v1/desk/conversations",
        }.items():
            (await client.get(path)).raise_for_status()
            before = cpu_seconds(redis.process.pid) if redis else 0
            costs = [(await cpu(partial(client.get, path)))[0] for _ in range(5)]
            own = (cpu_seconds(redis.process.pid) - before) / 5 * 1000 if redis else 0
            print(f"  {name}: {median(costs):.0f} ms" + f", and Redis {own:.0f} ms" * bool(redis))
        for _ in range(200):
            await (await Shopper.arrive(services, product_id="SKU_88921")).say("多少钱")
        cost, _ = await cpu(partial(client.get, "/v1/console/home"))
        print(f"  Home, with 200 conversations yet to count: {cost:.0f} ms")
        trial = {"message_id": "m", "text": "多少钱", "setup": {"product": "p7"}}
        ask = partial(client.post, "/v1/console/trials/t/messages", json=trial)
        first, later = [(await cpu(ask))[0] for _ in range(2)]
        print(f"  Try it: {later:.0f} ms, and {first:.0f} ms for a worker's first")


if __name__ == "__main__":
    stored = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with scratch_redis() as (folder, redis):
        for server in (None, redis):
            asyncio.run(measure(folder / ("redis" if server else "sqlite"), server, stored))
