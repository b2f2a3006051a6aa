"""The answers agent: one reply to every question of a request that no other role takes."""

from collections.abc import Awaitable, Callable

from agents import commands as c
from agents.agent import Agent, Turn, Updates, View
from agents.handoff import hand_over
from agents.responses import LAST_RESPONSE, SAY, Response
from agents.service.answers.clarification import clarify, not_sold, unclear
from agents.service.answers.delivery import shipping
from agents.service.answers.enquiry import Answer, Enquiry, Records, say
from agents.service.answers.orders import order_status, placed
from agents.service.answers.product_facts import difference
from agents.service.answers.questions import answer as free_question
from agents.service.answers.questions import drafted, merchants_own
from agents.service.answers.ranking import rank
from agents.service.answers.sizes_and_stock import show, size, stock
from agents.service.answers.small_talk import human, payment, smalltalk
from agents.service.answers.staff_requests import after_sales
from agents.service.entries import (
    FRUSTRATION,
    PENDING_QUESTIONS,
    Frustration,
    PendingQuestions,
    Question,
)
from shop.live import LiveShop
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.knowledge.question import LIGHT, read_clause

# By topic, or else by intent. To hand an intent to another role, delete its line.
_ANSWERS: dict[str, Callable[[Enquiry], Awaitable[Answer]]] = {
    "product": free_question,
    "product.size": size,
    "product.stock": stock,
    "product.show": show,
    "product.difference": difference,
    "product.rank": rank,
    "shipping": shipping,
    "purchase.pay": payment,
    "order_status": order_status,
    "order_status.placed": placed,
    "order_change": after_sales,
    "return_refund": after_sales,
    "return_refund.policy": free_question,
    "return_refund.postage": free_question,
    "invoice": after_sales,
    "invoice.policy": free_question,
    "human": human,
    "smalltalk": smalltalk,
    "unknown": free_question,
}
_PAUSES = ("okay", "yes", "thanks", "greeting")  # "OK", and then the order number
_TIMEOUT_SECONDS = 2  # angry turns, or misread ones, in a row before staff take over
_RANK = 20  # an apology comes before another role's price
_RANK_AFTER_PRICE = 45
_MAX_TAPS = 6


class AnswersAgent(Agent):
    name = "answers"
    reads = (PENDING_QUESTIONS,)
    reads_previous = (LAST_RESPONSE,)
    writes = (SAY["service"], FRUSTRATION)

    def __init__(self, shops: LiveShop, index: ShopIndex, records: Records) -> None:
        self._shops = shops
        self._index = index
        self._records = records

    async def run(self, board: View, turn: Turn) -> Updates:
        heard = board.get(PENDING_QUESTIONS)
        if heard is None:
            return {}
        await self._index.prepare(lambda: self._shops.current)
        shop = self._shops.current
        answers = [
            await _answer(Enquiry(question, heard, shop, self._index, self._records, turn))
            for question in heard.questions
        ]
        _admit_once(answers, heard.questions)
        before, shown = board.get(FRUSTRATION) or Frustration(), board.get(LAST_RESPONSE)
        strain = Frustration(
            angry=before.angry + 1 if heard.emotion == "angry" else 0,
            misread=before.misread + 1 if any(answer.misread for answer in answers) else 0,
        )
        pausing = all(question.topic in _PAUSES for question in heard.questions)
        if pausing and shown and shown.expectation and shown.expectation.resume:
            answers[-1].expectation = shown.expectation
        _record(answers, heard.questions, turn)
        speech = _speech(answers, heard, _handoff(answers, strain), shop, turn)
        # Staff hand back a clean slate.
        return {SAY["service"]: speech, FRUSTRATION: None if speech and speech.handoff else strain}


async def _answer(enquiry: Enquiry) -> Answer:
    question = enquiry.question
    if question.problem:
        return await clarify(enquiry)
    if isinstance(question.command, c.NotSold):
        return await not_sold(enquiry)
    if isinstance(question.command, c.Unclear):
        return unclear(enquiry)
    if answer := drafted(enquiry) or merchants_own(enquiry):
        return answer
    answering = _ANSWERS.get(enquiry.topic) or _ANSWERS.get(question.intent)
    return await answering(enquiry) if answering else Answer()


def _admit_once(answers: list[Answer], questions: tuple[Question, ...]) -> None:
    """Beside another answer, a miss gets one line, and none if it asked nothing of its own."""
    answered = any(each.says and not each.unanswered for each in answers)
    misses = [at for at, each in enumerate(answers) if each.missed]
    for at in misses if answered else misses[1:]:
        if all(word.weight <= LIGHT for word in read_clause(questions[at].words).keywords):
            answers[at] = Answer()
        else:
            answers[at].says = [say("no_further_fact"), say("offer_staff")] if answered else []


def _handoff(answers: list[Answer], strain: Frustration) -> str | None:
    asked = next((answer.handoff for answer in answers if answer.handoff), None)
    if asked is None and strain.angry >= _TIMEOUT_SECONDS:
        return "anger"
    return "not_understood" if asked is None and strain.misread >= _TIMEOUT_SECONDS else asked


def _record(answers: list[Answer], questions: tuple[Question, ...], turn: Turn) -> None:
    """Two requests in one message share a ticket."""
    if tickets := [answer.ticket for answer in answers if answer.ticket]:
        details = {name: value for ticket in tickets for name, value in ticket["details"].items()}
        summary = "\n".join(dict.fromkeys(ticket["summary"] for ticket in tickets))
        turn.effect("ticket", tickets[0] | {"summary": summary, "details": details})
    for answer, question in zip(answers, questions, strict=True):
        if answer.unanswered and question.words:
            about = next((line.product_id for line in question.lines), None)
            turn.effect("unanswered", {"text": question.words, "product_id": about})


def _speech(
    answers: list[Answer], heard: PendingQuestions, handoff: str | None, shop: Shop, turn: Turn
) -> Response | None:
    if handoff:  # no question is put to a shopper whose reply would go to staff
        answers = [answer for answer in answers if not (answer.misread or answer.resumes)]
    said = [each for answer in answers for each in answer.says]
    says = [each for at, each in enumerate(said) if each not in said[:at]]
    offer = say("offer_staff")
    says.sort(key=lambda each: (each == offer, each == say("no_further_fact")))
    if handoff == "not_understood":
        says.append(say("still_unclear"))
    if heard.emotion == "angry" and handoff != "danger":
        says.insert(0, say("sorry"))
    elif heard.emotion == "anxious" and heard.questions[0].intent == "order_status":
        says.insert(0, say("reassure"))
    if handoff:
        says = [each for each in says if each not in (offer, say("tell_me_more"))]
        says += hand_over(shop.profile, turn.now, handoff).says
    if not says:
        return None
    about = (line.product_id for question in heard.questions for line in question.lines)
    priced_first = isinstance(heard.questions[0].command, c.CartCommand) and heard.emotion == "calm"
    expected = [answer.expectation for answer in answers if answer.expectation and not handoff]
    return Response(
        says=tuple(says),
        rank=_RANK_AFTER_PRICE if priced_first else _RANK,
        product_id=next(about, None),
        cards=tuple(card for answer in answers for card in answer.cards),
        quick_replies=tuple(tap for answer in answers for tap in answer.taps)[:_MAX_TAPS],
        expectation=max(reversed(expected), key=lambda each: bool(each.slot), default=None),
        focus=next((answer.focus for answer in reversed(answers) if answer.focus), None),
        handoff=handoff,
    )
