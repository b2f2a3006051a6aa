import asyncio
from datetime import timedelta

import pytest
from pydantic import ValidationError

from gateway.settings import Settings
from tests.stand_ins.meta import SHOP_NUMBER, VERIFY_TOKEN, change, delivery, message, signed
from tests.support.visitors import visitor

PRICE = "冲锋衣多少钱"


async def test_verification_echoes_the_challenge_for_the_right_token_only(phone):
    async def verify(token):
        query = {"hub.mode": "subscribe", "hub.verify_token": token, "hub.challenge": "<b>42"}
        return await visitor(phone.services).get("/channels/whatsapp", params=query)

    answer = await verify(VERIFY_TOKEN)
    assert (answer.text, answer.headers["content-type"][:10]) == ("<b>42", "text/plain")
    assert [(await verify(token)).status_code for token in ("", "wrong", "错")] == [403] * 3


async def test_an_order_with_no_size_gets_the_sizes_and_then_its_link(phone):
    [asked], [linked] = await phone.say("我要买冲锋衣"), await phone.say("L")

    assert "› M\n› L" in asked
    assert ("/checkout/" in asked, "/checkout/" in linked) == (False, True)


async def test_a_delivery_without_the_signature_changes_nothing(phone, clock):
    post = delivery([change(messages=[message(PRICE, clock())])], secret="another")
    assert (await visitor(phone.services).post(**post)).status_code == 403
    assert (await visitor(phone.services).post(**post | {"headers": {}})).status_code == 403
    assert await phone.wait(seconds=0) + await phone.wait(seconds=5) == []


def test_a_token_without_the_secret_is_refused_at_start():
    with pytest.raises(ValidationError, match="app's secret"):
        Settings(whatsapp_token="t")


@pytest.mark.parametrize("body", ["", "[]", "{", '{"entry": 1}'])
async def test_a_signed_body_of_another_shape_is_a_400(phone, body):
    assert (await visitor(phone.services).post(**signed(body))).status_code == 400


async def test_an_unreadable_message_costs_no_other(phone, clock):
    broken = [
        7,
        {"id": "x"},
        message(PRICE, clock(), user=None),
        message("\ud800", clock(), "ZW.1"),
    ]
    await phone.deliver(messages=[*broken, message(PRICE, clock())])
    await phone.wait(seconds=2)
    assert len(phone.meta.texts("ZW.77")) == 1


async def test_a_customer_with_no_phone_number_gets_a_price_and_the_notice(phone, meta):
    [reply] = await phone.say(PRICE, id="wamid.A")
    assert "¥419.00" in reply
    assert "\n› " in reply
    assert reply.endswith("AI生成")
    assert (meta.accepted[0]["recipient"], meta.typing) == ("ZW.77", ["wamid.A"])


async def test_one_named_by_phone_alone_is_answered_there(phone, meta):
    await phone.say(PRICE, user=None, **{"from": "263770000001"})
    assert meta.accepted[0]["to"] == "263770000001"


async def test_a_burst_gets_one_reply_in_the_order_written(phone, clock):
    texts = PRICE, "三件", "不对两件"
    burst = [message(text, clock() - timedelta(seconds=3 - n)) for n, text in enumerate(texts)]
    await phone.deliver(messages=burst[1::-1])
    assert await phone.wait(seconds=1) == []
    await phone.deliver(messages=burst[2:])
    [reply] = await phone.wait(seconds=2)
    assert "¥818.00" in reply


async def test_two_workers_and_two_deliveries_make_one_reply_each(connect, store_url, clock, meta):
    one, other = [await connect(redis_url=store_url) for _ in range(2)]
    users = [f"ZW.{n}" for n in range(6)]
    changes = [change(messages=[message(PRICE, clock(), user)]) for user in users]
    post = delivery(changes[:2], changes[2:])

    async def work(phone):
        (await visitor(phone.services).post(**post)).raise_for_status()
        await phone.services.background.drain()

    for days in (0, 0, 7, 0):
        await asyncio.gather(work(one), work(other))
        clock.advance(days=days, seconds=2)
    assert sorted(sent["recipient"] for sent in meta.accepted) == users
    assert await one.tickets() == []


