import json
import logging

import pytest
import structlog

from agents.service.agent import ServiceAgent
from gateway.logs import configure_logs

MESSAGE = "寄到杭州市西湖区文三路90号，电话13812345678"


@pytest.fixture
def logged(capsys, monkeypatch):
    monkeypatch.setattr(logging, "lastResort", None)
    monkeypatch.setattr(logging.getLogger("uvicorn"), "handlers", [])
    before = structlog.get_config()
    yield lambda: capsys.readouterr().err
    structlog.configure(**before)


@pytest.mark.parametrize(
    "private",
    [
        "13812345678",
        "+86 138-1234-5678",
        "+1 (415) 555-0132",
        "li@shop.example",
        "zg_a1-b2_c3",
        "zgs_a1b2c3",
        "sk-a1b2c3",
        "whsec_a1b2+c3==",
    ],
)
def test_keys_and_numbers_are_masked(logged, private):
    configure_logs()
    structlog.get_logger().error("failed", cause=f"电话{private}。", pid=123456789012)
    entry = json.loads(logged())
    assert (entry["cause"], entry["pid"]) == ("电话[hidden]。", 123456789012)


def test_what_an_operator_needs_stays(logged):
    configure_logs()
    cause = "redis://{}@127.0.0.1:6379 since 2027-03-10 14:00, catalog.csv:12"
    structlog.get_logger().error("failed", cause=cause.format(":secret"))
    assert json.loads(logged())["cause"] == cause.format("[hidden]")


async def test_an_exception_that_quotes_a_shopper_is_logged_without_them(logged, talk, monkeypatch):
    async def broken(self, view, turn):
        raise ValueError(MESSAGE) from KeyError(MESSAGE)

    configure_logs()
    monkeypatch.setattr(ServiceAgent, "run", broken)
    await (await talk()).say(MESSAGE)
    crash = ExceptionGroup(MESSAGE, [ValueError(MESSAGE)])
    logging.getLogger("uvicorn.error").error("Exception in ASGI application", exc_info=crash)

    text = logged()
    from_agent, from_server = (json.loads(row)["exception"] for row in text.splitlines())
    assert all(part in from_agent for part in ("in broken", "KeyError", "ValueError"))
    assert "ValueError" in from_server
    assert "文三路" not in text
    assert "13812345678" not in text
