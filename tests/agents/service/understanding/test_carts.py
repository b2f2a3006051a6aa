"""The goods that are quoted are those that were asked for, with no model."""

from pathlib import Path

import pytest
from pydantic import TypeAdapter

from agents.commands import Command, label_of
from agents.service.variants import options_of
from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder

JACKET, FLEECE, TEE, SOCKS, BOOTS = (f"SKU_8892{n}" for n in (1, 2, 3, 4, 6))
NUTS, TEA, OATS, HAWTHORN = (f"FOOD_0{n}" for n in range(1, 5))
COMMAND = TypeAdapter(Command)
CYCLES = Path(__file__).with_name("cycles")
KITCHEN, PETS = (Path(__file__).parents[4] / "benchmarks/shops" / n for n in ("kitchen", "pets"))


def goods(turn):
    lines = turn.quote.lines if turn.quote else []
    return {f"{line.product_id} {line.variant}".strip(): line.quantity for line in lines}


async def after(shopper, texts):
    return [await shopper.say(text) for text in texts.split("|")][-1]


@pytest.fixture
async def cycles(wire):
    services = await wire(read_folder(CYCLES).shop)
    return lambda page: Shopper.arrive(services, product_id=page)


@pytest.mark.parametrize(
    ("page", "texts", "expected"),
    [
        (None, "冲锋衣和坚果各一件|坚果不要了，冲锋衣改成两件", {f"{JACKET} S": 2}),
        (None, "冲锋衣和坚果各一件|坚果不要了冲锋衣改成两件", {f"{JACKET} S": 2}),
        (None, "冲锋衣和坚果各一件|remove the nuts and make the jacket 2", {f"{JACKET} S": 2}),
        (FLEECE, "那就要燕麦色L码，下单", {f"{FLEECE} L": 1}),
        (BOOTS, "我要这双，袜子家里有就不买了", {f"{BOOTS} 38": 1}),
        (NUTS, "买三盒，再来两袋麦片一个山楂", {NUTS: 3, OATS: 2, HAWTHORN: 1}),
        (JACKET, "M码的多少钱|不要M了，要L|下单", {f"{JACKET} L": 1}),
        (JACKET, "M码来两件|不要M了，要L", {f"{JACKET} L": 2}),
        (JACKET, "M码的多少钱|换大一号的", {f"{JACKET} L": 1}),
        (JACKET, "L码的多少钱|太大了，换M", {f"{JACKET} M": 1}),
        (None, "冲锋衣防水吗，坚果多少钱", {NUTS: 1}),
        (TEE, "黑色L三件|其中一件换成白色", {f"{TEE} 黑色 / L": 2, f"{TEE} 白色 / L": 1}),
        (TEE, "黑色L三件|一件改白色", {f"{TEE} 黑色 / L": 2, f"{TEE} 白色 / L": 1}),
        (TEE, "黑色L四件|一半换成白色", {f"{TEE} 黑色 / L": 2, f"{TEE} 白色 / L": 2}),
        (TEE, "黑色L三件|make one white", {f"{TEE} Black / L": 2, f"{TEE} White / L": 1}),
        (TEE, "黑色L两件，白色L一件|三件全要蓝色", {f"{TEE} 蓝色 / L": 3}),
        (NUTS, "来三盒|其中一盒换成燕麦片", {NUTS: 2, OATS: 1}),
        (NUTS, "来三盒|花茶也要这么多", {NUTS: 3, TEA: 3}),
        (NUTS, "来五盒|2 less", {NUTS: 3}),
        (JACKET, "我穿XL 买一件多少钱", {f"{JACKET} XL": 1}),
        (JACKET, "two jackets, M and L", {f"{JACKET} M": 1, f"{JACKET} L": 1}),
        (JACKET, "M for me, XL for my dad", {f"{JACKET} M": 1, f"{JACKET} XL": 1}),
        (JACKET, "two in L for our hiking trip", {f"{JACKET} L": 2}),
        (JACKET, "L码来一件|枫叶红口红", {f"{JACKET} L": 1, "COS_03 枫叶红": 1}),
        (NUTS, "来四盒|减半吧", {NUTS: 2}),
        (NUTS, "来两盒|double it", {NUTS: 4}),
        (JACKET, "L码来一件|add the fleece in the same size", {f"{JACKET} L": 1, f"{FLEECE} L": 1}),
        (JACKET, "L码来一件|换成抓绒衣", {f"{FLEECE} L": 1}),
        (None, "两盒坚果一罐花茶|花茶只要一罐", {NUTS: 2, TEA: 1}),
    ],
)
async def test_each_clause_edits_its_own_goods(talk, page, texts, expected):
    assert goods(await after(await talk(product_id=page), texts)) == expected


