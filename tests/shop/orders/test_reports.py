import asyncio
from datetime import timedelta
from itertools import permutations

import pytest

from blackboard.changes import Changes
from shop.ledger import LEDGER, stock_key
from shop.model.cart import Cart
from shop.model.quote import Spend
from shop.orders import Order, OrderLine, Report
from shop.orders import errors as refusals
from tests.support.checkout import everything_in

SINGLE_USE = Spend(promotion_id="hello", per_buyer=1, total=1)
MINUTE = timedelta(minutes=1)


def back(product_id, quantity, variant_id=None):
    return [{"product_id": product_id, "variant_id": variant_id, "quantity": quantity}]


async def test_cancelling_twice_gives_the_coupon_and_stock_back_once(till, other_till):
    await till.sell("B1")
    await till.sell("A1", buyer_id="ann", spends=[SINGLE_USE])
    await asyncio.gather(till.report("A1", "cancelled"), other_till.report("A1", "cancelled"))
    await till.report("A1", "cancelled", tracking="late news")
    after = await till.balances("ann")
    assert (await till.stock(), after.used("hello"), after.used_by_buyer("hello")) == (4, 0, 0)
    await till.sell("A2", buyer_id="ann", spends=[SINGLE_USE])


async def test_a_cancelled_order_reopens_only_with_its_coupon_and_stock(till, clock):
    await till.sell("A1", buyer_id="ann", spends=[SINGLE_USE])
    await till.report("A1", "cancelled", updated_at=clock())
    with pytest.raises(refusals.OrderCancelled):
        await till.report("A1", "paid")
    await till.sell("B1", buyer_id="bob", spends=[SINGLE_USE])
    before = await everything_in(till.store)
    with pytest.raises(refusals.CouponSpent):
        await till.report("A1", "paid", updated_at=clock() + MINUTE)
    assert await everything_in(till.store) == before

    await till.report("B1", "cancelled")
    order = await till.report("A1", "paid", updated_at=clock() + MINUTE)
    assert (order.status, order.cancelled_at) == ("paid", None)
    assert (await till.stock(), (await till.balances()).used("hello")) == (4, 1)


async def test_an_older_report_undoes_nothing(till, clock):
    await till.sell("A1")
    await till.report("A1", "paid", updated_at=clock() - MINUTE)  # the storefront's clock is slow
    shipped = await till.report("A1", "shipped", tracking="SF1", updated_at=clock() + 5 * MINUTE)
    assert (shipped.paid_at, shipped.shipped_at) == (clock() - MINUTE, clock() + 5 * MINUTE)
    assert await till.report("A1", "cancelled", updated_at=clock()) == shipped
    assert await till.report("A1", "paid") == shipped
    assert await till.report("A1", "paid", updated_at=clock() + 5 * MINUTE) == shipped
    assert await till.stock() == 4


async def test_a_report_without_a_time_counts_as_made_now(till, clock):
    await till.sell("A1")
    await till.report("A1", "paid")
    assert (await till.report("A1", "cancelled", updated_at=clock() - 9 * MINUTE)).status == "paid"
    assert (await till.report("A1", "shipped", updated_at=clock() - MINUTE / 60)).shipped_at


async def test_late_news_of_a_payment_does_not_reopen_an_order(till, clock):
    await till.sell("A1")
    await till.report("A1", "cancelled")
    order = await till.report("A1", "paid", updated_at=clock() - MINUTE / 60)
    assert (order.status, order.paid_at) == ("cancelled", clock() - MINUTE / 60)
    assert await till.stock() == 5


@pytest.mark.parametrize("field", ["updated_at", "placed_at"])
async def test_a_report_from_the_future_is_refused(till, clock, field):
    order = await till.sell("A1")
    with pytest.raises(refusals.FutureDate, match=field):
        await till.report("A1", "paid", **{field: clock() + 6 * MINUTE})
    assert await till.orders.get("A1") == order


async def test_a_stored_future_date_blocks_no_report(till, clock):
    order, far = await till.sell("A1"), clock() + timedelta(days=365)
    await till.put(order.model_copy(update={"status": "paid", "as_of": far, "paid_at": far}))
    clock.advance(hours=1)
    order = await till.report("A1", "cancelled", updated_at=clock() - 9 * MINUTE)
    assert (order.status, order.paid_at) == ("cancelled", order.placed_at)


