"""The answers agent: one reply to every question of a request that no other role takes."""

from collections.abc import Awaitable, Callable

from agents.agent import Agent, Turn, Updates, View
from agents.handoff import hand_over
from agents.service.answers.courtesies import human, payment, smalltalk
from agents.service.answers.delivery import shipping
from agents.service.answers.enquiry import Answer, Enquiry, Records, say
from agents.service.answers.errands import after_sales
from agents.service.answers.features import difference
from agents.service.answers.fitting import size, stock
from agents.service.answers.orders import order_status, placed
from agents.service.answers.questions import answer as free_question
from agents.service.answers.ranking import rank
from agents.service.answers.snags import snagged
from agents.service.entries import (
    ERRAND,
    HEARD,
    RULED_OUT,
    SINGLED_OUT,
    STRAIN,
    Heard,
    Question,
    Strain,
)
from agents.service.names import Names
from agents.speech import SAY, Speech
from shop.live import LiveShop
from shop.search import ShopIndex
from shop.search.answers import CERTAIN
from shop.shop import PerEdition, Shop

# By topic, or else by intent. To hand an intent to another role, delete its line.
_ANSWERS: dict[str, Callable[[Enquiry], Awaitable[Answer]]] = {
    "product": free_question,
    "product.size": size,
    "product.stock": stock,
    "product.difference": difference,
    "product.rank": rank,
    "shipping": shipping,
    "purchase.pay": payment,
    "order_status": order_status,
    "order_status.placed": placed,
    "order_change": after_sales,
    "return_refund": after_sales,
    "invoice": after_sales,
    "human": human,
    "smalltalk": smalltalk,
}
_PAUSES = ("okay", "yes", "thanks", "greeting")  # "OK", and then the order number
_PATIENCE = 2  # angry turns, or misread ones, in a row before staff take over
_RANK = 20  # an apology comes before another role's price
_MOST_TAPS = 6


class Answers(Agent):
    name = "answers"
    reads = (HEARD,)
    writes = (SAY["service"], ERRAND, STRAIN, SINGLED_OUT, RULED_OUT)

    def __init__(
        self, shops: LiveShop, names: PerEdition[Names], index: ShopIndex, records: Records
    ) -> None:
        self._shops = shops
        self._names = names
        self._records = records
        self._index = index

    async def run(self, board: View, turn: Turn) -> Updates:
        heard = board.get(HEARD)
        if heard is None:
            return {}
        await self._names.prepare(lambda: self._shops.current)
        await self._index.prepare(lambda: self._shops.current)
        shop = self._shops.current
        names, index, going = self._names(shop), self._index, board.get(ERRAND)
        answers = []
        for question in heard.questions:
            answered = going if question.replying else None
            enquiry = Enquiry(question, heard, answered, shop, names, index, self._records, turn)
            answers.append(await _answer(enquiry))
            going = answers[-1].errand if answers[-1].errand or answers[-1].ticket else going
        before = board.get(STRAIN) or Strain()
        strain = Strain(
            angry=before.angry + 1 if heard.emotion == "angry" else 0,
            misread=before.misread + 1 if any(answer.misread for answer in answers) else 0,
        )
        _record(answers, heard.questions, turn)
        speech = _speech(answers, heard, _handoff(answers, strain), shop, turn)
        if speech and speech.handoff:
            return {SAY["service"]: speech}  # staff hand back a clean slate
        pausing = all(question.topic in _PAUSES for question in heard.questions)
        still_going = going if pausing or any(answer.errand for answer in answers) else None
        return {
            SAY["service"]: speech,
            ERRAND: still_going,
            STRAIN: strain,
            SINGLED_OUT: answers[-1].singled_out,
            RULED_OUT: next((answer.ruled_out for answer in answers if answer.ruled_out), None),
        }


async def _answer(enquiry: Enquiry) -> Answer:
    if enquiry.question.snag:
        return await snagged(enquiry)
    answer = _ANSWERS.get(enquiry.topic) or _ANSWERS.get(enquiry.question.intent)
    if answer:
        return await answer(enquiry)
    # Another role's question, to which the merchant may have written an answer of their own.
    article = enquiry.article(CERTAIN)
    return Answer([article] if article else [])


def _handoff(answers: list[Answer], strain: Strain) -> str | None:
    asked = next((answer.handoff for answer in answers if answer.handoff), None)
    if asked is None and strain.angry >= _PATIENCE:
        return "anger"
    return "not_understood" if asked is None and strain.misread >= _PATIENCE else asked


def _record(answers: list[Answer], questions: tuple[Question, ...], turn: Turn) -> None:
    """A turn has one effect of each kind, so two requests in one message share a ticket."""
    if tickets := [answer.ticket for answer in answers if answer.ticket]:
        details = {name: value for ticket in tickets for name, value in ticket["details"].items()}
        summary = "\n".join(dict.fromkeys(ticket["summary"] for ticket in tickets))
        turn.effect("ticket", tickets[0] | {"summary": summary, "details": details})
    for answer, question in zip(answers, questions, strict=True):
        if answer.unanswered:
            about = next((line.product_id for line in question.lines), None)
            turn.effect("unanswered", {"text": question.text, "product_id": about})
            break


def _speech(
    answers: list[Answer], heard: Heard, handoff: str | None, shop: Shop, turn: Turn
) -> Speech | None:
    if handoff:  # no question is put to a shopper whose reply would go to staff
        answers = [answer for answer in answers if not (answer.misread or answer.errand)]
    says = [each for answer in answers for each in answer.says]
    if handoff == "not_understood":
        says.append(say("still_unclear"))
    if heard.emotion == "angry":
        says.insert(0, say("sorry"))
    elif heard.emotion == "anxious" and heard.questions[0].intent == "order_status":
        says.insert(0, say("reassure"))
    if handoff:
        says = [each for each in says if each not in (say("offer_staff"), say("tell_me_more"))]
        says += hand_over(shop.profile, turn.now, handoff).says
    if not says:
        return None
    about = (line.product_id for question in heard.questions for line in question.lines)
    return Speech(
        says=tuple(says),
        rank=_RANK,
        product_id=next(about, None),
        cards=tuple(card for answer in answers for card in answer.cards),
        quick_replies=tuple(tap for answer in answers for tap in answer.taps)[:_MOST_TAPS],
        handoff=handoff,
    )
