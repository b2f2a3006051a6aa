import asyncio

from blackboard.keys import tag_of_id
from gateway.tools.sandbox import Shopper
from shop.orders import Report
from tests.support.servers import KEY
from tests.support.visitors import visitor

JACKET = "SKU_88921"
NAMES = ("conversations", "needed_staff", "handoffs", "unanswered", "quotes", "orders", "revenue")


async def home(services):
    await services.background.drain()
    return (await visitor(services, token=KEY).get("/v1/console/home")).json()


async def counted(services, day=-1):
    figures = list((await home(services))["days"].values())[day]
    return [figures.get(name, 0) for name in NAMES]


async def test_everything_counts_once_whatever_is_repeated(wire, store_url, clock):
    one, other = [await wire(redis_url=store_url, api_key=KEY) for _ in range(2)]
    buying, asking, leaving, silent = [
        await Shopper.arrive(one, product_id=JACKET) for _ in range(4)
    ]
    quote = (await buying.say("L码一件，我要下单", "m")).quote
    await buying.say("L码一件，我要下单", "m")
    await asking.say("这件衣服可以刺绣名字吗")
    await leaving.say("转人工")
    await (await Shopper.arrive(one, product_id=JACKET, buyer_id="simulated:1")).say("多少钱")
    await one.orders.redeem("A1", quote.token)
    assert await counted(one) == [3, 2, 1, 1, 1, 0, 0]

    for status in ("paid", "paid", "shipped"):
        await one.orders.update("A1", Report(status=status))
    await one.orders.update(
        "B1", Report(status="paid", total=100, buyer_id="b")
    )  # placed elsewhere
    await asking.say("转人工")
    chats = [each.conversation_id for each in (buying, asking, leaving, silent)]
    await asyncio.gather(*(each.desk.history.summarise(chats) for each in (one, other, one)))
    await other.desk.backfill.run()
    assert await counted(other) == [3, 2, 2, 1, 1, 1, 41900]

    clock.advance(hours=11)  # past midnight in Shanghai, though not in UTC
    await buying.say("包邮吗")
    await one.orders.update("A1", Report(status="cancelled"))
    assert await counted(one) == [1, 0, 0, 0, 0, 0, 0]
    assert await counted(one, -2) == [3, 2, 2, 1, 1, 0, 0]


async def test_the_sweep_finds_what_a_dead_worker_never_listed(wire, clock):
    dead, alive = await wire(), await wire(api_key=KEY)
    shopper = await Shopper.arrive(dead, product_id=JACKET)
    await shopper.say("多少钱")
    assert await counted(alive) == [0] * 7
    clock.advance(minutes=2)
    for _ in range(2):
        await alive.desk.history.sweep(tag_of_id(shopper.conversation_id))
    assert await counted(alive) == [1, 0, 0, 0, 1, 0, 0]
    assert [row.excerpt for row in (await alive.desk.inbox.listing()).rows] == ["多少钱"]
