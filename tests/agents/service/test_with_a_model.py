"""What a slow, broken or inventive model must not change about a conversation."""

import asyncio
from threading import Event

import pytest

from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import hangs_up, once, refuses, says

JACKET = "SKU_88921"


async def spoken(shopper):
    conversations = shopper.services.conversations
    lines = await conversations.lines(await conversations.get(shopper.conversation_id))
    return [line.text for line in lines if line.author == "ai"]


async def test_staff_take_over_while_the_model_is_writing(wire_with_model, model_server):
    services, released = await wire_with_model(), Event()
    model_server.answer = once(released, model_server.answer)
    shopper = await Shopper.arrive(services, product_id=JACKET)

    async with asyncio.timeout(15), asyncio.TaskGroup() as group:
        turn = group.create_task(shopper.say("多少钱"))
        while not model_server.requests:  # noqa: ASYNC110  (the model is another thread)
            await asyncio.sleep(0.01)
        await services.desk.handoffs.set_owner(shopper.conversation_id, "staff", "ann")
        released.set()

    assert (turn.result().status, turn.result().reply) == ("with_staff", None)
    assert await spoken(shopper) == []


@pytest.mark.parametrize("fault", [refuses(500), hangs_up], ids=["500", "hangs up"])
async def test_with_the_model_down_a_handoff_is_real_and_noticed_once(
    wire_with_model, model_server, fault
):
    model_server.answer = fault
    shopper = await Shopper.arrive(await wire_with_model(), product_id=JACKET)
    price = await shopper.say("多少钱")

    asked, again = await shopper.say("转人工"), await shopper.say("转人工")

    assert model_server.requests
    assert (asked.owner, again.status) == ("staff", "with_staff")
    assert "人工" in asked.reply.text
    assert await spoken(shopper) == [price.reply.text, asked.reply.text]


@pytest.mark.parametrize("page", [None, JACKET])
async def test_a_product_that_is_not_stocked_gets_no_price_from_the_model(
    wire_with_model, model_server, page
):
    model_server.answer = says("有的亲，X99只要199元")
    shopper = await Shopper.arrive(await wire_with_model(), product_id=page)

    turn = await shopper.say("有X99吗，多少钱")

    assert (turn.quote, list(turn.cards)) == (None, [])
    assert "没有找到" in turn.reply.text
    assert not any(character.isdigit() for character in turn.reply.text)
