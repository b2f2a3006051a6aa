"""Stores this folder's shop with one order. It is run by the first release, from its own tree."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from gateway.settings import Settings
from gateway.tools.backups import back_up
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.files.folder import read_folder
from shop.keys.keyring import FILE, Ring
from shop.orders import Report
from tests.released.fixture import PUBLISHED_KEY, WHEN

HERE = Path(__file__).parent


async def record(settings):
    async with open_services(settings, lambda: WHEN, read_folder(HERE / "shop").shop) as services:
        ann = await Shopper.arrive(services, buyer_id="ann", product_id="pot")
        await ann.say("How much is it?")
        await services.orders.redeem("order-1", (await ann.say("NEW20")).quote["token"])
        await services.orders.update("order-1", Report(status="paid"))
        await services.background.drain()
    await back_up(settings, HERE / "shop.backup")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        ring = Ring(buyer_secret="not a secret " * 3, keys=(PUBLISHED_KEY,))
        (Path(scratch) / FILE).write_text(ring.model_dump_json())
        asyncio.run(record(Settings.model_construct(data=Path(scratch))))
