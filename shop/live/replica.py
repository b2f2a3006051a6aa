"""This worker's cached copy of the shop, and optimistic updates of the stored one."""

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
from shop.live.pages import DecodedPages, PageCache, PageGone, StoredPage, join_pages, page_key
from shop.live.store_rules import with_store_rules
from shop.model.shop import Shop

T = TypeVar("T")

log = structlog.get_logger()

_ATTEMPTS = 60
_POLL_SECONDS = 5  # seconds, should a notice be lost


class NothingPublished(Exception):
    def __init__(self) -> None:
        super().__init__("the store holds no shop yet: publish a shop folder first")


def _stamp(manifest: Manifest) -> int:
    """Return a hash of what is served. Page names are already content hashes."""
    status, served = manifest.status, manifest.served
    text = f"{status.version} {status.edition} {served.model_dump_json()} {manifest.articles}"
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


class ShopEdit:
    """A draft change. Set `manifest` to the new manifest, and `add` the pages that it needs."""

    def __init__(
        self, stored: Manifest | None, shop: Shop | None, page_cache: PageCache, store: Store
    ) -> None:
        self.store = store
        self.read = store.read
        self.stored = self.manifest = stored
        self.page_cache = page_cache
        self.changes = Changes(LEDGER)
        self.texts: dict[str, str] = {}
        self._shop = shop

    def published(self) -> tuple[Manifest, Shop]:
        """Return the manifest, and the shop without a connected store's rules."""
        if self.stored is None or self._shop is None:
            raise NothingPublished
        return self.stored, self._shop

    def add(self, decoded: DecodedPages[Any], *pages: StoredPage[Any]) -> tuple[str, ...]:
        decoded.hold(pages)
        self.texts |= {page.name: page.text for page in pages}
        return tuple(page.name for page in pages)


class Replica:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._page_cache = PageCache(store)
        self._shop: Shop | None = None
        self._own: Shop | None = None  # without a connected store's rules
        self._manifest: Manifest | None = None
        self._head: str | None = None  # as it was read with the contents
        self._loading = asyncio.Lock()
        self._editing = asyncio.Lock()

    @property
    def current(self) -> Shop:
        if self._shop is None:
            raise NothingPublished
        return self._shop

    async def catch_up(self, head: Record) -> Shop:
        """Return the shop as of `head` or later, loading it only if it has changed."""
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
        """Load each version as it is published, until cancelled."""
        failure = None
        async with self.store.watch(TOPIC) as changed:
            while True:
                changed.clear()
                try:
                    await self.fresh()
                except (StoreUnavailable, NothingPublished) as error:
                    if failure != (failure := str(error)):
                        log.error("the shop cannot be followed", cause=failure)
                else:
                    if failure:
                        log.info("the shop is followed again")
                    failure = None
                with suppress(TimeoutError):
                    async with asyncio.timeout(1 if failure else _POLL_SECONDS):
                        await changed.wait()

    async def look(self, see: Callable[[ShopEdit], Awaitable[T]]) -> T:
        """Return what `see` finds in a draft of the latest version, which is never committed."""
        for _ in range(_ATTEMPTS):
            await self.fresh()
            with suppress(PageGone):
                return await see(ShopEdit(self._manifest, self._own, self._page_cache, self.store))
            async with self._loading:
                await self._load()
        raise StoreUnavailable("too many writers are changing the shop at once")

    async def change(self, make: Callable[[ShopEdit], Awaitable[T]]) -> T:
        """Commit the draft that `make` fills in, retrying if another writer commits first."""
        async with self._editing:
            for _ in range(_ATTEMPTS):
                async with self._loading:
                    record = await self._load()
                    draft = ShopEdit(self._manifest, self._own, self._page_cache, self.store)
                with suppress(PageGone):
                    outcome = await make(draft)
                    if await self._commit(record, draft):
                        return outcome
        raise StoreUnavailable("too many writers are changing the shop at once")

    async def _commit(self, record: Record, draft: ShopEdit) -> bool:
        before, after, changes = draft.stored, draft.manifest, draft.changes
        if after is None or after == before:
            return True
        if before is None or after.status.edition != before.status.edition:
            after = after.with_status(
                edition=secrets.randbits(48)
            )  # a count could be reached twice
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
                self._shop = self._own = self._manifest = None
                return record
            manifest = Manifest.model_validate_json(record.value)
            with suppress(PageGone):
                if manifest != self._manifest:
                    own = await self._assemble(manifest)
                    self._shop = await self._served(own, manifest)
                    self._own, self._manifest = own, manifest
                self._head = head.value
                return record
        raise StoreUnavailable("pages of the published shop are missing from the store")

    async def _served(self, own: Shop, manifest: Manifest) -> Shop:
        names = [manifest.store_rules] if manifest.store_rules else []
        synced = await self._page_cache.store_rules.load(names)
        self._page_cache.store_rules.keep_only(names)
        return with_store_rules(own, synced[0] if synced else None)

    async def _assemble(self, manifest: Manifest) -> Shop:
        page_cache, served, status = self._page_cache, manifest.served, manifest.status
        added = [manifest.articles] if manifest.articles else []
        [rules] = await page_cache.rules.load([served.rules])
        pages = await page_cache.articles.load(added)
        articles = (*rules.articles, *(each for page in pages for each in page.values()))
        if self._shop and self._manifest and self._manifest.served.products == served.products:
            products = self._shop.products
        else:
            products = join_pages(await page_cache.products.load(served.products))
        page_cache.rules.keep_only([served.rules])
        page_cache.articles.keep_only(added)
        page_cache.products.keep_only(served.products)
        numbers = {"version": status.version, "edition": status.edition, "stamp": _stamp(manifest)}
        return rules.model_copy(update={"products": products, "articles": articles, **numbers})
