"""Describes held changes and paused offers for the command line, the log and the API."""

from pydantic import Field

from shop.frozen import Frozen
from shop.live.manifest import PublicationStatus
from shop.live.price_cuts import PriceCut
from shop.model.promotions import Paused, PauseReason
from shop.model.shop import Shop
from shop.promotions.describe import OfferDescription
from shop.promotions.identity import Rename, id_in_file
from shop.promotions.pausing import confirmation_id, is_unread


class PausedOffer(Frozen):
    offer_id: str
    name: str
    wording: str | None
    reason: PauseReason
    message: str
    id: str | None = Field(description="Confirming it resumes the offer. Null: it cannot be.")
    cuts: tuple[PriceCut, ...] = Field(description="The first few that resuming would make.")


def paused_offers(shop: Shop, status: PublicationStatus) -> list[PausedOffer]:
    words = OfferDescription(shop.promotions, shop.profile)
    return [
        PausedOffer(
            offer_id=id_in_file(each.offer),
            name=each.offer.name,
            wording=each.offer.wording,
            reason=each.reason,
            message=describe_pause(each, words),
            id=confirmation_id(each),
            cuts=status.paused_cuts.get(each.offer.id, ()),
        )
        for each in shop.promotions.paused
    ]


def describe_pause(paused: Paused, words: OfferDescription) -> str:
    offer = paused.offer
    opening = f"the offer {offer.name} is paused"
    if paused.reason == "unchecked":
        return f"{opening} until the folder is published: an earlier version may have misread it"
    if paused.reason == "reread" and paused.before:
        was, now = words.rule(paused.before), words.rule(offer.rule)
        return f'{opening} until it is confirmed or reworded: it meant "{was}", and now "{now}"'
    if is_unread(offer.rule):
        return f"{opening} until it is reworded: {paused.cause}"
    kept = f'confirmed as "{words.rule(offer.rule)}"'
    return f"{opening} until it is reworded, or {kept}: {paused.cause}"


def describe_cut(cut: PriceCut, words: OfferDescription) -> str:
    causes = " + ".join((*cut.offers, *(["bargaining"] if cut.bargained else [])))
    parts = [
        f"{cut.product_id} {cut.variant_id}: {words.money(cut.before)} -> {words.money(cut.after)}",
        cut.quantity > 1 and f" each for {cut.quantity}",
        cut.starts_at and f" from {words.moment(cut.starts_at)}",
        causes and f", with {causes}",
        cut.cost and f", under its cost of {words.money(cut.cost)}",
    ]
    return "".join(part for part in parts if isinstance(part, str))


def describe_rename(rename: Rename) -> str:
    earlier = " or ".join(each.id for each in rename.candidates)
    default = f"is {rename.suggested}" if rename.suggested else "is new"
    return f"{rename.id} may be {earlier}; confirming with no answer says that it {default}"
