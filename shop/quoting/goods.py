"""From a cart's lines to the variants that can be sold, each at its own price."""

from collections.abc import Sequence

from shop.model.cart import CartLine
from shop.model.catalog import Product, Variant
from shop.model.promotions import Offer, PurchaseLimitRule
from shop.model.quote import (
    NoPrice,
    OutOfStock,
    OverPurchaseLimit,
    PurchaseLimit,
    QuotingPaused,
    UnchosenOption,
    UnknownProduct,
    UnknownVariant,
)
from shop.promotions.unit_prices import SelectedVariant
from shop.quoting.context import PricingContext


def pick_variants(lines: Sequence[CartLine], context: PricingContext) -> list[SelectedVariant]:
    """Lines that come to the same variant become one."""
    picks: dict[tuple[str, str], SelectedVariant] = {}
    for line in lines:
        product = context.shop.products.get(line.product_id)
        if product is None or not product.listed:
            raise UnknownProduct(line.product_id)
        if context.balances.paused(product.id):
            raise QuotingPaused(product.id)
        variant = _variant(product, line, context)
        earlier = picks.get((product.id, variant.id))
        quantity = line.quantity + (earlier.quantity if earlier else 0)
        others = [p for p in picks.values() if p.product is product and p is not earlier]
        if product.sold_individually and (others or quantity > 1):
            raise OverPurchaseLimit(product.id, most=1)
        pool = variant.stock_pool
        shared = sum(p.quantity for p in others if pool and p.variant.stock_pool == pool)
        stock = context.balances.stock(product.id, variant.id)
        if stock is not None and stock < quantity + shared:
            named = None if shared else variant.id  # the figure is that of the whole pool
            raise OutOfStock(product.id, variant_id=named, most=max(stock, 0))
        picks[product.id, variant.id] = SelectedVariant(product, variant, quantity)
    return list(picks.values())


def _variant(product: Product, line: CartLine, context: PricingContext) -> Variant:
    if line.variant_id is not None and not product.expansions(line.variant_id):
        variant = product.variant(line.variant_id)
        if variant is None:
            raise UnknownVariant(product.id, variant_id=line.variant_id)
        if variant.price <= 0:
            raise NoPrice(product.id)
        return variant
    if not (fitting := _fitting(product, line)):
        raise UnknownVariant(product.id, options=line.options)
    if available := in_stock(product, fitting, line.quantity, context):
        return _preferred(product, available)
    stocks = [context.balances.stock(product.id, v.id) or 0 for v in fitting if v.price > 0]
    if not stocks:
        raise NoPrice(product.id)
    raise OutOfStock(product.id, options=line.options, most=max(0, *stocks))


def unchosen_options(
    lines: Sequence[CartLine], context: PricingContext
) -> tuple[UnchosenOption, ...]:
    """The options that quoting had to assume for these lines, which must be quotable."""
    unchosen = {}
    for line in lines:
        product = context.shop.products[line.product_id]
        if len(fitting := _fitting(product, line)) <= 1:
            continue
        available = in_stock(product, fitting, line.quantity, context)
        pick = SelectedVariant(product, _preferred(product, available), line.quantity)
        defaults = _defaults(product)
        for option, value in pick.variant.options.items():
            if defaults.get(option) != value and any(
                v.options.get(option) != value for v in fitting
            ):
                values = dict.fromkeys(v.options[option] for v in available if option in v.options)
                unchosen[pick.line_id, option] = UnchosenOption(
                    line_id=pick.line_id, product_id=product.id, option=option, values=tuple(values)
                )
    return tuple(unchosen.values())


def in_stock(
    product: Product, variants: Sequence[Variant], quantity: int, context: PricingContext
) -> list[Variant]:
    """Those of the variants that have a price, and this many in live stock."""
    stocks = context.balances.stocks[product.id]
    return [v for v in variants if v.price > 0 and ((n := stocks[v.id]) is None or n >= quantity)]


def _defaults(product: Product) -> dict[str, str]:
    marked = (variant.options for variant in product.variants if variant.default)
    return next(marked, product.default_options)


def _preferred(product: Product, variants: Sequence[Variant]) -> Variant:
    """The one most like the shop's default, or else the first."""
    if not (defaults := _defaults(product).items()):
        return variants[0]
    return max(variants, key=lambda variant: len(variant.options.items() & defaults))


def _fitting(product: Product, line: CartLine) -> Sequence[Variant]:
    """The variants that have every option chosen so far; none, if the line names one exactly."""
    variants = product.variants if line.variant_id is None else product.expansions(line.variant_id)
    if not line.options:
        return variants
    chosen = set(line.options)
    return [variant for variant in variants if variant.options.items() >= chosen]


def check_purchase_limits(
    picks: Sequence[SelectedVariant], offers: dict[str, list[Offer]], context: PricingContext
) -> tuple[PurchaseLimit, ...]:
    """The limits on these products. A guest's earlier orders are unknown, and count as none."""
    limits = []
    for product_id, open_offers in offers.items():
        if maximums := [o.rule.units for o in open_offers if isinstance(o.rule, PurchaseLimitRule)]:
            left = min(maximums) - context.balances.bought(product_id)
            if sum(pick.quantity for pick in picks if pick.product.id == product_id) > left:
                raise OverPurchaseLimit(product_id, most=max(left, 0))
            limits.append(PurchaseLimit(product_id=product_id, per_buyer=min(maximums)))
    return tuple(limits)
