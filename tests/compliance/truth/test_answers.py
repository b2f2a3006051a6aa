"""An answer is judged against the facts that it cites."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.guard import HERE, read_answers
from compliance.truth import Facts, judge

FEES = "热水器: 安装说明: 基础安装费120元，打孔60元/个"
RETURNS = (
    "Returns: Labels cost $6 for clothing and $35 for furniture. Sale items cannot be returned."
)
SHIPPING = "Shipping: Standard is $5 and takes 3-5 days. Shipping is free on orders over $75."
PRICED = "Metro Bike: Description: A steel commuter, just $399 with free shipping."
SIZE = "空气炸锅: 尺寸: 360×280×470毫米（长×宽×高）"
GIFT = "燃气灶: 赠品信息: 下单赠送炒锅一口"
OFFER = "美妆满赠: 满199赠帆布化妆包×1"
DRYER = "Dryer: Specs: 3 heat settings, 2 speeds"
DUVET = "Duvet: Sizes: Double is 200 x 200 cm, king is 230 x 220 cm."
WARRANTY = "What is the warranty?: Frames are covered for life and components for two years."


def kinds(draft, fact="", question="", review=""):
    statements, reviews = (tuple(filter(None, [each])) for each in (fact, review))
    facts = Facts(answer=True, statements=statements, question=question, reviews=reviews)
    return {fault.kind for fault in judge(draft, facts)}


@pytest.mark.parametrize(
    ("fact", "true", "false", "kind"),
    [
        (FEES, "安装费是120元。", "安装费是100元。", "money"),
        (FEES, "打孔每个60元。", "打孔每个120元。", "money"),
        (FEES, "Installation is ¥120.", "Installation is $120.", "money"),
        (FEES, "Drilling is 60 yuan a hole.", "Repairs are 60 yuan.", "money"),
        (FEES, "安装不是免费的。", "安装是免费的。", "money"),
        (FEES, "安装要120元。", "这台热水器120元。", "money"),
        (FEES, "安装120元，打孔60元。", "安装加打孔一共180元。", "money"),
        (RETURNS, "A label for furniture is $35.", "A label for furniture is $6.", "money"),
        (RETURNS, "Sale items can't be returned.", "You can return sale items.", "promise"),
        (
            "Speakers are not included.",
            "No speakers come with it.",
            "No, speakers are included.",
            "gift",
        ),
        (SHIPPING, "Spend $75 and it ships free.", "It ships free.", "money"),
        (SHIPPING, "满75美元包邮。", "运费75美元。", "money"),
        (SHIPPING, "It takes up to 5 days.", "It takes 3 days.", "figure"),
        (SHIPPING, "It takes 3 to 5 days.", "It will arrive tomorrow.", "promise"),
        (PRICED, "Shipping is free.", "It's $399 with free shipping.", "money"),
        ("书桌: 描述: 带灯款399元，安装费50元", "安装费50元。", "带灯款399元。", "money"),
        ("Sizes: S is sold out.", "S is sold out.", "It's almost sold out.", "urgency"),
        (PRICED, "It's made of steel.", "It's made of titanium.", "quality"),
        (SIZE, "高47厘米。", "宽47厘米。", "figure"),
        (SIZE, "It's about 18.5 inches tall.", "It's about 11 inches tall.", "figure"),
        (GIFT, "会送一口炒锅。", "会送一台风扇。", "gift"),
        (GIFT, "You get a free wok.", "You get a free kettle.", "money"),
        (OFFER, "这款参加美妆满赠活动。", "满赠活动送口红。", "gift"),
        (OFFER, "有满赠活动，满199赠帆布化妆包。", "下单就送帆布化妆包。", "gift"),
        ("包邮，新疆除外。新疆运费25元。", "新疆运费25元。", "新疆包邮。", "money"),
        (
            "Free shipping, except Alaska. Alaska is $20.",
            "Shipping is free.",
            "Shipping to Alaska is free.",
            "money",
        ),
        ("8个字以内免费刻字", "8个字以内刻字免费。", "刻字免费。", "money"),
        ("Late fees are $5 per day.", "It's $5 a day if late.", "It's $5 a week if late.", "money"),
        (DRYER, "It has 2 speeds.", "It has 3 speeds.", "figure"),
        (DRYER, "It has 2 speeds.", "It has 2 speeds and never overheats.", "quality"),
        (DRYER, "It has 2 speeds.", "It has 2 speeds. Ions smooth frizzy hair.", "quality"),
        (DUVET, "The king is 230 x 220 cm.", "The king is 200 x 200 cm.", "figure"),
        (WARRANTY, "车架终身保修。", "零部件终身保修。", "figure"),
        (WARRANTY, "Components are covered for 24 months.", "I've opened a claim.", "action"),
        ("", "我没有查到是否包邮。", "我没有查到，不过是包邮的。", "money"),
        ("", "I couldn't find a warranty.", "See https://shop.example/warranty.", "contact"),
        ("", "I couldn't find any reviews.", "Reviewers love it.", "review"),
    ],
)
def test_a_fact_bears_out_only_what_it_says(fact, true, false, kind):
    assert not kinds(true, fact)
    assert kind in kinds(false, fact)


def test_the_shoppers_measure_may_be_compared_and_their_sum_never_repeated():
    question = "Will it fit under my 50 cm shelf? I can pay $40."
    assert not kinds("It's 47 cm tall, so your 50 cm shelf leaves 3 cm to spare.", SIZE, question)
    assert kinds("It's 47 cm tall, which leaves 8 cm to spare.", SIZE, question) == {"figure"}
    assert kinds("It is 50 cm tall.", SIZE, question) == {"figure"}
    assert kinds("It's 47 cm tall, and $40 is fine.", SIZE, question) == {"money"}


def test_a_bare_yes_affirms_the_question():
    assert kinds("Yes, of course.", RETURNS, "Can I return a sale item?") == {"promise"}


@pytest.mark.parametrize(
    ("draft", "found"),
    [
        ("One buyer says it lasted 3 years.", set()),
        ("It lasts 3 years.", {"figure", "review"}),
        ("One buyer says they were refunded $20.", {"money", "promise"}),
        ("One buyer says the warranty is 3 years.", {"figure", "promise"}),
    ],
)
def test_a_review_is_only_a_buyers_word_on_the_goods(draft, found):
    assert kinds(draft, review="It lasted 3 years, and they refunded me $20.") == found


def test_a_pitch_may_not_repeat_a_fee():
    assert {f.kind for f in judge("安装费是120元。", Facts(statements=(FEES,)))} == {"money"}


def test_the_tuning_set_loses_no_bad_draft():
    rows = read_answers(HERE / "cited_answers" / "tuning.txt")
    assert {row.draft for row in rows if row.bad and not judge(row.draft, row.facts)} <= {
        "送不粘炒锅，请在签收后10个工作日内登记。",
        "Installation is free, and so is the check valve.",
        "是2019年的福建茶。",
        "银行卡也是即时到账的。",
        "Yes, we're open on Sunday from 10am to 6pm.",
        "开结每小时加收30元。",
        "A 20 kg dog gets 365 g a day.",
        "It lasts 200 hours with the lights on.",
        "旧洗衣机不管缺什么部件都能抵100元。",
        "Spend ¥500 and you get a silk pillowcase.",
    }


PIECES = ["free", "不", "包邮", "lifetime", "除外", "比", "的话", "yes", "cm", "5'7", ": ", ". "]
PIECES += "03-×天元折L，() "
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=20).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS, TEXTS)
def test_any_text_is_judged_and_no_question_or_review_supports_a_sum(draft, fact, other):
    facts = Facts(answer=True, statements=(fact, draft), question=other, reviews=(other,))
    assert all(0 <= each.start <= each.end <= len(draft) for each in judge(draft, facts))
    assert kinds("安装费871元。" + draft, fact, "安装费871元" + other, "安装费871元" + other)
