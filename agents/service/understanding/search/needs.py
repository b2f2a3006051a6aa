"""Applies a `Search`, whoever read it, to the shopper's needs."""

import re
from collections.abc import Sequence
from typing import Any

from agents.commands import Search
from agents.service.understanding.search.cues import CUES, is_filler
from agents.service.understanding.search.description import Description, describe
from agents.service.understanding.search.goods import goods_like
from agents.service.understanding.search.wants import low_price
from agents.service.words import any_of, stem
from language.normal import normal
from settlement.document import major_unit
from shop.model.cart import Destination
from shop.model.regions import display_name
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.catalog.needs import (
    MAX_GOODS,
    Address,
    Budget,
    Goods,
    Needs,
    SearchKeyword,
    Want,
    mentions_any,
    products_of,
    searchable_text,
)
from shop.search.catalog.relevance import is_need, matches, relevance

_MAX_WANTS = 12
_MAX_KEYWORDS = 16
_MAX_LABEL = 30
_MAX_WORDS = 200
# Shares of the best relevance in the shop: that a product needs to count as a match, and that
# the open search's goods need to stay the subject of one word, or of several.
_MATCH, _STAYS_FOR_ONE, _STAYS_FOR_MORE = 0.5, 0.4, 0.75


def amend(
    needs: Needs | None, search: Search, shop: Shop, index: ShopIndex, in_view: Sequence[str]
) -> tuple[Needs, bool]:
    """Return the needs after this search, and whether it begins a fresh one.

    A fresh search keeps only the address. `in_view` holds the product in focus, or those just
    shown: a search that names and describes no other goods is for ones like it, or among them.
    """
    old = needs or Needs()
    seen = old.goods or _seen(in_view, shop, index)
    description = describe(search.words, shop, index, seen)
    goods, fresh = _goods(old, seen, description, search, shop, index)
    if fresh:
        old = Needs(address=old.address)
        description = describe(search.words, shop, index, goods)
    old = _without(old, search.drop)
    wants = [
        *description.wants,
        *([low_price(english=_in_english(search, shop))] * search.cheapest),
    ]
    for words in search.without:
        old = _without(old, [words])
        wants += _refusal(words, goods, shop, index)
    changes: dict[str, Any] = {
        "goods": goods,
        "budget": _budget(old.budget, search, shop),
        "wants": _merged(old.wants, wants),
        "address": _address(old.address, search.place, shop),
        "deadline": search.deadline or old.deadline,
        "keywords": _keywords(old, description.keywords, goods, index),
    }
    if (changes["goods"], changes["keywords"]) != (old.goods, old.keywords):
        changes["words"] = search.words[:_MAX_WORDS] or old.words
    return old.model_copy(update=changes), fresh or needs is None


def is_constraint(search: Search, needs: Needs, shop: Shop, index: ShopIndex) -> bool:
    """Return whether the search does nothing but limit or describe the goods of the open one."""
    description = describe(search.words, shop, index, needs.goods)
    if (
        search.new
        or search.like
        or (description.goods and not _overlap(description.goods, needs.goods))
    ):
        return False
    if not all(matches(index.catalog, word.text, needs.goods) for word in description.keywords):
        return False
    amended, fresh = amend(needs, search, shop, index, ())
    limits = search.min_price or search.max_price or search.budget_change or search.deadline
    stated = limits or search.place or search.cheapest or description.wants or description.keywords
    lifted = search.drop and (search.drop[0] in ("budget", "deadline") or amended != needs)
    return not fresh and bool(stated or lifted or amended.wants != needs.wants)


def _seen(in_view: Sequence[str], shop: Shop, index: ShopIndex) -> Goods | None:
    ids = tuple(id_ for id_ in in_view if id_ in shop.products)
    if len(ids) == 1:
        return goods_like(shop.products[ids[0]], index.catalog)
    return Goods(product_ids=ids) if ids else None


