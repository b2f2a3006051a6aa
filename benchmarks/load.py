"""Shoppers arriving at a fixed rate, with a model that takes 1 to 4 s and throttles a third."""

import asyncio
import json
import random
import time
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, cycle
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

import psutil

from benchmarks.support.rig import scratch_redis, serving_members
from tests.stand_ins.model import refuses, says, stand_in_model
from tests.support.servers import KEY, Api

PRODUCTS = ["SKU_88921", "SKU_88922", "SKU_88924", "WM_01", "WM_02", "FOOD_01", "COS_01"]
CONVERSATIONS, SECONDS = 3000, 15
_chance = random.Random(0)


def slow_and_throttling(handler: Any) -> None:
    if _chance.random() < 1 / 3:
        return refuses(429, retry_after="1")(handler)
    time.sleep(_chance.uniform(1, 4))
    return says("{product}到手价{total}，喜欢可以直接下单哦")(handler)


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)


class Shoppers:
    """A bare HTTP client, so that on a small machine the load is not what runs out of CPU."""

    def __init__(self, api: Api) -> None:
        self._port = urlsplit(api.url).port
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._ids = count()
        self._right = {
            (product, quantity): api.post(
                "/v1/quotes", json={"lines": [{"product_id": product, "quantity": quantity}]}
            ).json()["total"]
            for product in PRODUCTS
            for quantity in (1, 2)
        }
        products = _chance.choices(PRODUCTS, k=CONVERSATIONS)
        chats = [(api.open_chat(product_id=product)["id"], product) for product in products]
        # Each keeps to its quantity, since a change of the cart is always told by a template.
        self._turns = cycle([(*chat, _chance.choice((1, 2))) for chat in chats])

    async def ask(self, tally: Tally, due: float) -> None:
        """The wait counts from when the shopper was due, so a stall hides nothing."""
        chat, product, quantity = next(self._turns)
        body = json.dumps({"message_id": str(next(self._ids)), "text": f"{quantity}件多少钱"})
        head, reply = await self._post(f"/v1/conversations/{chat}/messages", body)
        if head.startswith("http/1.1 200"):
            turn = json.loads(reply)
            if turn["status"] == "superseded":  # this conversation's next turn has overtaken it
                tally.outcomes["superseded"] += 1
                return
            right = turn["quote"] and turn["quote"]["total"] == self._right[product, quantity]
            tally.outcomes[turn["reply"]["source"] if right else "wrong"] += 1
            tally.waits.append(time.monotonic() - due)
        else:
            tally.outcomes["shed" if "retry-after" in head else "failed"] += 1

    async def _post(self, path: str, body: str) -> tuple[str, bytes]:
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await self._connect()
        writer.write(
            f"POST {path} HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer {KEY}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        try:
            head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        except (asyncio.IncompleteReadError, ConnectionError):  # an idle connection, just closed
            writer.close()
            return await self._post(path, body)
        reply = await reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        self._idle.append((reader, writer))
        return head, reply

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self._port)

    async def capacity(self, seconds: float) -> float:
        tally, end = Tally(), time.monotonic() + seconds

        async def one_after_another() -> None:
            while time.monotonic() < end:
                await self.ask(tally, time.monotonic())

        await asyncio.gather(*(one_after_another() for _ in range(32)))
        return len(tally.waits) / seconds

    async def arrive(self, rate: float, seconds: float) -> Tally:
        tally, start = Tally(), time.monotonic()
        async with asyncio.TaskGroup() as shoppers:
            for number in range(int(rate * seconds)):
                due = start + number / rate
                if due > time.monotonic():
                    await asyncio.sleep(due - time.monotonic())
                shoppers.create_task(self.ask(tally, due))
        return tally


async def play(api: Api, model: Any, capacity: float) -> None:
    shoppers, worker = Shoppers(api), psutil.Process(api.process.pid)
    for name, share, seconds in [
        ("half, no draft cached", 0.5, SECONDS),
        ("half, drafts filling", 0.5, 3 * SECONDS),
        ("half, drafts cached", 0.5, SECONDS),
        ("three times", 3, SECONDS / 2),
        ("half, straight after", 0.5, SECONDS / 2),
    ]:
        calls = len(model.requests)
        tally = await shoppers.arrive(share * capacity, seconds)
        answered, cuts = len(tally.waits), quantiles(tally.waits, n=20)
        print(
            f"{name:<22} p50 {cuts[9] * 1000:5.0f} ms  p95 {cuts[18] * 1000:5.0f} ms  "
            f"{100 * (len(model.requests) - calls) / answered:.2f} calls per 100 turns  "
            f"{tally.outcomes['model'] / answered:4.0%} by the model  "
            f"{worker.memory_info().rss / 1e6:.0f} MB  {dict(tally.outcomes)}"
        )


def main() -> None:
    with scratch_redis() as (folder, redis), serving_members(folder, redis.url) as api:
        capacity = asyncio.run(Shoppers(api).capacity(SECONDS / 2))
    print(f"capacity of one worker with no model: {capacity:.0f} turns a second")
    with scratch_redis() as (folder, redis), stand_in_model() as model:
        model.answer = slow_and_throttling
        settings = {"ZHANGGUI_MODEL": "stand-in", "OPENAI_BASE_URL": model.url}
        with serving_members(folder, redis.url, **settings) as api:
            asyncio.run(play(api, model, capacity))


if __name__ == "__main__":
    main()
