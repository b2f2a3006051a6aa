"""Mends what webhooks missed: the webhooks themselves, then orders, then the catalogue.

A run is a chain of background work, a page at a time, so any worker can carry it on.
"""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import structlog

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key, tag_of
from integrations.stores.catalog_sync import CatalogSync
from integrations.stores.platform import PlatformRefused, StoreChange
from shop.frozen import Frozen
from shop.orders import OrderRefused

log = structlog.get_logger()

_ROUND = Key(tag_of("bridge"), "bridge:round")
_HISTORY = timedelta(days=60)  # as far back as Shopify lets an app read
_OVERLAP = timedelta(minutes=5)  # for the store's clock, and for its search to catch up
_LOOK_EVERY = 20  # seconds


class ReconcileRun(Frozen):
    began: datetime
    moved: datetime
    orders_since: datetime
    stage: Literal["webhooks", "orders", "products", "done"] = "webhooks"
    cursor: str | None = None
    last_product: int = 0


@dataclass(frozen=True)
class Reconciler:
    catalog_sync: CatalogSync
    webhook_url: str
    interval: timedelta

    async def run(self) -> None:
        while True:
            await self.begin_if_due()
            await asyncio.sleep(_LOOK_EVERY)

    async def begin_if_due(self) -> None:
        """Start a run if the interval has passed, or resume one that has stalled."""
        now = self.catalog_sync.clock()

        def decide(records: list[Record], changes: Changes) -> None:
            stored = records[0].value
            last = None if stored is None else ReconcileRun.model_validate_json(stored)
            if last is None or now >= last.moved + self.interval:
                since = last.orders_since if last else now - _HISTORY
                fresh = ReconcileRun(began=now, moved=now, orders_since=since)
                self._write(last if last and last.stage != "done" else fresh, changes)

        await self.catalog_sync.store.update([_ROUND], decide)

    async def step(self, work: Work) -> None:
        store = self.catalog_sync.store
        record = await store.get(_ROUND)
        if (
            record.value is None
            or (run := ReconcileRun.model_validate_json(record.value)).stage == "done"
        ):
            return
        stages = {"webhooks": self._webhooks, "orders": self._orders, "products": self._products}
        progress = await stages[run.stage](run)
        changes = Changes(_ROUND.tag)
        changes.expect(record)
        self._write(run.model_copy(update=progress), changes)
        await store.commit(changes)

    def _write(self, run: ReconcileRun, changes: Changes) -> None:
        now = self.catalog_sync.clock()
        changes.put(_ROUND, run.model_copy(update={"moved": now}).model_dump_json())
        if run.stage != "done":
            changes.schedule(Work("round", "bridge.round", {}), now)

    async def _webhooks(self, run: ReconcileRun) -> dict[str, object]:
        try:
            await self.catalog_sync.platform.subscribe(self.webhook_url)
        except PlatformRefused as error:
            log.error("the store refused a webhook", cause=str(error))
        return {"stage": "orders"}

    async def _orders(self, run: ReconcileRun) -> dict[str, object]:
        page = await self.catalog_sync.platform.changed_orders(run.orders_since, run.cursor)
        for store_id in page.items:
            try:
                await self.catalog_sync.read_order(store_id)
            except (PlatformRefused, OrderRefused, ValueError, LookupError) as error:
                log.error("an order cannot be read", order=store_id, error=type(error).__name__)
        if page.cursor:
            return {"cursor": page.cursor}
        return {"stage": "products", "cursor": None, "orders_since": run.began - _OVERLAP}

    async def _products(self, run: ReconcileRun) -> dict[str, object]:
        """Schedule a read of each product that differs, or that the page's range of ids omits."""
        shops = self.catalog_sync.shops
        shop = await shops.fresh()
        page = await self.catalog_sync.platform.products(run.cursor, shop.profile.currency)
        theirs = {product.id for product in page.items}
        last = max(map(int, theirs), default=run.last_product)
        passed_over = [
            each
            for each in shop.products
            if each.isdecimal() and each not in theirs
            if run.last_product < int(each) and (page.cursor is None or int(each) < last)
        ]
        differing = [each.id for each in page.items if not await shops.is_in_sync(each)]
        for product_id in (*differing, *passed_over):
            await self.catalog_sync.schedule_read(StoreChange("product", product_id))
        return {"cursor": page.cursor, "last_product": last} if page.cursor else {"stage": "done"}
