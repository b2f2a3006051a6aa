"""A round is taken once, whatever becomes of its turn."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from agents.entries import Message
from coordinator.desk.suggestion import suggest
from gateway.tools.sandbox import Shopper
from tests.agents.bargaining.helpers import JACKET, api_quote, totals


async def test_a_new_conversation_resets_nothing(buyer, talk, clock):
    await totals(buyer, *["便宜点"] * 7)
    assert (await buyer.say("便宜点")).status == "with_staff"

    assert (
        await totals(await talk(product_id=JACKET, buyer_id="u1"), "多少钱", "少点") == [40000] * 2
    )
    clock.advance(days=31)
    assert await totals(await talk(product_id=JACKET, buyer_id="u1"), "便宜点") == [40900]


async def test_the_same_message_at_two_workers_is_one_round(wire):
    workers, message = [await wire(), await wire()], Message(id="m1", text="便宜点")
    shopper = await Shopper.arrive(workers[0], product_id=JACKET, buyer_id="u1")

    one, two = await asyncio.gather(
        *(w.turns.take(shopper.conversation_id, message) for w in workers)
    )

    assert one.reply == two.reply
    assert len((await workers[0].negotiations.export("u1"))[0]["rounds"]) == 1


@pytest.mark.parametrize(("then", "total"), [("m1", 40900), ("m2", 41000)])
async def test_a_round_that_was_never_sent_passes_to_the_next_turn(buyer, services, then, total):
    reserve = services.negotiations.reserve

    async def die_after(*arguments):
        await reserve(*arguments)
        raise asyncio.CancelledError

    services.negotiations.reserve = die_after
    with pytest.raises(asyncio.CancelledError):
        await buyer.say("便宜点", "m1")
    services.negotiations.reserve = reserve
    if then == "m1":
        await services.turns.finish(buyer.conversation_id)
    turn = await buyer.say("便宜点" if then == "m1" else "410卖吗", then)

    assert turn.quote.total == total
    assert len((await services.negotiations.export("u1"))[0]["rounds"]) == 1


async def test_a_slow_superseded_turn_adds_no_round(buyer, services):
    reserve, reached, go_on = services.negotiations.reserve, asyncio.Event(), asyncio.Event()

    async def dawdle(*arguments):
        services.negotiations.reserve = reserve
        reached.set()
        await go_on.wait()
        return await reserve(*arguments)

    services.negotiations.reserve = dawdle
    slow = asyncio.create_task(buyer.say("便宜点"))
    await reached.wait()
    assert await totals(buyer, "再少点") == [40900]
    go_on.set()

    assert (await slow).status == "superseded"
    assert await totals(buyer, "再少点") == [40300]


async def test_a_plain_price_turn_makes_no_further_round_trip(buyer, talk, services, demo_shop):
    async def reads(shopper):
        services.store.read = spy = AsyncMock(wraps=services.store.read)
        assert "bargaining" not in (await shopper.say("多少钱")).trace.ran
        return spy.await_count

    with_mandate = await reads(buyer)
    await services.shops.publish(demo_shop.model_copy(update={"mandates": ()}))
    assert with_mandate == await reads(await talk(product_id=JACKET, buyer_id="u2"))


@pytest.mark.parametrize(("before", "standing", "then"), [(0, 41900, 40900), (1, 40900, 40300)])
async def test_a_round_cut_short_by_staff_is_released(
    buyer, services, clock, before, standing, then
):
    await totals(buyer, *["便宜点"] * before)
    reserve, handoffs = services.negotiations.reserve, services.desk.handoffs

    async def taken_over(*arguments):
        await handoffs.set_owner(buyer.conversation_id, "staff", "mei")
        await services.background.drain()
        return await reserve(*arguments)

    services.negotiations.reserve = taken_over
    assert (await buyer.say("便宜点")).status == "with_staff"
    services.negotiations.reserve = reserve
    clock.advance(seconds=11)
    await services.background.drain()

    assert (await api_quote(services)).total == standing
    await handoffs.resolve(buyer.conversation_id, "mei")
    assert await totals(buyer, "便宜点") == [then]


async def test_a_reply_suggested_to_staff_spends_no_round(talk, services):
    shopper = await talk(product_id="SKU_88921", buyer_id="b")
    await services.desk.handoffs.set_owner(shopper.conversation_id, "staff", "mei")
    await shopper.say("便宜点吧")
    assert "¥419.00" in await suggest(services.turns, shopper.conversation_id)
    assert not await services.negotiations.export("b")
