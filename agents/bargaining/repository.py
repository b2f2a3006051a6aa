"""Negotiations, kept per buyer and product beside the orders, so that no new chat resets one."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, TypeVar

from agents.bargaining.tactics import Position, Verdict
from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key
from blackboard.store import Store
from shop.clock import Clock
from shop.frozen import Frozen
from shop.ledger import Ledger
from shop.model.agreement import Agreement, Agreements
from shop.model.mandate import Trade

T = TypeVar("T")


class NegotiationRound(Frozen):
    """One exchange, and how it left things. It holds no floor and none of the shopper's words."""

    at: datetime
    conversation_id: str
    message_ids: tuple[str, ...]  # all that its turn answered, oldest first
    mandate_version: str
    quantity: int
    regular: int
    bid: int | None
    deal_breaker: str | None = None
    verdict: Verdict
    price: int
    ask: Trade | None = None
    withdrawn: tuple[str, ...] = ()  # the kinds of trade that the buyer took back
    position: Position
    agreement: Agreement | None = None
    variant_assumed: bool = False
    news: bool = False  # the offer is not the one before it, or has just been accepted


class Negotiation(Frozen):
    id: str
    rounds: tuple[NegotiationRound, ...] = ()
    forgotten_at: datetime

    def without_unsent(self, conversation_id: str, unanswered: Collection[str]) -> "Negotiation":
        """A last round whose messages are still unanswered was never sent."""
        last = self.rounds[-1] if self.rounds else None
        if last and last.conversation_id == conversation_id and last.message_ids[-1] in unanswered:
            return self.model_copy(update={"rounds": self.rounds[:-1]})
        return self


class _Negotiations(Frozen):
    by_product: dict[str, Negotiation] = {}

    @classmethod
    def of(cls, record: Record) -> "_Negotiations":
        return cls() if record.value is None else cls.model_validate_json(record.value)


def _open(records: list[Record], now: datetime) -> dict[str, Negotiation]:
    spent, stored = Agreements.of(records[0]).spent, _Negotiations.of(records[1]).by_product
    return {
        name: talk
        for name, talk in stored.items()
        if now < talk.forgotten_at and talk.id not in spent
    }


def _keep(
    talks: dict[str, Negotiation], records: list[Record], changes: Changes, now: datetime
) -> None:
    latest = {name: each.rounds[-1].agreement for name, each in talks.items()}
    agreements = Agreements(
        open={name: each for name, each in latest.items() if each},
        spent=Agreements.of(records[0]).spent,
        kept_until=max((each.forgotten_at for each in talks.values()), default=None),
    )
    ttl = agreements.kept_for(now)
    changes.put(records[0].key, agreements.model_dump_json(), ttl)
    changes.put(records[1].key, _Negotiations(by_product=talks).model_dump_json(), ttl)


class NegotiationRepository:
    def __init__(self, store: Store, ledger: Ledger, clock: Clock) -> None:
        self._store = store
        self._ledger = ledger
        self._clock = clock

    async def reserve(
        self,
        whose: tuple[str | None, str],
        product_id: str,
        now: datetime,
        advance: Callable[[Negotiation | None], tuple[Negotiation | None, T]],
    ) -> T:
        """Commits what `advance` makes of a talk, and with it the agreement that quotes read.

        `whose` is the buyer and the conversation. A talk ends with its order, or is forgotten.
        """

        def decide(records: list[Record], changes: Changes) -> T:
            talks = _open(records, now)
            talk, outcome = advance(talks.get(product_id))
            if talk and talk != talks.get(product_id):
                _keep(talks | {product_id: talk}, records, changes, now)
            return outcome

        return await self._store.update(self._keys(*whose), decide)

    async def release(self, work: Work) -> None:
        """Takes back a round that was reserved for a turn which staff cut short."""
        conversation_id, now = work.data["conversation_id"], self._clock()
        unanswered = work.data["message_ids"]

        def decide(records: list[Record], changes: Changes) -> None:
            talks = _open(records, now)
            sent = {
                name: t.without_unsent(conversation_id, unanswered) for name, t in talks.items()
            }
            left = {name: talk for name, talk in sent.items() if talk.rounds}
            if left != talks:
                _keep(left, records, changes, now)

        await self._store.update(self._keys(work.data["buyer_id"], conversation_id), decide)

    async def export(self, buyer_id: str) -> list[dict[str, Any]]:
        agreements, talks = await self._store.read(*self._keys(buyer_id))
        spent = Agreements.of(agreements).spent
        hidden = {"rounds": {"__all__": {"agreement": {"basis"}, "ask": {"worth"}}}}
        return [
            {"product_id": product_id, "spent": talk.id in spent}
            | talk.model_dump(mode="json", exclude=hidden)
            for product_id, talk in _Negotiations.of(talks).by_product.items()
        ]

    async def forget(self, buyer_id: str) -> None:
        keys = self._keys(buyer_id)
        changes = Changes(keys[0].tag)
        for key in keys:
            changes.delete(key)
        await self._store.commit(changes)

    def _keys(self, buyer_id: str | None, conversation_id: str | None = None) -> list[Key]:
        agreements = self._ledger.agreements_key(buyer_id, conversation_id)
        return [agreements, Key(agreements.tag, f"{agreements.name}:talks")]
