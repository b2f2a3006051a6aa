"""The buyer's own orders. Another buyer's order is treated exactly as one that does not exist."""

import re

from agents.service.answers.enquiry import Answer, Enquiry, say, tap
from agents.service.answers.library import CERTAIN
from agents.speech import Say, day
from language.normal import normal
from language.references import read_order_numbers
from shop.orders import Order

_MOST_SEARCHED = 20
_MOST_LISTED = 3
_OPEN = ("pending", "paid", "shipped")


async def own_orders(enquiry: Enquiry) -> list[Order]:
    buyer_id = enquiry.turn.buyer_id
    return await enquiry.records.orders.of_buyer(buyer_id, _MOST_SEARCHED) if buyer_id else []


async def named_order(enquiry: Enquiry, own: list[Order]) -> tuple[str, Order | None]:
    """The order number in the message, if any, and that order if it is this buyer's."""
    plain = normal(enquiry.question.text)
    for order in own:
        number = re.escape(normal(order.label).lstrip("#"))
        if len(number) > 2 and re.search(rf"(?<![a-z0-9-]){number}(?![a-z0-9-])", plain):
            return order.label, order
    numbers = read_order_numbers(enquiry.question.text)
    if not numbers:
        return "", None
    buyer_id, typed = enquiry.turn.buyer_id, numbers[0].value
    older = await enquiry.records.orders.get(typed) if buyer_id else None
    return typed, older if older and older.buyer_id == buyer_id else None


async def order_status(enquiry: Enquiry) -> Answer:
    if enquiry.turn.buyer_id is None:
        lead = enquiry.article(CERTAIN) or say("sign_in")
        return Answer([lead, say("offer_staff")], taps=[tap("staff")])
    own = await own_orders(enquiry)
    number, order = await named_order(enquiry, own)
    if order is None and (number or not own):
        lacking = say("no_such_order" if number else "no_orders")
        return Answer([lacking, say("offer_staff")], taps=[tap("staff")])
    open_ones = [each for each in own if each.status in _OPEN]
    orders = [order] if order else (open_ones or own[:1])[:_MOST_LISTED]
    answer = Answer([standing(each) for each in orders])
    waiting = [each.label for each in orders if each.status in ("paid", "shipped")]
    if enquiry.question.topic == "hurry" and waiting:
        details = {"order": ", ".join(waiting)}
        answer.ticket = {
            "topic": enquiry.topic,
            "summary": enquiry.question.text,
            "details": details,
        }
        answer.says.append(say("hurried"))
    elif any(each.status == "delivered" for each in orders):
        answer.taps.append(tap("staff"))
    return answer


async def placed(enquiry: Enquiry) -> Answer:
    """ "I've paid" is thanked, and is confirmed only by the order itself."""
    orders = [order for order in await own_orders(enquiry) if order.status in _OPEN]
    if order := next((order for order in orders if _is_about(order, enquiry)), None):
        return Answer([say("placed"), standing(order)])
    return Answer([say("placed"), say("placed.unseen", guest=enquiry.turn.buyer_id is None)])


async def awaited_order(enquiry: Enquiry) -> Order | None:
    """The paid order that "when will it ship?" is about, if there is one."""
    orders = [order for order in await own_orders(enquiry) if order.status in ("paid", "shipped")]
    return next((order for order in orders if _is_about(order, enquiry)), None)


def _is_about(order: Order, enquiry: Enquiry) -> bool:
    ids = {product.id for product in enquiry.candidates or enquiry.products}
    return not ids or any(line.product_id in ids for line in order.lines)


def standing(order: Order) -> Say:
    titles = [line.title for line in order.lines if line.title]
    return say(
        f"order.{order.status}",
        order=order.label,
        title=titles[0] if titles else "",
        more=len(titles) > 1,
        carrier=order.carrier,
        tracking=order.tracking,
        promised=day(order.promised_date) if order.promised_date else None,
    )
