"""Simulates a mandate against buyers, beside two baselines: never concede, and concede at once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from random import Random
from typing import NamedTuple

from agents.bargaining.goods import NegotiatedGoods, goods_in
from agents.bargaining.simulated_buyers import BUYERS, Bidding
from agents.bargaining.tactics import NegotiationContext, Position, SellerMove, answer
from shop.buyers import Buyer
from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart, CartLine
from shop.model.mandate import mandate_for
from shop.model.quote import NotQuotable
from shop.model.shop import Shop
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex

STRATEGIES = ("mandate", "never concede", "concede at once")
LIMITS = 85, 105  # a buyer's limit, in percent of the regular price


class SimulatedSeller(NamedTuple):
    goods: NegotiatedGoods
    cost: int  # the floor, where the catalogue gives no cost


@dataclass(frozen=True, slots=True)
class SimulatedOutcome:
    strategy: str
    buyer: str
    seller: SimulatedSeller
    moves: tuple[SellerMove, ...]
    price: int | None  # None: no deal

    @property
    def margin(self) -> int:
        gift = self.seller.goods.context.mandate.gift
        given = gift.cost if gift and self.moves and self.moves[-1].position.terms.gift else 0
        return 0 if self.price is None else self.price - given - self.seller.cost


class StrategyScore(NamedTuple):
    negotiations: int
    deals: int
    margin: int
    rounds: int
    to_staff: int

    @classmethod
    def of(cls, outcomes: Sequence[SimulatedOutcome]) -> "StrategyScore":
        return cls(
            negotiations=len(outcomes),
            deals=sum(outcome.price is not None for outcome in outcomes),
            margin=sum(outcome.margin for outcome in outcomes),
            rounds=sum(len(outcome.moves) for outcome in outcomes),
            to_staff=sum(
                any(move.position.escalated for move in outcome.moves) for outcome in outcomes
            ),
        )


async def simulated_sellers(
    shop: Shop, now: datetime, product_ids: Sequence[str] = (), tags: Sequence[str] = ()
) -> list[SimulatedSeller]:
    """Return a seller for each product with a mandate, at its minimum quantity and in stock."""
    buyer, offers, sellers = (
        Buyer(id="rehearsal", tags=tuple(tags)),
        OfferIndex(shop.promotions),
        [],
    )
    for product in map(shop.products.__getitem__, product_ids or shop.products):
        if (mandate := mandate_for(product, shop.mandates)) is None:
            continue
        stocks = {product.id: dict.fromkeys(variant.id for variant in product.variants)}
        pricing = PricingContext(shop, offers, buyer, LedgerSnapshot(stocks=stocks), now)
        cart = Cart(lines=(CartLine(product_id=product.id, quantity=mandate.min_quantity),))
        with suppress(NotQuotable):
            goods = await goods_in(cart, product, mandate, pricing)
            [(variant_id, units)] = goods.units
            cost = next(variant.cost for variant in product.variants if variant.id == variant_id)
            sellers.append(
                SimulatedSeller(goods, goods.context.floor if cost is None else cost * units)
            )
    return sellers


def simulate(
    sellers: Sequence[SimulatedSeller],
    negotiations: int,
    seed: int,
    limits: tuple[int, int] = LIMITS,
) -> Iterator[SimulatedOutcome]:
    """Yield the outcome of each negotiation under each strategy, against the same buyers."""
    rng = Random(seed)
    for number in range(negotiations):
        buyer, seller, buyer_seed = BUYERS[number % len(BUYERS)], rng.choice(sellers), rng.random()
        context = seller.goods.context
        limit = rng.randint(*(context.regular * percent // 100 for percent in limits))
        for strategy in STRATEGIES:
            moves = _negotiate(
                buyer(limit, context, Random(buyer_seed)), *_opening(strategy, context)
            )
            price = moves[-1].price if moves else context.regular
            sold = price <= limit and not (moves and moves[-1].verdict == "deal_breaker")
            name = buyer.__name__.replace("_", " ")
            yield SimulatedOutcome(strategy, name, seller, moves, price if sold else None)


def _opening(strategy: str, context: NegotiationContext) -> tuple[Position, NegotiationContext]:
    if strategy == "never concede":
        firm = context.mandate.model_copy(update={"concessions": 0, "trades": (), "gift": None})
        return Position(), replace(context, mandate=firm)
    made = context.mandate.concessions if strategy == "concede at once" else 0
    return Position(concessions=made), context


def _negotiate(
    bidding: Bidding, position: Position, context: NegotiationContext
) -> tuple[SellerMove, ...]:
    moves: list[SellerMove] = []
    with suppress(StopIteration):
        bid = next(bidding)
        while True:
            moves.append(move := answer(bid, position, context))
            position, context = move.position, replace(context, current=move.price)
            if position.state in ("closing", "stalled"):
                break
            bid = bidding.send(move.price)
    return tuple(moves)
