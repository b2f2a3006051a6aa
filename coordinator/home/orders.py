"""Counts the orders that were placed from a quote in a conversation."""

import asyncio
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from blackboard.changes import Changes, Work, milliseconds
from blackboard.store import FURTHEST
from coordinator.desk.keys import DESK, desk_key, read_all
from coordinator.experiments.observations import traffic_of
from coordinator.home.days import KEPT, DailyFigures, Figures
from shop.frozen import Frozen
from shop.orders import Order
from shop.orders.order import ALL_ORDERS, order_from, order_key


class _Counted(Frozen):
    day: date
    figures: dict[str, int]


@dataclass(frozen=True)
class OrderFigures:
    days: DailyFigures
    pseudonym: Callable[[str], str]

    async def order_changed(self, work: Work) -> None:
        if work.data["source"] != "import":
            await self.count(work.data["order_id"])

    async def count(self, order_id: str) -> None:
        """Count an order as it stands, in place of what it counted for before."""
        store, key = self.days.store, desk_key(f"figures/order/{self.pseudonym(order_id)}")
        while True:
            record = await store.get(key)  # first, so that it is no newer than the order
            order = order_from(await store.get(order_key(order_id)))
            before = _Counted.model_validate_json(record.value) if record.value else None
            # An erasure takes the conversation's id from an order, which stays a sale all the same.
            if order is None or order.placed_at is None or not (before or _from_chat(order)):
                return
            now = _Counted(day=self.days.day_of(order.placed_at), figures=_figures(order))
            if now == before or not (before or now.figures):
                return
            added: dict[date, Figures] = {now.day: Counter(now.figures)}
            if before:
                added.setdefault(before.day, Counter()).subtract(before.figures)
            changes = Changes(DESK)
            changes.replace(record, now.model_dump_json(), KEPT)
            await self.days.add(added, changes)
            if await store.commit(changes):
                return
            await asyncio.sleep(random.uniform(0, 0.05))

    async def count_recent(self) -> None:
        store, since = self.days.store, milliseconds(self.days.clock() - KEPT)
        rows = await store.members(ALL_ORDERS, after=since, limit=FURTHEST)
        for start in range(0, len(rows), 200):
            keys = (order_key(each) for _, each in rows[start : start + 200])
            for order in filter(_from_chat, await read_all(store, Order, keys)):
                await self.count(order.id)


def _from_chat(order: Order) -> bool:
    return order.conversation_id is not None and traffic_of(order.buyer_id) == "real"


def _figures(order: Order) -> dict[str, int]:
    revenue = max(0, (order.total or 0) - (order.refunded or 0))
    return {"orders": 1, "revenue": revenue} if order.is_paid else {}
