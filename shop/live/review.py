"""What of a changed folder can go live at once, and what must wait for the merchant."""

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
    live: Shop | None  # what can be served now; None if the slips cannot be told from the rest
    slips: Sequence[Underpriced] = ()
    renames: Sequence[Rename] = ()
    held_rows: Collection[str] = ()  # products that stay as they were last published


def review(
    served: Shop, filed: Shop, now: datetime, answers: Answers, confirmed: bool
) -> PublicationReview:
    """Judge a folder, given with its products as they would be served."""
    lineage = OfferMatcher(filed.promotions, served.promotions, now)
    lineage.answer(answers)
    if confirmed:
        lineage.accept_suggestions()
    whole = _carried_over(filed.promotions, served.promotions, lineage)
    shop = _with(filed, whole)
    before = _as_it_stood(served.promotions, whole)
    check = PriceCheck(_with(served, before), now)
    slips, renames = [] if confirmed else list(check.slips(shop)), list(lineage.open.values())
    rows: set[str] = set()
    if (slips or renames) and filed.profile.currency != served.profile.currency:
        return PublicationReview(None, slips, renames)
    left = slips
    if renames:
        unsure = {each.id for rename in renames for each in rename.candidates}
        asked = (offer for offer in all_offers(filed.promotions) if offer.id in lineage.open)
        held = {o.id for o in before.offers if unsure.intersection((o.id, *o.aliases))}
        held |= {lineage.identified(offer).id for offer in asked}
        shop = _with(shop, _holding(held, whole, before))
        left = list(check.slips(shop))
    if left:
        if (parted := _without(left, shop, _with(served, before), check)) is None:
            return PublicationReview(None, slips, renames)
        shop, rows = parted
    retired = retired_after(served.promotions, all_offers(shop.promotions), now)
    live = _with(shop, shop.promotions.model_copy(update={"retired": retired}))
    return PublicationReview(live, slips, renames, rows)


def rechecked(served: Promotions, filed: Promotions) -> Promotions:
    """Settle the first release's offers by their wordings in a folder that cannot be published."""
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


def _without(
    slips: Sequence[Underpriced], shop: Shop, served: Shop, check: PriceCheck
) -> tuple[Shop, set[str]] | None:
    """Hold back as little as makes the shop safe, and return it with the rows that were held.

    A row waits if it is a slip under the offers being served. A change to an offer waits if it
    touches a product that is still too cheap after that.
    """
    new, old = shop.promotions, served.promotions
    if bargained := any(slip.bargained for slip in slips):
        shop = shop.model_copy(update={"mandates": served.mandates})
    unchanged = _assembled(old.offers, new.paused, old, new)
    rows = {slip.product.id for slip in check.slips(_with(shop, unchanged))}
    if rows or bargained:
        kept = (served.products.get(key) if key in rows else p for key, p in shop.products.items())
        shop = shop.model_copy(update={"products": {each.id: each for each in kept if each}})
        if not (slips := list(check.slips(shop))):
            return shop, rows
    cheap = {labels_of(slip.product) for slip in slips}
    changed = (
        o
        for one, other in ((new, old), (old, new))
        for o in one.offers
        if o != other.by_id.get(o.id)
    )
    touching = {offer.id for offer in changed if any(map(offer.admits, cheap))}
    for promotions in (_holding(touching, new, old), unchanged):
        if not any(check.slips(_with(shop, promotions))):
            return _with(shop, promotions), rows
    return None


def _carried_over(filed: Promotions, served: Promotions, lineage: OfferMatcher) -> Promotions:
    """The folder's offers under their lasting ids, paused where their reading is in doubt."""
    held: list[Offer | Paused] = [*served.offers, *served.paused]
    by_id = {offer_of(each).id: each for each in held}
    written: list[Offer | Paused] = [*filed.offers, *filed.paused]
    entries = []
    for entry in written:
        offer = lineage.identified(offer_of(entry))
        known = entry.model_copy(update={"offer": offer}) if isinstance(entry, Paused) else offer
        entries.append(reviewed(known, by_id.get(offer.id)))
    offers = [each for each in entries if isinstance(each, Offer)]
    return _assembled(offers, [each for each in entries if isinstance(each, Paused)], filed, served)


def _as_it_stood(served: Promotions, new: Promotions) -> Promotions:
    """The offers that need no confirmation: those that were live, and are not now in doubt."""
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


def _holding(ids: Collection[str], new: Promotions, old: Promotions) -> Promotions:
    """The new promotions, but with the offers that have these ids as they were, or absent."""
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
    """Each group that is in use is taken from the first source that has it."""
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
