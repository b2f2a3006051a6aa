"""Messages that are easily taken for another product, count, limit or question."""

import pytest

from agents.service.answers.topics import article_on
from shop.model.knowledge import Article
from shop.search import ShopIndex

JACKET, WASHER = "SKU_88921", "WM_05"


async def last_turn(talk, page, texts):
    shopper = await talk(product_id=page, tags=[])
    return [await shopper.say(text) for text in texts.split("|")][-1]


def cart(turn):
    return {line.sku: line.quantity for line in turn.quote.lines}


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (JACKET, "支架多少钱"),
        (JACKET, "枕套怎么卖"),
        (JACKET, "单买帽子多少钱"),
        (WASHER, "安装多少钱"),
        (WASHER, "how much is installation"),
        (JACKET, "how much for just the hood"),
        (None, "洗衣机两台多少钱"),  # not the 洗衣机两年延保
    ],
)
async def test_the_price_of_one_thing_is_not_given_for_another(talk, page, text):
    assert (await last_turn(talk, page, text)).quote is None


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        ("三百二卖吗", 1),
        ("四百块包邮卖不卖", 1),
        ("would you take 400", 1),
        ("I'll take it for 400", 1),
        ("便宜点|改成380", 1),
        ("any chance of a lower price|make it 390", 1),
        ("便宜点|12号要用 400可以吗", 1),
        ("I want 3, can you do 1100 for all|ok 390 each", 3),
    ],
)
async def test_a_bid_is_a_bid_and_not_how_many(talk, texts, count):
    turn = await last_turn(talk, JACKET, texts)
    assert (turn.intent, cart(turn)) == ("bargain", {"88921-S": count})


@pytest.mark.parametrize(
    ("texts", "lines"),
    [
        ("再加个洗烘一体机|便宜的那个", {"88921-S": 1, "WM-07": 1}),
        ("再加个洗烘一体机|第二个", {"88921-S": 1, "WM-09": 1}),
        ("洗烘一体机来两台|贵的", {"WM-09": 2}),
        ("洗烘一体机来两台|容量大的那台", {"WM-09": 2}),
        ("要L 不 XL", {"88921-XL": 1}),
        ("不要两件 要一件", {"88921-S": 1}),
        ("多少钱|再多两件", {"88921-S": 3}),
        ("how much for 3|one less", {"88921-S": 2}),
        ("我家两个孩子 这个多少钱", {"88921-S": 1}),
        ("袜子一打多少钱", {"88924": 12}),
        ("how much for a couple of lipsticks", {"COS-03-1": 2}),
        ("一件L 一件XL|L换成M", {"88921-M": 1, "88921-XL": 1}),
        ("一件L 一件XL 再来双袜子|XL那件换成M", {"88921-L": 1, "88921-M": 1, "88924": 1}),
    ],
)
async def test_the_cart_is_what_was_asked_for(talk, texts, lines):
    assert cart(await last_turn(talk, JACKET, texts)) == lines


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("推荐洗衣机，两千到三千", "洗衣机，预算 ¥2,000.00 到 ¥3,000.00"),
        ("recommend a washer between 2000 and 3000", "between CN¥2,000.00 and CN¥3,000.00"),
        ("想买个洗衣机两三千的", "¥3,000.00 以内"),
        ("有没有一千多的洗衣机", "¥2,000.00 以内"),
        ("推荐洗衣机 2500", "¥2,500.00 以内"),
        ("推荐洗衣机 8到10公斤", "8到10公斤"),
        ("推荐洗衣机 不要波轮 不要白汀", "不要波轮，不要白汀"),
        ("洗衣机推荐 除了澄川都行", "洗衣机，不要澄川"),
        ("推荐个洗衣机 白汀的不要", "洗衣机，不要白汀"),
        ("推荐洗衣机 不要带烘干的", "不要烘干"),
        ("推荐洗衣机 不是波轮的", "不要波轮"),
    ],
)
async def test_a_constraint_is_neither_dropped_nor_turned_round(talk, text, noted):
    turn = await last_turn(
        talk, None, text + (", deliver to Chengdu" if text.isascii() else "，送到成都")
    )
    assert noted in turn.reply.text
    assert {card.product_id[:3] for card in turn.cards} == {"WM_"}


async def test_what_will_also_do_is_not_required(talk):
    turn = await last_turn(talk, None, "推荐洗衣机 3000以内 不要澄川|算了澄川也行")
    assert {card.title[:2] for card in turn.cards} == {"澄川", "白汀"}


async def test_the_name_of_a_sale_day_is_no_bid(talk):
    assert (await last_turn(talk, JACKET, "618能不能便宜点")).quote.total == 40900


async def test_a_size_or_a_height_is_no_budget(talk):
    assert "预算" not in (await last_turn(talk, None, "推荐个抓绒衣 175")).reply.text


@pytest.mark.parametrize(
    ("text", "answer"),
    [("哪里买最便宜", "京东旗舰店"), ("有运费险吗", "寄回的运费"), ("退货包运费吗", "寄回的运费")],
)
async def test_the_answer_is_to_the_question_asked(talk, text, answer):
    assert answer in (await last_turn(talk, JACKET, text)).reply.text


@pytest.mark.parametrize(
    ("answer", "found"), [("Within 30 days. Return shipping is $5.", True), ("In 30 days.", False)]
)
def test_a_returns_policy_answers_who_pays_only_if_it_says(demo_shop, answer, found):
    article = Article(questions=("Returns",), answer=answer)
    shop = demo_shop.model_copy(update={"articles": (article,)})
    assert bool(article_on(ShopIndex(shop), shop, "return_refund.postage", ())) is found


@pytest.mark.parametrize(
    "text", ["能不能放宽", "给我留一件", "冲锋衣真人秀同款吗", "人工费多少", "waive it"]
)
async def test_a_doubtful_call_for_staff_does_not_silence_the_assistant(talk, text):
    assert (await last_turn(talk, JACKET, text)).owner == "ai"


@pytest.mark.parametrize("text", ["给我报个价", "老板这玩意多少钱"])
async def test_asking_for_a_price_is_neither_a_bid_nor_a_complaint(talk, text):
    turn = await last_turn(talk, JACKET, text)
    assert (turn.intent, turn.quote.total) == ("price", 41900)
    assert "抱歉" not in turn.reply.text


async def test_a_ceiling_and_a_least_size_are_a_plan_and_no_bid(talk):
    turn = await last_turn(talk, None, "给爸妈挑台洗衣机，不超过4000块，至少10公斤")
    assert turn.intent == "recommend"
