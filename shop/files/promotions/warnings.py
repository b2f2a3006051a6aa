"""Warnings about promotions that are valid, but paused or probably not what was meant."""

from collections.abc import Iterator

from shop.files.formats.yaml_file import Place, YamlFile
from shop.files.problems import Problem
from shop.model.catalog import Product
from shop.model.promotions import Deposit, Offer, Promotions, SalePrice, Scope, labels_of

_SINGULAR = {"products": "id", "categories": "category", "tags": "tag"}


def promotion_warnings(
    promotions: Promotions, document: YamlFile, products: dict[str, Product]
) -> list[Problem]:
    if not (promotions.offers and products):
        return []
    known = {label for product in products.values() for label in labels_of(product)}
    return [
        document.problem(("promotions", index, *place), message)
        for index, offer in enumerate(promotions.offers)
        for place, message in _warnings(offer, known, products)
    ]


def unknown_labels(scope: Scope, known: set[str]) -> Iterator[tuple[str, str]]:
    """Yield the setting and a warning for each name in the scope that no product has."""
    for setting, noun in _SINGULAR.items():
        for name in getattr(scope, setting):
            if not Scope(**{setting: (name,)}).labels <= known:
                yield setting, f"no product has the {noun} {name!r}"


def _warnings(
    offer: Offer, known: set[str], products: dict[str, Product]
) -> Iterator[tuple[Place, str]]:
    for place, scope in (
        ((), offer.scope),
        (("except",), offer.excluded),
        (("get",), offer.rewarded),
    ):
        for setting, message in unknown_labels(scope, known):
            yield (*place, setting), message
    rule = offer.rule
    if isinstance(rule, SalePrice | Deposit) and not offer.scope.labels:
        yield ("offer",), "this applies to every product; name them under `products`"
    for product in filter(None, map(products.get, offer.scope.products)):
        prices = [variant.price for variant in product.variants if variant.price]
        if isinstance(rule, SalePrice) and prices and rule.price >= max(prices):
            yield ("offer",), f"{product.id} costs no more than this already"
        if isinstance(rule, Deposit) and prices and rule.credit >= min(prices):
            yield ("offer",), f"this deposit covers the whole price of {product.id}"


def pause_warnings(promotions: Promotions, document: YamlFile) -> Iterator[Problem]:
    for each in promotions.paused:
        message = f"the offer {each.offer.name} is paused until it is reworded: {each.cause}"
        yield document.problem(("promotions", each.position, "offer"), message)
