"""The pricing agent: prices the cart, and reuses the last quote or signs a new one."""

from dataclasses import replace
from datetime import timedelta

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BARGAINED, BUYER, CART, LANGUAGE, PLAN, SHOP_VERSION
from agents.pricing.answers import PriceAnswer, PriceRequest
from agents.pricing.browsing import without_cart
from agents.pricing.facts import (
    ASKS,
    BARGAIN,
    LAST_QUOTE,
    NO_CART,
    PRICE,
    PRICE_FACTS,
    PURCHASE,
    LastQuote,
)
from agents.pricing.offer_lines import OfferDescriber
from agents.pricing.refusals import refuse
from agents.responses import SAY
from blackboard.keys import new_id
from shop.live import LiveShop
from shop.model.cart import Cart
from shop.model.quote import NotQuotable, Quote
from shop.quoting import Quoting
from shop.quoting.bargains import row_id
from shop.quoting.context import PricingContext
from shop.quoting.goods import unchosen_options
from shop.quoting.pricing import price_cart

RESPONSE = SAY["pricing"]
_TIME_TO_CHECK_OUT = timedelta(seconds=30)
_UNSIGNED = dict.fromkeys(("id", "expires_at", "checkout_url", "token"))


class PricingAgent(Agent):
    name = "pricing"
    reads = (*ASKS, CART, BUYER, LANGUAGE, SHOP_VERSION, PRICE_FACTS, BARGAINED, PLAN)
    writes = (RESPONSE, LAST_QUOTE)

    def __init__(self, shops: LiveShop, quoting: Quoting) -> None:
        self._shops = shops
        self._quoting = quoting

    async def run(self, board: View, turn: Turn) -> Updates:
        request = PriceRequest(board.get(PRICE), board.get(PURCHASE), board.get(BARGAIN))
        if not (request.price or request.purchase or request.bargain):
            return {}
        if bargained := board.get(BARGAINED):
            request = request.after(bargained)
        cart, plan = board.get(CART) or NO_CART, board.get(PLAN)
        withheld = plan is not None and plan.withholds(cart)
        if withheld and board.get(PURCHASE) is not None:
            return {}  # the planner says what is still to be checked or confirmed
        context = await self._context(board, cart, turn)
        describer = OfferDescriber(context, board.get(LANGUAGE) or context.shop.profile.language)
        if not cart.lines:
            return {RESPONSE: without_cart(request, cart, describer)}
        try:
            priced = await price_cart(cart, context)
        except NotQuotable as refusal:
            turn.notes.append(f"no quote: {refusal.kind}")
            return {RESPONSE: refuse(refusal, cart, context, describer.language)}

        marks = {
            "unchosen": unchosen_options(cart.lines, context),
            "unverified": plan.unverified if plan and plan.covers(cart) and not withheld else (),
        }
        if any(marks.values()):
            priced = replace(priced, quote=priced.quote.model_copy(update=marks))
        if withheld:
            preview = PriceAnswer(priced.quote, priced, cart, describer, self._quoting)
            return {
                RESPONSE: await preview.respond(
                    replace(request, purchase=None), None, ordered=False
                )
            }

        last, lapse = board.get(LAST_QUOTE), board.need(PRICE_FACTS).lapse
        same = last is not None and _same_order(last, cart, priced.quote)
        earlier = last.quote if last and (same or last.cart == cart) else None
        lapse = lapse if earlier and lapse and lapse.quote_id == earlier.id else None
        theirs = last is not None and not (last.as_guest and turn.buyer_id)
        if (
            earlier
            and same
            and theirs
            and not lapse
            and _can_reuse(earlier, priced.quote, request, turn)
        ):
            quote = earlier
        else:
            beside = turn.conversation_id
            quote = self._quoting.sign(priced, context, turn.changes, new_id(beside), beside)
        answer = PriceAnswer(
            quote, priced, cart, describer, self._quoting, last.quote if last else None
        )
        response = await answer.respond(request, earlier, ordered=bool(lapse and lapse.spent))
        given = LastQuote(cart=cart, quote=quote, as_guest=turn.buyer_id is None)
        return {RESPONSE: response, LAST_QUOTE: given}

    async def _context(self, board: View, cart: Cart, turn: Turn) -> PricingContext:
        shop, buyer, facts = self._shops.current, board.get(BUYER), board.need(PRICE_FACTS)
        if shop.stamp != facts.shop_version:  # it was republished while the loader was reading
            return await self._quoting.context(
                shop, cart, buyer, turn.now, conversation_id=turn.conversation_id
            )
        return PricingContext(
            shop, self._quoting.offer_index(shop), buyer, facts.balances, turn.now
        )


def _same_order(last: LastQuote, cart: Cart, fresh: Quote) -> bool:
    def goods(quote: Quote) -> list[tuple[str, int]]:
        return [(line.id, line.quantity) for line in quote.lines]

    same_terms = (last.cart.codes, last.cart.destination) == (cart.codes, cart.destination)
    same_checks = last.quote.unverified == fresh.unverified
    return same_terms and same_checks and goods(last.quote) == goods(fresh)


def _exhausted(quote: Quote) -> set[str]:
    return {offer.id for offer in quote.unused if offer.obstacle in ("already_used", "used_up")}


def _gifts_moved(live: Quote, fresh: Quote) -> bool:
    """Return whether a gift now comes from other stock, or an agreed one has run out."""
    items = {gift.promotion_id: gift.item for gift in fresh.gifts}
    gone = {row_id(each.product_id): None for each in fresh.agreements}
    return any((gone | items).get(gift.promotion_id, gift.item) != gift.item for gift in live.gifts)


def _can_reuse(live: Quote, fresh: Quote, request: PriceRequest, turn: Turn) -> bool:
    """Return whether the live quote can be given again, in place of signing the fresh one.

    A shopper who orders keeps a lower live price, unless checkout would refuse its coupons or
    gifts, or it has unchosen options. Otherwise the two must be equal, with time left to check out.
    """
    takes = request.purchase and not (live.unchosen or fresh.unchosen)
    if takes and live.total < fresh.total and not request.bargained:
        return _exhausted(fresh) <= _exhausted(live) and not _gifts_moved(live, fresh)
    ending = live.expires_at is None or live.expires_at - turn.now < _TIME_TO_CHECK_OUT
    return not (request.purchase and ending) and live.model_copy(update=_UNSIGNED) == fresh
