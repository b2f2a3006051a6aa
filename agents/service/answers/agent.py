"""The answers agent: one reply to every question of a request that no other role takes."""

from collections.abc import Awaitable, Callable

from agents import commands as c
from agents.agent import Agent, Turn, Updates, View
from agents.handoff import hand_over
from agents.responses import LAST_RESPONSE, SAY, Response
from agents.service.after_sales.flow import answer_requests, is_after_sales
from agents.service.after_sales.status import placed
from agents.service.answers.clarification import clarify, not_sold, unclear
from agents.service.answers.context import Answer, AnswerContext, Records, say
from agents.service.answers.delivery import shipping
from agents.service.answers.product_facts import difference
from agents.service.answers.questions import answer as free_question
from agents.service.answers.questions import drafted, exact_article
from agents.service.answers.ranking import rank
from agents.service.answers.sizes_and_stock import show, size, stock
from agents.service.answers.small_talk import human, payment, smalltalk
from agents.service.entries import (
    DISCUSSED,
    FRUSTRATION,
    PENDING_QUESTIONS,
    CommandOutcome,
    Frustration,
    PendingQuestions,
)
from shop.live import LiveShop
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.knowledge.question import LIGHT, read_clause

# By topic, or else by intent. To hand an intent to another role, delete its line.
_ANSWERS: dict[str, Callable[[AnswerContext], Awaitable[Answer]]] = {
    "product": free_question,
    "product.size": size,
    "product.stock": stock,
    "product.show": show,
    "product.difference": difference,
    "product.rank": rank,
    "shipping": shipping,
    "purchase.pay": payment,
    "order_status.placed": placed,
    "return_refund.policy": free_question,
    "return_refund.postage": free_question,
    "invoice.policy": free_question,
    "human": human,
    "smalltalk": smalltalk,
    "unknown": free_question,
}
_PAUSES = ("okay", "yes", "thanks", "greeting")  # "OK", and then the answer
_MAX_BAD_TURNS = 2  # angry turns, or misread ones, in a row before staff take over
_RANK = 20  # an apology comes before another role's price
_RANK_AFTER_PRICE = 45
_MAX_QUICK_REPLIES = 7
_MAX_ILLUSTRATIONS = 3


class AnswersAgent(Agent):
    name = "answers"
    reads = (PENDING_QUESTIONS,)
    reads_previous = (LAST_RESPONSE,)
    writes = (SAY["service"], FRUSTRATION, DISCUSSED)

    def __init__(self, shops: LiveShop, index: ShopIndex, records: Records) -> None:
        self._shops = shops
        self._index = index
        self._records = records

    async def run(self, board: View, turn: Turn) -> Updates:
        pending = board.get(PENDING_QUESTIONS)
        if pending is None:
            return {}
        shop, index = await self._index.in_language(lambda: self._shops.current, pending.language)
        enquiries = [
            AnswerContext(question, pending, shop, index, self._records, turn)
            for question in pending.questions
        ]
        requests = list(filter(is_after_sales, enquiries))
        others = [each for each in enquiries if not is_after_sales(each)]
        answers = [await _answer(enquiry) for enquiry in others]
        questions = tuple(each.question for each in others)
        _merge_misses(answers, questions)
        _log_unanswered(answers, questions, turn)
        discussed = board.get(DISCUSSED)
        if requests:  # last, since they may end with a question
            told, discussed = await answer_requests(requests, discussed or ())
            answers += told
        before, shown = board.get(FRUSTRATION) or Frustration(), board.get(LAST_RESPONSE)
        frustration = Frustration(
            angry=before.angry + 1 if pending.emotion == "angry" else 0,
            misread=before.misread + 1 if any(answer.misread for answer in answers) else 0,
        )
        pausing = all(question.topic in _PAUSES for question in pending.questions)
        if pausing and shown and shown.expectation and shown.expectation.resume:
            answers[-1].expectation = shown.expectation
        response = _response(answers, pending, _handoff(answers, frustration), shop, turn)
        doubt = any(q.problem or isinstance(q.command, c.NotSold) for q in pending.questions)
        if response and not (response.cards or doubt) and pending.emotion == "calm":
            about = [product for each in enquiries if _is_shown(each) for product in each.products]
            cards = await enquiries[0].cards(about[:_MAX_ILLUSTRATIONS])
            response = response.model_copy(update={"illustrations": tuple(cards)})
        # Staff hand back a clean slate.
        return {
            SAY["service"]: response,
            DISCUSSED: discussed,
            FRUSTRATION: None if response and response.handoff else frustration,
        }


