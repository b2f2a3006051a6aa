"""The orders on which a claim could be made now. It opens none."""

import asyncio
from collections.abc import AsyncIterator
from datetime import timedelta

from blackboard.changes import milliseconds
from blackboard.store import FURTHEST
from claims.carriers.scenario import overdue_term
from claims.claim import Kind
from claims.state_machine import ClaimService
from shop.frozen import Frozen
from shop.orders import Order
from shop.orders.order import ALL_ORDERS, order_from, order_key

MAX_ORDERS = 500
_BATCH = 100
_LONGEST_WAIT = 90  # days from an order's placing to its payment, or to its parcel's claim


class Eligible(Frozen):
    order_id: str
    order_label: str  # the number that its buyer knows
    clause: str
    amount: int | None = None  # a carrier's is worked out when the claim is opened


async def scan(claims: ClaimService, kind: Kind, product_id: str | None = None) -> list[Eligible]:
    """Return up to `MAX_ORDERS` eligible orders, newest first."""
    repository, found = claims.repository, []
    shop, now = await repository.shops.fresh(), repository.clock()
    async for orders in _paid_orders(claims, shop.profile.price_protection_days + _LONGEST_WAIT):
        orders = [o for o in orders if not product_id or _holds(o, product_id)]
        if kind == "price_protection":
            orders = await claims.protection.still_covered(orders, shop, now)
        latest = await repository.latest(kind, *(order.id for order in orders))
        for order in orders:
            named, last = {"order_id": order.id, "order_label": order.label}, latest.get(order.id)
            if kind == "price_protection":
                if amount := (await claims.protection.assess(order, shop, now)).unclaimed(last):
                    found.append(Eligible(**named, clause="drop", amount=amount))
                await asyncio.sleep(0)  # shoppers' turns come first
            elif last is None and (term := overdue_term(order, shop, now)):
                found.append(Eligible(**named, clause=term))
        if len(found) >= MAX_ORDERS:
            break
    return found[:MAX_ORDERS]


def _holds(order: Order, product_id: str) -> bool:
    return any(line.product_id == product_id for line in order.lines)


async def _paid_orders(claims: ClaimService, days: int) -> AsyncIterator[list[Order]]:
    store, since = (
        claims.repository.store,
        milliseconds(claims.repository.clock() - timedelta(days)),
    )
    rows = await store.members(ALL_ORDERS, after=since, limit=FURTHEST, descending=True)
    for start in range(0, len(rows), _BATCH):
        records = await store.read(*(order_key(each) for _, each in rows[start : start + _BATCH]))
        if orders := [order for order in map(order_from, records) if order and order.is_paid]:
            yield orders
