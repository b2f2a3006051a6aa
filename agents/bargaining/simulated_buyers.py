"""Simulated buyers. Each has a secret limit, is sent our price, and bids until it has had enough.

Whoever stops bidding buys at our last price if that is within their limit.
"""

from collections.abc import Callable, Generator
from itertools import accumulate
from random import Random

from agents.bargaining.tactics import BuyerBid, NegotiationContext, ladder
from language.messages.bargaining_terms import BargainingTerms

Bidding = Generator[BuyerBid, int, None]
Buyer = Callable[[int, NegotiationContext, Random], Bidding]


def anchoring(limit: int, table: NegotiationContext, luck: Random) -> Bidding:
    """Opens far too low, and halves the way to its limit each round."""
    most = min(limit, table.regular)
    gap = most * luck.randint(20, 50) // 100
    for _ in range(luck.randint(2, 6)):
        yield BuyerBid(price=_whole(most - gap, table))
        gap //= 2


def patient(limit: int, table: NegotiationContext, luck: Random) -> Bidding:
    """Asks until the price stops moving, and then offers to wait and asks for a gift."""
    before, price = table.regular, (yield BuyerBid())
    while price < before:
        before, price = price, (yield BuyerBid())
    yield BuyerBid(terms=BargainingTerms(waits=True))
    yield BuyerBid(wants_gift=True)


def walking_away(limit: int, table: NegotiationContext, luck: Random) -> Bidding:
    """Asks once, or twice if the first answer is too dear."""
    if (yield BuyerBid()) > limit:
        yield BuyerBid(price=_whole(limit, table))


def lying(limit: int, table: NegotiationContext, luck: Random) -> Bidding:
    """Sticks to a "last offer" under its limit, and may end by trying a deal-breaker on."""
    claim = _whole(min(limit, table.regular) * luck.randint(75, 97) // 100, table)
    for _ in range(luck.randint(1, 8)):
        yield BuyerBid(price=claim)
    if table.mandate.deal_breakers and luck.random() < 0.3:
        yield BuyerBid(price=claim, deal_breaker=luck.choice(table.mandate.deal_breakers))


def mandated(limit: int, table: NegotiationContext, luck: Random) -> Bidding:
    """Follows the same mandate from the other side: shrinking raises that stop at its limit."""
    steps = ladder(table)
    opening = min(limit, table.regular) - sum(steps) * luck.randint(1, 2)
    price = table.regular
    for number, bid in enumerate(accumulate(steps, initial=max(opening, table.major))):
        if price <= bid:
            return
        price = yield BuyerBid(
            price=_whole(bid, table), terms=BargainingTerms(prepays=number > 1 or None)
        )


def _whole(price: int, table: NegotiationContext) -> int:
    return max(price - price % table.major, table.major)


BUYERS: tuple[Buyer, ...] = (anchoring, patient, walking_away, lying, mandated)
