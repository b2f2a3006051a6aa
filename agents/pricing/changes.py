"""What changed since the last quote without the shopper asking for it, and why."""

from collections.abc import Iterator

from agents.pricing.quote_lines import label
from agents.responses import Utterance
from shop.model.cart import Cart
from shop.model.quote import Quote
from shop.quoting.context import PricingContext


def units_in(quote: Quote | None, product_id: str) -> tuple[tuple[str, int], ...]:
    """The variants and quantities of one product, as an agreement holds them."""
    own = (line for line in quote.lines if line.product_id == product_id) if quote else ()
    return tuple(sorted((line.variant_id, line.quantity) for line in own))


def replaced_variants(
    last: Quote, quote: Quote, cart: Cart, context: PricingContext
) -> Iterator[Utterance]:
    """Variants that were assumed last time, and have given way to others for lack of stock."""
    quoted = {line.id for line in quote.lines}
    for old in (line for line in last.lines if line.id not in quoted):
        own = (line for line in cart.lines if line.product_id == old.product_id)
        if (wanted := next((line for line in own if line.variant_id is None), None)) is None:
            continue
        product = context.shop.products[old.product_id]
        variant = product.variant(old.variant_id)
        if variant and not variant.options.items() >= set(wanted.options):
            continue  # the shopper has chosen another
        left = context.balances.stock(product.id, variant.id) if variant else 0
        if left is not None and left < wanted.quantity:
            values = {"product": product.name, "variant": old.variant, "left": max(left, 0)}
            yield Utterance(key="price.variant_replaced", values=values)


def lost_agreements(
    last: Quote | None, quote: Quote, context: PricingContext
) -> Iterator[Utterance]:
    """Agreed prices that do not cover the goods as they now are, or that have ended."""
    kept = {agreed.product_id for agreed in quote.agreements}
    standing = {each.agreed.product_id: each for each in context.balances.agreements}
    for product_id, agreement in standing.items():
        units = units_in(quote, product_id)
        if units and units not in (agreement.units, units_in(last, product_id)):
            product = context.shop.products[product_id]
            variants = ((product.variant(id_), quantity) for id_, quantity in agreement.units)
            goods = [
                f"{label(product.name, v.name if v else '', 1)} ×{quantity}"
                for v, quantity in variants
            ]
            yield Utterance(key="price.agreed.other_goods", values={"products": goods})
    for agreed in last.agreements if last else ():
        product_id = agreed.product_id
        if product_id in kept or units_in(quote, product_id) != units_in(last, product_id):
            continue
        still = standing.get(product_id)
        paid = sum(line.paid for line in quote.lines if line.product_id == product_id)
        if paid > agreed.price and not (still and still.agreed.price >= paid):
            values = {
                "product": context.shop.products[product_id].name,
                "expired": context.now >= agreed.expires_at,
            }
            yield Utterance(key="price.agreed.ended", values=values)
