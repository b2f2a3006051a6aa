"""Decides the answer to one bid. These functions are pure.

The floor only decides whether a whole step fits above it. No step is trimmed to reach it and no bid
is compared with it, so no answer reveals its exact value.
"""

from dataclasses import dataclass, replace
from typing import Literal

from language.messages.bargaining_terms import NO_TERMS, BargainingTerms
from shop.frozen import Frozen
from shop.model.agreement import AgreementTerms
from shop.model.mandate import Concession, Mandate, Trade

State = Literal["opening", "countering", "closing", "stalled"]
Verdict = Literal[
    "conceded",
    "gift",
    "accepted",
    "held",
    "no_gift",
    "too_few",
    "too_soon",
    "other_terms",
    "out_of_rounds",
    "deal_breaker",
]


class Position(Frozen):
    """The state of a negotiation between one buyer and the shop on one product."""

    state: State = "opening"
    rounds: int = 0
    concessions: int = 0
    terms: AgreementTerms = AgreementTerms()
    escalated: bool = False  # staff have been called, and any further concession is theirs


@dataclass(frozen=True, slots=True)
class NegotiationContext:
    """The mandate and prices that a bid is judged by. Amounts are for all the units."""

    mandate: Mandate
    units: int
    regular: int
    current: int  # our standing offer, if that is lower
    floor: int
    major: int = 100  # minor units in one yuan
    guest: bool = False
    gift_in_stock: bool = True


@dataclass(frozen=True, slots=True)
class BuyerBid:
    price: int | None = None
    wants_gift: bool = False
    terms: BargainingTerms = NO_TERMS
    days_to_deliver: int | None = None
    deal_breaker: str | None = None


@dataclass(frozen=True, slots=True)
class SellerMove:
    verdict: Verdict
    position: Position
    price: int
    ask: Trade | None = None  # what would earn more
    withdrawn: tuple[str, ...] = ()  # the kinds of trade that the bid took back


def answer(bid: BuyerBid, position: Position, context: NegotiationContext) -> SellerMove:
    """Return the seller's move.

    Withdrawing a term raises the price by its worth, and does not itself earn a concession.
    """
    refused, taken = _refused(bid, context), taken_back(bid, position, context)
    if "slower_delivery" in refused:
        bid = replace(bid, terms=replace(bid.terms, waits=False))
    for trade in taken:
        terms = _with_trade(trade, position.terms, given=False)
        position = position.model_copy(update={"terms": terms})
        context = replace(
            context, current=min(context.regular, context.current + _worth(trade.worth, context))
        )
    asks = not taken or bid.price is not None or bid.wants_gift
    move = _answer(bid, position, context, asks=asks)
    ask = None if move.ask and move.ask.kind in refused else move.ask
    return replace(move, ask=ask, withdrawn=tuple(trade.kind for trade in taken))


def taken_back(bid: BuyerBid, position: Position, context: NegotiationContext) -> list[Trade]:
    """Return the trades that the buyer had agreed to, and that this bid rules out."""
    refused = _refused(bid, context)
    return [t for t in _trades(context) if t.kind in refused and _meets(t, position.terms, context)]


def _refused(bid: BuyerBid, context: NegotiationContext) -> set[str]:
    """Return the kinds of trade that a bid rules out. A deadline rules out any longer wait."""
    days, kinds = bid.days_to_deliver, {"prepayment"} if bid.terms.prepays is False else set()
    waits = (trade.number for trade in _trades(context) if trade.kind == "slower_delivery")
    if bid.terms.waits is False or (days is not None and any(days < wait for wait in waits)):
        kinds.add("slower_delivery")
    return kinds


def _answer(
    bid: BuyerBid, position: Position, context: NegotiationContext, *, asks: bool
) -> SellerMove:
    mandate = context.mandate
    position = position.model_copy(update={"rounds": position.rounds + 1})
    if bid.deal_breaker:
        return _move("deal_breaker", position, context.current, state="stalled", escalated=True)
    days = bid.days_to_deliver
    earliest = max(mandate.earliest_delivery_days, position.terms.ships_within_days or 0)
    too_soon = days is not None and days < earliest
    has_conditions = too_soon or bid.wants_gift or bid.terms.demands
    if bid.price is not None and bid.price >= context.current and not has_conditions:
        return _move("accepted", position, context.current, state="closing")
    if position.escalated:
        return SellerMove("held", position, context.current)
    if position.rounds > mandate.rounds and mandate.concessions:
        return _move("out_of_rounds", position, context.current, state="stalled", escalated=True)
    if bid.terms.demands:  # a yes to the price would sound like a yes to them
        return SellerMove("other_terms", position, context.current)
    if too_soon or context.units < mandate.min_quantity:
        return SellerMove("too_soon" if too_soon else "too_few", position, context.current)
    if not asks:
        return SellerMove("held", position, context.current)
    if position.state == "closing" and context.current < context.regular:
        return SellerMove("held", position, context.current)  # a deal is not nibbled at
    return _gift(position, context) if bid.wants_gift else _haggle(bid, position, context)


