from datetime import date

import pycountry
import pytest

from language.places.subdivisions import find_subdivision
from shop.endpoints.delivery import from_table
from shop.model.cart import Destination
from shop.model.regions import destination_named
from shop.model.shipping import Rate, ShippingTable
from tests.support.small_shop import read_small_shop, small_shop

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
        ({"country": "CN", "province": "XJ"}, [2000]),
        ({"country": "CN", "province": "CN32"}, [800, 2000, 2000]),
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
    assert error.message.endswith("no place that is known; did you mean CN/Xinjiang?")


ABROAD = """
- {to: US, fee: 8, days: 3-5}
- {to: US/Alaska, fee: 25}
- {to: US/Hawaii, served: no}
- {to: Puerto Rico, fee: 30}
- {to: [CA, JP], fee: 19}
- {to: [Québec, JP-47], fee: 21}
- {to: EU, fee: 12}
- {to: Germany, fee: 5}
- {to: Canary Islands, served: no}
"""


@pytest.fixture(scope="module")
def abroad(tmp_path_factory):
    return small_shop(tmp_path_factory.mktemp("shop"), shipping=ABROAD).shipping


def fees(table, destination):
    return [rate.fee // 100 for rate in table.rates_for(destination)]


@pytest.mark.parametrize(
    ("country", "provinces", "expected"),
    [
        ("US", ["AK", "ak", "US-AK", " alaska ", "State of Alaska", "阿拉斯加州"], [25]),
        ("US", ["HI", "Hawaii"], []),
        ("US", ["TX", "New Mexico", "D.C.", "Georgia"], [8]),
        ("US", ["PR"], [30]),
        ("US", ["Alsaka", None], [8, 25]),
        ("CA", ["QC", "quebec"], [21]),
        ("JP", ["JP47", "Okinawa", "冲绳"], [21]),
        ("FR", [None, "Bretagne", "nowhere"], [12]),
        ("DE", [None, "Bavaria", "DE-BY"], [5]),
        ("ES", ["TF", "Las Palmas", "Canarias"], []),
        ("GB", [None], []),
        (None, ["AK", "Alaska"], [25]),
    ],
)
def test_a_state_is_one_place_by_any_name_or_code(abroad, country, provinces, expected):
    for province in provinces:
        assert fees(abroad, Destination(country=country, province=province)) == expected, province


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        *((name, [25]) for name in ("Alaska", "US/AK", "US-AK", "Anchorage, AK")),
        *((name, [8]) for name in ("New Mexico", "Georgia", "Austin, TX, USA")),
        ("Mexico", []),
        ("CA", [19, 21]),
        ("fr", [12]),
    ],
)
def test_a_destination_may_be_one_text(abroad, written, expected):
    assert fees(abroad, destination_named(written)) == expected


def test_an_unknown_province_is_in_doubt_only_where_it_could_matter(abroad):
    doubted = [("US", "Hawai"), ("ES", "Tenerif")]
    for country, province in [*doubted, ("US", "Ohio"), ("FR", "Bretange"), ("ES", None)]:
        destination = Destination(country=country, province=province)
        assert abroad.has_unknown_province(destination, 100) == ((country, province) in doubted)


@pytest.mark.parametrize(
    ("address", "meanings"),
    [
        ("Georgia", ["US Georgia"]),
        ("Washington", ["US Washington"]),
        ("Victoria", ["CA British Columbia"]),
        ("CA", ["CA None", "US California"]),
        ("San Jose, CA 95112", ["US California"]),
        ("DE", ["DE None", "US Delaware"]),
        ("ME", ["US Maine"]),
        ("me", []),
    ],
)
def test_the_table_settles_a_shared_name_where_it_can(abroad, address, meanings):
    assert [f"{at.country} {at.province}" for at in abroad.meanings(address)] == meanings


@pytest.mark.parametrize(
    "text",
    [
        "can you ship it to me or my mum",
        "SHIP IT TO ME",
        "OK",
        "is it in stock, or not in",
        "do you have it in Montana",
        "change it to MD",
        "going to Hokkaido in February",
        "does the Alaska parka ship free",
        "夏威夷果包邮吗",
    ],
)
def test_everyday_words_are_no_states(abroad, text):
    assert abroad.places_in(text) == []


def test_a_name_is_a_state_beside_other_states(tmp_path):
    text = "- {to: US, fee: 1}\n- {to: [AK, Georgia], fee: 2}\n- {to: [AL, Armenia], fee: 3}"
    paths = [rate.path for rate in small_shop(tmp_path, shipping=text).shipping.rates]

    assert paths == [("US",), ("US", "AK"), ("US", "GA"), ("AL",), ("AM",)]


def test_scotland_is_the_kingdom_only_if_nothing_else_is(tmp_path):
    alone = small_shop(tmp_path, shipping="{to: Scotland, fee: 1}").shipping
    beside = small_shop(tmp_path, shipping="[{to: UK, fee: 1}, {to: Scotland, fee: 2}]").shipping

    assert fees(alone, Destination(country="GB")) == [1]
    assert fees(beside, Destination(country="GB", province="Fife")) == [2]
    assert fees(beside, Destination(country="GB", province="Kent")) == [1]


def test_a_misspelt_state_and_one_with_two_fees_are_refused(tmp_path):
    text = """
    - {to: US, fee: 1}
    - {to: [US/Alsaka, US/Hawaii], fee: 2}
    - {to: US/Maine, fee: 4}
    - {to: US/ME, fee: 5}
    """
    misspelt, twice = read_small_shop(tmp_path, shipping=text).errors

    assert (misspelt.line, twice.line) == (2, 4)
    assert misspelt.message.endswith("did you mean US/Alaska?")


def test_a_further_spelling_or_a_zone_of_the_shops_own_is_matched_as_written(tmp_path):
    text = """
    - {to: US, fee: 1}
    - {to: [US/Hawai, US/HI], fee: 3}
    - {to: US/APO, fee: 4}
    """
    reading = read_small_shop(tmp_path, shipping=text)

    assert [each.line for each in reading.warnings if each.file == "shipping.yaml"] == [2, 3]
    for province, fee in {"Hawaii": 3, "hawai": 3, "apo": 4}.items():
        assert fees(reading.shop.shipping, Destination(country="US", province=province)) == [fee]


def test_a_table_stored_with_spellings_holds_codes():
    table = ShippingTable(rates=(Rate(region=("US", "alaska"), name="US/Alaska", fee=2500),))

    assert fees(table, Destination(country="US", province="AK")) == [25]
    assert table.rates[0].place("zh") == "阿拉斯加州"


@pytest.mark.parametrize("written", ["3-5", "3 – 5 days", "3 to 5", "3～5天"])
def test_a_range_of_days_is_promised_by_its_later_end(tmp_path, written):
    table = small_shop(tmp_path, shipping=f"days: {written}").shipping
    promise = from_table(table, Destination(country="US"), date(2030, 1, 1))

    assert (table.rates[0].min_days, promise.arrives_by) == (3, date(2030, 1, 6))


@pytest.mark.parametrize("written", ["5-3", "3-5 business days", "-1"])
def test_days_that_cannot_be_counted_are_refused(tmp_path, written):
    [error] = read_small_shop(tmp_path, shipping=f"days: {written}").errors
    assert error.message.startswith("days")


def test_every_subdivision_is_found_by_its_code():
    for each in pycountry.subdivisions:
        found = find_subdivision(each.country_code, each.code)
        assert f"{found.country}-{found.code}" == each.code
