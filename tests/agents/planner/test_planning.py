from datetime import timedelta
from pathlib import Path

import pytest

from agents.entries import Message
from gateway.tools.sandbox import Shopper
from shop.files.folder import read_folder
from shop.model.catalog import Product, Variant

OPENING = "给爸妈买台3000元以内、噪音小的洗衣机，周末送到老家，别买延保"
QUIET = "推荐一台安静的洗衣机，3000以内，送到成都"


def shown(turn):
    return [(card.product_id, card.total) for card in turn.cards]


def ids(turn):
    return [card.product_id for card in turn.cards]


def steps(turn):
    always = {"plan.brief", "plan.market", "plan.shortlist", "plan.adviser"}
    return {name for name in turn.trace.ran if name.startswith("plan.")} - always


def link(turn):
    return turn.quote and (turn.quote.checkout_url or turn.quote.token)


async def after(shopper, *texts):
    return [await shopper.say(text) for text in texts][-1]


@pytest.fixture
async def clothier(wire):
    reading = read_folder(Path(__file__).with_name("clothier"))
    return await Shopper.arrive(await wire(reading.shop))


async def test_from_one_sentence_to_an_order(talk, services):
    shopper = await talk()
    turn = await shopper.say(OPENING)
    assert (turn.intent, turn.cards) == ("recommend", ())
    assert "老家在哪个城市" in turn.reply.text
    assert turn.plan["constraints"] == [
        {"kind": "goods", "label": "洗衣机"},
        {"kind": "budget", "least": 0, "most": 300_000},
        {"kind": "want", "label": "安静"},
        {"kind": "without", "label": "延保"},
        {"kind": "address", "label": "老家"},
        {"kind": "deadline", "date": "2027-03-14"},
    ]

    turn = await shopper.say("成都")
    assert shown(turn) == [("WM_05", 279_900), ("WM_04", 239_900), ("WM_03", 199_900)]
    assert "噪音 48分贝；3 条评价平均 4.7 分，2 条提到安静" in turn.reply.text
    assert "checks" not in turn.plan

    turn = await shopper.say("预算改成3500")
    assert shown(turn) == [("WM_07", 339_900), ("WM_06", 319_900), ("WM_05", 279_900)]
    assert (turn.intent, turn.plan["version"], steps(turn)) == ("recommend", 3, {"plan.search"})
    assert "价格、评价、配送仍然有效" in turn.reply.text

    turn = await shopper.say("刚才那台呢")
    assert (ids(turn), turn.plan["version"]) == (["WM_05", "WM_04", "WM_03"], 3)

    turn = await shopper.say("就第一台吧")
    assert (turn.quote.total, link(turn)) == (279_900, None)
    assert turn.plan["checks"] == {"price": "ok", "reviews": "ok", "delivery": "ok"}

    turn = await shopper.say("确认")
    assert turn.quote.checkout_url in turn.reply.text
    order = await services.orders.redeem("order-1", turn.quote.token)
    assert ([line.product_id for line in order.lines], order.quote.unverified) == (["WM_05"], ())


async def test_apparel_with_only_options_and_tags(clothier):
    turn = await clothier.say(
        "Get my dad a warm black jacket in size M under $150, delivered to my parents "
        "by the weekend, no leather"
    )
    assert turn.quick_replies == ("Deliver to United States", "Deliver to Canada")
    assert "don't know that place" in (await clothier.say("Denver")).reply.text
    assert shown(await clothier.say("US")) == [("fell", 10_300)]  # moor's 145 is 153 delivered
    turn = await clothier.say("make it 200")
    assert shown(turn) == [("tarn", 18_000), ("moor", 15_300), ("fell", 10_300)]
    assert ids(await clothier.say("what about the earlier one")) == ["fell"]
    assert "Fell Fleece Jacket (Black / M)" in (await clothier.say("I'll take it")).reply.text
    assert link(await clothier.say("yes"))


