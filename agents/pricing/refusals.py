"""A cart that has no price still gets a reply: why, and what to do next."""

from agents.pricing.answers import RANK
from agents.speech import Say, Speech
from shop.cart import Cart
from shop.quote import NotQuotable, OutOfStock, UnknownVariant
from shop.quoting.occasion import Occasion

_MOST_VARIANTS = 8


def refuse(refusal: NotQuotable, cart: Cart, occasion: Occasion) -> Speech:
    product = occasion.shop.products.get(refusal.subject)
    variant = product.variant(refusal.variant_id or "") if product else None
    others = []
    if product and isinstance(refusal, OutOfStock | UnknownVariant):
        for other in product.variants:
            stock = occasion.balances.stock(product.id, other.id)
            if other is not variant and other.name and other.price and (stock is None or stock > 0):
                others.append(other.name)
    values = {
        "product": product.title if product else "",
        "variant": variant.name if variant else " / ".join(dict(refusal.options).values()),
        "others": others[:_MOST_VARIANTS],
        "most": refusal.most,
        "place": "" if product else refusal.subject,
    }
    says = [Say(key=f"price.refused.{refusal.kind}", values=values)]
    if len(cart.lines) > 1 and any(line.product_id == refusal.subject for line in cart.lines):
        says.append(Say(key="price.refused.rest"))
    return Speech(
        says=tuple(says),
        rank=RANK,
        product_id=product.id if product else None,
        quick_replies=(Say(key="price.reply.staff"),),
    )
