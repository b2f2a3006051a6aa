"""Races are forced at every store call of a turn, by running the rival right there."""

import asyncio
from copy import copy
from datetime import timedelta
from itertools import count

import pytest

from agents.entries import Message
from blackboard.store import StoreUnavailable
from coordinator.turns import MessageIdReused
from gateway.tools.sandbox import Shopper

JACKET = "SKU_88921"
STEPS = ["read", "accept", "balances", "commit"]  # a price turn's calls to the store


@pytest.fixture
async def pair(wire, store_url):
    """One conversation, as reached through two workers."""
    slow = await Shopper.arrive(await wire(redis_url=store_url), product_id=JACKET)
    return slow, Shopper(await wire(redis_url=store_url), slow.conversation_id)


def interrupt(shopper, step, rival, *, after=False):
    """Runs `rival` just before (or after) that step. Returns a list that gets its result."""
    store, calls, results = shopper.services.store, count(), []
    plain = copy(store)  # so that a step made of two calls still counts as one

    def watched(method):
        async def call(*arguments):
            due = next(calls) == STEPS.index(step)
            if due and not after:
                results.append(await rival())
            result = await method(*arguments)
            if due and after:
                results.append(await rival())
            return result

        return call

    for name in ("read", "commit", "commit_and_read"):
        setattr(store, name, watched(getattr(plain, name)))
    return results


async def transcript(shopper):
    conversations = shopper.services.conversations
    return await conversations.lines(await conversations.get(shopper.conversation_id))


async def replies(shopper):
    return [line for line in await transcript(shopper) if line.author == "ai"]


async def die():
    raise StoreUnavailable("the worker is gone")


@pytest.mark.parametrize(
    ("step", "after"), [("accept", True), ("balances", False), ("commit", False)]
)
async def test_a_slow_turn_never_overwrites_a_newer_message(pair, step, after):
    slow, quick = pair
    newer = interrupt(slow, step, lambda: quick.say("不对三件"), after=after)
    first = await slow.say("两件多少钱", "first")

    assert (first.status, first.reply) == ("superseded", None)
    assert newer[0].quote.lines[0].quantity == 3
    assert [line.text for line in await replies(quick)] == [newer[0].reply.text]
    assert (await slow.say("两件多少钱", "first")).status == "superseded"
    assert (await quick.say("多少钱")).quote.lines[0].quantity == 3


@pytest.mark.parametrize("step", STEPS[:2])
async def test_a_message_overtaken_before_it_is_stored_is_simply_the_later_one(pair, step):
    slow, quick = pair
    interrupt(slow, step, lambda: quick.say("三件多少钱"))
    assert (await slow.say("两件多少钱")).status == "answered"
    assert [line.quote.lines[0].quantity for line in await replies(quick)] == [3, 2]


async def test_the_newest_turn_reads_every_unanswered_message_in_order(pair):
    slow, quick = pair
    for number, text in enumerate(["这件多少钱", "两件"]):
        message = Message(id=str(number), text=text)
        await slow.services.turns.accept(slow.conversation_id, message, timedelta(minutes=1))
    turn = await quick.say("不对三件")
    assert turn.quote.lines[0].quantity == 3
    assert len(await replies(quick)) == 1


@pytest.mark.parametrize("step", STEPS)
async def test_the_assistant_never_talks_over_staff(pair, step):
    slow, desk = pair
    interrupt(
        slow,
        step,
        lambda: desk.services.desk.handoffs.set_owner(desk.conversation_id, "staff", "mei"),
    )
    assert (await slow.say("多少钱")).status == "with_staff"
    assert [line.author for line in await transcript(desk)] == ["shopper"]


async def test_six_copies_at_once_give_one_turn(pair):
    turns = await asyncio.gather(*(shopper.say("多少钱", "same") for shopper in pair * 3))
    assert all(turn == turns[0] for turn in turns)
    assert turns[0].quote.total == 41900
    assert [line.author for line in await transcript(pair[0])] == ["shopper", "ai"]


async def test_an_id_with_another_text_is_refused_and_changes_nothing(pair):
    shopper, _ = pair
    await shopper.say("多少钱", "same")
    with pytest.raises(MessageIdReused):
        await shopper.say("两件", "same")
    assert len(await transcript(shopper)) == 2


@pytest.mark.parametrize("step", ["accept", "balances", "commit"])
async def test_after_a_death_the_timer_leaves_exactly_one_answer(pair, step, clock):
    dying, survivor = pair
    interrupt(dying, step, die, after=True)
    with pytest.raises(StoreUnavailable):
        await dying.say("多少钱", "m")
    clock.advance(seconds=30)
    await survivor.services.background.drain()
    [reply] = await replies(survivor)
    assert (await survivor.say("多少钱", "m")).quote == reply.quote


async def test_after_a_death_a_retry_finishes_the_turn(wire):
    dying = await Shopper.arrive(await wire(model_deadline=0), product_id=JACKET)
    interrupt(dying, "commit", die)
    with pytest.raises(StoreUnavailable):
        await dying.say("多少钱", "m")
    assert (await dying.say("多少钱", "m")).quote.total == 41900
    assert len(await transcript(dying)) == 2


async def test_the_audit_says_what_ran_and_what_was_reused(talk, services):
    shopper = await talk(product_id=JACKET)
    first, second = await shopper.say("多少钱"), await shopper.say("多少钱")
    assert first.trace.ran == ("service", "pricing", "copywriter")
    assert (second.trace.ran, second.trace.reused) == (("service", "copywriter"), ("pricing",))
    assert second.quote == first.quote
    assert second.reply.text != first.reply.text

    audit = (await services.conversations.audits(shopper.conversation_id))[-1]
    steps = {step.agent: step for step in audit.steps}
    assert steps["pricing"].read["cart"] == first.version
    assert steps["service"].read["request"] == audit.version == second.version
    assert steps["service"].milliseconds > 0


async def test_an_agent_that_raises_costs_one_apology(talk, services, monkeypatch):
    shopper = await talk(product_id=JACKET)
    with monkeypatch.context() as broken:
        broken.setattr(services.signer, "sign", lambda claims: 1 / 0)
        turn = await shopper.say("多少钱")
    assert (turn.status, turn.quote) == ("answered", None)
    assert "转人工" in turn.reply.text
    [audit] = await services.conversations.audits(shopper.conversation_id)
    assert audit.fallback == "agent_error"
    assert (await shopper.say("多少钱")).quote.total == 41900
