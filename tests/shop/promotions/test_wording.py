import pytest

from shop.promotions.offers import Deposit, Discount, Giveaway, InstantOff, Ration, SalePrice
from shop.promotions.wording import read_rule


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
    (SalePrice(price=5990), "特价59.9|sale price $59.90"),
    (Ration(units=2), "限购两件|limit 2 per customer"),
    (Giveaway(gift="帆布袋", quantity=2, threshold=19900), "满199赠帆布袋×2|满199元送帆布袋 x2"),
    (Giveaway(gift="Tote No. 5", threshold=5000), "Free Tote No. 5 on orders over $50"),
    (Giveaway(gift="mug", threshold=5000), "free mug when you spend $50|free mug above $50"),
    (Giveaway(gift="帆布袋", threshold=2, measure="count"), "买二送帆布袋"),
    (Giveaway(gift="20元券", threshold=19900), "满199送20元券"),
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
        ("买二送二", "only one item"),
        ("定金100抵50", "at least itself"),
        ("3 for 2", "two meanings"),
        ("10% off 3", "two meanings"),
        ("满2打8折", "two meanings"),
        ("¥5 off every 2", "two meanings"),
        ("0.95折", "two meanings"),
        ("100 off 1.000", "could mean 1000"),
        ("$20 off", "in CNY"),
        ("满100减20,200减50", "needs its threshold"),
        ("满99赠袋子，满199赠杯子", "cannot read"),
        ("free mug with ¥50 purchase", "cannot read"),
        ("特价0", "above 0"),
        ("满99包邮", "shipping.yaml"),
        ("满1减1" * 200, "at most 500"),
    ],
)
def test_what_is_not_wholly_understood_is_refused(words, cause):
    with pytest.raises(ValueError, match=cause):
        read_rule(words, "CNY")
