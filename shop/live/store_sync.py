"""Applies a connected store's products and rules to the shop, keeping what only we hold."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from blackboard.changes import Record
from shop.ledger import put_stock, stock_from, stock_key
from shop.live.editing import rewrite
from shop.live.replica import ShopEdit
from shop.model.catalog import Product, Variant
from shop.model.shop import Shop
from shop.model.store_rules import StoreRules

Read = Callable[..., Awaitable[list[Record]]]
Restock = list[tuple[Variant, int | None]]


async def sync_product(draft: ShopEdit, product_id: str, theirs: Product | None) -> bool:
    """Sync one product, and return whether anything changed. Stock goes to the ledger."""
    stored, shop = draft.published()
    product, restock = await synced_product(theirs, shop, draft.read) if theirs else (None, [])
    await rewrite(draft, product_id, product)
    for variant, left in restock:
        put_stock(draft.changes, product_id, variant, left)
    if restock and draft.manifest is stored:
        draft.manifest = stored.next_version(reworded=False)
    return draft.manifest is not stored


async def synced_product(theirs: Product, shop: Shop, read: Read) -> tuple[Product, Restock]:
    """Return the product to serve, and the stock figures that the ledger must be given."""
    ours = shop.products.get(theirs.id)

    def kept(variant: Variant) -> Variant:
        if (old := ours.variant(variant.id) if ours else None) is None:
            return replace(variant, counted=shop.version + 1)
        return replace(
            variant, stock=old.stock, counted=old.counted, cost=old.cost, floor=old.floor
        )

    product = replace(with_local_fields(theirs, ours), variants=tuple(map(kept, theirs.variants)))
    hides = shop.profile.columns.hides
    product = replace(
        product, attributes={k: v for k, v in product.attributes.items() if not hides(k)}
    )
    holders = product.stock_holders().values()
    records = await read(*(stock_key(product.id, each.id) for each in holders))
    figures = zip(holders, theirs.variants, records, strict=True)
    wrong = [(v, new.stock) for v, new, record in figures if stock_from(record, v) != new.stock]
    return product, wrong


def with_local_fields(theirs: Product, ours: Product | None) -> Product:
    """Return the store's product with our aliases, short name, selling points and attributes."""
    if ours is None:
        return theirs
    attributes = ours.attributes | theirs.attributes
    return replace(
        theirs,
        aliases=ours.aliases,
        short_name=ours.short_name,
        selling_points=ours.selling_points,
        attributes=attributes,
    )


async def sync_rules(draft: ShopEdit, read: StoreRules | None) -> None:
    stored = draft.published()[0]
    if read is not None:
        decision = {"imported", "decided_at", "catalog_read_at"}
        await amend_rules(draft, **{name: each for name, each in read if name not in decision})
    elif stored.store_rules:
        draft.manifest = stored.next_version(reworded=True, store_rules=None)


async def amend_rules(draft: ShopEdit, **updates: object) -> None:
    stored, shop = draft.published()
    decoded = draft.page_cache.store_rules
    [before] = await decoded.load([stored.store_rules]) if stored.store_rules else [shop.store]
    after = before.model_copy(update=updates)
    tax_is_served = stored.store_rules or after.tax_included in (None, shop.profile.tax_included)
    if after != before or not tax_is_served:
        [name] = draft.add(decoded, decoded.page(after))
        draft.manifest = stored.next_version(reworded=True, store_rules=name)
