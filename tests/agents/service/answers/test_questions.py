"""Questions about goods and the shop, seen through the whole turn, with no model."""

from functools import partial
from pathlib import Path

import pytest

from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder
from shop.model.knowledge import Article

HOMEWARE = Path(__file__).with_name("homeware")
MISSED = ("could not find", "没有查到")


@pytest.fixture
async def homeware(wire):
    return await wire(read_folder(HOMEWARE).shop)


@pytest.fixture
def ask(homeware):
    return partial(last_turn, homeware)


async def last_turn(services, page, texts):
    """Say each of the `|`-separated texts on this page, and return the last turn."""
    shopper = await Shopper.arrive(services, product_id=page)
    return [await shopper.say(text) for text in texts.split("|")][-1]


def is_missed(turn):
    return any(words in turn.reply.text for words in MISSED)


@pytest.mark.parametrize(
    ("page", "texts", "fact"),
    [
        ("filter", "买这个有什么赠品", "保温杯"),
        ("filter", "安装多少钱", "80元"),
        ("filter", "净重多少", "7千克"),
        ("filter", "显示E0咋回事", "传感器"),
        ("pot", "Can I return a sale item?", "Sale items cannot"),
        ("pot", "how much is engraving", "$12"),
        ("pot", "do students get a discount", "10% off"),
        ("pot", "what's the lid made of", "tempered glass"),
        ("pot", "is the lid included|how heavy is it", "6 lbs"),
        ("pot", "do i need to buy a lid|how much does it hold", "8 quarts"),
        ("pot", "what about the lid, is it glass", "tempered glass"),
        ("torch", "good for a shed?", "for the shed"),
        ("torch", "and the cord length", "12 inches"),
        ("torch", "what batteries|how long do they last", "40 hours"),
        (None, "Do you sell gift cards?", "Yes; they are at https://shop.example/gift-cards?from"),
        (None, "do u do gift cards", "https://shop.example/gift-cards"),
        (None, "who delivers", "UPS"),
        (None, "can you deliver to a po box", "cannot deliver"),
        (None, "can i exchange it? and who pays the postage", "$9"),
        (None, "how much is shipping to alaska", "$31.00"),
        (None, "do you ship to texas", "we deliver to Texas"),
        (None, "你们人工几点下班", "18:00"),
    ],
)
async def test_a_question_gets_its_fact_and_no_quote(ask, page, texts, fact):
    turn = await ask(page, texts)
    assert fact in turn.reply.text
    assert (turn.quote, turn.owner, is_missed(turn)) == (None, "ai", False)
    assert [card.product_id for card in turn.cards] in ([], [page])


@pytest.mark.parametrize(
    ("page", "text", "wrong"),
    [
        ("filter", "换一套滤芯多少钱", "900"),
        ("filter", "能出多少度的水", "传感器"),
        ("filter", "废水比是多少", "900"),
        ("filter", "可以写贺卡吗", "Visa"),
        ("filter", "要插卡吗", "Visa"),
        ("pot", "any chance it warps", "order number"),
        ("torch", "how many lumens", "$25"),
    ],
)
async def test_what_the_shop_does_not_say_is_admitted(ask, page, text, wrong):
    turn = await ask(page, text)
    assert (turn.quote, is_missed(turn)) == (None, True)
    assert wrong not in turn.reply.text


async def test_a_fact_in_a_long_title_is_given_as_the_closest(ask):
    assert "相关的是：全身水洗。" in (await ask("filter", "能水洗吗")).reply.text


async def test_the_origin_of_the_tea(services):
    assert "广西" in (await last_turn(services, "FOOD_02", "哪儿产的")).reply.text


async def test_a_washing_machine_in_a_question_on_care_is_no_product(services):
    turn = await last_turn(services, "SKU_88921", "能丢洗衣机吗")
    assert "轻柔机洗" in turn.reply.text
    assert [card.product_id for card in turn.cards] == ["SKU_88921"]


@pytest.mark.parametrize("text", ["闻到很浓的煤气味", "机器冒烟了"])
async def test_danger_gets_a_safety_line_and_staff(ask, text):
    turn = await ask("filter", text)
    assert (turn.reply.text[:4], turn.owner, turn.quote) == ("安全第一", "staff", None)


