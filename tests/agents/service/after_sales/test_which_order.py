"""Each request is tied to its own order, and a guest must prove that it is theirs."""

import pytest

ADDRESS = "Dana Reyes, 410 Pine St Suite 2, Austin, TX 78701"


@pytest.mark.parametrize(
    ("first", "second"),
    [("A1001", "A1002"), ("#1001", "#1002"), ("order-鸵鸟-2027", "3920174465012837741")],
)
async def test_two_orders_in_a_message_each_get_their_own_request(chat, order, first, second):
    ann = await chat(order(first, "paid", "coat"), order(second, "paid", "hat"))
    await ann.say(f"{first}帮我加急，{second}帮我取消", "确认")
    assert await ann.standing() == [("cancel", second), ("hurry", first)]


async def test_an_order_number_is_no_house_number(chat, order):
    ann = await chat(order("#1001", "paid", "coat"), order("#1002", "paid", "hat"))
    await ann.say("cancel 1001 and change the address on 1002 to 12 Elm St, Salem, OR 97301", "yes")
    assert await ann.standing() == [("address", "#1002"), ("cancel", "#1001")]


async def test_an_order_is_found_by_its_goods_its_place_or_its_last_digits(chat, order):
    ann = await chat(
        order("SO-77104821", "paid", "coat", days=3),
        order("SO-77104822", "pending", "hat", days=2),
        order("SO-77104823", "paid", "lamp"),
    )
    meant = {
        "cancel the coat I bought": "21",
        "cancel my last order": "23",
        "取消还没付款的那单": "22",
        "尾号4821的不要了": "21",
        "cancel SO-77104822 but keep SO-77104821": "22",
    }
    for text, ending in meant.items():
        reply = await ann.say(text)
        assert (f"SO-771048{ending}" in reply, reply.count("SO-")) == (True, 1), text
        await ann.say("no")
    assert await ann.tickets() == []


async def test_with_several_orders_the_shopper_picks_a_card(chat, order):
    ann = await chat(
        order("A1001", "paid", "coat", days=2),
        order("A1002", "paid", "hat"),
        order("A1000", "delivered", "mug", days=9),
    )
    await ann.say("I want to cancel an order")
    cards = [(each["number"], each["pick"], each["items"][0]["title"]) for each in ann.last.orders]
    assert cards == [("A1002", True, "Wool Hat"), ("A1001", True, "Rain Coat")]

    await ann.say("the second one", "yes")
    assert await ann.standing() == [("cancel", "A1001")]


@pytest.mark.parametrize("aside", ["A1002发货了吗", "A1002里面是什么东西？", "A1002能开发票吗"])
async def test_a_question_about_an_order_does_not_pick_it(chat, order, aside):
    ann = await chat(order("A1001", "paid", "coat"), order("A1002", "paid", "hat"))
    await ann.say("我要取消订单", aside, "好的")
    assert await ann.tickets() == []


async def test_the_order_just_discussed_is_the_one_meant(chat, order):
    ann = await chat(order("A1001", "paid", "coat"), order("A1002", "paid", "hat"))
    assert "A1001" in await ann.say("风衣发货了吗", "还没发的话就取消吧")
    await ann.say("好的")
    assert await ann.standing() == [("cancel", "A1001")]


async def test_goods_that_are_in_no_order_do_not_pick_the_only_one(chat, order):
    ann = await chat(order("A1001", "delivered", "coat"))
    assert "Which order" in await ann.say("the desk lamp arrived broken")
    assert await ann.tickets() == []


async def test_a_product_id_or_a_phone_is_no_order_and_an_order_is_no_address(chat, order):
    ann = await chat(order("A1001", "paid", "coat"), order("A1002", "paid", "hat"))
    await ann.say("I need to change the address")
    assert "Which order" in await ann.say("13800138000")
    assert "new address" in await ann.say("A1002")
    assert "doesn't look like a full address" in await ann.say("A1002")
    assert ADDRESS in await ann.say(ADDRESS)

    guest = await chat(buyer=None)
    await guest.say("我要退货")
    assert "订单号" in await guest.say("商品编号 88921007")


async def test_a_buyer_with_orders_can_still_shop_and_ask_about_the_rules(chat, order):
    ann = await chat(order("A1001", "delivered", "coat"), order("A1002", "paid", "hat"))
    for text in (
        "if it leaks can I return it?",
        "退货的话钱几天回来",
        "风衣M码来一件",
        "换成S",
        "再加一个帽子",
        "帽子不要了",
    ):
        await ann.say(text)
        assert "order" not in [command["do"] for command in ann.last.trace.commands], text
    assert [(line.product_id, line.variant_id) for line in ann.last.quote.lines] == [("coat", "S")]


