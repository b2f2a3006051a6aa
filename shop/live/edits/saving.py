"""Reads facts from a draft of the shop, and drafts new values with a folder's price checks."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Self

from pydantic_core import to_json

from shop.ledger import put_stock, stock_from, stock_key
from shop.live.editing import rewrite
from shop.live.edits import history
from shop.live.edits.facts import RULES, Fact, Values, offers_of, same, values_in, with_values
from shop.live.edits.history import Edit
from shop.live.manifest import HeldChanges
from shop.live.merging import reworded
from shop.live.pages import Products, join_pages
from shop.live.price_cuts import bargained_anew
from shop.live.publishing import MAX_SHOWN, product_pages, rules_page
from shop.live.replica import ShopEdit
from shop.live.review import review
from shop.model.knowledge import Article
from shop.model.promotions import labels_of
from shop.model.shop import Shop
from shop.promotions.identity import Answers, NoSuchCandidate, id_in_file

_BATCH = 1000
_PRICED = ("product", "offer", "mandate")
_CHECKOUT = Fact("setting", "checkout_url")  # setting it turns bargaining on


class NeedsConfirmation(Exception):
    def __init__(self, held: HeldChanges) -> None:
        super().__init__("this edit is saved only if it is confirmed")
        self.held = held


@dataclass(frozen=True)
class Consent:
    """The id of the risks that were shown, and the answers to their questions."""

    id: str | None = None
    same_as: Answers = field(default_factory=dict)


@dataclass(frozen=True)
class EditableShop:
    """The shop in one draft, without a connected store's rules."""

    draft: ShopEdit
    shop: Shop  # its articles are only those that files brought
    added: dict[str, Article]

    @classmethod
    async def of(cls, draft: ShopEdit) -> Self:
        stored, shop = draft.published()
        [rules] = await draft.page_cache.rules.load([stored.served.rules])
        pages = await draft.page_cache.articles.load(filter(None, [stored.articles]))
        own = shop.model_copy(update={"articles": rules.articles})
        return cls(draft, own, pages[0] if pages else {})

    async def values(self, facts: Collection[Fact]) -> dict[Fact, Any]:
        found = values_in(self.shop, facts)
        rows = await self.rows() if any(fact.kind == "row" for fact in facts) else {}
        held: dict[str, dict[str, Any]] = {
            "product": self.shop.products,
            "added": self.added,
            "row": rows,
        }
        found |= {fact: held[fact.kind].get(fact.id) for fact in facts if fact.kind in held}
        return found | await self._stock([fact for fact in facts if fact.kind == "stock"])

    async def rows(self) -> Products:
        """Return each product as its file last gave it: an upload, or else the folder."""
        stored = self.draft.published()[0]
        names = (*stored.filed.products, *stored.uploaded)
        return join_pages(await self.draft.page_cache.products.load(names))

    async def _stock(self, facts: list[Fact]) -> dict[Fact, int | None]:
        known = {fact.id for fact in facts} & self.shop.products.keys()
        holders = {each: self.shop.products[each].stock_holders() for each in known}
        held = {f: v for f in facts if (v := holders.get(f.id, {}).get(f.variant_id))}
        keys = [stock_key(fact.id, holder.id) for fact, holder in held.items()]
        records = []
        for start in range(0, len(keys), _BATCH):
            records += await self.draft.read(*keys[start : start + _BATCH])
        left = map(stock_from, records, held.values())
        return dict.fromkeys(facts) | dict(zip(held, left, strict=True))

    def changed(self, values: Values) -> Shop:
        """Return the shop with these rules and products, and its offers as a file gives them."""
        offers = {Fact("offer", k): v for k, v in offers_of(self.shop.promotions).items()}
        products = _updated(self.shop.products, values, "product")
        return with_values(self.shop, offers | {**values}).model_copy(update={"products": products})

    async def save(
        self, values: Values, edit: Edit, consent: Consent, check: Callable[[Shop], None]
    ) -> Edit | None:
        """Draft the values and their record. Return None if the shop already has them.

        `check` may refuse the shop that would result. Risky prices raise NeedsConfirmation.
        """
        before = await self.values(values)
        values = {fact: new for fact, new in values.items() if not same(fact, before[fact], new)}
        if not values:
            return None
        shop = await asyncio.to_thread(self.changed, values)
        await asyncio.to_thread(check, shop)
        promotions = self.shop.promotions
        if _CHECKOUT in values or any(fact.kind in _PRICED for fact in values):
            reviewed, risky = await asyncio.to_thread(self._reviewed, shop, values, edit, consent)
            edit = edit.model_copy(update={"confirmed": risky})
            if any(fact.kind == "offer" for fact in values):
                promotions = reviewed.promotions
        await self._draft(shop.model_copy(update={"promotions": promotions}), values)
        packed = await asyncio.to_thread(history.pack, edit, before, values)
        latest = await history.latest_position(self.draft.store)
        history.record(self.draft.changes, edit, packed, latest)
        return edit

    def _reviewed(
        self, shop: Shop, values: Values, edit: Edit, consent: Consent
    ) -> tuple[Shop, bool]:
        """Return the shop to serve, and whether it needed the consent."""
        found = review(self.shop, shop, edit.at, {}, False, _repriced(self.shop, shop, values))
        if risky := bool(found.underpriced or found.renames):
            cuts = tuple(each.cut() for each in found.underpriced[:MAX_SHOWN])
            count, renames = len(found.underpriced), tuple(found.renames[:MAX_SHOWN])
            name = blake2b(to_json([count, cuts, renames]), digest_size=6).hexdigest()
            unconfirmed = NeedsConfirmation(
                HeldChanges(id=name, count=count, cuts=cuts, renames=renames)
            )
            if consent.id != name:
                raise unconfirmed
            try:
                found = review(self.shop, shop, edit.at, consent.same_as, confirmed=True)
            except NoSuchCandidate:
                raise unconfirmed from None
        assert found.live
        return found.live, risky

    async def _draft(self, shop: Shop, values: Values) -> None:
        draft, cache = self.draft, self.draft.page_cache
        stored, kinds = draft.published()[0], {fact.kind for fact in values}
        served, updates = dict(stored.served), dict[str, object]()
        if rules := [fact for fact in values if fact.kind in RULES]:
            served["rules"] = await rules_page(draft, shop)
            updates["edited"] = tuple(dict.fromkeys((*stored.edited, *rules)))
        if len(ids := [fact.id for fact in values if fact.kind == "product"]) == 1:
            await rewrite(draft, ids[0], shop.products.get(ids[0]))
            served["products"] = (draft.manifest or stored).served.products
        elif ids:
            served["products"] = await product_pages(draft, shop.products)
        if "added" in kinds:
            page = cache.articles.page(_updated(self.added, values, "added"))
            [updates["articles"]] = draft.add(cache.articles, page)
        if "row" in kinds:
            uploaded = join_pages(await cache.products.load(stored.uploaded))
            updates["uploaded"] = await product_pages(draft, _updated(uploaded, values, "row"))
        for fact, left in values.items():
            product = shop.products.get(fact.id) if fact.kind == "stock" else None
            if product and (holder := product.stock_holder(fact.variant_id)):
                put_stock(draft.changes, fact.id, holder, left)
        new_words = bool(rules or "added" in kinds) or await asyncio.to_thread(
            reworded, self.shop.products, shop.products
        )
        draft.manifest = stored.next_version(
            reworded=new_words, served=stored.served.model_copy(update=served), **updates
        )


def _repriced(before: Shop, after: Shop, values: Values) -> set[str]:
    """Return the products whose prices these values can change."""
    edited = {fact.id for fact in values if fact.kind == "product"}
    bargaining = _CHECKOUT in values or any(fact.kind == "mandate" for fact in values)
    offers = [
        offer
        for offer in (*before.promotions.offers, *after.promotions.offers)
        if Fact("offer", id_in_file(offer)) in values
        or (edited and (offer.rule.kind == "gift" or offer.rewarded.labels))  # it links two goods
    ]
    goods = after.products.values() if offers else ()
    labelled = ((each.id, labels_of(each)) for each in goods)
    covered = {name for name, labels in labelled if any(o.admits(labels) for o in offers)}
    return edited | covered | (bargained_anew(before, after) if bargaining else set())


def _updated(items: dict[str, Any], values: Values, kind: str) -> dict[str, Any]:
    changed = {fact.id: value for fact, value in values.items() if fact.kind == kind}
    return {k: v for k, v in (items | changed).items() if v is not None} if changed else items
