import pytest

from settlement import Reward
from shop.model.promotions import (
    Deposit,
    Discount,
    FreeShipping,
    GiftRule,
    InstantOff,
    PurchaseLimitRule,
    SalePrice,
)
from shop.promotions.grammar.parser import AmbiguousOffer, parse_offer, read_rule


def tiered(kind, *tiers, **more):
    return Discount(kind=kind, tiers=[{"from": at, "value": off} for at, off in tiers], **more)


RULES = [
    (
        tiered("off", (30000, 5000)),
        "满300减50|满三百减五十|满 300 元减 50 元|滿３００減５０|300-50",
    ),
    (tiered("off", (30000, 5000)), "$50 off $300|Spend $300, save $50|$50 off orders over $300"),
    (tiered("off", (100000, 1050)), "满1,000减10.5"),
    (tiered("off", (0, 3000)), "立减30|无门槛减30|30元券|$30 off"),
    (
        tiered("off", (30000, 5000), (50000, 10000)),
        "满500减100，满300减50|$50 off $300 $100 off $500",
    ),
    (tiered("off", (3, 2000), measure="count"), "满3件减20|buy 3, save $20|买三减20"),
    (tiered("off", (10000, 1000)), "buy $100, get $10 off|买100减10|USD 10 off 100 dollars"),
    (tiered("every", (20000, 3000)), "每满200减30|跨店每满200减30|$30 off every $200"),
    (tiered("percent", (0, 500)), "95折|9.5折|九五折|全场打95折|5% off|5 percent off everything"),
    (tiered("percent", (0, 2000)), "8折|八折|80折"),
    (tiered("percent", (5000, 1000)), "10% off over $50|满50打9折|满50 9折|满50元9折|满50减10%"),
    (tiered("percent", (5000, 1000)), "10% off $50 or more|10% off when you spend $50"),
    (tiered("percent", (3, 1000), measure="count"), "10% off 3 or more|10% off 3+ items|3件9折"),
    (tiered("percent", (2, 2000), (3, 3000), measure="count"), "2件8折3件7折|满2件8折，满3件7折"),
    (tiered("percent", (0, 2000), cap=1500), "8折，最高减15元|8折（封顶15）|20% off, up to $15"),
    (Discount(kind="nth", n=2, value=5000), "第二件半价|第2件5折|second item half price"),
    (Discount(kind="nth", n=2, value=5000), "Buy one, get one 50% off|2nd 50% off"),
    (Discount(kind="nth", n=2, value=10000), "买一送一|第二件0元|BOGO|buy 1 get 1"),
    (Discount(kind="nth", n=3, value=10000), "买二送一|买2赠1|buy 2 get 1 free"),
    (Discount(kind="bundle", n=3, value=9900), "99元任选3件|3件99元|any 3 for $99"),
    (Deposit(deposit=10000, credit=15000), "定金100抵150|$100 deposit counts as $150"),
    (Deposit(deposit=10000, credit=10000), "定金100"),
    (InstantOff(rate=1500), "官方立减15%|官方立减85折|instant 15% off"),
    (SalePrice(price=5990), "特价59.9|sale price $59.90|SALE 59.90|just $59.90 each"),
    (PurchaseLimitRule(units=2), "限购两件|limit 2 per customer"),
    (GiftRule(gift="帆布袋", quantity=2, threshold=19900), "满199赠帆布袋×2|满199元送帆布袋 x2"),
    (GiftRule(gift="Tote No. 5", threshold=5000), "Free Tote No. 5 on orders over $50"),
    (GiftRule(gift="mug", threshold=5000), "free mug when you spend $50|free mug above $50"),
    (GiftRule(gift="帆布袋", threshold=2, measure="count"), "买二送帆布袋"),
    (GiftRule(gift="20元券", threshold=19900), "满199送20元券"),
    (GiftRule(gift="mug", threshold=5000), "free mug on orders $50+|free mug with $50 purchase"),
    (GiftRule(gift="Tea for Two", threshold=5000), 'free "Tea for Two" over $50'),
    (tiered("percent", (3, 1000), measure="count"), "10% off when you buy 3|Buy 3, save 10%"),
    (tiered("percent", (0, 2000)), "Take 20% off|Extra 20% off your order!|直降20%"),
    (tiered("off", (5000, 1000)), "Get $10 off orders over $50"),
    (tiered("every", (1, 3000), measure="count"), "每件直降30|$30 off each item"),
    (Discount(kind="nth", n=2, value=5000), "BOGO 50% off|50% off the second item"),
    (Discount(kind="buy_get", n=2, reward=Reward(value=10000, units=2)), "买二送二|B2G2"),
    (Discount(kind="buy_get", n=1, reward=Reward(kind="price", value=100)), "第二件1元"),
    (FreeShipping(threshold=9900), "满99包邮|Free standard shipping on orders over $99"),
    (FreeShipping(threshold=2, measure="count"), "两件包邮|buy 2, get free delivery"),
]