async def test_another_size_keeps_the_wanted_colour(clothier):
    await clothier.say("Recommend a recycled black jacket, deliver to the US")
    turn = await clothier.say("I'll take the first one in L")
    assert turn.quote.lines[0].variant == "Black / L"


async def test_a_new_address_reruns_delivery_alone(talk):
    turn = await after(await talk(), QUIET, "改送到拉萨")
    assert steps(turn) == {"plan.delivery"}
    assert "这次只查了配送" in turn.reply.text
    assert "3月15日前送到拉萨" in turn.reply.text


async def test_a_plain_price_turn_meets_no_planner(talk):
    turn = await (await talk(product_id="SKU_88921")).say("多少钱")
    assert link(turn)
    assert not [name for name in turn.trace.ran + turn.trace.reused if name.startswith("plan.")]


async def test_the_plan_survives_other_questions(talk):
    shopper = await talk()
    await shopper.say(OPENING)
    invoice = await shopper.say("可以开发票吗")
    assert (invoice.intent, "plan" in invoice.model_extra) == ("invoice", False)
    jacket = await shopper.say("冲锋衣多少钱")
    assert (jacket.quote.total, bool(link(jacket))) == (41_900, True)
    assert ids(await shopper.say("成都")) == ["WM_05", "WM_04", "WM_03"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3500", ["WM_07", "WM_06", "WM_05"]),
        ("预算再加500", ["WM_07", "WM_06", "WM_05"]),
        ("2000到2500之间", ["WM_04"]),
        ("预算不限", ["WM_07", "WM_06", "WM_09"]),
        ("不要白汀的", ["WM_04"]),
        ("要澄川的", ["WM_04"]),
        ("10公斤以上", ["WM_05", "WM_04"]),
        ("49分贝以下", ["WM_05"]),
    ],
)
async def test_follow_ups_change_one_constraint(talk, text, expected):
    turn = await after(await talk(), QUIET, text)
    assert (turn.intent, ids(turn), turn.plan["version"]) == ("recommend", expected, 2)


async def test_a_word_replaces_one_that_it_contradicts(talk):
    shopper = await talk()
    assert ids(await after(shopper, "推荐一台洗衣机，预算2500", "要滚筒的")) == ["WM_04", "WM_03"]
    assert ids(await shopper.say("还是波轮的吧")) == ["WM_02", "WM_01"]


async def test_asking_for_others_shows_the_rest(talk):
    shopper = await talk()
    assert ids(await after(shopper, QUIET.replace("3000", "3500"), "还有别的吗")) == [
        "WM_04",
        "WM_03",
    ]
    assert "都给您看过了" in (await shopper.say("换一批")).reply.text


async def test_a_shipping_question_does_not_move_the_address(talk):
    shopper = await talk()
    assert (await after(shopper, QUIET, "新疆包邮吗", "那西藏呢")).intent == "shipping"
    assert "送到成都" in (await shopper.say("就第一台吧")).reply.text


async def test_a_denied_feature_is_not_found(talk):
    assert set(ids(await (await talk()).say("推荐一台带烘干的洗衣机"))) == {"WM_07", "WM_09"}


async def test_messages_that_pile_up_are_one_instruction(talk, services):
    shopper = await talk()
    for number, text in enumerate((OPENING, "成都")):
        message = Message(id=str(number), text=text)
        await services.turns.accept(shopper.conversation_id, message, timedelta(minutes=1))
    assert ids(await shopper.say("预算改成3500")) == ["WM_07", "WM_06", "WM_05"]


@pytest.mark.parametrize(
    ("text", "advice", "then"),
    [
        ("推荐一台安静的洗衣机，1900以内", "预算改到 ¥1,999.00", "WM_03"),
        ("推荐一台安静的洗衣机，1200以内", "不要求“安静”", "WM_01"),
        ("推荐一台安静的洗衣机，3000以内，明天送到拉萨", "能等到3月15日", "WM_05"),
    ],
)
async def test_when_nothing_fits_one_constraint_is_named(talk, text, advice, then):
    shopper = await talk()
    turn = await shopper.say(text)
    assert (turn.cards, advice in turn.reply.text) == ((), True)
    assert ids(await shopper.say("好的"))[0] == then


