"""Tells a shopper where their orders stand. No address is ever shown."""

from typing import Any

from agents.responses import Utterance, day, money
from agents.service.after_sales.goods import goods_of, product_of, variant_name
from agents.service.answers.context import Answer, AnswerContext, say
from shop.model.shop import Shop
from shop.orders import Order

OPEN = ("pending", "paid", "shipped")
_MAX_GOODS = 6


def status_of(order: Order) -> str:
    """Return the order's status, or `refunded` once all of it has been."""
    if order.status in ("pending", "cancelled"):
        return order.status
    returned = order.lines and all(line.returned >= line.quantity for line in order.lines)
    repaid = order.total and (order.refunded or 0) >= order.total
    return "refunded" if returned or repaid else order.status


def summary(order: Order, shop: Shop) -> dict[str, Any]:
    """Return the values with which a template names an order."""
    titles = [line.title for line in order.lines if line.title]
    goods = goods_of(order, shop)
    return {
        "order": order.label,
        "status": status_of(order),
        "title": titles[0] if titles else "",
        "more": len(titles) > 1,
        "goods": goods[:_MAX_GOODS] + ["…"] * (len(goods) > _MAX_GOODS),
    }


def status_lines(order: Order, shop: Shop) -> list[Utterance]:
    status = status_of(order)
    line = say(
        f"order.{status}",
        **summary(order, shop),
        lapsed=order.lapsed,
        carrier=order.carrier,
        tracking=order.tracking,
        promised=day(order.promised_date) if order.promised_date else None,
    )
    if status == "refunded" or order.refunded == 0:
        return [line]
    amount = money(order.refunded) if order.refunded else None
    return [line, say("order.refund", order=order.label, amount=amount)]


def card(order: Order, shop: Shop, *, pick: bool = False) -> dict[str, Any]:
    """Return an order as the API's `orders` shows it. `pick` offers it as an answer."""
    placed = order.placed_at and order.placed_at.astimezone(shop.profile.timezone).date()
    return {
        "number": order.label,
        "status": status_of(order),
        "placed_on": placed and placed.isoformat(),
        "total": order.total,
        "currency": order.currency or shop.profile.currency,
        "items": [
            {
                "product_id": line.product_id,
                "title": product_of(line, shop).name,
                "variant": variant_name(line, shop),
                "quantity": line.quantity,
                "image": product_of(line, shop).image,
            }
            for line in order.lines
        ],
        "carrier": order.carrier,
        "tracking": order.tracking,
        "promised_date": order.promised_date and order.promised_date.isoformat(),
        "pick": pick,
    }


async def placed(enquiry: AnswerContext) -> Answer:
    """Thank a shopper who says that they have paid, and confirm it only if the order is found."""
    if order := await order_in_view(enquiry, OPEN):
        return Answer([say("placed"), *status_lines(order, enquiry.shop)])
    return Answer([say("placed"), say("placed.unseen", guest=enquiry.turn.buyer_id is None)])


async def order_in_view(enquiry: AnswerContext, statuses: tuple[str, ...]) -> Order | None:
    """Return the latest order in one of these statuses that holds the goods asked about."""
    ids = {product.id for product in enquiry.products}
    for order in await enquiry.records.orders.of(enquiry.turn, enquiry.pending.placed):
        about = not ids or any(line.product_id in ids for line in order.lines)
        if about and status_of(order) in statuses:
            return order
    return None
