"""Schemathesis sends good and bad requests to every route of a real server, on both stores."""

from contextlib import ExitStack, suppress
from itertools import count
from pprint import pformat

import pytest
import requests
import schemathesis
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from gateway.http.app import create_app
from gateway.http.routes import demo, pages
from gateway.settings import Settings
from tests.fuzz.effort import tries
from tests.support.programs import redis_server, wait_until
from tests.support.servers import KEY, bearer, serving

pytestmark = pytest.mark.slow

JACKET = "SKU_88921"
LATE = {"lines": [{"product_id": JACKET, "paid": 49900}], "promised_date": "2025-01-01"}
TRUTHFUL = [status_code_conformance, content_type_conformance, response_schema_conformance]
PARTS = ("path_parameters", "query", "headers", "body")
NEW = {  # the ids that these want unused
    "POST /v1/conversations/{conversation_id}/messages": ["message_id"],
    "POST /v1/orders": ["order_id"],
    "POST /v1/staff": ["name"],
    "PUT /v1/experiments/{key}": ["key"],
}
_serial = count()


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with ExitStack() as stack:
        redis = stack.enter_context(redis_server(tmp_path_factory.mktemp("redis")))
        yield [
            stack.enter_context(serving(tmp_path_factory.mktemp("shop"), redis_url=url))
            for url in (None, redis.url)
        ]


def stocked(api):
    """Gives the server one of everything, and returns the ids by the names that requests use."""

    def made(method, path, **body):
        return api.request(method, path, json=body).raise_for_status().json()

    def quoted():
        return made("POST", "/v1/quotes", lines=[{"product_id": JACKET}], buyer_id="b1")

    def first(kind):
        def listed():
            found = api.get(f"/v1/desk/{kind}").raise_for_status().json()
            return found[kind] if isinstance(found, dict) else found

        return wait_until(listed)[0]["id"]

    made("PUT", "/v1/buyers/b1", tags=["plus"])
    made("POST", "/v1/orders", order_id="o1", quote_token=quoted()["token"], buyer_id="b1")
    made("PUT", "/v1/orders/o1", status="paid")
    made("PUT", "/v1/experiments/trial", arms=[{"name": n, "kind": "templates"} for n in "ab"])
    made("POST", "/v1/staff", name="clerk")
    chat = api.open_chat(buyer_id="b1", product_id=JACKET)
    turn = api.say(chat, "多少钱").json()
    for text in ("这件能防紫外线吗", "帮我取消订单"):
        api.say(api.open_chat(buyer_id="b1", product_id=JACKET), text)
    api.say(api.open_chat(), "转人工")
    made("PUT", "/v1/orders/o2", status="shipped", carrier="青鸟快递", tracking="1", **LATE)
    claim = made("POST", "/v1/desk/claims", kind="carrier", order_id="o2")
    live = quoted()
    return {
        "conversation_id": chat["id"],
        "version": turn["version"],
        "product_id": JACKET,
        "variant_id": "88921-M",
        "buyer_id": "b1",
        "order_id": "o1",
        "quote_id": live["id"],
        "token": live["token"],
        "quote_token": live["token"],
        "claim_id": claim["id"],
        "key": "trial",
        "arm": "b",
        "name": "clerk",
        "ticket_id": first("tickets"),
        "group_id": first("questions"),
    }


def with_ids(value, ids):
    """A made-up id gets a 404 and no further."""
    if isinstance(value, list):
        return [with_ids(each, ids) for each in value]
    if isinstance(value, dict):
        return {
            name: ids[name] if name in ids and isinstance(each, str | int) else with_ids(each, ids)
            for name, each in value.items()
        }
    return value


def every_operation(monkeypatch):
    """The API's routes and the pages too. What removes or stops something comes last."""
    app = create_app(Settings())
    for router in (demo.catalog.router, demo.account.router, demo.checkout.router):
        app.include_router(router)
    for route in pages.router.routes:
        monkeypatch.setattr(route, "include_in_schema", True)
    schema = schemathesis.openapi.from_dict(app.openapi())
    operations = [found.ok() for found in schema.get_all_operations()]
    ending = ("/pause", "/revoke", "/stop", "/owner")
    return sorted(operations, key=lambda o: (o.method == "delete", o.path.endswith(ending)))


def faults_of(case, api, ids):
    parts = {part: with_ids(getattr(case, part), ids) for part in PARTS}
    if isinstance(parts["query"], dict) and "wait" in parts["query"]:
        parts["query"]["wait"] = 0.01
    case = case.operation.Case(**parts, method=case.method, media_type=case.media_type)
    request = case.as_transport_kwargs(api.url, headers=bearer(KEY))
    # A made-up length is not HTTP, and is refused before it reaches the application.
    request["headers"] = {k: v for k, v in request["headers"].items() if k != "content-length"}
    with requests.Session() as session:
        session.trust_env = False
        with session.request(**request, stream=True, allow_redirects=False, timeout=60) as answer:
            if answer.headers.get("content-type", "").startswith("text/event-stream"):
                return answer.status_code, []
            checks = [not_a_server_error, *TRUTHFUL * (case.path in api.documented)]
            try:
                case.validate_response(answer, checks=checks)
            except FailureGroup as group:
                found = [f"{each.title}: {each.message:.300}" for each in group.exceptions]
                return answer.status_code, [*found, ascii(request)[:1500]]
            return answer.status_code, []


def test_no_request_gets_a_server_error_or_an_undocumented_answer(servers, monkeypatch):
    known = [stocked(api) for api in servers]
    for api in servers:
        api.documented = api.get("/openapi.json").json()["paths"]
    faults, served = {}, set()

    def attempt(real_ids, case):
        for api, ids in zip(servers, known, strict=True):
            fresh = dict.fromkeys(NEW.get(case.operation.label, ()), f"n{next(_serial)}")
            status, found = faults_of(case, api, ids | fresh if real_ids else {})
            if found:
                faults.setdefault((case.operation.label, found[0]), found[-1])
            if status < 400:
                served.add(case.operation.label)

    operations = every_operation(monkeypatch)
    for operation in operations:
        for mode, examples in (GenerationMode.POSITIVE, 5), (GenerationMode.NEGATIVE, 2):
            cases = given(
                st.sampled_from([True, True, True, False]),
                operation.as_strategy(generation_mode=mode),
            )
            with suppress(Unsatisfiable):  # a route that takes nothing has no bad request
                tries(examples, shrink=False)(cases(lambda real, case: attempt(real, case)))()

    assert not faults, pformat(faults, width=200)
    unserved = {operation.label for operation in operations} - served
    assert len(unserved) < len(operations) / 4, "too few requests got past the routes' checks"
    for api in servers:
        assert "Traceback" not in (log := api.log.read_text())
        assert '"level": "error"' not in log
