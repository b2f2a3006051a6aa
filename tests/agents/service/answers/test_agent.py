"""Orders, tickets, handoffs and grounded answers, seen through the whole turn."""

from datetime import timedelta
from pathlib import Path

import pytest
import yaml

import agents.service
from gateway.tools.sandbox import Shopper
from shop.orders.reports import Report, SoldLine
from tests.stand_ins.model import refuses

JACKET = "SKU_88921"
ABOUT = {"conversation_id", "buyer_id"}  # every effect has these


async def place(services, order_id, buyer_id, status="paid", **fields):
    report = Report(status=status, buyer_id=buyer_id, lines=[SoldLine(product_id=JACKET)], **fields)
    await services.orders.update(order_id, report)


async def effects(services, kind):
    now = services.clock()
    leases = await services.store.lease(now, now + timedelta(minutes=1), 100)
    found = [lease.work.data for lease in leases if lease.work.kind == kind]
    return [{name: data[name] for name in data.keys() - ABOUT} for data in found]


async def test_a_buyer_is_told_where_their_order_is(talk, services):
    await place(services, "T1001", "ann", "shipped", carrier="中通", tracking="ZT778899")
    turn = await (await talk(buyer_id="ann")).say("我的快递到哪了")
    assert all(words in turn.reply.text for words in ("T1001", "已发货", "ZT778899"))


@pytest.mark.parametrize("asking", ["订单{}到哪了", "取消订单{}", "订单{}申请价保"])
async def test_another_buyers_order_is_answered_as_an_unknown_one(talk, services, asking):
    await place(services, "T20270001", "ann", "shipped", tracking="ZT778899")

    theirs = await (await talk(buyer_id="bob")).say(asking.format("T20270001"))
    nobodys = await (await talk(buyer_id="bob")).say(asking.format("T20270002"))

    assert (theirs.reply.text, theirs.owner) == (nobodys.reply.text, nobodys.owner)


async def test_a_guest_is_told_to_sign_in_even_for_an_order_with_no_buyer(talk, services):
    await place(services, "T20270001", None, "shipped", tracking="ZT778899")
    text = (await (await talk()).say("订单T20270001到哪了")).reply.text
    assert "登录" in text
    assert "ZT778899" not in text


async def test_an_address_change_is_collected_then_requested_not_done(talk, services):
    await place(services, "T1001", "ann")
    await place(services, "T1002", "ann")
    shopper = await talk(buyer_id="ann")

    taps = (await shopper.say("我要改地址")).quick_replies
    await shopper.say(next(tap for tap in taps if "T1002" in tap))
    turn = await shopper.say("上海市示例路8号 13800000000")

    assert "订单 T1002 的改地址申请已转给客服" in turn.reply.text
    assert await effects(services, "ticket") == [
        {
            "topic": "order_change.address",
            "summary": "我要改地址",
            "details": {
                "order": "T1002",
                "verified": "yes",
                "address": "上海市示例路8号 13800000000",
            },
        }
    ]


@pytest.mark.parametrize("leaving", ["算了不用了", "坚果多少钱", "包邮吗"])
async def test_a_shopper_who_changes_the_subject_is_not_trapped(talk, services, leaving):
    await place(services, "T1001", "ann")
    shopper = await talk(buyer_id="ann")
    assert "新的收货地址" in (await shopper.say("我要改地址")).reply.text

    turn = await shopper.say(leaving)

    assert turn.intent != "order_change"
    assert await effects(services, "ticket") == []


async def test_hurrying_an_order_opens_a_ticket(talk, services):
    await place(services, "T1001", "ann")
    await (await talk(buyer_id="ann")).say("帮我催一下发货")
    [ticket] = await effects(services, "ticket")
    assert (ticket["topic"], ticket["details"]) == ("order_status.hurry", {"order": "T1001"})


async def test_cancelling_a_shipped_order_is_for_staff(talk, services):
    await place(services, "T1001", "ann", "shipped")
    turn = await (await talk(buyer_id="ann")).say("我要取消订单")
    assert turn.owner == "staff"
    assert "已经发出" in turn.reply.text


async def test_an_angry_shopper_gets_an_apology_and_help_and_then_a_person(talk):
    shopper = await talk(product_id=JACKET)

    first = await shopper.say("我的订单怎么还不发货，搞什么啊")
    assert (first.owner, first.quote, first.cards) == ("ai", None, ())
    assert first.reply.text.startswith("很抱歉")

    second = await shopper.say("烦死了，破衣服，赶紧给我退钱")
    assert second.owner == "staff"


