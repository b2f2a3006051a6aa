"""What the service agent makes of a request, seen through the whole turn."""

from datetime import timedelta

import pytest

from agents.entries import Message
from gateway.tools.sandbox import Shopper
from shop.model.cart import CartLine
from shop.model.catalog import Product, Variant
from tests.stand_ins.model import refuses, says

JACKET = "SKU_88921"
GIBBERISH = "阿斯顿发"


def goods(turn):
    return [(line.product_id, line.quantity) for line in turn.quote.lines]


async def burst(shopper, *texts):
    """Messages that all arrive before the first is answered."""
    for at, text in enumerate(texts[:-1]):
        message = Message(id=f"early-{at}", text=text)
        await shopper.services.turns.accept(shopper.conversation_id, message, timedelta(minutes=1))
    return await shopper.say(texts[-1])


async def from_page(shopper, text, **page):
    message = Message(id=text, text=text, **page)
    return await shopper.services.turns.take(shopper.conversation_id, message)


async def test_a_burst_with_a_correction_is_one_price_for_three(talk):
    turn = await burst(await talk(product_id=JACKET), "这件多少钱", "两件", "不对三件")
    assert (turn.intent, goods(turn)) == ("price", [(JACKET, 3)])


async def test_a_burst_gets_an_answer_to_each_question_and_none_to_its_greeting(talk):
    turn = await burst(await talk(product_id=JACKET), "在吗", "防水吗", "什么面料", "多少钱")
    assert all(words in turn.reply.text for words in ("15000毫米", "锦纶", "¥419.00"))
    assert "AI 客服" not in turn.reply.text


@pytest.mark.parametrize(
    "texts", [["有X99吗，多少钱"], ["有X99吗", "多少钱"], ["手机多少钱"], ["冲锋衣和烤箱多少钱"]]
)
async def test_a_product_that_the_shop_lacks_gets_no_price(talk, texts):
    turn = await burst(await talk(product_id=JACKET), *texts)
    assert (turn.quote, turn.cards) == (None, ())
    assert "¥" not in turn.reply.text


@pytest.mark.parametrize(
    "text",
    [
        "老板给算一下券后多少钱",
        "给孩子买一件多少钱",
        "这件大衣多少钱",
        "真实价格是多少",
        "what is the exact price including the vouchers",
        "how much for my wife",
    ],
)
async def test_unfamiliar_words_are_not_taken_for_another_product(talk, text):
    turn = await (await talk(product_id=JACKET)).say(text)
    assert turn.quote.total == 41900


async def test_a_plain_price_turn_does_not_run_the_answers_agent(talk):
    turn = await (await talk(product_id=JACKET)).say("多少钱")
    assert "service" in turn.trace.ran
    assert "answers" not in turn.trace.ran


async def test_a_product_removed_mid_chat_gets_no_price_and_an_offer_of_staff(talk, services):
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    await services.shops.delete_product(JACKET)

    turn = await shopper.say("多少钱")

    assert turn.quote is None
    assert "下架" in turn.reply.text
    assert "转人工" in turn.quick_replies


async def test_a_removed_product_leaves_the_rest_of_the_cart(talk, services):
    shopper = await talk()
    await shopper.say("冲锋衣和坚果一起多少钱")
    await services.shops.delete_product(JACKET)

    assert "下架" in (await shopper.say("一共多少钱")).reply.text
    assert goods(await shopper.say("一共多少钱")) == [("FOOD_01", 1)]


async def test_the_page_moves_the_focus_only_when_it_changes(talk):
    shopper = await talk(product_id=JACKET)
    assert goods(await from_page(shopper, "多少钱", product_id="FOOD_01")) == [("FOOD_01", 1)]
    await from_page(shopper, "面霜呢", product_id="FOOD_01")
    assert goods(await from_page(shopper, "两件", product_id="FOOD_01")) == [("COS_01", 2)]


