from itertools import count

import pytest

from tests.support.servers import KEY, bearer, serving
from tests.support.visitors import visitor

_ids = count()


async def opened(client, **body):
    return (await client.post("/v1/conversations", json=body)).raise_for_status().json()


async def say(client, chat, message_id=None, token=None):
    return await client.post(
        f"/v1/conversations/{chat['id']}/messages",
        json={"message_id": message_id or f"m{next(_ids)}", "text": "你好"},
        headers=bearer(token or chat["token"]),
    )


async def test_a_conversations_pace_is_exact_across_workers(wire, clock):
    limits = {"conversation_messages_per_minute": 3, "conversation_messages": 4, "api_key": KEY}
    one, other = visitor(await wire(**limits)), visitor(await wire(**limits))
    chat = await opened(one)
    turns = [await say(worker, chat, f"n{n}") for n, worker in enumerate([one, other, one])]
    clock.advance(seconds=20)

    refused = await say(other, chat, "fourth")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "40")
    assert refused.json()["type"] == "urn:zhanggui:problem:rate-limited"
    assert (await say(other, chat, "n0")).json() == turns[0].json()
    transcript = await one.get(f"/v1/conversations/{chat['id']}", headers=bearer(KEY))
    assert len(transcript.json()["messages"]) == 6

    clock.advance(seconds=40)
    assert (await say(other, chat, "fourth")).json()["status"] == "answered"
    assert (await say(one, chat)).json()["type"] == "urn:zhanggui:problem:conversation-full"
    assert (await say(one, chat, token=KEY)).status_code == 200


async def test_an_addresses_limit_holds_across_workers_and_conversations(wire, store_url, clock):
    workers = [await wire(address_messages_per_minute=4, redis_url=store_url) for _ in range(2)]
    clients = [visitor(worker) for worker in workers]
    statuses = [(await say(each, await opened(each))).status_code for each in clients * 4]
    assert statuses == [200] * 5 + [429] * 3  # the worker that had not heard lets one more by
    neighbour = visitor(workers[0], "192.0.2.2")
    assert (await say(neighbour, await opened(neighbour))).status_code == 200
    clock.advance(minutes=1)
    assert (await say(clients[0], await opened(clients[0]))).status_code == 200


async def test_a_burst_meets_no_default_limit_and_counts_in_batches(services, monkeypatch):
    trips, shared_count = [], services.store.count

    async def counted(*counts):
        trips.append(counts[0].amount)
        assert not any("192.0.2.1" in each.key.name for each in counts)
        return await shared_count(*counts)

    client = visitor(services)
    chat = await opened(client)
    await services.rate_counters.share()
    monkeypatch.setattr(services.store, "count", counted)
    assert {(await say(client, chat)).status_code for _ in range(50)} == {200}
    await services.rate_counters.share()
    assert trips == [24, 24, 2]


async def test_a_flood_of_guests_stops_neither_buyers_nor_checkout(wire, clock):
    services = await wire(guest_daily_conversations=2, guest_daily_messages=1, api_key=KEY)
    guests = [visitor(services, f"192.0.2.{n}") for n in range(3)]
    chats = [await opened(guest) for guest in guests[:2]]
    refused = await guests[2].post("/v1/conversations")
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, str(18 * 3600))
    assert [(await say(guests[0], chat)).status_code for chat in chats] == [200, 429]

    merchant = visitor(services, token=KEY)
    assert (await say(guests[0], await opened(merchant, buyer_id="u1"))).status_code == 200
    quote = await merchant.post("/v1/quotes", json={"lines": [{"product_id": "SKU_88921"}]})
    order = {"order_id": "A1", "quote_token": quote.json()["token"]}
    assert (await merchant.post("/v1/orders", json=order)).status_code == 201
    clock.advance(days=1)
    await opened(guests[2])


@pytest.mark.parametrize(
    ("first", "same", "another"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
        ("192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
async def test_what_one_address_is_refused_costs_others_nothing(wire, first, same, another):
    services = await wire(address_daily_conversations=1, guest_daily_conversations=2)
    statuses = [
        (await visitor(services, address).post("/v1/conversations")).status_code
        for address in (first, same, same, another)
    ]
    assert statuses == [201, 429, 429, 201]


@pytest.mark.slow
@pytest.mark.parametrize(("trusted", "second"), [("", 429), ("10.0.0.0/8, 127.0.0.1", 201)])
def test_proxy_headers_count_only_by_setting(tmp_path, trusted, second):
    settings = {"ZHANGGUI_TRUSTED_PROXIES": trusted, "ZHANGGUI_ADDRESS_DAILY_CONVERSATIONS": "1"}
    with serving(tmp_path, **settings) as api:
        del api.headers["Authorization"]
        statuses = [
            api.post("/v1/conversations", headers={"X-Forwarded-For": chain}).status_code
            for chain in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
        ]
    assert statuses == [201, second, 429]
