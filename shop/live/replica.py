"""This worker's copy of the shop, and the one way to change the stored original."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import blake2b
from typing import Any, TypeVar

import structlog

from blackboard.changes import Changes, Record
from blackboard.store import Store, StoreUnavailable
from shop.ledger import LEDGER
from shop.live.manifest import HEAD, MANIFEST, TOPIC, Manifest, PublicationStatus
from shop.live.pages import PageCache, PageContents, PageGone, StoredPage, joined, page_key
from shop.model.shop import Shop

T = TypeVar("T")

log = structlog.get_logger()

_ATTEMPTS = 60
_LOOK_EVERY = 5  # seconds, should a notice be lost


class NothingPublished(Exception):
    def __init__(self) -> None:
        super().__init__("the store holds no shop yet: publish a shop folder first")


def _stamp(contents: Manifest) -> int:
    """Hash what is served. Pages are named for what they hold."""
    status, served = contents.status, contents.served
    text = f"{status.version} {status.edition} {served.model_dump_json()} {contents.articles}"
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


class ShopEdit:
    """A change in the making: set `contents`, and `add` the pages that it needs."""

    def __init__(
        self, stored: Manifest | None, shop: Shop | None, shelves: PageCache, store: Store
    ) -> None:
        self.read = store.read
        self.stored = self.contents = stored
        self.shelves = shelves
        self.changes = Changes(LEDGER)
        self.texts: dict[str, str] = {}
        self._shop = shop

    def published(self) -> tuple[Manifest, Shop]:
        if self.stored is None or self._shop is None:
            raise NothingPublished
        return self.stored, self._shop

    def add(self, shelf: PageContents[Any], *pages: StoredPage[Any]) -> tuple[str, ...]:
        shelf.hold(pages)
        self.texts |= {page.name: page.text for page in pages}
        return tuple(page.name for page in pages)


class Replica:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._shelves = PageCache(store)
        self._shop: Shop | None = None
        self._contents: Manifest | None = None
        self._head: str | None = None  # as it was read with the contents
        self._loading = asyncio.Lock()
        self._editing = asyncio.Lock()

    @property
    def current(self) -> Shop:
        if self._shop is None:
            raise NothingPublished
        return self._shop

    async def catch_up(self, head: Record) -> Shop:
        """The shop as of `head` or later. It costs nothing unless the shop has changed."""
        if not self._is_at(head):
            async with self._loading:
                if not self._is_at(head):
                    await self._load()
        return self.current

    async def fresh(self) -> Shop:
        return await self.catch_up(await self.store.get(HEAD))

    async def status(self) -> PublicationStatus:
        stored = (await self.store.get(MANIFEST)).value
        return (
            PublicationStatus() if stored is None else Manifest.model_validate_json(stored).status
        )

    async def follow(self) -> None:
        """Loads each version as it is published, so that a shopper seldom waits for one."""
        trouble = None
        async with self.store.watch(TOPIC) as changed:
            while True:
                changed.clear()
                try:
                    await self.fresh()
                except (StoreUnavailable, NothingPublished) as error:
                    if trouble != (trouble := str(error)):
                        log.error("the shop cannot be followed", cause=trouble)
                else:
                    if trouble:
                        log.info("the shop is followed again")
                    trouble = None
                with suppress(TimeoutError):
                    async with asyncio.timeout(1 if trouble else _LOOK_EVERY):
                        await changed.wait()

    async def change(self, make: Callable[[ShopEdit], Awaitable[T]]) -> T:
        """Commits what `make` drafts from the latest version, and starts again if that moves."""
        async with self._editing:
            for _ in range(_ATTEMPTS):
                async with self._loading:
                    record = await self._load()
                    draft = ShopEdit(self._contents, self._shop, self._shelves, self.store)
                with suppress(PageGone):
                    outcome = await make(draft)
                    if await self._commit(record, draft):
                        return outcome
        raise StoreUnavailable("too many writers are changing the shop at once")

    async def _commit(self, record: Record, draft: ShopEdit) -> bool:
        before, after, changes = draft.stored, draft.contents, draft.changes
        if after is None or after == before:
            return True
        if before is None or after.status.edition != before.status.edition:
            after = after.reporting(edition=secrets.randbits(48))  # a count could be reached twice
        had, needs = before.names() if before else set(), after.names()
        for name in needs - had:
            changes.put(page_key(name), draft.texts[name])
        for name in had - needs:
            changes.delete(page_key(name))
        changes.replace(record, after.model_dump_json())
        changes.put(HEAD, f"{after.status.version}:{_stamp(after)}")
        changes.notify(TOPIC)
        if not await self.store.commit(changes):
            return False
        async with self._loading:
            await self._load()
        return True

    def _is_at(self, head: Record) -> bool:
        return self._shop is not None and head.value == self._head

    async def _load(self) -> Record:
        for _ in range(_ATTEMPTS):
            head, record = await self.store.read(HEAD, MANIFEST)
            if record.value is None:
                self._shop = self._contents = None
                return record
            contents = Manifest.model_validate_json(record.value)
            with suppress(PageGone):
                if contents != self._contents:
                    self._shop, self._contents = await self._assemble(contents), contents
                self._head = head.value
                return record
        raise StoreUnavailable("pages of the published shop are missing from the store")

    async def _assemble(self, contents: Manifest) -> Shop:
        shelves, served, status = self._shelves, contents.served, contents.status
        added = [contents.articles] if contents.articles else []
        [rules] = await shelves.rules.load([served.rules])
        pages = await shelves.articles.load(added)
        articles = (*rules.articles, *(each for page in pages for each in page.values()))
        if self._shop and self._contents and self._contents.served.products == served.products:
            products = self._shop.products
        else:
            products = joined(await shelves.products.load(served.products))
        shelves.rules.keep_only([served.rules])
        shelves.articles.keep_only(added)
        shelves.products.keep_only(served.products)
        numbers = {"version": status.version, "edition": status.edition, "stamp": _stamp(contents)}
        return rules.model_copy(update={"products": products, "articles": articles, **numbers})
