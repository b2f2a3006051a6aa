"""Edits by API. Each rewrites one page at most; stock goes straight to the ledger."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from shop.ledger import put_stock
from shop.live.merging import reworded
from shop.live.pages import PAGE_SIZE
from shop.live.replica import ShopEdit
from shop.model.catalog import Product, Variant
from shop.model.knowledge import Article, categories_of
from shop.model.shop import Shop


class NotInCatalog(Exception):
    def __init__(self, name: str, variant_id: str | None = None, *, kind: str = "product") -> None:
        variant = "" if variant_id is None else f" with a variant {variant_id!r}"
        super().__init__(f"the catalogue has no {kind} {name!r}{variant}")


class StockUpdate(NamedTuple):
    product_id: str
    variant_id: str | None  # None is every variant
    left: int | None  # None is untracked


def variants_of(shop: Shop, product_id: str, variant_id: str | None = None) -> list[Variant]:
    product = shop.products.get(product_id)
    found = [v for v in product.variants if variant_id in (None, v.id)] if product else []
    found = found or (product.expansions(variant_id or "") if product else [])
    if not found:
        raise NotInCatalog(product_id, variant_id)
    return found


async def put_product(draft: ShopEdit, product: Product) -> None:
    _, shop = draft.published()
    variants = tuple(replace(each, counted=shop.version + 1) for each in product.variants)
    await rewrite(draft, product.id, replace(product, variants=variants))


async def set_price(draft: ShopEdit, product_id: str, variant_id: str | None, price: int) -> None:
    """Set a price, and end any sale whose price is not below it."""
    _, shop = draft.published()
    chosen = variants_of(shop, product_id, variant_id)

    def repriced(variant: Variant) -> Variant:
        sale = variant.sale if variant.sale and variant.sale.price < price else None
        return replace(variant, price=price, sale=sale) if variant in chosen else variant

    product = shop.products[product_id]
    variants = tuple(map(repriced, product.variants))
    await rewrite(draft, product_id, replace(product, variants=variants))


def set_stock(draft: ShopEdit, figures: Iterable[StockUpdate]) -> None:
    stored, shop = draft.published()
    for product_id, variant_id, left in figures:
        variants = variants_of(shop, product_id, variant_id)
        holders = shop.products[product_id].stock_holders()
        for holder in {holders[v.id].id: holders[v.id] for v in variants}.values():
            put_stock(draft.changes, product_id, holder, left)
    if draft.changes.steps and draft.manifest is stored:
        draft.manifest = stored.next_version(reworded=False)


async def rewrite(draft: ShopEdit, product_id: str, product: Product | None) -> None:
    """Replace, add or remove a product, on the page that holds it or else the last."""
    stored, shop = draft.published()
    if shop.products.get(product_id) == product:
        return
    decoded, names = draft.page_cache.products, stored.served.products
    pages = await decoded.load(names)
    end = len(pages) - 1 if pages and len(pages[-1]) < PAGE_SIZE else len(pages)
    place = next((n for n, page in enumerate(pages) if product_id in page), end)
    before = pages[place] if place < len(pages) else {}
    if product is None:
        after = {key: each for key, each in before.items() if key != product_id}
    else:
        after = before | {product_id: product}
    written = draft.add(decoded, decoded.page(after)) if after else ()
    products = (*names[:place], *written, *names[place + 1 :])
    draft.manifest = stored.next_version(
        reworded=reworded(before, after),
        served=stored.served.model_copy(update={"products": products}),
    )


async def put_article(draft: ShopEdit, article_id: str, article: Article | None) -> None:
    stored, shop = draft.published()
    if article:
        _check_limits(article, shop)
    decoded = draft.page_cache.articles
    [before] = await decoded.load([stored.articles]) if stored.articles else [{}]
    if before.get(article_id) != article:
        after = {key: each for key, each in (before | {article_id: article}).items() if each}
        [name] = draft.add(decoded, decoded.page(after))
        draft.manifest = stored.next_version(reworded=True, articles=name)


def _check_limits(article: Article, shop: Shop) -> None:
    for product_id in article.products:
        if product_id not in shop.products:
            raise NotInCatalog(product_id)
    for name in article.categories:
        if not any(name.casefold() in categories_of(each) for each in shop.products.values()):
            raise NotInCatalog(name, kind="category")
