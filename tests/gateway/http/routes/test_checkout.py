"""Quotes, orders, products and the shop's brakes, over HTTP on two workers."""

import re
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import jwt
import pytest

from tests.support.programs import redis_server
from tests.support.servers import COMMAND, bearer, clean_environment, serving

pytestmark = pytest.mark.slow

JACKET = "SKU_88921"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("sqlite"), workers=2) as client:
        yield client


@pytest.fixture(scope="module")
def redis_api(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    with redis_server(folder) as redis, serving(folder, redis_url=redis.url, workers=2) as client:
        yield client


def fresh_id():
    return f"杯/{uuid4().hex}"


def new_product(api, stock=5):
    product_id = fresh_id()
    listing = {"title": "马克杯", "variants": [{"price": 6000, "stock": stock}]}
    api.put(f"/v1/products/{product_id}", json=listing).raise_for_status()
    return product_id


def stock_of(api, product_id):
    return api.get(f"/v1/products/{product_id}").json()["variants"][0]["stock"]


def ask(api, product_id, **terms):
    return api.post("/v1/quotes", json={"lines": [{"product_id": product_id}], **terms})


def redeem(api, quote, order_id=None, **more):
    body = {"order_id": order_id or fresh_id(), "quote_token": quote["token"], **more}
    return api.post("/v1/orders", json=body)


def verify(api, quote):
    return api.post("/v1/quotes/verify", json={"token": quote["token"]})


def refusal(answer):
    return answer.status_code, answer.json().get("type", "").rpartition(":")[2]


@pytest.mark.parametrize("server", ["api", "redis_api"])
@pytest.mark.parametrize("prize", ["coupon-spent", "out-of-stock"])
def test_twenty_checkouts_race_and_the_losers_change_nothing(request, server, prize):
    api = request.getfixturevalue(server)
    stock, codes = (1, []) if prize == "out-of-stock" else (30, ["WELCOME20"])
    product_id, buyer_id = new_product(api, stock), fresh_id()
    quotes = [ask(api, product_id, buyer_id=buyer_id, codes=codes).json() for _ in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda quote: redeem(api, quote, quote["id"]), quotes))

    assert Counter(map(refusal, answers)) == {(201, ""): 1, (409, prize): 19}
    assert stock_of(api, product_id) == stock - 1
    for quote, answer in zip(quotes, answers, strict=True):
        won = answer.is_success
        assert api.get(f"/v1/orders/{quote['id']}").status_code == (200 if won else 404)
        assert verify(api, quote).status_code == (422 if won else 200)


def test_each_refusal_has_its_status(api):
    product_id, order_id = new_product(api), fresh_id()
    answer = ask(api, product_id, buyer_id="ann")
    quote, other = answer.json(), ask(api, product_id).json()
    assert answer.status_code == 201
    assert api.get(f"/v1/quotes/{quote['id']}").json() == verify(api, quote).json() == quote
    forged = {"token": quote["token"][:-6] + "AAAAAA"}

    assert refusal(verify(api, forged)) == refusal(redeem(api, forged)) == (422, "forged-quote")
    assert refusal(redeem(api, quote, buyer_id="bob")) == (409, "another-buyers-quote")
    first, again = redeem(api, quote, order_id), redeem(api, quote, order_id)
    assert (first.status_code, again.status_code, again.json()) == (201, 201, first.json())
    assert not first.json().keys() & {"spends", "as_of"}
    assert refusal(redeem(api, quote)) == (409, "quote-spent")
    assert refusal(redeem(api, other, order_id)) == (409, "order-id-taken")
    assert refusal(api.get("/v1/quotes/none")) == (404, "unknown-quote")
    assert refusal(ask(api, "none")) == (422, "unknown-product")
    assert refusal(api.put("/v1/orders/none", json={"status": "paid"})) == (404, "unknown-order")
    assert api.put(f"/v1/orders/{order_id}", json={"status": "pending"}).status_code == 422
    assert api.put(f"/v1/orders/{order_id}", json={"status": "cancelled"}).status_code == 200
    assert stock_of(api, product_id) == 5


