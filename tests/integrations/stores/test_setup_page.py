import httpx2

from gateway.settings import Settings
from gateway.setup.app import Setup, setup_app
from shop.files.folder import read_folder
from tests.support.servers import bearer


async def test_the_set_up_page_connects_a_store(hosted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scratch").mkdir()
    setup = Setup(Settings(shop="shop"), tmp_path / "scratch", finish=lambda: None)
    page = httpx2.AsyncClient(
        transport=httpx2.ASGITransport(setup_app(setup)), base_url="http://s.test"
    )
    page.headers = bearer(
        (await page.post("/setup/session", headers=bearer(setup.link_key))).json()
    )
    login = {k: v for k, v in hosted.settings().items() if k.startswith(("bridge", "public"))}

    unencrypted = await page.post("/setup/store", json=login | {"public_url": "http://chat.test"})
    assert unencrypted.json()["errors"][0]["field"] == "public_url"
    assert (await page.post("/setup/store", json=login | {"bridge_secret": "x"})).status_code == 422
    reading = (await page.post("/setup/store", json=login)).json()
    assert (reading["products"], reading["currency"]) == (3, "USD")
    assert not (tmp_path / "shop").exists()

    assert (await page.post("/setup/shop", json=reading["form"])).json()["connected"]
    shop = read_folder(tmp_path / "shop").shop
    assert (len(shop.products), shop.store.imported) == (3, True)
    assert shop.profile.checkout_url.endswith("/checkout/{quote_id}")
    assert Settings(_env_file=".env").bridge == hosted.name
