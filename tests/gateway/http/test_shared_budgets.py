"""One address cannot use up what all guests share, and an unlisted proxy is noticed."""

from datetime import date

import pytest
from structlog.testing import capture_logs

from agents.model.budget import TokenBudget
from coordinator.desk import questions
from coordinator.desk.inbox import queues
from gateway.http.limits import RateLimited
from tests.support.servers import KEY
from tests.support.visitors import visitor

FLOOD, OTHER = "192.0.2.1", "192.0.2.2"


async def chat(services, address, text):
    opened = (await visitor(services, address).post("/v1/conversations")).json()
    path, body = f"/v1/conversations/{opened['id']}/messages", {"message_id": "1", "text": text}
    (await visitor(services, address, opened["token"]).post(path, json=body)).raise_for_status()
    await services.background.drain()
    return opened["id"]


async def test_others_get_tickets_and_their_turn(wire, store_url, clock, monkeypatch):
    monkeypatch.setattr(queues, "_MAX_PER_ADDRESS", 2)
    services = await wire(redis_url=store_url, guest_tickets=2, guest_daily_tickets=4)
    for address in [FLOOD] * 5 + [OTHER]:
        last = await chat(services, address, "转人工")
        clock.advance(seconds=1)
    tickets = await services.desk.tickets.listed("open")
    assert (len(tickets), tickets[-1].conversation_id) == (3, last)
    listing = await services.desk.inbox.listing()
    assert (listing.waiting, listing.rows[2].id) == (6, last)


async def test_others_questions_are_not_pushed_out(services, clock, monkeypatch):
    monkeypatch.setattr(questions, "MAX_GROUPS", 3)
    await chat(services, OTHER, "可以礼品包装吗")
    for text in ("支持花呗吗", "支持白条吗", "能刻字吗", "能代写贺卡吗"):
        clock.advance(seconds=1)
        await chat(services, FLOOD, text)
    kept = [group.wordings[0].text for group in await services.desk.questions.listed()]
    assert kept == ["能代写贺卡吗", "能刻字吗", "可以礼品包装吗"]


async def test_an_address_has_a_tenth_of_the_guests_tokens(store):
    budget, day = TokenBudget(store, 5_000_000, 1_000_000), date(2027, 3, 10)
    taken = [await budget.reserve(60_000, day, guest=True, origin=each) for each in "aab"]
    assert taken == [True, False, True]


async def test_an_address_limit_follows_a_lowered_one_for_all_guests(wire):
    limits = (await wire(guest_daily_conversations=1100)).limits
    for _ in range(110):
        await limits.open_conversation(FLOOD)
    with pytest.raises(RateLimited, match="address_daily_conversations"):
        await limits.open_conversation(FLOOD)
    await limits.open_conversation(OTHER)


async def test_an_unlisted_proxy_is_logged_once_and_known_to_every_worker(wire):
    services, forwarded = await wire(), {"X-Forwarded-For": "198.51.100.7"}
    with capture_logs() as logged:
        await visitor(services, "127.0.0.1").post("/v1/conversations")
        await visitor(services, OTHER).post("/v1/conversations", headers=forwarded)
        assert await services.proxies.unlisted() is None
        for _ in range(2):
            await visitor(services, "127.0.0.1").post("/v1/conversations", headers=forwarded)
    assert [line["change"] for line in logged] == ["add 127.0.0.1 to ZHANGGUI_TRUSTED_PROXIES"]
    desk = await visitor(await wire(api_key=KEY), token=KEY).get("/v1/desk")
    assert desk.json()["unlisted_proxy"]["address"] == "127.0.0.1"
    assert await (await wire(trusted_proxies="127.0.0.0/8")).proxies.unlisted() is None
