"""Wordings as merchants write them, each with its meaning fixed before the grammar met it."""

import pytest

from tests.shop.promotions.grammar.meanings import REFUSED, labelled, outcome


@pytest.mark.parametrize(("name", "least_read"), [("a", 195), ("b", 165)])
def test_no_wording_is_accepted_with_another_meaning(name, least_read):
    outcomes = {row["text"]: outcome(row) for row in labelled(name)}

    assert {text: got for text, got in outcomes.items() if got not in (REFUSED, "right")} == {}
    assert list(outcomes.values()).count("right") >= least_read
