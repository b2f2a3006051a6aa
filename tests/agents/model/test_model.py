"""The model client, over real HTTP to a stand-in."""

import asyncio
import json
import threading

import pytest
from structlog.testing import capture_logs

from agents.agent import Turn
from agents.model.breaker import FAILURES, PAUSE
from agents.model.provider import Prompt
from agents.model.tokens import estimate_tokens
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import drips, hangs, hangs_up, once, refuses, says, sends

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


async def late_calls_end(model):
    await asyncio.gather(*model._tasks, return_exceptions=True)


async def test_a_reading_outwaits_a_rewording(wire_with_model, model_server, turn):
    model, released = (await wire_with_model()).model, threading.Event()
    model_server.answer, asking = once(released, says("{}")), turn()
    asking.pitch_seconds = 0.05
    reading = asyncio.create_task(model.ask(asking, "s", "u", json=True, max_tokens=800))
    assert await model.ask(asking, "s", "u") is None
    released.set()
    assert await reading == "{}"
    assert 800 in [request["max_tokens"] for request in model_server.requests]


async def test_a_price_does_not_wait_as_long_as_a_reading(wire_with_model, model_server):
    services, model_server.answer = await wire_with_model(model_pitch_deadline=0.05), hangs
    shopper = await Shopper.arrive(services, product_id="SKU_88921")
    assert (await shopper.say("多少钱")).reply.source == "template"
    assert services.drafts._calls  # the turn has ended, and the call has not


async def test_a_slow_model_does_not_open_the_breaker(wire_with_model, model_server, turn):
    model = (await wire_with_model()).model
    for _ in range(2):
        released = threading.Event()
        model_server.answer = once(released, says("{}"))
        for _ in range(FAILURES):
            assert await model.ask(turn(0.01), "s", "u", json=True) is None
        released.set()
        await late_calls_end(model)
    assert await model.ask(turn(), "s", "u", json=True) == "{}"


async def test_a_hanging_model_is_not_waited_for_and_opens_the_breaker(
    wire_with_model, model_server, turn, monkeypatch
):
    monkeypatch.setattr("agents.model.model.HARD_TIMEOUT", 2)
    model, model_server.answer = (await wire_with_model()).model, hangs
    await asyncio.gather(*(model.ask(turn(0.01), "s", "u", json=True) for _ in range(FAILURES)))
    await model.ask(asking := turn(), "s", "u", json=True)
    assert asking.fallback in ("stalled", "breaker_open")
    await late_calls_end(model)
    assert model.breaker.open


@pytest.mark.parametrize(
    "reasons",
    [
        {"max_tokens": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."},
        {"response_format": "'response_format.type' must be 'json_schema' or 'text'"},
        {"max_tokens": "max_tokens is not supported", "response_format": "No JSON mode here"},
    ],
)
async def test_a_parameter_that_the_server_refuses_is_dropped_for_good(
    wire_with_model, model_server, turn, reasons
):
    def answer(handler):
        refusals = (refuses(400, reason=why) for n, why in reasons.items() if n in handler.body)
        next(refusals, says("```json\n{}\n```"))(handler)

    model, model_server.answer = (await wire_with_model()).model, answer
    for _ in range(2):
        assert await model.ask(turn(), "s", "u", json=True) == "{}"
    assert len(model_server.requests) == 2 + len(reasons)
    limit = "max_completion_tokens" if "max_tokens" in reasons else "max_tokens"
    assert model_server.requests[-1][limit] == 300


async def test_a_refusal_that_only_mentions_a_parameter_changes_nothing(
    wire_with_model, model_server, turn
):
    model = (await wire_with_model()).model
    model_server.answer = refuses(400, reason="flagged: max_tokens response_format")
    assert await model.ask(turn(), "s", "u", json=True) is None
    model_server.answer = says("{}")
    await model.ask(turn(), "s", "u", json=True)
    assert {"max_tokens", "response_format"} <= set(model_server.requests[-1])


SAID = "I'm Bo Li, the flat is 12 Elm Road. 我住在幸福路8号"


@pytest.mark.parametrize(
    ("body", "logged"),
    [
        ({"error": {"message": "Content Exists Risk"}}, "Content Exists Risk"),
        ({"error": {"code": "Arrearage", "message": "账户欠费"}}, "Arrearage: 账户欠费"),
        ({"error": "Incorrect API key: Zq81-secret"}, "Incorrect API key: [hidden]"),
        ({"message": "Incorrect API key: Zq8***ret"}, "Incorrect API key: [hidden]"),
        ({"error": {"message": f"Flagged: {SAID}"}}, "Flagged: [hidden], the [hidden] is [hidden]"),
        ({"error": "Flagged: " + json.dumps("幸福路") + " Elm Ro"}, 'Flagged: " " [hidden]'),
        ({"detail": [{"msg": "Too long", "input": SAID}]}, "Too long"),
        ({}, "no reason was given"),
    ],
)
async def test_a_refusal_is_logged_without_the_key_or_the_shoppers_words(
    wire_with_model, model_server, turn, body, logged
):
    model = (await wire_with_model(openai_api_key="Zq81-secret")).model
    model_server.answer = sends(json.dumps(body), 400)
    with capture_logs() as logs:
        await model.ask(turn(), "s", f"content: {SAID}")
    assert [(each["status"], each["reason"]) for each in logs] == [(400, logged)]


async def test_a_key_that_cannot_be_sent_is_a_fallback(wire_with_model, turn):
    await (await wire_with_model(openai_api_key="密钥")).model.ask(asking := turn(), "s", "u")
    assert asking.fallback == "denied"


def test_tokens_are_estimated_by_words_and_by_chinese_characters():
    assert estimate_tokens("How much is the blue jacket?") == 7
    assert estimate_tokens("这件多少钱") == 5


@pytest.mark.parametrize(
    ("given", "deadlines"),
    [
        ({}, (8, 1.4)),
        ({"DEADLINE": "0.5"}, (0.5, 0.5)),
        ({"DEADLINE": "12"}, (12, 12)),
        ({"DEADLINE": "12", "PITCH_DEADLINE": "1"}, (12, 1)),
    ],
)
def test_a_deadline_that_was_set_holds_for_pitches_too(monkeypatch, given, deadlines):
    for name, value in given.items():
        monkeypatch.setenv(f"ZHANGGUI_MODEL_{name}", value)
    assert (Settings().model_deadline, Settings().model_pitch_deadline) == deadlines


def test_guests_get_a_part_of_whatever_cap_is_set():
    assert Settings().model_guest_daily_tokens == 18_000_000
    assert Settings(model_daily_tokens=5_000_000).model_guest_daily_tokens == 2_000_000
    assert Settings(model_guest_daily_tokens=0).model_guest_daily_tokens == 0
