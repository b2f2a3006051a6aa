"""Answers about the buyer's own orders. Another buyer's order is treated as one that is absent."""

from agents.commands import OrderRequest
from agents.responses import Utterance, day
from agents.service.answers.context import STAFF, Answer, AnswerContext, offering_staff, say
from shop.orders import Order
from shop.orders.lookup import RECENT, find_order
from shop.search.knowledge.answers import CERTAIN

_MAX_LISTED = 3
_OPEN = ("pending", "paid", "shipped")


async def own_orders(enquiry: AnswerContext) -> list[Order]:
    buyer_id = enquiry.turn.buyer_id
    return await enquiry.records.orders.of_buyer(buyer_id, RECENT) if buyer_id else []


async def named_order(enquiry: AnswerContext, own: list[Order]) -> tuple[str, Order | None]:
    request, buyer_id = enquiry.question.command, enquiry.turn.buyer_id
    assert isinstance(request, OrderRequest)
    return await find_order(request.order, request.numbers, buyer_id, own, enquiry.records.orders)


async def order_status(enquiry: AnswerContext) -> Answer:
    if enquiry.turn.buyer_id is None:
        lead = enquiry.article(CERTAIN) or say("sign_in")
        return offering_staff(lead)
    own = await own_orders(enquiry)
    number, order = await named_order(enquiry, own)
    if order is None and (number or not own):
        lacking = say("no_such_order" if number else "no_orders")
        return offering_staff(lacking)
    open_ones = [each for each in own if each.status in _OPEN]
    orders = [order] if order else (open_ones or own[:1])[:_MAX_LISTED]
    answer = Answer([status_line(each) for each in orders])
    waiting = [each.label for each in orders if each.status in ("paid", "shipped")]
    if enquiry.question.topic == "hurry" and waiting:
        details = {"order": ", ".join(waiting)}
        answer.ticket = {
            "topic": enquiry.topic,
            "summary": enquiry.question.words,
            "details": details,
        }
        answer.says.append(say("hurried"))
    elif any(each.status == "delivered" for each in orders):
        answer.quick_replies.append(STAFF)
    return answer


async def placed(enquiry: AnswerContext) -> Answer:
    """Thank a shopper who says that they have paid, and confirm it only if the order is found."""
    orders = [order for order in await own_orders(enquiry) if order.status in _OPEN]
    if order := next((order for order in orders if _is_about(order, enquiry)), None):
        return Answer([say("placed"), status_line(order)])
    return Answer([say("placed"), say("placed.unseen", guest=enquiry.turn.buyer_id is None)])


async def awaited_order(enquiry: AnswerContext) -> Order | None:
    """Return the paid order that a question about delivery time refers to, if any."""
    orders = [order for order in await own_orders(enquiry) if order.status in ("paid", "shipped")]
    return next((order for order in orders if _is_about(order, enquiry)), None)


def _is_about(order: Order, enquiry: AnswerContext) -> bool:
    ids = {product.id for product in enquiry.products}
    return not ids or any(line.product_id in ids for line in order.lines)


def status_line(order: Order) -> Utterance:
    titles = [line.title for line in order.lines if line.title]
    return say(
        f"order.{order.status}",
        order=order.label,
        title=titles[0] if titles else "",
        more=len(titles) > 1,
        lapsed=order.lapsed,
        carrier=order.carrier,
        tracking=order.tracking,
        promised=day(order.promised_date) if order.promised_date else None,
    )