async def _answer(enquiry: AnswerContext) -> Answer:
    question = enquiry.question
    if question.problem:
        return await clarify(enquiry)
    if isinstance(question.command, c.NotSold):
        return await not_sold(enquiry)
    if isinstance(question.command, c.Unclear):
        return unclear(enquiry)
    if answer := drafted(enquiry) or exact_article(enquiry):
        return answer
    answering = _ANSWERS.get(enquiry.topic) or _ANSWERS.get(question.intent)
    return await answering(enquiry) if answering else Answer()


def _is_shown(enquiry: AnswerContext) -> bool:
    """Whether its products get cards. Beside a fee, a card's price could be taken for that fee."""
    return enquiry.question.intent == "product" and enquiry.topic != "product.fee"


def _merge_misses(answers: list[Answer], questions: tuple[CommandOutcome, ...]) -> None:
    """Say "no answer" at most once, and not at all for a clause that asked nothing of its own."""
    answered = any(each.says and not each.unanswered for each in answers)
    misses = [at for at, each in enumerate(answers) if each.missed]
    for at in misses if answered else misses[1:]:
        if all(word.weight <= LIGHT for word in read_clause(questions[at].words).keywords):
            answers[at] = Answer()
        else:
            answers[at].says = [say("no_further_fact"), say("offer_staff")] if answered else []


def _handoff(answers: list[Answer], frustration: Frustration) -> str | None:
    asked = next((answer.handoff for answer in answers if answer.handoff), None)
    if asked is None and frustration.angry >= _MAX_BAD_TURNS:
        return "anger"
    return "not_understood" if asked is None and frustration.misread >= _MAX_BAD_TURNS else asked


def _log_unanswered(
    answers: list[Answer], questions: tuple[CommandOutcome, ...], turn: Turn
) -> None:
    for answer, question in zip(answers, questions, strict=True):
        if answer.unanswered and question.words:
            about = next((line.product_id for line in question.lines), None)
            turn.effect("unanswered", {"text": question.words, "product_id": about})


def _response(
    answers: list[Answer], pending: PendingQuestions, handoff: str | None, shop: Shop, turn: Turn
) -> Response | None:
    if handoff:  # no question is put to a shopper whose reply would go to staff
        answers = [answer for answer in answers if not (answer.misread or answer.resumes)]
    said = [each for answer in answers for each in answer.says]
    says = [each for at, each in enumerate(said) if each not in said[:at]]
    offer = say("offer_staff")
    says.sort(key=lambda each: (each == offer, each == say("no_further_fact")))
    if handoff == "not_understood":
        says.append(say("still_unclear"))
    if pending.emotion == "angry" and handoff != "danger":
        says.insert(0, say("sorry"))
    elif pending.emotion == "anxious" and pending.questions[0].intent == "order_status":
        says.insert(0, say("reassure"))
    if any(answer.resumes for answer in answers):  # so that a yes has one meaning
        says = [each for each in says if each != offer]
    if handoff:
        says = [each for each in says if each not in (offer, say("tell_me_more"))]
        says += hand_over(shop.profile, turn.now, handoff).says
    if not says:
        return None
    about = (line.product_id for question in pending.questions for line in question.lines)
    priced_first = (
        isinstance(pending.questions[0].command, c.CartCommand) and pending.emotion == "calm"
    )
    expected = [answer.expectation for answer in answers if answer.expectation and not handoff]
    orders = [card for answer in answers for card in answer.orders]
    return Response(
        says=tuple(says),
        rank=_RANK_AFTER_PRICE if priced_first else _RANK,
        product_id=next(about, None),
        cards=tuple(card for answer in answers for card in answer.cards),
        quick_replies=tuple(tap for answer in answers for tap in answer.quick_replies)[
            :_MAX_QUICK_REPLIES
        ],
        expectation=max(reversed(expected), key=lambda each: bool(each.slot), default=None),
        focus=next((answer.focus for answer in reversed(answers) if answer.focus), None),
        handoff=handoff,
        panels={"orders": orders} if orders else {},
    )
