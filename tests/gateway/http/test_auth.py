"""Every route against every kind of caller. A new route needs a row here."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from gateway.http.app import create_app
from gateway.settings import Settings
from tests.stand_ins.stores.shopify import Shopify
from tests.support.servers import KEY
from tests.support.visitors import visitor

MERCHANT = {"merchant"}
STAFF = {"staff key", "merchant"}
SHOPPER = {"own token", "merchant"}
SCRAPER = {"scrape token", "merchant"}
ANYONE = {"nobody", "another's token", "revoked staff key", *STAFF, *SHOPPER, *SCRAPER}

ROUTES = {
    "GET /": ANYONE,
    "GET /chat": ANYONE,
    "GET /desk": ANYONE,
    "GET /widget.js": ANYONE,
    "GET /static": ANYONE,
    "GET /healthz": ANYONE,
    "GET /readyz": ANYONE,
    "GET /openapi.json": ANYONE,
    "GET /.well-known/jwks.json": ANYONE,
    "GET /metrics": SCRAPER,
    "GET /demo/products/{product_id}": ANYONE,
    "GET /demo/orders": ANYONE,
    "GET /demo/sign-in": ANYONE,
    "POST /demo/sign-in": ANYONE,
    "POST /demo/sign-out": ANYONE,
    "POST /demo/session": set(),  # only a member's cookie opens it
    "POST /demo/member": ANYONE,
    "GET /demo/checkout/{quote_id}": ANYONE,
    "POST /demo/checkout/{quote_id}": ANYONE,
    "POST /demo/payouts/{claim_id}": STAFF,
    # A connected store. No key opens the first two: only the store's signature does.
    "POST /bridge/webhook": set(),
    "POST /bridge/session": set(),
    "GET /checkout/{quote_id}": ANYONE,
    "POST /checkout/{quote_id}": ANYONE,
    # Chat
    "GET /v1/greeting": ANYONE,
    "POST /v1/conversations": ANYONE,
    "GET /v1/conversations/{conversation_id}": SHOPPER,
    "POST /v1/conversations/{conversation_id}/messages": SHOPPER,
    "POST /v1/conversations/{conversation_id}/ratings": SHOPPER,
    "GET /v1/conversations/{conversation_id}/events": SHOPPER,
    "POST /v1/conversations/{conversation_id}/photos": SHOPPER,
    "GET /v1/conversations/{conversation_id}/photos/{photo_id}": SHOPPER,
    "PUT /v1/conversations/{conversation_id}/owner": MERCHANT,
    "GET /v1/conversations/{conversation_id}/audit": MERCHANT,
    # The console's edits. Staff get as far as the subject, and may edit only answers.
    "GET /v1/console/shop/form": STAFF,
    "GET /v1/console/shop/edits": STAFF,
    "POST /v1/console/shop/edits": STAFF,
    "POST /v1/console/shop/edits/{edit_id}/undo": STAFF,
    "GET /v1/console/shop/answers": STAFF,
    "GET /v1/console/shop/choices": STAFF,
    "GET /v1/console/shop/names": STAFF,
    "GET /v1/console/shop/products": MERCHANT,
    "GET /v1/console/shop/offers": MERCHANT,
    "GET /v1/console/shop/offer-ids": MERCHANT,
    "POST /v1/console/shop/offers/reading": MERCHANT,
    "GET /v1/console/shop/bargaining": MERCHANT,
    "POST /v1/console/shop/bargaining/reading": MERCHANT,
    "PUT /v1/console/shop/store-rules": MERCHANT,
    "POST /v1/console/shop/catalog": MERCHANT,
    "GET /v1/console/shop/folder": MERCHANT,
    # The shop
    "POST /v1/quotes": MERCHANT,
    "POST /v1/quotes/verify": MERCHANT,
    "GET /v1/quotes/{quote_id}": MERCHANT,
    "POST /v1/orders": MERCHANT,
    "GET /v1/orders": MERCHANT,
    "GET /v1/orders/{order_id}": MERCHANT,
    "PUT /v1/orders/{order_id}": MERCHANT,
    "GET /v1/products/{product_id}": MERCHANT,
    "PUT /v1/products/{product_id}": MERCHANT,
    "PATCH /v1/products/{product_id}": MERCHANT,
    "DELETE /v1/products/{product_id}": MERCHANT,
    "PUT /v1/stock": MERCHANT,
    "PUT /v1/articles/{article_id}": MERCHANT,
    "DELETE /v1/articles/{article_id}": MERCHANT,
    "GET /v1/shop": MERCHANT,
    "POST /v1/shop/confirm": MERCHANT,
    "POST /v1/shop/pause": MERCHANT,
    "POST /v1/shop/resume": MERCHANT,
    "POST /v1/shop/revoke": MERCHANT,
    "GET /v1/buyers/{buyer_id}": MERCHANT,
    "PUT /v1/buyers/{buyer_id}": MERCHANT,
    "DELETE /v1/buyers/{buyer_id}": MERCHANT,
    "POST /v1/guests/erase": MERCHANT,
    "POST /v1/compliance/check": MERCHANT,
    # Channels. No key opens the first two: they need Meta's token or signature.
    "GET /channels/whatsapp": set(),
    "POST /channels/whatsapp": set(),
    "PUT /v1/channels/{channel}/contacts/{user_id}": MERCHANT,
    "DELETE /v1/channels/{channel}/contacts/{user_id}": MERCHANT,
    "GET /v1/desk/conversations/{conversation_id}/attachments/{line_id}": STAFF,
    # The desk
    "GET /v1/staff": MERCHANT,
    "POST /v1/staff": MERCHANT,
    "DELETE /v1/staff/{name}": MERCHANT,
    "GET /v1/desk": STAFF,
    "GET /v1/desk/journal": MERCHANT,
    "GET /v1/desk/conversations": STAFF,
    "GET /v1/desk/conversations/{conversation_id}": STAFF,
    "PUT /v1/desk/conversations/{conversation_id}/owner": STAFF,
    "POST /v1/desk/conversations/{conversation_id}/replies": STAFF,
    "POST /v1/desk/conversations/{conversation_id}/suggestion": STAFF,
    "GET /v1/desk/conversations/{conversation_id}/audit/{version}": STAFF,
    "GET /v1/desk/conversations/{conversation_id}/photos/{photo_id}": STAFF,
    "GET /v1/desk/tickets": STAFF,
    "GET /v1/desk/tickets/{ticket_id}": STAFF,
    "PUT /v1/desk/tickets/{ticket_id}": STAFF,
    "GET /v1/desk/questions": STAFF,
    "DELETE /v1/desk/questions/{group_id}": STAFF,
    "PUT /v1/desk/questions/{group_id}/answer": STAFF,
    "DELETE /v1/desk/questions/{group_id}/answer": STAFF,
    "GET /v1/desk/changes": STAFF,
    "GET /v1/desk/lines": STAFF,
    "PUT /v1/desk/lines/{line_id}": STAFF,
    "GET /v1/desk/products": STAFF,
    "POST /v1/desk/previews": STAFF,
    "POST /v1/desk/checks": STAFF,
    "POST /v1/desk/reviews": STAFF,
    "GET /v1/desk/webhooks": STAFF,
    "POST /v1/desk/webhooks/enable": MERCHANT,
    "POST /v1/desk/webhooks/{event_id}/resend": STAFF,
    "GET /v1/console/home": STAFF,
    "GET /v1/console/inbox": STAFF,
    "GET /v1/console/inbox/alerts": STAFF,
    "POST /v1/console/conversations/{conversation_id}/steps": STAFF,
    "PUT /v1/console/conversations/{conversation_id}/notes/{note_id}": STAFF,
    "GET /v1/console/tickets": STAFF,
    "GET /v1/console/orders/{order_id}": STAFF,
    "GET /v1/console/claims": STAFF,
    "GET /v1/console/team": STAFF,
    "PUT /v1/console/team/{name}": MERCHANT,
    "GET /v1/console/saved-replies": STAFF,
    "PUT /v1/console/saved-replies/{reply_id}": STAFF,
    "DELETE /v1/console/saved-replies/{reply_id}": STAFF,
    "POST /v1/console/trials/{trial_id}/messages": STAFF,
    "GET /v1/console/tests": STAFF,
    "GET /v1/console/tests.yaml": STAFF,
    "PUT /v1/console/tests/{trial_id}": STAFF,
    "DELETE /v1/console/tests/{trial_id}": STAFF,
    "POST /v1/console/tests/{trial_id}/runs": STAFF,
    "GET /v1/console/model": STAFF,
    "POST /v1/console/model/checks": MERCHANT,
    # Claims
    "POST /v1/claims/receipts": set(),  # no key opens it: a receipt is signed
    "GET /v1/desk/claims": STAFF,
    "POST /v1/desk/claims": STAFF,
    "GET /v1/desk/claims/eligible": STAFF,
    "GET /v1/desk/claims/report": STAFF,
    "PUT /v1/desk/claims/drills/{kind}/{drill}": STAFF,
    "PUT /v1/desk/claims/stages/{kind}": MERCHANT,
    "GET /v1/desk/claims/{claim_id}": STAFF,
    "GET /v1/desk/claims/{claim_id}/archive": STAFF,
    "POST /v1/desk/claims/{claim_id}/decisions": STAFF,
    # Experiments
    "GET /v1/experiments": STAFF,
    "GET /v1/experiments/{key}": STAFF,
    "GET /v1/experiments/{key}/report.csv": STAFF,
    "PUT /v1/experiments/{key}": MERCHANT,
    "POST /v1/experiments/{key}/stop": MERCHANT,
    "POST /v1/experiments/{key}/assignments": MERCHANT,
}


@pytest.fixture
def connected(clock):
    with Shopify(clock).serving() as hosted:
        yield hosted.settings()


def test_every_route_has_a_row(tmp_path, connected):
    apps = create_app(Settings()), create_app(Settings(shop=tmp_path, **connected))
    served = {
        f"{method} {route.path.replace(':path', '')}"
        for app in apps
        for route in iter_route_contexts(app.routes)
        for method in (route.methods or {"GET"}) - {"HEAD"}
    }
    assert served == set(ROUTES)


def lets_in(answer):
    """A request that gets as far as its body or its subject has been let in."""
    assert answer.status_code < 500, answer.text
    return answer.status_code not in (401, 403) and "unknown-conversation" not in answer.text


async def test_each_route_lets_in_its_own_callers_only(wire, connected):
    services = await wire(api_key=KEY, metrics_token="scrape-token", **connected)
    services.feeds.close()  # so that a stream ends at once
    merchant = visitor(services, token=KEY)
    own, another = [(await merchant.post("/v1/conversations")).json() for _ in range(2)]
    staff, former = [(await merchant.post("/v1/staff", json={"name": n})).json() for n in "AB"]
    (await merchant.delete("/v1/staff/B")).raise_for_status()
    tokens = {
        "nobody": None,
        "own token": own["token"],
        "another's token": another["token"],
        "staff key": staff["key"],
        "revoked staff key": former["key"],
        "scrape token": "scrape-token",
        "merchant": KEY,
    }

    async def callers_of(route):
        method, path = route.replace("{conversation_id}", own["id"]).split()
        path = re.sub(r"\{\w+\}", "1", path)
        body = None if method == "GET" else {"message_id": "m", "text": "你好"}
        body = {} if path in ("/bridge/session", "/demo/session") else body
        return {
            caller
            for caller, token in tokens.items()
            if lets_in(await visitor(services, token=token).request(method, path, json=body))
        }

    assert {route: await callers_of(route) for route in ROUTES} == ROUTES
