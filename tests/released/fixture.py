"""Run this module once per stored format, to keep a small shop as that format stored it."""

import asyncio
import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from blackboard.opening import FORMAT
from gateway.settings import Settings
from gateway.tools.backups import back_up
from gateway.tools.sandbox import Shopper
from gateway.wiring import open_services
from shop.files.folder import DEMO, read_folder
from shop.keys.keyring import FILE, Ring, SigningKey
from shop.orders import Report

WHEN = datetime(2027, 3, 10, 6, 0, tzinfo=UTC)
CENTURY = 36_500  # days: a fixture must not expire
PUBLISHED_KEY = SigningKey(  # the example of RFC 8037, so that the fixture holds no secret
    kid="kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k",
    x="11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo",
    d="nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A",
    signs_from=WHEN,
)
TALK = {
    "member": ["冲锋衣多少钱", "WELCOME20"],
    "haggler": ["冲锋衣多少钱", "便宜点吧"],
    "planner": ["想买台3000元以内安静的洗衣机，送到杭州"],
    "waiting": ["转人工"],
}


async def fill(settings, shop):
    async with open_services(settings, lambda: WHEN, publish=shop) as services:
        turns = {}
        for buyer, texts in TALK.items():
            tags = ["88vip"] if buyer == "member" else []
            shopper = await Shopper.arrive(services, buyer_id=buyer, tags=tags)
            turns[buyer] = [await shopper.say(text) for text in texts]
        await services.orders.redeem("order-1", turns.member[-1].quote.token)
        await services.orders.update("order-1", Report(status="paid"))
        await services.shops.patch_product("SKU_88922", price=18900)
        await services.background.drain()


def main():
    folder = Path(__file__).with_name(f"format-{FORMAT}")
    shutil.copytree(DEMO, folder / "shop")  # refuses to overwrite a released fixture
    with TemporaryDirectory() as scratch:
        settings = Settings.model_construct(data=Path(scratch))
        ring = Ring(buyer_secret="not a secret " * 3, keys=(PUBLISHED_KEY,))
        (settings.data / FILE).write_text(ring.model_dump_json())
        asyncio.run(fill(settings, read_folder(folder / "shop").shop))
        (settings.data / "api-key").unlink()
        with closing(sqlite3.connect(settings.data / "store.sqlite")) as db:
            for table in ("records", "indexes"):
                db.execute(
                    f"UPDATE {table} SET expires = expires + ? WHERE expires < 1e15",
                    [CENTURY * 864e5],
                )
            db.commit()
            db.execute("VACUUM")
        asyncio.run(back_up(settings, folder / "shop.backup"))
        store = (settings.data / "store.sqlite").read_bytes()
        (folder / "store.sqlite.gz").write_bytes(gzip.compress(store))


if __name__ == "__main__":
    main()
