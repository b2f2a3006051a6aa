"""Requests that need a person: collects what staff need, then opens a ticket."""

from agents.commands import Detail, Expectation, OrderRequest
from agents.service.answers.context import Answer, AnswerContext, quick_reply, say
from agents.service.answers.orders import named_order, own_orders, status_line
from language.messages.bargaining_terms import read_days
from shop.orders import Order

_TOO_LATE = ("shipped", "delivered")
_MAX_TAPS = 3


async def after_sales(enquiry: AnswerContext) -> Answer:
    """Ask once for each missing detail, and then open a ticket whether or not it was given."""
    request = enquiry.question.command
    assert isinstance(request, OrderRequest)
    says = [policy] if not request.asked and (policy := enquiry.policy()) else []
    own = await own_orders(enquiry)
    number, order = await named_order(enquiry, own)
    live = [each for each in own if each.status != "cancelled"]
    if not (number or "order" in request.asked) and len(live) == 1:
        number, order = live[0].label, live[0]
    if not (number or "order" in request.asked):
        asking = say("ask.order", guest=enquiry.turn.buyer_id is None, topic=enquiry.question.topic)
        labels = (each.label for each in live[:_MAX_TAPS])
        replies = [
            quick_reply("order", Detail(value=label, order=label), order=label) for label in labels
        ]
        return Answer(
            [*says, asking], quick_replies=replies, expectation=_awaiting(request, "order", "")
        )
    if order and (stop := _blocked_answer(enquiry, order)):
        return stop
    if (needed := request.needs) and needed not in request.details:
        return Answer([*says, say(f"ask.{needed}")], expectation=_awaiting(request, needed, number))
    found = {
        "order": number or request.details.get("order", ""),
        "verified": "yes" if order else "no",
    }
    told = say("requested", topic=enquiry.topic, order=number if order else "")
    passed = await enquiry.pass_on(told, request.words, found | request.details | found)
    passed.says[:0] = says
    return passed


def _awaiting(request: OrderRequest, detail: str, order: str) -> Expectation:
    changes = {"order": order, "asked": (*request.asked, detail)}
    return Expectation(slot=detail, resume=(request.model_copy(update=changes),))


def _blocked_answer(enquiry: AnswerContext, order: Order) -> Answer | None:
    """Return the answer if the order's state or age rules the request out, and otherwise None."""
    intent = enquiry.question.intent
    if intent == "order_change" and order.status == "cancelled":
        return Answer([status_line(order)])
    if intent == "order_change" and order.status in _TOO_LATE:
        return Answer([say("already_shipped", order=order.label)], handoff="beyond_policy")
    if intent == "return_refund" and enquiry.question.topic != "progress" and order.delivered_at:
        policy = enquiry.on_topic()
        days = max(read_days(" ".join(policy.facts)), default=None) if policy else None
        if policy and days and (enquiry.turn.now - order.delivered_at).days > days:
            late = say("past_the_period", order=order.label, days=days)
            return Answer([policy, late], handoff="beyond_policy")
    return None
