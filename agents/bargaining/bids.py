"""Converts a shopper's `Bid` command into a price and terms for the negotiated goods."""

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
    context: NegotiationContext,
    currency: str,
    today: date,
    *,
    rest: int = 0,
) -> BuyerBid:
    """Return the bid for these goods.

    `rest` is the rest of the cart, which a figure may include.
    """
    ours = said.currency in (None, currency) or _shares_sign(said, currency)
    return BuyerBid(
        price=_price(said, context, rest) if said.kind and ours else None,
        wants_gift=said.gift,
        terms=BargainingTerms(frozenset(demands), said.prepays, said.waits, said.wait_days),
        days_to_deliver=(said.deadline - today).days if said.deadline else None,
        deal_breaker=deal_breaker_in(demands, context.mandate),
    )


def deal_breaker_in(demands: Sequence[str], mandate: Mandate) -> str | None:
    breakers = (*mandate.deal_breakers, *mandate.deal_breaker_words)
    return next((name for name in breakers if name in demands), None)


def _shares_sign(offer: commands.Bid, currency: str) -> bool:
    """Return whether the bid's currency sign is also the shop's, as $ is in Canada."""
    return (offer.currency, currency) == ("CNY", "JPY") or (
        offer.currency == "USD" and currency.endswith(("D", "MXN"))
    )


def _price(offer: commands.Bid, context: NegotiationContext, rest: int) -> int:
    if offer.amount is None:
        return _rounded_down(context)
    if offer.kind == "rate":
        return ceil(context.regular * offer.amount)
    sum_ = ceil(offer.amount * context.major)
    if offer.kind == "less":
        return context.current - sum_ * (context.units if offer.each else 1)
    if offer.each:
        return sum_ * context.units
    if offer.units and offer.units > 1:
        readings = [-(-sum_ * context.units // offer.units), sum_ * context.units]
    else:
        readings = [sum_, sum_ * context.units, sum_ - rest]
    return min(readings, key=lambda price: abs(price - context.current))


def _rounded_down(context: NegotiationContext) -> int:
    """Return the next round price down: 398.05 gives 398, 419 gives 410, 3210 gives 3200."""
    unit = context.major
    while context.current % unit == 0 and unit < context.current:
        unit *= 10
    return context.current - context.current % unit
