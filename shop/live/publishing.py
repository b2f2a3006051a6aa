"""Publishing a shop folder over whatever is being served."""

import asyncio
from dataclasses import replace
from hashlib import blake2b

from shop.ledger import counted_from, stock_key
from shop.live.contents import Contents, Pages, Status, Waiting
from shop.live.merging import deep_cuts, merged, new_variants, reworded
from shop.live.pages import Products, joined, runs
from shop.live.replica import Draft
from shop.shop import Shop

_CUTS_SHOWN = 100
_BATCH = 1000


class AnotherShop(Exception):
    def __init__(self, stored: str, offered: str) -> None:
        super().__init__(
            f"this store belongs to the shop {stored!r}, and the folder is the shop {offered!r}. "
            "Serve that shop's folder (--shop), or give this one its own --data or --redis-url."
        )


class NothingWaiting(Exception):
    def __init__(self) -> None:
        super().__init__("no such publication is waiting: the folder may have changed again")


async def admit(draft: Draft, folder: Shop) -> None:
    if draft.stored and draft.stored.shop_id != folder.profile.id:
        raise AnotherShop(draft.stored.shop_id, folder.profile.id)


async def publish(draft: Draft, folder: Shop, *, confirmed: bool) -> None:
    stored = draft.stored
    await admit(draft, folder)
    rules = await _rules_page(draft, folder)
    filed = Pages(rules=rules, products=await _product_pages(draft, folder.products))
    if stored is None:
        status = Status(version=1, edition=1)
        draft.contents = Contents(
            shop_id=folder.profile.id, status=status, served=filed, filed=filed
        )
    elif filed == stored.filed:
        draft.contents = _settled(stored)
    elif filed == stored.waiting and not confirmed:
        draft.contents = stored.reporting(errors=())
    else:
        await _replace(draft, filed, confirmed=confirmed)


async def confirm(draft: Draft, waiting_id: str) -> None:
    stored, _ = draft.published()
    if stored.waiting and _id_of(stored.waiting) == waiting_id:
        await _replace(draft, stored.waiting, confirmed=True)
    elif _id_of(stored.filed) != waiting_id:
        raise NothingWaiting


async def _replace(draft: Draft, filed: Pages, *, confirmed: bool) -> None:
    stored, shop = draft.published()
    was = joined(await draft.shelves.products.load(stored.filed.products))
    now = joined(await draft.shelves.products.load(filed.products))
    products = await asyncio.to_thread(merged, was, now, shop.products, shop.version + 1)
    [rules] = await draft.shelves.rules.load([filed.rules])
    deep = deep_cuts(shop, products, rules.promotions)
    if not confirmed and (cuts := await asyncio.to_thread(list, deep)):
        waiting = Waiting(id=_id_of(filed), count=len(cuts), cuts=tuple(cuts[:_CUTS_SHOWN]))
        held = stored.model_copy(update={"waiting": filed})
        draft.contents = held.reporting(errors=(), waiting=waiting)
        return
    products |= await _returning(draft, shop.products, products)
    new_words = await asyncio.to_thread(reworded, shop.products, products)
    draft.contents = _settled(stored).advanced(
        reworded=new_words or filed.rules != stored.served.rules,
        served=Pages(rules=filed.rules, products=await _product_pages(draft, products)),
        filed=filed,
    )


async def _returning(draft: Draft, served: Products, products: Products) -> Products:
    """Rows that come back with the stock they left with: what was sold meanwhile stays sold.

    Otherwise a file that was saved half-written would restock the shop.
    """
    arrivals = await asyncio.to_thread(list, new_variants(served, products))
    found: Products = {}
    for start in range(0, len(arrivals), _BATCH):
        batch = arrivals[start : start + _BATCH]
        records = await draft.read(*(stock_key(key, variant.id) for key, variant in batch))
        for (key, variant), record in zip(batch, records, strict=True):
            if (counted := counted_from(record, variant)) is not None:
                product, back = found.get(key, products[key]), replace(variant, counted=counted)
                variants = tuple(back if each is variant else each for each in product.variants)
                found[key] = replace(product, variants=variants)
    return found


async def _rules_page(draft: Draft, folder: Shop) -> str:
    """Equal rules keep their page, though a set in them may be written in another order."""
    shelf = draft.shelves.rules
    rules = folder.model_copy(update={"products": {}, "version": 0, "edition": 0})
    known = (draft.stored.filed, draft.stored.waiting) if draft.stored else ()
    for pages in filter(None, known):
        if await shelf.load([pages.rules]) == [rules]:
            return pages.rules
    return draft.add(shelf, await asyncio.to_thread(shelf.page, rules))[0]


async def _product_pages(draft: Draft, products: Products) -> tuple[str, ...]:
    shelf = draft.shelves.products
    return draft.add(shelf, *await asyncio.to_thread(list, map(shelf.page, runs(products))))


def _settled(contents: Contents) -> Contents:
    return contents.model_copy(update={"waiting": None}).reporting(errors=(), waiting=None)


def _id_of(pages: Pages) -> str:
    return blake2b(pages.model_dump_json().encode(), digest_size=6).hexdigest()
