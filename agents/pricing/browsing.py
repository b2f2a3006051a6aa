"""Questions about offers and codes that come before any product is chosen."""

from itertools import islice

from agents.pricing.answers import MAX_OFFERS, RANK, PriceRequest
from agents.pricing.offer_lines import OfferDescriber
from agents.responses import Response, Utterance
from shop.model.cart import Cart


def without_cart(request: PriceRequest, cart: Cart, describer: OfferDescriber) -> Response:
    if request.topic == "offers":
        says = _showcase(describer)
    elif request.topic == "code":
        says = _code(request, cart, describer)
    else:
        says = [Utterance(key="price.which")]
    return Response(says=tuple(says), rank=RANK)


def _showcase(describer: OfferDescriber) -> list[Utterance]:
    context = describer.context
    offers = [offer for offer in context.shop.promotions.offers if not offer.private]
    offers = [*context.offer_index.unlocked((), context.coupons).values(), *offers]
    visible = (
        offer
        for offer in offers
        if offer.rule.kind != "limit"
        and context.is_visible(offer)
        and context.ineligibility(offer) != ("not_eligible", "used_up")
        and offer.running(context.now)
    )
    lines = [describer.without_product(offer) for offer in islice(visible, MAX_OFFERS + 1)]
    if not lines:
        return [Utterance(key="price.offers.none"), Utterance(key="price.which")]
    opening = Utterance(key="price.offers.shop", values={"more": len(lines) > MAX_OFFERS})
    return [opening, *lines[:MAX_OFFERS], Utterance(key="price.which")]


def _code(request: PriceRequest, cart: Cart, describer: OfferDescriber) -> list[Utterance]:
    if request.has_unknown_code(cart):
        return [Utterance(key="price.code.unknown")]
    offer = describer.context.offer_index.coded(cart.codes[-1]) if cart.codes else None
    if offer is None:
        return [Utterance(key="price.code.how")]
    return [describer.without_product(offer), Utterance(key="price.which")]
