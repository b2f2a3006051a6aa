"""Export and erasure, proved by a scan of the whole store."""

import pytest
from pydantic_core import to_json

from coordinator.conversations.repository import UnknownConversation
from gateway.http.routes import buyers as routes
from gateway.tools.sandbox import Shopper
from shop.model.cart import Cart, CartLine
from tests.support.chats import WINNING, approve
from tests.support.programs import free_port

JACKET = "SKU_88921"
SAID = (
    "我带{}去爬山穿的衣服",
    "这件防{}吗",
    "{}说冲锋衣能便宜点吗",
    "WELCOME20",
    "我要开发票",
    "order-{}-2027",
    "抬头{}",
    "转人工，{}等着呢",
)


@pytest.fixture
async def services(wire, store_url):
    nobody = f"http://127.0.0.1:{free_port()}"
    return await wire(redis_url=store_url, webhook_url=nobody, webhook_secret="whsec_" + "a" * 32)


async def everything(store):
    return "\n".join([f"{item.key.name} {item.rows}" async for item in store.scan()])


async def busy_buyer(services, buyer_id, word, order_id):
    buyer = await services.buyers.change(buyer_id, tags=["88vip"])
    cart = Cart(lines=(CartLine(product_id=JACKET),), codes=("WELCOME20",))
    quote = await services.quoting.issue_now(cart, buyer, services.clock())
    await approve(services, "haggling", f"{word}呀，{WINNING}", f"{word}嫌贵", buyer_id)
    for settled in (True, False):  # the second leaves all its work pending
        shopper = await Shopper.arrive(services, buyer_id=buyer_id, product_id=JACKET)
        for text in SAID:
            await shopper.say(text.format(word))
        await services.desk.handoffs.reply(shopper.conversation_id, "r", f"{word}您好", "小赵")
        if settled:
            await services.background.drain()
            await services.memories.catch_up(buyer_id)
    await services.orders.redeem(order_id, quote.token, buyer_id)
    return shopper


def get_buyer(buyer_id, services):
    return routes.get_buyer(buyer_id, services.buyers, services.shops, services.personal_data)


def erase_buyer(buyer_id, services):
    return routes.erase_buyer(buyer_id, services.personal_data, services.buyers)


async def test_all_is_exported_and_nothing_is_left(services, clock):
    await busy_buyer(services, "buyer-bob", "企鹅", "B1")
    shopper = await busy_buyer(services, "buyer-ann", "鸵鸟", "A1")
    fresh = await Shopper.arrive(services, buyer_id="buyer-ann")

    held = (await get_buyer("buyer-ann", services)).model_dump(mode="json")
    assert (held["tags"], held["coupons"], len(held["conversations"])) == (["88vip"], [], 3)
    parts = "memory", "quotes", "bargains", "orders", "tickets", "unanswered", "webhook_events"
    assert [name for name in (*parts, "learnt_lines") if not held[name]] == []
    assert "企鹅" not in to_json(held).decode()

    await erase_buyer("buyer-ann", services)
    for _ in range(2):  # and no timer or retry brings anything back
        left = await everything(services.store)
        assert [line for line in left.split("\n") if "鸵鸟" in line or "buyer-ann" in line] == []
        assert f"conversation/{fresh.conversation_id}" not in left
        assert "企鹅" in left
        clock.advance(hours=1)
        await services.background.drain()
    held = (await get_buyer("buyer-ann", services)).model_dump()
    assert [name for name, part in held.items() if part] == ["id", "personalised", "notice", "AIGC"]
    with pytest.raises(UnknownConversation):
        await shopper.say("在吗")

    order = await services.orders.get("A1")
    assert (order.buyer_id, order.total) == (None, 37905)
    again = await Shopper.arrive(services, buyer_id="buyer-ann", product_id=JACKET)
    assert (await again.say("WELCOME20")).quote.total == 41900


async def test_a_summary_under_way_leaves_nothing(services, monkeypatch):
    shopper = await Shopper.arrive(services, buyer_id="buyer-ann", product_id=JACKET)
    await shopper.say("我带鸵鸟去爬山穿的衣服")
    of_buyer = services.orders.of_buyer

    async def erased_meanwhile(buyer_id, limit):
        monkeypatch.undo()
        await erase_buyer(buyer_id, services)
        return await of_buyer(buyer_id, limit)

    monkeypatch.setattr(services.orders, "of_buyer", erased_meanwhile)
    await services.memories.summarise(shopper.conversation_id)
    assert "鸵鸟" not in await everything(services.store)


@pytest.mark.parametrize("store_url", ["redis"], indirect=True)
async def test_redis_is_walked_once_however_many_conversations(services, shared_redis):
    for _ in range(5):
        shopper = await Shopper.arrive(services, buyer_id="buyer-ann", product_id=JACKET)
        await shopper.say("多少钱")
    shared_redis.client.config_resetstat()
    await erase_buyer("buyer-ann", services)
    assert shared_redis.client.info("commandstats")["cmdstat_scan"]["calls"] == 1
    assert "buyer-ann" not in await everything(services.store)
