"""Stores orders. Every change is one commit with its ledger entries, indexes and events."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import Store
from shop.clock import Clock
from shop.ledger import LEDGER, Ledger
from shop.model.shop import Shop
from shop.orders import listing
from shop.orders.contacts import Contacts, every_form, hashed
from shop.orders.order import ALL_ORDERS, Order, Status, order_from, order_key
from shop.orders.reservations import ReservationChange

_BOOKKEEPING = ("as_of", "stamps", "revision", "contacts")  # a change of these alone is no event
_ERASED = {"buyer_id": None, "conversation_id": None, "tags": (), "tracking": "", "erased": True}

Records = dict[Key, Record]


class OrderRepository:
    def __init__(self, store: Store, ledger: Ledger, clock: Clock) -> None:
        self._store = store
        self._ledger = ledger
        self._clock = clock
        # In a flash sale, this worker's checkouts queue instead of spoiling each other's commits.
        self._queue = asyncio.Lock()

    async def get(self, order_id: str) -> Order | None:
        return order_from(await self._store.get(order_key(order_id)))

    async def of_buyer(self, buyer_id: str, limit: int = 100) -> list[Order]:
        """Return a buyer's orders, newest first."""
        return await self._listed(self._index_of(buyer_id), limit)

    async def of_contact(self, contacts: Contacts, limit: int = 100) -> list[Order]:
        """Return the latest orders that have this email or this phone."""
        forms = sorted(every_form(hashed(contacts, self._ledger.pseudonym)))
        lists = [await self._listed(_contact_index(form), limit) for form in forms]
        return list({order.id: order for orders in lists for order in orders}.values())

    async def page(self, status: Status | None, limit: int, cursor: str | None) -> listing.Page:
        return await listing.page(self._store, status, limit, cursor)

    async def forget(self, buyer_id: str) -> None:
        """Remove a buyer's personal data from their orders. Per-buyer limits stay used."""
        index = self._index_of(buyer_id)

        def decide(records: list[Record], changes: Changes) -> None:
            for record in records:
                changes.unindex(index, record.key.name.partition(":")[2])
                if order := order_from(record):
                    _erase(order, _ERASED, changes)

        while rows := await self._store.members(index, limit=100):
            await self._store.update([order_key(order_id) for _, order_id in rows], decide)

    async def forget_contacts(self, order_id: str) -> None:
        """Remove an order's email and phone and, if it is a guest's, all its personal data."""

        def decide(records: list[Record], changes: Changes) -> None:
            if order := order_from(records[0]):
                _erase(order, {} if order.buyer_id else _ERASED, changes)

        await self._store.update([order_key(order_id)], decide)

    def amend(self, before: Order, after: Order, changes: Changes) -> None:
        """Add an order's change to `changes`.

        It must move no stock or coupon, and the caller must guard the order's record.
        """
        self._write(before, after.model_copy(update={"revision": before.revision + 1}), changes)

    async def _listed(self, index: Key, limit: int) -> list[Order]:
        rows = await self._store.members(index, limit=limit, descending=True)
        records = await self._store.read(*(order_key(order_id) for _, order_id in rows))
        return [order for order in map(order_from, records) if order]

    async def _change(
        self,
        order_id: str,
        shop: Shop,
        propose: Callable[[Order | None], Order],
        guarded: Sequence[Key] = (),
        guard: Callable[[Records, Changes], None] = lambda records, changes: None,
    ) -> Order:
        """Commit the order that `propose` makes of the stored one, with its ledger changes.

        `guard` sees the `guarded` records in the same commit, and refuses by raising.
        """

        def decide(
            read: Record, transfer: ReservationChange, found: list[Record], changes: Changes
        ) -> Order | None:
            if found[0] != read:
                return None
            records = {record.key: record for record in found}
            guard(records, changes)
            order = transfer.make(records, changes)
            self._write(before, order, changes)
            return order

        while True:
            record = await self._store.get(order_key(order_id))
            before = order_from(record)
            if (after := propose(before)) == before:
                return after
            after = after.model_copy(update={"revision": after.revision + 1})
            transfer = ReservationChange(before, after, shop, self._ledger)
            keys = [record.key, *guarded, *transfer.keys()]
            async with self._queue:
                if order := await self._store.update(keys, partial(decide, record, transfer)):
                    return order

    def _write(self, before: Order | None, order: Order, changes: Changes) -> None:
        now = self._clock()
        changes.put(order_key(order.id), order.model_dump_json())
        placed = milliseconds(order.placed_at) if order.placed_at else 0
        changes.index(ALL_ORDERS, order.id, placed)
        if order.buyer_id:
            changes.index(self._index_of(order.buyer_id), order.id, placed)
        had, has = every_form(before.contacts if before else {}), every_form(order.contacts)
        for form in had - has:
            changes.unindex(_contact_index(form), order.id)
        for form in has - had:
            changes.index(_contact_index(form), order.id, placed)
        listing.index(order, changes, before)
        if order.lapses_at != (before.lapses_at if before else None):
            timer = Work(f"lapse:{order.id}", "lapse", {"order_id": order.id})
            if order.lapses_at:
                changes.schedule(timer, order.lapses_at)
            else:
                changes.cancel(timer.id)
        if event := _event(before, order):
            data = order.model_dump(
                include={"status", "buyer_id", "conversation_id", "total", "source", "revision"}
            )
            data |= {"order_id": order.id, "event": event}
            if event == "cancelled" and order.lapsed:
                data["lapsed"] = True
            if flags := [each for each in order.flags if not before or each not in before.flags]:
                data["flags"] = [each.model_dump() for each in flags]
            changes.schedule(Work(f"order:{order.id}:{order.revision}:{event}", "order", data), now)

    def _index_of(self, buyer_id: str) -> Key:
        return Key(LEDGER, f"orders-of:{self._ledger.pseudonym(buyer_id)}")


def _contact_index(form: str) -> Key:
    return Key(LEDGER, f"orders-by-contact:{form}")


def _erase(order: Order, blanks: Mapping[str, object], changes: Changes) -> None:
    for form in every_form(order.contacts):
        changes.unindex(_contact_index(form), order.id)
    erased = order.model_copy(update={**blanks, "contacts": {}, "contacts_erased": True})
    changes.put(order_key(order.id), erased.model_dump_json())


def _event(before: Order | None, order: Order) -> str | None:
    if before is None:
        return "created"
    if before.status != order.status:
        return order.status
    if sum(line.returned for line in before.lines) != sum(line.returned for line in order.lines):
        return "returned"
    restamped = before.model_copy(update={name: getattr(order, name) for name in _BOOKKEEPING})
    return None if restamped == order else "updated"
