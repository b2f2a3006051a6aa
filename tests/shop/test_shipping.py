import pytest

from shop.cart import Destination
from tests.small_shop import read_small_shop, small_shop

TABLE = """
- {to: 中国, fee: 8}
- {to: [新疆, 西藏], fee: 20}
- {to: 那曲, served: no}
- {to: United States, fee: 90}
- {to: US/Georgia, fee: 95}
"""


@pytest.mark.parametrize(
    ("destination", "fees"),
    [
        ({"city": "杭州市"}, [800]),
        ({"province": "新疆维吾尔自治区"}, [2000]),
        ({"country": "CN", "province": "Xinjiang"}, [2000]),
        ({"city": "拉萨"}, [2000]),
        ({"province": "西藏", "city": "那曲"}, []),
        ({"country": "CN"}, [800, 2000, 2000]),
        ({"country": "CN", "province": "XJ"}, [800, 2000, 2000]),
        ({"country": "US", "province": "georgia"}, [9500]),
        ({"country": "US", "province": "Ohio"}, [9000]),
        ({"country": "FR"}, []),
    ],
)
def test_the_narrowest_row_decides(tmp_path, destination, fees):
    table = small_shop(tmp_path, shipping=TABLE).shipping

    assert [rate.fee for rate in table.rates_for(Destination(**destination))] == fees


def test_one_row_needs_no_list(tmp_path):
    [rate] = small_shop(tmp_path, shipping="fee: 8\nfree_from: 99").shipping.rates_for(None)

    assert [rate.fee_for(9899), rate.fee_for(9900)] == [800, 0]


def test_unknown_and_repeated_places_are_refused(tmp_path):
    text = "- {to: 新疆, fee: 1}\n- {to: 偏远地区, fee: 2}\n- {to: Xinjiang, fee: 3}"
    unknown, repeated = read_small_shop(tmp_path, shipping=text).errors

    assert (unknown.line, repeated.line) == (2, 3)
    assert "偏远地区" in unknown.message
    assert "already has a row" in repeated.message


def test_a_misspelt_province_does_not_stand_for_all_of_china(tmp_path):
    [error] = read_small_shop(tmp_path, shipping="- {to: CN/Xinjang, fee: 20}").errors
    assert "no place that is known" in error.message