def _goods(
    old: Needs,
    seen: Goods | None,
    description: Description,
    search: Search,
    shop: Shop,
    index: ShopIndex,
) -> tuple[Goods | None, bool]:
    """Return the goods to search, and whether they are others than before."""
    begun = old.goods is not None or bool(old.keywords)
    if description.goods:
        goods = description.goods.model_copy(update={"unlike": search.like})
        if not goods.product_ids:  # what answers the need is then the nearest
            answers = _best(
                [word for word in description.keywords if is_need(word.text)], None, index
            )
            goods = goods.model_copy(update={"product_ids": tuple(answers)[:MAX_GOODS]})
        if old.goods is None:
            return goods, search.new or (begun and not _found(old.keywords, goods, index))
        same = (goods.kinds, goods.missing) == (old.goods.kinds, old.goods.missing)
        if same and goods.kinds and not (goods.missing or search.like or old.goods.unlike):
            goods = old.goods
        return goods, search.new or goods.missing or not _overlap(goods, old.goods)
    if search.like in shop.products:
        goods = goods_like(shop.products[search.like], index.catalog)
        return goods, search.new or (begun and not _overlap(goods, old.goods))
    if search.new:
        return None, True
    if old.keywords and old.goods is None:
        seen = Goods(product_ids=tuple(_best(old.keywords, None, index)))
    if seen and _leads_away(description, seen, index, continuing=begun):
        return None, begun
    return (old.goods if begun else seen), False


def _leads_away(
    description: Description, goods: Goods, index: ShopIndex, *, continuing: bool
) -> bool:
    """Return whether words that name no kind are about goods other than these."""
    if not goods.product_ids:
        return not description.alike and bool(
            description.keywords or description.wants or not continuing
        )
    of_a_brand = continuing and any(want.kind == "word" for want in description.wants)
    if description.alike or of_a_brand or not description.keywords:
        return False
    scores = _best(description.keywords, None, index)
    if not scores:
        return not (
            continuing and goods.kinds and all(word.stated for word in description.keywords)
        )
    inside = _best(description.keywords, goods, index)
    share = _STAYS_FOR_ONE if len(description.keywords) == 1 else _STAYS_FOR_MORE
    return max(inside.values(), default=0) < share * max(scores.values())


def _best(
    keywords: Sequence[SearchKeyword], goods: Goods | None, index: ShopIndex
) -> dict[str, float]:
    """Return the best products for the keywords, scored as in the whole catalogue."""
    found = [(word, matches(index.catalog, word.text, None)) for word in keywords]
    if goods:
        found = [(word, hits | matches(index.catalog, word.text, goods)) for word, hits in found]
    ids = goods.product_ids if goods else [id_ for _, hits in found for id_ in hits]
    scores = relevance(found, ids, len(index.catalog))
    top = max(scores.values(), default=0)
    return {id_: score for id_, score in scores.items() if score and score >= _MATCH * top}


def _found(keywords: Sequence[SearchKeyword], goods: Goods, index: ShopIndex) -> bool:
    return not _best(keywords, None, index).keys().isdisjoint(goods.product_ids)


def _overlap(goods: Goods, other: Goods | None) -> bool:
    if other is None:
        return True
    shared = set(goods.kinds) & set(other.kinds) or set(goods.product_ids) & set(other.product_ids)
    return bool(shared)


def _keywords(
    old: Needs, new: Sequence[SearchKeyword], goods: Goods | None, index: ShopIndex
) -> tuple[SearchKeyword, ...]:
    """Return the old keywords that still apply, and then the new ones.

    An old one is dropped if no product has it, alone or with a new one. One that was only implied
    is also dropped when the goods change.
    """
    anew = goods != old.goods or (goods is None and len(new) > 1)
    earlier = [
        word
        for word in old.keywords
        if (word.stated or not anew) and all(word.text != other.text for other in new)
    ]
    hits = [(word, matches(index.catalog, word.text, goods)) for word in new if earlier]
    having = [{id_ for id_ in ids if word.stated or ids[id_] >= 1} for word, ids in hits]
    kept = [
        word
        for word in earlier
        if (found := matches(index.catalog, word.text, goods))
        and not any(ids and ids.isdisjoint(found) for ids in having)
    ]
    return (*kept, *new)[-_MAX_KEYWORDS:]