def test_a_code_used_elsewhere_is_not_given_again(api):
    buyer_id = fresh_id()
    terms = {"buyer_id": buyer_id, "codes": ["WELCOME20"]}
    assert ask(api, JACKET, **terms).json()["total"] == 39900
    sale = {"status": "paid", "lines": [{"product_id": JACKET}], **terms}
    api.put(f"/v1/orders/{fresh_id()}", json=sale).raise_for_status()
    assert ask(api, JACKET, **terms).json()["total"] == 41900


def test_recovering_from_a_mistyped_price(api):
    product_id = new_product(api)
    path, named = f"/v1/products/{product_id}", {"product_ids": [product_id, "typo"]}
    api.patch(path, json={"price": 60}).raise_for_status()
    cheap = ask(api, product_id).json()
    assert cheap["lines"][0]["paid"] == 60

    assert api.post("/v1/shop/pause", json=named).json()["unknown"] == ["typo"]
    assert refusal(ask(api, product_id)) == (409, "quoting-paused")
    api.patch(path, json={"price": 6000}).raise_for_status()
    api.post("/v1/shop/revoke", json=named).raise_for_status()
    api.post("/v1/shop/resume", json={}).raise_for_status()

    assert refusal(verify(api, cheap)) == (422, "quote-revoked")
    assert refusal(redeem(api, cheap)) == (409, "quote-revoked")
    assert redeem(api, ask(api, product_id).json()).json()["lines"][0]["paid"] == 6000


def test_products_are_edited_by_api(api):
    product_id = new_product(api)
    path = f"/v1/products/{product_id}"
    listing = api.get(f"/v1/products/{JACKET}").json()
    assert (
        api.put(path, json=listing).json() == api.get(path).json() == listing | {"id": product_id}
    )
    figures = {"items": [{"product_id": product_id, "stock": 0}]}
    assert api.put("/v1/stock", json=figures).status_code == 204
    assert refusal(ask(api, product_id)) == (409, "out-of-stock")
    for bad in ({}, {"price": 19.99}, {"price": "100"}, {"stock": -1}):
        assert api.patch(path, json=bad).status_code == 422
    assert api.patch(path, json={"stock": 1, "variant_id": "none"}).status_code == 404
    assert api.put(path, json=listing | {"url": "javascript:go()"}).status_code == 422
    backwards = {"price": 1, "starts_at": "2030-02-01T00:00Z", "ends_at": "2030-01-01T00:00Z"}
    refused = api.put(path, json=listing | {"variants": [{"price": 9, "sale": backwards}]})
    assert "ends before it starts" in refused.json()["detail"]
    assert (api.delete(path).status_code, api.get(path).status_code) == (204, 404)


def test_an_articles_id_may_hold_a_slash(api):
    path, article = "/v1/articles/help%2Fwrap", {"questions": ["Gift wrap?"], "answer": "Yes."}
    assert (api.put(path, json=article).status_code, api.delete(path).status_code) == (204, 204)


def test_an_article_is_limited_only_to_goods_that_the_shop_has(api):
    path, article = "/v1/articles/care", {"questions": ["Washable?"], "answer": "By hand."}
    category = api.get(f"/v1/products/{JACKET}").json()["category"]
    limits = {"products": [JACKET], "categories": [category]}
    assert api.put(path, json=article | limits).status_code == 204
    for field, kind in (("products", "product"), ("categories", "category")):
        refused = api.put(path, json=article | {field: ["kites"]})
        assert refused.status_code == 404
        assert f"no {kind} 'kites'" in refused.json()["detail"]
    api.delete(path)


def test_a_listing_keeps_its_short_name_default_and_backorder(api):
    path, waiting = "/v1/products/kite", {"id": "S", "price": 5, "stock": 0, "backorder": True}
    large = {"id": "L", "price": 6, "default": True}
    api.put(path, json={"title": "Box kite", "short_name": "Kite", "variants": [waiting, large]})

    def variants():
        return [
            (v["default"], v["backorder"], v["stock"]) for v in api.get(path).json()["variants"]
        ]

    assert api.get(path).json()["short_name"] == "Kite"
    assert variants() == [(False, True, None), (True, False, None)]
    api.patch(path, json={"variant_id": "S", "stock": 4})
    assert variants()[0] == (False, False, 4)
    twice = {"title": "Kite", "variants": [large, large | {"id": "M"}]}
    assert "only one variant" in api.put(path, json=twice).json()["detail"]
    api.delete(path)


