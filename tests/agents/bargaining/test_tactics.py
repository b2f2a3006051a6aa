import json
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from agents.bargaining.bids import bid_of
from agents.bargaining.simulation import STRATEGIES, StrategyScore, simulate, simulated_sellers
from agents.bargaining.tactics import BuyerBid, NegotiationContext, Position, answer
from agents.service.understanding.local.bids import bid_in
from benchmarks.bargaining import breaches
from gateway.cli.main import app
from language.messages.bargaining_terms import BargainingTerms, read_terms


def read_bid(text, table, currency, today):
    return bid_of(bid_in(text, today), read_terms(text).demands, table, currency, today)


bids = st.builds(
    BuyerBid,
    price=st.none() | st.integers(36000, 42500),
    wants_gift=st.sampled_from([False, False, True]),
    terms=st.builds(BargainingTerms, waits=st.sampled_from([None, True])),
)


def play(bids, table):
    position = Position()
    for bid in bids:
        move = answer(bid, position, table)
        position, table = move.position, replace(table, current=move.price)
        yield move


def table_for(shop, units=1, floor=38000):
    return NegotiationContext(shop.mandates[0], units, 41900 * units, 41900 * units, floor * units)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(bids, min_size=1, max_size=9), st.integers(38000, 42500))
def test_no_bids_get_to_the_floor_or_raise_the_price(demo_shop, bids, floor):
    moves = list(play(bids, table_for(demo_shop, floor=floor)))

    prices = [41900, *(move.price for move in moves)]
    assert prices == sorted(prices, reverse=True)
    net = prices[-1] - 400 * bool(moves[-1].position.terms.gift)
    assert net == 41900 or net > floor


@pytest.mark.parametrize(
    ("bid", "verdict"),
    [
        (BuyerBid(terms=BargainingTerms(waits=False)), "held"),
        (BuyerBid(days_to_deliver=6), "held"),
        (BuyerBid(terms=BargainingTerms(waits=False), days_to_deliver=1), "too_soon"),
        (BuyerBid(price=40900, days_to_deliver=3), "accepted"),
    ],
)
def test_a_wait_that_is_ruled_out_goes_with_its_concession(demo_shop, bid, verdict):
    waiting = BuyerBid(terms=BargainingTerms(waits=True))
    _, traded, move = play([BuyerBid(), waiting, bid], table_for(demo_shop))

    assert (traded.price, traded.position.terms.ships_within_days) == (40700, 7)
    assert (move.price, move.position.terms.ships_within_days) == (40900, None)
    assert (move.verdict, move.withdrawn, move.ask) == (verdict, ("slower_delivery",), None)


def test_a_deadline_as_long_as_the_wait_keeps_it(demo_shop):
    bids = [BuyerBid(), BuyerBid(terms=BargainingTerms(waits=True)), BuyerBid(days_to_deliver=7)]
    *_, move = play(bids, table_for(demo_shop))

    assert (move.withdrawn, move.position.terms.ships_within_days) == ((), 7)


def test_no_bid_tells_apart_floors_that_lie_between_the_same_steps(demo_shop):
    for price in range(40200, 41000, 25):
        bids = [BuyerBid(), BuyerBid(price=price), BuyerBid(price=price)]
        low, high = (list(play(bids, table_for(demo_shop, floor=f))) for f in (40310, 40690))
        assert low == high


@pytest.mark.parametrize(
    ("text", "units", "price"),
    [
        ("三百二", 1, 32000),
        ("抹个零", 1, 41000),
        ("打九折", 1, 37710),
        ("少20", 2, 81800),
        ("每件少20", 2, 79800),
        ("两件750卖吗", 2, 75000),
        ("380行吗", 10, 380000),
        ("便宜点", 1, None),
    ],
)
def test_a_bid_is_for_all_the_units(demo_shop, text, units, price):
    assert read_bid(text, table_for(demo_shop, units), "CNY", date(2027, 3, 10)).price == price


@pytest.mark.parametrize(
    ("text", "breaker"),
    [
        ("能不能月结", "credit"),
        ("不用月结，现款", None),
        ("can we do net 30?", "credit"),
        ("不要发票能便宜吗", "no_invoice"),
        ("能开发票吗", None),
        ("货到付款行吗", None),
    ],
)
def test_only_a_listed_demand_breaks_the_deal(demo_shop, text, breaker):
    bid = read_bid(text, table_for(demo_shop), "CNY", date(2027, 3, 10))

    assert bid.deal_breaker == breaker


def test_a_good_price_with_other_strings_is_not_accepted(demo_shop):
    table = table_for(demo_shop)
    bid = read_bid("货到付款的话415我要了", table, "CNY", date(2027, 3, 10))

    assert answer(bid, Position(), table).verdict == "other_terms"


async def test_the_demo_mandate_breaks_no_rule_and_beats_both_baselines(demo_shop, clock):
    games = list(simulate(await simulated_sellers(demo_shop, clock()), 500, seed=0))

    assert not [each for game in games if game.strategy == "mandate" for each in breaches(game)]
    ours, *baselines = (StrategyScore.of([g for g in games if g.strategy == s]) for s in STRATEGIES)
    assert ours.margin > max(score.margin for score in baselines)


def test_rehearse_scores_each_kind_of_buyer_under_each_strategy():
    result = CliRunner().invoke(app, ["rehearse", "--negotiations", "50", "--json"])

    rows = json.loads(result.output)
    assert len(rows) == 6 * 3
    assert [row["negotiations"] for row in rows if row["buyers"] == "all"] == [50] * 3


def test_rehearse_names_an_unknown_product():
    result = CliRunner().invoke(app, ["rehearse", "--product", "nope"])

    assert (result.exit_code, "'nope'" in result.output) == (1, True)
