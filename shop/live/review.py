"""Splits a changed folder into what goes live at once and what needs confirmation."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from shop.live.price_cuts import PriceCheck, Underpriced
from shop.model.promotions import Discount, Offer, Paused, Promotions, code_key, labels_of
from shop.model.shop import Shop
from shop.promotions.identity import (
    Answers,
    OfferMatcher,
    Rename,
    all_offers,
    retired_after,
    terms_of,
)
from shop.promotions.pausing import offer_of, reviewed


@dataclass(frozen=True)
class PublicationReview:
    live: Shop | None  # what can be served now; None if the risky changes cannot be isolated
    underpriced: Sequence[Underpriced] = ()
    renames: Sequence[Rename] = ()
    held_rows: Collection[str] = ()  # products that stay as they were last published


def review(
    served: Shop,
    filed: Shop,
    now: datetime,
    answers: Answers,
    confirmed: bool,
    only: Collection[str] | None = None,
) -> PublicationReview:
    """Return what of `filed` can go live, and its risky prices and doubtful renames.

    `only` names the products whose prices can have changed, if that is known.
    """
    matcher = OfferMatcher(filed.promotions, served.promotions, now)
    matcher.answer(answers)
    if confirmed:
        matcher.accept_suggestions()
    whole = _carried_over(filed.promotions, served.promotions, matcher)
    shop = _with(filed, whole)
    before = _baseline(served.promotions, whole)
    check = PriceCheck(_with(served, before), now, only)
    underpriced, renames = (
        [] if confirmed else list(check.underpriced(shop)),
        list(matcher.open.values()),
    )
    rows: set[str] = set()
    if (underpriced or renames) and filed.profile.currency != served.profile.currency:
        return PublicationReview(None, underpriced, renames)
    left = underpriced
    if renames:
        unsure = {each.id for rename in renames for each in rename.candidates}
        asked = (offer for offer in all_offers(filed.promotions) if offer.id in matcher.open)
        held = {o.id for o in before.offers if unsure.intersection((o.id, *o.aliases))}
        held |= {matcher.identified(offer).id for offer in asked}
        shop = _with(shop, _reverting(held, whole, before))
        left = list(check.underpriced(shop))
    if left:
        if (parted := _holding_back(left, shop, _with(served, before), check)) is None:
            return PublicationReview(None, underpriced, renames)
        shop, rows = parted
    retired = retired_after(served.promotions, all_offers(shop.promotions), now)
    live = _with(shop, shop.promotions.model_copy(update={"retired": retired}))
    return PublicationReview(live, underpriced, renames, rows)


def rechecked(served: Promotions, filed: Promotions) -> Promotions:
    """Resolve offers stored without a wording, using those in an unpublishable folder."""
    written: list[Offer | Paused] = [*filed.offers, *filed.paused]
    by_id = {offer_of(each).id: each for each in written}
    entries: list[Offer | Paused] = [*served.offers, *served.paused]
    for position, entry in enumerate(entries):
        if (was := offer_of(entry)).wording is None and was.id in by_id:
            now = reviewed(by_id[was.id], entry)
            if isinstance(now, Paused) or terms_of(now) == terms_of(was):
                entries[position] = now
    offers = [each for each in entries if isinstance(each, Offer)]
    paused = [each for each in entries if isinstance(each, Paused)]
    return _assembled(offers, paused, served, filed).model_copy(update={"retired": served.retired})


def _holding_back(
    underpriced: Sequence[Underpriced], shop: Shop, served: Shop, check: PriceCheck
) -> tuple[Shop, set[str]] | None:
    """Return a safe shop with the fewest changes held back, and the ids of held products.

    A product is held, with its gifts, if it is underpriced with the offers now served. A changed
    offer is held if it covers a product that is still underpriced. Return None if that is not
    enough.
    """
    new, old = shop.promotions, served.promotions
    if bargained := any(item.bargained for item in underpriced):
        shop = shop.model_copy(update={"mandates": served.mandates})
    unchanged = _assembled(old.offers, new.paused, old, new)
    cheap_rows = check.underpriced(_with(shop, unchanged))
    rows = {key for item in cheap_rows for key in (item.product.id, *item.gift_products)}
    if rows or bargained:
        kept = (served.products.get(key) if key in rows else p for key, p in shop.products.items())
        shop = shop.model_copy(update={"products": {each.id: each for each in kept if each}})
        if not (underpriced := list(check.underpriced(shop))):
            return shop, rows
    cheap = {labels_of(item.product) for item in underpriced}
    changed = (
        o
        for one, other in ((new, old), (old, new))
        for o in one.offers
        if o != other.by_id.get(o.id)
    )
    touching = {offer.id for offer in changed if any(map(offer.admits, cheap))}
    for promotions in (_reverting(touching, new, old), unchanged):
        if not any(check.underpriced(_with(shop, promotions))):
            return _with(shop, promotions), rows
    return None


def _carried_over(filed: Promotions, served: Promotions, matcher: OfferMatcher) -> Promotions:
    """Return the folder's offers under their stable ids, pausing those of doubtful meaning."""
    held: list[Offer | Paused] = [*served.offers, *served.paused]
    by_id = {offer_of(each).id: each for each in held}
    written: list[Offer | Paused] = [*filed.offers, *filed.paused]
    entries = []
    for entry in written:
        offer = matcher.identified(offer_of(entry))
        known = entry.model_copy(update={"offer": offer}) if isinstance(entry, Paused) else offer
        entries.append(reviewed(known, by_id.get(offer.id)))
    offers = [each for each in entries if isinstance(each, Offer)]
    return _assembled(offers, [each for each in entries if isinstance(each, Paused)], filed, served)


