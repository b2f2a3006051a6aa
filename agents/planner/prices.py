"""The price step: what this buyer would pay for each candidate, before shipping."""

from contextlib import suppress

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import (
    CHOICE,
    PRICE_INPUTS,
    PRICES,
    SEARCH_RESULTS,
    SELLABLE,
    Candidate,
    CandidatePrice,
    PriceInputs,
    PriceList,
)
from shop.buyers import Buyers
from shop.live import LiveShop
from shop.model.cart import Cart, CartLine
from shop.model.quote import NotQuotable, QuoteLine
from shop.promotions.unit_prices import shelf_price
from shop.quoting import Quoting
from shop.quoting.context import PricingContext
from shop.quoting.goods import pick_variants
from shop.quoting.pricing import price_cart


class PriceInputsLoader(Agent):
    """Reads stock and offers on every turn of a plan. Prices are redone only if those changed."""

    name = "plan.market"
    activated_by = INSTRUCTION
    reads = (INSTRUCTION, SEARCH_RESULTS)
    writes = (PRICE_INPUTS,)

    def __init__(self, shops: LiveShop, buyers: Buyers, quoting: Quoting) -> None:
        self._shops = shops
        self._buyers = buyers
        self._quoting = quoting

    async def run(self, board: View, turn: Turn) -> Updates:
        instruction = board.get(INSTRUCTION)
        if instruction is None or instruction.move == "stop":
            return {}
        buyer = await self._buyers.get(turn.buyer_id) if turn.buyer_id else None
        shop = self._shops.current
        ids = [each.product_id for each in board.need(SEARCH_RESULTS).candidates]
        ids += (line.product_id for line in instruction.chosen)
        products = [shop.products[id_] for id_ in dict.fromkeys(ids) if id_ in shop.products]
        offers = self._quoting.relevant(shop, ids, instruction.codes, buyer)
        inputs = PriceInputs(
            shop_version=shop.stamp,
            buyer=buyer,
            codes=instruction.codes,
            balances=await self._quoting.balances(
                shop, ids, offers, buyer, None, turn.conversation_id
            ),
            running=tuple(offer.id for offer in offers if offer.running(turn.now)),
            shelf_prices=tuple(
                shelf_price(v, turn.now) for each in products for v in each.variants if v.sale
            ),
        )
        return {PRICE_INPUTS: inputs}


class PriceStep(Agent):
    name = "plan.prices"
    activated_by = INSTRUCTION
    reads = (SEARCH_RESULTS, PRICE_INPUTS, CHOICE)
    writes = (PRICES, SELLABLE)

    def __init__(self, shops: LiveShop, quoting: Quoting) -> None:
        self._shops = shops
        self._quoting = quoting

    async def run(self, board: View, turn: Turn) -> Updates:
        inputs, candidates = board.need(PRICE_INPUTS), board.need(SEARCH_RESULTS).candidates
        shop, chosen = self._shops.current, board.get(CHOICE) or ()
        pricing = PricingContext(
            shop, self._quoting.offer_index(shop), inputs.buyer, inputs.balances, turn.now
        )
        if shop.stamp != inputs.shop_version:  # it was republished while the market was read
            cart, ids = Cart(lines=chosen, codes=inputs.codes), [c.product_id for c in candidates]
            pricing = await self._quoting.context(
                shop, cart, inputs.buyer, turn.now, also=ids, conversation_id=turn.conversation_id
            )
        prices = {}
        for candidate in candidates:
            if price := await _price(candidate, inputs.codes, pricing):
                prices[candidate.product_id] = price
        lines = [price.line for price in prices.values()]
        with suppress(NotQuotable):  # the response step says why
            lines += (
                CartLine(product_id=p.product.id, variant_id=p.variant.id, quantity=p.quantity)
                for p in pick_variants(chosen, pricing)
            )
        return {
            PRICES: PriceList(prices=prices, message_id=turn.message_id),
            SELLABLE: tuple(dict.fromkeys(lines)),
        }


def line_of(quoted: QuoteLine) -> CartLine:
    return CartLine(
        product_id=quoted.product_id, variant_id=quoted.variant_id, quantity=quoted.quantity
    )


async def _price(
    candidate: Candidate, codes: tuple[str, ...], pricing: PricingContext
) -> CandidatePrice | None:
    """Return the price of the first suitable variant that can be sold."""
    for variant_id in candidate.variant_ids:
        line = CartLine(product_id=candidate.product_id, variant_id=variant_id)
        with suppress(NotQuotable):
            quote = (await price_cart(Cart(lines=(line,), codes=codes), pricing)).quote
            goods, free = quote.total - quote.shipping, quote.free_shipping is not None
            return CandidatePrice(line=line, goods=goods, base=quote.lines[0].base, ships_free=free)
    return None
