"""What an offer, or bargaining limits, would do to a few prices."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice

from shop.buyers import Buyer
from shop.frozen import Frozen
from shop.ledger import LedgerSnapshot
from shop.model.cart import Cart
from shop.model.catalog import Product
from shop.model.mandate import Mandate, mandate_for
from shop.model.promotions import Discount, FreeShipping, GiftRule, Offer, labels_of
from shop.model.quote import NotQuotable, Quote
from shop.model.shop import Shop
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.context import PricingContext
from shop.quoting.offer_index import OfferIndex
from shop.quoting.pricing import price_picks

_SHOWN = 4
_MAX_UNITS = 999


class ExampleLine(Frozen):
    name: str
    quantity: int


class ExamplePrice(Frozen):
    """A basket's price without shipping, `without` the offer or bargaining and then with it."""

    lines: tuple[ExampleLine, ...]
    without: int
    total: int
    gifts: tuple[str, ...] = ()
    free_shipping: bool = False


def bargained_prices(shop: Shop, mandate: Mandate) -> list[ExamplePrice]:
    """Return the regular and the lowest price of a few products that the mandate governs."""
    listed = (each for each in shop.products.values() if each.listed)
    governed = (each for each in listed if mandate_for(each, shop.mandates) == mandate)
    return [
        ExamplePrice(
            lines=(ExampleLine(name=product.name, quantity=1),),
            without=variant.price,
            total=mandate.least(variant, variant.price),
        )
        for product in islice(governed, _SHOWN)
        for variant in product.variants[:1]
    ]


def covered(shop: Shop, offer: Offer) -> list[Product]:
    return [
        each for each in shop.products.values() if each.listed and offer.admits(labels_of(each))
    ]


async def example_prices(
    shop: Shop, offer: Offer, goods: list[Product], now: datetime
) -> list[ExamplePrice]:
    """Return the smallest basket of each of a few `goods` that reaches one of the offer's steps."""
    at = max(now, offer.starts_at or now)
    buyer = Buyer.model_construct(id="preview", tags=offer.buyers, coupons=(offer.id,))
    others = tuple(each for each in shop.promotions.offers if each.id != offer.id)
    books = [OfferIndex(shop.promotions.model_copy(update={"offers": others}))]
    books.append(OfferIndex(shop.promotions))

    async def quote(picks: list[SelectedVariant], book: OfferIndex) -> Quote:
        context = PricingContext(shop, book, buyer, LedgerSnapshot(), at)
        return (await price_picks(picks, Cart(), context)).quote

    examples = []
    for picks in islice(_baskets(offer, goods), _SHOWN):
        with suppress(NotQuotable):
            before, after = [await quote(picks, book) for book in books]
            names = (f"{pick.product.name} {pick.variant.name}".strip() for pick in picks)
            lines = (
                ExampleLine(name=n, quantity=p.quantity) for n, p in zip(names, picks, strict=True)
            )
            example = ExamplePrice(
                lines=tuple(lines),
                without=sum(line.paid for line in before.lines),
                total=sum(line.paid for line in after.lines),
                gifts=tuple(gift.name for gift in after.gifts if gift.promotion_id == offer.id),
                free_shipping=isinstance(offer.rule, FreeShipping),
            )
            examples.append(example)
    return examples


def _baskets(offer: Offer, goods: list[Product]) -> Iterator[list[SelectedVariant]]:
    priced = [(p, v) for p in goods if (v := next((v for v in p.variants if v.price), None))]
    rewarded = (each for each in priced if offer.rewarded.labels & labels_of(each[0]))
    reward = next(rewarded, None)
    earning = (each for each in priced if offer.scope.admits(labels_of(each[0])))
    for product, variant in earning:
        price = variant.sale.price if variant.sale else variant.price
        for units in _steps(offer, price):
            picks = [SelectedVariant(product, variant, units)]
            if isinstance(offer.rule, Discount) and offer.rule.reward:
                more = offer.rule.reward.units
                if reward and reward[0] is not product:
                    picks.append(SelectedVariant(*reward, more))
                else:
                    picks = [SelectedVariant(product, variant, units + more)]
            if units <= _MAX_UNITS:
                yield picks


def _steps(offer: Offer, price: int) -> list[int]:
    """Return the quantities at which the offer starts to apply, or deepens."""
    rule = offer.rule
    if isinstance(rule, GiftRule | FreeShipping):
        sizes, measure = [rule.threshold], rule.measure
    elif isinstance(rule, Discount) and rule.tiers:
        sizes, measure = [tier.from_ for tier in rule.tiers], rule.measure
    else:
        return [getattr(rule, "n", None) or 1]
    return sorted({max(size if measure == "count" else -(-size // price), 1) for size in sizes})
