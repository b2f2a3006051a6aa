"""The console's lists of products, offers, answers and bargaining limits."""

import asyncio
from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY
from gateway.http.dependencies import (
    AdFiltersDep,
    ClockDep,
    LedgerDep,
    QuoteControlsDep,
    SettingsDep,
    ShopsDep,
)
from gateway.http.paging import Page, Paging
from gateway.http.routes.editing.common import EditorDep
from shop.editing import written
from shop.editing.forms import Form
from shop.editing.products import live_stock
from shop.editing.subjects import answer_form, articles
from shop.editing.wording_risks import WordingRisks
from shop.frozen import Frozen
from shop.live.edits.facts import mandates_of
from shop.model.catalog import Product
from shop.model.promotions import Offer, PauseReason, Scope
from shop.model.shop import Shop
from shop.promotions.identity import all_offers, id_in_file
from shop.promotions.names import distinct_categories
from shop.promotions.unit_prices import shelf_price
from shop.search.knowledge.passages import is_policy

router = APIRouter()

_SUGGESTED = 8


class ProductRow(Frozen):
    id: str
    title: str
    category: str
    image: str
    variants: int
    lowest: int  # of its variants' prices today
    highest: int
    on_sale: bool
    stock: int | None
    listed: bool
    paused: bool
    risky: bool  # under advertising law


class ProductPage(Page[ProductRow]):
    all_paused: bool
    connected: bool  # to a store, whose next sync overwrites its own fields
    unchecked: int  # products that the filter by risk has yet to read; ask again for more


@router.get("/products", dependencies=MERCHANT_ONLY)
async def list_products(
    editor: EditorDep,
    controls: QuoteControlsDep,
    ads: AdFiltersDep,
    clock: ClockDep,
    settings: SettingsDep,
    paging: Paging,
    only: Literal["", "unlisted", "paused", "risky"] = "",
) -> ProductPage:
    state, paused, now = await editor.state(), await controls.get(), clock()
    shop, found = state.shop, list(state.shop.products.values())
    risks, unchecked = WordingRisks(shop, ads(shop), now), 0
    if paging.words:
        found = [each for each in found if paging.matches(*_searched(each))]
    if only == "risky":
        found, unchecked = await asyncio.to_thread(risks.among, found)
    elif only:
        found = [p for p in found if (paused.pauses(p.id) if only == "paused" else not p.listed)]
    stock = await live_stock(state, *paging.of(found))

    def row(product: Product) -> ProductRow:
        prices = [shelf_price(each, now) for each in product.variants]
        left = {v.id: stock[product.id][name] for name, v in product.stock_holders().items()}
        return ProductRow(
            id=product.id,
            title=product.title,
            category=product.category,
            image=product.image,
            variants=len(prices),
            lowest=min(prices, default=0),
            highest=max(prices, default=0),
            on_sale=prices != [each.price for each in product.variants],
            stock=None if None in left.values() else sum(filter(None, left.values())),
            listed=product.listed,
            paused=paused.pauses(product.id),
            risky=risks.is_risky(product),
        )

    rows = await asyncio.to_thread(list, map(row, paging.of(found)))
    return ProductPage(
        items=rows,
        total=len(found),
        all_paused=paused.paused,
        connected=bool(settings.bridge),
        unchecked=unchecked,
    )


def _searched(product: Product) -> tuple[str, ...]:
    skus = [each.sku for each in product.variants]
    return product.id, product.title, product.category, product.short_name, *product.aliases, *skus


class Choice(Frozen):
    id: str
    name: str


@router.get("/choices", dependencies=STAFF_ONLY)
async def find_choices(
    shops: ShopsDep, paging: Paging, of: Literal["products", "categories", "tags"]
) -> list[Choice]:
    """Return a few products, categories or tags that a form's field could be given."""
    products = (await shops.fresh()).products.values()
    if of == "products":
        found = ((p.id, p.title) for p in products if paging.matches(*_searched(p)))
    else:
        tags = (tag for each in products for tag in each.tags)
        names = dict.fromkeys(tags) if of == "tags" else distinct_categories(products)
        found = ((name, name) for name in names if paging.matches(name))
    return [Choice(id=key, name=name) for key, name in islice(found, _SUGGESTED)]


