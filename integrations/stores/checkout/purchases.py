"""What a store must be told of a quote, beyond its amounts."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from integrations.stores.address import ShippingAddress
from integrations.stores.platform import Purchase, StoreCode, StoreRate
from shop.frozen import Frozen
from shop.model.cart import Destination
from shop.model.promotions import code_key
from shop.model.quote import Quote, QuoteLine
from shop.model.shop import Shop
from shop.quoting.requoting import is_shipped


class CheckoutLabels(NamedTuple):
    """The words that go on an order in the store, in the shop's language."""

    shipping: str
    gift: str  # a format string over a gift's fields
    tax: str
    rounding: str


class Delivery(Frozen):
    """What the shopper confirmed, which is kept only until the store has it."""

    address: ShippingAddress | None = None
    destination: Destination | None = None
    rate: StoreRate | None = None


def purchase_of(
    order_id: str,
    quote: Quote,
    buyer_id: str | None,
    placed_at: datetime,
    delivery: Delivery,
    shop: Shop,
    labels: CheckoutLabels,
) -> Purchase:
    gifts = tuple(_gift_lines(quote, shop))
    choices = {}
    for line in (*quote.lines, *gifts):
        product = shop.products.get(line.product_id)
        if (variant := product.variant(line.variant_id) if product else None) and variant.source_id:
            choices[line.id] = variant.options
    return Purchase(
        order_id=order_id,
        quote=quote,
        placed_at=placed_at,
        customer_id=customer_of(buyer_id),
        address=delivery.address,
        shipping_name=labels.shipping,
        note="\n".join(labels.gift.format_map(dict(gift)) for gift in quote.gifts),
        choices=choices,
        codes=tuple(_store_codes(quote, shop)),
        shipped=is_shipped(quote, shop),
        rate=delivery.rate,
        gifts=gifts,
    )


def customer_of(buyer_id: str | None) -> str | None:
    """Return the store's id for a buyer. One from another channel is its guest."""
    return buyer_id if (buyer_id or "").isdecimal() else None


def _gift_lines(quote: Quote, shop: Shop) -> Iterator[QuoteLine]:
    items = (gift.item for gift in quote.gifts if gift.item)
    for n, item in enumerate(each for each in items if each.product_id in shop.products):
        yield QuoteLine(id=f"gift {n}", unit_price=0, base=0, paid=0, **item.model_dump())


def _store_codes(quote: Quote, shop: Shop) -> Iterator[StoreCode]:
    spelt = {code_key(code): code for code in shop.store.codes}
    imported = {offer.id for offer in shop.store.offers if shop.store.imported}
    used = [each.id for each in (*quote.applied, quote.free_shipping) if each]
    for offer in filter(None, map(shop.promotions.by_id.get, used)):
        if code := spelt.get(code_key(offer.code or "")):
            limited = offer.total is not None or offer.per_buyer is not None
            yield StoreCode(code, offer.id, offer.id in imported, limited)
