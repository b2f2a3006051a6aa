"""Claim storage. A claim, its order and the daily cap change in one commit."""

import asyncio
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, get_args

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key, new_id
from blackboard.store import FURTHEST, Store, StoreUnavailable
from claims.claim import FOR_STAFF, Claim, ClaimIntent, Kind
from claims.errors import UnknownClaim
from claims.payout_facts import failure_of
from claims.transition import Transition
from shop.clock import Clock
from shop.ledger import LEDGER, used_from
from shop.live import LiveShop
from shop.model.claim_rules import PayoutLimits
from shop.model.promotions import labels_of
from shop.model.shop import Shop
from shop.orders import Order, Orders
from shop.orders.order import order_key

Shelf = Literal["staff", "open", "all"]
Change = Callable[[Transition], Awaitable[None]]

_ATTEMPTS = 60
_PAGE = 200


def _key(claim_id: str) -> Key:
    return Key(LEDGER, f"claim:{claim_id}")


def _latest_key(kind: Kind, order_id: str) -> Key:
    return Key(LEDGER, f"claim-on:{kind}:{order_id}")


def _shelf(name: str) -> Key:
    """Return the key of a list of claims, scored by opening time in milliseconds."""
    return Key(LEDGER, f"claims:{name}")


def _parse(record: Record) -> Claim:
    if record.value is None:
        raise UnknownClaim
    return Claim.model_validate_json(record.value)


def intent_for(kind: Kind, order: Order, shop: Shop) -> ClaimIntent:
    rollout = shop.claims.of(kind)
    bounds = rollout.model_dump(include=set(PayoutLimits.model_fields))
    if (pilot := rollout.pilot.scope().labels) and rollout.stage != "expanded":
        products = [shop.products.get(line.product_id) for line in order.lines]
        if not all(product and pilot & labels_of(product) for product in products):
            bounds["stage"] = "shadow"
    return ClaimIntent(**bounds)


