import asyncio
from datetime import timedelta

import pytest

from shop.model.quote import PurchaseLimit, Spend
from shop.orders import Order
from shop.orders import errors as refusals
from tests.support.checkout import FOLDER, everything_in, with_variant

ONCE_EACH = Spend(promotion_id="hello", per_buyer=1)
SINGLE_USE = Spend(promotion_id="hello", total=1)
HELD = Spend(promotion_id="hello", held=True)


async def refused(till, refusal, *request):
    before = await everything_in(till.store)
    with pytest.raises(refusal):
        await till.orders.redeem(*request)
    assert await everything_in(till.store) == before


async def test_redeeming_spends_the_quote_its_coupon_and_its_stock(till):
    quote = await till.quote(("kettle", "white", 2, 29500), buyer_id="ann", spends=[ONCE_EACH])
    order = await till.orders.redeem("A1", quote.token)
    assert (order.status, order.total, order.buyer_id) == ("pending", 29500, "ann")
    after = await till.balances("ann", quote.id)
    assert after.stock("kettle", "white") == 3
    assert (after.used("hello"), after.used_by_buyer("hello"), after.quote_spent) == (1, 1, True)
    assert (await till.balances("bob")).used_by_buyer("hello") == 0
    assert await till.orders.of_buyer("ann") == [order]
    await refused(till, refusals.QuoteSpent, "A2", quote.token)
    with pytest.raises(refusals.QuoteSpent, match="A1"):
        await till.orders.verify(quote.token)


async def test_the_same_checkout_twice_then_paid_is_one_order_and_one_use(till, other_till, clock):
    quote = await till.quote(buyer_id="ann", spends=[SINGLE_USE], conversation_id="c1")
    first, second = await asyncio.gather(
        till.orders.redeem("A1", quote.token), other_till.orders.redeem("A1", quote.token)
    )
    assert first == second
    await till.report("A1", "paid")
    await till.report("A1", "paid")
    assert ((await till.balances()).used("hello"), await till.stock()) == (1, 4)
    leases = await till.store.lease(clock(), clock() + timedelta(minutes=1), 10)
    events = sorted((lease.work.id, lease.work.data["event"]) for lease in leases)
    assert events == [("order:A1:1:created", "created"), ("order:A1:2:paid", "paid")]
    told = {"order_id": "A1", "buyer_id": "ann", "conversation_id": "c1", "total": 15000}
    assert all(told.items() <= lease.work.data.items() for lease in leases)


async def test_a_repeat_is_known_after_its_quote_and_its_key_are_gone(till, clock):
    quote = await till.quote()
    order = await till.orders.redeem("A1", quote.token)
    till.keys.rotate()
    clock.advance(days=3)
    assert await till.orders.redeem("A1", quote.token) == order


@pytest.mark.parametrize(
    ("line", "spends", "refusal"),
    [
        (("kettle", "red", 1, 16000), [SINGLE_USE], refusals.CouponSpent),
        (("mug", "plain", 1, 6000), [], refusals.OutOfStock),
    ],
    ids=["one coupon", "the last unit"],
)
async def test_twenty_checkouts_race_and_one_wins(till, other_till, line, spends, refusal):
    spare = ("kettle", "white", 1, 15000)
    quotes = [await till.quote(spare, line, buyer_id=f"b{n}", spends=spends) for n in range(20)]
    outcomes = await asyncio.gather(
        *(
            (till, other_till)[n % 2].orders.redeem(f"A{n}", quote.token)
            for n, quote in enumerate(quotes)
        ),
        return_exceptions=True,
    )
    [winner] = [each for each in outcomes if isinstance(each, Order)]
    assert sum(isinstance(each, refusal) for each in outcomes) == 19
    assert await till.stock() == 4
    assert [item.key.name async for item in till.store.scan("order:") if item.kind == "record"] == [
        f"order:{winner.id}"
    ]
    assert len([item async for item in till.store.scan("spent:")]) == 1
    assert len([item async for item in till.store.scan("usage:")]) == len(spends)


async def test_a_rush_on_one_variant_sells_exactly_its_stock(till, other_till):
    await till.shops.patch_product("kettle", "white", stock=50)
    quotes = [await till.quote() for _ in range(80)]
    outcomes = await asyncio.gather(
        *((till, other_till)[n % 2].orders.redeem(f"A{n}", q.token) for n, q in enumerate(quotes)),
        return_exceptions=True,
    )
    assert sum(isinstance(each, Order) for each in outcomes) == 50
    assert sum(isinstance(each, refusals.OutOfStock) for each in outcomes) == 30
    assert await till.stock() == 0


