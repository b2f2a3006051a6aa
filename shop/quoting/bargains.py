"""Applies agreed prices: a last layer of discount brings the goods down to what was agreed."""

from collections.abc import Sequence
from hashlib import sha256

from settlement import Document, Layer, Promotion, Result, Tier
from shop.model.agreement import Agreed
from shop.model.mandate import mandate_for
from shop.model.quote import Gift
from shop.promotions.unit_prices import PricedItem, SelectedVariant, shelf_price
from shop.quoting.context import PricingContext


def row_id(product_id: str) -> str:
    """Return the id of the agreement's layer, promotion and tag."""
    return f"agreed:{product_id}"


def units_of(picks: Sequence[SelectedVariant]) -> tuple[tuple[str, int], ...]:
    return tuple(sorted((pick.variant.id, pick.quantity) for pick in picks))


def basis_of(picks: Sequence[SelectedVariant], context: PricingContext) -> str:
    """Return a digest of one product's prices, floors and mandate."""
    mandate = mandate_for(picks[0].product, context.shop.mandates)
    variants = (pick.variant for pick in picks)
    prices = sorted((v.price, shelf_price(v, context.now), v.floor or 0) for v in variants)
    return sha256(repr((mandate and mandate.fingerprint, prices)).encode()).hexdigest()[:32]


def binding(picks: Sequence[SelectedVariant], context: PricingContext) -> tuple[Agreed, ...]:
    """The buyer's agreements that are for just these goods, and still good."""
    found = []
    for agreement in context.balances.agreements:
        own = [pick for pick in picks if pick.product.id == agreement.agreed.product_id]
        if (
            units_of(own) == agreement.units
            and context.now < agreement.agreed.expires_at
            and basis_of(own, context) == agreement.basis
        ):
            found.append(agreement.agreed)
    return tuple(found)


def without_exclusives(document: Document) -> Document:
    stacking = tuple(promotion for promotion in document.promotions if not promotion.exclusive)
    return document.model_copy(update={"promotions": stacking})


def brought_down(
    document: Document, items: Sequence[PricedItem], regular: Result, bargains: Sequence[Agreed]
) -> Document:
    """`regular` is the document settled without its exclusive promotions, which nothing joins."""
    layers, promotions = list(document.layers), list(document.promotions)
    for bargain in bargains:
        if (gap := _paid(bargain, items, regular) - bargain.price) > 0:
            name, tiers = row_id(bargain.product_id), (Tier(from_=0, value=gap),)
            layers.append(Layer(id=name, basis="remaining"))
            promotions.append(
                Promotion(id=name, layer=name, kind="off", tiers=tiers, scope=(name,))
            )
    lines = tuple(
        item.line.model_copy(update={"tags": (*item.line.tags, row_id(item.pick.product.id))})
        for item in items
    )
    update = {"lines": lines, "layers": tuple(layers), "promotions": tuple(promotions)}
    return document.model_copy(update=update)


def honoured(
    bargains: Sequence[Agreed], items: Sequence[PricedItem], result: Result
) -> tuple[Agreed, ...]:
    """A buyer whose regular price is lower is neither held to the terms nor given the gift."""
    applied = {each.id for each in result.applied}
    return tuple(
        bargain
        for bargain in bargains
        if row_id(bargain.product_id) in applied
        or (bargain.terms.gift and _paid(bargain, items, result) == bargain.price)
    )


def presents(bargains: Sequence[Agreed]) -> list[Gift]:
    return [
        Gift(promotion_id=row_id(b.product_id), name=b.terms.gift, quantity=1, until=b.expires_at)
        for b in bargains
        if b.terms.gift
    ]


def _paid(bargain: Agreed, items: Sequence[PricedItem], result: Result) -> int:
    own = {item.line.id for item in items if item.pick.product.id == bargain.product_id}
    return sum(line.paid for line in result.lines if line.id in own)
