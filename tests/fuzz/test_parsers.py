"""Whatever the text, a parser gives an answer or its declared refusal."""

from contextlib import suppress
from datetime import date
from functools import partial
from zoneinfo import ZoneInfo

from hypothesis import example, given
from hypothesis import strategies as st

from claims.carriers.replies import read_reply
from compliance import AdFilter
from language import places
from language.detect import detect_language
from language.fold import fold
from language.messages import bargaining_terms as terms
from language.messages import references
from language.messages.last_time import read_last_time
from language.messages.masks import mask_private
from language.numbers import amounts, dates, measures, quantities
from language.numbers import bids as offers
from settlement.formula import MAX_VALUE, compile_formula
from shop.files.formats.markup import plain_text
from shop.parsing import values as cells
from shop.parsing.dates import parse_moment
from shop.promotions.grammar.parser import read_rule
from tests.fuzz.effort import tries
from tests.fuzz.texts import damaged, jumbles, messages

LEAP_DAY = date(2028, 2, 29)
READERS = [
    partial(read_reply, currency="CNY", today=LEAP_DAY),
    *(amounts.read_amounts, offers.find_bid, measures.read_measures, measures.read_body),
    *(quantities.read_quantities, quantities.read_ordinals, places.read_places, terms.read_terms),
    *(references.read_links, references.read_contacts, references.read_order_numbers),
    *(partial(read, today=LEAP_DAY) for read in (dates.read_dates, terms.read_deadline)),
    *(detect_language, fold, read_last_time, mask_private, plain_text, AdFilter().check),
]
CELLS = [
    *(cells.parse_number, cells.parse_count, cells.parse_flag, cells.parse_id),
    *(partial(cells.parse_money, currency=currency) for currency in ("CNY", "JPY", "KWD")),
    partial(parse_moment, timezone=ZoneInfo("Asia/Shanghai"), end=True),
]
PHRASES = [
    *("3月5号之前", "下周三", "15天内", "in 3 weeks", "2028-02-29", "by Feb 29", "身高175体重70"),
    *("5'9\" 150 lbs", "两千到三千元", "450卖不卖", "打85折", "便宜20块", "10% off", "第2个要3件"),
]
WORDINGS = [
    *("满300减50", "每满200减30，最高减90", "95折", "第2件5折", "买2送1", "99元任选3件", "特价59"),
    *("满199赠帆布袋×2", "满2件9折，满3件85折", "定金100抵150", "官方立减10%", "限购5件"),
    *("10% off over $50", "buy 2 get 1 free", "3 for $20", "buy 1 get 1 50% off", "第2件1元"),
]
WRITTEN = [
    "¥1,299.50",
    "1.299,5",
    "12件",
    "2030-11-25 20:00+08:00",
    "25/11/2030",
    "5 Nov 2030 8:00pm",
]
FORMULAS = ["min(amount // 10, 500 * count) if count >= 5 else 0", "-amount % 7 * (not count) + 1"]


def is_named(refusal):
    """A refusal of ours is a plain ValueError, and not one that Python or pydantic worded."""
    foreign = ("invalid literal", "Exceeds the limit", "validation error", "unpack", "convert")
    return not any(words in str(refusal) for words in foreign)


@tries(300)
@example("同意赔付0.001元")
@given(messages | damaged(PHRASES))
def test_the_readers_of_messages_refuse_nothing(text):
    for read in READERS:
        read(text)


@tries(300)
@example("满9999999999999减1", "CNY")
@example("买9999999送1", "CNY")
@given(jumbles | damaged(WORDINGS), st.sampled_from(["CNY", "JPY", "KWD"]))
def test_an_offer_is_read_or_refused_by_name(words, currency):
    try:
        read_rule(words, currency)
    except ValueError as refusal:
        assert is_named(refusal)  # noqa: PT017


@tries(200)
@given(jumbles | damaged(WRITTEN))
def test_a_cell_is_read_or_refused_by_name(text):
    for parse in CELLS:
        try:
            parse(text)
        except ValueError as refusal:
            assert is_named(refusal)  # noqa: PT017


@tries(200)
@given(damaged(FORMULAS), st.integers(0, 10**13), st.integers(0, 10**6))
def test_a_formula_is_refused_or_gives_a_bounded_discount(source, amount, count):
    discount = None
    with suppress(ValueError):
        discount = compile_formula(source)
    assert discount is None or 0 <= discount(amount, count) <= MAX_VALUE
