"""A shop of the first release, some of whose offers are now refused or read differently."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from gateway.settings import Settings
from gateway.tools.backups import restore
from gateway.wiring import open_services
from shop.buyers import Buyer
from shop.files.folder import read_folder
from shop.live.describe import paused_offers
from shop.model.cart import Cart, CartLine
from tests.released.fixture import WHEN

FIXTURE = Path(__file__).with_name("misread-offers")
UNHARMED = {"pot": 15300, "tray": 3600}
FULL_PRICE = {"mug": 6000, "tea": 3000, "cup": 3600}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURE / "shop", tmp_path / "shop")


@pytest.fixture
async def settings(tmp_path, store_url):
    settings = Settings(data=tmp_path / "data", redis_url=store_url)
    await restore(settings, FIXTURE / "shop.backup")
    return settings


def reword(folder, old, new):
    file = folder / "promotions.yaml"
    file.write_text(file.read_text().replace(old, new))
    return read_folder(folder).shop


async def price(services, product, quantity, buyer=None, codes=()):
    cart = Cart(lines=(CartLine(product_id=product, quantity=quantity),), codes=codes)
    return (await services.quoting.issue_now(cart, buyer, WHEN)).total


async def prices_of_three(services):
    return {each: await price(services, each, 3) for each in (*UNHARMED, *FULL_PRICE)}


async def paused(services):
    found = paused_offers(await services.shops.fresh(), await services.shops.status())
    return {each.name: each for each in found}


async def test_the_store_alone_serves_no_misreading(settings):
    async with open_services(settings, lambda: WHEN) as services:
        assert await prices_of_three(services) == UNHARMED | FULL_PRICE
        assert {each.reason for each in (await paused(services)).values()} == {"unchecked"}


async def test_a_folder_with_an_error_still_settles_the_wordings(settings, folder):
    reword(folder, "70% off", "90% off")
    (folder / "faq.csv").write_text("nonsense")
    reading = read_folder(folder)
    assert reading.errors
    async with open_services(settings, lambda: WHEN) as services:
        await services.shops.recheck(reading.promotions)
        assert await prices_of_three(services) == UNHARMED | FULL_PRICE
        assert {each.reason for each in (await paused(services)).values()} == {
            "ambiguous",
            "reread",
        }


async def test_offers_stay_paused_until_they_are_confirmed_or_reworded(settings, folder):
    async with open_services(settings, lambda: WHEN, read_folder(folder).shop) as services:
        assert (await services.shops.status()).waiting is None
        await services.shops.publish(reword(folder, "NEW20", "new-20"))
        assert await prices_of_three(services) == UNHARMED | FULL_PRICE
        assert await price(services, "mug", 1, Buyer(id="ann"), ("NEW20",)) == 2000
        assert await price(services, "mug", 1, Buyer(id="bo"), ("NEW20",)) == 1800

        offers = await paused(services)
        assert offers["Mug deal"].reason == "reread"
        assert [(cut.product_id, cut.after) for cut in offers["5 off every 2"].cuts] == [("tea", 0)]
        for name in ("Mug deal", "Cup deal", "Mug deal"):
            await services.shops.confirm(offers[name].id)
        await services.shops.publish(reword(folder, "5 off every 2", "$5 off every 2 items"))
        assert not await paused(services)
        assert await prices_of_three(services) == UNHARMED | {"mug": 5400, "tea": 2500, "cup": 3400}
        assert await price(services, "mug", 1) == 2000


@pytest.mark.parametrize("store_url", [None])
def test_a_blanket_confirmation_brings_back_no_refused_reading(settings, folder):
    def publish(*flags):
        places = ["--shop", str(folder), "--data", str(settings.data)]
        return CliRunner().invoke(app, ["publish", *places, *flags])

    first, confirmed = publish(), publish("--confirm").output
    assert (first.exit_code, "Mug deal is paused" in first.output) == (0, True)
    assert ("Mug deal" in confirmed, "5 off every 2 is paused" in confirmed) == (False, True)
    assert "Cup deal" not in publish("--resume", "Cup deal").output


async def test_the_folder_starts_on_a_fresh_store(folder, wire):
    services = await wire(read_folder(folder).shop)
    assert await price(services, "tea", 3) == 3000
    assert (await paused(services))["5 off every 2"].id is None


def test_check_says_what_is_paused(folder):
    report = json.loads(CliRunner().invoke(app, ["check", str(folder), "--json"]).stdout)
    assert report["errors"] == []
    assert "promotions.yaml:2: the offer 5 off every 2 is paused" in "".join(report["warnings"])
    assert "tray default: $40.00 -> $12.00, with Clearance" in report["under_half_price_or_cost"]