def _merged(old: Sequence[Want], new: Sequence[Want]) -> tuple[Want, ...]:
    """Merge wants. A new size, colour or figure replaces the one before."""

    def replaces(want: Want, other: Want) -> bool:
        rivals = want.kind in ("size", "colour", "figure") and not (want.refused or other.refused)
        same = want.terms == other.terms and want.kind != "figure"
        same = same or (want.by_price and other.by_price)
        return want.kind == other.kind and (same or (rivals and want.unit == other.unit))

    wants = list(old)
    for want in new:
        if not any(other.model_copy(update={"label": want.label}) == want for other in wants):
            wants = [*(other for other in wants if not replaces(want, other)), want]
    return tuple(wants[-_MAX_WANTS:])


def _without(needs: Needs, dropped: Sequence[str]) -> Needs:
    for words in map(normal, dropped):
        slots = {words: None} if words in ("budget", "deadline") else {}
        wants = tuple(want for want in needs.wants if slots or not _names(words, want))
        keywords = tuple(word for word in needs.keywords if slots or word.text not in words)
        needs = needs.model_copy(update=slots | {"wants": wants, "keywords": keywords})
    return needs


def _names(words: str, want: Want) -> bool:
    aspects = [normal(want.label), *(() if want.by_price else want.attributes)]
    aspects += want.terms if want.kind == "wish" else ()
    by_kind = want.kind in CUES and CUES[want.kind].search(words)
    return bool(by_kind or re.search(any_of(aspects), words))


def _refusal(words: str, goods: Goods | None, shop: Shop, index: ShopIndex) -> list[Want]:
    """Return what refusing these words excludes: an option, products of a kind, or a feature."""
    description, label = describe(words, shop, index, goods), words[:_MAX_LABEL]
    if options := [want for want in description.wants if want.kind in ("size", "colour", "word")]:
        return [want.model_copy(update={"refused": True}) for want in options]
    named = (
        description.goods.product_ids if description.goods and not description.goods.missing else ()
    )
    if named and not description.keywords and not (goods and set(goods.product_ids) <= set(named)):
        return [Want(kind="product", label=label, refused=True, terms=named)]
    texts = [searchable_text(product) for product in products_of(shop, goods)]
    for term in (normal(words), *(word.text for word in description.keywords)):
        if not is_filler(term) and any(mentions_any(text, [stem(term)]) for text in texts):
            label = label if term == normal(words) else term
            return [Want(kind="word", label=label, refused=True, terms=(stem(term),))]
    if named:
        return [Want(kind="product", label=label, refused=True, terms=named)]
    return []


def _budget(old: Budget | None, search: Search, shop: Shop) -> Budget | None:
    unit = major_unit(shop.profile.currency)
    if change := search.budget_change:
        most = (old.most if old and old.most else 0) + int(change * unit)
        return Budget(most=most) if most > 0 else old
    if not (search.min_price or search.max_price):
        return old
    least, most = (int((price or 0) * unit) for price in (search.min_price, search.max_price))
    return Budget(least=least, most=most if most and most >= least else None)


def _address(old: Address | None, place: str, shop: Shop) -> Address | None:
    """Return the new address.

    One that cannot be located, such as "my home town", keeps its name.
    """
    if not place.strip():
        return old
    home = CUES["somewhere"].search(normal(place))
    called = re.sub("^my ", "your ", home[0]).replace("我", "您") if home else ""
    label, where = _located(place, shop)
    if where is None:
        called = called or place[:_MAX_LABEL]
        return old if old and old.called == called else Address(label=called, called=called)
    if old and old.destination == where:
        return old
    called = old.called if old and old.destination is None else called
    return Address(label=label, destination=where, called=called)


def _located(place: str, shop: Shop) -> tuple[str, Destination | None]:
    """Return the place's label and its destination."""
    if (to := shop.shipping.destination_in(place)) is None:
        return "", None
    written = shop.shipping.places_in(place, "address")[-1].of(place)
    return display_name(written, to, "en" if place.isascii() else "zh")[:_MAX_LABEL], to


def _in_english(search: Search, shop: Shop) -> bool:
    return search.words.isascii() if search.words else shop.profile.language != "zh"