def _baseline(served: Promotions, new: Promotions) -> Promotions:
    """Return the served offers that are not now in doubt, as the baseline for price checks."""
    paused = {each.offer.id for each in new.paused}
    unchecked = [each.offer for each in served.paused if each.reason == "unchecked"]
    offers = []
    for old in (*served.offers, *unchecked):
        twin = new.by_id.get(old.id) if old.wording is None else None
        if twin and terms_of(twin) == terms_of(old):
            offers.append(old.model_copy(update={"wording": twin.wording}))
        elif old.id not in paused and old not in unchecked:
            offers.append(old)
    return _assembled(offers, (), served)


def _reverting(ids: Collection[str], new: Promotions, old: Promotions) -> Promotions:
    """Return the new promotions, with the offers in `ids` reverted to their old state."""
    restored = {offer.id: offer for offer in old.offers if offer.id in ids}
    codes = {code_key(offer.code) for offer in restored.values() if offer.code}
    offers = []
    for offer in new.offers:
        if offer.id in restored:
            offers.append(restored.pop(offer.id))
        elif offer.id not in ids and code_key(offer.code or "") not in codes:
            offers.append(offer)
    paused = [each for each in new.paused if each.offer.id not in ids]
    return _assembled([*offers, *restored.values()], paused, new, old)


def _assembled(
    offers: Sequence[Offer], paused: Sequence[Paused], *sources: Promotions
) -> Promotions:
    """Build promotions from these offers, taking each group from the first source that has it."""
    everything = (*offers, *(each.offer for each in paused))
    unplaced = {offer.group for offer in everything if isinstance(offer.rule, Discount)}
    groups = []
    for layer in (layer for source in sources for layer in source.groups):
        if layer.id in unplaced:
            unplaced.remove(layer.id)
            groups.append(layer)
    groups.sort(key=lambda layer: layer.basis == "remaining")
    return Promotions(groups=tuple(groups), offers=tuple(offers), paused=tuple(paused))


def _with(shop: Shop, promotions: Promotions) -> Shop:
    return shop.model_copy(update={"promotions": promotions})
