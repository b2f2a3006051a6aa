"""Stores a shop as compressed, content-addressed pages.

A change writes only the pages that differ, and a worker fetches only those that it lacks. Pages
are small so that decoding one never holds the interpreter for long.
"""

import asyncio
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Annotated, Generic, NamedTuple, TypeVar

from pydantic import AfterValidator, TypeAdapter

from blackboard.keys import Key
from blackboard.store import Store
from shop.ledger import LEDGER
from shop.live.upgrading import upgraded
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules

T = TypeVar("T")

Products = dict[str, Product]

PAGE_SIZE = 64  # products, on average
_BATCH = 100
_RULES: TypeAdapter[Shop] = TypeAdapter(Annotated[Shop, AfterValidator(upgraded)])
_PRODUCTS = TypeAdapter(Products)
_ARTICLES = TypeAdapter(dict[str, Article])
_STORE_RULES = TypeAdapter(StoreRules)


class PageGone(Exception):
    """A newer version has replaced the page, so the manifest must be read again."""


def page_key(name: str) -> Key:
    return Key(LEDGER, f"shop:page:{name}")


class StoredPage(NamedTuple, Generic[T]):
    name: str
    value: T
    text: str


class DecodedPages(Generic[T]):
    """The pages of one kind that this worker has decoded."""

    def __init__(self, store: Store, adapter: TypeAdapter[T]) -> None:
        self._store = store
        self._adapter = adapter
        self._held: dict[str, T] = {}

    def page(self, value: T) -> StoredPage[T]:
        encoded = self._adapter.dump_json(value, round_trip=True)
        name = blake2b(encoded, digest_size=12).hexdigest()
        return StoredPage(name, value, b64encode(zlib.compress(encoded, 1)).decode())

    def hold(self, pages: Iterable[StoredPage[T]]) -> None:
        self._held |= {page.name: page.value for page in pages if page.name not in self._held}

    def keep_only(self, names: Iterable[str]) -> None:
        self._held = {name: self._held[name] for name in names if name in self._held}

    async def load(self, names: Iterable[str]) -> list[T]:
        wanted = list(names)
        found = {name: self._held[name] for name in wanted if name in self._held}
        missing = [name for name in wanted if name not in found]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            records = await self._store.read(*map(page_key, batch))
            texts = {name: r.value for name, r in zip(batch, records, strict=True) if r.value}
            decoded = await asyncio.to_thread(self._decode, texts)
            self._held |= decoded
            found |= decoded
        if found.keys() != set(wanted):
            raise PageGone
        return [found[name] for name in wanted]

    def _decode(self, texts: Mapping[str, str]) -> dict[str, T]:
        return {
            name: self._adapter.validate_json(zlib.decompress(b64decode(text)))
            for name, text in texts.items()
        }


class PageCache:
    def __init__(self, store: Store) -> None:
        self.rules = DecodedPages(store, _RULES)  # a shop without its products
        self.products = DecodedPages(store, _PRODUCTS)
        self.articles = DecodedPages(store, _ARTICLES)
        self.store_rules = DecodedPages(store, _STORE_RULES)


def split_pages(products: Products) -> Iterator[Products]:
    """Split a catalogue into pages at hashed ids, so that a new row changes only one page."""
    run: Products = {}
    for product_id, product in products.items():
        run[product_id] = product
        if zlib.crc32(product_id.encode()) % PAGE_SIZE == 0 or len(run) == 4 * PAGE_SIZE:
            yield run
            run = {}
    if run:
        yield run


def join_pages(pages: Iterable[Products]) -> Products:
    products: Products = {}
    for page in pages:
        products |= page
    return products
