"""The goods that are being bargained over, at their regular price."""

from dataclasses import dataclass, replace

from agents.bargaining.tactics import NegotiationContext
from settlement.document import major_unit
from shop.model.agreement import Agreement
from shop.model.cart import Cart
from shop.model.catalog import Product
from shop.model.mandate import Mandate, mandate_for
from shop.model.shop import Shop
from shop.quoting.bargains import basis_of, units_of
from shop.quoting.context import PricingContext
from shop.quoting.pricing import price_cart


@dataclass(frozen=True, slots=True)
class NegotiatedGoods:
    """All the units of one product in a cart."""

    product: Product
    context: NegotiationContext
    units: tuple[tuple[str, int], ...]
    basis: str
    rest: int  # what the rest of the cart comes to, shipping included

    def under(self, agreement: Agreement | None) -> NegotiationContext:
        """Return the negotiation context with the agreement's price as the current one."""
        price = agreement.agreed.price if agreement else self.context.regular
        return replace(self.context, current=min(price, self.context.regular))


def mandate_of(shop: Shop, product_id: str) -> Mandate | None:
    """Return the product's mandate, or None if the shop has no checkout to honour a quote."""
    product = shop.products.get(product_id)
    return mandate_for(product, shop.mandates) if product and shop.profile.checkout_url else None


async def goods_in(
    cart: Cart, product: Product, mandate: Mandate, pricing: PricingContext
) -> NegotiatedGoods:
    """Price the product's lines without any agreement on it, and work out their floor."""
    held = pricing.balances.agreements
    others = tuple(each for each in held if each.agreed.product_id != product.id)
    pricing = replace(pricing, balances=pricing.balances.model_copy(update={"agreements": others}))
    priced = await price_cart(cart, pricing)
    pairs = zip(priced.items, priced.quote.lines, strict=True)
    own = [(item.pick, line) for item, line in pairs if line.product_id == product.id]
    regular = sum(line.paid for _, line in own)

    # A concession is shared in proportion, so the line that is nearest its floor limits them all.
    floor = 0
    for pick, line in own:
        least = mandate.floor_of(pick.variant)
        least = line.paid if least is None else max(least * line.quantity, line.deposit)
        floor = max(floor, -(-least * regular // line.paid) if line.paid else regular)

    picks = [pick for pick, _ in own]
    gift, gift_stock = mandate.gift, pricing.gift_stock([item.pick for item in priced.items])
    gift_stock.supply(priced.quote, priced.open_offers)  # the offers' gifts come first
    context = NegotiationContext(
        mandate=mandate,
        units=sum(pick.quantity for pick in picks),
        regular=regular,
        current=regular,
        floor=floor,
        major=major_unit(priced.quote.currency),
        guest=pricing.buyer is None,
        gift_in_stock=gift is not None and gift_stock.has(gift.name, 1),
    )
    basis = basis_of(picks, pricing)
    return NegotiatedGoods(product, context, units_of(picks), basis, priced.quote.total - regular)
