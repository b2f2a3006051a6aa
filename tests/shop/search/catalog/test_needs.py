"""Whether a product meets what a shopper asks for."""

from shop.model.catalog import Product, Variant
from shop.search.catalog.needs import Want, check_want, figure_in


def test_a_least_weight_is_of_the_load_and_a_most_of_the_product():
    attributes = {"净重": "62公斤", "洗涤容量": "8公斤"}
    washer = Product("w", "洗衣机", (Variant("default", 100),), attributes=attributes)
    found = [
        check_want(
            washer,
            Want.model_validate({"kind": "figure", "label": "10公斤", end: figure_in("10公斤")}),
        )
        for end in ("at_least", "at_most")
    ]

    assert [each.fact for each in found] == ["洗涤容量 8公斤", "净重 62公斤"]
