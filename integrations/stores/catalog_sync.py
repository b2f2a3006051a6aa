"""Keeps the shop in step with the store.

A webhook only says what to read again, so it may come twice, late or out of order.
"""

from dataclasses import dataclass

from blackboard.changes import Changes, Work
from blackboard.keys import tag_of
from blackboard.store import Store
from integrations.stores.checkout import HostedCheckout
from integrations.stores.platform import Platform, StoreChange, StoreOrder
from shop.clock import Clock
from shop.live import LiveShop
from shop.orders import Order, Orders
from shop.orders.errors import BadReturn
from shop.orders.reports import StoreReport


def _without_amounts(report: StoreReport) -> StoreReport:
    """Remove the amounts of an order in another currency, which would pass for the shop's."""
    lines = tuple(line.model_copy(update={"paid": None}) for line in report.lines)
    return report.model_copy(update={"lines": lines, "total": None, "shipping": 0, "refunded": 0})


@dataclass(frozen=True)
class CatalogSync:
    platform: Platform
    store: Store
    shops: LiveShop
    orders: Orders
    checkout: HostedCheckout
    clock: Clock

    async def schedule_read(self, change: StoreChange) -> None:
        """Schedule a fresh read of what changed. A burst of changes to one thing is one read."""
        name = f"read:{change.kind}:{change.id}"
        changes = Changes(tag_of(name))
        changes.schedule(Work(name, "bridge.read", change._asdict()), self.clock())
        await self.store.commit(changes)

    async def read(self, work: Work) -> None:
        change = StoreChange(**work.data)
        if change.kind == "order":
            await self.read_order(change.id)
        elif change.kind == "product":
            await self._read_product(change.id)
        else:
            for product_id in await self.platform.stocked_products(change.id):
                await self.schedule_read(StoreChange("product", product_id))

    async def read_order(self, store_id: str) -> None:
        if (theirs := await self.platform.order(store_id)) is None:
            return
        if theirs.currency != self.shops.current.profile.currency:
            theirs = theirs._replace(report=_without_amounts(theirs.report))
        ours = await self.orders.get(theirs.ours) if theirs.ours else None
        if ours and await self._is_its_own(ours, theirs):
            await self._follow(ours, theirs.report)
        elif ours is None or theirs.report.status not in ("pending", "cancelled"):
            await self._record(f"{self.platform.name}-{store_id}", theirs.report)

    async def _read_product(self, product_id: str) -> None:
        product = await self.platform.product(product_id, self.shops.current.profile.currency)
        if await self.shops.sync_product(product_id, product):
            # Two workers' readings may land out of turn, so whoever wrote last looks once more.
            await self.schedule_read(StoreChange("product", product_id))

    async def _is_its_own(self, ours: Order, theirs: StoreOrder) -> bool:
        """Return whether this is the order that we placed, and not a stray or a staff copy."""
        if ours.number:
            return ours.number == theirs.report.number
        placed = (await self.checkout.attempt(ours.id)).placed
        return placed is not None and placed.number in ("", theirs.report.number)

    async def _follow(self, ours: Order, report: StoreReport) -> None:
        if ours.status == "cancelled" and ours.paid_at is None:
            if report.status == "pending":
                return
            # Paid as we cancelled it: the money was taken, so the order stands.
            latest = max(filter(None, (self.clock(), report.updated_at)))
            report = report.model_copy(update={"updated_at": latest})
        await self._record(ours.id, report)

    async def _record(self, order_id: str, report: StoreReport) -> None:
        if not (report.lines or report.buyer_id):
            return
        try:
            await self.orders.update(order_id, report)
        except BadReturn:  # staff have edited its lines in the store
            await self.orders.update(order_id, report.model_copy(update={"returned": ()}))
