"""What to answer to one bid. Nothing here reads words, a clock or the store.

The floor only ever decides whether a whole step fits above it. No step is trimmed to reach it, and
no bid is compared with it, so no answer is a function of its exact value.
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
    """Where one buyer and the shop stand on one product."""

    state: State = "opening"
    rounds: int = 0
    concessions: int = 0
    terms: AgreementTerms = AgreementTerms()
    escalated: bool = False  # staff have been called, and any further concession is theirs


@dataclass(frozen=True, slots=True)
class NegotiationContext:
    """Sums are for all the units."""

    mandate: Mandate
    units: int
    regular: int
    current: int  # our standing offer, if that is lower
    floor: int
    major: int = 100  # minor units in one yuan
    guest: bool = False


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


def answer(bid: BuyerBid, position: Position, table: NegotiationContext) -> SellerMove:
    """A term that is taken back takes its worth with it, and by itself earns no new step."""
    refused, taken = _refused(bid, table), taken_back(bid, position, table)
    if "slower_delivery" in refused:
        bid = replace(bid, terms=replace(bid.terms, waits=False))
    for trade in taken:
        terms = _with(trade, position.terms, given=False)
        position = position.model_copy(update={"terms": terms})
        table = replace(
            table, current=min(table.regular, table.current + _worth(trade.worth, table))
        )
    asks = not taken or bid.price is not None or bid.wants_gift
    move = _answer(bid, position, table, asks=asks)
    ask = None if move.ask and move.ask.kind in refused else move.ask
    return replace(move, ask=ask, withdrawn=tuple(trade.kind for trade in taken))


def taken_back(bid: BuyerBid, position: Position, table: NegotiationContext) -> list[Trade]:
    """The trades that the buyer had made, and that this bid rules out."""
    refused = _refused(bid, table)
    return [t for t in _trades(table) if t.kind in refused and _meets(t, position.terms, table)]


def _refused(bid: BuyerBid, table: NegotiationContext) -> set[str]:
    """The kinds of trade that a bid rules out. A deadline rules out any longer wait."""
    days, kinds = bid.days_to_deliver, {"prepayment"} if bid.terms.prepays is False else set()
    waits = (trade.number for trade in _trades(table) if trade.kind == "slower_delivery")
    if bid.terms.waits is False or (days is not None and any(days < wait for wait in waits)):
        kinds.add("slower_delivery")
    return kinds


def _answer(
    bid: BuyerBid, position: Position, table: NegotiationContext, *, asks: bool
) -> SellerMove:
    mandate = table.mandate
    position = position.model_copy(update={"rounds": position.rounds + 1})
    if bid.deal_breaker:
        return _move("deal_breaker", position, table.current, state="stalled", escalated=True)
    days = bid.days_to_deliver
    earliest = max(mandate.earliest_delivery_days, position.terms.ships_within_days or 0)
    too_soon = days is not None and days < earliest
    strings = too_soon or bid.wants_gift or bid.terms.demands
    if bid.price is not None and bid.price >= table.current and not strings:
        return _move("accepted", position, table.current, state="closing")
    if position.escalated:
        return SellerMove("held", position, table.current)
    if position.rounds > mandate.rounds and mandate.concessions:
        return _move("out_of_rounds", position, table.current, state="stalled", escalated=True)
    if bid.terms.demands:  # a yes to the price would sound like a yes to them
        return SellerMove("other_terms", position, table.current)
    if too_soon or table.units < mandate.min_quantity:
        return SellerMove("too_soon" if too_soon else "too_few", position, table.current)
    if not asks:
        return SellerMove("held", position, table.current)
    if position.state == "closing" and table.current < table.regular:
        return SellerMove("held", position, table.current)  # a deal is not nibbled at
    return _gift(position, table) if bid.wants_gift else _haggle(bid, position, table)


def _haggle(bid: BuyerBid, position: Position, table: NegotiationContext) -> SellerMove:
    price, after = _next_offer(bid.terms, position, table)
    if price >= table.current:
        return SellerMove("held", position, table.current, _ask(position, table.current, table))
    # Their bid now and our offer a round later differ in utility by the price and one round.
    weights = table.mandate.weights
    least = price - int(weights.round / weights.price)
    if table.guest or not _fits(least, after.terms, table):
        least = price
    if bid.price is not None and bid.price >= least:
        return _move("accepted", after, bid.price, state="closing")
    state = "countering" if position.concessions else "opening"
    return replace(_move("conceded", after, price, state=state), ask=_ask(after, price, table))


def _next_offer(
    named: BargainingTerms, position: Position, table: NegotiationContext
) -> tuple[int, Position]:
    """What has been earned by a new term, or conceded on other goods, comes before a new step."""
    price, terms = _earned(position.concessions, _given(named, position.terms, table), table)
    if price >= table.current:
        price, terms = table.current, position.terms
    made, steps = position.concessions, ladder(table)
    allowed = len(steps) - bool(terms.gift)
    due = made < allowed and (price == table.current or not made)
    if due and _fits(price - steps[made], terms, table):
        price, made = price - steps[made], made + 1
    return price, position.model_copy(update={"concessions": made, "terms": terms})


def ladder(table: NegotiationContext) -> list[int]:
    """The opening, the step, and then half of the one before each time."""
    mandate = table.mandate
    cuts = [_size(mandate.opening, table)]
    cuts += (_size(mandate.step, table) >> n for n in range(mandate.concessions))
    most = min(mandate.concessions, 1) if table.guest else mandate.concessions
    return [cut * table.units for cut in cuts[:most] if cut]


def _earned(
    concessions: int, terms: AgreementTerms, table: NegotiationContext
) -> tuple[int, AgreementTerms]:
    """The price of these goods after so many concessions, and the terms that it pays for."""
    kept, price = AgreementTerms(gift=terms.gift), table.regular
    if not _fits(price, kept, table):
        kept = AgreementTerms()
    for step in ladder(table)[:concessions]:
        if not _fits(price - step, kept, table):
            break
        price -= step
    met = [trade for trade in _trades(table) if _meets(trade, terms, table)]
    for trade in {trade.kind: trade for trade in met}.values():  # of quantities, the largest
        if (worth := _worth(trade.worth, table)) and _fits(price - worth, kept, table):
            price, kept = price - worth, _with(trade, kept)
    return price, kept


def _gift(position: Position, table: NegotiationContext) -> SellerMove:
    gift = table.mandate.gift
    if gift and not (table.guest or position.terms.gift):
        terms = position.terms.model_copy(update={"gift": gift.name})
        if position.concessions < table.mandate.concessions and _fits(table.current, terms, table):
            return _move("gift", position, table.current, state="countering", terms=terms)
    return SellerMove("no_gift", position, table.current)


def _ask(position: Position, price: int, table: NegotiationContext) -> Trade | None:
    """Never one that could not be paid for."""
    for trade in _trades(table):
        worth = _worth(trade.worth, table)
        wanted = worth and not _meets(trade, position.terms, table)
        if wanted and _fits(price - worth, position.terms, table):
            return trade
    return None


def _given(
    named: BargainingTerms, terms: AgreementTerms, table: NegotiationContext
) -> AgreementTerms:
    for trade in _trades(table):
        waits = named.waits and (named.wait_days is None or named.wait_days >= trade.number)
        if {"prepayment": named.prepays, "slower_delivery": waits}.get(trade.kind):
            terms = _with(trade, terms)
    return terms


def _trades(table: NegotiationContext) -> tuple[Trade, ...]:
    return () if table.guest else table.mandate.trades


def _meets(trade: Trade, terms: AgreementTerms, table: NegotiationContext) -> bool:
    if trade.kind == "quantity":
        return table.units >= trade.number
    return terms.prepaid if trade.kind == "prepayment" else terms.ships_within_days is not None


def _with(trade: Trade, terms: AgreementTerms, *, given: bool = True) -> AgreementTerms:
    if trade.kind == "prepayment":
        return terms.model_copy(update={"prepaid": given})
    if trade.kind == "slower_delivery":
        return terms.model_copy(update={"ships_within_days": trade.number if given else None})
    return terms


def _worth(worth: Concession, table: NegotiationContext) -> int:
    """The sum off that leaves the shop's utility as it was."""
    weights = table.mandate.weights
    return int(_size(worth, table) * weights.terms / weights.price) * table.units


def _size(cut: Concession, table: NegotiationContext) -> int:
    """For one unit. What a rate comes to is whole yuan from five upwards."""
    size = cut.of(table.regular // table.units)
    return size - size % table.major if cut.is_rate and size >= 5 * table.major else size


def _fits(price: int, terms: AgreementTerms, table: NegotiationContext) -> bool:
    gift = table.mandate.gift
    return price - (gift.cost if gift and terms.gift else 0) > table.floor


def _move(verdict: Verdict, position: Position, price: int, **news: object) -> SellerMove:
    return SellerMove(verdict, position.model_copy(update=news), price)
