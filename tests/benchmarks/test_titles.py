"""The benchmark that orders each product by its title."""

from types import SimpleNamespace

import pytest

from benchmarks.titles import grade, main, wording
from shop.model.catalog import Product, Variant

TEE = Product(
    "tee",
    "Harbour Tee",
    tuple(Variant(s, 100, options={"Fit": "Slim", "Size": s, "Colour": "Red"}) for s in "ML"),
)


def test_an_order_names_every_option():
    assert wording(TEE, TEE.variants[0]) == "I'll take the Harbour Tee in Red, size M, Slim"


@pytest.mark.parametrize(
    ("lines", "unchosen", "expected"),
    [
        ([("tee", "M", 1)], [], "right"),
        ([("tee", "M", 1)], ["Size"], "asked"),
        ([], [], "asked"),
        ([("tee", "L", 1)], [], "other goods"),
        ([("tee", "M", 2)], [], "other goods"),
        ([("tee", "M", 1), ("cap", "M", 1)], ["Size"], "other goods"),
    ],
)
def test_a_quote_is_graded_by_its_lines(lines, unchosen, expected):
    lines = [SimpleNamespace(product_id=p, variant_id=v, quantity=n) for p, v, n in lines]
    quote = SimpleNamespace(lines=lines, unchosen=unchosen)
    outcome = SimpleNamespace(quote=quote if lines else None)
    assert grade(TEE, TEE.variants[0], outcome) == expected


def test_every_product_of_the_kitchen_shop_is_ordered_rightly(capsys):
    main([])
    name, products, right, *_ = capsys.readouterr().out.splitlines()[-1].split()
    assert (name, right) == ("kitchen", products)
    assert int(products) > 30
