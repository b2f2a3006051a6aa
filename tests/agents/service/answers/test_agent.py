"""Handoffs and grounded answers, seen through the whole turn."""

from datetime import timedelta

import pytest

from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import refuses

JACKET = "SKU_88921"
ABOUT = {"conversation_id", "buyer_id"}  # every effect has these


async def effects(services, kind):
    now = services.clock()
    leases = await services.store.lease(now, now + timedelta(minutes=1), 100)
    found = [lease.work.data for lease in leases if lease.work.kind == kind]
    return [{name: data[name] for name in data.keys() - ABOUT} for data in found]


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
