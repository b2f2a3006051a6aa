import json

from typer.testing import CliRunner

from gateway.cli.main import app
from tests.support.small_shop import small_shop


def check(folder, promotions, *flags):
    small_shop(folder, promotions=promotions)
    report = json.loads(CliRunner().invoke(app, ["check", str(folder), "--json", *flags]).stdout)
    report["warnings"] = [each for each in report["warnings"] if each.startswith("promotions")]
    return report


def test_each_promotion_is_read_back(tmp_path):
    text = """
    - {name: 周年庆, offer: 满2件85折, cap: 30, categories: 家居, until: 2020-05-01}
    - {offer: 每满200减30, code: BIG, per_buyer: 1, except: {products: hat}}
    """
    assert check(tmp_path, text)["promotions"] == [
        "周年庆: 15% off from 2 items, at most ¥30.00 off; on category 家居; "
        "through 2020-05-01 23:59 (ended); group offer",
        "每满200减30: ¥30.00 off every ¥200.00; on everything except hat; with the code BIG; "
        "orders per buyer: 1; group coupon, 1 per order",
    ]


def test_final_prices_are_listed_at_any_moment(tmp_path):
    text = "- {offer: 满110减10, from: 2099-11-11}\n- {offer: 9折, buyers: vip, products: coat}"

    assert check(tmp_path, text, "--at", "2099-11-11")["final_prices"][:3] == [
        "coat 风衣 (S): ¥100.00, vip ¥90.00",
        "coat 风衣 (L): ¥120.00 → ¥110.00, vip ¥99.00",
        "hat 帽子: ¥60.00",
    ]
    assert (
        "coat 风衣 (L): ¥120.00, vip ¥108.00"
        in (check(tmp_path, text, "--at", "2099-11-10 23:59")["final_prices"])
    )


def test_stacking_under_cost_is_found_at_a_later_date_and_in_bulk(tmp_path):
    text = "- {offer: 满400减80, from: 2099-11-11}\n- {offer: 9折, buyers: vip}"

    assert check(tmp_path, text)["warnings"] == [
        "promotions.yaml: 满400减80 + 9折 can take hat to ¥43.71 each for 7 "
        "from 2099-11-11 00:00, under its cost of ¥45.00"
    ]
    assert check(tmp_path, "- 满400减80")["warnings"] == []


def test_a_code_that_gives_a_product_away_is_warned_of(tmp_path):
    assert check(tmp_path, "- {offer: 立减30, code: OOPS, categories: 家居}")["warnings"] == [
        "promotions.yaml: 立减30 can take mug to ¥0.00, which gives it away"
    ]
