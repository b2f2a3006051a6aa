import re

import pytest

from shop.promotions.grammar.parser import read_rule
from tests.support.small_shop import read_small_shop, small_shop

CATALOG = """\
id,title,category,price
plain,Hoodie,Clothing > Hoodies,45
zip,Hoodie with Zipper,Clothing > Hoodies,45
tee,V-Neck,Clothing > Tshirts,20
tie,Tie,Mens,9
phone,Phone 15,数码,900
dress,连衣裙,服装 > 女装,300
club,年卡,会员,99
socks,袜子,服装 > 配饰,10
"""


@pytest.mark.parametrize(
    ("words", "goods", "alone"),
    [
        ("20% off all hoodies", "Hoodies", "20% off"),
        ("Flash sale: take 20% off HOODIES!", "Hoodies", "20% off"),
        ("20% off any hoodie with code WARM", "Hoodies", "20% off"),
        ("20% off the hoodie with zipper, up to ¥5", "zip", "20% off, up to ¥5"),
        ("All t-shirts are half price", "Tshirts", "50% off"),
        ("10% off hoodies and T-shirts", "Hoodies Tshirts", "10% off"),
        ("10% off men's", "Mens", "10% off"),
        ("10% off Clothing > Hoodies", "Clothing > Hoodies", "10% off"),
        ("¥5 off each V-neck", "tee", "¥5 off each item"),
        ("buy 2 get 1 free on clothing", "Clothing", "buy 2 get 1 free"),
        ("Hoodies: ¥10 off over ¥50", "Hoodies", "¥10 off over ¥50"),
        ("¥10 off orders over ¥50, hoodies only", "Hoodies", "¥10 off over ¥50"),
        ("女装满300减50", "女装", "满300减50"),
        ("所有女装一律8折", "女装", "8折"),
        ("女装类商品2件9折", "女装", "2件9折"),
        ("满300减50，仅限女装和数码", "女装 数码", "满300减50"),
        ("袜子买二送一", "socks", "买二送一"),
        ("Phone 15 8折", "phone", "8折"),
    ],
)
def test_a_wording_may_name_its_goods(tmp_path, words, goods, alone):
    shop = small_shop(tmp_path, catalog=CATALOG, promotions=f'- "{words}"')
    [offer] = shop.promotions.offers
    assert " ".join((*offer.scope.products, *offer.scope.categories)) == goods
    assert (offer.rule, offer.code) == (
        read_rule(alone, "CNY"),
        "WARM" if "WARM" in words else None,
    )


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("20% off hoodie", "a product or a category"),
        ("¥5 off all hoodies", "each item.*your order"),
        ("女装立减5元", "each item.*your order"),
        ("{offer: 20% off hoodies, products: tee}", "names other goods"),
        ("20% off all hats", 'no product or category is called "hats"'),
        ("会员9折", "`buyers`"),
        ("20% off hoodies and hats", 'is called "hoodies and hats"'),
        ("20% off hoodies for students", "`buyers`"),
        ("20% off hoodies over ¥50", "cannot read"),  # their price, or the order's
        ("spend ¥100, get 20% off hoodies", "cannot read"),  # on them, or on anything
        ("20% off, except hoodies", "`except`"),
        ("非女装8折", "cannot read"),
        ("女装除外8折", "`except`"),
        ("Phone 158折", "cannot read|no discount"),
        ("女装包邮", "shipping.yaml"),
    ],
)
def test_goods_that_could_be_misread_are_refused(tmp_path, entry, cause):
    [error] = read_small_shop(tmp_path, catalog=CATALOG, promotions=f"- {entry}").errors
    assert re.search(cause, error.message)


def test_a_setting_says_which_of_two_meanings_holds(tmp_path):
    offers = (
        "[{offer: 20% off hoodie, products: plain}, {offer: 9% off hoodie, categories: hoodies}]"
    )
    one, all_of_them = small_shop(tmp_path, catalog=CATALOG, promotions=offers).promotions.offers
    assert (one.scope.products, all_of_them.scope.categories) == (("plain",), ("hoodies",))
