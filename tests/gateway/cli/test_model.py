"""`zhanggui model check`, against a stand-in."""

import json

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from tests.stand_ins.model import hangs, hangs_up, refuses, says, sends

READING = says(json.dumps({"commands": [{"do": "buy", "items": [{"quantity": 2}]}]}), tokens=4321)
PITCH = says("亲，这件到手价{total}，喜欢可以直接下单哦")
THINKS = {"message": {"content": "", "reasoning_content": "Hm"}, "finish_reason": "length"}


@pytest.fixture
def check(model_server):
    def run(reading=READING, pitch=PITCH, **settings):
        model_server.answer = lambda h: (reading if "response_format" in h.body else pitch)(h)
        env = {f"ZHANGGUI_MODEL_{name.upper()}": value for name, value in settings.items()}
        env |= {"ZHANGGUI_MODEL": "stand-in", "OPENAI_BASE_URL": model_server.url}
        return CliRunner().invoke(app, ["model", "check"], env=env | {"OPENAI_API_KEY": "Zq81x"})

    return run


def test_a_healthy_model_passes_in_two_calls(check, model_server):
    result = check()
    assert result.exit_code == 0, result.output
    assert "Reading a message works" in result.stdout
    assert "4,321 tokens" in result.stdout
    assert "Wording a price works" in result.stdout
    assert len(model_server.requests) == 2


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        ({"reading": refuses(401, reason="bad key Zq81x")}, "Check OPENAI_API_KEY"),
        ({"reading": refuses(404)}, "Check ZHANGGUI_MODEL"),
        ({"reading": refuses(400, reason="Model Not Exist")}, "Model Not Exist"),
        ({"reading": refuses(429)}, "quota"),
        ({"reading": refuses(500)}, "HTTP 500"),
        ({"reading": hangs_up}, "could not be reached"),
        ({"reading": sends("<html>")}, "OPENAI_BASE_URL"),
        ({"reading": sends(json.dumps({"choices": [THINKS]}))}, "Switch thinking off"),
        ({"reading": says("Sure! Two of them.")}, "not the JSON"),
        ({"deadline": "0"}, "raise ZHANGGUI_MODEL_DEADLINE"),
        ({"daily_tokens": "10"}, "Raise ZHANGGUI_MODEL_DAILY_TOKENS"),
        ({"pitch": says("只要99元")}, "the guard refused"),
    ],
)
def test_a_failure_says_what_to_change(check, given, advice):
    result = check(**given)
    assert result.exit_code == 1
    assert advice in result.stdout
    assert "Zq81x" not in result.output


def test_a_server_that_never_answers_is_tried_once(check, model_server, monkeypatch):
    monkeypatch.setattr("gateway.tools.model_check.TIMEOUT_SECONDS", 1)
    result = check(hangs)
    assert (result.exit_code, len(model_server.requests)) == (1, 1)
    assert "no reply came" in result.stdout


def test_a_late_pitch_is_no_failure(check):
    result = check(pitch_deadline="0")
    assert result.exit_code == 0
    assert "ZHANGGUI_MODEL_PITCH_DEADLINE" in result.stdout


def test_with_no_model_it_names_the_settings():
    result = CliRunner().invoke(app, ["model", "check"])
    assert result.exit_code == 1
    assert "Set ZHANGGUI_MODEL" in result.output
