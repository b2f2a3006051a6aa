from datetime import UTC, datetime

import pytest

from shop.promotions import Promotions
from tests.support.small_shop import read_small_shop, small_shop


def test_defaults_put_each_promotion_in_a_sensible_group(tmp_path):
    promotions = small_shop(
        tmp_path,
        promotions="""
        - {offer: 95折, buyers: vip}
        - {offer: 立减5, code: HELLO}
        - 满300减50
        """,
    ).promotions

    assert [(offer.id, offer.group) for offer in promotions.offers] == [
        ("95折", "member"),
        ("HELLO", "coupon"),
        ("满300减50", "offer"),
    ]
    assert [group.id for group in promotions.groups] == ["offer", "coupon", "member"]


def test_a_bare_date_is_a_whole_day_in_the_shops_zone(tmp_path):
    promotions = "- {offer: 9折, from: 2027-07-01, until: 2027-07-01}"
    shop = small_shop(tmp_path, settings="timezone: Asia/Kolkata", promotions=promotions)
    [offer] = shop.promotions.offers

    assert offer.starts_at == datetime(2027, 6, 30, 18, 30, tzinfo=UTC)
    assert offer.ends_at == datetime(2027, 7, 1, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("group: 店铺券", "add it to groups"),
        ("prodcts: [coat]", "no such setting"),
        ("until: 2026-01-01\n    from: 2027-01-01", "not after"),
        ("until: 下周", "cannot be read as a date"),
        ("per_buyer: -1", "greater than or equal to 0"),
        ("code:", "blank"),
        ("held:", "blank"),
        ("products:", "blank"),
        ("products: []", "at least 1"),
        ("except:", "blank"),
        ("code: first-1", "reads as"),
        ("id: FIRST1", "its own id"),
        ("balance_until: 2027-01-01", "only for a deposit"),
    ],
)
@pytest.mark.parametrize("top", ["promotions:", "# a bare list"])
def test_a_mistake_names_its_file_and_line(tmp_path, top, setting, cause):
    text = f"{top}\n  - {{offer: 9折, code: FIRST1}}\n  - offer: 满300减50\n    {setting}\n"
    [error] = read_small_shop(tmp_path, promotions=text).errors

    assert (error.file, error.line) == ("promotions.yaml", 4)
    assert cause in error.message


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("会员价59", "`buyers`"), ("{offer: 8折，最高减10, cap: 50}", "another cap")],
)
def test_settings_must_bear_out_the_wording(tmp_path, entry, cause):
    [error] = read_small_shop(tmp_path, promotions=f"- {entry}").errors
    assert cause in error.message


def test_every_mistake_shows_in_one_run(tmp_path):
    text = """
    - 满300减
    - {name: 公式, formula: 9**9**9}
    - {offer: 第二件半价, group: member}
    - {formula: amount // 10}
    """
    assert [e.line for e in read_small_shop(tmp_path, promotions=text).errors] == [1, 2, 3, 4]


def test_names_that_match_no_product_are_warned_of(tmp_path):
    text = """
    - offer: 9折
      categories: [灯具, 服饰]
      except: {products: [caot]}
    - {offer: 特价70, products: hat}
    """
    warnings = read_small_shop(tmp_path, promotions=text).warnings

    assert [str(warning) for warning in warnings if warning.file == "promotions.yaml"] == [
        "promotions.yaml:2: no product has the category '服饰'",
        "promotions.yaml:3: no product has the id 'caot'",
        "promotions.yaml:4: hat costs no more than this already",
    ]


def test_the_demo_shows_every_kind_and_survives_storage(demo_shop):
    promotions = demo_shop.promotions
    kinds = "off percent every nth bundle formula sale instant deposit gift limit"

    assert {offer.rule.kind for offer in promotions.offers} == set(kinds.split())
    assert Promotions.model_validate_json(promotions.model_dump_json()).offers == promotions.offers


def test_an_unusual_gift_is_read_if_it_is_quoted_or_in_the_catalogue(tmp_path):
    catalog = "id,title,price\nbird,陶瓷早鸟,9\nhat,帽子,60"
    offers = "[赠陶瓷早鸟 优惠码BIRD, 赠「杯子早鸟」, 赠杯子早鸟, 赠洗衣液试用装500ml]"
    promotions = small_shop(tmp_path, promotions=offers, catalog=catalog).promotions

    gifts = [(offer.rule.gift, offer.code) for offer in promotions.offers]
    assert gifts == [("陶瓷早鸟", "BIRD"), ("杯子早鸟", None), ("洗衣液试用装500ml", None)]
    assert [each.offer.name for each in promotions.paused] == ["赠杯子早鸟"]


def test_an_offer_whose_exception_is_misspelt_is_paused(tmp_path):
    offers = "[{offer: 8折, except: {categories: Shose}}, {offer: 9折, except: {tags: outlet}}]"
    catalog = "id,title,category,price\nboot,Boot,Shoes,90"
    promotions = small_shop(tmp_path, promotions=offers, catalog=catalog).promotions

    assert [offer.name for offer in promotions.offers] == ["9折"]
    assert promotions.paused[0].cause.endswith("did you mean 'shoes'?")