async def test_a_refunded_order_is_said_to_be_refunded(chat, order):
    ann = await chat(order("A1001", "shipped", "coat", refunded=10000, tracking="ZT77"))
    reply = await ann.say("where is my order")
    assert ("refunded in full" in reply, "shipped" in reply) == (True, False)
    assert ann.last.orders[0]["status"] == "refunded"


@pytest.mark.parametrize(
    "texts",
    [
        ["Order #1001, email buyer@example.com"],
        ["where is my parcel?", "1001", "Buyer@Example.com"],
        ["where is my parcel?", "5125550123", "#1001"],
        ["track order 1001, phone 512-555-0199", "sorry, it's (512) 555-0123"],
    ],
)
async def test_a_guest_proves_an_order_in_one_message_or_several(chat, order, texts):
    contacts = {"email": "buyer@example.com", "phone": "+1 512 555 0123"}
    theirs = order("#1001", "shipped", "coat", buyer_id=None, tracking="ZT7788", **contacts)
    guest = await chat(theirs, buyer=None)
    replies = [await guest.say(text) for text in texts]

    assert ["ZT7788" in reply for reply in replies] == [False] * (len(texts) - 1) + [True]
    assert "Rain Coat" in replies[-1]
    assert "@" not in str(guest.last.trace.commands)


@pytest.mark.parametrize("buyer", [None, "bob"])
async def test_a_wrong_guess_reads_the_same_as_an_unknown_order(chat, order, buyer):
    anns, replies = order("T1001", "paid", "coat", email="ann@example.com"), []
    for number in ("T1001", "T1002"):
        other = await chat(anns, buyer=buyer)
        texts = f"cancel order {number}", "bob@example.com", "yes", f"订单{number}申请价保"
        replies.append([await other.say(text) for text in texts])
        assert await other.tickets() == []
    assert replies[0] == replies[1]


async def test_a_guest_who_cannot_prove_an_order_may_leave_it_to_staff(chat, order):
    guest = await chat(order("T1001", "paid", "coat", buyer_id=None), buyer=None)
    await guest.say("cancel order T1001", "I don't remember")
    assert "Coat" not in await guest.say("Let staff check the order")
    await guest.say("yes")
    [ticket] = await guest.tickets()
    assert (ticket.details, ticket.change) == ({"order": "T1001", "verified": "no"}, None)


async def test_after_an_order_paying_and_shipping_are_about_that_order(chat, order):
    ann = await chat()
    assert "还没查到" in await ann.say("付好了")
    await ann.shopper.services.orders.import_orders([order("T1001", "paid", "coat")])

    assert "T1001" in await ann.say("已付款")
    assert "等待发货" in await ann.say("什么时候发货")
    assert "T1001" not in await ann.say("台灯什么时候发货")


@pytest.mark.parametrize(
    "texts",
    [
        ["留T6901，T6902撤了"],
        ["the coat is the keeper, cancel the other"],
        ["cancel an order", "not the coat"],
        ["cancel an order, not the coat", "T6902"],
        ["the coat is right but I ordered the hat by mistake"],
        ["cancel an order", "the one ending 02"],
        ["cancel both orders", "keep the coat, only cancel the hat"],
        ["cancel the coat", "wait, I meant the hat. The coat stays"],
        ["cancel the coat", "yes", "sorry, I do want the coat. Cancel the hat instead"],
        ["帽子那单帮我撤了吧"],
    ],
)
async def test_an_order_that_is_to_stay_is_left_alone(chat, order, texts):
    ann = await chat(order("T6901", "paid", "coat"), order("T6902", "paid", "hat"))
    await ann.say(*texts, "yes")
    assert await ann.standing() == [("cancel", "T6902")]


@pytest.mark.parametrize(
    "text",
    [
        "I ordered T6901 and T6902, and I need to cancel the wrong one",
        "I bought a coat. I bought a hat. I need to cancel one",
    ],
)
async def test_a_request_beside_several_orders_asks_which(chat, order, text):
    ann = await chat(order("T6901", "paid", "coat"), order("T6902", "paid", "hat"))
    assert "Which order do you mean" in await ann.say(text)


async def test_a_bare_name_after_a_status_asks_the_same_of_that_order(chat, order):
    ann = await chat(order("A1", "shipped", "coat"), order("A2", "shipped", "hat", tracking="ZT77"))
    assert "ZT77" in await ann.say("where is my coat", "and the hat?")


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("can somebody come and put the lamp up for me", "installation"),
        ("台灯不喜欢，你们拉回去吧", "return_refund.request"),
        ("my accountant needs paperwork for the lamp", "invoice.request"),
    ],
)
async def test_a_request_needs_no_keyword(chat, order, text, topic):
    ann = await chat(order("A1001", "delivered", "lamp"), order("A1002", "delivered", "hat"))
    await ann.say(text)
    [command] = ann.last.trace.commands
    assert (command.get("form", command["topic"]), command["order"]) == (topic, "A1001")
