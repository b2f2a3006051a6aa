"""Workers whose Redis fails over under load, or whose link to it goes silent."""

import asyncio
from contextlib import aclosing, suppress
from itertools import count

import pytest

from blackboard.store import StoreUnavailable
from gateway.tools.sandbox import Shopper
from shop.model.cart import Cart
from shop.orders import OrderRefused
from tests.support.programs import redis_sentinel, wait_until

pytestmark = pytest.mark.slow
JACKET, STOCK = "SKU_88921", 50_000
CART = Cart(lines=[{"product_id": JACKET}])


async def insist(request):
    async with asyncio.timeout(60):
        while True:
            with suppress(StoreUnavailable):
                return await request()
            await asyncio.sleep(0.02)


class Checkouts:
    """Buyers who offer each quote to two workers at once, under two order ids."""

    def __init__(self, workers):
        self.workers, self.numbers = workers, count()
        self.sales, self.sold, self.stopping = [], asyncio.Event(), False

    async def quote(self, worker):
        return await insist(lambda: worker.quoting.issue_now(CART, None, worker.clock()))

    async def redeem(self, worker, quote):
        order_id = f"order-{next(self.numbers)}"
        with suppress(OrderRefused):
            await insist(lambda: worker.orders.redeem(order_id, quote.token))
            self.sales.append((order_id, quote))
            self.sold.set()

    async def buy(self, worker):
        while not self.stopping:
            quote = await self.quote(worker)
            await asyncio.gather(*(self.redeem(each, quote) for each in self.workers))

    async def carry_on(self):
        for _ in range(10):
            self.sold.clear()
            await asyncio.wait_for(self.sold.wait(), 60)


async def test_a_failover_through_sentinel(wire, tmp_path):
    with redis_sentinel(tmp_path) as redis:
        one, other = await wire(redis_url=redis.url), await wire(None, redis_url=redis.url)
        await one.shops.patch_product(JACKET, stock=STOCK)
        load = Checkouts([one, other])
        buyers = asyncio.gather(*map(load.buy, 2 * load.workers))
        await load.carry_on()

        replicated = list(load.sales)
        assert redis.master.client.set("mark", 1)
        assert redis.master.client.wait(1, 30_000)
        redis.replica.client.config_set("masterauth", "cut off")
        redis.master.client.client_kill_filter(_type="replica")
        await one.shops.patch_product(JACKET, price=30000)
        lost_total, version = (await load.quote(other)).total, other.shops.current.version
        await load.carry_on()
        redis.master.process.kill()
        await asyncio.to_thread(redis.fail_over)

        await insist(lambda: one.shops.patch_product(JACKET, price=45000))
        totals = {(await load.quote(worker)).total for worker in load.workers}
        assert (len(totals), other.shops.current.version) == (1, version)
        await load.carry_on()
        await asyncio.gather(*(load.redeem(other, quote) for _, quote in load.sales[:30]))
        load.stopping = True
        await buyers

        stored = {item.key.name async for item in one.store.scan("order:", kind="record")}
        kept = [sale for sale in load.sales if f"order:{sale[0]}" in stored]
        assert len(replicated) < len(kept) == len(stored) < len(load.sales)
        assert kept[: len(replicated)] == replicated
        assert len({quote.id for _, quote in kept}) == len(kept)
        assert lost_total not in totals | {quote.total for _, quote in kept}
        balances = await one.ledger.read(one.shops.current, [JACKET], [], None)
        assert sum(STOCK - left for left in balances.stocks[JACKET].values()) == len(kept)


async def test_workers_leave_a_replaced_master_that_still_answers(wire, tmp_path):
    with redis_sentinel(tmp_path) as redis:
        worker = await wire(redis_url=redis.url)
        assert redis.master.client.set("mark", 1)
        assert redis.master.client.wait(1, 30_000)  # or the replica may be promoted while empty
        async with worker.store.watch("news") as news, asyncio.timeout(8):
            await news.wait()
            news.clear()
            await asyncio.to_thread(redis.fail_over)
            await news.wait()  # it has subscribed again, and the old master is not yet demoted
        await insist(lambda: worker.shops.patch_product(JACKET, price=45000))
        heads = [each.client.keys("*shop:head") for each in (redis.master, redis.replica)]
        assert redis.replica.client.get(heads[1][0]) != redis.master.client.get(heads[0][0])
        assert redis.replica.client.info("replication")["role"] == "master"


@pytest.fixture
async def relay(shared_redis):
    """A Redis URL, and a function after which the open connections carry nothing."""
    links, silent, tasks = set(), set(), set()

    async def carry(reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                if writer not in silent:
                    writer.write(data)

    async def join(reader, writer):
        tasks.add(asyncio.current_task())
        answers, questions = await asyncio.open_connection("127.0.0.1", shared_redis.port)
        links.update((writer, questions))
        await asyncio.gather(carry(reader, questions), carry(answers, writer))

    async with await asyncio.start_server(join, "127.0.0.1", 0) as server:
        try:
            url = f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            yield url, lambda: silent.update(links)
        finally:
            for link in links:
                link.close()
            await asyncio.gather(*tasks)


async def test_a_feed_catches_up_after_a_silent_link(
    relay, wire, redis_url, shared_redis, monkeypatch
):
    monkeypatch.setattr("blackboard.redis.pubsub.PING_SECONDS", 0.05)
    monkeypatch.setattr("blackboard.redis.pubsub.SILENCE_SECONDS", 0.3)
    monkeypatch.setattr("blackboard.redis.client.TIMEOUT_SECONDS", 1.5)
    url, go_silent = relay
    desk = await wire(redis_url=redis_url)
    chat = (await Shopper.arrive(desk)).conversation_id

    async def reply(text):
        await desk.conversations.change(chat, lambda edit: edit.add_line(author="staff", text=text))

    async def heard(how_many):
        texts = []
        while len(texts) < how_many:
            texts += (line.text for line in (await anext(feed)).lines)
        return texts

    async with asyncio.timeout(30):
        worker = await wire(None, redis_url=url)
        async with aclosing(worker.feeds.follow(chat, 0, "")) as feed:
            await reply("before")
            assert await heard(1) == ["before"]
            await asyncio.to_thread(wait_until, lambda: shared_redis.client.pubsub_channels("*/*"))
            go_silent()
            await reply("meanwhile")
            await reply("and again")
            assert await heard(2) == ["meanwhile", "and again"]
            await reply("after")
            assert await heard(1) == ["after"]