async def test_the_address_is_asked_for_once(talk):
    turn = await after(await talk(), OPENING, "预算改成3500")
    assert (len(turn.cards), "在哪个城市" in turn.reply.text) == (3, False)


async def test_saying_home_again_keeps_its_city(talk):
    assert "送到成都" in (await after(await talk(), OPENING, "成都", "送到老家")).reply.text


async def test_other_goods_begin_another_plan(talk):
    turn = await after(await talk(), QUIET, "再推荐一款面霜")
    assert (ids(turn), turn.plan["version"]) == (["COS_01"], 1)
    assert [each["kind"] for each in turn.plan["constraints"]] == ["goods", "address"]


async def test_a_wish_with_no_data_is_owned_up_to(talk):
    turn = await (await talk()).say("推荐一台耐用的洗衣机")
    assert (len(turn.cards), "没有“耐用”方面的数据" in turn.reply.text) == (3, True)


async def test_cards_are_at_the_buyers_own_price(talk):
    turn = await (await talk(tags=["88vip"])).say("推荐一款400以内的冲锋衣")
    assert shown(turn) == [("SKU_88921", 39_805)]


@pytest.mark.parametrize("text", ["第一台多少钱", "第一台有什么优惠", "第一台便宜点", "买第一台"])
async def test_no_role_gives_a_link_early(talk, text):
    turn = await after(await talk(), QUIET, text)
    assert turn.quote.total <= 279_900
    assert not link(turn)


@pytest.mark.parametrize("change", ["改送到杭州", "要两台", "我要第二台"])
async def test_a_changed_order_is_confirmed_again(talk, change):
    shopper = await talk()
    assert link(await after(shopper, QUIET, "就第一台吧", "确认"))
    assert not link(await shopper.say(change))
    assert link(await shopper.say("确认"))


@pytest.mark.parametrize("text", ["不确定", "先别确认", "确定吗", "确认一下价格", "好的，送到杭州"])
async def test_a_doubt_is_no_confirmation(talk, text):
    assert not link(await after(await talk(), QUIET, "就第一台吧", text))


async def test_an_unknown_address_is_not_confirmed_as_the_old_one(talk):
    shopper = await talk()
    assert "没认出来" in (await after(shopper, QUIET, "就第一台吧", "送到桃花坞")).reply.text
    assert not link(await shopper.say("确认"))


async def test_a_risen_price_stops_to_ask(talk, services):
    shopper = await talk()
    await after(shopper, QUIET, "就第一台吧")
    await services.shops.patch_product("WM_05", price=329_900)
    turn = await shopper.say("确认")
    assert not link(turn)
    assert "从 ¥2,799.00 变成了 ¥3,099.00" in turn.reply.text
    assert "比您说的预算" in turn.reply.text
    turn = await shopper.say("确认")
    assert (turn.quote.total, bool(link(turn))) == (309_900, True)


async def test_stock_that_ran_out_stops_the_order(talk, services):
    shopper = await talk()
    await after(shopper, QUIET, "就第一台吧")
    await services.shops.patch_product("WM_05", stock=0)
    turn = await shopper.say("确认")
    assert (turn.quote, "没有货" in turn.reply.text) == (None, True)
    assert ids(await shopper.say(turn.quick_replies[0])) == ["WM_04", "WM_03"]


async def test_a_large_catalogue_is_cut_down_around_the_budget(wire, demo_shop):
    def fan(number):
        variants = (Variant("default", 1000 * number),)
        return Product(f"F{number}", f"{number}号风扇", variants, category="风扇")

    shop = demo_shop.model_copy(update={"products": {f"F{n}": fan(n) for n in range(1, 151)}})
    turn = await (await Shopper.arrive(await wire(shop))).say("推荐一台风扇，200以内，送到成都")
    assert ids(turn) == ["F20", "F19", "F18"]