async def test_reports_give_one_order_whichever_way_round_they_come(till, clock):
    times = [clock() - n * MINUTE for n in (40, 30, 20, 10)]
    reports = [
        {"status": "paid", "promised_date": "2027-03-15", "tracking": "none yet"},
        {"status": "shipped", "carrier": "SF", "tracking": "SF1"},
        {"status": "delivered", "returned": back("kettle", 1)},
        {"status": "delivered", "tracking": "SF2"},
    ]
    for n, arrivals in enumerate(permutations(zip(times, reports, strict=True))):
        await till.sell(f"A{n}", ("kettle", "red", 2, 1000))
        for at, report in arrivals:
            order = await till.report(f"A{n}", updated_at=at, **report)
        assert (order.status, order.carrier, order.tracking) == ("delivered", "SF", "SF2")
        assert (order.refunded, str(order.promised_date)) == (500, "2027-03-15")
        assert [order.paid_at, order.shipped_at, order.delivered_at] == times[:3]


async def test_a_step_forward_counts_though_it_comes_late(till, clock):
    await till.sell("A1")
    await till.report("A1", "shipped")
    order = await till.report("A1", "delivered", updated_at=clock() - 30 * MINUTE)
    assert order.status == "delivered"


async def test_undated_tracking_is_kept_after_a_later_status_but_undoes_none_of_its_own(till):
    await till.sell("A1")
    await till.report("A1", "delivered", carrier="SF")
    order = await till.report("A1", "shipped", carrier="ZTO", tracking="SF1")
    assert (order.status, order.carrier, order.tracking) == ("delivered", "SF", "SF1")


@pytest.mark.parametrize(("restocked", "left"), [(None, 4), (5, 5)])
async def test_cancelling_never_restocks_what_was_returned(till, restocked, left):
    await till.sell("A1", ("kettle", "white", 2, 30000))
    await till.report("A1", "delivered", returned=back("kettle", 1))
    if restocked:
        await till.shops.patch_product("kettle", "white", stock=restocked)
    await till.report("A1", "cancelled")
    assert await till.stock() == left


async def test_an_order_stored_without_its_stocktake_gives_back_until_a_new_figure(till):
    changes = Changes(LEDGER)
    changes.put(stock_key("kettle", "white"), "0:5:3")
    await till.store.commit(changes)
    line = OrderLine(product_id="kettle", variant_id="white")
    for order_id in ("A1", "A2"):
        await till.put(Order(id=order_id, status="pending", source="quote", lines=[line]))
    await till.wait(days=30)
    await till.report("A1", "cancelled")
    assert await till.stock() == 4
    await till.shops.patch_product("kettle", "white", stock=5)
    await till.report("A2", "cancelled")
    assert await till.stock() == 5


async def test_a_later_report_corrects_a_mistaken_delivery(till, clock):
    await till.sell("A1")
    await till.report("A1", "delivered")
    order = await till.report("A1", "shipped", updated_at=clock() + MINUTE)
    assert (order.status, order.delivered_at) == ("shipped", None)
    assert await till.report("A1", "delivered", updated_at=clock()) == order


async def test_a_return_refunds_what_its_own_line_paid(till):
    await till.sell("A1", ("kettle", "white", 1, 12000), ("mug", "plain", 1, 4800))
    order = await till.report("A1", "delivered", returned=back("kettle", 1))
    assert (order.refunded, [line.refunded for line in order.lines]) == (12000, [12000, 0])
    assert order.lines[1].paid == 4800


async def test_returns_of_one_product_in_one_report_add_up(till):
    await till.sell("A1", ("kettle", "white", 3, 1000))
    twice = back("kettle", 1) + back("kettle", 1, "white")
    assert (await till.report("A1", "delivered", returned=twice)).refunded == 666
    with pytest.raises(refusals.BadReturn, match="only 3"):
        await till.report("A1", "delivered", returned=twice * 2)


async def test_an_undated_return_counts_though_its_status_is_behind(till):
    await till.sell("A1", ("kettle", "white", 3, 1000))
    await till.report("A1", "delivered")
    order = await till.report("A1", "paid", returned=back("kettle", 1))
    assert (order.status, order.refunded) == ("delivered", 333)


async def test_units_returned_one_by_one_add_up_to_what_was_paid(till):
    await till.sell("A1", ("kettle", "white", 3, 1000))
    refunds = [
        (await till.report("A1", "delivered", returned=back("kettle", units))).refunded
        for units in (1, 1, 2, 1, 3)
    ]
    assert refunds == [333, 333, 666, 666, 1000]


