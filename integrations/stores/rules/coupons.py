"""A store's coupon as an offer."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

from integrations.stores.rules.zones import Inexact
from settlement import Tier
from shop.model.catalog import Product
from shop.model.promotions import Discount, Offer, Rule, code_key, labels_of
from shop.model.store_rules import LeftOut
from shop.promotions.codes import MAX_CODE_LENGTH

MAX_COUPONS = 1000


def percent_off(percent: Decimal, least: int = 0, **more: Any) -> Discount:
    points = percent * 100
    if points != int(points) or not 0 < points <= 10_000:
        raise Inexact("kind")
    return Discount(kind="percent", tiers=(Tier(from_=least, value=int(points)),), **more)


def amount_off(amount: int, least: int = 0, **more: Any) -> Discount:
    if amount <= 0:
        raise Inexact("kind")
    return Discount(kind="off", tiers=(Tier(from_=least, value=amount),), **more)


def off_each_item(amount: int) -> Discount:
    return amount_off(amount, 1, measure="count").model_copy(update={"kind": "every"})


def coupon(code: str, rule: Rule, limit: int | None, used: int, **terms: Any) -> Offer:
    """Return a code's offer. Our count of its uses may lag the store's, which decides."""
    key = code_key(code)
    if not (4 if key.isdecimal() else 2) <= len(key) <= MAX_CODE_LENGTH:
        raise Inexact("spelling")
    code, total = code.upper(), (0 if used >= limit else limit) if limit else None
    return Offer(id=code, name=code, code=code, rule=rule, group="coupon", total=total, **terms)


def offers_from(
    readers: Iterable[tuple[str, Callable[[], Offer]]], products: Mapping[str, Product]
) -> tuple[list[Offer], list[LeftOut]]:
    """Return the offers that can be read, and why the other codes cannot."""
    coupons = list(readers)
    spelt = Counter(code_key(code) for code, _ in coupons)
    offers, left_out = [], []
    for code, read in coupons:
        try:
            if spelt[code_key(code)] > 1:
                raise Inexact("spelling")
            offers.append(_within_prices(read(), products))
        except Inexact as cause:
            left_out.append(LeftOut(kind="code", name=code.upper(), reason=str(cause)))
    return offers, left_out


def _within_prices(offer: Offer, products: Mapping[str, Product]) -> Offer:
    """Refuse an amount off each item that some item costs less than: a store caps it by item."""
    if isinstance(rule := offer.rule, Discount) and rule.kind == "every":
        for product in products.values():
            prices = (each.sale.price if each.sale else each.price for each in product.variants)
            cheaper = any(0 < price < rule.tiers[0].value for price in prices)
            if cheaper and product.listed and offer.admits(labels_of(product)):
                raise Inexact("over_price")
    return offer