@dataclass(frozen=True)
class ClaimRepository:
    store: Store
    shops: LiveShop
    orders: Orders
    clock: Clock
    pseudonym: Callable[[str], str]
    count: Callable[[str, str], None]  # a claim's kind and an event, for metrics

    async def get(self, claim_id: str) -> Claim:
        return _parse(await self.store.get(_key(claim_id)))

    async def latest(self, kind: Kind, *order_ids: str) -> dict[str, Claim]:
        """Return the latest claim on each order that has one, by order id."""
        marks = await self.store.read(*(_latest_key(kind, each) for each in order_ids))
        claims = await self.read([mark.value for mark in marks if mark.value])
        return {claim.order_id: claim for claim in claims}

    async def ids(self, shelf: Shelf | Literal["failing"]) -> list[str]:
        """Return a shelf's claims: those that need staff oldest first, the others newest first."""
        newest_first = shelf in ("open", "all")
        rows = await self.store.members(_shelf(shelf), limit=FURTHEST, descending=newest_first)
        return [claim_id for _, claim_id in rows]

    async def read(self, claim_ids: list[str]) -> list[Claim]:
        return list(map(_parse, await self.store.read(*map(_key, claim_ids)))) if claim_ids else []

    async def count_for_staff(self) -> int:
        return await self.store.size(_shelf("staff"))

    async def count_failing(self) -> int:
        return await self.store.size(_shelf("failing"))

    async def opened_since(self, after: int) -> AsyncIterator[Claim]:
        rows = await self.store.members(_shelf("all"), after=after, limit=FURTHEST)
        for start in range(0, len(rows), _PAGE):
            for claim in await self.read([each for _, each in rows[start : start + _PAGE]]):
                yield claim

    async def open(
        self, kind: Kind, order: Order, after: Claim | None, conversation_id: str | None
    ) -> Claim:
        """Open the claim that follows `after`. Concurrent callers get the same claim."""
        shop, now = await self.shops.fresh(), self.clock()
        claim = Claim(
            id=new_id()[:16],
            kind=kind,
            order_id=order.id,
            order_label=order.label,
            currency=shop.profile.currency,
            buyer_id=order.buyer_id,
            conversation_id=conversation_id,
            intent=intent_for(kind, order, shop),
            opened_at=now,
            due=now,
        )
        facts = {"kind": kind, "order_id": order.id, "intent": claim.intent.model_dump(mode="json")}
        claim.archive.add(
            None, claim_id=claim.id, at=now, state="intent", event="opened", facts=facts
        )

        def decide(records: list[Record], changes: Changes) -> str:
            if records[0].value and (after is None or records[0].value != after.id):
                return records[0].value
            changes.put(records[0].key, claim.id)
            self._write(claim, changes)
            return claim.id

        claim_id = await self.store.update([_latest_key(kind, order.id)], decide)
        if claim_id != claim.id:
            return await self.get(claim_id)
        self.count(kind, "opened")
        return claim

    async def change(self, claim_id: str, change: Change) -> Claim:
        """Run `change` and commit its result, retrying under optimistic locking."""
        for attempt in range(_ATTEMPTS):
            step = await self._begin(claim_id)
            before = step.claim.model_copy(deep=True), step.order
            await change(step)
            if (step.claim, step.order) == before:
                return step.claim
            if await self.store.commit(self._changes(step, *before)):
                for event in step.counted:
                    self.count(step.claim.kind, event)
                return step.claim
            await asyncio.sleep(random.uniform(0, 0.002 * attempt))
        raise StoreUnavailable(f"too many writers are competing for claim {claim_id}")

    async def of_buyer(self, buyer_id: str) -> list[Claim]:
        rows = await self.store.members(self._shelf_of(buyer_id), limit=FURTHEST)
        return await self.read([claim_id for _, claim_id in rows])

    async def forget(self, buyer_id: str) -> None:
        """Erase the buyer and all texts from their claims. The archives still verify."""
        await self._erase(await self.of_buyer(buyer_id))

    async def forget_order(self, order_id: str) -> None:
        """Do the same for the claims on a guest's order."""
        if any([await self.latest(kind, order_id) for kind in get_args(Kind)]):
            await self._erase([x async for x in self.opened_since(0) if x.order_id == order_id])

    async def _erase(self, claims: list[Claim]) -> None:
        async def erase(step: Transition) -> None:
            claim = step.claim
            if not claim.erased:
                claim.buyer_id, claim.conversation_id, claim.erased = None, None, True
                claim.archive.texts.clear()
                step.note("erased")

        for claim in claims:
            await self.change(claim.id, erase)

    async def _begin(self, claim_id: str) -> Transition:
        record, shop, now = await self.store.get(_key(claim_id)), self.shops.current, self.clock()
        claim, today = _parse(record), now.astimezone(shop.profile.timezone).date()
        cap = Key(LEDGER, f"claims-day:{claim.kind}:{today}")
        kept, day = await self.store.read(order_key(claim.order_id), cap)
        order = Order.model_validate_json(kept.value or "")
        return Transition(claim, order, shop, now, today, used_from(day), (record, kept, day))

    def _changes(self, step: Transition, before: Claim, order: Order) -> Changes:
        claim, changes, (record, kept, day) = step.claim, Changes(LEDGER), step.read
        changes.expect(record)
        changes.expect(kept)
        self._write(claim, changes)
        if step.order != order:
            self.orders.amend(order, step.order, changes)
        if claim.reserved != before.reserved:
            changes.replace(day, str(step.used_today), timedelta(days=3))
        if before.buyer_id and claim.erased:
            changes.unindex(self._shelf_of(before.buyer_id), claim.id)
        name = f"claim:{claim.id}:{record.version}"
        if step.news and claim.conversation_id and claim.intent.may("tell_buyer"):
            changes.schedule(Work(f"{name}:news", "claim.news", {"claim_id": claim.id}), step.now)
        if event := _event(before, claim):
            changes.schedule(Work(f"{name}:{event['type']}", "webhook", event), step.now)
        return changes

    def _write(self, claim: Claim, changes: Changes) -> None:
        changes.put(_key(claim.id), claim.model_dump_json())
        opened = milliseconds(claim.opened_at)
        shelves = {"all": True, "open": not claim.closed_at, "staff": claim.awaits in FOR_STAFF}
        shelves["failing"] = failure_of(claim) is not None
        for name, belongs in shelves.items():
            if belongs:
                changes.index(_shelf(name), claim.id, opened)
            else:
                changes.unindex(_shelf(name), claim.id)
        if claim.buyer_id:
            changes.index(self._shelf_of(claim.buyer_id), claim.id, opened)
        work = Work(f"claim:{claim.id}", "claim", {"claim_id": claim.id})
        if claim.due:
            changes.schedule(work, claim.due)
        else:
            changes.cancel(work.id)

    def _shelf_of(self, buyer_id: str) -> Key:
        return _shelf(f"of:{self.pseudonym(buyer_id)}")


def _event(before: Claim, claim: Claim) -> dict[str, Any] | None:
    if claim.closed_at and not before.closed_at:
        name = "claim.closed"
    elif claim.awaits in FOR_STAFF and claim.awaits != before.awaits:
        name = "claim.needs_staff"
    else:
        return None
    data = claim.panel() | {"kind": claim.kind, "head": claim.archive.head}
    data["claim_id"] = data.pop("id")
    whose = {"conversation_id": claim.conversation_id, "buyer_id": claim.buyer_id}
    return whose | {"type": name, "data": data}