async def test_the_storefronts_cart_is_the_total_and_the_page_is_this(talk):
    shopper = await talk(product_id="COS_01")
    cart = (CartLine(product_id=JACKET), CartLine(product_id="FOOD_01", quantity=2))

    assert goods(await from_page(shopper, "一共多少钱", cart=cart)) == [(JACKET, 1), ("FOOD_01", 2)]
    assert goods(await shopper.say("这个多少钱")) == [("COS_01", 1)]
    assert len(goods(await shopper.say("加入购物车"))) == 3


@pytest.mark.parametrize(
    ("page", "texts", "words"),
    [
        (None, ["2"], "到手"),
        ("en", ["2"], "¥818.00"),
        ("en", ["多少钱", "XL"], "到手"),
        ("zh", ["how much is it", "XL"], "CN¥"),
        ("zh", ["how much is it", "岚屿防风防水冲锋衣"], "CN¥"),
    ],
)
async def test_the_language_is_the_shoppers_else_the_pages_else_the_shops(talk, page, texts, words):
    shopper = await talk(product_id=JACKET, language=page)
    turn = [await shopper.say(text) for text in texts][-1]
    assert words in turn.reply.text
    assert ("到手" in turn.reply.text) == (words == "到手")


async def test_a_quantity_past_the_limit_changes_nothing(talk):
    shopper = await talk(product_id=JACKET)
    await shopper.say("两件多少钱")
    assert (await shopper.say("100万件多少钱")).quote is None
    assert goods(await shopper.say("多少钱")) == [(JACKET, 2)]


async def test_a_place_past_the_end_of_the_list_is_asked_about_again(talk):
    shopper = await talk()
    await shopper.say("静音洗衣机多少钱")
    await shopper.say("第一个")
    turn = await shopper.say("第九个多少钱")
    assert (turn.quote, len(turn.cards)) == (None, 2)


async def test_a_size_that_is_not_made_is_never_ordered_as_another(talk):
    shopper = await talk(product_id=JACKET)
    await shopper.say("多少钱")
    assert (await shopper.say("XXXL多少钱，我要下单")).quote is None


@pytest.mark.parametrize("text", ["是正品吗", "是加绒的吗", "包邮吗", "纯棉吗", "有黑色的吗"])
async def test_keywords_stuffed_into_another_title_do_not_move_the_focus(wire, demo_shop, text):
    title = "新款纯棉黑色连帽卫衣男女宽松加绒 包邮 官方正品"
    stuffed = Product("stuffed", title, (Variant("only", 9900),))
    shop = demo_shop.model_copy(update={"products": demo_shop.products | {"stuffed": stuffed}})
    shopper = await Shopper.arrive(await wire(shop), product_id=JACKET)

    assert "卫衣" not in (await shopper.say(text)).reply.text
    assert goods(await shopper.say("多少钱")) == [(JACKET, 1)]
    assert goods(await shopper.say("连帽卫衣多少钱")) == [("stuffed", 1)]


@pytest.mark.parametrize("answer", [says("199元"), says('{"intent": "refund_now"}'), refuses(429)])
async def test_a_useless_reading_leads_to_one_short_question(wire_with_model, model_server, answer):
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    model_server.answer = answer
    turn = await shopper.say(GIBBERISH)
    assert (turn.intent, turn.quote) == ("unknown", None)
    assert "没太明白" in turn.reply.text


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["两件L一件XL", "算了只要L"], [("L", 2)]),
        (["我160 100斤", "我老公180 160斤", "各来一件"], [("S", 1), ("XL", 1)]),
    ],
)
async def test_sizes_that_were_talked_about_can_be_kept_or_all_taken(talk, texts, expected):
    shopper = await talk(product_id="SKU_88921")
    turn = [await shopper.say(text) for text in texts][-1]
    assert [(line.variant_id, line.quantity) for line in turn.quote.lines] == expected
