"""A shopper's words as a bid. They can only ever ask: nothing here grants anything."""

import re
from datetime import date
from math import ceil

from agents.bargaining.tactics import Bid, Table
from language.normal import normal
from language.offers import Offer, read_offer
from language.terms import read_deadline, read_terms
from shop.bargains.mandate import Mandate
from shop.catalog import Product

_MODEL_NUMBER = re.compile(r"([a-z]+) ([0-9]+)")


def read_bid(
    text: str, table: Table, currency: str, today: date, *, rest: int = 0, gift: bool = False
) -> Bid:
    """`rest` is what the cart holds besides, as a figure may be meant for all of it."""
    offer, deadline = read_offer(text), read_deadline(text, today)
    if offer and offer.currency not in (None, currency) and not _shares_sign(offer, currency):
        offer = None
    return Bid(
        price=_price(offer, table, rest) if offer else None,
        wants_gift=gift,
        terms=read_terms(text),
        days_to_deliver=(deadline - today).days if deadline else None,
        deal_breaker=deal_breaker_in(text, table.mandate),
    )


def without_model_numbers(text: str, product: Product) -> str:
    """In "Air Max 270 便宜点", 270 is part of the name."""
    text = normal(text)
    for word, number in _MODEL_NUMBER.findall(normal(product.title)):
        text = re.sub(rf"{word} ?{number}(?![0-9])", f"{word} ", text)
    return text


def deal_breaker_in(text: str, mandate: Mandate) -> str | None:
    demands, plain = read_terms(text).demands, normal(text)
    found: list[str] = [name for name in mandate.deal_breakers if name in demands]
    found += (word for word in mandate.deal_breaker_words if normal(word) in plain)
    return found[0] if found else None


def _shares_sign(offer: Offer, currency: str) -> bool:
    """In Canada $ is no US dollar, and in Japan ¥ is no yuan."""
    return (offer.currency, currency) == ("CNY", "JPY") or (
        offer.currency == "USD" and currency.endswith(("D", "MXN"))
    )


def _price(offer: Offer, table: Table, rest: int) -> int:
    if offer.value is None:
        return _rounded_down(table)
    if offer.kind == "rate":
        return ceil(table.regular * offer.value)
    sum_ = ceil(offer.value * table.major)
    if offer.kind == "less":
        return table.current - sum_ * (table.units if offer.each else 1)
    if offer.each:
        return sum_ * table.units
    if offer.quantity and offer.quantity > 1:
        readings = [-(-sum_ * table.units // offer.quantity), sum_ * table.units]
    else:
        readings = [sum_, sum_ * table.units, sum_ - rest]
    return min(readings, key=lambda price: abs(price - table.current))


def _rounded_down(table: Table) -> int:
    """398.05 to 398, 419 to 410, 3210 to 3200."""
    unit = table.major
    while table.current % unit == 0 and unit < table.current:
        unit *= 10
    return table.current - table.current % unit