@router.get("/names", dependencies=STAFF_ONLY)
async def name_products(shops: ShopsDep, ids: Annotated[list[str], Query()]) -> dict[str, str]:
    return _names(await shops.fresh(), ids)


def _names(shop: Shop, ids: Iterable[str]) -> dict[str, str]:
    return {each: shop.products[each].name for each in ids if each in shop.products}


def names_in(shop: Shop, *scopes: Scope) -> dict[str, str]:
    return _names(shop, (each for scope in scopes for each in scope.products[:_SUGGESTED]))


class OfferRow(Frozen):
    id: str  # as its file gives it
    offer: Offer
    names: dict[str, str]  # of the first few products that it names
    state: Literal["running", "scheduled", "ended", "paused"]
    reason: PauseReason | None
    used: int
    from_store: bool


@router.get("/offers", dependencies=MERCHANT_ONLY)
async def list_offers(
    shops: ShopsDep, ledger: LedgerDep, clock: ClockDep, paging: Paging
) -> Page[OfferRow]:
    shop, now = await shops.fresh(), clock()
    reasons = {each.offer.id: each.reason for each in shop.promotions.paused}
    offers = (*(each.offer for each in shop.promotions.paused), *shop.promotions.offers)
    found = [o for o in offers if paging.matches(o.id, o.name, o.wording or "", o.code or "")]
    balances = await ledger.read(shop, (), [each.id for each in paging.of(found)], None)
    theirs = _from_store(shop)

    def row(offer: Offer) -> OfferRow:
        dated = "ended" if offer.ends_at and offer.ends_at <= now else "scheduled"
        return OfferRow(
            id=id_in_file(offer),
            offer=offer,
            names=names_in(shop, offer.scope, offer.excluded, offer.rewarded),
            state="paused" if offer.id in reasons else "running" if offer.running(now) else dated,
            reason=reasons.get(offer.id),
            used=balances.used(offer.id),
            from_store=offer.id in theirs,
        )

    return Page(items=list(map(row, paging.of(found))), total=len(found))


@router.get("/offer-ids", dependencies=MERCHANT_ONLY)
async def find_offers(shops: ShopsDep, ids: Annotated[list[str], Query()]) -> dict[str, str]:
    """Return the id that edits each offer, by the id that quotes give it. A rename parts them."""
    shop = await shops.fresh()
    own = set(ids) - _from_store(shop)
    return {each.id: id_in_file(each) for each in all_offers(shop.promotions) if each.id in own}


def _from_store(shop: Shop) -> set[str]:
    return {each.id for each in shop.store.offers} if shop.store.imported else set()


class FormRow(Frozen):
    id: str | None  # None is a connected store's, which is edited there
    form: Form
    names: dict[str, str]  # of the first few products that it names


@router.get("/answers", dependencies=STAFF_ONLY)
async def list_answers(
    editor: EditorDep, shops: ShopsDep, paging: Paging, only: Literal["", "faq", "policy"] = ""
) -> Page[FormRow]:
    state, store = await editor.state(), shops.current.store
    theirs = ((None, each) for each in (store.articles if store.imported else ()))
    found = [
        (name, each)
        for name, each in (*articles(state).items(), *theirs)
        if only in ("", "policy" if is_policy(each) else "faq")
        and paging.matches(*each.questions, each.answer, *each.products, *each.categories)
    ]
    rows = [
        FormRow(id=name, form=answer_form(a), names=_names(state.shop, a.products[:_SUGGESTED]))
        for name, a in paging.of(found)
    ]
    return Page(items=rows, total=len(found))


@router.get("/bargaining", dependencies=MERCHANT_ONLY)
async def list_limits(shops: ShopsDep) -> list[FormRow]:
    shop = await shops.fresh()
    return [
        FormRow(id=key, form=written.mandate(each, shop.profile), names=names_in(shop, each.scope))
        for key, each in mandates_of(shop.mandates).items()
    ]
