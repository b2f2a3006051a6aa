"""The model client, over real HTTP to a stand-in."""

import asyncio
import threading

import pytest

from agents.agent import Turn
from agents.model.breaker import FAILURES, PAUSE
from agents.model.provider import Prompt
from tests.stand_in_model import drips, hangs, hangs_up, once, refuses, says, sends

PROMPT = Prompt("stand-in", "system", "user")


@pytest.fixture
def turn(clock):
    return lambda seconds=20, buyer_id="b": Turn("c", buyer_id, "m", clock(), None, seconds)


async def test_a_request_holds_what_providers_need(wire_with_model, model_server, turn):
    services = await wire_with_model(model_extra_body={"enable_thinking": False})
    model_server.answer = says('<think>hm</think> {"a": 1}')
    asking = turn()
    assert await services.model.ask(asking, "system", "user", json=True) == '{"a": 1}'
    [request] = model_server.requests
    assert request["response_format"] == {"type": "json_object"}
    assert (request["max_tokens"], request["enable_thinking"]) == (300, False)
    assert asking.model_tokens == 50


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (refuses(429), "throttled"),
        (refuses(500), "error"),
        (refuses(402), "denied"),
        (refuses(400), "rejected"),
        (hangs_up, "unreachable"),
        (says("  \n"), "blank"),
        (says(None), "blank"),
        (says("<think>底价420"), "blank"),
        (says("亲，这件", finish_reason="length"), "cut_short"),
        (sends("<html>"), "malformed"),
        (sends('"text"'), "malformed"),
        (sends('{"choices": null}'), "malformed"),
        (sends('{"choices": [{"message": {"content": "\\ud800"}}]}'), "malformed"),
    ],
)
async def test_a_fault_is_named_and_never_retried(
    wire_with_model, model_server, turn, answer, cause
):
    model_server.answer = answer
    asking = turn()
    assert await (await wire_with_model()).model.ask(asking, "s", "u") is None
    assert (asking.fallback, len(model_server.requests)) == (cause, 1)


@pytest.mark.parametrize("answer", [hangs, drips])
async def test_one_deadline_covers_all_of_a_turns_calls(
    wire_with_model, model_server, turn, answer
):
    model, model_server.answer = (await wire_with_model()).model, answer
    asking = turn(0.2)
    assert await model.ask(asking, "s", "u") is None
    assert (asking.fallback, asking.model_seconds <= 0) == ("deadline", True)
    model_server.answer = says("too late")
    assert await model.ask(asking, "s", "u") is None


async def test_the_breaker_opens_and_one_call_tries_again(
    wire_with_model, model_server, turn, clock
):
    model, model_server.answer = (await wire_with_model()).model, refuses(503)
    for _ in range(FAILURES + 2):
        await model.ask(turn(), "s", "u")
    assert len(model_server.requests) == FAILURES
    clock.now += PAUSE
    model_server.answer = says("好")
    answers = await asyncio.gather(*(model.ask(turn(), "s", "u") for _ in range(3)))
    assert answers == ["好", None, None]
    assert await model.ask(turn(), "s", "u") == "好"


async def test_retry_after_is_honoured(wire_with_model, model_server, turn, clock):
    model, model_server.answer = (await wire_with_model()).model, refuses(429, retry_after="120")
    for seconds, calls in [(0, 1), (119, 1), (1, 2)]:
        clock.advance(seconds=seconds)
        await model.ask(turn(), "s", "u")
        assert len(model_server.requests) == calls


async def test_moderated_words_cannot_open_the_breaker(wire_with_model, model_server, turn):
    model, model_server.answer = (await wire_with_model()).model, refuses(400)
    for _ in range(FAILURES):
        await model.ask(turn(), "s", "u")
    assert not model.breaker.open


async def test_calls_past_the_concurrency_limit_do_not_queue(wire_with_model, turn):
    model, turns = (await wire_with_model(model_concurrency=2)).model, [turn() for _ in range(3)]
    await asyncio.gather(*(model.ask(each, "s", "u") for each in turns))
    assert [each.fallback for each in turns] == [None, None, "busy"]


async def test_guests_cannot_use_up_buyers_tokens(wire_with_model, model_server, turn, clock):
    model = (await wire_with_model(model_daily_tokens=1000, model_guest_daily_tokens=500)).model
    model_server.answer = says("好", tokens=400)
    asked = [await model.ask(turn(buyer_id=who), "s", "u") for who in (None, None, "b", "b")]
    assert asked == ["好", None, "好", None]
    clock.advance(days=1)
    assert await model.ask(turn(buyer_id=None), "s", "u") == "好"


async def test_a_late_draft_serves_the_next_shopper_on_any_worker(
    wire_with_model, model_server, turn
):
    here, there = await wire_with_model(), await wire_with_model()
    released = threading.Event()
    model_server.answer = once(released, says("稿"))
    for _ in range(FAILURES + 1):
        assert await here.drafts.get(turn(0.01), PROMPT, bool) is None
    released.set()
    assert await here.drafts.get(turn(), PROMPT, bool) == "稿"
    assert await there.drafts.get(turn(), PROMPT, bool) == "稿"
    assert len(model_server.requests) == 1
    assert not here.model.breaker.open


async def test_an_unsound_draft_is_not_kept(wire_with_model, model_server, turn):
    drafts = (await wire_with_model()).drafts
    for text in ("bad", "good"):
        model_server.answer = says(text)
        assert await drafts.get(turn(), PROMPT, "good".__eq__) == text