@pytest.mark.parametrize(
    ("status", "returned", "cause"),
    [
        ("delivered", back("mug", 1), "no such line"),
        ("delivered", back("kettle", 1), "which variant"),
        ("delivered", back("kettle", 2, "red"), "only 1 of"),
        ("cancelled", back("kettle", 1, "red"), "never paid"),
    ],
)
async def test_an_impossible_return_is_refused(till, status, returned, cause):
    order = await till.sell("A1", ("kettle", "white", 1, 15000), ("kettle", "red", 1, 16000))
    with pytest.raises(refusals.BadReturn, match=cause):
        await till.report("A1", status, returned=returned)
    assert await till.orders.get("A1") == order


async def test_an_order_placed_elsewhere_uses_up_codes_and_limits_but_no_stock(till):
    sale = {"buyer_id": "ann", "lines": [{"product_id": "mug"}], "codes": ["hello-5", "THEIRS"]}
    for _ in range(2):
        order = await till.report("T1", "paid", total=5800, shipping=300, **sale)
    assert (order.lines[0].variant_id, order.lines[0].paid, order.revision) == ("plain", 5500, 1)
    now = await till.balances("ann")
    assert (now.used_by_buyer("hello"), now.bought("mug"), now.stock("mug", "plain")) == (1, 1, 1)
    await till.report("T1", "cancelled")
    now = await till.balances("ann")
    assert (now.used_by_buyer("hello"), now.bought("mug"), now.stock("mug", "plain")) == (0, 0, 1)


async def test_what_was_paid_is_never_guessed(till):
    lines = [{"product_id": "mug"}]
    order = await till.report("T1", "delivered", lines=lines, returned=back("mug", 1))
    assert (order.total, order.lines[0].paid, order.refunded) == (None, None, None)
    with pytest.raises(refusals.UnknownOrder):
        await till.report("T2", "paid")


async def test_a_buyer_named_later_has_used_the_code(till):
    await till.report("T1", "paid", lines=[{"product_id": "kettle"}], codes=["HELLO5"])
    order = await till.report("T1", "paid", buyer_id="ann")
    after = await till.balances("ann")
    assert (after.used("hello"), after.used_by_buyer("hello")) == (1, 1)
    assert await till.orders.of_buyer("ann") == [order]


async def test_an_export_is_imported_once_and_never_undoes_a_report(till, clock):
    def row(order_id, status, days):
        placed, lines = clock() - timedelta(days), (OrderLine(title="Mug"),)
        return Order(id=order_id, status=status, buyer_id="ann", placed_at=placed, lines=lines)

    export = [row("old", "paid", 9), row("new", "pending", 1)]
    assert [await till.orders.import_orders(export) for _ in range(2)] == [2, 0]
    await till.report("old", "shipped", tracking="SF1")
    assert await till.orders.import_orders(export) == 0
    assert await till.orders.import_orders([row("new", "paid", 1), row("old", "delivered", 9)]) == 2
    found = [(o.id, o.status, o.tracking) for o in await till.orders.of_buyer("ann")]
    assert found == [("new", "paid", ""), ("old", "delivered", "SF1")]


async def test_a_refund_in_an_export_outlasts_a_later_report(till):
    await till.orders.import_orders([Order(id="T1", status="shipped", total=900)])
    await till.orders.import_orders([Order(id="T1", status="shipped", total=900, refunded=200)])
    assert (await till.report("T1", "delivered")).refunded == 200


async def test_an_erased_buyers_orders_and_limits_remain_without_the_person(till, clock):
    await till.sell("A1", buyer_id="ann@shop", tags=["vip"], spends=[SINGLE_USE])
    till.keys.rotate()
    await till.orders.forget("ann@shop")
    order = await till.report("A1", "shipped", buyer_id="ann@shop", tracking="SF123")
    assert (order.buyer_id, order.tags, order.tracking, order.total) == (None, (), "", 15000)
    assert await till.orders.of_buyer("ann@shop") == []
    assert (await till.balances("ann@shop")).used_by_buyer("hello") == 1
    kept = await everything_in(till.store)
    lasting = {k: v for (k, kind), v in kept.items() if kind != "work" and "quote:" not in k.name}
    assert "ann@shop" not in repr(lasting)


async def test_a_held_coupon_that_was_used_elsewhere_is_spent(services, demo_shop, clock):
    coupon = next(offer for offer in demo_shop.promotions.offers if offer.held)
    buyer = await services.buyers.change("ann", coupons=[coupon.id])

    async def ineligibility():
        return (await services.quoting.context(demo_shop, Cart(), buyer, clock())).ineligibility(
            coupon
        )

    assert await ineligibility() is None
    await services.orders.update("T1", Report(status="paid", buyer_id="ann", codes=[coupon.id]))
    assert await ineligibility() == ("not_eligible", "already_used")
