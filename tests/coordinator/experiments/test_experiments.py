"""Through the real wiring, from a shopper's turn to the report."""

import asyncio
from datetime import timedelta

import pytest

from agents.entries import Visit
from coordinator.experiments.experiment import CannotRun, ExperimentSpec
from gateway.tools.sandbox import Shopper
from shop.orders import Report
from tests.stand_ins.model import refuses, says

JACKET = "SKU_88921"
TEAM = {"name": "team", "kind": "team"}
TERSE = {
    "name": "terse",
    "kind": "templates",
    "templates": {"zh": {"price.total": "就{{ total }}"}},
}
OLD_BOT = {"name": "old", "kind": "external"}


async def start(services, *arms, key="trial", **plan):
    return await services.experiment_router.start(key, ExperimentSpec(arms=arms, **plan))


async def ask(services, buyer_id=None, text="这件多少钱"):
    shopper = await Shopper.arrive(services, product_id=JACKET, buyer_id=buyer_id)
    return shopper, await shopper.say(text, "first")


async def buy(services, turn, order_id, status="paid", buyer_id=None):
    await services.orders.redeem(order_id, turn.quote.token, buyer_id)
    if status != "pending":
        await services.orders.update(order_id, Report(status=status))


async def report(services, traffic="real", key="trial"):
    await services.background.drain()
    return await services.experiments.report(key, traffic)


async def counts(services, *names, **which):
    arm = (await report(services, **which)).arms[0]
    return tuple(getattr(arm, name) for name in names)


async def test_an_arm_changes_words_but_no_price_and_a_stop_reaches_open_chats(wire, store_url):
    one, other = await wire(redis_url=store_url), await wire(None, redis_url=store_url)
    shopper, before = await ask(other)
    await start(one, TERSE)
    during = await shopper.say("多少钱")
    await one.experiment_router.stop("trial")
    after = await shopper.say("多少钱")
    assert [turn.arm for turn in (before, during, after)] == [None, "terse", None]
    assert [t.reply.text.startswith("就¥419") for t in (before, during, after)] == [0, 1, 0]
    assert {turn.quote.total for turn in (before, during, after)} == {41900}
    assert await counts(one, "buyers", "turns") == (1, 1)


async def test_a_buyer_keeps_their_arm_in_every_conversation(services):
    experiment = await start(services, TEAM, TERSE)
    for buyer_id in [f"买家{n}" for n in range(8)] * 2:
        assert (await ask(services, buyer_id))[1].arm == experiment.assign(buyer_id).name
    arms = (await report(services)).arms
    assert all(arm.buyers and arm.turns == 2 * arm.buyers for arm in arms)
    assert sum(arm.buyers for arm in arms) == 8


async def test_everything_counts_once_however_often_it_is_done(wire, store_url):
    services = await wire(redis_url=store_url)
    handlers = services.background.handlers
    for kind, handler in list(handlers.items()):
        handlers[kind] = lambda work, once=handler: asyncio.gather(once(work), once(work))
    await start(services, TEAM)
    for order_id in ("A", "B"):
        shopper, turn = await ask(services, "secret-buyer")
        await shopper.say("这件多少钱", "first")
        await buy(services, turn, order_id)
        await buy(services, turn, order_id)
    await shopper.say("转人工")
    figures = "buyers", "converted", "orders", "revenue_per_buyer", "turns", "handoffs"
    assert await counts(services, *figures) == (1, 1, 2, 83800, 3, 1)
    kept = [item async for item in services.store.scan("evidence/")]
    assert kept
    assert "secret-buyer" not in repr(kept)


async def test_only_orders_that_are_paid_and_placed_in_the_trial_convert(services, clock):
    await start(services, TEAM)
    await services.orders.update("before", Report(status="paid", buyer_id="early", total=500))
    clock.advance(minutes=1)
    turns = {name: (await ask(services, name))[1] for name in ("early", "a", "b", "c", "late")}
    await buy(services, turns["a"], "unpaid", "pending")
    await buy(services, turns["b"], "regretted")
    await buy(services, turns["c"], "returned")
    assert await counts(services, "buyers", "converted") == (5, 2)

    await services.experiment_router.stop("trial")
    clock.advance(minutes=1)
    await buy(services, turns["late"], "after")
    await services.orders.update("regretted", Report(status="cancelled"))
    assert await counts(services, "converted", "revenue", "cancelled_within_24h") == (1, 41900, 1)
    clock.advance(hours=25)
    await services.orders.update("returned", Report(status="cancelled"))
    assert await counts(services, "converted", "revenue", "cancelled_within_24h") == (0, 0, 1)


async def test_a_guest_who_signs_in_at_checkout_converts_once(services):
    await start(services, TEAM)
    await ask(services, "u1")
    await buy(services, (await ask(services))[1], "A", buyer_id="u1")
    assert await counts(services, "buyers", "converted", "orders") == (2, 1, 1)


async def test_forced_and_simulated_shoppers_are_no_evidence(services):
    await start(services, TEAM, TERSE | {"weight": 0})
    await ask(services, "tester")
    forced = await services.experiment_router.force("terse")
    chat, _ = await services.conversations.open(Visit(product_id=JACKET), "tester", **forced)
    turn = await Shopper(services, chat.id).say("多少钱")
    assert turn.arm == "terse"
    await buy(services, turn, "A")
    await buy(services, (await ask(services, "simulated:1"))[1], "B")
    arms = (await report(services)).arms
    assert [(arm.buyers, arm.turns, arm.converted) for arm in arms] == [(1, 1, 0), (0, 0, 0)]
    assert await counts(services, "buyers", "converted", traffic="simulated") == (1, 1)