async def test_an_angry_shopper_gets_the_price_without_the_pitch(talk, demo_shop):
    turn = await (await talk(product_id=JACKET)).say("到底多少钱啊，磨磨唧唧的烦死了")
    assert turn.quote.total == 41900
    assert turn.reply.text.startswith("很抱歉")
    assert not any(point in turn.reply.text for point in demo_shop.products[JACKET].selling_points)


async def test_an_errand_waits_through_an_ok(talk, services):
    await place(services, "T1001", "ann")
    shopper = await talk(buyer_id="ann")
    for text in ("我要退货", "好的", "不想要了"):
        await shopper.say(text)
    [ticket] = await effects(services, "ticket")
    assert ticket["details"] == {"order": "T1001", "verified": "yes", "reason": "不想要了"}


async def test_failures_to_understand_count_only_in_a_row(talk):
    shopper = await talk(product_id=JACKET)
    turns = [await shopper.say(text) for text in ("阿斯顿发", "多少钱", "阿斯顿发")]
    assert [turn.owner for turn in turns] == ["ai"] * 3


async def test_asking_for_a_person_needs_no_model_and_does_not_fire_again(
    wire_with_model, model_server
):
    model_server.answer = refuses(500)
    services = await wire_with_model()
    shopper = await Shopper.arrive(services, product_id=JACKET)

    handed = await shopper.say("转人工")
    await services.desk.handoffs.set_owner(shopper.conversation_id, "ai", "mei")
    turn = await shopper.say("有M码吗")

    assert (handed.owner, len(handed.reply.text.splitlines())) == ("staff", 1)
    assert turn.owner == "ai"
    assert "M 有货" in turn.reply.text


async def test_a_question_with_no_fact_is_recorded(talk, services):
    turn = await (await talk(product_id=JACKET)).say("这件防紫外线吗")
    assert "转人工" in turn.quick_replies
    assert await effects(services, "unanswered") == [
        {"text": "这件防紫外线吗", "product_id": JACKET}
    ]


async def test_stock_is_the_live_figure(talk, services):
    await services.shops.patch_product(JACKET, variant_id="M", stock=0)
    await services.shops.patch_product(JACKET, variant_id="L", stock=2)
    shopper = await talk(product_id=JACKET)

    assert "M 暂时缺货" in (await shopper.say("有M码吗")).reply.text
    assert "库存是 2 件" in (await shopper.say("L码有5件现货吗")).reply.text


async def test_the_merchants_own_answer_joins_another_roles(talk):
    turn = await (await talk(product_id=JACKET)).say("优惠可以叠加吗")
    assert turn.quote.total == 41900
    assert "在各自适用的商品上可以叠加" in turn.reply.text


async def test_an_article_about_one_product_is_no_answer_about_another(talk):
    jacket = await (await talk(product_id=JACKET)).say("怎么洗")
    nuts = await (await talk(product_id="FOOD_01")).say("怎么洗")
    assert "拉好拉链" in jacket.reply.text
    assert "没有查到" in nuts.reply.text


def test_both_languages_have_every_template():
    folder = Path(agents.service.__file__).with_name("templates")
    zh, en = (yaml.safe_load((folder / f"{name}.yaml").read_bytes()) for name in ("zh", "en"))
    assert zh.keys() == en.keys()


async def test_after_an_order_paying_and_shipping_are_about_that_order(talk, services):
    shopper = await talk(buyer_id="ann", product_id=JACKET)
    assert "还没查到" in (await shopper.say("付好了")).reply.text
    await place(services, "T1001", "ann")

    paid, when = await shopper.say("已付款"), await shopper.say("什么时候发货")

    assert (paid.quote, "T1001" in paid.reply.text) == (None, True)
    assert all(words in when.reply.text for words in ("T1001", "等待发货", "48小时"))
    assert "T1001" not in (await shopper.say("坚果什么时候发货")).reply.text


@pytest.mark.parametrize("limit", ["guest_tickets", "guest_daily_tickets"])
async def test_a_request_that_the_desk_would_refuse_is_not_called_passed_on(wire, limit):
    services = await wire(**{limit: 0})
    turn = await (await Shopper.arrive(services)).say("取消订单T20270001")

    assert "没有提交成功" in turn.reply.text
    assert "已转给" not in turn.reply.text
    assert await effects(services, "ticket") == []


