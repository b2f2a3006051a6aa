"""One turn's step in a talk. Taking it again, or in place of a superseded turn, adds no round."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from agents.bargaining.goods import NegotiatedGoods
from agents.bargaining.repository import Negotiation, NegotiationRound
from agents.bargaining.tactics import (
    BuyerBid,
    NegotiationContext,
    Position,
    SellerMove,
    answer,
    taken_back,
)
from blackboard.keys import new_id
from shop.model.agreement import Agreed, Agreement

_ROUNDS_KEPT = 40
_GUESTS_KEPT = timedelta(days=1)

Step = tuple[
    Negotiation | None, tuple[Negotiation, NegotiationRound] | None
]  # what to keep, and what to tell


@dataclass(frozen=True)
class NegotiationTurn:
    goods: NegotiatedGoods
    conversation_id: str
    message_ids: tuple[str, ...]
    now: datetime
    name: str  # of the agreement's row in a quote
    variant_assumed: bool

    def haggle(
        self, read: Callable[[NegotiationContext], BuyerBid], talk: Negotiation | None
    ) -> Step:
        if talk and (taken := self._taken(talk)):
            return talk, (talk, taken)
        talk = self._resumed(talk or Negotiation(id=new_id(), forgotten_at=self.now))
        position = talk.rounds[-1].position if talk.rounds else Position()
        table = self.goods.under(self._standing(talk))
        bid = read(table)
        return self._recorded(talk, bid, answer(bid, position, table))

    def close(self, bid: BuyerBid, talk: Negotiation | None) -> Step:
        """Ordering accepts our standing offer, unless it adds a condition or drops a term."""
        if talk is None:
            return None, None
        if taken := self._taken(talk):
            return talk, (talk, taken)
        if (resumed := self._resumed(talk)).rounds:
            talk = resumed
        standing, position = self._standing(talk), talk.rounds[-1].position
        table = self.goods.under(standing)
        if bid.deal_breaker or taken_back(bid, position, table):
            return self._recorded(talk, bid, answer(bid, position, table))
        if standing is None or position.state == "closing" or standing.agreed.price > table.regular:
            return self.follow(talk)
        closing = position.model_copy(update={"state": "closing"})
        return self._recorded(talk, bid, SellerMove("accepted", closing, table.current))

    def follow(self, talk: Negotiation | None) -> Step:
        """An offer made before any size was named moves to the first one that is."""
        if talk is None or not (standing := self._standing(talk)):
            return talk, None
        assumed = talk.rounds[-1].variant_assumed and self.variant_assumed
        last = talk.rounds[-1].model_copy(
            update={"agreement": standing, "variant_assumed": assumed}
        )
        return talk.model_copy(update={"rounds": (*talk.rounds[:-1], last)}), None

    def _taken(self, talk: Negotiation) -> NegotiationRound | None:
        """By this turn, or by one that has superseded it."""
        own = (each for each in talk.rounds if each.conversation_id == self.conversation_id)
        return next((each for each in own if self.message_ids[-1] in each.message_ids), None)

    def _resumed(self, talk: Negotiation) -> Negotiation:
        return talk.without_unsent(self.conversation_id, self.message_ids)

    def _standing(self, talk: Negotiation) -> Agreement | None:
        if not talk.rounds or (agreement := talk.rounds[-1].agreement) is None:
            return None
        if agreement.basis != self.goods.basis or self.now >= agreement.agreed.expires_at:
            return None
        if talk.rounds[-1].variant_assumed and talk.rounds[-1].quantity == self.goods.context.units:
            return agreement.model_copy(update={"units": self.goods.units})
        return agreement if agreement.units == self.goods.units else None

    def _recorded(self, talk: Negotiation, bid: BuyerBid, move: SellerMove) -> Step:
        table, last = self.goods.context, talk.rounds[-1] if talk.rounds else None
        standing = self._standing(talk)
        agreement = self._agreement(talk, move, standing)
        closed = move.verdict == "accepted" and not (last and last.position.state == "closing")
        round_ = NegotiationRound(
            at=self.now,
            conversation_id=self.conversation_id,
            message_ids=self.message_ids,
            mandate_version=table.mandate.version,
            quantity=table.units,
            regular=table.regular,
            bid=bid.price,
            deal_breaker=bid.deal_breaker,
            verdict=move.verdict,
            price=move.price,
            ask=move.ask,
            withdrawn=move.withdrawn,
            position=move.position,
            agreement=agreement or (last.agreement if last else None),
            variant_assumed=self.variant_assumed and agreement is not None,
            news=agreement is not None and (closed or agreement != standing),
        )
        kept = timedelta(days=table.mandate.remember_days)
        if table.guest:
            kept = max(_GUESTS_KEPT, timedelta(hours=table.mandate.offer_hours))
        rounds = (*talk.rounds, round_)[-_ROUNDS_KEPT:]
        talk = Negotiation(id=talk.id, rounds=rounds, forgotten_at=self.now + kept)
        return talk, (talk, round_)

    def _agreement(
        self, talk: Negotiation, move: SellerMove, standing: Agreement | None
    ) -> Agreement | None:
        """Repeating an offer does not prolong it."""
        goods, terms = self.goods, move.position.terms
        unchanged = move.price == goods.under(standing).current and move.verdict != "gift"
        if unchanged and (standing is None or standing.agreed.terms == terms):
            return standing
        # A regular price under the floor rests on offers that the next cart may lack.
        price = (
            standing.agreed.price if standing and move.price <= goods.context.floor else move.price
        )
        lasts = timedelta(hours=goods.context.mandate.offer_hours)
        agreed = Agreed(
            id=talk.id,
            product_id=goods.product.id,
            name=self.name,
            price=price,
            terms=terms,
            expires_at=(self.now + lasts).replace(microsecond=0),
        )
        return Agreement(agreed=agreed, units=goods.units, basis=goods.basis)