def _haggle(bid: BuyerBid, position: Position, context: NegotiationContext) -> SellerMove:
    price, after = _next_offer(bid.terms, position, context)
    if price >= context.current:
        return SellerMove(
            "held", position, context.current, _trade_to_propose(position, context.current, context)
        )
    # Their bid now and our offer a round later differ in utility by the price and one round.
    weights = context.mandate.weights
    least = price - int(weights.round / weights.price)
    if context.guest or not _is_above_floor(least, after.terms, context):
        least = price
    if bid.price is not None and bid.price >= least:
        return _move("accepted", after, bid.price, state="closing")
    state = "countering" if position.concessions else "opening"
    return replace(
        _move("conceded", after, price, state=state), ask=_trade_to_propose(after, price, context)
    )


def _next_offer(
    named: BargainingTerms, position: Position, context: NegotiationContext
) -> tuple[int, Position]:
    """Return the next price and position. What is already earned comes before a new step."""
    price, terms = _earned(
        position.concessions, _with_named_terms(named, position.terms, context), context
    )
    if price >= context.current:
        price, terms = context.current, position.terms
    made, steps = position.concessions, ladder(context)
    allowed = len(steps) - bool(terms.gift)
    due = made < allowed and (price == context.current or not made)
    if due and _is_above_floor(price - steps[made], terms, context):
        price, made = price - steps[made], made + 1
    return price, position.model_copy(update={"concessions": made, "terms": terms})


def ladder(context: NegotiationContext) -> list[int]:
    """Return the concessions in order: the opening, the step, then half the last each time."""
    mandate = context.mandate
    cuts = [_size(mandate.opening, context)]
    cuts += (_size(mandate.step, context) >> n for n in range(mandate.concessions))
    most = min(mandate.concessions, 1) if context.guest else mandate.concessions
    return [cut * context.units for cut in cuts[:most] if cut]


def _earned(
    concessions: int, terms: AgreementTerms, context: NegotiationContext
) -> tuple[int, AgreementTerms]:
    """Return the price after this many concessions, and the terms that it pays for."""
    kept, price = AgreementTerms(gift=terms.gift), context.regular
    if not _is_above_floor(price, kept, context):
        kept = AgreementTerms()
    for step in ladder(context)[:concessions]:
        if not _is_above_floor(price - step, kept, context):
            break
        price -= step
    met = [trade for trade in _trades(context) if _meets(trade, terms, context)]
    for trade in {trade.kind: trade for trade in met}.values():  # of quantities, the largest
        if (worth := _worth(trade.worth, context)) and _is_above_floor(
            price - worth, kept, context
        ):
            price, kept = price - worth, _with_trade(trade, kept)
    return price, kept


def _gift(position: Position, context: NegotiationContext) -> SellerMove:
    gift = context.mandate.gift
    if gift and context.gift_in_stock and not (context.guest or position.terms.gift):
        terms = position.terms.model_copy(update={"gift": gift.name})
        if position.concessions < context.mandate.concessions and _is_above_floor(
            context.current, terms, context
        ):
            return _move("gift", position, context.current, state="countering", terms=terms)
    return SellerMove("no_gift", position, context.current)


def _trade_to_propose(position: Position, price: int, context: NegotiationContext) -> Trade | None:
    """Return a trade that the buyer has not made and whose worth fits above the floor."""
    for trade in _trades(context):
        worth = _worth(trade.worth, context)
        wanted = worth and not _meets(trade, position.terms, context)
        if wanted and _is_above_floor(price - worth, position.terms, context):
            return trade
    return None


def _with_named_terms(
    named: BargainingTerms, terms: AgreementTerms, context: NegotiationContext
) -> AgreementTerms:
    for trade in _trades(context):
        waits = named.waits and (named.wait_days is None or named.wait_days >= trade.number)
        if {"prepayment": named.prepays, "slower_delivery": waits}.get(trade.kind):
            terms = _with_trade(trade, terms)
    return terms


def _trades(context: NegotiationContext) -> tuple[Trade, ...]:
    return () if context.guest else context.mandate.trades


def _meets(trade: Trade, terms: AgreementTerms, context: NegotiationContext) -> bool:
    if trade.kind == "quantity":
        return context.units >= trade.number
    return terms.prepaid if trade.kind == "prepayment" else terms.ships_within_days is not None


def _with_trade(trade: Trade, terms: AgreementTerms, *, given: bool = True) -> AgreementTerms:
    if trade.kind == "prepayment":
        return terms.model_copy(update={"prepaid": given})
    if trade.kind == "slower_delivery":
        return terms.model_copy(update={"ships_within_days": trade.number if given else None})
    return terms


def _worth(worth: Concession, context: NegotiationContext) -> int:
    """Return the discount for a trade that leaves the shop's utility unchanged."""
    weights = context.mandate.weights
    return int(_size(worth, context) * weights.terms / weights.price) * context.units


def _size(cut: Concession, context: NegotiationContext) -> int:
    """Return a concession for one unit. From five major units up, a rate is rounded down."""
    size = cut.of(context.regular // context.units)
    return size - size % context.major if cut.is_rate and size >= 5 * context.major else size


def _is_above_floor(price: int, terms: AgreementTerms, context: NegotiationContext) -> bool:
    gift = context.mandate.gift
    return price - (gift.cost if gift and terms.gift else 0) > context.floor


def _move(verdict: Verdict, position: Position, price: int, **changes: object) -> SellerMove:
    return SellerMove(verdict, position.model_copy(update=changes), price)
