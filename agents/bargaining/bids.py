"""A shopper's bid, in the terms of the table. It can only ask: nothing here grants anything."""

from collections.abc import Sequence
from datetime import date
from math import ceil

from agents import commands
from agents.bargaining.tactics import BuyerBid, NegotiationContext
from language.messages.bargaining_terms import BargainingTerms
from shop.model.mandate import Mandate


def bid_of(
    said: commands.Bid,
    demands: Sequence[str],
    table: NegotiationContext,
    currency: str,
    today: date,
    *,
    rest: int = 0,
) -> BuyerBid:
    """`rest` is what the cart holds besides, as a figure may be meant for all of it."""
    ours = said.currency in (None, currency) or _shares_sign(said, currency)
    return BuyerBid(
        price=_price(said, table, rest) if said.kind and ours else None,
        wants_gift=said.gift,
        terms=BargainingTerms(frozenset(demands), said.prepays, said.waits, said.wait_days),
        days_to_deliver=(said.deadline - today).days if said.deadline else None,
        deal_breaker=deal_breaker_in(demands, table.mandate),
    )


def deal_breaker_in(demands: Sequence[str], mandate: Mandate) -> str | None:
    breakers = (*mandate.deal_breakers, *mandate.deal_breaker_words)
    return next((name for name in breakers if name in demands), None)


def _shares_sign(offer: commands.Bid, currency: str) -> bool:
    """In Canada $ is no US dollar, and in Japan ¥ is no yuan."""
    return (offer.currency, currency) == ("CNY", "JPY") or (
        offer.currency == "USD" and currency.endswith(("D", "MXN"))
    )


def _price(offer: commands.Bid, table: NegotiationContext, rest: int) -> int:
    if offer.amount is None:
        return _rounded_down(table)
    if offer.kind == "rate":
        return ceil(table.regular * offer.amount)
    sum_ = ceil(offer.amount * table.major)
    if offer.kind == "less":
        return table.current - sum_ * (table.units if offer.each else 1)
    if offer.each:
        return sum_ * table.units
    if offer.units and offer.units > 1:
        readings = [-(-sum_ * table.units // offer.units), sum_ * table.units]
    else:
        readings = [sum_, sum_ * table.units, sum_ - rest]
    return min(readings, key=lambda price: abs(price - table.current))


def _rounded_down(table: NegotiationContext) -> int:
    """398.05 to 398, 419 to 410, 3210 to 3200."""
    unit = table.major
    while table.current % unit == 0 and unit < table.current:
        unit *= 10
    return table.current - table.current % unit
