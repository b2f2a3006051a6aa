"""Event streams and long polls, heard on one server and caused on another."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, contextmanager

import pytest

from agents.entries import Visit
from gateway.http.streams import as_events
from tests.support.programs import redis_server, wait_until
from tests.support.servers import bearer, serving

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    with (
        redis_server(folder) as redis,
        serving(folder, redis_url=redis.url, ZHANGGUI_ADDRESS_STREAMS="2") as one,
        serving(folder, redis_url=redis.url) as other,
    ):
        yield one, other, redis


@contextmanager
def listening(api, chat, **headers):
    """Yields an iterator of (event, id, data)."""

    def events(rows):
        fields = {}
        for row in rows:
            if row:
                fields.update([row.split(": ", 1)])
            elif "data" in fields:
                yield fields["event"], fields.get("id"), json.loads(fields["data"])
                fields = {}

    path = f"/v1/conversations/{chat['id']}/events"
    with api.stream("GET", path, headers=bearer(chat["token"]) | headers) as response:
        yield events(response.raise_for_status().iter_lines())


def watched(redis):
    return len(redis.client.pubsub_channels("*conversation/*"))


def test_a_stream_hears_lines_and_owners_from_another_worker(servers):
    one, other, _ = servers
    chat = one.open_chat(product_id="SKU_88921")
    with listening(one, chat) as events:
        assert next(events) == ("owner", None, {"owner": "ai"})
        other.say(chat, "多少钱\n\ndata: 1")
        asked, answered = next(events), next(events)
        assert (asked[1], asked[2]["text"]) == ("1", "多少钱\n\ndata: 1")
        assert (answered[1], answered[2]["author"]) == ("2", "ai")
        other.say(chat, "这件冲锋衣多少钱")
        _, priced = next(events), next(events)
        assert (priced[1], priced[2]["quote"]["total"]) == ("4", 41900)
        other.put(f"/v1/conversations/{chat['id']}/owner", json={"owner": "staff"})
        assert next(events) == ("owner", None, {"owner": "staff"})


def test_a_stream_resumes_after_the_last_event(servers):
    one, other, _ = servers
    chat = one.open_chat()
    for text in ("你好", "谢谢"):
        other.say(chat, text)
    with listening(other, chat, **{"Last-Event-ID": "2"}) as events:
        assert [next(events)[1] for _ in range(3)] == ["3", "4", None]
    refused = one.get(f"/v1/conversations/{chat['id']}/events", headers={"Last-Event-ID": "x"})
    assert refused.status_code == 422


def test_streams_share_a_redis_connection_are_limited_and_leave_nothing(servers):
    one, _, redis = servers
    chats = [one.open_chat() for _ in range(3)]
    wait_until(lambda: not watched(redis))
    subscribers = len(redis.client.client_list("pubsub"))
    with listening(one, chats[0]) as first, listening(one, chats[1]) as second:
        next(first), next(second)
        assert (watched(redis), len(redis.client.client_list("pubsub"))) == (2, subscribers)
        third = one.get(
            f"/v1/conversations/{chats[2]['id']}/events", headers=bearer(chats[2]["token"])
        )
        assert (third.status_code, third.headers["Retry-After"]) == (429, "15")
    wait_until(lambda: not watched(redis))
    with listening(one, chats[2]) as events:
        assert next(events)[0] == "owner"


def test_a_long_poll_waits_for_news(servers):
    one, other, redis = servers
    chat = one.open_chat()
    path = f"/v1/conversations/{chat['id']}"
    assert one.get(f"{path}?after=0&wait=0.05").json()["messages"] == []

    def heard_after(cause, after):
        wait_until(lambda: not watched(redis))
        with ThreadPoolExecutor() as pool:
            poll = pool.submit(one.get, f"{path}?after={after}&wait=25", timeout=20)
            wait_until(lambda: watched(redis))
            cause()
            return poll.result().json()

    assert heard_after(lambda: other.say(chat, "你好"), 0)["messages"][0]["text"] == "你好"
    taken = heard_after(lambda: other.put(f"{path}/owner", json={"owner": "staff"}), 2)
    assert (taken["owner"], taken["messages"]) == ("staff", [])


def test_stopping_ends_streams_and_polls_cleanly(servers):
    one, _, redis = servers
    wait_until(lambda: not watched(redis))
    with serving(one.log.parent, redis_url=redis.url) as api, ThreadPoolExecutor() as pool:
        poll = pool.submit(api.get, f"/v1/conversations/{api.open_chat()['id']}?after=0&wait=25")
        with listening(api, api.open_chat()) as events:
            next(events)
            wait_until(lambda: watched(redis) == 2)
            api.process.terminate()
            assert list(events) == []  # a stream that was cut would raise
        assert poll.result().json()["messages"] == []
        assert api.process.wait(30) == 0
        assert "Traceback" not in api.log.read_text()


async def test_a_quiet_stream_pings(services, monkeypatch):
    monkeypatch.setattr("gateway.http.feeds.PING_SECONDS", 0.01)
    conversation, _ = await services.conversations.open(Visit())
    async with aclosing(as_events(services.feeds.follow(conversation.id, None, ""))) as events:
        assert [await anext(events) for _ in range(3)][1:] == [b": ping\n\n"] * 2
    assert not services.feeds.open_from
