"""Mends what webhooks missed: the webhooks themselves, then orders, the catalogue and rules.

A run is a chain of background work, a page at a time, so any worker can carry it on. It reads only
what has changed since the last run began.
"""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import structlog

from blackboard.changes import Changes, Record, Work
from blackboard.keys import Key, tag_of
from integrations.stores.catalog_sync import HISTORY, RULES, CatalogSync
from integrations.stores.platform import PermissionMissing, PlatformRefused, StoreChange
from shop.frozen import Frozen
from shop.orders import OrderRefused

log = structlog.get_logger()

_ROUND = Key(tag_of("bridge"), "bridge:round")
_OVERLAP = timedelta(minutes=5)  # for the store's clock, and for its search to catch up
_LOOK_EVERY = 20  # seconds

Progress = dict[str, object]


class ReconcileRun(Frozen):
    began: datetime
    moved: datetime
    orders_since: datetime
    products_since: datetime | None = None  # None reads them all
    stage: Literal["webhooks", "orders", "products", "count", "ids", "done"] = "webhooks"
    cursor: str | None = None
    last_product: int = 0


@dataclass(frozen=True)
class Reconciler:
    catalog_sync: CatalogSync
    webhook_url: str
    interval: timedelta

    async def run(self) -> None:
        await self.catalog_sync.schedule_read(RULES)
        while True:
            await self.begin_if_due()
            await asyncio.sleep(_LOOK_EVERY)

    async def begin_if_due(self) -> None:
        """Start a run if the interval has passed, or take up the stage at which one stalled."""
        now = self.catalog_sync.clock()
        connected = self.catalog_sync.shops.current.store.catalog_read_at
        first = connected and min(connected, now) - _OVERLAP

        def decide(records: list[Record], changes: Changes) -> None:
            stored = records[0].value
            last = None if stored is None else ReconcileRun.model_validate_json(stored)
            if last and now < last.moved + self.interval:
                return
            run = ReconcileRun(
                began=now,
                moved=now,
                orders_since=last.orders_since if last else now - HISTORY,
                products_since=last.products_since if last else first,
                stage=last.stage if last and last.stage != "done" else "webhooks",
            )
            self._write(run, changes)

        await self.catalog_sync.store.update([_ROUND], decide)

    async def step(self, work: Work) -> None:
        store = self.catalog_sync.store
        record = await store.get(_ROUND)
        if (
            record.value is None
            or (run := ReconcileRun.model_validate_json(record.value)).stage == "done"
        ):
            return
        stages = {
            "webhooks": self._webhooks,
            "orders": self._orders,
            "products": self._products,
            "count": self._count,
            "ids": self._ids,
        }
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

    async def _webhooks(self, run: ReconcileRun) -> Progress:
        try:
            await self.catalog_sync.platform.subscribe(self.webhook_url)
        except (PlatformRefused, PermissionMissing) as error:
            log.error("the store refused a webhook", cause=str(error))
        return {"stage": "orders"}

    async def _orders(self, run: ReconcileRun) -> Progress:
        page = await self.catalog_sync.platform.changed_orders(run.orders_since, run.cursor)
        for each in page.items:
            if isinstance(each, str):
                await self.catalog_sync.schedule_read(StoreChange("order", each))
                continue
            try:
                await self.catalog_sync.apply_order(each)
            except (OrderRefused, ValueError, LookupError) as error:
                log.error("an order cannot be read", order=each.id, error=type(error).__name__)
        if page.cursor:
            return {"cursor": page.cursor}
        return {"stage": "products", "cursor": None, "orders_since": run.began - _OVERLAP}

    async def _products(self, run: ReconcileRun) -> Progress:
        """Schedule a read of each changed product, unless the page shows that we have it so."""
        shops, platform = self.catalog_sync.shops, self.catalog_sync.platform
        currency = (await shops.fresh()).profile.currency
        page = await platform.products(run.products_since, run.cursor, currency)
        for each in page.items:
            if isinstance(each, str) or not await shops.is_in_sync(each):
                await self._read(each if isinstance(each, str) else each.id)
        if page.cursor:
            return {"cursor": page.cursor}
        return {"stage": "count", "cursor": None, "products_since": run.began - _OVERLAP}

    async def _count(self, run: ReconcileRun) -> Progress:
        """Look for what leaves no product marked as changed: a moved category, or a deletion."""
        platform, shop = self.catalog_sync.platform, await self.catalog_sync.shops.fresh()
        ours = [each for each in shop.products.values() if each.id.isdecimal()]
        if (paths := await platform.category_paths()) is not None:
            for each in ours:
                if not paths.issuperset(filter(None, each.category_paths or [each.category])):
                    await self._read(each.id)
        await self.catalog_sync.schedule_read(RULES)
        same = await platform.product_count() == len(ours)
        return {"stage": "done" if same else "ids", "last_product": 0}

    async def _ids(self, run: ReconcileRun) -> Progress:
        """Schedule a read of each product in the page's range of ids that only one side has."""
        shop = await self.catalog_sync.shops.fresh()
        page = await self.catalog_sync.platform.product_ids(run.cursor)
        last = max(map(int, page.items), default=run.last_product)
        ours = {
            each
            for each in shop.products
            if each.isdecimal() and run.last_product < int(each)
            if page.cursor is None or int(each) <= last
        }
        for product_id in ours.symmetric_difference(page.items):
            await self._read(product_id)
        return {"cursor": page.cursor, "last_product": last} if page.cursor else {"stage": "done"}

    async def _read(self, product_id: str) -> None:
        await self.catalog_sync.schedule_read(StoreChange("product", product_id))
