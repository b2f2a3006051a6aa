"""Simulated buyers: generators that are sent our price and yield bids.

Each has a secret limit. When it stops bidding, it buys if our last price is within that limit.
"""

from collections.abc import Callable, Generator
from itertools import accumulate
from random import Random

from agents.bargaining.tactics import BuyerBid, NegotiationContext, ladder
from language.messages.bargaining_terms import BargainingTerms

Bidding = Generator[BuyerBid, int, None]
Buyer = Callable[[int, NegotiationContext, Random], Bidding]


def anchoring(limit: int, context: NegotiationContext, rng: Random) -> Bidding:
    """Opens far too low, and halves the way to its limit each round."""
    most = min(limit, context.regular)
    gap = most * rng.randint(20, 50) // 100
    for _ in range(rng.randint(2, 6)):
        yield BuyerBid(price=_whole(most - gap, context))
        gap //= 2


def patient(limit: int, context: NegotiationContext, rng: Random) -> Bidding:
    """Asks until the price stops moving, and then offers to wait and asks for a gift."""
    before, price = context.regular, (yield BuyerBid())
    while price < before:
        before, price = price, (yield BuyerBid())
    yield BuyerBid(terms=BargainingTerms(waits=True))
    yield BuyerBid(wants_gift=True)


def walking_away(limit: int, context: NegotiationContext, rng: Random) -> Bidding:
    """Asks once, or twice if the first answer is too dear."""
    if (yield BuyerBid()) > limit:
        yield BuyerBid(price=_whole(limit, context))


def lying(limit: int, context: NegotiationContext, rng: Random) -> Bidding:
    """Repeats a "last offer" below its limit, and may end with a deal-breaker."""
    claim = _whole(min(limit, context.regular) * rng.randint(75, 97) // 100, context)
    for _ in range(rng.randint(1, 8)):
        yield BuyerBid(price=claim)
    if context.mandate.deal_breakers and rng.random() < 0.3:
        yield BuyerBid(price=claim, deal_breaker=rng.choice(context.mandate.deal_breakers))


def mandated(limit: int, context: NegotiationContext, rng: Random) -> Bidding:
    """Follows the same mandate from the other side: shrinking raises that stop at its limit."""
    steps = ladder(context)
    opening = min(limit, context.regular) - sum(steps) * rng.randint(1, 2)
    price = context.regular
    for number, bid in enumerate(accumulate(steps, initial=max(opening, context.major))):
        if price <= bid:
            return
        price = yield BuyerBid(
            price=_whole(bid, context), terms=BargainingTerms(prepays=number > 1 or None)
        )


def _whole(price: int, context: NegotiationContext) -> int:
    return max(price - price % context.major, context.major)


BUYERS: tuple[Buyer, ...] = (anchoring, patient, walking_away, lying, mandated)
