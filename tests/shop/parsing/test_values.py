from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from language.numbers.money import format_money
from shop.parsing.dates import parse_moment
from shop.parsing.values import parse_count, parse_id, parse_money

SHANGHAI = ZoneInfo("Asia/Shanghai")


@pytest.mark.parametrize(
    ("text", "currency", "minor"),
    [
        ("19.99", "USD", 1999),
        ("0", "USD", 0),
        (".5", "USD", 50),
        ("US$ 1,299", "USD", 129900),
        ("￥１，２９９．５０", "CNY", 129950),
        ("RMB 88", "CNY", 8800),
        ("88元", "CNY", 8800),
        ("19.9000", "CNY", 1990),
        ("1.299,50 €", "EUR", 129950),
        ("19,9", "EUR", 1990),
        ("1\u202f299,50 kr", "SEK", 129950),
        ("CHF 1'299.50", "CHF", 129950),
        ("₹1,29,999", "INR", 12999900),
        ("1,299円", "JPY", 1299),
        ("1.299", "KWD", 1299),
    ],
)
def test_amounts(text, currency, minor):
    assert parse_money(text, currency) == minor


@pytest.mark.parametrize(
    ("text", "currency", "cause"),
    [
        ("1.299", "EUR", "could mean 1299"),
        ("1.200", "CNY", "could mean 1200"),
        ("1,299", "KWD", "could mean 1299"),
        ("$20", "CNY", "in CNY"),
        ("1.2万", "CNY", "in CNY"),
        ("99起", "CNY", "in CNY"),
        ("-5", "CNY", "negative"),
        ("(5.00)", "USD", "negative"),
        ("99-129", "CNY", "not one amount"),
        ("99 12", "CNY", "not a number"),
        ("NaN", "CNY", "not one amount"),
        ("0.001", "CNY", "decimals"),
        ("19.5", "JPY", "decimals"),
        ("9" * 20, "CNY", "too large"),
    ],
)
def test_doubtful_amounts_are_refused(text, currency, cause):
    with pytest.raises(ValueError, match=cause):
        parse_money(text, currency)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(0, 10**11), st.sampled_from(["en", "de", "fr", "zh", "de_CH", "en_IN"]))
def test_an_amount_printed_in_any_locale_reads_back(minor, locale):
    assert parse_money(format_money(minor, "EUR", locale), "EUR") == minor


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("0129.,-+:/ ¥年月日点zte'", max_size=22))
def test_nonsense_gives_a_value_or_a_value_error(text):
    with suppress(ValueError):
        assert parse_money(text, "CNY") >= 0
    with suppress(ValueError):
        assert isinstance(parse_count(text), int)
    with suppress(ValueError):
        assert parse_moment(text, SHANGHAI, end=True).tzinfo is UTC


@pytest.mark.parametrize(
    "text",
    [
        "2030-11-25 20:00",
        "2030/11/25 20:00:00",
        "2030.11.25 8:00 PM",
        "2030年11月25日20点",
        "2030年11月25日 晚上8点",
        "25/11/2030 20:00",
        "11/25/2030 20:00",
        "Nov 25th, 2030, 8:00 p.m.",
        "25 November 2030 20:00",
        "2030-11-25T12:00:00Z",
        "2030-11-25 07:00:00 -0500",
    ],
)
def test_spellings_of_one_moment(text):
    assert parse_moment(text, SHANGHAI, end=True) == datetime(2030, 11, 25, 12, tzinfo=UTC)


def test_a_bare_date_is_the_whole_day_in_the_shops_zone():
    india = ZoneInfo("Asia/Kolkata")
    assert parse_moment("2030-07-01", india, end=False) == datetime(2030, 6, 30, 18, 30, tzinfo=UTC)
    assert parse_moment("2030-07-01", india, end=True) == datetime(2030, 7, 1, 18, 30, tzinfo=UTC)


def test_the_day_that_clocks_change_still_ends_at_midnight():
    end = parse_moment("2030-03-10", ZoneInfo("America/New_York"), end=True)
    assert end == datetime(2030, 3, 11, 4, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/02/2030", "either figure could be the month"),
        ("11月11日", "four-digit year"),
        ("47812", "four-digit year"),
        ("2030-02-30", "day"),
        ("2030-02-03 25:00", "hour"),
    ],
)
def test_doubtful_dates_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_moment(text, SHANGHAI, end=False)


@pytest.mark.parametrize(("text", "count"), [("1,200", 1200), ("-3", -3), ("12件", 12), ("5.0", 5)])
def test_counts(text, count):
    assert parse_count(text) == count


@pytest.mark.parametrize("text", ["00123", "'00123", '="00123"', "00123.0"])
def test_an_id_keeps_its_zeros_and_loses_its_guard(text):
    assert parse_id(text) == "00123"
