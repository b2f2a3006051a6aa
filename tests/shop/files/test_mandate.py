import pytest

from shop.model.mandate import mandate_for
from tests.support.small_shop import read_small_shop, small_shop

SOUND = {
    "products": "[coat]",
    "must": "{floor: 80}",
    "opening": "8",
    "step": "4",
    "concessions": "2",
    "rounds": "4",
}


def written(*entries):
    rows = (", ".join(f"{k}: {v}" for k, v in (SOUND | e).items() if v) for e in entries)
    return "version: 1\nmandates:\n" + "".join(f"  - {{{row}}}\n" for row in rows)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"opening": "适当"}, "give an exact sum"),
        ({"opening": "5-10"}, "give an exact sum"),
        ({"opening": "120%"}, "give an exact sum"),
        ({"opening": None}, "how large the opening"),
        ({"rounds": None}, "rounds: this is required"),
        ({"must": None}, "coat has no floor"),
        ({"must": "{floor: 110}"}, "above the price of coat"),
        ({"step": "8"}, "concessions shrink"),
        ({"step": "1%"}, "concessions shrink"),
        ({"concessions": "5"}, "more concessions than rounds"),
        ({"deal_breakers": "[unreasonable]"}, "'credit'"),
        ({"products": "[caot]"}, "no product 'caot'"),
        ({"trades": "{prepayment: {}}"}, "worth: this is required"),
        ({"concessions": "0", "trades": "{gift: {name: 袋, cost: 1}}"}, "nothing can be traded"),
        ({"trades": "{quantity: [{units: 5, worth: 3}, {units: 9, worth: 2}]}"}, "worth more"),
        (
            {
                "must": "{floor: 80, earliest_delivery_days: 7}",
                "trades": "{slower_delivery: {days: 7, worth: 1}}",
            },
            "no slower",
        ),
    ],
)
def test_a_vague_or_contradictory_mandate_is_refused_with_its_line(tmp_path, change, cause):
    [error] = read_small_shop(tmp_path, mandate=written(change)).errors

    assert cause in error.message
    assert (error.file, error.line) == ("mandate.yaml", 3)


def test_one_product_has_one_mandate(tmp_path):
    [error] = read_small_shop(tmp_path, mandate=written({}, {})).errors

    assert (error.line, error.message) == (4, "an earlier mandate is also for product:coat")


def test_a_products_own_mandate_comes_before_its_categorys(tmp_path):
    clothes = {"products": None, "categories": "服装", "must": "{floor: 50}"}
    shop = small_shop(tmp_path, mandate=written(clothes, {}))

    found = [mandate_for(shop.products[each], shop.mandates) for each in ("coat", "hat", "lamp")]
    assert [each and each.floor for each in found] == [8000, 5000, None]
