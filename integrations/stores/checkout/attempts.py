"""How far each order has got with the store, and the lease under which one worker moves it on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

import structlog

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from coordinator.conversations.repository import digest
from integrations.stores.notices import Notices
from integrations.stores.platform import Placed, PlatformDown, Refusal
from shop.clock import Clock
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.orders import Orders, Report

log = structlog.get_logger()

# Longer than an attempt takes, and than a store needs before a search finds what it made.
LEASE = timedelta(seconds=60)
_ATTEMPT_SECONDS = 25
_KEPT = timedelta(days=90)


class AttemptUnderWay(Exception):
    """Another request or worker holds the lease on this order."""


class CheckoutAttempt(Frozen):
    placed: Placed | None = None
    tried: bool = False
    busy_until: datetime | None = None
    refusal: Refusal | None = None
    destination: Destination | None = None  # the country and state that shipping was fixed for


def order_id_for(quote_id: str) -> str:
    """Return the order id of a quote, so that every click on it is the same order."""
    return "Z" + digest(quote_id)[:16].upper()


def order_part(order_id: str, part: str = "placing") -> Key:
    return Key(tag_of(order_id), f"bridge:{part}:{order_id}")


def _parsed(record: Record) -> CheckoutAttempt:
    return CheckoutAttempt.model_validate_json(record.value or "{}")


@dataclass(frozen=True)
class Attempts:
    store: Store
    orders: Orders
    notices: Notices
    clock: Clock

    async def get(self, order_id: str) -> CheckoutAttempt:
        return _parsed(await self.store.get(order_part(order_id)))

    async def amend(self, order_id: str, **updates: object) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            amended = _parsed(records[0]).model_copy(update=updates)
            changes.put(records[0].key, amended.model_dump_json(), _KEPT)

        await self.store.update([order_part(order_id)], decide)

    async def refuse(self, order_id: str, reason: Refusal, cause: str) -> None:
        """Cancel an unpaid order, and keep the reason for its shopper and for staff."""
        log.error("the store refused an order", order=order_id, cause=cause)
        await self.amend(order_id, refusal=reason)
        await self.orders.update(order_id, Report(status="cancelled"))
        if reason in ("address", "amount", "other"):  # the rest are nothing that staff can mend
            await self.notices.add(order_id, "refused", cause)

    @asynccontextmanager
    async def lease(self, order_id: str) -> AsyncIterator[CheckoutAttempt]:
        """Take the order's lease, and keep it until it expires if the outcome is unknown."""
        now = self.clock()

        def take(records: list[Record], changes: Changes) -> CheckoutAttempt:
            attempt = _parsed(records[0])
            if attempt.busy_until and now < attempt.busy_until:
                raise AttemptUnderWay
            taken = attempt.model_copy(update={"tried": True, "busy_until": now + LEASE})
            changes.put(records[0].key, taken.model_dump_json(), _KEPT)
            return attempt

        def release(records: list[Record], changes: Changes) -> None:
            if (attempt := _parsed(records[0])).busy_until == now + LEASE:
                free = attempt.model_copy(update={"busy_until": None})
                changes.put(records[0].key, free.model_dump_json(), _KEPT)

        before = await self.store.update([order_part(order_id)], take)
        try:
            async with asyncio.timeout(_ATTEMPT_SECONDS):
                yield before
        except TimeoutError as error:
            raise PlatformDown("the store is too slow", unsure=True) from error
        except PlatformDown as error:
            if not error.unsure:
                await self.store.update([order_part(order_id)], release)
            raise
        await self.store.update([order_part(order_id)], release)
