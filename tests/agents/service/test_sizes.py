from decimal import Decimal

import pytest

from agents.service.sizes import body_in, fit
from shop.model.knowledge import Size


@pytest.mark.parametrize(
    ("words", "size"),
    [
        ("165/110斤", "M"),
        ("162.5cm", "M"),  # between two rows
        ("175穿多大", "L"),
        ("165cm 130斤", "L"),  # the larger of two neighbours
        ("158cm 180斤", None),
        ("身高200", None),
        ("身高154.5", None),
    ],
)
def test_a_size_comes_from_the_chart_or_not_at_all(demo_shop, words, size):
    found = fit(demo_shop.size_charts["SKU_88921"], body_in(words)).size
    assert (found and found.name) == size


def test_a_chart_by_height_says_nothing_of_a_weight():
    chart = [Size(name="M", height_cm=(Decimal(160), Decimal(170)))]
    assert fit(chart, body_in("110斤")) is None
