"""What is said for each kind of price question."""

import pytest

from agents.copywriter.templates import built_in, renderer_for
from agents.pricing.offer_lines import OfferDescriber
from gateway.tools.sandbox import Shopper
from shop.ledger import LedgerSnapshot
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from tests.support.small_shop import small_shop


@pytest.fixture
def visit(wire, tmp_path):
    async def arrive(product_id, tags=None, **files):
        services = await wire(small_shop(tmp_path / "shop", **files))
        return await Shopper.arrive(services, product_id=product_id, tags=tags)

    return arrive


async def test_the_variant_asked_about_is_priced(visit):
    turn = await (await visit("coat")).say("L码多少钱")

    assert turn.quote.total == 12000
    assert "(L)" in turn.reply.text


async def test_a_price_that_leaves_something_out_is_not_called_final(visit):
    shopper = await visit("hat", settings="tax_included: no")
    for question in ("多少钱", "多少钱", "多少钱", "价格是怎么算的", "我要下单"):
        text = (await shopper.say(question)).reply.text
        assert "税费在结账时另加" in text
        assert "运费以结账页为准" in text
        assert "到手" not in text


async def test_a_selling_point_with_a_sum_in_it_is_left_out(visit):
    shopper = await visit("hat", catalog="id,title,price,卖点\nhat,帽子,60,只要49元；纯棉透气\n")
    text = (await shopper.say("多少钱")).reply.text

    assert "纯棉透气" in text
    assert "49" not in text


async def test_english_shoppers_are_answered_in_english(talk):
    turn = await (await talk(product_id="SKU_88921")).say("How much is this?")

    assert "¥419.00" in turn.reply.text
    assert "(shop coupon)" in turn.reply.text


async def test_an_explanation_goes_line_by_line_and_says_what_did_not_apply(visit):
    promotions = """
    - {name: 开学券, offer: 立减10}
    - {name: 大额券, offer: 满500减80}
    - {name: 小额券, offer: 立减5}
    - {name: 下月活动, offer: 5折, from: 2030-01-01}
    """
    shopper = await visit("hat", promotions=promotions, shipping="fee: 8")
    await shopper.say("两件多少钱")

    assert (await shopper.say("价格是怎么算的")).reply.text.splitlines() == [
        "帽子：售价 ¥60.00 × 2 = ¥120.00",
        "开学券：−¥10.00",
        "运费：+¥8.00",
        "到手价：¥118.00",
        "已含运费 ¥8.00。",
        "大额券：满 ¥500.00 减 ¥80.00，还差 ¥380.00。",
        "小额券：减 ¥5.00，用了也不会更便宜，所以没给您用。",
    ]


async def test_a_top_up_is_the_cheapest_in_stock_and_its_total_comes_true(visit):
    shopper = await visit("coat", promotions="- 满120减30")
    hint = await shopper.say("多少钱")
    advice = await shopper.say(hint.quick_replies[-1])
    added = await shopper.say(advice.quick_replies[-1])

    assert "再买 ¥20.00" in hint.reply.text
    assert "加上台灯，整单是 ¥110.00" in advice.reply.text  # the mug is sold out
    assert (advice.quote.total, added.quote.total) == (10000, 11000)


async def test_a_top_up_is_judged_by_its_sale_price(visit):
    shopper = await visit("coat", promotions="- 满135减30\n- {offer: 特价30, products: lamp}")

    assert "加上帽子" in (await shopper.say("怎么凑单")).reply.text


async def test_no_top_up_is_invented(visit):
    shopper = await visit("coat", promotions="- 满900减30")

    assert "「满900减30」，不过暂时没找到" in (await shopper.say("怎么凑单")).reply.text


async def test_channels_are_compared_on_what_is_finally_paid(visit):
    channels = """
    - name: 甲平台
      recorded: 2027-03-01
      shipping: 6
      prices: {coat: 110, coat/L: 200}
      promotions: [满100减15, {offer: 9折, buyers: vip}]
    - {name: 乙平台, recorded: 2027-03-02, prices: {hat: 1}}
    """
    shopper = await visit("coat", ["vip"], channels=channels, shipping="fee: 0")
    text = (await shopper.say("哪个平台买更便宜")).reply.text

    assert "甲平台：优惠后 ¥91.50（含运费，按 2027年3月1日记录" in text
    assert "乙平台：没有完整的价格记录" in text
    assert "在甲平台买能少花 ¥8.50" in text


async def test_with_no_channels_nothing_is_guessed(visit):
    text = (await (await visit("coat")).say("哪个平台买更便宜")).reply.text

    assert "没有它在其他平台的价格记录" in text


async def test_with_no_checkout_the_product_page_is_linked(visit):
    shopper = await visit("hat", settings="product_url: https://shop.example/p/{product_id}")

    assert "https://shop.example/p/hat" in (await shopper.say("我要下单")).reply.text


