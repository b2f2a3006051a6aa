import base64
from datetime import UTC, datetime

import pytest
from pydantic import ValidationError
from standardwebhooks import Webhook

from blackboard.changes import Changes, Work
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from shop.model.cart import Cart, CartLine
from tests.stand_ins.webhook_receiver import SECRET, receiver

NEXT_SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()


@pytest.fixture
def endpoint():
    with receiver() as endpoint:
        yield endpoint


@pytest.fixture
async def services(wire, endpoint, clock):
    clock.now = datetime.now(UTC)  # the receiver's library checks the real time
    return await wire(webhook_url=endpoint.url, webhook_secret=f"{SECRET} {NEXT_SECRET}")


async def happen(services, *names, **data):
    changes = Changes(0)
    for name in names:
        work = Work(name, "webhook", {"type": "thing.happened", "data": data})
        changes.schedule(work, services.clock())
    await services.store.commit(changes)
    await services.background.drain()


async def test_a_handoff_and_its_ticket_verify_with_either_secret(services, endpoint):
    shopper = await Shopper.arrive(services, buyer_id="买家")
    await shopper.say("转人工")
    await services.background.drain()

    for request in endpoint.received:
        for secret in (SECRET, NEXT_SECRET):
            event = Webhook(secret).verify(request.body, request.headers)
            assert event["data"]["conversation_id"] == shopper.conversation_id
    handoff, ticket = sorted(endpoint.received, key=lambda request: request.type)
    assert (handoff.type, handoff.data["reason"]) == ("handoff.requested", "requested")
    assert (ticket.type, ticket.data["summary"]) == ("ticket.opened", "转人工")


async def test_an_order_reaches_each_listener_though_one_fails(services, endpoint, clock):
    tries = []

    async def failing(work):
        tries.append(work.data["order_id"])
        raise RuntimeError

    services.order_listeners.add("failing", failing)
    cart = Cart(lines=(CartLine(product_id="SKU_88921"),))
    quote = await services.quoting.issue_now(cart, None, clock())
    await services.orders.redeem("A1", quote.token)
    for _ in range(2):
        await services.background.drain()
        clock.advance(seconds=5)

    assert tries == ["A1", "A1"]
    assert [(each.type, each.data["total"]) for each in endpoint.received] == [
        ("order.created", 41900)
    ]


async def test_a_failure_is_shown_and_retried_as_the_same_event(services, endpoint, clock):
    endpoint.status = 500
    await happen(services, "a")
    [failure] = await services.webhooks.failures()
    assert (failure.state, failure.cause, failure.attempts) == ("retrying", "500", 1)

    endpoint.status = 200
    clock.advance(seconds=5)
    await services.background.drain()
    first, second = endpoint.received
    assert (first.headers["webhook-id"], first.body) == (second.headers["webhook-id"], second.body)
    assert await services.webhooks.failures() == []


async def test_resending_by_hand_ends_the_retries(services, endpoint, clock):
    endpoint.status = 302
    await happen(services, "a")
    endpoint.status = 200
    [failure] = await services.webhooks.failures()
    assert (await services.webhooks.resend(failure.event.id)).state == "delivered"
    clock.advance(seconds=5)
    await services.background.drain()
    assert len(endpoint.received) == 2


async def test_410_stops_everything_until_the_merchant_says(services, endpoint, clock):
    endpoint.status = 410
    await happen(services, "a")
    clock.advance(hours=1)
    await happen(services, "b")
    failures = await services.webhooks.failures()
    assert [(each.state, each.cause) for each in failures] == [
        ("given_up", "disabled"),
        ("given_up", "410"),
    ]
    assert len(endpoint.received) == 1

    endpoint.status = 200
    await services.webhooks.enable()
    assert (await services.webhooks.resend(failures[0].event.id)).state == "delivered"


async def test_a_burst_all_arrives(services, endpoint, clock):
    await happen(services, *map(str, range(20)))
    for _ in range(3):
        clock.advance(seconds=1)
        await services.background.drain()
    ids = [request.headers["webhook-id"] for request in endpoint.received]
    assert len(ids) == len(set(ids)) == 20


async def test_an_erased_buyers_event_is_not_tried_again(services, endpoint, clock):
    endpoint.status = 500
    await happen(services, "a", buyer_id="ann-the-buyer")
    await services.webhooks.forget("ann-the-buyer")
    clock.advance(seconds=5)
    await services.background.drain()
    assert len(endpoint.received) == 1
    assert "ann-the-buyer" not in str([item.rows async for item in services.store.scan()])


@pytest.mark.parametrize("secret", [None, "hunter2", "whsec_c2hvcnQ="])
def test_an_address_needs_a_good_secret(secret):
    with pytest.raises(ValidationError, match="webhooks need a secret"):
        Settings(webhook_url="https://shop.example/events", webhook_secret=secret)
