import pytest

from benchmarks.sale_day import sale_day_cart
from settlement import Result, refund, settle, settle_in_steps
from tests.settlement.carts import document, line, promotion


def paid(result):
    return [line.paid for line in result.lines]


def applied(result):
    return [entry.id for entry in result.applied]


@pytest.mark.parametrize(
    ("price", "rate", "total"), [(1999, 2500, 1499), (4995, 1000, 4495), (90, 3500, 58)]
)
def test_a_percentage_rounds_half_up(price, rate, total):
    assert settle(document([line("A", price)], promotion("p", "percent", rate))).total == total


def test_the_odd_fen_goes_to_the_lowest_id():
    result = settle(document([line(name, 1000) for name in "bCa"], promotion("p", value=1000)))
    assert result.applied[0].shares == {"C": 334, "a": 333, "b": 333}


def test_a_price_stops_at_zero_and_the_needless_coupon_is_kept():
    free = promotion("free", "percent", 10000, layer="second")
    result = settle(document([line("A", 10000)], promotion("500-off", value=50000), free))
    assert result.total == 0
    assert [entry.discount for entry in result.applied] == [10000]
    assert [entry.reason for entry in result.unused] == ["beaten"]


def test_a_threshold_is_tested_before_any_discount():
    coupons = [
        promotion(layer, value=1000, start=10000, layer=layer) for layer in ("first", "last")
    ]
    assert settle(document([line("A", 10500)], coupons[0])).total == 9500
    assert settle(document([line("A", 10500)], *coupons)).total == 8500


def test_two_small_coupons_beat_the_biggest_in_any_listing_order():
    lines = [line("A", 20000), line("B", 10000)]
    coupons = [
        promotion("big", value=4000, start=30000),
        promotion("a", value=3000, scope=["A"]),
        promotion("b", value=1500, scope=["B"]),
    ]
    result = settle(document(lines, *coupons))
    assert (result.total, applied(result)) == (25500, ["a", "b"])
    assert settle(document(lines[::-1], *coupons[::-1])) == result


def test_a_smaller_coupon_wins_when_the_bigger_one_is_lost_at_a_deposit():
    lines = [line("A", 10000, deposit=9000), line("B", 10000)]
    coupons = promotion("a", value=5000, scope=["A"]), promotion("b", value=2000, scope=["B"])
    result = settle(document(lines, *coupons, layers=[{"id": "first", "limit": 1}]))
    assert (paid(result), applied(result)) == ([10000, 8000], ["b"])


def test_a_smaller_coupon_wins_when_it_leaves_more_for_a_later_percentage():
    result = settle(
        document(
            [line("A", 10000), line("B", 10000)],
            promotion("a", value=3000, scope=["A"]),
            promotion("b", value=2000, scope=["B"]),
            promotion("half", "percent", 5000, layer="last", scope=["A"]),
            layers=[{"id": "first", "limit": 1}, {"id": "last", "basis": "remaining"}],
        )
    )
    assert (result.total, applied(result)) == (13000, ["b", "half"])


@pytest.mark.parametrize(("alone", "winners"), [(2500, ["alone"]), (1500, ["a", "b"])])
def test_an_exclusive_promotion_competes_with_all_the_rest(alone, winners):
    stack = promotion("a", value=1000), promotion("b", value=1000, layer="second")
    exclusive = promotion("alone", value=alone, exclusive=True)
    assert applied(settle(document([line("A", 10000)], exclusive, *stack))) == winners


@pytest.mark.parametrize(("currency", "base"), [("CNY", 43100), ("JPY", 43120), ("KWD", 43000)])
def test_an_instant_discount_rounds_up_to_the_currencys_major_unit(currency, base):
    assert (
        settle(document([line("A", 49000, instant_off_bp=1200)], currency=currency)).total == base
    )


@pytest.mark.parametrize(("price", "fee"), [(9899, 800), (9900, 0)])
def test_free_shipping_looks_at_the_price_before_coupons(price, fee):
    shipping = {"fee": 800, "free_from": 9900}
    result = settle(document([line("A", price)], promotion("p", value=1000), shipping=shipping))
    assert (result.shipping, result.total) == (fee, price - 1000 + fee)


