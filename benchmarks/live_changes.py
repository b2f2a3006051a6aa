"""What a change to a large shop costs the worker that makes it, and one that catches up.

The baseline stores the shop as one value, which every change rewrites and every worker rereads.
"""

import argparse
import asyncio
import time
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from blackboard.changes import Changes
from blackboard.keys import Key
from blackboard.opening import open_store
from blackboard.store import Store
from shop.live import LiveShop, StockUpdate
from shop.model.catalog import Product, Variant
from shop.model.profile import Profile
from shop.model.shop import Shop

_SIZES = ("S", "M", "L", "XL")
_WHOLE = Key(0, "whole")


def large_shop(variants: int) -> Shop:
    random = Random(1)

    def words(length: int) -> str:
        return "".join(chr(random.randrange(0x4E00, 0x5200)) for _ in range(length))

    def product(n: int) -> Product:
        price = random.randrange(1000, 90000)
        sizes = (Variant(size, price, f"{n}-{size}", {"尺码": size}, 50) for size in _SIZES)
        return Product(f"P{n}", words(16), tuple(sizes), words(80))

    products = map(product, range(variants // len(_SIZES)))
    profile = Profile(id="large", name="Large", currency="CNY")
    return Shop(profile=profile, products={each.id: each for each in products})


async def cost(job: Awaitable[object]) -> tuple[float, float]:
    """CPU milliseconds in all, and the most that passed without the event loop turning."""
    start = last = time.process_time()
    task, stall = asyncio.ensure_future(job), 0.0
    while not task.done():
        await asyncio.wait([task], timeout=0.005)
        stall, last = max(stall, time.process_time() - last), time.process_time()
    task.result()
    return (last - start) * 1000, stall * 1000


async def measure(store: Store, variants: int) -> None:
    shop, writer, reader = large_shop(variants), LiveShop(store), LiveShop(store)
    edited = shop.products | {"P7": replace(shop.products["P7"], title="改名")}
    figures = [StockUpdate(product_id, "M", 9) for product_id in list(shop.products)[:1000]]

    async def row(name: str, write: Awaitable[object], read: Awaitable[object]) -> None:
        (written, _), (caught_up, stall) = await cost(write), await cost(read)
        print(f"| {name} | {written:,.1f} | {caught_up:,.1f} | {stall:,.1f} |")

    async def write_whole() -> None:
        changes = Changes(_WHOLE.tag)
        changes.put(_WHOLE, shop.model_dump_json())
        await store.commit(changes)

    async def read_whole() -> None:
        Shop.model_validate_json(str((await store.get(_WHOLE)).value))

    print(f"{variants:,} variants on {store.description}; CPU milliseconds")
    print("| change | to write | to catch up | longest stall in catching up |\n|---|---|---|---|")
    await row("first publication", writer.publish(shop), reader.fresh())
    await row("the same folder again", writer.publish(shop), reader.fresh())
    await row("one price", writer.patch_product("P9", price=100_000), reader.fresh())
    await row("1,000 stock figures", writer.set_stock(figures), reader.fresh())
    changed = shop.model_copy(update={"products": edited})
    await row("one row of the folder", writer.publish(changed), reader.fresh())
    await row("baseline: any change, as one value", write_whole(), read_whole())


async def run(variants: int) -> None:
    with TemporaryDirectory() as data:
        store = await open_store(Path(data), None)
        await measure(store, variants)
        await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", type=int, default=100_000)
    asyncio.run(run(parser.parse_args().variants))


if __name__ == "__main__":
    main()
