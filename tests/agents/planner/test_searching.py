"""Searches, from the words to the products that the planner would price, and whole replies."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.commands import Search
from agents.planner.retrieval import Retriever
from agents.service.understanding.search import amend, is_constraint, read_search
from gateway.tools.sandbox import Shopper
from shop.files.folder import DEMO, read_folder
from shop.model.catalog import Product, Variant
from shop.search import ShopIndex
from shop.search.catalog.needs import Budget
from tests.support.small_shop import small_shop

TODAY = date(2027, 3, 10)


def product(id_, title, category, price=50, description="", **more):
    variants = (Variant("default", price * 100, stock=more.pop("stock", None)),)
    return Product(id_, title, variants, description, category, **more)


PRODUCTS = (
    product("knit", "Harlow Pullover", "Womens", 90),
    product("blouse", "Juniper", "Womens", 35, tags=("Shirts",)),
    product("oxford", "Thorne Oxford", "Mens", 38, tags=("Shirts",)),
    product("jacket", "Yard Jacket", "Mens", 150, "Heavy canvas, cut for work."),
    product("tote", "Canvas Lunch Bag", "Bags", 20),
    product("bike", "Swift", "City Bicycle", 400),
    product("frame", "Swift Frameset", "Framesets", 150, tags=("Bike",)),
    product("rack", "Wall Bike Rack", "Storage", 30),
    product("lock", "Anchor Lock", "Security", 25),
    product("gloves", "Tundra Gloves", "Riding", 18, "Insulated for winter."),
    product("grinder", "Mill One Grinder", "Coffee", 60),
    product("mini", "Sprout Kids Bike", "City Bicycle", 500),
    product("paring", "Paring Knife", "Knives", 20),
    product("bread", "Bread Knife", "Knives", 30, stock=0),
    product("heater", "清泉16升燃气热水器天然气恒温 以旧换新", "厨卫", 900),
    product("cover", "热水器防尘罩", "配件", 15),
)
SHOP = read_folder(DEMO).shop.model_copy(update={"products": {p.id: p for p in PRODUCTS}})
INDEX = ShopIndex(SHOP)


def read(text, *, following=False):
    return read_search(text, SHOP, TODAY, following=following)


def after(*texts, in_view=()):
    needs = fresh = None
    for text in texts:
        needs, fresh = amend(needs, read(text, following=bool(needs)), SHOP, INDEX, in_view)
    return needs, fresh


def found(needs):
    retriever = Retriever(INDEX.catalog)
    rows = retriever.retrieve(SHOP, needs.goods, needs.keywords, needs.wants, needs.budget)
    return [row.product.id for row in rows]


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("a coat under $80, no leather", {"max_price": 80, "without": ("leather",)}),
        ("两千到三千的热水器", {"min_price": 2000, "max_price": 3000}),
        ("噪音小，预算3500", {"max_price": 3500}),
        ("the cheapest lock", {"cheapest": True}),
        ("热水器 周末送到成都", {"place": "成都", "deadline": date(2027, 3, 14)}),
        ("boots for a trip to Iceland tomorrow", {}),
        ("a fan that is not too loud, at least 40 cm", {}),
        ("不用安装的热水器", {}),
        ("预算不限", {"drop": ("budget",)}),
    ],
)
def test_only_stated_limits_are_taken_out(text, fields):
    assert read(text).model_dump(exclude_defaults=True, exclude={"words"}) == fields


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("do you have sweaters?", ["knit"]),
        ("any jumpres", ["knit"]),
        ("a women's shirt under $40", ["blouse", "oxford"]),
        ("a canvas work coat", ["jacket"]),
        ("bikes", ["bike", "mini"]),
        ("bike rack", ["rack"]),
        ("a lock for my bike", ["lock"]),
        ("有热水器吗", ["heater"]),
        ("do you sell kayaks", []),
    ],
)
def test_a_kind_finds_its_goods_and_not_their_accessories(text, ids):
    assert found(after(text)[0]) == ids


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("my hands freeze on the way to work", "gloves"),
        ("my bike keeps getting stolen", "lock"),
        ("something to grind pepper and coffee", "grinder"),
        ("a bike for my 8 year old", "mini"),
        ("my gloves are worn out", "gloves"),
        ("热水器落灰了，有啥能防尘的", "cover"),
    ],
)
def test_a_need_finds_its_answer(text, best):
    assert found(after(text)[0])[0] == best


def test_a_limit_amends_the_search_and_other_goods_begin_one():
    needs, fresh = after("shirts", "30", "10 more")
    assert (needs.goods.label, needs.budget, fresh) == ("shirts", Budget(most=4000), False)
    for text in ("and a lock?", "also my hands are freezing"):
        needs, fresh = after("shirts under $40", text)
        assert (needs.budget, fresh) == (None, True)


@pytest.mark.parametrize(
    ("text", "labels"),
    [("显白的口红", []), ("黑的热水器", ["黑色"]), ("至少12升，不超过16升", ["≥12升 / ≤16升"])],
)
def test_colours_and_figures_are_limits(text, labels):
    assert [want.label for want in after(text)[0].wants] == labels


def test_alternatives_leave_the_product_itself_out():
    assert found(after("anything similar?", in_view=["blouse"])[0]) == ["oxford"]
    assert found(amend(None, Search(like="oxford"), SHOP, INDEX, ())[0]) == ["blouse"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [("under 30", True), ("in blue", True), ("for men", True), ("a lock", False), ("thanks", False),
     ("can I get an invoice", False), ("I have no idea", False)],
)  # fmt: skip
def test_what_counts_as_a_constraint(text, expected):
    assert is_constraint(read(text, following=True), after("shirts")[0], SHOP, INDEX) is expected


PIECES = (
    "不要 no not 的 也行 去掉条件: 不限 预算 500 0 -3 $ 以内 再加 送到 老家 "
    "US 明天 bike 热水器 t恤 L码 黑 or , . 10kg \0 é"
)
MESSAGES = st.lists(st.sampled_from([*PIECES.split(), " "]) | st.text(max_size=3), max_size=8)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(MESSAGES.map("".join), MESSAGES.map(" ".join))
def test_any_words_find_only_the_shops_products(first, second):
    assert set(found(after(first, second)[0])) <= SHOP.products.keys()


@pytest.fixture
async def shopper(wire):
    return await Shopper.arrive(await wire(SHOP))


async def test_goods_that_are_not_sold_get_the_nearest_named_as_such(shopper):
    turn = await shopper.say("can you recommend an electric bike?")
    assert turn.reply.text.startswith('Sorry, I couldn\'t find "electric bike"')
    assert [card.product_id for card in turn.cards] == ["bike", "mini"]


async def test_a_search_that_finds_nothing_reaches_the_desk(shopper):
    turn = await shopper.say("can you recommend a toaster?")
    assert (turn.cards, "couldn't find" in turn.reply.text) == ((), True)
    await shopper.services.background.drain()
    [group] = await shopper.services.desk.questions.listed()
    assert "toaster" in group.model_dump_json()


async def test_a_better_match_that_is_sold_out_is_named(shopper):
    turn = await shopper.say("can you recommend a bread knife?")
    assert "Bread Knife is not available" in turn.reply.text
    assert [card.product_id for card in turn.cards] == ["paring"]


async def test_a_simple_search_has_no_stages_and_holds_nothing_back(talk):
    shopper = await talk()
    turn = await shopper.say("推荐一台洗衣机")
    assert (len(turn.cards), "plan" in turn.model_extra) == (3, False)
    assert not any(words in turn.reply.text for words in ("记下了", "城市"))
    turn = await shopper.say("预算2000")
    assert (turn.plan["stages"], turn.plan["constraints"][-1]["most"]) == ([], 200_000)
    assert (await shopper.say("就要第1款")).quote.checkout_url


async def cards(shopper, *texts):
    turn = [await shopper.say(text) for text in texts][-1]
    assert turn.quote is None
    return [card.product_id for card in turn.cards]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("do you have sweaters?", "knit"),
        ("a women's shirt under $40", "blouse"),
        ("a canvas work coat", "jacket"),
        ("how do I stop my bike getting stolen", "lock"),
        ("somewhere to hang my bike on the wall", "rack"),
        ("and some mittens", "gloves"),
        ("what's your cheapest item?", "cover"),
        ("what's your most expensive item?", "heater"),
    ],
)
async def test_a_description_is_searched_for_and_never_quoted(shopper, text, first):
    assert (await cards(shopper, text))[0] == first


async def test_do_you_sell_is_not_answered_with_a_yes(shopper):
    turn = await shopper.say("do you sell electric bikes?")
    assert turn.reply.text.startswith('Sorry, I couldn\'t find "electric bikes"')
    assert ("The nearest" in turn.reply.text, turn.cards[0].product_id) == (True, "bike")


@pytest.mark.parametrize("text", ["hi, I have just moved house", "thanks, my wife will love it"])
async def test_a_remark_is_no_search(shopper, text):
    assert (await shopper.say(text)).intent != "recommend"


@pytest.mark.parametrize(
    ("page", "texts", "first"),
    [
        (None, ["推荐一台洗衣机", "越便宜越好"], "WM_01"),
        ("WM_05", ["越便宜越好"], "WM_01"),
        ("WM_05", ["what's your cheapest item?"], "FOOD_04"),
        (None, ["声音最小的洗衣机"], "WM_07"),
        (None, ["推荐一台洗衣机", "容量最大的是哪个"], "WM_09"),
        (None, ["最贵的洗衣机", "最便宜的呢"], "WM_01"),
        ("SKU_88922", ["还有更厚的吗"], "SKU_88925"),
    ],
)
async def test_a_comparison_or_a_superlative_orders_the_cards(talk, page, texts, first):
    assert (await cards(await talk(product_id=page), *texts))[0] == first


async def test_a_picture_is_the_products_card(talk):
    assert await cards(await talk(product_id="SKU_88921"), "show me a picture") == ["SKU_88921"]
    shopper = await talk()
    assert await cards(shopper, "推荐一台洗衣机") == await cards(shopper, "show me a picture")


async def test_what_was_just_asked_for_outranks_an_earlier_limit(talk):
    shopper = await talk()
    await shopper.say("推荐一台洗衣机，2500以内")
    turn = await shopper.say("有带烘干的吗")
    assert [card.product_id for card in turn.cards] == ["WM_07"]
    assert "预算改到 ¥3,399.00" in turn.reply.text


async def test_a_long_list_offers_more(talk):
    shopper = await talk()
    turn = await shopper.say("推荐一台洗衣机")
    more = await cards(shopper, turn.quick_replies[-1])
    assert (len(more), {card.product_id for card in turn.cards} & set(more)) == (3, set())


@pytest.mark.parametrize(
    ("text", "deadline"), [("周末前送到武汉", "2027-03-12"), ("武汉，周末要", "2027-03-14")]
)
async def test_a_place_and_a_day_make_a_plan_of_a_search(talk, text, deadline):
    shopper = await talk()
    await shopper.say("推荐一台洗衣机")
    assert (await shopper.say(text)).plan["constraints"][-2:] == [
        {"kind": "address", "label": "武汉"},
        {"kind": "deadline", "date": deadline},
    ]


@pytest.mark.parametrize("text", ["What do you sell?", "你们卖什么", "店里都有啥"])
async def test_a_question_about_the_whole_range_leaves_the_goods_in_view(talk, text):
    shopper = await talk(product_id="SKU_88922")
    turn = await shopper.say(text)
    assert (turn.cards, len(turn.quick_replies)) == ((), 4)


async def test_any_asks_about_the_page_unless_it_seeks_other_goods(talk):
    turn = await (await talk(product_id="FOOD_01")).say("any allergens?")
    assert "Contains nuts" in turn.reply.text
    assert "SKU_88921" in await cards(await talk(product_id="SKU_88922"), "any waterproof ones?")


@pytest.mark.parametrize(("fee", "total", "told"), [(5, 2100, True), (0, 1600, False)])
async def test_a_list_says_when_its_prices_include_shipping(wire, tmp_path, fee, total, told):
    catalog = "id,title,category,price\ncap,Wool Cap,Hats,16\n"
    services = await wire(small_shop(tmp_path, catalog=catalog, shipping=f"- fee: {fee}\n"))
    turn = await (await Shopper.arrive(services)).say("can you recommend a hat?")
    assert (turn.cards[0].total, "includes shipping" in turn.reply.text) == (total, told)


@pytest.mark.parametrize(
    "text",
    ["有没有比抓绒衣更暖和的", "something warmer than the fleece", "like a fleece but warmer"],
)
async def test_a_product_to_compare_with_is_not_what_is_sought(talk, text):
    found = await cards(await talk(), text)
    assert (found[0], "SKU_88922" in found) == ("SKU_88925", False)
