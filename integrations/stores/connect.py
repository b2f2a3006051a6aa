"""Connecting a store: checking it, and writing its catalogue and settings to local files."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import aclosing
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from dotenv import set_key

from integrations.stores.bridge import BridgeConfig, open_platform
from integrations.stores.platform import Platform, Storefront
from shop.clock import system_clock
from shop.files.catalogs.writer import catalog_csv
from shop.files.formats.sheets import SUFFIXES
from shop.files.formats.text import read_text
from shop.live.store_sync import with_local_fields
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules


class CannotConnect(Exception):
    pass


class ConnectedStore(NamedTuple):
    storefront: Storefront
    products: list[Product]
    new_webhooks: int
    rules: StoreRules


async def connect_store(
    config: BridgeConfig,
    currency: str | None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> ConnectedStore:
    """Check the store's permissions and currency, read it, and register webhooks.

    With no `currency`, the store's own is taken. `progress` is told how many products are read.
    """
    platform, http = open_platform(config, lambda call, outcome: None)
    async with aclosing(http):
        front, began = await platform.storefront(), system_clock()
        if missing := ", ".join(await platform.missing_permissions()):
            raise CannotConnect(f"grant these permissions, and connect again: {missing}")
        if currency not in (None, front.currency):
            raise CannotConnect(
                f"the store charges {front.currency}, but shop.yaml says {currency}"
            )
        if not (products := await _read_products(platform, front.currency, progress)):
            raise CannotConnect("the store has no products yet")
        rules = await platform.rules(front, products)
        rules = rules.model_copy(update={"catalog_read_at": began})
        made = await platform.subscribe(config.webhook_url)
        return ConnectedStore(front, list(products.values()), made, rules)


async def _read_products(
    platform: Platform, currency: str, progress: Callable[[int, int], None]
) -> dict[str, Product]:
    total, cursor = await platform.product_count(), None
    products: dict[str, Product] = {}
    progress(0, total)
    while True:
        page = await platform.catalog(cursor, currency)
        products |= {each.id: each for each in page.items}
        progress(len(products), max(total, len(products)))
        if (cursor := page.cursor) is None:
            return products


def was_connected(shop: Shop) -> bool:
    """Return whether `connect` has written this shop's link to checkout."""
    return bool(re.match(r"https?://.*/checkout/\{quote_id\}$", shop.profile.checkout_url or ""))


def write_folder(
    folder: Path,
    found: ConnectedStore,
    config: BridgeConfig,
    *,
    was: Shop,
    now: datetime,
    imported: bool | None,
) -> list[Path]:
    """Write what was read to the folder, and return where its former catalogue is kept.

    `imported` is the merchant's word on the store's rules. None leaves it as it was.
    """
    aside = write_catalog(folder, found.products, was, now)
    decision = {"imported": was.store.imported, "decided_at": was.store.decided_at}
    if imported is not None:
        decision = {"imported": imported, "decided_at": now}
    rules = found.rules.model_copy(update=decision)
    (folder / "store.json").write_text(rules.model_dump_json(indent=1), "utf-8")
    taxed = str(found.storefront.tax_included).lower()
    write_profile(folder, {"checkout_url": config.checkout_url, "tax_included": taxed})
    return aside


def write_catalog(
    folder: Path, products: Sequence[Product], was: Shop, now: datetime
) -> list[Path]:
    """Replace the folder's catalogue, and return the paths to which the former one was moved."""
    sheet, _ = catalog_csv([*_with_own_columns(products, was)], was.profile)
    draft = folder / ".catalog.new"
    draft.write_text(sheet, "utf-8-sig", newline="")
    names = {f"catalog{suffix}" for suffix in SUFFIXES}
    former = [path for path in folder.iterdir() if path.name.lower() in names]
    aside = [path.rename(folder / f".{now:%Y%m%d-%H%M%S}-{path.name}") for path in former]
    draft.rename(folder / "catalog.csv")
    return aside


def _with_own_columns(products: Sequence[Product], was: Shop) -> Iterator[Product]:
    """Yield the products with the fields that a store lacks, matched by id or else by SKU."""
    by_sku = {v.sku: (p, v) for p in was.products.values() for v in p.variants if v.sku}
    for product in products:
        old = was.products.get(product.id)
        variants = []
        for variant in product.variants:
            known = old.variant(variant.id) if old and old.id == product.id else None
            if known is None and variant.sku in by_sku:
                old, known = by_sku[variant.sku]
            variants.append(
                replace(variant, cost=known.cost, floor=known.floor) if known else variant
            )
        yield replace(with_local_fields(product, old), variants=tuple(variants))


def write_profile(folder: Path, settings: Mapping[str, str]) -> None:
    """Set top-level lines of shop.yaml, and keep its comments."""
    [path] = (each for each in folder.iterdir() if each.name.lower() in ("shop.yaml", "shop.yml"))
    text = "\n".join([*read_text(path).text.splitlines(), ""])
    for name, value in settings.items():
        old = re.search(rf"^{name}:.*$", text, re.M) or re.search(rf"^# {name}:.*$", text, re.M)
        start, end = old.span() if old else (len(text), len(text))
        line = f"{name}: {value}" if old else f"\n{name}: {value}\n"
        text = text[:start] + line + text[end:]
    path.write_text(text, "utf-8")


def write_env(path: Path, settings: Mapping[str, str]) -> None:
    path.touch(0o600)
    path.chmod(0o600)
    for name, value in settings.items():
        set_key(path, f"ZHANGGUI_{name.upper()}", value, quote_mode="auto")
