"""Publishes a shop folder, and confirms the changes that were held back."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from hashlib import blake2b

from blackboard.changes import Work
from shop.ledger import counted_from, stock_key
from shop.live.edits.facts import content_of, surviving, with_values
from shop.live.manifest import HeldChanges, Manifest, PageNames, PublicationStatus
from shop.live.merging import merged, new_variants, reworded
from shop.live.pages import Products, join_pages, split_pages
from shop.live.price_cuts import PriceCheck, PriceCut
from shop.live.replica import ShopEdit
from shop.live.review import rechecked, review
from shop.model.claim_rules import ClaimRules, Kind
from shop.model.shop import Shop
from shop.promotions import Promotions
from shop.promotions.identity import Answers, NoSuchCandidate, Rename
from shop.promotions.pausing import confirmation_id, digest_of, resumed

MAX_SHOWN = 100
_MAX_SHOWN_IF_RESUMED = 5
_BATCH = 1000
CHECK_GATES = Work("claims-gates", "claim.gates", {})


class AnotherShop(Exception):
    def __init__(self, stored: str, offered: str) -> None:
        super().__init__(
            f"this store belongs to the shop {stored!r}, and the folder is the shop {offered!r}. "
            "Serve that shop's folder (--shop), or give this one its own --data or --redis-url."
        )


class NothingWaiting(Exception):
    def __init__(self, cause: str = "no such publication is waiting") -> None:
        super().__init__(f"{cause}: the folder may have changed again")


async def check_owner(draft: ShopEdit, folder: Shop) -> None:
    if draft.stored and draft.stored.shop_id != folder.profile.id:
        raise AnotherShop(draft.stored.shop_id, folder.profile.id)


async def publish(
    draft: ShopEdit, folder: Shop, now: datetime, answers: Answers, confirmed: bool
) -> None:
    """Draft the publication of a folder. A first publication holds nothing back."""
    stored = draft.stored
    await check_owner(draft, folder)
    rules = await rules_page(draft, folder)
    filed = PageNames(rules=rules, products=await product_pages(draft, folder.products))
    if stored is None:
        status = PublicationStatus(version=1, edition=1)
        draft.manifest = Manifest(
            shop_id=folder.profile.id, status=status, served=filed, filed=filed
        )
    elif filed == stored.filed:
        draft.manifest = _settled(stored)
    elif filed == stored.waiting and not (confirmed or answers):
        draft.manifest = stored.with_status(errors=())
    else:
        await _replace(draft, filed, now, answers, confirmed=confirmed)


async def confirm(draft: ShopEdit, confirmation: str, now: datetime, answers: Answers) -> None:
    """Publish the changes that wait under this id, or resume the paused offer that has it."""
    stored, shop = draft.published()
    if stored.waiting and _id_of(stored.waiting) == confirmation:
        await _replace(draft, stored.waiting, now, answers, confirmed=True)
    elif confirmation in map(confirmation_id, shop.promotions.paused):
        await _serve(draft, resumed(shop.promotions, {confirmation}))
    elif confirmation not in (_id_of(stored.filed), *map(digest_of, shop.promotions.offers)):
        raise NothingWaiting


async def recheck(draft: ShopEdit, filed: Promotions) -> None:
    """Pause or resume offers stored without a wording, and publish nothing else."""
    await _serve(draft, rechecked(draft.published()[1].promotions, filed))


async def serve_requested_stage(draft: ShopEdit, kind: Kind) -> None:
    """Serve one kind of claim under the rules that claims.yaml asks for."""
    stored, shop = draft.published()
    filed = shop.requested_claims or shop.claims
    [rules] = await draft.page_cache.rules.load([stored.served.rules])
    in_force = shop.claims.model_copy(update={kind: filed.of(kind)})
    page = await rules_page(draft, _with_claims(rules, in_force, filed))
    served = stored.served.model_copy(update={"rules": page})
    draft.manifest = stored.next_version(reworded=True, served=served)


def _with_claims(shop: Shop, in_force: ClaimRules, filed: ClaimRules) -> Shop:
    requested = None if filed == in_force else filed
    return shop.model_copy(update={"claims": in_force, "requested_claims": requested})


async def _serve(draft: ShopEdit, promotions: Promotions) -> None:
    stored, shop = draft.published()
    if promotions != shop.promotions:
        [rules] = await draft.page_cache.rules.load([stored.served.rules])
        page = await rules_page(draft, rules.model_copy(update={"promotions": promotions}))
        served = stored.served.model_copy(update={"rules": page})
        draft.manifest = stored.next_version(reworded=True, served=served)


async def _replace(
    draft: ShopEdit, filed: PageNames, now: datetime, answers: Answers, *, confirmed: bool
) -> None:
    stored, shop = draft.published()
    was = join_pages(await draft.page_cache.products.load(stored.filed.products))
    rows = join_pages(await draft.page_cache.products.load(filed.products))
    products = await asyncio.to_thread(merged, was, rows, shop.products, shop.version + 1)
    names = (filed.rules, (stored.waiting or stored.filed).rules, stored.served.rules)
    rules, last_read, served_until_now = await draft.page_cache.rules.load(names)
    edits = surviving(stored.edited, served_until_now, last_read, rules)
    rules = with_values(rules, edits)
    if confirmed and filed == stored.waiting and (shown := stored.status.waiting):
        answers = _with_suggestions(answers, shown.renames)
    folder = _with_claims(rules, rules.claims.held_to(shop.claims), rules.claims)
    folder = folder.model_copy(update={"products": products})
    if folder.requested_claims:
        draft.changes.schedule(CHECK_GATES, now)
    try:
        found = await asyncio.to_thread(review, shop, folder, now, answers, confirmed)
    except NoSuchCandidate as error:
        raise NothingWaiting(str(error)) from None

    manifest = _settled(stored).model_copy(update={"edited": tuple(edits)})
    if found.underpriced or found.renames:
        cuts = await asyncio.to_thread(
            tuple, (item.cut() for item in found.underpriced[:MAX_SHOWN])
        )
        renames = tuple(found.renames[:MAX_SHOWN])
        waiting = HeldChanges(
            id=_id_of(filed), count=len(found.underpriced), cuts=cuts, renames=renames
        )
        manifest = manifest.model_copy(update={"waiting": filed}).with_status(waiting=waiting)
    draft.manifest = manifest
    if (live := found.live) is None:
        return
    served_rules = await rules_page(draft, live)
    if manifest.waiting:
        kept = (was.get(key) if key in found.held_rows else row for key, row in rows.items())
        pages = await product_pages(draft, {row.id: row for row in kept if row})
        filed = PageNames(rules=served_rules, products=pages)
    products = live.products | await _readded(draft, shop.products, live.products)
    served = PageNames(rules=served_rules, products=await product_pages(draft, products))
    paused_cuts = await asyncio.to_thread(_cuts_if_resumed, live, now)
    updates = {"filed": filed, "articles": await _unfiled_articles(draft, live)}
    draft.manifest = manifest.model_copy(update=updates).with_status(paused_cuts=paused_cuts)
    if served != stored.served or not manifest.waiting:
        new_words = await asyncio.to_thread(reworded, shop.products, products)
        draft.manifest = draft.manifest.next_version(
            reworded=new_words or served_rules != stored.served.rules, served=served
        )


async def _unfiled_articles(draft: ShopEdit, folder: Shop) -> str | None:
    """Return the page of added articles, without those that a downloaded folder now holds."""
    decoded, name = draft.page_cache.articles, draft.published()[0].articles
    if name is None:
        return None
    [added] = await decoded.load([name])
    filed = set(map(content_of, folder.articles))
    kept = {key: each for key, each in added.items() if content_of(each) not in filed}
    return name if kept == added else draft.add(decoded, decoded.page(kept))[0]


def _with_suggestions(answers: Answers, renames: Sequence[Rename]) -> Answers:
    """Return the answers, with the suggestion that was shown for each unanswered rename."""
    taken = set(answers.values())
    return {each.id: each.suggested for each in renames if each.suggested not in taken} | {
        **answers
    }


def _cuts_if_resumed(shop: Shop, now: datetime) -> dict[str, tuple[PriceCut, ...]]:
    check, found = PriceCheck(shop, now), {}
    for paused in shop.promotions.paused[:MAX_SHOWN]:
        if confirmation := confirmation_id(paused):
            after = resumed(shop.promotions, {confirmation})
            cuts = check.cuts(shop.model_copy(update={"promotions": after}), _MAX_SHOWN_IF_RESUMED)
            found[paused.offer.id] = tuple(cuts)
    return found


async def _readded(draft: ShopEdit, served: Products, products: Products) -> Products:
    """Return re-added products whose stock figure is unchanged, keeping their ledger level.

    This stops a half-saved file from restocking the shop.
    """
    arrivals = await asyncio.to_thread(list, new_variants(served, products))
    found: Products = {}
    for start in range(0, len(arrivals), _BATCH):
        batch = arrivals[start : start + _BATCH]
        records = await draft.read(*(stock_key(key, v.stock_pool or v.id) for key, v in batch))
        for (key, variant), record in zip(batch, records, strict=True):
            if (counted := counted_from(record, variant)) is not None:
                product, back = found.get(key, products[key]), replace(variant, counted=counted)
                variants = tuple(back if each is variant else each for each in product.variants)
                found[key] = replace(product, variants=variants)
    return found


async def rules_page(draft: ShopEdit, folder: Shop) -> str:
    """Return the name of the rules page, reusing a stored page that has equal rules."""
    decoded = draft.page_cache.rules
    rules = folder.model_copy(update={"products": {}, "version": 0, "edition": 0})
    stored = draft.stored
    for pages in filter(None, (stored.filed, stored.waiting, stored.served) if stored else ()):
        if await decoded.load([pages.rules]) == [rules]:
            return pages.rules
    return draft.add(decoded, await asyncio.to_thread(decoded.page, rules))[0]


async def product_pages(draft: ShopEdit, products: Products) -> tuple[str, ...]:
    decoded = draft.page_cache.products
    return draft.add(
        decoded, *await asyncio.to_thread(list, map(decoded.page, split_pages(products)))
    )


def _settled(manifest: Manifest) -> Manifest:
    return manifest.model_copy(update={"waiting": None}).with_status(errors=(), waiting=None)


def _id_of(pages: PageNames) -> str:
    return blake2b(pages.model_dump_json().encode(), digest_size=6).hexdigest()