@pytest.mark.parametrize("spend", [ONCE_EACH, HELD])
async def test_two_live_quotes_cannot_both_spend_one_buyers_coupon(till, spend):
    spare = await till.quote(buyer_id="ann", spends=[spend])
    await till.sell("A1", buyer_id="ann", spends=[spend])
    await refused(till, refusals.CouponSpent, "A2", spare.token)
    await till.sell("B1", buyer_id="bob", spends=[spend])


async def test_a_purchase_limit_holds_across_orders_and_for_a_guest_who_signs_in(till):
    limits = [PurchaseLimit(product_id="kettle", per_buyer=2)]
    await till.sell("A1", ("kettle", "red", 2, 32000), buyer_id="ann", purchase_limits=limits)
    guests = await till.quote(purchase_limits=limits)
    await refused(till, refusals.OverPurchaseLimit, "A2", guests.token, "ann")
    await till.report("A1", "cancelled")
    await till.orders.redeem("A2", guests.token, "ann")
    assert (await till.balances("ann")).bought("kettle") == 1


@pytest.mark.parametrize("named_by", ["a report", "a late report", "a repeated checkout"])
async def test_a_guests_order_counts_towards_the_buyer_who_is_named_later(till, clock, named_by):
    limits = [PurchaseLimit(product_id="kettle", per_buyer=1)]
    for order_id, flags in (("A1", []), ("A2", ["over-purchase-limit"])):
        quote = await till.quote(purchase_limits=limits)
        await till.orders.redeem(order_id, quote.token)
        await till.report(order_id, "shipped")
        if named_by == "a repeated checkout":
            order = await till.orders.redeem(order_id, quote.token, "ann")
        else:
            at = clock() - timedelta(hours=1) if "late" in named_by else None
            order = await till.report(order_id, "paid", buyer_id="ann", updated_at=at)
        assert (order.buyer_id, [flag.type for flag in order.flags]) == ("ann", flags)
    assert ((await till.balances("ann")).bought("kettle"), await till.stock()) == (2, 3)
    third = await till.quote(purchase_limits=limits)
    await refused(till, refusals.OverPurchaseLimit, "A3", third.token, "ann")


async def test_forged_expired_and_misdirected_quotes_change_nothing(till, clock):
    quote, another = await till.quote(buyer_id="ann"), await till.quote()
    spliced = ".".join([*another.token.split(".")[:2], quote.token.split(".")[2]])
    await till.sell("taken")
    await refused(till, refusals.ForgedQuote, "A1", spliced)
    await refused(till, refusals.ForgedQuote, "taken", "不是令牌")
    await refused(till, refusals.AnotherBuyersQuote, "A1", quote.token, "bob")
    await refused(till, refusals.OrderIdTaken, "taken", quote.token)
    clock.advance(minutes=15)
    await refused(till, refusals.QuoteExpired, "A1", quote.token)


async def test_no_change_of_rules_voids_a_live_quote(till):
    first, second = await till.quote(), await till.quote()
    await till.shops.publish(with_variant(FOLDER, "kettle", "white", price=99900))
    await till.brakes.pause()
    assert (await till.orders.redeem("A1", first.token)).total == 15000
    await till.shops.delete_product("kettle")
    assert (await till.orders.redeem("A2", second.token)).total == 15000


@pytest.mark.parametrize("what", [{"product_ids": ["kettle"]}, {"promotion_ids": ["hello"]}])
async def test_revoking_voids_only_the_quotes_named_and_issued_before(
    till, other_till, clock, what
):
    hit = await till.quote(offers=["hello"])
    spared = await till.quote(("mug", "plain", 1, 6000))
    await other_till.brakes.revoke(**what)
    clock.advance(milliseconds=1)
    later = await till.quote(offers=["hello"])
    await other_till.brakes.revoke(["another"], ["another"])

    await refused(till, refusals.QuoteRevoked, "A1", hit.token)
    revoked = [(await till.balances(None, q.id)).quote_revoked for q in (hit, spared, later)]
    assert revoked == [True, False, False]
    assert await till.orders.verify(spared.token) == spared
    await till.orders.redeem("A2", later.token)


async def test_pausing_is_by_product_or_for_all(till):
    await till.brakes.pause(["mug"])
    assert (await till.balances()).paused_products == ("mug",)
    await till.brakes.pause()
    assert (await till.balances()).paused("kettle")
    await till.brakes.resume()
    assert (await till.balances()).paused_products == ()
