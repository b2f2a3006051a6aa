"""The operations that change the published shop. Each is one idempotent commit."""

from collections.abc import Sequence
from functools import partial

from blackboard.store import Store
from shop.clock import Clock, system_clock
from shop.live import editing, publishing, store_sync
from shop.live.editing import StockUpdate
from shop.live.manifest import PublicationStatus
from shop.live.replica import Replica, ShopEdit
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules
from shop.promotions import Promotions
from shop.promotions.identity import Answers

_MAX_ERRORS = 100


class LiveShop(Replica):
    def __init__(self, store: Store, clock: Clock = system_clock) -> None:
        super().__init__(store)
        self._clock = clock

    async def check_owner(self, shop: Shop) -> None:
        """Raise AnotherShop if the store belongs to a different shop. Change nothing."""
        await self.change(partial(publishing.check_owner, folder=shop))

    async def publish(
        self, shop: Shop, *, confirmed: bool = False, same_as: Answers | None = None
    ) -> PublicationStatus:
        """Publish a shop, holding back any change that needs confirmation."""
        now, answers = self._clock(), same_as or {}
        await self.change(lambda draft: publishing.publish(draft, shop, now, answers, confirmed))
        return await self.status()

    async def confirm(self, confirmation: str, same_as: Answers | None = None) -> PublicationStatus:
        now, answers = self._clock(), same_as or {}
        await self.change(lambda draft: publishing.confirm(draft, confirmation, now, answers))
        return await self.status()

    async def recheck(self, promotions: Promotions) -> None:
        await self.change(partial(publishing.recheck, filed=promotions))

    async def record_errors(self, errors: Sequence[str]) -> PublicationStatus:
        """Record why the folder cannot be published. The last version stays live."""

        async def make(draft: ShopEdit) -> None:
            if draft.stored:
                draft.manifest = draft.stored.with_status(errors=tuple(errors[:_MAX_ERRORS]))

        await self.change(make)
        return await self.status()

    async def put_product(self, product: Product) -> None:
        await self.change(partial(editing.put_product, product=product))

    async def delete_product(self, product_id: str) -> None:
        await self.change(partial(editing.rewrite, product_id=product_id, product=None))

    async def sync_product(self, product_id: str, theirs: Product | None) -> bool:
        """Apply a connected store's product, or its removal. Return whether anything changed."""
        return await self.change(
            partial(store_sync.sync_product, product_id=product_id, theirs=theirs)
        )

    async def sync_store_rules(self, read: StoreRules | None) -> None:
        """Keep the rules just read from a connected store, or with None forget them."""
        await self.change(partial(store_sync.sync_rules, read=read))

    async def note_store_tax(self, included: bool) -> None:
        """Serve the connected store's tax setting."""
        await self.change(partial(store_sync.amend_rules, tax_included=included))

    async def set_store_import(self, imported: bool) -> None:
        """Start or stop applying the connected store's coupons, zones and policies."""
        now = self._clock()
        await self.change(partial(store_sync.amend_rules, imported=imported, decided_at=now))

    async def is_in_sync(self, theirs: Product) -> bool:
        """Return whether syncing this store product would change nothing."""
        shop = self.current
        product, restock = await store_sync.synced_product(theirs, shop, self.store.read)
        return product == shop.products.get(theirs.id) and not restock

    async def patch_product(
        self,
        product_id: str,
        variant_id: str | None = None,
        *,
        price: int | None = None,
        stock: int | None = None,
    ) -> None:
        async def make(draft: ShopEdit) -> None:
            editing.variants_of(draft.published()[1], product_id, variant_id)
            if price is not None:
                await editing.set_price(draft, product_id, variant_id, price)
            if stock is not None:
                editing.set_stock(draft, [StockUpdate(product_id, variant_id, stock)])

        await self.change(make)

    async def set_stock(self, figures: Sequence[StockUpdate]) -> None:
        """Set all of these stock figures, or none if one is not in the catalogue."""

        async def make(draft: ShopEdit) -> None:
            editing.set_stock(draft, figures)

        await self.change(make)

    async def put_article(self, article_id: str, article: Article) -> None:
        await self.change(partial(editing.put_article, article_id=article_id, article=article))

    async def delete_article(self, article_id: str) -> None:
        await self.change(partial(editing.put_article, article_id=article_id, article=None))
