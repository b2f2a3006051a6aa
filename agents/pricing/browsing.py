"""Questions about offers and codes that come before any product is chosen."""

from itertools import islice

from agents.pricing.answers import MAX_OFFERS, RANK, PriceRequest
from agents.pricing.offer_lines import OfferDescriber
from agents.responses import Response, Utterance
from shop.model.cart import Cart


def without_cart(wish: PriceRequest, cart: Cart, teller: OfferDescriber) -> Response:
    if wish.topic == "offers":
        says = _showcase(teller)
    elif wish.topic == "code":
        says = _code(wish, cart, teller)
    else:
        says = [Utterance(key="price.which")]
    return Response(says=tuple(says), rank=RANK)


def _showcase(teller: OfferDescriber) -> list[Utterance]:
    occasion = teller.occasion
    offers = [offer for offer in occasion.shop.promotions.offers if not offer.private]
    offers = [*occasion.book.unlocked((), occasion.coupons).values(), *offers]
    worth_telling = (
        offer
        for offer in offers
        if offer.rule.kind != "limit"
        and occasion.may_hear_of(offer)
        and occasion.bar(offer) != ("not_eligible", "used_up")
        and offer.running(occasion.now)
    )
    lines = [teller.on_show(offer) for offer in islice(worth_telling, MAX_OFFERS + 1)]
    if not lines:
        return [Utterance(key="price.offers.none"), Utterance(key="price.which")]
    opening = Utterance(key="price.offers.shop", values={"more": len(lines) > MAX_OFFERS})
    return [opening, *lines[:MAX_OFFERS], Utterance(key="price.which")]


def _code(wish: PriceRequest, cart: Cart, teller: OfferDescriber) -> list[Utterance]:
    if wish.has_unknown_code(cart):
        return [Utterance(key="price.code.unknown")]
    offer = teller.occasion.book.coded(cart.codes[-1]) if cart.codes else None
    if offer is None:
        return [Utterance(key="price.code.how")]
    return [teller.on_show(offer), Utterance(key="price.which")]
