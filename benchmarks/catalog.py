"""A large catalogue: its import beside the csv module, and a turn beside the demo shop."""

import asyncio
import csv
import random
import resource
import shutil
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import replace
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from gateway.settings import Settings
from gateway.tools.sandbox import Shopper, sandbox
from shop.files.folder import DEMO, read_folder
from shop.model.knowledge import Article
from shop.search import ShopIndex

SIZES = (10_000, 30_000, 100_000)
TURNS = 60
EDITS = 9
MESSAGES = {
    "the price of the page's product": ("SKU_88921", "这件多少钱"),
    "a product by name": (None, "岚屿冲锋衣多少钱"),
    "a product by a common word": (None, "衬衫多少钱"),
    "a recommendation": (None, "推荐一款3000以内的洗衣机"),
}
SEARCHES = (  # the first two are among a tenth of the large catalogue
    "推荐一款纯棉的上衣",
    "推荐一款最便宜的上衣",
    "推荐一下冬天穿的",
    "推荐一款安静的洗衣机，3000以内",
)
_SYLLABLES = "云山川禾木石风月星海林溪泉松竹兰梅雪晴岭原野湾洲"
_KINDS = ("衬衫", "长裤", "卫衣", "毛衣", "背包", "帽子", "围巾", "手套", "睡衣", "马甲")
_STYLES = ("纯棉", "宽松", "修身", "加厚", "轻薄", "复古", "简约", "条纹", "格纹", "刺绣")


def write_shop(folder: Path, variants: int) -> Path:
    """The demo shop with generated products, five sizes each, added to its catalogue."""
    shutil.copytree(DEMO, folder)
    chance, catalog = random.Random(1), folder / "catalog.csv"
    headers = catalog.read_text("utf-8-sig").partition("\n")[0].split(",")
    with catalog.open("a", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, headers)
        for number in range(variants // 5):
            brand, kind = "".join(chance.sample(_SYLLABLES, 2)), chance.choice(_KINDS)
            title = f"{brand}{''.join(chance.sample(_STYLES, 2))}{kind} {number:05}"
            product = {
                "商品名称": title,
                "分类": kind,
                "品牌": brand,
                "属性": "面料：棉；季节：春秋",
            }
            product["描述"] = f"<p>{title}，日常好穿，可以机洗。</p>" * 4
            price = f"{chance.randrange(1000, 99999) / 100:.2f}"
            for size in ("S", "M", "L", "XL", "XXL"):
                variant = {"尺码": size, "商家编码": f"{number}-{size}", "价格": price, "库存": 50}
                writer.writerow({"商品ID": f"P{number}", **product, **variant})
    return folder


def _peak_mb() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def import_cost(folder: Path) -> tuple[float, float, float, float]:
    """In a fresh process: CPU seconds, peak and added megabytes, and the csv module's seconds."""
    read_folder(DEMO)
    before, started = _peak_mb(), time.process_time()
    assert read_folder(folder).shop
    ours, peak, started = time.process_time() - started, _peak_mb(), time.process_time()
    with (folder / "catalog.csv").open(encoding="utf-8-sig", newline="") as file:
        list(csv.DictReader(file))
    return ours, peak, peak - before, time.process_time() - started


async def turn_costs(folders: list[Path], scratch: Path) -> dict[str, list[float]]:
    """Median CPU of a conversation's first turn. The shops take turns, to share the noise."""

    async def cost(services, product_id: str | None, text: str) -> float:
        shopper = await Shopper.arrive(services, product_id=product_id)
        started = time.process_time()
        await shopper.say(text)
        return time.process_time() - started

    async with AsyncExitStack() as stack:
        rooms = [
            sandbox(Settings.model_construct(), read_folder(folder).shop, scratch / str(at))
            for at, folder in enumerate(folders)
        ]
        shops = [await stack.enter_async_context(room) for room in rooms]
        costs = {}
        for shop in shops:
            shop.warm_up()
        for name, message in (MESSAGES | {text: (None, text) for text in SEARCHES}).items():
            rounds = [[await cost(shop, *message) for shop in shops] for _ in range(TURNS)]
            costs[name] = [*map(median, zip(*rounds, strict=True)), rounds[0][-1]]
        return costs


async def edit_costs(folder: Path, scratch: Path) -> dict[str, float]:
    """Median CPU, over all threads, from an edit by API until the index finds it."""
    room = sandbox(Settings.model_construct(), read_folder(folder).shop, scratch)
    async with room as services:
        shops, index = services.shops, services.index
        await index.prepare(lambda: shops.current)

        async def product(word: str) -> bool:
            await shops.put_product(replace(shops.current.products["P7"], title=word))
            await index.prepare(lambda: shops.current)
            return index.named(word)[0] == "P7"

        async def article(word: str) -> bool:
            await shops.put_article(word, Article(questions=(word,), answer="Yes."))
            await index.prepare(lambda: shops.current)
            return bool(index.passages(word, (), 1))

        costs = {}
        for name, edit in (("a product", product), ("a FAQ row", article)):
            seconds = []
            for number in range(EDITS):
                started = time.process_time()
                assert await edit(f"novelty{number}")
                seconds.append(time.process_time() - started)
            costs[name] = median(seconds)
        return costs


def index_cost(folder: Path) -> tuple[float, float]:
    """In a fresh process: the CPU seconds and megabytes that the whole index takes."""
    shop, process = read_folder(folder).shop, psutil.Process()
    before, started = process.memory_info().rss, time.process_time()
    index = ShopIndex(shop)
    assert len(index.catalog) == len(shop.products)
    return time.process_time() - started, (process.memory_info().rss - before) / 2**20


def demo_worker_mb(scratch: Path) -> float:
    """In a fresh process: the memory of a worker that has answered each message."""
    import_module("gateway.http.app")
    asyncio.run(turn_costs([DEMO], scratch))
    return psutil.Process().memory_info().rss / 2**20


def _afresh(measure, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(measure, *arguments).result()


def main() -> None:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folders = [write_shop(scratch / f"shop{size}", size) for size in SIZES]
        print("variants   CPU s   µs each   peak MB   kB each   csv module s")
        for size, folder in zip(SIZES, folders, strict=True):
            seconds, peak, added, bare = _afresh(import_cost, folder)
            print(
                f"{size:8,} {seconds:7.2f} {seconds / size * 1e6:9.0f} {peak:9.0f}"
                f" {added / size * 1024:9.1f} {bare:14.2f}"
            )
        print(f"\n{'turn':32} demo µs  large µs  multiple (limit 1.5; a search 2)  first turn ms")
        for name, costs in asyncio.run(turn_costs([DEMO, folders[-1]], scratch)).items():
            demo, large, first = costs
            figures = f"{demo * 1e6:7.0f} {large * 1e6:9.0f} {large / demo:9.2f}"
            print(f"{name:32} {figures} {first * 1e3:38.0f}")
        for name, seconds in asyncio.run(edit_costs(folders[-1], scratch / "edits")).items():
            print(f"{name}, edited and searchable: {seconds * 1e3:.0f} ms of CPU (limit 100)")
        seconds, megabytes = _afresh(index_cost, folders[-1])
        print(f"building the large index: {seconds:.1f} s of CPU, {megabytes:.0f} MB")
        print(f"a worker on the demo: {_afresh(demo_worker_mb, scratch / 'w'):.0f} MB (limit 250)")
        print(f"peak with both shops published and served: {_peak_mb():.0f} MB")


if __name__ == "__main__":
    main()
