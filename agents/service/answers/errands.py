"""Requests that need a person: collects what staff need, then opens a ticket."""

from agents.service.answers.enquiry import Answer, Enquiry, say, tap
from agents.service.answers.orders import named_order, own_orders, standing
from agents.service.answers.questions import answer
from agents.service.entries import Errand
from agents.service.words import tokens
from agents.speech import Say
from language.places import read_places
from language.references import read_contacts, read_order_numbers
from language.spans import blank
from language.terms import read_days
from shop.orders import Order

# What staff need besides the order.
_DETAIL = {
    "order_change.address": "address",
    "order_change.other": "change",
    "return_refund.request": "reason",
    "return_refund.policy": "reason",
    "invoice.request": "invoice",
    "invoice.policy": "invoice",
}
_TOO_LATE = ("shipped", "delivered")
_MOST_TAPS = 3
_WORDS_OF_A_REASON = 9


async def after_sales(enquiry: Enquiry) -> Answer:
    """Returns, invoices and changes: the policy for a question, and an errand for a request."""
    question = enquiry.question
    if question.topic not in ("policy", "postage"):
        return await _errand(enquiry, enquiry.policy())
    if question.replying or read_order_numbers(question.text):
        return await _errand(enquiry)
    return await answer(enquiry)


async def _errand(enquiry: Enquiry, opening: Say | None = None) -> Answer:
    """Each detail is asked for once, so that a shopper who lacks one is never stuck."""
    question, going = enquiry.question, enquiry.errand
    says = [opening] if opening and not going else []
    details = dict(going.details) if going else {}
    own = await own_orders(enquiry)
    if "order" not in details:
        number, order = await named_order(enquiry, own)
        live = [each for each in own if each.status != "cancelled"]
        if not number and not going and len(live) == 1:
            number, order = live[0].label, live[0]
        if not number and not going:
            asking = say("ask.order", guest=enquiry.turn.buyer_id is None, topic=question.topic)
            taps = [tap("order", order=each.label) for each in live[:_MOST_TAPS]]
            return Answer([*says, asking], taps=taps, errand=_awaiting(enquiry, "order", details))
        if order and (stop := _out_of_reach(enquiry, order)):
            return stop
        details |= {"order": number or question.text, "verified": "yes" if order else "no"}
    first = going.text if going else question.text
    if needed := _DETAIL.get(enquiry.topic):
        if going and going.awaited == needed:
            details[needed] = question.text
        elif given := next((t for t in (first, question.text) if _holds(needed, t)), None):
            details[needed] = given
        else:
            return Answer([*says, say(f"ask.{needed}")], errand=_awaiting(enquiry, needed, details))
    order_id = details["order"] if details["verified"] == "yes" else ""
    told = say("requested", topic=enquiry.topic, order=order_id)
    passed = await enquiry.pass_on(told, first, details)
    passed.says[:0] = says
    return passed


def _awaiting(enquiry: Enquiry, detail: str, details: dict[str, str]) -> Errand:
    question, going = enquiry.question, enquiry.errand
    text = going.text if going else question.text
    return Errand(
        intent=question.intent, topic=question.topic, text=text, details=details, awaited=detail
    )


def _out_of_reach(enquiry: Enquiry, order: Order) -> Answer | None:
    """What the shop's policies do not cover is for staff to decide."""
    intent = enquiry.question.intent
    if intent == "order_change" and order.status == "cancelled":
        return Answer([standing(order)])
    if intent == "order_change" and order.status in _TOO_LATE:
        return Answer([say("already_shipped", order=order.label)], handoff="beyond_policy")
    if intent == "return_refund" and enquiry.question.topic != "progress" and order.delivered_at:
        policy = enquiry.on_topic()
        days = max(read_days(" ".join(policy.facts)), default=None) if policy else None
        if policy and days and (enquiry.turn.now - order.delivered_at).days > days:
            late = say("past_the_period", order=order.label, days=days)
            return Answer([policy, late], handoff="beyond_policy")
    return None


def _holds(detail: str, text: str) -> bool:
    """Whether a message already gives this detail."""
    text = blank(text, read_order_numbers(text))
    if detail == "address":
        return bool(read_places(text)) and any(char.isdigit() for char in text)
    if detail == "invoice":
        return any(contact.kind == "email" for contact in read_contacts(text))
    return len(tokens(text.lower())) >= _WORDS_OF_A_REASON
