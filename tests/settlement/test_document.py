import re

import pytest

from settlement import Document, InvalidDocument, Layer, Line, Promotion, Tier, settle
from tests.settlement.carts import document, line, promotion

A = [line("A", 1000)]
COUPON = promotion("p", value=100)
LAST_FIRST = [{"id": "last", "basis": "remaining"}, {"id": "first"}]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([], "one object, not a list"),
        ({"lines": A}, "currency: Field required"),
        (document(A, currency="RMB"), "currency: must be an ISO 4217 code"),
        (document([line("A", 10.0)]), "lines[0].unit_price: Input should be a valid integer"),
        (document([line("A", True)]), "lines[0].unit_price: Input should be a valid integer"),
        (document([line("A", "10")]), "lines[0].unit_price: Input should be a valid integer"),
        (document([line("A", -1)]), "lines[0].unit_price: Input should be greater"),
        (document([line("A", 10**13)]), "lines[0].unit_price: Input should be less"),
        (document([line("A", 10**12, quantity=10)]), "lines[0]: unit_price times quantity"),
        (document([line(name, 6 * 10**12) for name in "AB"]), "lines: their sum"),
        (document([line("A", 1, quantity=0)]), "lines[0].quantity"),
        (document([line("A", 1, quantity=100_001)]), "lines[0].quantity"),
        (document([line("A", 1, qty=2)]), "lines[0].qty: Extra inputs"),
        (document([line("A", 1, tags="shoes")]), "lines[0].tags"),
        (document([line("\ud800", 1)]), "lines[0].id"),
        (document([line("A", 100, deposit=60, deposit_credit=120)]), "under the deposit"),
        (document([line("A", 100, deposit=60, deposit_credit=50)]), "at least the deposit"),
        (document(A + A), "lines: the id 'A' is used more than once"),
        (document(A, COUPON, COUPON), "promotions: the id 'p'"),
        (document([line(f"{n}", 1) for n in range(501)]), "lines: at most 500"),
        (document(A, *[COUPON] * 501), "promotions: at most 500"),
        (document(A, layers=LAST_FIRST), "base layers must come before"),
        (document(A, layers=[LAST_FIRST[0] | {"limit": 2}]), "layers[0]: the limit"),
        (document(A, COUPON | {"layer": "other"}), "promotions[0].layer: no layer is 'other'"),
        (document(A, promotion("p", "every", 1, 1, "last")), "only off and percent"),
        (document(A, promotion("p", "every", 1, 0)), "from above 0"),
        (document(A, promotion("p", "percent", 10001)), "at most 10000"),
        (document(A, promotion("p", "nth", 5000)), "kind nth needs n"),
        (document(A, COUPON | {"n": 2}), "kind off takes no n"),
        (document(A, COUPON | {"tiers": COUPON["tiers"] * 2}), "two tiers have the same from"),
        (document(A, COUPON | {"ends_at": "2026-11-11T00:00:00Z"}), "at: needed"),
        (document(A, at="2026-11-11T00:00:00"), "at: Input should have timezone"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(bad, message):
    with pytest.raises(InvalidDocument, match=re.escape(message)):
        settle(bad)


def test_python_and_json_spellings_are_the_same_promotion():
    tiers = [Tier(from_=0, value=100)]
    built = Promotion(id="p", layer="first", kind="off", tiers=tiers, except_=["B"])
    written = COUPON | {"except": ["B"]}
    assert built == Promotion.model_validate(written)
    assert built.model_dump(mode="json", exclude_defaults=True) == written


def test_parts_built_once_are_reused_as_they_are():
    coupon = Promotion(**COUPON)
    lines = [Line(id="A", unit_price=1000)]
    built = Document(currency="CNY", lines=lines, layers=[Layer(id="first")], promotions=[coupon])
    assert built.promotions[0] is coupon
    assert settle(built).total == 900


def test_an_empty_cart_costs_nothing():
    assert settle(document([], COUPON)).total == 0
