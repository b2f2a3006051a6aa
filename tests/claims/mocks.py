"""A payment system and a carrier on loopback, and the shop's side of a sale."""

import json
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace

import httpx2
from standardwebhooks import Webhook

from gateway.http.app import create_app
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper
from tests.stand_ins.model import sends
from tests.support.programs import http_server
from tests.support.servers import KEY, bearer

JACKET = "SKU_88921"
SECRET = "whsec_" + "cGF5" * 8


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        route = f"{self.command} {self.path}"
        self.server.requests.append(
            SimpleNamespace(route=route, body=self.body, headers=self.headers)
        )
        answers = self.server.answers.get(route, [sends("{}", 404)])
        with suppress(OSError):  # the client gave up first
            (answers.pop(0) if answers[1:] else answers[0])(self)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def mock_server():
    """`.answers["POST /path"]` is a list of answers, the last of which repeats."""
    with http_server(_Handler) as server:
        server.answers, server.requests = {"POST /payouts": [sends("{}", 202)]}, []
        yield server


def payouts(server):
    """What it was asked to pay, each checked against its signature."""
    asked = [request for request in server.requests if request.route == "POST /payouts"]
    for request in asked:
        at = datetime.fromtimestamp(int(request.headers["webhook-timestamp"]), UTC)
        signature = Webhook(SECRET).sign(request.headers["webhook-id"], at, request.body)
        assert request.headers["webhook-signature"] == signature
        assert request.headers["webhook-id"] == json.loads(request.body)["data"]["payout_id"]
    return [json.loads(request.body)["data"] for request in asked]


def signed(data, kind="payout.paid", at=None, secret=SECRET, sent=None):
    """The arguments of a receipt's POST."""
    sent = sent or datetime.now(UTC)
    body = json.dumps({"type": kind, "timestamp": (at or sent).isoformat(), "data": data})
    headers = {
        "content-type": "application/json",
        "webhook-id": "r1",
        "webhook-timestamp": str(int(sent.timestamp())),
        "webhook-signature": Webhook(secret).sign("r1", sent, body),
    }
    return {"url": "/v1/claims/receipts", "content": body, "headers": headers}


def with_rules(shop, kind="price_protection", **changes):
    rules = getattr(shop.claims, kind).model_copy(update=changes)
    return shop.model_copy(update={"claims": shop.claims.model_copy(update={kind: rules})})


@cache
def _app():
    return create_app(Settings())


def visitor(services, token=None):
    """As in tests.visitors, but all on one application, which is slow to build."""

    async def with_state(scope, receive, send):
        await _app()(scope | {"state": {"services": services}}, receive, send)

    transport, headers = httpx2.ASGITransport(with_state), token and bearer(token)
    return httpx2.AsyncClient(transport=transport, base_url="http://shop.test", headers=headers)


class Merchant:
    """What a storefront and its staff do over HTTP."""

    def __init__(self, services):
        self.services, self.api = services, visitor(services, token=KEY)

    async def call(self, method, path, **body):
        answer = await self.api.request(method, path, json=body or None)
        assert answer.is_success, answer.text
        return answer.json()

    async def sell(self, order_id="A1001", buyer="ann", *, lines=None, tags=("88vip",), codes=()):
        await self.call("PUT", f"/v1/buyers/{buyer}", tags=tags)
        lines = [{"product_id": p, "quantity": n} for p, n in (lines or {JACKET: 1}).items()]
        quote = await self.call("POST", "/v1/quotes", lines=lines, buyer_id=buyer, codes=codes)
        await self.call("POST", "/v1/orders", order_id=order_id, quote_token=quote["token"])
        return await self.report(order_id, status="paid")

    async def report(self, order_id="A1001", status="delivered", back=None, **more):
        returned = [{"product_id": JACKET, "quantity": back}] if back else []
        path = f"/v1/orders/{order_id}"
        order = await self.call("PUT", path, status=status, returned=returned, **more)
        await self.services.background.drain()
        return order

    async def cut(self, price=43900, product=JACKET):
        await self.call("PATCH", f"/v1/products/{product}", price=price)

    async def shopper(self, buyer="ann"):
        return await Shopper.arrive(self.services, buyer_id=buyer)

    async def claimed(self, buyer="ann"):
        """Asked for and confirmed in chat."""
        shopper = await self.shopper(buyer)
        await shopper.say("价保")
        return (await shopper.say("确认")).claim

    async def get(self, claim):
        await self.services.background.drain()
        return await self.call("GET", f"/v1/desk/claims/{claim['id']}")

    async def tries(self, claim, do, **more):
        path = f"/v1/desk/claims/{claim['id']}/decisions?name=小李"
        return await self.api.post(path, json={"do": do} | more)

    async def decide(self, claim, do, **more):
        answer = await self.tries(claim, do, **more)
        assert answer.is_success, answer.text
        return await self.get(claim)

    async def approve(self, claim, action="pay"):
        return await self.decide(claim, "approve", action=action, amount=claim["amount"])

    async def receipt(self, data, kind="payout.paid", **how):
        return await visitor(self.services).post(**signed(data, kind, **how))

    async def paid(self, server, buyer="ann"):
        claim = await self.approve(await self.claimed(buyer))
        (await self.receipt(payouts(server)[-1])).raise_for_status()
        return await self.get(claim)


async def owed(merchant, buyer="ann", text="价保"):
    claim = (await (await merchant.shopper(buyer)).say(text)).claim
    return claim and claim["amount"]


async def last_line(merchant, shopper):
    await merchant.services.background.drain()
    chat = await merchant.call("GET", f"/v1/conversations/{shopper.conversation_id}")
    return chat["messages"][-1]