def test_runs_are_counted_without_listing_the_units():
    lines = [line("A", 300, quantity=100_000), line("B", 100, quantity=99_999)]
    result = settle(document(lines, promotion("p", "nth", 10000, n=3)))
    assert result.applied[0].discount == 33_333 * 300 + 33_333 * 100


@pytest.mark.parametrize(
    ("at", "reasons"),
    [
        ("2026-06-30T18:29:59Z", ["not_started"]),
        ("2026-06-30T18:30:00Z", []),
        ("2026-07-01T18:29:59Z", []),
        ("2026-07-01T18:30:00Z", ["expired"]),
    ],
)
def test_dates_are_instants_and_the_end_is_left_out(at, reasons):
    day = {"starts_at": "2026-07-01T00:00:00+05:30", "ends_at": "2026-07-02T00:00:00+05:30"}
    result = settle(document([line("A", 1000)], promotion("p", value=100, **day), at=at))
    assert [entry.reason for entry in result.unused] == reasons


def test_every_unused_promotion_says_why():
    result = settle(
        document(
            [line("A", 10000)],
            promotion("a", value=100, requires=["vip", "new"]),
            promotion("b", value=100, scope=["B"]),
            promotion("c", value=100, **{"except": ["A"]}),
            promotion("d", value=100, start=12500, layer="last"),
            promotion("e", value=100, start=3, measure="count"),
            promotion("f", "nth", 5000, n=2),
            promotion("g", value=100),
            promotion("winner", value=200),
            buyer_tags=["vip"],
        )
    )
    assert result.model_dump(mode="json")["unused"] == [
        {"id": "a", "reason": "not_eligible"},
        {"id": "b", "reason": "out_of_scope"},
        {"id": "c", "reason": "out_of_scope"},
        {"id": "d", "reason": "below_threshold", "short_by": 2500},
        {"id": "e", "reason": "below_threshold", "short_by": 2},
        {"id": "f", "reason": "below_threshold", "short_by": 1},
        {"id": "g", "reason": "beaten"},
    ]
    assert Result.model_validate_json(result.model_dump_json()) == result


def test_a_returned_line_refunds_what_was_paid_for_it():
    result = settle(document([line("A", 15000), line("B", 6000)], promotion("p", "percent", 2000)))
    assert [refund(due, 1, 1) for due in paid(result)] == [12000, 4800]


def test_refunds_unit_by_unit_end_at_exactly_what_was_paid():
    assert [refund(1000, 3, returned) for returned in range(4)] == [0, 333, 666, 1000]
    with pytest.raises(ValueError, match="4 of 3"):
        refund(1000, 3, 4)


def test_a_large_cart_pauses_and_a_small_one_does_not():
    assert list(settle_in_steps(document([line("A", 1000)], promotion("p", value=100)))) == []
    assert len(list(settle_in_steps(sale_day_cart(0, 100, 100)))) > 5


@pytest.mark.parametrize("tangled", [False, True])
def test_sale_day_carts_are_proven(tangled):
    for seed in range(5):
        assert settle(sale_day_cart(seed, 20, 30, tangled=tangled)).status == "optimal"
    assert settle(sale_day_cart(0, 100, 100, tangled=tangled)).status == "optimal"


def test_with_no_budget_the_result_is_still_as_good_as_biggest_first():
    lines = [line("A", 20000), line("B", 10000)]
    coupons = [promotion("big", value=4000), promotion("a", value=3000, scope=["A"])]
    result = settle(document(lines, *coupons), budget=0)
    assert result.status == "best_found"
    assert result.total <= 26000


def test_the_longest_chain_of_promotions_is_settled():
    lines = [line(f"{n:03}", 1000, tags=[f"up-to-{m}" for m in range(n, 500)]) for n in range(500)]
    nested = [promotion(f"{n}", value=900 - n, scope=[f"up-to-{n}"]) for n in range(500)]
    result = settle(document(lines, *nested), budget=1000)
    assert result.total == 500 * 1000 - sum(900 - n for n in range(500))