@pytest.mark.parametrize("text", ["多少钱", "介绍一下", "到手价是935吗", "防辐射吗"])
async def test_a_price_in_a_description_is_never_repeated(ask, text):
    assert "935" not in (await ask("filter", text)).reply.text


async def test_every_wording_of_the_faq_gets_its_answer(services, demo_shop):
    faq = [each for each in demo_shop.articles if not each.source.startswith("policies/")]
    asked = [(wording, article.answer) for article in faq for wording in article.questions]
    replies = [(await last_turn(services, None, wording)).reply.text for wording, _ in asked]

    assert len(asked) > 50
    assert [each for each, reply in zip(asked, replies, strict=True) if each[1] not in reply] == []


@pytest.mark.parametrize("text", ["能不能礼品包装", "可以礼品包装吗", "礼品包装怎么收费"])
async def test_an_answer_by_staff_serves_other_wordings(wire, demo_shop, text):
    article = Article(questions=("能不能礼品包装",), answer="可以，每件收5元。", source="desk")
    shop = demo_shop.model_copy(update={"articles": (*demo_shop.articles, article)})
    assert (await last_turn(await wire(shop), None, text)).reply.text == article.answer


async def test_a_backorder_is_one_until_stock_is_counted(ask, homeware):
    assert "on backorder" in (await ask("reel", "is it in stock")).reply.text
    [variant] = homeware.shops.current.products["reel"].variants
    await homeware.shops.patch_product("reel", variant_id=variant.id, stock=4)
    assert "backorder" not in (await ask("reel", "is it in stock")).reply.text


@pytest.mark.parametrize("text", ["show me a picture", "can i see a photo", "发张图看看"])
async def test_a_request_for_a_picture_gets_the_card(ask, text):
    assert [card.product_id for card in (await ask("pot", text)).cards] == ["pot"]


@pytest.mark.parametrize("text", ["show me the fleece", "can I see the fleece?", "给我看看抓绒衣"])
async def test_so_does_a_request_to_see_a_product(talk, text):
    turn = await (await talk()).say(text)
    assert (len(turn.cards), turn.quote, turn.trace.commands[0]["topic"]) == (
        1,
        None,
        "product.show",
    )


async def test_two_questions_get_two_answers(ask):
    text = (await ask("pot", "how heavy is it? and do you take paypal?")).reply.text
    assert all(fact in text for fact in ("6 lbs", "PayPal"))


async def test_half_an_answer_admits_the_other_half_in_one_line(ask):
    lines = (await ask("pot", "is it nonstick? how heavy is it?")).reply.text.splitlines()
    assert ["6 lbs" in lines[0], "rest of your question" in lines[1], len(lines)] == [True, True, 3]


async def test_a_price_and_a_fact_in_one_clause(ask):
    turn = await ask("pot", "price and weight?")
    assert (turn.quote.total >= 8000, "6 lbs" in turn.reply.text) == (True, True)


async def test_how_much_after_a_question_on_shipping_asks_for_no_product(ask):
    text = (await ask(None, "do you ship to canada, how much")).reply.text
    assert ("$18.00" in text, "product" in text) == (True, False)


async def test_asking_whether_one_could_cancel_opens_no_request(ask):
    text = (await ask(None, "can i cancel after ordering")).reply.text
    assert text == "You can cancel within 2 hours of ordering."


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("tell me about the jacket", "Underarm zips"),
        ("冲锋衣评价怎么样", "3 条评价"),
        ("冲锋衣防水怎么样", "静水压"),
    ],
)
async def test_naming_the_product_does_not_narrow_a_general_question(talk, text, said):
    assert said in (await (await talk()).say(text)).reply.text


@pytest.mark.parametrize(
    "texts", ["compare the jacket and the fleece", "推荐一台洗衣机|compare the first two"]
)
async def test_goods_to_compare_are_not_ordered(services, texts):
    turn = await last_turn(services, None, texts)
    assert "how they compare" in turn.reply.text
    assert turn.quote is None
