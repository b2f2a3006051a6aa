import asyncio
from datetime import timedelta

import pytest

from blackboard.changes import Work
from shop.model.quote import Spend
from shop.orders import Order, Orders
from shop.orders import errors as refusals
from shop.orders.order import OrderFlag

SINGLE_USE = Spend(promotion_id="hello", total=1)
LAST_MUG = ("mug", "plain", 1, 6000)


async def held(till):
    return await till.stock("mug", "plain"), (await till.balances()).used("hello")


async def test_a_pending_order_lapses_after_a_day_and_only_once(till, other_till):
    await till.sell("A1", LAST_MUG, spends=[SINGLE_USE])
    await till.wait(hours=23, minutes=59)
    assert await held(till) == (0, 1)
    await till.wait(minutes=1)
    order = await till.orders.get("A1")
    assert (order.status, order.lapsed, await held(till)) == ("cancelled", True, (1, 0))
    again = Work("lapse:A1", "lapse", {"order_id": "A1"})
    await asyncio.gather(till.orders.lapse_due(again), other_till.orders.lapse_due(again))
    assert (await till.orders.get("A1"), await held(till)) == (order, (1, 0))


@pytest.mark.parametrize("hours_ago", [None, 0, 30], ids=["undated", "now", "before the lapse"])
async def test_a_late_payment_takes_the_stock_and_coupon_again(till, clock, hours_ago):
    await till.sell("A1", LAST_MUG, spends=[SINGLE_USE])
    await till.wait(days=2)
    at = None if hours_ago is None else clock() - timedelta(hours=hours_ago)
    order = await till.report("A1", "paid", updated_at=at)
    assert (order.status, order.lapsed, order.flags, order.cancelled_at) == (
        "paid",
        False,
        (),
        None,
    )
    assert await held(till) == (0, 1)


async def test_a_payment_for_what_has_gone_is_recorded_and_flagged(till):
    await till.sell("A1", LAST_MUG, spends=[SINGLE_USE])
    await till.wait(days=1)
    await till.sell("B1", LAST_MUG, spends=[SINGLE_USE])
    order = await till.report("A1", "paid")
    flags = OrderFlag(type="out-of-stock", id="mug"), OrderFlag(type="coupon-spent", id="hello")
    assert (order.status, order.flags, await held(till)) == ("paid", flags, (0, 2))
    await till.report("B1", "cancelled")
    assert await held(till) == (0, 1)  # the one mug is now A1's
    assert (await till.report("A1", "cancelled")).flags == ()
    assert await held(till) == (1, 0)


async def test_a_lapsed_order_that_is_then_cancelled_stays_so(till):
    await till.sell("A1")
    await till.wait(days=1)
    assert not (await till.report("A1", "cancelled")).lapsed
    with pytest.raises(refusals.OrderCancelled):
        await till.report("A1", "paid")
    assert await till.stock() == 5


async def test_an_export_can_tell_of_a_late_payment(till):
    await till.sell("A1")
    await till.wait(days=1)
    assert await till.orders.import_orders([Order(id="A1", status="pending")]) == 0
    await till.orders.import_orders([Order(id="A1", status="shipped")])
    assert ((await till.orders.get("A1")).status, await till.stock()) == ("shipped", 4)


async def test_orders_that_are_paid_accepted_or_a_stores_do_not_lapse(till):
    await till.orders.redeem("cash", (await till.quote()).token, pay_later=True)
    await till.orders.redeem("store", (await till.quote()).token, hosted=True)
    await till.orders.import_orders([Order(id="imported", status="pending")])
    for order_id, status in (("transfer", "pending"), ("paid", "paid")):
        await till.sell(order_id)
        await till.report(order_id, status, pay_later=status == "pending")
    await till.wait(days=400)
    orders = (await till.orders.page(None, 10, None)).orders
    assert [(order.lapsed, order.lapses_at) for order in orders] == [(False, None)] * 5
    assert await till.stock() == 2


async def test_turning_it_off_spares_the_orders_that_are_waiting_too(till, clock):
    await till.sell("before")
    till.orders = Orders(till.store, till.shops, till.ledger, till.keys, clock, timedelta(0))
    till.background.handlers["lapse"] = till.orders.lapse_due
    await till.sell("after")
    await till.wait(days=400)
    orders = (await till.orders.page("pending", 10, None)).orders
    assert [order.lapses_at for order in orders] == [None, None]
