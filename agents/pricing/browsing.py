"""Questions about offers and codes that come before any product is chosen."""

from itertools import islice

from agents.pricing.answers import MOST_OFFERS, RANK, Wish
from agents.pricing.offer_lines import Teller
from agents.speech import Say, Speech
from shop.cart import Cart


def without_cart(wish: Wish, cart: Cart, teller: Teller) -> Speech:
    if wish.topic == "offers":
        says = _showcase(teller)
    elif wish.topic == "code":
        says = _code(wish, cart, teller)
    else:
        says = [Say(key="price.which")]
    return Speech(says=tuple(says), rank=RANK)


def _showcase(teller: Teller) -> list[Say]:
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
    lines = [teller.on_show(offer) for offer in islice(worth_telling, MOST_OFFERS + 1)]
    if not lines:
        return [Say(key="price.offers.none"), Say(key="price.which")]
    opening = Say(key="price.offers.shop", values={"more": len(lines) > MOST_OFFERS})
    return [opening, *lines[:MOST_OFFERS], Say(key="price.which")]


def _code(wish: Wish, cart: Cart, teller: Teller) -> list[Say]:
    if wish.has_unknown_code(cart):
        return [Say(key="price.code.unknown")]
    offer = teller.occasion.book.coded(cart.codes[-1]) if cart.codes else None
    if offer is None:
        return [Say(key="price.code.how")]
    return [teller.on_show(offer), Say(key="price.which")]
