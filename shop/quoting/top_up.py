"""凑单: how far a cart is from its next threshold, and the cheapest thing that gets it there."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from shop.model.cart import MAX_LINES, MAX_QUANTITY, Cart, CartLine
from shop.model.catalog import Product
from shop.model.promotions import Discount, FreeShipping, GiftRule, Measure, Offer
from shop.model.quote import NotQuotable, Quote
from shop.promotions.unit_prices import SelectedVariant, item_of, shelf_price
from shop.quoting.context import PricingContext
from shop.quoting.pricing import Priced, price_cart
from shop.quoting.quote_parts import covered
from shop.quoting.service import Quoting

_SLICE = 300  # products looked at before other turns get to run
_BATCH = 12  # candidates whose stock is read together, and that are then settled
_MAX_TRIED = 120
_SHAPING = ("sale", "instant", "deposit")  # the kinds that change what counts toward a threshold


@dataclass(frozen=True, slots=True)
class ThresholdGap:
    offer: Offer
    measure: Measure
    short_by: int
    step: int  # from the threshold last reached to the next
    side: str | None = None  # the tag that an addition needs, for "buy X, get Y"

    @property
    def near(self) -> bool:
        return self.short_by == 1 if self.measure == "count" else self.short_by * 4 <= self.step


@dataclass(frozen=True, slots=True)
class TopUp:
    gap: ThresholdGap
    addition: SelectedVariant
    quote: Quote  # a preview of the cart with it


def gaps_of(priced: Priced) -> list[ThresholdGap]:
    """The nearest first."""
    gaps = (_gap(offer, priced) for offer in priced.open_offers.values())
    return sorted(filter(None, gaps), key=lambda gap: (not gap.near, gap.short_by / gap.step))


def _gap(offer: Offer, priced: Priced) -> ThresholdGap | None:
    rule = offer.rule
    if isinstance(rule, FreeShipping) or (isinstance(rule, Discount) and rule.reward):
        return _first_gap(offer, priced)
    if isinstance(rule, GiftRule):
        measure, marks, repeats = rule.measure, [rule.threshold], False
    elif not isinstance(rule, Discount):
        return None
    elif rule.n:
        measure, marks, repeats = "count", [rule.n], True
    else:
        measure, marks, repeats = rule.measure, [t.from_ for t in rule.tiers], rule.kind == "every"
    if not any(marks):
        return None
    if isinstance(rule, Discount) and _taken(offer, priced.quote) == rule.cap:
        return None
    have = covered(offer, priced.items, priced.quote.lines, measure)
    if repeats:
        short_by = marks[0] - have % marks[0]
        return ThresholdGap(offer, measure, short_by, marks[0])
    reached = max((mark for mark in marks if mark <= have), default=0)
    ahead = min((mark for mark in marks if mark > have), default=None)
    return None if ahead is None else ThresholdGap(offer, measure, ahead - have, ahead - reached)


def _first_gap(offer: Offer, priced: Priced) -> ThresholdGap | None:
    """To the threshold that the quote says the offer is short of."""
    short = next((each for each in priced.quote.unused if each.id == offer.id), None)
    if not (short and short.short_by and short.measure):
        return None
    have = covered(offer, priced.items, priced.quote.lines, short.measure)
    buy, get = offer.sides
    side = buy if any(get in item.line.tags for item in priced.items) else get
    step = have + short.short_by
    return ThresholdGap(
        offer, short.measure, short.short_by, step, side if offer.rewarded.labels else None
    )


def _taken(offer: Offer, quote: Quote) -> int:
    if quote.free_shipping and quote.free_shipping.id == offer.id:
        return 1
    gifts = sum(gift.promotion_id == offer.id for gift in quote.gifts)
    return gifts + sum(applied.discount for applied in quote.applied if applied.id == offer.id)


async def find_top_up(
    quoting: Quoting, gap: ThresholdGap, priced: Priced, cart: Cart, context: PricingContext
) -> TopUp | None:
    """One product, which must be in stock and must really get more out of the offer."""
    if len(priced.items) >= MAX_LINES or (gap.measure == "count" and gap.short_by > MAX_QUANTITY):
        return None
    candidates = await _candidates(gap, priced, context)
    lines = tuple(_line(item.pick) for item in priced.items)
    before = _taken(gap.offer, priced.quote)
    for start in range(0, len(candidates), _BATCH):
        batch = candidates[start : start + _BATCH]
        also = [pick.product.id for pick in batch]
        wider = await quoting.context(context.shop, cart, context.buyer, context.now, also=also)
        if agreements := context.balances.agreements:  # a guest's are not in that read
            balances = wider.balances.model_copy(update={"agreements": agreements})
            wider = replace(wider, balances=balances)
        found = []
        for pick in batch:
            with suppress(NotQuotable):
                fuller = cart.model_copy(update={"lines": (*lines, _line(pick))})
                quote = (await price_cart(fuller, wider)).quote
                if _taken(gap.offer, quote) > before:
                    found.append(TopUp(gap, pick, quote))
            await asyncio.sleep(0)
        if found:
            return min(found, key=lambda top_up: top_up.quote.total)
    return None


async def _candidates(
    gap: ThresholdGap, priced: Priced, context: PricingContext
) -> list[SelectedVariant]:
    """The cheapest first; at one price, more of what the cart already holds."""
    held = {(item.pick.product.id, item.pick.variant.id) for item in priced.items}
    ranked: list[tuple[tuple[int, bool], SelectedVariant]] = []
    for count, product in enumerate(context.shop.products.values(), 1):
        for base, pick in _fitting(product, gap, context):
            ranked.append(((base, (product.id, pick.variant.id) not in held), pick))
        if count % _SLICE == 0:
            ranked = sorted(ranked, key=lambda entry: entry[0])[:_MAX_TRIED]
            await asyncio.sleep(0)
    return [pick for _, pick in sorted(ranked, key=lambda entry: entry[0])[:_MAX_TRIED]]


def _fitting(
    product: Product, gap: ThresholdGap, context: PricingContext
) -> Iterator[tuple[int, SelectedVariant]]:
    least, quantity = (gap.short_by, 1) if gap.measure == "amount" else (1, gap.short_by)
    variants = [variant for variant in product.variants if variant.price >= least]
    if not (variants and product.listed):
        return
    offers = context.offer_index.covering(
        product, {gap.offer.id: gap.offer} if gap.offer.private else {}
    )
    if not any(offer is gap.offer for offer in offers):
        return
    if gap.side and gap.side not in gap.offer.line_tags(product):
        return
    shaping = [o for o in offers if o.rule.kind in _SHAPING and not context.ineligibility(o)]
    currency = context.shop.profile.currency
    for variant in variants:
        pick = SelectedVariant(product, variant, quantity)
        base = shelf_price(variant, context.now)
        if shaping:
            base = item_of(pick, shaping, currency, context.now).line.unit_base(currency)
        if base >= least:
            yield base, pick


def _line(pick: SelectedVariant) -> CartLine:
    return CartLine(product_id=pick.product.id, variant_id=pick.variant.id, quantity=pick.quantity)
