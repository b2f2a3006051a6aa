"""Requests that have been filed: telling how they stand, and withdrawing one."""

from agents.after_sales import FiledRequest
from agents.commands import OrderRequest
from agents.responses import Utterance
from agents.service.after_sales.context import ShopperRecords
from agents.service.after_sales.forms import form_of, kind_of_filed
from agents.service.after_sales.questions import CONFIRM, ask, choice, slot_for
from agents.service.answers.context import Answer, AnswerContext, offering_staff, say
from shop.model.request_forms import worded
from shop.orders.lookup import bare_number

_MAX_LISTED = 4
_ALIKE = (
    {"return", "exchange", "problem"},
    {"return", "cancel"},
    {"address", "change", "exchange"},
)


def told(key: str, filed: FiledRequest, enquiry: AnswerContext) -> Utterance:
    """Return an utterance about a filed request."""
    form, order = form_of(kind_of_filed(filed), enquiry.shop), filed.details.get("order", "")
    return say(
        key,
        topic=filed.topic,
        kind=form.kind,
        what=worded(form.title, enquiry.pending.language),
        order="" if filed.details.get("verified") == "no" else order,
        unproven=filed.details.get("verified") == "no",
        note=filed.note,
    )


def meant(request: OrderRequest, records: ShopperRecords) -> list[FiledRequest]:
    """Return the filed requests that a question or a withdrawal is about, newest first."""
    if ticket := request.details.get("ticket"):
        return [each for each in records.filed if each.id == ticket]
    found = _on(records.filed, (request.order,) if request.order else request.among)
    if kind := request.details.get("request"):
        alike = set().union(*(kinds for kinds in _ALIKE if kind in kinds))
        exact = [each for each in found if kind_of_filed(each) == kind]
        loose = "quiet" not in request.details
        found = exact or [each for each in found if loose and kind_of_filed(each) in alike]
    if request.order or request.among:
        return found
    return _on(found, records.discussed) or found


def progress(found: list[FiledRequest], enquiry: AnswerContext) -> Answer:
    return Answer([told(f"request.{each.state}", each, enquiry) for each in found[:_MAX_LISTED]])


async def withdraw(
    request: OrderRequest, records: ShopperRecords, enquiry: AnswerContext
) -> Answer:
    """Withdraw the one request that is meant. If the shopper was `vague`, ask first."""
    found = meant(request, records)
    open_ = [each for each in found if each.state == "open"]
    if not open_:
        late = next((each for each in found if each.state in ("acting", "done")), None)
        if late:
            return offering_staff(told(f"request.{late.state}", late, enquiry), say("request.late"))
        if "quiet" in request.details:
            return Answer()
        return Answer([say("request.dropped" if "vague" in request.details else "request.none")])
    if open_[1:] and "all" not in request.details:
        names = {each.id: told("tap.request", each, enquiry) for each in open_[:_MAX_LISTED]}
        replies = [
            name.model_copy(update={"commands": choice("ticket", id_).commands})
            for id_, name in names.items()
        ]
        asking = say("ask.which_request", requests=[name.values for name in names.values()])
        return ask(request, slot_for("ticket"), asking, replies=replies)
    if "vague" in request.details and not request.confirm:
        pinned = request.with_details(ticket=open_[0].id)
        return ask(pinned, CONFIRM, told("confirm.withdraw", open_[0], enquiry))
    for filed in open_:
        records.note(await enquiry.records.requests.withdraw(records.turn, filed))
    return Answer([told("request.taken_back", each, enquiry) for each in open_])


def _on(filed: list[FiledRequest], numbers: tuple[str, ...]) -> list[FiledRequest]:
    wanted = set(map(bare_number, numbers))
    return [f for f in filed if not wanted or bare_number(f.details.get("order", "")) in wanted]