async def test_our_own_echo_and_a_system_notice_draw_no_reply_and_no_takeover(phone, meta, clock):
    [reply] = await phone.say(PRICE)
    ours = message(reply, clock(), None, to_user_id="ZW.77", **{"from": SHOP_NUMBER})
    await phone.deliver(message_echoes=[ours | {"id": meta.accepted[0]["id"]}, ours])
    await phone.deliver(messages=[ours | {"id": "wamid.again"}])
    for kind in ("system", "reaction"):
        assert await phone.say("", type=kind, **{kind: {"body": "changed number"}}) == []
    assert (await phone.conversation()).owner == "ai"
    assert (len(await phone.transcript()), meta.texts()) == (2, [reply])


async def test_staff_who_write_from_their_phone_take_over(phone, meta, clock):
    await phone.say(PRICE, **{"from": "263770000001"})
    echo = message("我来跟进", clock(), None, to="263770000001", **{"from": SHOP_NUMBER})
    await phone.deliver(message_echoes=[echo, echo])
    assert await phone.say("两件呢") == []
    assert (await phone.conversation()).owner == "staff"
    assert (await phone.transcript())[2:] == [("staff", "我来跟进"), ("shopper", "两件呢")]
    assert len(meta.attempts) == 1


async def test_a_message_three_days_old_goes_to_staff_unanswered(phone, meta, clock):
    await phone.deliver(messages=[message(PRICE, clock() - timedelta(days=3))])
    await phone.wait(minutes=1)
    assert (await phone.transcript(), meta.attempts) == ([("shopper", PRICE)], [])
    assert await phone.tickets() == ["channel.late"]


@pytest.mark.parametrize("away", ["I am away until Monday", "冲锋衣多少钱"])
async def test_an_away_message_is_soon_left_unanswered(connect, meta, away):
    phone = await connect(channel_follow_up_hours=1)
    await phone.say(PRICE + "？")
    drawn = 0
    for _ in range(12):
        while drawn < min(len(meta.texts()), 20):
            drawn += 1
            await phone.say(away)
        await phone.wait(minutes=11)
    assert len(meta.texts()) <= 4
    assert not any("STOP" in text or "退订" in text for text in meta.texts())
    assert "channel.repeating" in await phone.tickets()


async def test_a_picture_is_acknowledged_once_and_passed_to_staff(phone):
    picture = {"type": "image", "image": {"id": "m1", "caption": "这个有吗"}}
    [reply] = await phone.say("", **picture)
    assert reply.startswith("收到了")
    assert await phone.say("", type="audio", audio={"id": "m2"}) == []
    assert (await phone.conversation()).desk.reason == "attachment"
    assert (await phone.transcript())[0] == ("shopper", "[image] 这个有吗")

    path = f"/v1/desk/conversations/{(await phone.conversation()).id}/attachments"
    picture, no_file, expired = [await phone.merchant.get(f"{path}/{n}") for n in (1, 2, 3)]
    assert (picture.text, picture.headers["content-type"]) == ("a picture", "image/jpeg")
    assert (no_file.status_code, expired.status_code) == (404, 404)


async def test_only_the_merchant_links_a_customer_to_a_buyer(phone):
    await phone.merchant.put("/v1/buyers/b1", json={"tags": ["88vip"]})
    await phone.say("我是会员 b1")
    assert "¥419.00" in (await phone.say(PRICE))[0]
    path = "/v1/channels/whatsapp/contacts/ZW.77"
    await phone.merchant.put(path, json={"buyer_id": "b1"})
    assert "¥398.05" in (await phone.say(PRICE))[0]
    assert (await phone.merchant.delete(path)).json() == {"buyer_id": "whatsapp:ZW.77"}
    assert "¥419.00" in (await phone.say(PRICE))[0]


