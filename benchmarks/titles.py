"""Orders every product of a shop by its title: "I'll take the TITLE in COLOUR, size SIZE".

Each order opens a conversation on no page, with no model, and names one variant that is in stock.

    right        the quote is for one of that variant, with no option left to choose
    asked        there is no quote, or it is for one of that product and leaves an option to choose
    other goods  any other quote

The baseline takes the longest title in the message, and the variant whose values follow it.
"""

import argparse
import asyncio
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from coordinator.conversations.models import TurnOutcome
from gateway.logs import configure_logs
from gateway.settings import Settings
from gateway.tools.sandbox import Shopper, sandbox
from shop.files.folder import read_folder
from shop.model.catalog import Product, Variant
from shop.model.shop import Shop

Grade = Literal["right", "asked", "other goods"]
GRADES: tuple[Grade, ...] = ("right", "asked", "other goods")
_COLOUR = re.compile("colou?r|色", re.IGNORECASE)
_SIZE = re.compile("size|尺[码寸]", re.IGNORECASE)


def orders(shop: Shop) -> Iterator[tuple[Product, Variant]]:
    """One variant in stock of each product on sale, the same on every run."""
    for product in shop.products.values():
        in_stock = [variant for variant in product.variants if variant.stock != 0]
        if product.listed and in_stock:
            yield product, random.Random(product.id).choice(in_stock)


def wording(product: Product, variant: Variant) -> str:
    """An option that is neither a colour nor a size follows them, as its bare value."""
    colours, sizes, others = "", "", ""
    for name, value in variant.options.items():
        if _COLOUR.search(name) and not colours:
            colours = f" in {value}"
        elif _SIZE.search(name) and not sizes:
            sizes = f", size {value}"
        else:
            others += f", {value}"
    return f"I'll take the {product.title}{colours}{sizes}{others}"


def grade(product: Product, variant: Variant, outcome: TurnOutcome) -> Grade:
    if not (quote := outcome.quote):
        return "asked"
    if [(line.product_id, line.quantity) for line in quote.lines] != [(product.id, 1)]:
        return "other goods"
    if quote.unchosen:
        return "asked"
    return "right" if quote.lines[0].variant_id == variant.id else "other goods"


def baseline(text: str, shop: Shop) -> tuple[Product, Variant]:
    named = (each for each in shop.products.values() if each.listed and each.title in text)
    product = max(named, key=lambda each: len(each.title))
    rest = text.partition(product.title)[2]

    def matched(variant: Variant) -> int:
        return sum(len(value) for value in variant.options.values() if value in rest)

    return product, max(product.variants, key=matched)


def show(text: str, given: Grade, outcome: TurnOutcome) -> None:
    print(f"{given}: {text}")
    for command in outcome.trace.commands if outcome.trace else ():
        print(f"    {command}")
    print("   ", " ".join(outcome.reply.text.split()) if outcome.reply else "(no reply)")


async def measure(folder: Path, *, showing: bool) -> str:
    reading = read_folder(folder)
    if (shop := reading.shop) is None:
        sys.exit("\n".join([f"{folder} cannot be served:", *map(str, reading.errors)]))
    counts: Counter[str] = Counter()
    with TemporaryDirectory() as data:
        async with sandbox(Settings.model_construct(), shop, Path(data)) as services:
            for product, variant in orders(shop):
                text = wording(product, variant)
                outcome = await (await Shopper.arrive(services)).say(text)
                given = grade(product, variant, outcome)
                counts.update(["products", given])
                counts["baseline"] += baseline(text, shop) == (product, variant)
                if showing and given != "right":
                    show(text, given, outcome)
    total = counts["products"]
    shares = (f"{counts[n]:>6}{counts[n] / max(total, 1):>8.1%}" for n in (*GRADES, "baseline"))
    return f"{folder.resolve().name:16}{total:>9}{''.join(shares)}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    kitchen = Path(__file__).parent / "shops" / "kitchen"
    parser.add_argument("shops", nargs="*", type=Path, default=[kitchen], metavar="SHOP_FOLDER")
    parser.add_argument("--show", action="store_true", help="print each order that is not right")
    given = parser.parse_args(arguments)
    rows = [asyncio.run(measure(folder, showing=given.show)) for folder in given.shops]
    heads = "".join(f"{name:>14}" for name in (*GRADES, "baseline"))
    print(f"{'':16}{'products':>9}{heads}", *rows, sep="\n")


if __name__ == "__main__":
    configure_logs()
    main()
