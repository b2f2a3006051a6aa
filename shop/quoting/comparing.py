"""比价: what the same goods would finally cost on the shop's other channels."""

from dataclasses import dataclass, replace

from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart
from shop.model.marketplace_prices import Marketplace
from shop.model.quote import NotQuotable
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import Priced, price_picks


@dataclass(frozen=True, slots=True)
class MarketplacePrice:
    channel: Marketplace
    goods: int | None  # after that channel's offers; None unless every line has a recorded price

    @property
    def total(self) -> int | None:
        return None if self.goods is None else self.goods + (self.channel.shipping or 0)


@dataclass(frozen=True, slots=True)
class PriceComparison:
    channel: Marketplace  # the cheapest of the others
    saving: int  # by buying there; negative if it costs more
    with_shipping: bool  # which is counted only when it is known on every side


async def price_elsewhere(priced: Priced, context: PricingContext) -> list[MarketplacePrice]:
    return [
        MarketplacePrice(channel, await _goods(channel, priced, context))
        for channel in context.shop.channels
    ]


def best_elsewhere(priced: Priced, others: list[MarketplacePrice]) -> PriceComparison | None:
    quote, known = priced.quote, [other for other in others if other.goods is not None]
    shipped = quote.shipping_status == "included" and all(
        other.channel.shipping is not None for other in known
    )
    here = quote.total if shipped else quote.total - quote.shipping
    verdicts = (
        PriceComparison(
            other.channel, here - ((other.total if shipped else other.goods) or 0), shipped
        )
        for other in known
    )
    return max(verdicts, key=lambda verdict: verdict.saving, default=None)


async def _goods(channel: Marketplace, priced: Priced, context: PricingContext) -> int | None:
    """The buyer's tags carry over to another channel; codes and coupons do not."""
    picks = []
    for pick in (item.pick for item in priced.items):
        if not (price := channel.price_of(pick.product, pick.variant)):
            return None
        variant = replace(pick.variant, price=price, sale=None)
        picks.append(SelectedVariant(pick.product, variant, pick.quantity))
    buyer = context.buyer and context.buyer.model_copy(update={"coupons": ()})
    there = replace(
        context, offer_index=OfferIndex(channel.promotions), buyer=buyer, balances=LedgerSnapshot()
    )
    try:
        quote = (await price_picks(picks, Cart(), there)).quote
    except NotQuotable:
        return None
    return quote.total - quote.shipping