async def test_erasing_a_buyer_reaches_what_they_said_before_the_link(phone):
    await phone.say(f"{PRICE}，给外婆买", **{"from": "263770000001"})
    await phone.merchant.put("/v1/channels/whatsapp/contacts/263770000001", json={"buyer_id": "b1"})
    await phone.say(PRICE, id="wamid.kept")
    await phone.wait(minutes=6)
    assert "给外婆买" in (await phone.merchant.get("/v1/buyers/b1")).text
    (await phone.merchant.delete("/v1/buyers/b1")).raise_for_status()
    assert await phone.say(PRICE, id="wamid.kept") == []  # Meta's retry brings nothing back
    left = repr([item async for item in phone.services.store.scan()])
    assert [trace for trace in ("外婆", "ZW.77", "263770000001") if trace in left] == []


NUMBER = "263771234567"


def staff_echo(at):
    return message("我来帮您", at, user=None, **{"from": "15550001111", "to": NUMBER})


async def test_a_customer_whom_staff_wrote_to_by_number_stays_with_staff(phone):
    await phone.deliver(message_echoes=[staff_echo(phone.clock())])
    assert await phone.say("冲锋衣多少钱", **{"from": NUMBER}) == []
    assert await phone.say("在吗") == []


async def test_staff_take_over_by_number_in_the_delivery_that_first_gives_it(phone):
    asked = message("冲锋衣多少钱", phone.clock(), **{"from": NUMBER})
    await phone.deliver(messages=[asked], message_echoes=[staff_echo(phone.clock())])
    assert await phone.wait(seconds=2) == []


async def test_a_link_by_number_holds_when_the_id_comes_but_not_for_its_next_owner(phone, meta):
    await phone.merchant.put("/v1/buyers/b1", json={"tags": ["88vip"]})
    await phone.merchant.put(f"/v1/channels/whatsapp/contacts/{NUMBER}", json={"buyer_id": "b1"})
    [linked] = await phone.say("冲锋衣多少钱", **{"from": NUMBER})
    [stranger] = await phone.say("冲锋衣多少钱", user="ZW.78", **{"from": NUMBER})
    assert "¥398.05" in linked
    assert "¥419.00" in stranger
    assert [sent["recipient"] for sent in meta.accepted] == ["ZW.77", "ZW.78"]


@pytest.mark.parametrize("number_first", [True, False])
@pytest.mark.parametrize("name", [NUMBER, "ZW.77"])
async def test_either_name_erases_a_customer(phone, name, number_first):
    if number_first:
        await phone.say("我是 Zebulon", user=None, **{"from": NUMBER})
    await phone.say("Zebulon 想问冲锋衣多少钱", **{"from": NUMBER})
    path = f"/v1/buyers/whatsapp:{name}"
    assert "Zebulon" in (await phone.merchant.get(path)).text
    await phone.merchant.delete(path)
    left = str([item async for item in phone.services.store.scan()])
    assert [word for word in ("Zebulon", NUMBER, "ZW.77") if word in left] == []


async def test_a_message_during_erasure_is_not_filed_under_the_erased_buyer(phone, monkeypatch):
    await phone.merchant.put("/v1/channels/whatsapp/contacts/ZW.77", json={"buyer_id": "ann-1"})
    await phone.say(PRICE)
    monkeypatch.setattr(phone.services.desk.questions, "forget", lambda _: phone.say("在吗"))
    await phone.merchant.delete("/v1/buyers/ann-1")
    assert "ann-1" not in str([item async for item in phone.services.store.scan()])


async def test_a_number_that_meta_would_never_give_cannot_be_linked(phone):
    path = f"/v1/channels/whatsapp/contacts/+{NUMBER}"
    assert (await phone.merchant.put(path, json={"buyer_id": "b1"})).status_code == 422


async def test_staff_see_what_is_in_a_cart_from_the_catalogue(phone):
    items = [{"product_retailer_id": "88921-M", "quantity": 2, "item_price": 499}]
    await phone.say("", type="order", order={"text": "要这些", "product_items": items})
    assert (await phone.transcript())[0] == ("shopper", "[order] 要这些 88921-M 2")
