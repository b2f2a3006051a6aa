"""Unpaid orders and the list of orders, as a merchant's checkout and staff meet them."""

from datetime import timedelta

import pytest

from tests.support.servers import KEY, bearer
from tests.support.visitors import visitor

JACKET = {"product_id": "SKU_88921", "variant_id": "L"}


@pytest.fixture
async def services(wire):
    return await wire(api_key=KEY, guest_tickets=0)


@pytest.fixture
def api(services):
    client = visitor(services)
    client.headers.update(bearer(KEY))
    return client


async def check_out(api, order_id, line=JACKET, **more):
    quote = (await api.post("/v1/quotes", json={"lines": [line]})).json()
    body = {"order_id": order_id, "quote_token": quote["token"], **more}
    return (await api.post("/v1/orders", json=body)).raise_for_status().json()


async def listed(api, **query):
    page = (await api.get("/v1/orders", params=query)).json()
    return [order["id"] for order in page["orders"]], page["next_cursor"]


async def test_a_guests_late_payment_for_the_last_unit_reaches_staff(api, services, clock):
    await api.put("/v1/stock", json={"items": [JACKET | {"stock": 1}]})
    await check_out(api, "A1")
    clock.advance(days=1)
    await services.background.drain()
    await check_out(api, "B1", pay_later=True)
    for _ in range(2):
        order = (await api.put("/v1/orders/A1", json={"status": "paid"})).json()
        await services.background.drain()
    assert order["flags"] == [{"type": "out-of-stock", "id": "SKU_88921"}]
    [ticket] = await services.desk.tickets.listed("open")
    assert ticket.details == {"order": "A1", "out-of-stock": "SKU_88921"}
    metrics = services.metrics.exposition().decode()
    for event in ("lapsed", "flagged"):
        assert f'zhanggui_orders_total{{event="{event}",traffic="real"}} 1.0' in metrics

    first, cursor = await listed(api, limit=1)
    assert (first, await listed(api, limit=1, cursor=cursor)) == (["B1"], (["A1"], None))
    assert await listed(api, status="pending") == (["B1"], None)


async def test_a_presale_waits_for_its_balance_unless_the_checkout_says_not(api, demo_shop):
    offer = next(each for each in demo_shop.promotions.offers if each.rule.kind == "deposit")
    line = {"product_id": offer.scope.products[0]}
    assert (await check_out(api, "A1", line))["lapses_at"] is None
    assert (await check_out(api, "A2", line, pay_later=False))["lapses_at"]
    deposit_paid = {"status": "pending", "pay_later": True}
    assert (await api.put("/v1/orders/A2", json=deposit_paid)).json()["lapses_at"] is None


async def test_what_makes_no_sense_is_refused(api, clock):
    await check_out(api, "A1")
    tomorrow = (clock() + timedelta(days=1)).isoformat()
    answers = [
        await api.put("/v1/orders/A1", json={"status": "paid", "updated_at": tomorrow}),
        await api.put("/v1/orders/A1", json={"status": "pending"}),
        await api.get("/v1/orders?cursor=nonsense"),
        await api.get("/v1/orders?status=lost"),
    ]
    assert [each.status_code for each in answers] == [422] * 4
    assert answers[0].json()["type"] == "urn:zhanggui:problem:future-date"


@pytest.mark.parametrize(
    ("asked", "told"), [("我的订单到哪了", "超时未付款"), ("Where is my order?", "no payment")]
)
async def test_a_shopper_hears_why_their_order_lapsed(api, services, talk, clock, asked, told):
    await check_out(api, "A1001", buyer_id="ann")
    clock.advance(days=1)
    await services.background.drain()
    assert told in (await (await talk(buyer_id="ann")).say(asked)).reply.text
