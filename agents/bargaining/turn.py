"""Applies one turn to a negotiation. A repeated or superseding turn adds no second round."""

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

_MAX_ROUNDS = 40
_GUEST_TTL = timedelta(days=1)

# The negotiation to store, and the negotiation and round to reply with.
Step = tuple[Negotiation | None, tuple[Negotiation, NegotiationRound] | None]


@dataclass(frozen=True)
class NegotiationTurn:
    goods: NegotiatedGoods
    conversation_id: str
    message_ids: tuple[str, ...]
    now: datetime
    name: str  # of the agreement's row in a quote
    variant_assumed: bool

    def haggle(
        self, read: Callable[[NegotiationContext], BuyerBid], negotiation: Negotiation | None
    ) -> Step:
        if negotiation and (taken := self._existing_round(negotiation)):
            return negotiation, (negotiation, taken)
        negotiation = self._resumed(negotiation or Negotiation(id=new_id(), forgotten_at=self.now))
        position = negotiation.rounds[-1].position if negotiation.rounds else Position()
        context = self.goods.under(self._valid_agreement(negotiation))
        bid = read(context)
        return self._recorded(negotiation, bid, answer(bid, position, context))

    def close(self, bid: BuyerBid, negotiation: Negotiation | None) -> Step:
        """Treat an order as accepting our offer, unless it adds a condition or drops a term."""
        if negotiation is None:
            return None, None
        if taken := self._existing_round(negotiation):
            return negotiation, (negotiation, taken)
        if (resumed := self._resumed(negotiation)).rounds:
            negotiation = resumed
        standing, position = self._valid_agreement(negotiation), negotiation.rounds[-1].position
        context = self.goods.under(standing)
        if bid.deal_breaker or taken_back(bid, position, context):
            return self._recorded(negotiation, bid, answer(bid, position, context))
        if (
            standing is None
            or position.state == "closing"
            or standing.agreed.price > context.regular
        ):
            return self.follow(negotiation)
        closing = position.model_copy(update={"state": "closing"})
        return self._recorded(negotiation, bid, SellerMove("accepted", closing, context.current))

    def follow(self, negotiation: Negotiation | None) -> Step:
        """Move an offer that was made before any variant was chosen to the chosen one."""
        if negotiation is None or not (standing := self._valid_agreement(negotiation)):
            return negotiation, None
        assumed = negotiation.rounds[-1].variant_assumed and self.variant_assumed
        last = negotiation.rounds[-1].model_copy(
            update={"agreement": standing, "variant_assumed": assumed}
        )
        return negotiation.model_copy(update={"rounds": (*negotiation.rounds[:-1], last)}), None

    def _existing_round(self, negotiation: Negotiation) -> NegotiationRound | None:
        """Return the round that this turn, or one that superseded it, has already recorded."""
        own = (each for each in negotiation.rounds if each.conversation_id == self.conversation_id)
        return next((each for each in own if self.message_ids[-1] in each.message_ids), None)

    def _resumed(self, negotiation: Negotiation) -> Negotiation:
        return negotiation.without_unsent(self.conversation_id, self.message_ids)

    def _valid_agreement(self, negotiation: Negotiation) -> Agreement | None:
        if not negotiation.rounds or (agreement := negotiation.rounds[-1].agreement) is None:
            return None
        if agreement.basis != self.goods.basis or self.now >= agreement.agreed.expires_at:
            return None
        if (
            negotiation.rounds[-1].variant_assumed
            and negotiation.rounds[-1].quantity == self.goods.context.units
        ):
            return agreement.model_copy(update={"units": self.goods.units})
        return agreement if agreement.units == self.goods.units else None

    def _recorded(self, negotiation: Negotiation, bid: BuyerBid, move: SellerMove) -> Step:
        context, last = self.goods.context, negotiation.rounds[-1] if negotiation.rounds else None
        standing = self._valid_agreement(negotiation)
        agreement = self._agreement(negotiation, move, standing)
        closed = move.verdict == "accepted" and not (last and last.position.state == "closing")
        round_ = NegotiationRound(
            at=self.now,
            conversation_id=self.conversation_id,
            message_ids=self.message_ids,
            mandate_version=context.mandate.version,
            quantity=context.units,
            regular=context.regular,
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
        kept = timedelta(days=context.mandate.remember_days)
        if context.guest:
            kept = max(_GUEST_TTL, timedelta(hours=context.mandate.offer_hours))
        rounds = (*negotiation.rounds, round_)[-_MAX_ROUNDS:]
        negotiation = Negotiation(id=negotiation.id, rounds=rounds, forgotten_at=self.now + kept)
        return negotiation, (negotiation, round_)

    def _agreement(
        self, negotiation: Negotiation, move: SellerMove, standing: Agreement | None
    ) -> Agreement | None:
        """Return the agreement after this move. Repeating an offer does not extend it."""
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
            id=negotiation.id,
            product_id=goods.product.id,
            name=self.name,
            price=price,
            terms=terms,
            expires_at=(self.now + lasts).replace(microsecond=0),
        )
        return Agreement(agreed=agreed, units=goods.units, basis=goods.basis)
