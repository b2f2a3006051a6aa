"""Ties a request to one of the shopper's orders, or asks which, or asks a guest to prove it."""

from collections.abc import Sequence
from zlib import crc32

from agents.commands import Detail, OrderRequest
from agents.responses import Utterance
from agents.service.after_sales.changes import SENDS_BACK
from agents.service.after_sales.context import ShopperRecords
from agents.service.after_sales.forms import Form
from agents.service.after_sales.questions import CONTACT, ORDER, ask
from agents.service.after_sales.status import OPEN, card, status_of, summary
from agents.service.answers.context import (
    STAFF,
    Answer,
    AnswerContext,
    offering_staff,
    quick_reply,
    say,
)
from shop.model.promotions import labels_of
from shop.model.shop import Shop
from shop.orders import Order

_MAX_CARDS = 5
_UNSHIPPED, _SENT = ("pending", "paid"), ("shipped", "delivered")
_LIKELY_STATUSES = {
    "cancel": _UNSHIPPED, "address": _UNSHIPPED, "change": _UNSHIPPED, "return": _SENT,
    "exchange": _SENT, "problem": _SENT, "where": OPEN, "progress": ("refunded", "cancelled"),
}  # fmt: skip
_UNPROVEN = quick_reply("unproven", Detail(unproven=True))


def applies(form: Form, order: Order, shop: Shop) -> bool:
    """Return whether the order has the status and the goods that the form is for."""
    products = (shop.products.get(line.product_id) for line in order.lines)
    covered = any(form.spec.scope.admits(labels_of(each)) for each in products if each)
    if form.spec.scope.labels and not covered:
        return False
    return status_of(order) in (form.spec.status or (*_UNSHIPPED, *_SENT))


def likely_orders(
    request: OrderRequest, form: Form, records: ShopperRecords, shop: Shop
) -> list[Order]:
    """Return the orders that a request with no number may mean.

    They are those that its words fit, or else those just discussed, and of several, those that
    could take it. Different goods can go back at any stage, so the stage does not pick among them.
    """
    labels = request.among or (() if ORDER in request.asked else records.discussed)
    orders = [each for each in records.orders if each.label in labels] or records.orders
    statuses = _LIKELY_STATUSES.get(form.kind)
    if request.among and form.kind in SENDS_BACK and not _share_goods(orders):
        statuses = (*_UNSHIPPED, *_SENT)
    fitting = [
        order
        for order in orders
        if (status_of(order) in statuses if statuses else applies(form, order, shop))
    ]
    return fitting or orders


def _share_goods(orders: Sequence[Order]) -> bool:
    goods = [{line.product_id for line in order.lines} for order in orders]
    return bool(goods and set.intersection(*goods))


async def which_order(
    request: OrderRequest, form: Form, records: ShopperRecords, enquiry: AnswerContext
) -> Order | Answer | None:
    """Return the order, or the question to ask first, or None to go on without one."""
    if request.order and (order := await records.find(request.order)):
        return order
    if request.unproven:
        return None
    if request.order:
        return await _prove(request, form, records, enquiry)
    orders = likely_orders(request, form, records, enquiry.shop)
    unanswered = ORDER in request.asked and not request.among
    if len(orders) == 1 and not (request.elsewhere or unanswered):
        return orders[0]
    if orders and not (request.elsewhere and records.turn.buyer_id is None):
        return ask_which(request, form, orders, enquiry.shop)
    asked_before = ORDER in request.asked or any(f.topic == form.topic for f in records.about(""))
    if form.kind == "problem" and asked_before and not request.contact:
        return None  # a complaint is not held up
    guest, known = records.turn.buyer_id is None, await records.shop_has_orders()
    if not known:
        if form.kind == "where":
            return offering_staff(say("cannot_look_up"))
        return ask(request, ORDER, say("ask.order", guest=guest, topic=enquiry.question.topic))
    again = ORDER in request.asked or bool(request.contact)
    lead = [] if again or guest else [say("no_orders")]
    asking = say("ask.number") if request.contact else say("sign_in" if guest else "ask.proof")
    return ask(request, ORDER, *lead, asking, replies=_ways_out(form) if again else ())


def ask_which(request: OrderRequest, form: Form, orders: Sequence[Order], shop: Shop) -> Answer:
    shown = orders[:_MAX_CARDS]
    listed = [summary(order, shop) for order in shown]
    asking = say("ask.which_order", orders=listed, kind=form.kind, more=len(orders) > len(shown))
    replies = [quick_reply("order", Detail(order=each.label), order=each.label) for each in shown]
    answer = ask(request, ORDER, asking, replies=replies)
    assert answer.expectation is not None
    labels = tuple(order.label for order in shown)
    answer.expectation = answer.expectation.model_copy(update={"choices": labels})
    answer.orders = [card(order, shop, pick=True) for order in shown]
    return answer


async def _prove(
    request: OrderRequest, form: Form, records: ShopperRecords, enquiry: AnswerContext
) -> Order | Answer | None:
    """No reply depends on whether an order has the number."""
    if not await records.shop_has_orders():
        return offering_staff(say("cannot_look_up")) if form.kind == "where" else None
    if not request.contact:
        own = likely_orders(request.replace(among=()), form, records, enquiry.shop)
        if records.turn.buyer_id and own:
            answer = ask_which(request, form, own, enquiry.shop)
            answer.says.insert(0, say("no_such_order"))
            answer.quick_replies += _ways_out(form)
            return answer
        lead = [say("no_such_order")] if records.turn.buyer_id else []
        asking = say("ask.contact", again=CONTACT in request.asked)
        return ask(request, CONTACT, *lead, asking, replies=_ways_out(form))
    guess = str(crc32(f"{request.order} {request.contact}".encode()))
    repeated = request.details.get("tried") == guess  # after a pause, which is no new attempt
    found = "unknown" if repeated else await records.verify(request.order, request.contact)
    if isinstance(found, Order):
        return found
    if found == "limited":
        return offering_staff(say("verify.limited"))
    return ask(
        request.with_details(tried=guess), CONTACT, say("verify.failed"), replies=_ways_out(form)
    )


def _ways_out(form: Form) -> list[Utterance]:
    return [STAFF] if form.kind in ("where", "withdraw") else [_UNPROVEN, STAFF]
