"""A cart and an occasion in, an unsigned quote out. Nothing here reads the store."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from settlement import Document, Result, settle_in_steps
from shop.cart import Cart
from shop.promotions.offers import Offer
from shop.quote import (
    AppliedOffer,
    CartTooLarge,
    EmptyCart,
    PurchaseLimit,
    Quote,
    Spend,
)
from shop.quoting.goods import Item, Pick, check_rations, item_of, pick_variants
from shop.quoting.itemising import gifts_of, presale_of, quote_lines, shipping_of, unused_of
from shop.quoting.occasion import Occasion


@dataclass(frozen=True, slots=True)
class Priced:
    quote: Quote
    items: list[Item]  # in the order of the quote's lines
    open_offers: dict[str, Offer]  # those that cover some line, and that this buyer may use now
    codes: tuple[str, ...]
    spends: tuple[Spend, ...]
    purchase_limits: tuple[PurchaseLimit, ...]


async def price_cart(cart: Cart, occasion: Occasion) -> Priced:
    if not cart.lines:
        raise EmptyCart
    return await price_picks(pick_variants(cart.lines, occasion), cart, occasion)


async def price_picks(picks: Sequence[Pick], cart: Cart, occasion: Occasion) -> Priced:
    """Of the cart, only its codes and destination are read."""
    book, profile = occasion.book, occasion.shop.profile
    unlocked = book.unlocked(cart.codes, occasion.coupons)
    covering = {pick.product.id: book.covering(pick.product, unlocked) for pick in picks}
    offers = {offer.id: offer for some in covering.values() for offer in some}
    bars = {offer.id: bar for offer in offers.values() if (bar := occasion.bar(offer))}
    for offer in unlocked.values():
        if offer.id not in offers:
            bars[offer.id] = occasion.bar(offer) or ("out_of_scope", None)
    usable = {name: [o for o in some if o.id not in bars] for name, some in covering.items()}
    open_offers = {name: offer for name, offer in offers.items() if name not in bars}
    limits = check_rations(picks, usable, occasion)

    items, document = _document(picks, usable, open_offers, occasion)
    result = await _settle(document)
    lines = quote_lines(items, result)
    fee, status = shipping_of(occasion.shop.shipping, cart.destination, lines)
    gifts, unearned = gifts_of(items, lines, open_offers)
    quote = Quote(
        currency=result.currency,
        total=result.total + fee,
        shipping=fee,
        status=result.status,
        lines=lines,
        applied=tuple(
            AppliedOffer(id=a.id, name=offers[a.id].name, discount=a.discount, shares=a.shares)
            for a in result.applied
        ),
        unused=(*unused_of(result, offers | unlocked, bars, cart, occasion), *unearned),
        tax_included=profile.tax_included,
        shipping_status=status,
        presale=presale_of(items, lines, result.total + fee),
        gifts=gifts,
    )
    used = [offer.id for item in items for offer in item.used]
    used += [applied.id for applied in result.applied] + [gift.promotion_id for gift in gifts]
    spends = tuple(filter(None, (occasion.spend(offers[name]) for name in dict.fromkeys(used))))
    return Priced(quote, items, open_offers, cart.codes, spends, limits)


def _document(
    picks: Sequence[Pick],
    usable: dict[str, list[Offer]],
    open_offers: dict[str, Offer],
    occasion: Occasion,
) -> tuple[list[Item], Document]:
    book, currency = occasion.book, occasion.shop.profile.currency
    try:
        items = [item_of(pick, usable[pick.product.id], currency, occasion.now) for pick in picks]
        return items, Document(
            currency=currency,
            lines=tuple(item.line for item in items),
            layers=book.promotions.groups,
            promotions=tuple(book.compiled[name] for name in open_offers if name in book.compiled),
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