@pytest.mark.parametrize(
    ("words", "rule"), [(words, rule) for rule, ways in RULES for words in ways.split("|")]
)
def test_a_rule_is_read_however_it_is_worded(words, rule):
    assert read_rule(words, "USD" if words.isascii() else "CNY") == rule


@pytest.mark.parametrize(
    ("words", "currency"),
    [
        ("¥500 off ¥3,000", "JPY"),
        ("500円 off 3000 yen", "JPY"),
        ("KWD0.500 off KWD 3.000", "KWD"),
        ("5 € off EUR 30", "EUR"),
        ("R$5 off R$30", "BRL"),
    ],
)
def test_amounts_have_the_currencys_marks_and_decimals(words, currency):
    assert read_rule(words, currency) == tiered("off", (3000, 500))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("满300减", "cannot read"),
        ("满300减50仅限周末", "cannot read"),
        ("满100送20", "cannot read"),
        ("10折", "no discount"),
        ("120% off", "at most 100"),
        ("满300减0", "take something off"),
        ("满300减0.001", "decimals"),
        ("每满0减30", "above 0"),
        ("满300减50，满500打8折", "must be alike"),
        ("满300减50，满300减60", "same point"),
        ("定金100抵50", "at least itself"),
        ("3 for 2", "two meanings"),
        ("10% off 3", "two meanings"),
        ("满2打8折", "two meanings"),
        ("¥5 off every 2", "two meanings"),
        ("0.95折", "two meanings"),
        ("100 off 1.000", "could mean 1000"),
        ("$20 off", "in CNY"),
        ("满100减20,200减50", "needs its threshold"),
        ("满99赠袋子，满199赠杯子", "more than a gift's name"),
        ("特价0", "above 0"),
        ("¥5 off each item over ¥50", "minimum count"),
        ("¥5 off each item for 2 items", "minimum count"),
        ("10% off sale", "cannot read"),
        ("8折，特价品除外", "`except`"),
        ("江浙沪包邮", "shipping.yaml"),
        ("新客立减10元", "`buyers`"),
        ("周末8折", "`from` and `until`"),
        ("满1减1" * 200, "at most 500"),
    ],
)
def test_what_is_not_wholly_understood_is_refused(words, cause):
    with pytest.raises(ValueError, match=cause):
        read_rule(words, "CNY")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("满2打8折", "2件, or 2元"),
        ("$5 off every 2", "2 items, or 2 USD"),
        ("2件85", "85元 for a price, or 85折"),
        ("20% off, max 2", "up to 2 USD.*limit 2 per customer"),
        ("直降30", "each item.*your order"),
        ("SALE 30", "sale price 30 USD.*30% off"),
        ("On sale: 25", "sale price 25 USD.*25% off"),
        ("$5 off everything", "each item.*your order"),
        ("buy 2, save 10", "10 USD off.*10% off"),
        ("10% off over 3 items", "3 or more items.*4 or more items"),
        ("买一送一同款", "`products`"),
        ("满99送杯子限前50名", "`total`"),
        ("满99送杯子联系客服", "more than a gift's name"),
        ("满99送杯子北京", "more than a gift's name"),
        ("满199送杯子早鸟", "赠「杯子早鸟」"),
        ("送杯子江浙沪", "more than a gift's name"),
        ("满99赠雨伞女装", "more than a gift's name"),
        ("送猫条整箱", "more than a gift's name"),
        ("free mug early bird", 'free "mug early bird"'),
        ("free tote dresses over $50", "more than a gift's name"),
        ("8折50元", "for a minimum.*for a price"),
        ("半价，50元，最高减20元", "for a minimum.*for a price"),
        ("立减10元 50元", "for a minimum.*for a price"),
        ("half price $50", "for a minimum.*for a price"),
        ("20% off ($50)", "for a minimum.*for a price"),
        ("9.9元包邮", "for a minimum.*for a price"),
        ("包邮50元", "for a minimum.*for a price"),
        ("free mug UK", "more than a gift's name"),
        ("free mug for students", "`buyers`"),
        ("free express shipping", "shipping.yaml"),
    ],
)
def test_a_wording_with_a_second_meaning_is_refused_with_advice(words, advice):
    with pytest.raises(AmbiguousOffer, match=advice):
        read_rule(words, "USD" if words.isascii() else "CNY")


@pytest.mark.parametrize(
    ("words", "without"),
    [
        ("free tote with code Tote-5", "free tote"),
        ("Use code Tote-5 for free shipping", "free shipping"),
        ("10% off code Tote-5 on orders over $50", "10% off over $50"),
        ("输入优惠码Tote-5满100减20", "满100减20"),
    ],
)
def test_a_code_is_taken_from_the_wording(words, without):
    wording = parse_offer(words, "USD" if words.isascii() else "CNY")

    assert (wording.code, wording.rule) == ("Tote-5", read_rule(without, "USD"))
