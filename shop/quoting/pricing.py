"""Prices a cart in a `PricingContext`, as an unsigned quote. Nothing here reads the store."""

import asyncio
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import ValidationError

from settlement import Document, Result, settle_in_steps
from shop.model.agreement import Agreed
from shop.model.cart import Cart
from shop.model.promotions import Offer
from shop.model.quote import AppliedOffer, CartTooLarge, EmptyCart, PurchaseLimit, Quote, Spend
from shop.promotions.unit_prices import PricedItem, SelectedVariant, item_of, shelf_price
from shop.quoting import bargains
from shop.quoting.context import EligibleOffers, PricingContext
from shop.quoting.goods import check_purchase_limits, pick_variants
from shop.quoting.quote_parts import (
    free_shipping_of,
    gifts_of,
    presale_of,
    quote_lines,
    shipping_of,
    unused_of,
)

_LINES_REMEMBERED = 3


@dataclass(frozen=True, slots=True)
class Priced:
    quote: Quote
    items: Sequence[PricedItem]  # in the order of the quote's lines
    open_offers: dict[str, Offer]  # those that cover some line, and that this buyer may use now
    codes: tuple[str, ...]
    shaped_by: tuple[str, ...]
    spends: tuple[Spend, ...]
    purchase_limits: tuple[PurchaseLimit, ...]


async def price_cart(cart: Cart, context: PricingContext) -> Priced:
    if not cart.lines:
        raise EmptyCart
    return await price_picks(pick_variants(cart.lines, context), cart, context)


async def price_picks(
    picks: Sequence[SelectedVariant], cart: Cart, context: PricingContext
) -> Priced:
    """Of the cart, only its codes and destination are read."""
    eligible = context.eligible_offers(picks, cart.codes)
    limits = check_purchase_limits(picks, eligible.by_product, context)

    # On a sale day, thousands ask about the same small cart on the same terms.
    agreed = bargains.binding(picks, context)
    question = _question(picks, cart, eligible, agreed, context.now)
    if (answer := context.offer_index.answers.get(question)) is None:
        answer = await _work_out(picks, cart, eligible, agreed, context)
        if len(picks) <= _LINES_REMEMBERED:
            context.offer_index.remember(question, answer)
    quote, items = answer
    if quote.gifts:
        quote = context.gift_stock(picks).supply(quote, eligible.open)

    shaped_by = tuple([offer.id for item in items for offer in item.used])
    shaped_by += (quote.free_shipping.id,) if quote.free_shipping else ()
    used = [*shaped_by, *[a.id for a in quote.applied], *[g.promotion_id for g in quote.gifts]]
    offers = (eligible.open[name] for name in dict.fromkeys(used) if name in eligible.open)
    spends = filter(None, map(context.spend, offers))
    return Priced(quote, items, eligible.open, cart.codes, shaped_by, tuple(spends), limits)


def _question(
    picks: Sequence[SelectedVariant],
    cart: Cart,
    eligible: EligibleOffers,
    agreed: tuple[Agreed, ...],
    now: datetime,
) -> Hashable:
    """All that `_work_out` depends on that can change within one edition of the shop.

    The answer holds its variants, whose floors and sales bargaining reads.
    """
    goods = tuple(
        (p.product.id, v.id, p.quantity, v.price, shelf_price(v, now), v.floor, v.sale)
        for p in picks
        for v in [p.variant]
    )
    return (
        goods,
        tuple(eligible.open),
        tuple(eligible.ineligible),
        cart.codes,
        cart.destination,
        agreed,
    )


async def _work_out(
    picks: Sequence[SelectedVariant],
    cart: Cart,
    eligible: EligibleOffers,
    agreed: tuple[Agreed, ...],
    context: PricingContext,
) -> tuple[Quote, Sequence[PricedItem]]:
    shop = context.shop
    items, document = _document(picks, eligible, context)
    if agreed:
        regular = await _settle(bargains.without_exclusives(document))
        document = bargains.brought_down(document, items, regular, agreed)
    result = await _settle(document)
    agreed = bargains.honoured(agreed, items, result)
    names = {offer.id: offer.name for offer in eligible.open.values()}
    names |= {bargains.row_id(bargain.product_id): bargain.name for bargain in agreed}
    lines = quote_lines(items, result)
    shipped = not all(pick.variant.virtual for pick in picks)
    fee, status = (
        shipping_of(shop.shipping, cart.destination, lines) if shipped else (0, "included")
    )
    due = fee if status == "included" else None
    free_shipping, unneeded = free_shipping_of(items, lines, eligible.open, due)
    if free_shipping:
        fee, status = 0, "included"
    gifts, unearned = gifts_of(items, lines, eligible.open)
    quote = Quote(
        currency=result.currency,
        total=result.total + fee,
        shipping=fee,
        status=result.status,
        lines=lines,
        applied=tuple(
            AppliedOffer(id=a.id, name=names[a.id], discount=a.discount, shares=a.shares)
            for a in result.applied
        ),
        unused=(*unused_of(result, eligible), *unearned, *unneeded),
        tax_included=shop.profile.tax_included,
        shipping_status=status,
        free_shipping=free_shipping,
        presale=presale_of(items, lines, result.total + fee),
        gifts=(*gifts, *bargains.presents(agreed)),
        agreements=agreed,
    )
    return quote, items


def _document(
    picks: Sequence[SelectedVariant], eligible: EligibleOffers, context: PricingContext
) -> tuple[list[PricedItem], Document]:
    offer_index, currency, now = context.offer_index, context.shop.profile.currency, context.now
    try:
        items = [
            item_of(pick, eligible.by_product[pick.product.id], currency, now) for pick in picks
        ]
        return items, Document(
            currency=currency,
            lines=tuple(item.line for item in items),
            layers=offer_index.promotions.groups,
            promotions=tuple(
                offer_index.compiled[name] for name in eligible.open if name in offer_index.compiled
            ),
        )
    except ValidationError as refusal:
        raise CartTooLarge(refusal.errors()[0]["msg"].removeprefix("Value error, ")) from None


async def _settle(document: Document) -> Result:
    """A long search lets other shoppers' turns run between its slices."""
    steps = settle_in_steps(document)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            result: Result = finished.value
            return result
        await asyncio.sleep(0)