async def test_an_external_arm_counts_the_orders_that_are_reported(services, clock):
    await start(services, OLD_BOT, TEAM | {"weight": 0})
    for buyer_id in ("u1", "u1", "u2"):
        assert (await services.experiments.recorder.assign("trial", buyer_id)).kind == "external"
    await ask(services)  # a guest, whom the other bot could never be credited with
    clock.advance(hours=1)
    for order_id, buyer_id, total in [("A", "u1", 900), ("B", "u1", None), ("C", "stranger", 1)]:
        paid = Report(status="paid", buyer_id=buyer_id, total=total)
        await services.orders.update(order_id, paid)
    figures = "buyers", "converted", "revenue", "orders_without_total", "turns"
    assert await counts(services, *figures) == (2, 1, 900, 1, 0)


async def test_orders_do_not_count_while_a_lowered_coverage_leaves_their_buyer_out(services, clock):
    await start(services, TEAM)
    await ask(services, "u1")
    for coverage, total in [(1, 1), (0, 20), (1, 300)]:
        clock.advance(hours=1)
        await start(services, TEAM, coverage=coverage)
        await services.orders.update(str(total), Report(status="paid", buyer_id="u1", total=total))
    assert await counts(services, "revenue") == (301,)


async def test_an_order_that_is_heard_of_before_its_turn_still_counts(services, clock):
    await start(services, TEAM)
    await buy(services, (await ask(services, "u1"))[1], "A")
    handler = services.background.handlers.pop("evidence")
    assert await counts(services, "buyers", "converted") == (0, 0)
    services.background.handlers["evidence"] = handler
    clock.advance(minutes=1)
    assert await counts(services, "buyers", "converted") == (1, 1)


async def test_starting_another_stops_the_first(services, clock):
    await start(services, TERSE)
    shopper, _ = await ask(services)
    clock.advance(minutes=1)
    assert (await start(services, TEAM, key="next")).replaced == "trial"
    await services.experiment_router.stop("trial")
    assert (await shopper.say("多少钱")).arm == "team"
    first = (await report(services)).experiment
    assert first.stopped_at - first.started_at == timedelta(minutes=1)


async def test_a_turn_makes_no_more_round_trips_in_an_experiment(services, monkeypatch):
    calls = []
    for name in ("read", "commit", "commit_and_read", "members", "count"):
        real = getattr(services.store, name)
        spy = lambda *a, real=real, **k: calls.append(real) or real(*a, **k)  # noqa: E731
        monkeypatch.setattr(services.store, name, spy)
    await ask(services, "u1")
    without = list(calls)
    await start(services, TEAM)
    await ask(services, "u2")
    calls.clear()
    await ask(services, "u3")
    assert calls == without


async def test_an_arm_chooses_the_model_or_none(wire_with_model, model_server):
    services = await wire_with_model()
    for arm, models in [(TERSE, []), (TEAM | {"model": "larger"}, ["larger", "larger"])]:
        await start(services, arm, key=arm["name"])
        shopper, _ = await ask(services)
        await shopper.say("qwrt zxcv 魑魅魍魉")  # the classifier is unsure
        assert [request["model"] for request in model_server.requests] == models


@pytest.mark.parametrize(
    ("text", "right", "violations"),
    [("全网最低价，只要 399 元", 0, 1), ("标价499，到手419元", 1, 0)],
)
async def test_the_single_prompt_is_scored_and_never_sent(
    wire_with_model, model_server, text, right, violations
):
    services = await wire_with_model()
    model_server.answer = says(text, tokens=70)
    await start(services, TERSE, shadow=1)
    shopper, _ = await ask(services)
    result = await report(services)
    shadow = result.shadow
    assert (shadow.price_turns, shadow.right_prices, shadow.violations) == (1, right, violations)
    assert (shadow.team_right_prices, shadow.team_violations, shadow.model_tokens) == (1, 0, 70)
    assert (result.arms[0].turns, result.arms[0].model_tokens) == (1, 0)
    chat = await services.conversations.get(shopper.conversation_id)
    assert text not in repr(await services.conversations.lines(chat))
    (request,) = map(repr, model_server.requests)
    assert all(fact in request for fact in ("499.00", "跨店满减", "这件多少钱"))
    assert not any(secret in request for secret in ("419", "380", "WELCOME20"))


async def test_a_failing_shadow_leaves_the_shoppers_model_alone(wire_with_model, model_server):
    services = await wire_with_model()
    model_server.answer = refuses(500)
    await start(services, TERSE, shadow=1)
    for _ in range(4):
        await ask(services)
    shadow = (await report(services)).shadow
    assert (shadow.unanswered, shadow.turns, services.model.breaker.open) == (4, 0, False)


async def test_a_plan_that_would_quietly_do_nothing_is_refused(services):
    with pytest.raises(CannotRun, match="ZHANGGUI_MODEL"):
        await start(services, TEAM, shadow=0.1)
    with pytest.raises(CannotRun, match="totl"):
        await start(services, TEAM | {"templates": {"zh": {"price.totl": "x"}}})
    with pytest.raises(CannotRun, match="power"):
        await start(services, TEAM | {"templates": {"zh": {"price.total": "{{ 9 ** 9 }}"}}})
    assert await services.experiment_router.all() == {}