@pytest.mark.parametrize(
    ("page", "texts", "expected"),
    [
        (None, "how much is the Cabin shirt", {"cabin S": 1}),
        ("tube", "I need 3 of the 700x28 with the 60mm valve", {"tube 700x28-32 / 60mm": 3}),
        (None, "I'll take the Bar Tape in Celeste", {"tape Celeste": 1}),
        ("wash18", "16套的那款呢", {"wash16": 1}),
        ("bag", "size 7 please", {}),
        ("bag", "改成37", {}),
        ("shoes", "size 10|I'll take them", {}),
        ("tape", "I'll take 2 black, they're going on my old Heron", {"tape Black": 2}),
    ],
)
async def test_a_products_own_options_come_before_other_titles(cycles, page, texts, expected):
    assert goods(await after(await cycles(page), texts)) == expected


@pytest.mark.parametrize(
    ("page", "texts", "words"),
    [
        ("bag", "size 7 please", "has no sizes"),
        ("heron", "Is this available in 54cm?|what about 47?", "47 cm"),
        ("shoes", "size 10|I'll take them", "7 and 9"),
    ],
)
async def test_a_size_is_answered_as_a_size(cycles, page, texts, words):
    turn = await after(await cycles(page), texts)
    assert (words in turn.reply.text, turn.quote) == (True, None)


@pytest.mark.parametrize("folder", [KITCHEN, PETS], ids=["kitchen", "pets"])
async def test_every_product_can_be_ordered_by_its_title_and_options(wire, folder):
    shop = read_folder(folder).shop
    services, wrong = await wire(shop), []
    for product in shop.products.values():
        variant = next((v for v in reversed(product.variants) if v.stock != 0), None)
        chosen = [variant.options[name] for name in options_of(product)] if variant else []
        text = f"I'll take the {product.title}" + " in " * bool(chosen) + ", size ".join(chosen)
        turn = await (await Shopper.arrive(services)).say(text)
        if variant and goods(turn) != {f"{product.id} {variant.name}".strip(): 1}:
            wrong.append((text, goods(turn)))
    assert wrong == []


async def test_in_doubt_the_readings_are_buttons_and_nothing_is_quoted(talk):
    shopper = await talk(product_id=JACKET)
    doubt = await after(shopper, "L码来一件|坚果多少钱|下单")
    assert (doubt.quote, len(doubt.quick_replies)) == (None, 3)
    assert (await shopper.say("下单")).quote is None
    pressed = await shopper.say(doubt.quick_replies[1])
    assert (goods(pressed), bool(pressed.quote.checkout_url)) == ({f"{JACKET} L": 1}, True)


async def test_the_answer_to_which_size_goes_on_to_checkout(talk):
    turn = await after(await talk(product_id=JACKET), "I'll take it|large please")
    assert (goods(turn), turn.quote.checkout_url in turn.reply.text) == (
        {f"{JACKET} L": 1},
        True,
    )


async def test_requests_are_answered_in_the_order_asked(talk):
    first = (await (await talk(product_id=JACKET)).say("多少钱，什么面料")).reply.text
    second = (await (await talk(product_id=JACKET)).say("什么面料，多少钱")).reply.text
    assert first.index("¥") < first.index("锦纶")
    assert second.index("¥") > second.index("锦纶")


