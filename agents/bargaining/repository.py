"""Stores negotiations per buyer and product, so that a new conversation does not reset one."""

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
    """One bid and its answer. It holds no floor and none of the shopper's words."""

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
        """Return it without a last round whose reply was never sent."""
        last = self.rounds[-1] if self.rounds else None
        if last and last.conversation_id == conversation_id and last.message_ids[-1] in unanswered:
            return self.model_copy(update={"rounds": self.rounds[:-1]})
        return self


class _Negotiations(Frozen):
    by_product: dict[str, Negotiation] = {}

    @classmethod
    def of(cls, record: Record) -> "_Negotiations":
        return cls() if record.value is None else cls.model_validate_json(record.value)


def _open_negotiations(records: list[Record], now: datetime) -> dict[str, Negotiation]:
    spent, stored = Agreements.of(records[0]).spent, _Negotiations.of(records[1]).by_product
    return {
        name: negotiation
        for name, negotiation in stored.items()
        if now < negotiation.forgotten_at and negotiation.id not in spent
    }


def _save(
    negotiations: dict[str, Negotiation], records: list[Record], changes: Changes, now: datetime
) -> None:
    latest = {name: each.rounds[-1].agreement for name, each in negotiations.items()}
    agreements = Agreements(
        open={name: each for name, each in latest.items() if each},
        spent=Agreements.of(records[0]).spent,
        kept_until=max((each.forgotten_at for each in negotiations.values()), default=None),
    )
    ttl = agreements.kept_for(now)
    changes.put(records[0].key, agreements.model_dump_json(), ttl)
    changes.put(records[1].key, _Negotiations(by_product=negotiations).model_dump_json(), ttl)


class NegotiationRepository:
    def __init__(self, store: Store, ledger: Ledger, clock: Clock) -> None:
        self._store = store
        self._ledger = ledger
        self._clock = clock

    async def reserve(
        self,
        owner: tuple[str | None, str],
        product_id: str,
        now: datetime,
        advance: Callable[[Negotiation | None], tuple[Negotiation | None, T]],
    ) -> T:
        """Apply `advance` to a negotiation, and commit it with the agreement that quotes read.

        `owner` is the buyer's id and the conversation's. A negotiation ends with its order, or
        expires.
        """

        def decide(records: list[Record], changes: Changes) -> T:
            negotiations = _open_negotiations(records, now)
            negotiation, outcome = advance(negotiations.get(product_id))
            if negotiation and negotiation != negotiations.get(product_id):
                _save(negotiations | {product_id: negotiation}, records, changes, now)
            return outcome

        return await self._store.update(self._keys(*owner), decide)

    async def release(self, work: Work) -> None:
        """Undo a round that was reserved for a turn which staff interrupted."""
        conversation_id, now = work.data["conversation_id"], self._clock()
        unanswered = work.data["message_ids"]

        def decide(records: list[Record], changes: Changes) -> None:
            negotiations = _open_negotiations(records, now)
            sent = {
                name: t.without_unsent(conversation_id, unanswered)
                for name, t in negotiations.items()
            }
            left = {name: negotiation for name, negotiation in sent.items() if negotiation.rounds}
            if left != negotiations:
                _save(left, records, changes, now)

        await self._store.update(self._keys(work.data["buyer_id"], conversation_id), decide)

    async def pass_on(self, conversation_id: str, buyer_id: str) -> None:
        """Give a buyer what they negotiated as a guest. Their own negotiations come first."""
        now = self._clock()

        def decide(records: list[Record], changes: Changes) -> None:
            if as_guest := _open_negotiations(records[2:], now):
                _save(as_guest | _open_negotiations(records, now), records, changes, now)
                changes.delete(records[3].key)

        keys = [*self._keys(buyer_id), *self._keys(None, conversation_id)]
        await self._store.update(keys, decide)

    async def export(self, buyer_id: str) -> list[dict[str, Any]]:
        agreements, negotiations = await self._store.read(*self._keys(buyer_id))
        spent = Agreements.of(agreements).spent
        hidden = {"rounds": {"__all__": {"agreement": {"basis"}, "ask": {"worth"}}}}
        return [
            {"product_id": product_id, "spent": negotiation.id in spent}
            | negotiation.model_dump(mode="json", exclude=hidden)
            for product_id, negotiation in _Negotiations.of(negotiations).by_product.items()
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
