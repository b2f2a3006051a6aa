"""Passages, and the ones that answer a question."""

import pytest

from shop.model.catalog import Product, Variant
from shop.model.knowledge import Article, ProductReview
from shop.search import ShopIndex, article_for_question, find_answer, passages_of, shop_passages
from shop.search.knowledge.passages import MAX_BYTES, size


def product(id_, title, **fields):
    return Product(id_, title, (Variant("default", 100),), **fields)


HEATER = product(
    "heater",
    "暖泉燃气热水器",
    category="热水器",
    description="【价格】实际到手价约为935元。【规格】机身尺寸520×330×170mm，净重9kg。",
    attributes={
        "产地": "佛山",
        "赠品信息": "电水壶一个",
        "安装说明": "只能装在厨房或阳台，严禁装在浴室。\n基础安装费80元，加长烟管每米45元。",
        "维修说明": "整机保修6年。\n请定期更换滤芯。\n以下情况不保修：自行拆机；使用非原厂配件。",
        "常见故障": "E1 点火失败：检查燃气阀。\nE5 风道堵塞：清理排烟管。",
    },
)
LAMP = product(
    "lamp",
    "Trail Lamp",
    description="A lamp for the campfire and beyond.\nGives 300 lumens.\nWeight\n85 g",
)
FILLER = "Our team reads every request with care and replies in the order received. " * 8
ARTICLES = (
    Article(questions=("Returns",), answer="Return within 30 days.", source="policies/a.md"),
    Article(
        questions=("Exceptions",),
        answer="We take no returns of sale items.",
        source="policies/a.md",
    ),
    Article(questions=("Do you offer financing?",), answer="Yes, in 4 installments."),
    Article(questions=("能不能礼品包装",), answer="可以，每件收5元。"),
    Article(questions=("Refunds",), answer=f"{FILLER}Refunds take 9 business days. {FILLER}"),
    Article(questions=("怎么保养",), answer="用干布擦拭。"),
    Article(questions=("怎么保养",), answer="每年除垢一次。", categories=("热水器",)),
    Article(questions=("热水器能退吗", "装好了还能退吗"), answer="安装后不能退。"),
    Article(questions=("What is the lamp's price?",), answer="It is priced at $20."),
)


@pytest.fixture
def shop(demo_shop):
    reviews = (ProductReview(rating=5, text="No flicker at all, and the warranty is ten years."),)
    products = {each.id: each for each in (HEATER, LAMP)}
    changes = {"products": products, "articles": ARTICLES, "reviews": {"lamp": reviews}}
    return demo_shop.model_copy(update=changes)


@pytest.fixture
def index(shop):
    return ShopIndex(shop)


@pytest.mark.parametrize(
    ("page", "words", "hint", "fact"),
    [
        ("heater", "哪儿产的", "", "佛山"),
        ("heater", "where is it made", "", "佛山"),
        ("heater", "有多沉", "", "9kg"),
        ("heater", "买这个有什么赠品", "bargain.gift", "电水壶"),
        ("heater", "质保几年", "", "6年"),
        ("heater", "家里地方小，能装卫生间吗", "", "严禁"),
        ("heater", "屏幕显示E5", "", "风道堵塞"),
        ("heater", "安装多少钱", "fee", "80元"),
        ("heater", "怎么保养好", "", "除垢"),
        ("lamp", "how bright is it", "", "300 lumens"),
        ("lamp", "I hike a lot. how heavy is it?", "", "Weight: 85 g"),
        ("lamp", "can I pay monthly", "product.attribute", "installments"),
        ("lamp", "Can I return a sale item?", "return_refund.policy", "sale items"),
        ("lamp", "can I send it back", "", "30 days"),
        ("", "how do retruns work", "", "30 days"),
        ("", "可以礼品包装吗", "", "5元"),
        ("", "礼品包装怎么收费", "shipping.fee", "5元"),
    ],
)
def test_the_best_passage_has_the_fact(index, shop, page, words, hint, fact):
    assert fact in find_answer(index, shop, words, [page], hint)[0].text


@pytest.mark.parametrize(
    ("page", "words", "hint"),
    [
        ("heater", "换一套滤芯多少钱", "fee"),
        ("heater", "噪音多少分贝", ""),
        ("heater", "可以写贺卡吗", "purchase.pay"),
        ("lamp", "is it waterproof", ""),
        ("lamp", "how long is the warranty", ""),  # only a buyer says
        ("lamp", "", ""),
        ("gone", "？！", ""),
    ],
)
def test_nothing_answers_what_the_shop_does_not_say(index, shop, page, words, hint):
    assert find_answer(index, shop, words, [page], hint) == []


def test_two_questions_get_two_answers(index, shop):
    found = find_answer(index, shop, "哪里产的？保修多久？", ["heater"])
    assert [passage.text for passage in found][:2] == ["佛山", "整机保修6年。"]


def test_a_review_answers_as_a_review(index, shop):
    assert [each.kind for each in find_answer(index, shop, "any flicker?", ["lamp"])] == ["review"]


def test_a_long_article_is_quoted_in_part(index, shop):
    text = "".join(each.text for each in find_answer(index, shop, "how long do refunds take", []))
    assert "9 business days" in text
    assert size(text) <= MAX_BYTES


def test_no_passage_has_a_price_of_goods(shop):
    text = " ".join(each.text for each in (*passages_of(HEATER, shop), *shop_passages(shop)))
    assert ("935" in text, "$20" in text, "80元" in text) == (False, False, True)


def test_each_item_of_a_list_keeps_its_lead_in(shop):
    assert "以下情况不保修：使用非原厂配件。" in [each.text for each in passages_of(HEATER, shop)]


def test_ids_are_distinct_and_outlive_other_edits(shop):
    ids = [each.id for each in shop_passages(shop)]
    fewer = shop.model_copy(update={"articles": ARTICLES[1:]})
    assert len(set(ids)) == len(ids)
    assert [each.id for each in shop_passages(fewer)] == ids[1:]


@pytest.mark.parametrize(
    ("text", "page", "answer"),
    [
        ("Hi, do you offer financing please", "lamp", "Yes, in 4 installments."),
        ("请问能不能禮品包裝呀？", "", "可以，每件收5元。"),
        ("怎么保养", "heater", "每年除垢一次。"),
        ("怎么保养", "lamp", "用干布擦拭。"),
        ("装好了还能退吗", "heater", "安装后不能退。"),
        ("装好了还能退吗", "lamp", None),
        ("do you offer financing for lamps", "", None),
        ("What is the lamp's price?", "lamp", None),
    ],
)
def test_own_wordings(index, shop, text, page, answer):
    article = article_for_question(index, shop, text, [page])
    assert (article and article.answer) == answer


def test_an_edit_is_followed(index, shop):
    added = Article(questions=("有停车位吗",), answer="门口可以停车。")
    edited = shop.model_copy(update={"articles": (added,), "edition": 1})
    index.sync(edited)

    assert article_for_question(index, edited, "有停车位吗", []) == added
    assert article_for_question(index, edited, "能不能礼品包装", []) is None
    assert find_answer(index, edited, "可以礼品包装吗", []) == []
