"""The main job, over real HTTP, on both stores, with two workers."""

from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest

from tests.support.programs import redis_server
from tests.support.servers import bearer, serving

pytestmark = pytest.mark.slow
JACKET = "SKU_88921"
NOBODY = {"Authorization": ""}
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module", params=["sqlite", "redis"])
def api(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    if request.param == "sqlite":
        with serving(folder, workers=2) as api:
            yield api
    else:
        with redis_server(folder) as redis, serving(folder, redis_url=redis.url, workers=2) as api:
            yield api


def test_the_demo_prices(api):
    guest = api.post("/v1/conversations", json={"product_id": JACKET}, headers=NOBODY).json()
    turn = api.say(guest, "到手多少", as_shopper=True).json()
    assert (turn["status"], turn["intent"], turn["quote"]["total"]) == ("answered", "price", 41900)
    assert "¥419.00" in turn["reply"]["text"]
    assert not {"arm", "trace"} & turn.keys()

    api.put("/v1/buyers/member", json={"tags": ["88vip"]}).raise_for_status()
    member = api.open_chat(product_id=JACKET, buyer_id="member")
    turns = [api.say(member, text).json() for text in ("这件多少钱", "两件")]
    assert [turn["quote"]["total"] for turn in turns] == [39805, 77710]
    assert turns[0]["trace"] == {
        "ran": ["service", "pricing", "copywriter"],
        "reused": [],
        "reader": "local",
        "commands": [{"do": "price"}],
    }


def test_a_stock_library_verifies_the_token_from_the_jwks_alone(api):
    quote = api.say(api.open_chat(product_id=JACKET), "多少钱").json()["quote"]
    keys = jwt.PyJWKSet.from_dict(api.get("/.well-known/jwks.json", headers=NOBODY).json())
    key = keys[jwt.get_unverified_header(quote["token"])["kid"]]
    claims = jwt.decode(quote["token"], key, algorithms=["EdDSA"], options={"require": ["exp"]})
    assert (claims["total"], claims["currency"]) == (41900, "CNY")


def test_six_copies_at_once_give_one_turn(api):
    chat = api.open_chat(product_id=JACKET)
    with ThreadPoolExecutor(6) as pool:
        turns = list(pool.map(lambda _: api.say(chat, "多少钱", "same").json(), range(6)))
    assert turns == [turns[0]] * 6
    messages = api.get(f"/v1/conversations/{chat['id']}").json()["messages"]
    assert [(m["id"], m["author"]) for m in messages] == [(1, "shopper"), (2, "ai")]
    assert api.say(chat, "别的", "same").json()["type"].endswith(":message-id-reused")


def test_a_token_opens_its_own_conversation_only(api):
    mine, theirs = api.open_chat(), api.open_chat()
    token = bearer(mine["token"])
    assert api.get(f"/v1/conversations/{mine['id']}", headers=token).status_code == 200
    assert api.get(f"/v1/conversations/{mine['id']}", headers=NOBODY).status_code == 401
    other = api.get(f"/v1/conversations/{theirs['id']}", headers=token)
    assert (other.status_code, other.json()) == (404, api.get("/v1/conversations/none").json())
    assert api.say(theirs | {"token": mine["token"]}, "你好", as_shopper=True).status_code == 404
    assert api.post("/v1/conversations", json={"buyer_id": "x"}, headers=token).status_code == 403


def test_staff_take_over_and_hand_back(api):
    chat = api.open_chat(product_id=JACKET)
    for owner, status in [("staff", "with_staff"), ("ai", "answered")]:
        api.put(f"/v1/conversations/{chat['id']}/owner", json={"owner": owner}).raise_for_status()
        assert api.say(chat, "多少钱").json()["status"] == status


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        pytest.param(b'{"message_id": "m", "text": "%s"}' % (b"x" * 2001), 422, "2000", id="long"),
        pytest.param(b'{"text": "%s"}' % (b"x" * 70_000), 413, "65,536 bytes", id="large"),
        pytest.param(b"[" * 5000, 400, "recursion", id="deep"),
        (b'{"message_id": "m", "text": " \\u200b\\n"}', 422, "empty"),
        (b'{"text": "hi"}', 422, "message_id"),
        (b'{"message_id": "m", "text": ', 400, "JSON"),
        (b'{"message_id": "m", "text": "\\ud800"}', 400, "Unicode"),
        (b'{"message_id": "m", "text": "\xff"}', 400, "Unicode"),
    ],
)
def test_bad_input_is_refused_by_name_and_not_stored(api, body, status, cause):
    path = f"/v1/conversations/{api.open_chat()['id']}"
    response = api.post(f"{path}/messages", content=body, headers=JSON)
    assert response.status_code == response.json()["status"] == status
    assert response.headers["content-type"] == "application/problem+json"
    assert cause in response.json()["detail"]
    assert api.get(path).json()["messages"] == []


def test_a_body_of_unstated_length_is_limited_too(api):
    response = api.post("/v1/conversations", content=iter([b" " * 40_000] * 2), headers=JSON)
    assert response.status_code == 413


def test_health_openapi_and_compliance(api):
    assert api.get("/healthz", headers=NOBODY).json() == {"status": "ok"}
    assert "/v1/conversations" in api.get("/openapi.json", headers=NOBODY).json()["paths"]
    review = api.post("/v1/compliance/check", json={"text": "😀𠮷顶级"}).json()
    assert review["verdict"] == "block"
    assert [(finding["start"], finding["end"]) for finding in review["findings"]] == [(2, 4)]
