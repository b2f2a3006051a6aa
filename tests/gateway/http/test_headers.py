import pytest
from pydantic import ValidationError

from gateway.settings import Settings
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