@pytest.mark.parametrize(
    "text",
    ["I don't want to talk to a human", "¿Cuánto cuesta el teléfono?", "[买家确认收货，交易成功]"],
)
async def test_what_asks_for_nothing_of_ours_gets_no_quote_and_no_staff(talk, text):
    turn = await (await talk(product_id=JACKET)).say(text)
    assert (turn.quote, turn.owner) == (None, "ai")


@pytest.mark.parametrize(
    "text", ["闻到很浓的煤气味", "机器冒烟了，多少钱能修", "it gave me an electric shock"]
)
async def test_a_report_of_danger_gets_a_safety_line_and_staff_and_no_pitch(talk, text):
    turn = await (await talk(product_id="WM_04")).say(text)
    assert turn.reply.text.startswith(("安全第一", "Your safety"))
    assert (turn.owner, turn.quote, turn.cards) == ("staff", None, ())


async def test_a_question_about_safety_is_only_a_question(talk):
    assert (await (await talk(product_id="WM_04")).say("会不会漏电")).owner == "ai"


async def test_taking_back_a_wait_takes_back_its_concession(talk):
    shopper = await talk(product_id=JACKET, tags=[])
    traded = await after(shopper, "L码便宜点|我可以等7天，再便宜点")
    turn = await shopper.say("我不等了，明天就要")
    assert (turn.intent, turn.quote.total > traded.quote.total) == ("bargain", True)


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("多少钱，包邮吗", {"price.total", "shipping.fee"}),
        ("到手多少 包邮不", {"price.total", "shipping.fee"}),
        ("这个多少钱能开发票吗", {"price.total", "invoice.policy"}),
        ("防水吗，多少钱，几天到", {"product.attribute", "price.total", "shipping.time"}),
        ("How much is it and do you ship to Canada?", {"price.total", "shipping.region"}),
        ("你好，多少钱，谢谢", {"price.total"}),
        ("不用转人工，多少钱", {"price.total"}),
        ("已经下单了，我的快递到哪了", {"order_status.where"}),
        ("make it 85 and we have a deal", {"bargain.less"}),
    ],
)
async def test_every_request_of_a_message_is_a_command_and_no_more(talk, text, labels):
    commands = (await (await talk(product_id=JACKET)).say(text)).trace.commands
    assert {".".join(label_of(COMMAND.validate_python(each))) for each in commands} == labels


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("3 navy 12 oz|and the kitchen scale", {"Navy/12 oz": 3, "pinpoint-kitchen-scale": 1}),
        ("3 navy 12 oz|and 1 cream", {"Navy/12 oz": 3, "Cream/12 oz": 1}),
        ("6 navy 12 oz|cut it to 4", {"Navy/12 oz": 4}),
        ("2 navy 12 oz|cream not navy", {"Cream/12 oz": 2}),
        ("2 navy 12 oz|not navy, cream", {"Cream/12 oz": 2}),
        ("2 navy 12 oz|one of them should be cream", {"Navy/12 oz": 1, "Cream/12 oz": 1}),
        ("navy 12 oz x2... sorry x3", {"Navy/12 oz": 3}),
        ("3 of the 12 oz, two navy and one cream", {"Navy/12 oz": 2, "Cream/12 oz": 1}),
        ("2 navy 12 oz|that's all", {"Navy/12 oz": 2}),
    ],
)
async def test_everyday_edits_in_another_shop(wire, texts, expected):
    services = await wire(read_folder(KITCHEN).shop)
    turn = await after(await Shopper.arrive(services, product_id="harbor-mug"), texts)
    named = {x.variant_id if x.variant else x.product_id: x.quantity for x in turn.quote.lines}
    assert named == expected


@pytest.mark.parametrize(
    ("page", "text", "quantity"),
    [("line-cook-clogs", "a pair of these in black 10", 1), ("harbor-mug", "a pair of these", 2)],
)
async def test_a_pair_is_one_of_goods_that_come_in_pairs(wire, page, text, quantity):
    services = await wire(read_folder(KITCHEN).shop)
    turn = await (await Shopper.arrive(services, product_id=page)).say(text)
    assert list(goods(turn).values()) == [quantity]
