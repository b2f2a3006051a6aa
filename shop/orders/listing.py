"""Orders newest first, a page at a time (keyset pagination), from an index for each status."""

from typing import NamedTuple
from zlib import crc32

from blackboard.changes import Changes, Record, milliseconds
from blackboard.keys import Key
from blackboard.store import FURTHEST, Store
from shop.ledger import LEDGER
from shop.orders.order import ALL_ORDERS, Order, Status, order_from, order_key

CURSOR_PATTERN = r"^[0-9]{1,16}-(?:[0-9a-f]{2})+$"  # the last order's score, and its id in hex

_SPREAD = 1024  # scores to a millisecond, so that a sheet of orders with one date makes no long tie
_BATCH = 200


class Page(NamedTuple):
    orders: list[Order]
    next_cursor: str | None


def index(order: Order, changes: Changes, before: Order | None = None) -> None:
    if before and before.status != order.status:
        changes.unindex(_key(before.status), order.id)
    for status in (None, order.status):
        changes.index(_key(status), order.id, _score(order))


async def page(store: Store, status: Status | None, limit: int, cursor: str | None) -> Page:
    """Return one page of orders. Orders placed meanwhile do not shift later pages."""
    await _backfill(store)
    key, score, rows = _key(status), FURTHEST, []
    if cursor:
        written, _, last_id = cursor.partition("-")
        score, last = min(int(written), FURTHEST), bytes.fromhex(last_id)
        tied = await store.members(key, after=score - 1, before=score + 1, limit=FURTHEST)
        rows = [row for row in reversed(tied) if row[1].encode() < last]
    rows += await store.members(key, before=score, limit=limit + 1, descending=True)
    records = await store.read(*(order_key(order_id) for _, order_id in rows[:limit]))
    orders = [each for each in map(order_from, records) if each and status in (None, each.status)]
    if len(rows) <= limit:
        return Page(orders, None)
    score, last_id = rows[limit - 1]
    return Page(orders, f"{score}-{last_id.encode().hex()}")


async def _backfill(store: Store) -> None:
    """Index any orders that the status indexes lack. It is safe to interrupt."""
    # In this order, so that an order placed between the two reads is not taken for a missing one.
    if await store.size(ALL_ORDERS) <= await store.size(_key(None)):
        return

    def decide(records: list[Record], changes: Changes) -> None:
        for order in filter(None, map(order_from, records)):
            index(order, changes)

    stored = await store.members(ALL_ORDERS, limit=FURTHEST)
    listed = {order_id for _, order_id in await store.members(_key(None), limit=FURTHEST)}
    missing = [order_key(order_id) for _, order_id in stored if order_id not in listed]
    for start in range(0, len(missing), _BATCH):
        await store.update(missing[start : start + _BATCH], decide)


def _key(status: Status | None) -> Key:
    return Key(LEDGER, f"orders-by-status:{status or 'any'}")


def _score(order: Order) -> int:
    placed = milliseconds(order.placed_at) if order.placed_at else 0
    placed = min(max(placed, 0), FURTHEST // _SPREAD - 2)
    return placed * _SPREAD + crc32(order.id.encode()) % _SPREAD