@pytest.mark.parametrize(
    ("days", "text", "owner"),
    [
        (7, "我要退货", "ai"),
        (8, "我要退货", "staff"),
        (8, "衣服破了个洞", "ai"),
        (16, "衣服破了个洞", "staff"),
    ],
)
async def test_a_return_past_the_policys_period_is_for_staff(
    talk, services, clock, days, text, owner
):
    await place(services, "T1001", "ann", "delivered")
    clock.advance(days=days)
    turn = await (await talk(buyer_id="ann")).say(text)

    assert turn.owner == owner
    assert ("签收已超过" in turn.reply.text) == (owner == "staff")
    assert turn.reply.text.count("签收后") == 1


@pytest.mark.parametrize(
    "text",
    [
        "吊牌没了，能不能给我破个例",
        "钱退我，货我就不退了行不行",
        "any chance you could make an exception?",
    ],
)
async def test_an_exception_to_a_policy_is_for_staff(talk, text):
    shopper = await talk(product_id=JACKET)
    await shopper.say("退货政策是什么")
    turn = await shopper.say(text)
    assert (turn.owner, turn.quote) == ("staff", None)


async def test_a_plea_about_the_price_is_bargaining(talk):
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    turn = await shopper.say("就不能通融一下吗")
    assert (turn.owner, turn.intent) == ("ai", "bargain")


@pytest.mark.parametrize(
    "text",
    [
        "what's it made of?",
        "tell me about it",
        "how is it different from the fleece",
        "can I return it",
    ],
)
async def test_facts_in_the_shops_language_are_said_to_be_so(wire, demo_shop, text):
    services = await wire(demo_shop.model_copy(update={"translations": {}}))
    shopper = await Shopper.arrive(services, product_id=JACKET)
    assert "own language" in (await shopper.say(text)).reply.text


async def test_a_word_for_an_aspect_beside_a_name_is_no_second_product(talk):
    shopper = await talk()
    await shopper.say("recommend a washing machine")
    assert (
        "Warranty: 3 years"
        in (await shopper.say("what's the warranty on the first one")).reply.text
    )


@pytest.mark.parametrize(
    ("page", "texts", "words"),
    [
        (JACKET, ["发什么快递", "我在新疆"], "新疆可以送到"),
        (JACKET, ["is shipping free", "never mind, Shanghai"], "Shanghai"),
        (JACKET, ["拉链是YKK的吗"], "没有查到"),
        (JACKET, ["有其他颜色吗"], "岩灰色"),
        (None, ["有没有零食"], "每日坚果"),
        (None, ["有没有乐器", "山楂条和坚果各来两包"], "谷雨集山楂条 ×2"),
    ],
)
async def test_the_reply_is_to_what_was_asked(talk, page, texts, words):
    shopper = await talk(product_id=page)
    assert words in [await shopper.say(text) for text in texts][-1].reply.text


async def test_a_question_that_names_nothing_gets_no_yes_before_the_list(talk):
    shopper = await talk()
    await shopper.say("推荐一款洗衣机")
    assert not (await shopper.say("有现货吗")).reply.text.startswith("有的")


async def test_not_wanting_it_after_asking_where_it_is_cancels_the_order(talk, services):
    await place(services, "T1001", "ann")
    shopper = await talk(buyer_id="ann")
    await shopper.say("我的订单到哪了")
    assert "T1001 的取消申请" in (await shopper.say("我不要了")).reply.text


async def test_what_is_not_found_is_admitted_with_the_products_key_facts(talk):
    text = (await (await talk(product_id=JACKET)).say("这件防紫外线吗")).reply.text
    assert all(words in text for words in ("没有查到", "三层压胶", "人工"))


async def test_a_review_is_quoted_as_a_buyers_words(talk):
    text = (await (await talk(product_id="SKU_88922")).say("这件衣服会起球吗")).reply.text
    assert "买家" in text
    assert "没起球" in text


async def test_a_question_that_only_sounds_like_paying_is_listed_as_unanswered(talk, services):
    assert "没有查到" in (await (await talk(product_id=JACKET)).say("可以写贺卡吗")).reply.text
    assert [each["text"] for each in await effects(services, "unanswered")] == ["可以写贺卡吗"]
