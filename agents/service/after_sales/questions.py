"""Questions to the shopper, each with the expectation that resumes its request."""

from collections.abc import Sequence

from agents.commands import Detail, Expectation, No, OrderRequest, Yes
from agents.responses import Utterance
from agents.service.answers.context import Answer, offering_staff, quick_reply, say

ORDER, CONTACT, CONFIRM = "order", "contact", "confirm"  # slots, beside each form's own
_DETAIL = "detail."
_MAX_ASKS = 3


def slot_for(detail: str) -> str:
    return _DETAIL + detail


def detail_in(slot: str) -> str:
    return slot.removeprefix(_DETAIL) if slot.startswith(_DETAIL) else ""


def ask(
    request: OrderRequest, slot: str, *says: Utterance, replies: Sequence[Utterance] = ()
) -> Answer:
    expectation = Expectation(slot=slot, resume=(request,))
    return Answer(list(says), quick_replies=list(replies), expectation=expectation)


def choice(detail: str, value: str, key: str = "option", shown: str = "") -> Utterance:
    return quick_reply(key, Detail(details={detail: value}), value=shown or value)


def one_question(answers: list[Answer]) -> list[Answer]:
    """Keep the first missing detail's question, or else read all back for one yes.

    The other requests wait behind it. One that has been asked the same too often is dropped.
    """
    waiting = [(each, *_awaited(each)) for each in answers if each.resumes]
    done = [each for each in answers if not each.resumes]
    if worn := [each for each in waiting if each[2].asked.count(each[1]) >= _MAX_ASKS]:
        done.append(offering_staff(say("request.given_up")))
        waiting = [each for each in waiting if each not in worn]
    asking = [each for each in waiting if each[1] != CONFIRM][:1] or waiting
    if not asking:
        return done
    put = tuple(r.replace(asked=(*r.asked, slot)) for _, slot, r in asking)
    resume = (*put, *(each[2] for each in waiting if each not in asking))
    answer, slot, _ = asking[0]
    if slot == CONFIRM:
        says = [said for each, _, _ in asking for said in each.says]
        yes = tuple(each.replace(confirm=True) for each in put)
        replies = [quick_reply("confirm", Yes()), quick_reply("decline", No())]
        answer = Answer(
            [*says, say("confirm.ask", again=CONFIRM in asking[0][2].asked)], quick_replies=replies
        )
        answer.expectation = Expectation(yes=yes)
    no = tuple(each.replace(declined=True) for each in resume)
    expectation = answer.expectation or Expectation()
    answer.expectation = expectation.model_copy(update={"slot": slot, "resume": resume, "no": no})
    return [*done, answer]


def _awaited(answer: Answer) -> tuple[str, OrderRequest]:
    assert answer.expectation is not None
    [request] = answer.expectation.resume
    assert isinstance(request, OrderRequest)
    return answer.expectation.slot or "", request
