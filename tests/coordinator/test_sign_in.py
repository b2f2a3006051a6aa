"""A guest's conversation passes only to the buyer who signs in from it, and never back."""

import asyncio
from contextlib import aclosing

import pytest

from coordinator.conversations.repository import UnknownConversation, digest
from gateway.http.auth import Caller
from tests.support.servers import KEY, bearer
from tests.support.visitors import visitor


class Site:
    """A merchant's site, which opens conversations as docs/storefront.md says."""

    def __init__(self, services):
        self.services, self.api, self.sent = services, visitor(services), 0

    async def guest(self):
        return (await self.api.post("/v1/conversations", json={"product_id": "SKU_88921"})).json()

    async def sign_in(self, buyer_id, chat, key=KEY):
        body = {"buyer_id": buyer_id, "guest": {"id": chat["id"], "token": chat["token"]}}
        return (await self.api.post("/v1/conversations", json=body, headers=bearer(key))).json()

    async def say(self, chat, text):
        self.sent += 1
        body, url = {"message_id": f"m{self.sent}", "text": text}, f"/v1/conversations/{chat['id']}"
        turn = await self.api.post(f"{url}/messages", json=body, headers=bearer(chat["token"]))
        return turn.json()

    async def read(self, chat, part=""):
        url = f"/v1/conversations/{chat['id']}{part}"
        return await self.api.get(url, headers=bearer(chat["token"]))


@pytest.fixture
async def site(wire):
    return Site(await wire(api_key=KEY))


async def test_the_chat_and_cart_pass_to_one_buyer_and_never_back(wire, store_url):
    site = Site(await wire(api_key=KEY, **({"redis_url": store_url} if store_url else {})))
    guest = await site.guest()
    told = await site.say(guest, "L码两件，用 WELCOME20 多少钱")
    assert told["sign_in"]
    assert (await site.sign_in("ann", guest, key=guest["token"]))["status"] == 403
    assert (await site.sign_in("bob", guest | {"token": "guessed"}))["id"] != guest["id"]

    both = await asyncio.gather(site.sign_in("ann", guest), site.sign_in("bob", guest))
    name, theirs = ("ann", both[0]) if both[0]["id"] == guest["id"] else ("bob", both[1])
    assert [each["id"] for each in both].count(guest["id"]) == 1
    assert (await site.sign_in(name, guest))["token"] == theirs["token"]
    assert len((await site.read(theirs)).json()["messages"]) == 2
    quote = (await site.say(theirs, "现在多少钱"))["quote"]
    assert quote["total"] == told["quote"]["total"] - 2000

    for part in ("", "/events", "?after=99&wait=1"):
        assert (await site.read(guest, part)).status_code == 404
    assert (await site.say(guest, "我的订单到哪了"))["status"] == 404
    for token in (guest["token"], theirs["token"]):
        assert (await site.sign_in("eve", guest | {"token": token}))["id"] != guest["id"]
    for buyer_id in ("ann", "bob", "eve"):
        listed = await site.services.buyer_index.conversation_ids(buyer_id)
        assert (guest["id"] in listed) == (buyer_id == name)


async def test_a_guests_open_stream_ends_at_sign_in(site):
    guest = await site.guest()
    admit = Caller(digest(guest["token"]), merchant=False).admit
    async with aclosing(site.services.feeds.follow(guest["id"], None, "", admit)) as feed:
        await anext(feed)
        await site.say(await site.sign_in("ann", guest), "我的订单到哪了")
        with pytest.raises(UnknownConversation):
            await anext(feed)


async def test_an_agreed_price_is_kept_and_is_signed_again_for_the_buyer(site):
    guest = await site.guest()
    await site.say(guest, "L码多少钱")
    agreed = (await site.say(guest, "380卖吗"))["quote"]
    quote = (await site.say(await site.sign_in("ann", guest), "我要下单"))["quote"]
    assert (quote["total"], len(quote["agreements"])) == (agreed["total"], 1)
    assert (await site.services.orders.issued(quote["id"])).buyer_id == "ann"


async def test_erasing_the_buyer_erases_what_they_left_as_a_guest(site):
    guest, desk = await site.guest(), site.services.desk
    await site.say(guest, "你们老板养猫吗？店里支持以物易物吗")
    await site.say(guest, "订单12345678901要开发票，抬头是青山公司，邮箱 a@example.com")
    await site.services.background.drain()
    theirs = await site.sign_in("ann", guest)
    exported = (await site.api.get("/v1/buyers/ann", headers=bearer(KEY))).json()
    assert exported["before_sign_in"]

    await site.api.delete("/v1/buyers/ann", headers=bearer(KEY))
    assert (await site.read(theirs)).status_code == 404
    assert (await desk.questions.listed(), await desk.tickets.listed("open")) == ([], [])
