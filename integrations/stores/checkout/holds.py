"""Keeps unpaid orders within the store's stock, which does not hold any for them.

Each product has a queue of the orders that wait for payment, and its stock goes to the earliest.
The queue is read before the stock, so a sale between the two can only make the stock look smaller.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from pydantic import TypeAdapter

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from integrations.stores.checkout.attempts import Attempts
from integrations.stores.platform import Platform, PlatformRefused, Purchase, Refusal
from shop.frozen import Frozen
from shop.live import LiveShop
from shop.model.catalog import Product
from shop.orders import Order, Orders

_TAG = tag_of("bridge:holds")
_KEPT = timedelta(days=30)


class Hold(Frozen):
    order_id: str
    units: dict[str, int]  # by variant id
    bought: int  # of those; the rest are gifts


_QUEUE = TypeAdapter(list[Hold])


def _key(product_id: str) -> Key:
    return Key(_TAG, f"bridge:holds:{product_id}")


def _queue(record: Record) -> list[Hold]:
    return _QUEUE.validate_json(record.value or "[]")


@dataclass(frozen=True)
class StockHolds:
    platform: Platform
    store: Store
    shops: LiveShop
    orders: Orders
    attempts: Attempts

    async def take(self, order: Order, purchase: Purchase) -> None:
        """Join each product's queue, and raise PlatformRefused unless the store can sell it all."""
        mine = {each: _hold(purchase, each) for each in _product_ids(order)}

        def joined(product_id: str, queue: list[Hold]) -> list[Hold]:
            return queue if mine[product_id] in queue else [*queue, mine[product_id]]

        await self._change(list(mine), joined)
        for unfit in await asyncio.gather(*(self.review(each, order) for each in mine)):
            if reason := unfit.get(order.id):
                raise PlatformRefused(f"it cannot sell the goods: {reason}", reason)

    async def release(self, order: Order) -> None:
        await self._drop(_product_ids(order), {order.id})

    async def review(self, product_id: str, newcomer: Order | None = None) -> dict[str, Refusal]:
        """Withdraw the orders that the store cannot fill, and return them with the reasons."""
        queue = _queue(await self.store.get(_key(product_id)))
        if not queue or not any(_unfit(queue, await self._read(product_id))):
            return {}
        waiting = [each for each in queue if await self._still_waits(each.order_id, newcomer)]
        await self._drop([product_id], {each.order_id for each in queue if each not in waiting})
        unfit = dict(_unfit(waiting, await self._read(product_id)))
        for order_id, reason in unfit.items():
            # One that is being placed meanwhile finds out for itself.
            if newcomer is None or (await self.attempts.get(order_id)).placed:
                await self._withdraw(order_id, reason)
        return unfit

    async def _read(self, product_id: str) -> Product | None:
        product = await self.platform.product(product_id, self.shops.current.profile.currency)
        if product is None or not await self.shops.is_in_sync(product):
            await self.shops.sync_product(product_id, product)
        return product

    async def _still_waits(self, order_id: str, newcomer: Order | None) -> bool:
        """Return whether an order is unpaid. A shopper's earlier one gives way to their next."""
        order = await self.orders.get(order_id)
        if order is None or order.status != "pending" or order.pay_later:
            return False
        if newcomer and _replaces(newcomer, order):
            await self._withdraw(order_id, "replaced")
            return False
        placed = (await self.attempts.get(order_id)).placed
        return placed is None or await self.platform.awaits_payment(placed.id)

    async def _withdraw(self, order_id: str, reason: Refusal) -> None:
        placed = (await self.attempts.get(order_id)).placed
        if placed is None or await self.platform.withdraw(placed.id):
            await self.attempts.refuse(order_id, reason, f"it cannot sell the goods: {reason}")

    async def _drop(self, product_ids: Sequence[str], order_ids: set[str]) -> None:
        await self._change(
            product_ids, lambda _, queue: [each for each in queue if each.order_id not in order_ids]
        )

    async def _change(
        self, product_ids: Sequence[str], change: Callable[[str, list[Hold]], list[Hold]]
    ) -> None:
        def decide(records: list[Record], changes: Changes) -> None:
            for product_id, record in zip(product_ids, records, strict=True):
                if queue := change(product_id, _queue(record)):
                    changes.put(record.key, _QUEUE.dump_json(queue).decode(), _KEPT)
                elif record.value:
                    changes.delete(record.key)

        await self.store.update([*map(_key, product_ids)], decide)


def _product_ids(order: Order) -> list[str]:
    gifts = (gift.item for gift in order.quote.gifts if gift.item) if order.quote else ()
    return list(dict.fromkeys(each.product_id for each in (*order.lines, *gifts)))


def _hold(purchase: Purchase, product_id: str) -> Hold:
    units: Counter[str] = Counter()
    for line in purchase.lines:
        if line.product_id == product_id:
            units[line.variant_id] += line.quantity
    bought = sum(line.quantity for line in purchase.quote.lines if line.product_id == product_id)
    return Hold(order_id=purchase.order_id, units=units, bought=bought)


def _replaces(newer: Order, older: Order) -> bool:
    pairs = (newer.buyer_id, older.buyer_id), (newer.conversation_id, older.conversation_id)
    is_later = bool(newer.placed_at and older.placed_at and older.placed_at < newer.placed_at)
    return is_later and any(ours and ours == theirs for ours, theirs in pairs)


def _unfit(queue: list[Hold], product: Product | None) -> Iterator[tuple[str, Refusal]]:
    """Yield each order that cannot be filled after those before it, and why."""
    holders = product.stock_holders() if product else {}
    taken: Counter[str] = Counter()
    stocks = {each.id: each.stock for each in holders.values()}
    for hold in queue:
        if not hold.units:
            continue
        if not product or (hold.bought and not product.listed) or hold.units.keys() - holders:
            yield hold.order_id, "unavailable"
            continue
        needed = taken.copy()
        for variant_id, units in hold.units.items():
            needed[holders[variant_id].id] += units
        if product.sold_individually and hold.bought > 1:
            yield hold.order_id, "one_only"
        elif any((left := stocks[each]) is not None and n > left for each, n in needed.items()):
            yield hold.order_id, "out_of_stock"
        else:
            taken = needed
