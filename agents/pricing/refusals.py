"""The reply for a cart that cannot be quoted: the reason, and what to do next."""

from agents.commands import Handoff
from agents.pricing.answers import RANK
from agents.pricing.quote_lines import MAX_CHOICES
from agents.responses import Response, Utterance
from shop.model.cart import Cart
from shop.model.catalog import Variant
from shop.model.quote import NotQuotable, OutOfStock, UnknownVariant, UnservedRegion
from shop.model.regions import destination_name
from shop.quoting.context import PricingContext
from shop.quoting.goods import in_stock


def refuse(refusal: NotQuotable, cart: Cart, context: PricingContext, language: str) -> Response:
    product = context.shop.products.get(refusal.subject)
    variant = product.variant(refusal.variant_id or "") if product else None
    wanted = variant.options if variant else dict(refusal.options)
    others = []
    if product and isinstance(refusal, OutOfStock | UnknownVariant):
        others = [v for v in in_stock(product, product.variants, 1, context) if v is not variant]
    place = cart.destination if isinstance(refusal, UnservedRegion) else None
    values = {
        "product": product.name if product else "",
        "variant": " / ".join(wanted.values()),
        "others": _nearest(others, wanted),
        "most": refusal.most,
        "place": destination_name(place, language) if place else "",
    }
    says = [Utterance(key=f"price.refused.{refusal.kind}", values=values)]
    if len(cart.lines) > 1 and any(line.product_id == refusal.subject for line in cart.lines):
        says.append(Utterance(key="price.refused.rest"))
    return Response(
        says=tuple(says),
        rank=RANK,
        product_id=product.id if product else None,
        quick_replies=(Utterance(key="price.reply.staff", commands=(Handoff(),)),),
    )


def _nearest(variants: list[Variant], wanted: dict[str, str]) -> list[str]:
    """The names of those that share the most options with what was wanted."""
    shared = {v.name: len(v.options.items() & wanted.items()) for v in variants if v.name}
    most = max(shared.values(), default=0)
    return [name for name, count in shared.items() if count == most][:MAX_CHOICES]