def test_rotating_keys_reaches_the_workers_and_voids_no_quote(api):
    old = ask(api, JACKET).json()
    rotate = [COMMAND, "keys", "rotate", "--data", api.log.parent / "data"]
    subprocess.run(rotate, env=clean_environment(), check=True)
    new = ask(api, JACKET).json()
    keys = jwt.PyJWKSet.from_dict(api.get("/.well-known/jwks.json").json())
    for quote, key in zip((new, old), keys.keys, strict=True):
        assert jwt.decode(quote["token"], key, algorithms=["EdDSA"])["total"] == 41900
        assert redeem(api, quote).status_code == 201


def test_a_shopper_can_call_none_of_it(api):
    shopper = bearer(api.open_chat()["token"])
    ours = re.compile("/v1/(quotes|orders|products|stock|articles|shop)")
    paths = api.get("/openapi.json").json()["paths"]
    answers = [
        api.request(method, path, headers=shopper, json={}).status_code
        for path in filter(ours.match, paths)
        for method in paths[path]
    ]
    assert set(answers) == {403}


def test_null_means_that_an_optional_field_is_absent(api):
    buyer, order_id = f"/v1/buyers/{uuid4().hex}", fresh_id()
    api.put(buyer, json={"tags": [], "coupons": ["WELCOME20"]})
    assert api.put(buyer, json={"tags": ["a"], "coupons": None}).json()["coupons"] == ["WELCOME20"]
    lines = [{"product_id": JACKET, "variant_id": None, "quantity": None}]
    quote = ask(api, JACKET, lines=lines, codes=None, destination=None).json()
    redeem(api, quote, order_id).raise_for_status()
    report = {"status": "paid", "returned": None, "lines": None, "codes": None}
    assert api.put(f"/v1/orders/{order_id}", json=report).json()["status"] == "paid"


@pytest.mark.parametrize(
    ("place", "refusal"),
    [
        ("浙江省杭州市西湖区文三路1号", ""),
        (" Shanghai ", ""),
        ("", ""),
        ({"country": "cn"}, ""),
        ("us", "does not deliver to US"),
        ("Canada", "does not deliver to CA"),
        ("New Mexico", "does not deliver to New Mexico"),
        ("Atlantis", "an object with country?, province?, city?"),
    ],
)
def test_a_destination_is_an_object_or_a_name(api, place, refusal):
    answer = ask(api, JACKET, destination=place)
    assert answer.status_code == (422 if refusal else 201)
    assert refusal in answer.text


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"returned": 1}, "send a list of objects with product_id, variant_id?, quantity"),
        ({"returned": ["a"]}, "send an object with product_id, variant_id?, quantity"),
        ({"returned_units": 1}, "tracking?, promised_date?"),
        ({"lines": [{"product_id": "a", "price": 1}]}, "variant_id?, quantity?, paid?"),
        ({"codes": "WELCOME20"}, "codes: send a list"),
    ],
)
def test_a_wrong_shape_is_refused_with_the_right_one(api, fields, advice):
    assert advice in api.put("/v1/orders/o", json={"status": "paid"} | fields).json()["detail"]


def test_a_list_whose_items_are_wrong_is_not_called_empty(api):
    refused = ask(api, JACKET, lines=[{"product_id": JACKET, "quantity": "two"}]).json()
    assert [each["field"] for each in refused["errors"]] == ["lines.0.quantity"]


def test_tags_and_coupons_that_the_shop_does_not_know_are_kept_and_named(api):
    coupons = ["beauty-coupon", "welcome 20", "next-month", "shop-30"]
    told = api.put("/v1/buyers/early", json={"tags": ["88VIP", "88vlp"], "coupons": coupons}).json()
    assert told["unknown_tags"] == ["88vlp"]
    assert told["unknown_coupons"] == ["next-month", "shop-30"]  # an offer for all is no coupon
    assert api.get("/v1/buyers/early").json()["coupons"] == coupons
    assert ask(api, JACKET, buyer_id="early").json()["total"] == 37905