async def test_codes_that_do_not_apply_say_why(talk):
    guest = await talk(product_id="SKU_88921")
    limited, unknown = await guest.say("用welcome-20"), await guest.say("优惠码 NOPE99")

    assert "请先登录" in limited.reply.text
    assert "没有找到这个优惠码" in unknown.reply.text
    assert limited.quote.total == unknown.quote.total == 41900


async def test_the_shops_offers_are_listed_without_its_secrets(visit):
    promotions = """
    - {offer: 立减7, code: SECRET}
    - {offer: 立减8, buyers: staff}
    - {offer: 立减9, from: 2030-01-01}
    - {offer: 满99减10, categories: 家居}
    """
    turn = await (await visit(None, promotions=promotions)).say("有什么优惠")

    assert turn.reply.text.splitlines()[1:-1] == ["满 ¥99.00 减 ¥10.00，适用于家居。"]


async def test_a_presale_and_a_gift_give_their_dates(visit):
    promotions = """
    - {offer: 定金10抵15, products: hat, balance_until: 2028-11-11}
    - {offer: 赠帆布袋, until: 2028-12-31}
    """
    text = (await (await visit("hat", promotions=promotions)).say("多少钱")).reply.text

    assert "尾款 ¥45.00 在 2028年11月11日 23:59 前" in text
    assert "帆布袋 1 件，活动到 2028年12月31日" in text


async def test_presales_gifts_and_limits_are_spelled_out(talk):
    async def text(product_id, question):
        return (await (await talk(product_id=product_id)).say(question)).reply.text

    assert "定金 ¥100.00，尾款 ¥619.00 的支付时间以店铺通知为准" in await text(
        "SKU_88925", "多少钱"
    )
    assert "帆布化妆包 1 件，活动长期有效" in await text("COS_01", "两件多少钱")
    assert "可以买 5 件" in await text("COS_03", "6件多少钱")


@pytest.mark.parametrize("language", ["zh", "en"])
def test_every_kind_of_offer_has_a_wording(demo_shop, clock, language):
    occasion = PricingContext(
        demo_shop, OfferIndex(demo_shop.promotions), None, LedgerSnapshot(), clock()
    )
    [wording] = built_in()[language]["price.offer"]
    press, teller = (
        renderer_for(demo_shop.profile, language),
        OfferDescriber(occasion, language),
    )
    for offer in demo_shop.promotions.offers:
        line = press.print(wording, teller.offer(offer, "open").values)
        rule = line.lower().removeprefix(teller.name(offer.id).lower())
        assert any(char.isdigit() for char in rule) == (offer.rule.kind != "formula"), line


def test_both_languages_have_every_template():
    zh, en = ({k for k in built_in()[name] if k.startswith("price.")} for name in ("zh", "en"))

    assert zh == en


@pytest.mark.parametrize(
    ("questions", "expected"),
    [
        (
            ("多少钱", "优惠码SHIP", "怎么算的"),
            ("再买 ¥10.00", "本单包邮（SHIP）", "运费：免 ¥8.00"),
        ),
        (
            ("How much is it?", "my code is SHIP", "How is that price worked out?"),
            ("CN¥10.00 short", 'Shipping is free with "SHIP"', "free instead of CN¥8.00"),
        ),
    ],
)
async def test_free_shipping_is_hinted_at_applied_and_explained(visit, questions, expected):
    promotions = "[满70包邮, {offer: 包邮, code: SHIP}]"
    shopper = await visit("hat", promotions=promotions, shipping="{fee: 8}")

    for question, words in zip(questions, expected, strict=True):
        assert words in (await shopper.say(question)).reply.text


async def test_the_y_of_an_offer_is_suggested_and_a_gift_with_no_stock_is_not(visit):
    shopper = await visit("coat", promotions="['买风衣，台灯半价', 满50赠杯子]")
    text = (await shopper.say("有什么优惠")).reply.text

    assert "买 1 件风衣，再买的 1 件台灯半价" in text
    assert "加上台灯，整单是 ¥120.00" in text
    assert "杯子" not in text


async def test_a_question_about_shipping_is_told_of_a_public_offer(visit):
    promotions = "[满99包邮, {offer: 包邮, code: SHIP}, {offer: 两件包邮, total: 0}]"
    shopper = await visit("hat", promotions=promotions, shipping="{fee: 8}")

    chinese, english = [(await shopper.say(q)).reply.text for q in ("包邮吗", "Is shipping free?")]
    assert chinese.split("\n") == ["运费 ¥8.00。", "现在有活动：满 ¥99.00 包邮。"]
    assert "free shipping on orders from" in english


async def test_a_question_about_shipping_counts_the_carts_code(visit):
    shopper = await visit("hat", promotions="[满99包邮 优惠码SHIP]", shipping="{fee: 8}")
    await shopper.say("优惠码SHIP")

    assert "SHIP：满 ¥99.00 包邮" in (await shopper.say("运费多少")).reply.text
    assert (await shopper.say("要两个")).quote.shipping == 0
    assert "这单用了优惠码 SHIP，可以包邮" in (await shopper.say("包邮吗")).reply.text
    english = (await shopper.say("How much is shipping?")).reply.text
    assert "shipping is free with the code SHIP" in english
