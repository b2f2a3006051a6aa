import re
import shutil

from shop.files.folder import DEMO
from tests.support.servers import KEY, bearer
from tests.support.visitors import visitor


async def members_quote(client):
    chat = (await client.post("/demo/member", json={"product_id": "SKU_88921"})).json()
    turn = await client.post(
        f"/v1/conversations/{chat['id']}/messages",
        json={"message_id": "m", "text": "L码多少钱"},
        headers=bearer(chat["token"]),
    )
    return turn.json()["quote"]


async def test_looking_redeems_nothing_and_paying_twice_is_one_paid_order(services):
    client = visitor(services)
    quote = await members_quote(client)
    assert "¥398.05" in (await client.get(quote["checkout_url"])).text
    assert (await services.orders.verify(quote["token"])).total == 39805

    for _ in range(2):
        paid = await client.post(quote["checkout_url"], follow_redirects=True)
        assert "支付成功" in paid.text
    buyer_id = (await services.orders.issued(quote["id"])).buyer_id
    order, *samples = await services.orders.of_buyer(buyer_id)
    assert [each.status for each in samples] == ["paid", "shipped", "delivered"]
    assert (order.status, order.total) == ("paid", 39805)
    assert order.id in paid.text


async def test_an_expired_or_unknown_quote_is_explained(services, clock):
    client = visitor(services)
    url = (await members_quote(client))["checkout_url"]
    clock.advance(minutes=16)
    for answer in (await client.get(url), await client.post(url)):
        assert (answer.status_code, "报价已过期" in answer.text) == (409, True)
    assert (await client.get("/demo/checkout/none")).status_code == 404


async def test_a_visitor_cannot_choose_or_share_a_buyer(services):
    client = visitor(services)
    assert (await client.post("/demo/member", json={"buyer_id": "u42"})).status_code == 422
    issued = [await services.orders.issued((await members_quote(client))["id"]) for _ in range(2)]
    assert issued[0].buyer_id != issued[1].buyer_id


async def test_every_product_has_a_picture_and_a_page_in_english(services, demo_shop):
    client = visitor(services)
    home = (await client.get("/?language=en")).text
    links = set(re.findall(r'href="(/demo/products/[^"]+)"', home))
    assert len(links) == len(demo_shop.products)
    for product in demo_shop.products.values():
        assert (await client.get(product.image)).is_success
    for path in ("/", "/demo/orders", "/demo/sign-in", *links):
        page = (await client.get(path)).raise_for_status().text
        assert set(re.findall("[一-鿿]+", re.sub('data-variant=".*?"', "", page))) == {"中文"}, path
    assert (await client.get("/demo/products/none")).status_code == 404
    assert "¥419.00" in home
    assert "¥398.05" in (await client.get("/?member=1")).text


async def test_checkout_shows_the_deposit_the_gift_and_open_shipping_as_the_chat_did(
    talk, services
):
    client = visitor(services)
    open_fee = (await (await talk()).say("我要一双袜子")).quote
    assert "视收货地址而定" in (await client.get(open_fee.checkout_url)).text

    quote = (await (await talk()).say("我要一件L码羽绒服和两瓶面霜")).quote
    page = (await client.get(quote.checkout_url)).text
    assert f"模拟支付 ¥{quote.presale.due_now / 100:.2f}" in page
    assert quote.gifts[0].name in page
    for query, heading in (("", "定金已付"), ("", "定金已付"), ("?balance=1", "支付成功")):
        paid = await client.post(quote.checkout_url + query, follow_redirects=True)
        assert heading in paid.text


async def test_a_member_is_known_only_by_their_cookie_until_they_sign_out(services):
    client = visitor(services)
    forged = await client.post("/demo/session", json={}, headers={"Cookie": "demo_member=u42"})
    assert forged.status_code == 401
    signed_in = await client.post("/demo/sign-in?return_to=https://elsewhere.example/demo/orders")
    assert signed_in.headers["location"] == "/demo/orders"
    assert (await client.post("/demo/session", json={})).status_code == 201
    await client.post("/demo/sign-out")
    assert (await client.post("/demo/session", json={})).status_code == 401


async def test_a_copy_of_the_demo_is_a_real_shop(wire, tmp_path):
    services = await wire(api_key=KEY)
    services.settings.shop = shutil.copytree(DEMO, tmp_path / "copy")
    assert services.shops.current.profile.demo
    client = visitor(services, token=KEY)
    quote = await client.post("/v1/quotes", json={"lines": [{"product_id": "SKU_88921"}]})
    for path in ("/demo/member", "/demo/payouts/1", quote.json()["checkout_url"]):
        assert (await client.post(path, json={})).json()["type"].endswith(":not-found")
    assert "http://shop.test/widget.js" in (await client.get("/")).text


async def test_a_guest_can_ask_about_an_order_the_moment_it_is_paid(talk, services):
    shopper = await talk()
    await visitor(services).post((await shopper.say("我要一双袜子")).quote.checkout_url)
    assert "已付款" in (await shopper.say("我的订单到哪了")).reply.text
