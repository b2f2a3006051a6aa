"""Keeps the shop in step with the store.

A webhook only says what to read again, so it may come twice, late or out of order.
"""

from dataclasses import dataclass
from datetime import timedelta

from blackboard.changes import Changes, Work
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from integrations.stores.checkout import HostedCheckout
from integrations.stores.notices import Notices
from integrations.stores.platform import Platform, StoreChange, StoreOrder
from integrations.stores.rules.sync import RulesSync
from shop.clock import Clock
from shop.live import LiveShop
from shop.model.catalog import Product
from shop.model.promotions import code_key
from shop.orders import Order, Orders, Report
from shop.orders.errors import BadReturn
from shop.orders.reports import StoreReport

RULES = StoreChange("rules", "")
HISTORY = timedelta(days=60)  # as far back as Shopify lets an app read


def _without_amounts(report: StoreReport) -> StoreReport:
    """Remove the amounts of an order in another currency, which would pass for the shop's."""
    lines = tuple(line.model_copy(update={"paid": None}) for line in report.lines)
    return report.model_copy(update={"lines": lines, "total": None, "shipping": 0, "refunded": 0})


def _ours_key(store_id: str) -> Key:
    """Return the key of our id for a store's order, which a deleted one can no longer tell."""
    return Key(tag_of(store_id), f"bridge:ours:{store_id}")


@dataclass(frozen=True)
class CatalogSync:
    platform: Platform
    store: Store
    shops: LiveShop
    orders: Orders
    checkout: HostedCheckout
    rules: RulesSync
    notices: Notices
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
            currency = self.shops.current.profile.currency
            await self.apply_product(change.id, await self.platform.product(change.id, currency))
        elif change.kind == "rules":
            await self.rules.read_rules()
        else:
            for product_id in await self.platform.stocked_products(change.id):
                await self.schedule_read(StoreChange("product", product_id))

    async def read_order(self, store_id: str) -> None:
        if theirs := await self.platform.order(store_id):
            await self.apply_order(theirs)
            return
        order_id = (await self.store.get(_ours_key(store_id))).value
        ours = await self.orders.get(order_id or f"{self.platform.name}-{store_id}")
        # An older order may be hidden from us rather than deleted.
        if ours and ours.placed_at and self.clock() < ours.placed_at + HISTORY - timedelta(days=1):
            await self.orders.update(ours.id, Report(status="cancelled"))

    async def apply_order(self, theirs: StoreOrder) -> None:
        if theirs.currency != self.shops.current.profile.currency:
            theirs = theirs._replace(report=_without_amounts(theirs.report))
        ours = await self.orders.get(theirs.ours) if theirs.ours else None
        if ours and await self._is_its_own(ours, theirs):
            await self._follow(ours, theirs)
        elif ours is None or theirs.report.status not in ("pending", "cancelled"):
            await self._record(f"{self.platform.name}-{theirs.id}", theirs.report)

    async def apply_product(self, product_id: str, product: Product | None) -> None:
        if await self.shops.sync_product(product_id, product):
            # Two workers' readings may land out of turn, so whoever wrote last looks once more.
            await self.schedule_read(StoreChange("product", product_id))
        await self.checkout.holds.review(product_id)

    async def _is_its_own(self, ours: Order, theirs: StoreOrder) -> bool:
        """Return whether this is the order that we placed, and not a stray or a staff copy."""
        if ours.number:
            return ours.number == theirs.report.number
        placed = (await self.checkout.attempt(ours.id)).placed
        return placed is not None and placed.number in ("", theirs.report.number)

    async def _follow(self, ours: Order, theirs: StoreOrder) -> None:
        report = theirs.report
        if not ours.number:
            await self._first_seen(ours, theirs)
        if ours.status == "cancelled" and ours.paid_at is None:
            if report.status == "pending" and not report.pay_later:
                return
            # Paid as we cancelled it: the money was taken, so the order stands.
            latest = max(filter(None, (self.clock(), report.updated_at)))
            report = report.model_copy(update={"updated_at": latest})
        sold = {(line.product_id, line.variant_id) for line in ours.lines}  # and not a gift
        back = tuple(each for each in report.returned if (each.product_id, each.variant_id) in sold)
        await self._record(ours.id, report.model_copy(update={"returned": back}))

    async def _first_seen(self, ours: Order, theirs: StoreOrder) -> None:
        changes = Changes(tag_of(theirs.id))
        changes.put(_ours_key(theirs.id), ours.id)
        await self.store.commit(changes)
        quoted, table = (
            (await self.checkout.attempt(ours.id)).destination,
            self.shops.current.shipping,
        )
        if (
            quoted
            and theirs.destination
            and table.row_for(quoted) != table.row_for(theirs.destination)
        ):
            await self.notices.add(ours.id, "moved", theirs.report.number)

    async def _record(self, order_id: str, report: StoreReport) -> None:
        if not (report.lines or report.buyer_id):
            return
        before = await self.orders.get(order_id) if report.codes else None
        try:
            order = await self.orders.update(order_id, report)
        except BadReturn:  # staff have edited its lines in the store
            order = await self.orders.update(order_id, report.model_copy(update={"returned": ()}))
        offers = self.shops.current.store.offers
        limited = {code_key(each.code or "") for each in offers if each.total is not None}
        if limited.intersection(map(code_key, report.codes)) and order != before:
            await self.schedule_read(RULES)  # for the store's count of the code's uses
