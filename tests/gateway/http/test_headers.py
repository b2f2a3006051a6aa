import pytest
from pydantic import ValidationError

from gateway.settings import Settings
from tests.support.servers import KEY
from tests.support.visitors import visitor

SHOP = "https://shop.example"


async def test_only_listed_origins_reach_only_shoppers_routes(wire):
    client = visitor(await wire(allowed_origins=SHOP))

    async def allowed(origin, path):
        asking = {"Origin": origin, "Access-Control-Request-Method": "POST"}
        asking["Access-Control-Request-Headers"] = "authorization,content-type"
        answer = await client.options(path, headers=asking)
        return answer.is_success and answer.headers["Access-Control-Allow-Origin"] == origin

    assert await allowed(SHOP, "/v1/conversations/a/messages")
    assert not await allowed(f"{SHOP}.other.example", "/v1/conversations/a/messages")
    assert not await allowed(SHOP, "/v1/quotes")
    refused = await client.post("/v1/conversations", content="x", headers={"Origin": SHOP})
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (415, SHOP)
    assert refused.headers["Cache-Control"] == "no-store"


async def test_pages_load_only_our_scripts_and_only_the_chat_may_be_framed(wire):
    client = visitor(await wire(allowed_origins=SHOP))
    for path, framed_by in [("/", "'none'"), ("/chat", f"'self' {SHOP}")]:
        policy = (await client.get(path)).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';")
        assert policy.endswith(f"frame-ancestors {framed_by}")


async def test_the_merchant_lists_a_site_in_the_console_and_undoes_it(wire):
    services = await wire(allowed_origins=SHOP, api_key=KEY)
    merchant, shopper = visitor(services, token=KEY), visitor(services)

    async def save(site):
        seen = (await merchant.get("/v1/console/shop/form?subject=settings")).json()
        body = {"subject": "settings", "seen": seen, "value": seen | {"sites": [site]}, "key": site}
        return await merchant.post("/v1/console/shop/edits", json=body)

    async def allowed(origin):
        answer = await shopper.get("/v1/greeting", headers={"Origin": origin})
        framers = (await shopper.get("/chat")).headers["Content-Security-Policy"].split()
        return answer.headers.get("Access-Control-Allow-Origin") == origin, origin in framers

    for site in ("*", "*.my.example", "my.example;sandbox", "a@my.example", "ftp://my.example"):
        assert (await save(site)).json()["errors"][0]["field"] == "sites.0"
    mine = "https://www.my.example"
    assert await allowed(mine) == (False, False)
    edit = (await save("WWW.My.example:443/cart?a=1")).json()["edit"]
    assert await allowed(mine) == await allowed(SHOP) == (True, True)
    await merchant.post(f"/v1/console/shop/edits/{edit['id']}/undo", json={})
    assert await allowed(mine) == (False, False)


@pytest.mark.parametrize(
    "written",
    [
        "https://shop.example,http://localhost:3000",
        " HTTPS://Shop.Example:443/  http://localhost:3000 ",
        '["https://shop.example", "http://localhost:3000"]',
    ],
)
def test_origins_are_read_as_people_write_them(monkeypatch, written):
    monkeypatch.setenv("ZHANGGUI_ALLOWED_ORIGINS", written)
    assert Settings().allowed_origins == (SHOP, "http://localhost:3000")


@pytest.mark.parametrize("written", ["shop.example", f"{SHOP}/cart", "https://*.shop.example"])
def test_what_is_no_origin_is_named(written):
    with pytest.raises(ValidationError, match="is not an origin"):
        Settings(allowed_origins=written)
