"""Everyday phrases are read as the plain wording, except where they carry a condition."""

import pytest

from shop.promotions.grammar.parser import AmbiguousOffer, parse_offer


def read(words):
    return parse_offer(words, "USD" if words.isascii() else "CNY")


def each_of(*lines):
    return [words for line in lines for words in line.split("|")]


SAME = {
    "20% off": "Limited time offer: 20% off all items|20% off across the store, no code needed",
    "8折": "本店所有商品8折|感恩回馈 全场八折酬宾|【限时优惠】按原价的8折算",
    "$10 off $75": "$10 off when your order exceeds $75|Hit $75 and we'll take $10 off",
    "满200减30": "宝子们，凑到200就给你减30啦|购物车满200元少付30元（自动生效）",
    "每满100减10": "每满100减10，上不封顶|每凑齐100元减10元，多买多减",
    "buy 2 get 1 free": "Every third one's on us|Buy 3, get the cheapest free",
    "买二送一": "买三免一|拍二发三|3件只付2件的钱|第三件不要钱|买二赠一啦",
    "buy 2 get 2 for $5 each": "Buy 2, get 2 more for just $5 each",
    "free shipping over $50": "Shipping's on us over $50|No delivery fee once you spend $50",
    "free mug over $50": "Spend $50 and get a mug free|Spend $50 and we'll throw in a mug",
    "10% off with code SAVE10": "Use SAVE10 for 10% off|Enter SAVE10 at checkout to get 10% off",
    "sale price $59": "sale: USD 59|Now $59 (reg. $80)|Reduced from $80 to $59",
    "买一台平板送两个保护壳": "购平板一台，可免费得保护壳两个",
}


@pytest.mark.parametrize(
    ("words", "plain"), [(words, plain) for plain, ways in SAME.items() for words in each_of(ways)]
)
def test_an_everyday_wording_means_what_the_plain_one_does(words, plain):
    assert read(words) == read(plain)


@pytest.mark.parametrize(
    "words",
    each_of(
        # Openings and asides that name goods, buyers or days.
        "Weekend sale: 20% off|Shoe sale: 20% off|Clearance: 40% off|20% off (sale)",
        "10% off, no code for members|10% off, no exclusions except shoes|10% off in the store",
        "会员福利 满100减10|宝宝用品8折|亲子装8折|清仓商品5折|春季款8折|活动商品8折",
        # Synonyms in another sense.
        "Hit 5 referrals and get $10 off|10% off once you sign up|10% off w/o $50 purchase",
        "10% off baskets over $50|20% off all items over $50|10% off for everyone over 65",
        "Free shipping on US orders over $50|Free shipping to the store|No shipping over $50",
        "$10 shipping over $50|Spend $50, unlock a $10 coupon|Spend $50 get a cookie gluten free",
        "Use PAYPAL for 10% off|Enter EMAIL for 10% off|20% off starting at $50",
        "减5到50元|最少50元打8折|按原价的5折起|第一单减5元|11单减5元|满99不免运费|满99免运费险",
        "满100抵20积分|满100元（不含）减10元|满3件，含2件，8折|定金50尾款减100|只要9.9包邮",
        # A count or an amount, each or once, one item or all.
        "Reach 30 to unlock a free charm|minimum purchase 30, 10% off|Buy 3, pay $10",
        "Everything's $5 off|All items $5 off|所有商品减5元|全场一律减10元|全场商品减5元",
        "Buy 2 get 2 for $5|买风衣加10元换购2条围巾|Buy 2 get another 10% off|任选一件半价",
        "Half-price helmets when you buy a bike|Buy 3 get one bottle free|$20 gets you $5 off",
        # Worded as if it repeated.
        "满100减10，上不封顶|$10 off $100, no limit|买2件送杯子，多买多送",
    ),
)
def test_a_phrase_that_carries_a_condition_is_not_dropped(words):
    with pytest.raises(ValueError, match=r"[Ww]rite|quotes"):
        read(words)


@pytest.mark.parametrize("words", ["Max 4 per order", "每单限购3件"])
def test_a_limit_per_order_is_not_read_as_one_per_buyer(words):
    with pytest.raises(ValueError, match="counts a buyer's earlier orders"):
        read(words)


@pytest.mark.parametrize(
    "words",
    each_of(
        "free shiping over $29.99|FREE SHIPPIG|spend $50 get free delievery|free posatge",
        "free standard shpping|free shopping over $50|free post over $20|free S+H|free retruns",
        "满99送运废|满99送包油|满99赠邮资|满99送快递|满99免费送货|满99送顺丰",
    ),
)
def test_a_slip_for_free_shipping_is_no_gift(words):
    with pytest.raises(AmbiguousOffer, match="free shipping over"):
        read(words)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("free shopping bag over $50", "shopping bag"),
        ("free guitar pick over $50", "guitar pick"),
        ("free grab bag over $50", "grab bag"),
        ('free "shiping"', "shiping"),
        ('free "Go, shop now, no limit"', "Go, shop now, no limit"),
        ("满99送一包油", "一包油"),
        ("满99送运费险", "运费险"),
        ("满99送娃哈哈", "娃哈哈"),
        ("满99赠「加油哦」", "加油哦"),
        ("满99送USB输入HDMI线", "USB输入HDMI线"),
    ],
)
def test_a_gifts_name_is_kept_whole(words, name):
    assert read(words).rule.gift == name
