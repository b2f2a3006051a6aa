"""What the console's lists and edits cost a worker in a large shop: `[PRODUCTS]`."""

import asyncio
import gc
import sys
import time
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2

from benchmarks.live_changes import large_shop
from gateway.settings import Settings
from gateway.wiring import open_services
from shop.files.catalogs.writer import catalog_csv
from shop.model.knowledge import Article
from shop.model.promotions import InstantOff, Offer, Promotions, Scope
from shop.model.shop import Shop
from tests.support.servers import KEY
from tests.support.visitors import visitor

OFFERS = ANSWERS = 2000
EDITS = 20
SHOP = "/v1/console/shop"


def shop_of(products: int) -> Shop:
    """Return a shop with four variants to a product."""
    offers = (
        Offer(
            id=f"o{n}",
            name="官方立减5%",
            rule=InstantOff(rate=500),
            scope=Scope(products=(f"P{n}",)),
        )
        for n in range(OFFERS)
    )
    articles = (Article(questions=(f"问题{n}",), answer="回答" * 50) for n in range(ANSWERS))
    worded = tuple(each.model_copy(update={"wording": each.name}) for each in offers)
    rules = {"promotions": Promotions(offers=worded), "articles": tuple(articles)}
    return large_shop(4 * products).model_copy(update=rules)


async def cpu(request: Awaitable[httpx2.Response]) -> float:
    start = time.process_time()
    (await request).raise_for_status()
    return (time.process_time() - start) * 1000


async def measure(data: Path, products: int) -> None:
    shop = shop_of(products)
    async with open_services(Settings(data=data, api_key=KEY), publish=shop) as services:
        services.warm_up()
        gc.freeze()  # as a worker does
        client = visitor(services, token=KEY)

        async def edit(name: str, variant: dict[str, str]) -> httpx2.Response:
            seen = (await client.get(f"{SHOP}/form?subject=product&id={name}")).json()
            changed = seen["variants"] | {"M": seen["variants"]["M"] | variant}
            body = {"subject": "product", "id": name, "key": name, "seen": seen}
            return await client.post(
                f"{SHOP}/edits", json=body | {"value": seen | {"variants": changed}}
            )

        print(f"{products:,} products, {OFFERS:,} offers and {ANSWERS:,} answers; CPU")
        costs = [await cpu(edit(f"P{n}", {"stock": "7"})) for n in range(EDITS)]
        print(f"  saving a stock figure: {median(costs):,.0f} ms")
        costs = [await cpu(edit(f"P{n}", {"price": "1000"})) for n in range(5)]
        print(f"  saving a price: {median(costs):,.0f} ms")
        limits = {"must": {"floor": "5"}, "opening": "2%", "concessions": "1", "rounds": "3"}
        one = limits | {"products": ["P1"]}
        for name, (subject, key, change) in {
            "the checkout address": ("settings", "", {"checkout_url": "/pay/{quote_id}"}),
            "one product's bargaining limits": ("bargaining", "new", one),
            "limits for the whole shop": ("bargaining", "new", limits),
            "their number of rounds": ("bargaining", "", {"rounds": "4"}),
        }.items():
            seen = (await client.get(f"{SHOP}/form?subject={subject}&id={key}")).json()
            body = {"subject": subject, "id": key, "key": name, "seen": seen}
            saving = client.post(f"{SHOP}/edits", json=body | {"value": (seen or {}) | change})
            print(f"  saving {name}: {await cpu(saving):,.0f} ms")
        risky, costs, unchecked = f"{SHOP}/products?only=risky", [], products
        while unchecked:
            start = time.process_time()
            unchecked = (await client.get(risky)).json()["unchecked"]
            costs.append((time.process_time() - start) * 1000)
        spread = f"{len(costs)} requests, at most {max(costs):,.0f} ms, {sum(costs):,.0f} ms in all"
        print(f"  a worker's first reading for wording risks: {spread}")
        for name, path in {
            "baseline, /healthz": "/healthz",
            "products, last page": f"{SHOP}/products?offset={products - 25}",
            "a search of products": f"{SHOP}/products?q={products - 1}-XL",
            "products with a wording risk": risky,
            "a picker's search": f"{SHOP}/choices?of=products&q=nothing",
            "a picker's categories": f"{SHOP}/choices?of=categories&q=nothing",
            "the calculator's search": "/v1/desk/products?q=nothing",
            "offers": f"{SHOP}/offers",
            "a search of answers": f"{SHOP}/answers?q=1999",
            "history": f"{SHOP}/edits",
        }.items():
            first, *costs = [await cpu(client.get(path)) for _ in range(4)]
            print(f"  {name}: {median(costs):,.0f} ms; the first time, {first:,.0f} ms")
        for words in ("9折", "P7 9折"):
            draft = {"id": "new", "value": {"offer": words}}
            cost = await cpu(client.post(f"{SHOP}/offers/reading", json=draft))
            print(f"  reading back the offer {words}: {cost:,.0f} ms")
        renamed = [replace(each, brand="新") for each in shop.products.values()]
        sheet = catalog_csv(renamed, shop.profile)[0].encode()
        cost = await cpu(client.post(f"{SHOP}/catalog?name=all.csv", content=sheet))
        print(f"  previewing an import that changes every product: {cost:,.0f} ms")
        print(f"  downloading the shop: {await cpu(client.get(f'{SHOP}/folder')):,.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 20_000))
