"""Lets a guest prove that an order is theirs, by its number and its email or phone."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from agents.agent import Turn
from blackboard.changes import Changes, milliseconds
from blackboard.keys import Key, tag_of
from blackboard.store import FURTHEST, CounterIncrement, Store
from coordinator.conversations.repository import Retention, digest, key_of
from coordinator.desk.keys import DESK, desk_key
from shop.frozen import Frozen
from shop.orders import Order, Orders
from shop.orders.contacts import contacts_in, every_form, hashed
from shop.orders.lookup import bare_number, find_by_contact

_DAY = timedelta(days=1)


class _Proof(Frozen):
    order_id: str
    hashes: frozenset[str]  # of the contact that was given


@dataclass(frozen=True)
class GuestVerifier:
    """Implements `GuestOrders`."""

    store: Store
    orders: Orders
    pseudonym: Callable[[str], str]
    retention: Retention
    traced: timedelta  # how long an erasure must be able to find a conversation's tickets
    attempts: int  # failed ones a day, in a conversation. An order has 2 times, an address 10

    async def verify(
        self, turn: Turn, number: str, contact: str
    ) -> Order | Literal["unknown", "limited"]:
        """Count the attempt before trying it, so that parallel guesses cannot pass a limit."""
        limits = self._limits(turn, number)
        for counter, most in limits.items():  # in turn: one who is stopped uses up nobody else's
            if (await self.store.count(CounterIncrement(counter, 1, _DAY)))[0] > most:
                turn.counts["verify_limited"] += 1
                return "limited"
        if (order := await find_by_contact(number, contact, self.orders)) is None:
            turn.counts["verify_failed"] += 1
            return "unknown"
        turn.counts["verify_passed"] += 1
        if not turn.dry_run:
            await self.store.count(*(CounterIncrement(counter, -1, _DAY) for counter in limits))
            await self._remember(turn, order, contact)
        return order

    async def verified(self, turn: Turn) -> list[Order]:
        """A proof lapses when the order's contact is corrected or erased."""
        found = []
        for _, text in await self.store.entries(key_of(turn.conversation_id, "verified")):
            proof = _Proof.model_validate_json(text)
            order = await self.orders.get(proof.order_id)
            if order and proof.hashes & every_form(order.contacts):
                found.append(order)
        return found

    async def conversations_of(self, order_id: str) -> list[str]:
        """Return the guests' conversations that have verified the order."""
        return [each for _, each in await self.store.members(_traces(order_id), limit=FURTHEST)]

    async def forget(self, order_id: str) -> None:
        changes = Changes(DESK)
        changes.delete(_traces(order_id))
        await self.store.commit(changes)

    def _limits(self, turn: Turn, number: str) -> dict[Key, int]:
        """A number is counted whether or not an order has it. A suggestion counts nothing."""
        if turn.dry_run:
            return {}
        shares = {f"conversation:{turn.conversation_id}": 1}
        if sender := turn.origin or turn.buyer_id:
            shares[f"address:{sender}"] = 10
        shares[f"order:{bare_number(number)}"] = 2
        names = {f"limit/verify/{turn.now.date()}/{self.pseudonym(who)}": who for who in shares}
        return {Key(tag_of(name), name): self.attempts * shares[who] for name, who in names.items()}

    async def _remember(self, turn: Turn, order: Order, contact: str) -> None:
        hashes = every_form(hashed(contacts_in(contact, contact), self.pseudonym))
        proof = _Proof(order_id=order.id, hashes=frozenset(hashes)).model_dump_json()
        key, position = key_of(turn.conversation_id, "verified"), int(digest(order.id)[:12], 16)
        kept = self.retention.conversations if turn.buyer_id else self.retention.guests
        turn.changes.append(key, position, proof, kept)
        if turn.buyer_id is None:
            trace = Changes(DESK)
            now, traced = milliseconds(turn.now), self.traced + kept
            trace.index(_traces(order.id), turn.conversation_id, now, traced)
            await self.store.commit(trace)


def _traces(order_id: str) -> Key:
    return desk_key(f"verified-in/{order_id}")
