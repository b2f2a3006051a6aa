"""Wordings as merchants write them, each labelled before the grammar was tuned on it."""

import pytest

from tests.shop.promotions.grammar.meanings import REFUSED, labelled, outcome

# Labelled ambiguous, but accepted on purpose: as released, the amount comes off once an order.
ONCE_AN_ORDER = {
    "2+ items, $3 off": {"kind": "amount_off", "min_count": 2, "amount": 3},
    "两件起 便宜5元": {"kind": "amount_off", "min_count": 2, "amount": 5},
}


@pytest.mark.parametrize(
    ("name", "least_read"), [("a", 213), ("b", 199), ("c", 208), ("d", 228), ("e", 220)]
)
def test_no_wording_is_accepted_with_another_meaning(name, least_read):
    outcomes = {row["text"]: outcome(row) for row in labelled(name)}

    others = {text: got for text, got in outcomes.items() if got not in (REFUSED, "right")}
    assert others == (ONCE_AN_ORDER if name == "c" else {})
    assert list(outcomes.values()).count("right") >= least_read
