"""Joins a message's commands to the order requests that wait for it. Everything here is pure."""

from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command, Expectation, OrderRequest, label_of
from agents.service.after_sales.forms import kind_of
from agents.service.after_sales.questions import CONFIRM, detail_in
from shop.orders.lookup import bare_number

_REMEDIES = {"return", "exchange"}
_MAX_WORDS_LENGTH = 1000
_PAUSES = ("okay", "yes", "thanks", "greeting", "other")


def resumed(commands: Sequence[Command], expected: Expectation) -> list[Command]:
    """Return the commands with the waiting requests that they answer, amend or call off.

    After a mere question or pause the requests go on waiting. Any other subject drops them.
    """
    waiting = [each for each in expected.resume if isinstance(each, OrderRequest)]
    first, slot = waiting[0], expected.slot or ""
    result: list[Command] = []
    afterwards: list[Command] = []
    goes_on = all(map(_is_an_aside, commands))
    for command in commands:
        if isinstance(command, c.Yes | c.No) and (expected.yes or isinstance(command, c.No)):
            result += expected.yes if isinstance(command, c.Yes) else expected.no
            waiting = []
        elif isinstance(command, c.Detail):
            mine = next((each for each in waiting if command.order == each.order != ""), first)
            result.append(_with_detail(mine, command, slot))
            only = slot == CONFIRM and command.order == mine.order and not command.details
            others = (
                r
                for r in waiting
                if r is not mine
                and not (command.order and r.order == command.order and r.topic == mine.topic)
            )
            waiting, goes_on = [] if only else list(others), True
        elif isinstance(command, OrderRequest) and (same := _matching(command, waiting)):
            calls_off = kind_of(command) == "withdraw"
            result += (
                [r.replace(declined=True) for r in same]
                if calls_off
                else [_amended(same[0], command)]
            )
            if calls_off:  # it may have been amending one that is filed
                details = {"request": kind_of(same[0]), "quiet": "yes", "vague": "yes"}
                afterwards.append(command.replace(order=same[0].order, details=details))
            gone = same if calls_off else same[:1]
            waiting, goes_on = [each for each in waiting if each not in gone], True
        elif isinstance(command, OrderRequest) and not (command.order or command.among):
            result.append(
                command.replace(order=first.order, contact=command.contact or first.contact)
            )
        elif not (goes_on and _is_a_pause(command)):
            result.append(command)
    if any(isinstance(each, OrderRequest) and not each.declined for each in result):
        result = [each for each in result if not (isinstance(each, OrderRequest) and each.declined)]
    contact = next(filter(None, (getattr(each, "contact", "") for each in commands)), "")
    later = (each.replace(contact=contact or each.contact) for each in waiting)
    return [*result, *afterwards, *later] if goes_on else result


def _is_a_pause(command: Command) -> bool:
    return isinstance(command, c.Yes | c.Unclear) or (
        isinstance(command, c.Chat) and command.topic in _PAUSES
    )


def _is_an_aside(command: Command) -> bool:
    if isinstance(command, OrderRequest):
        return kind_of(command) in ("where", "progress")
    policy = isinstance(command, c.Ask) and label_of(command)[0] in (
        "return_refund",
        "invoice",
        "unknown",
    )
    return policy or _is_a_pause(command)


def _matching(request: OrderRequest, waiting: Sequence[OrderRequest]) -> list[OrderRequest]:
    """Return the waiting requests that this one restates or calls off."""
    kind, numbers = kind_of(request), set(map(bare_number, (request.order, *request.among))) - {""}
    here = [r for r in waiting if not (numbers and r.order) or bare_number(r.order) in numbers]
    if kind == "withdraw":
        named = [each for each in here if request.details.get("request") in (None, kind_of(each))]
        return [
            r for r in named or ([] if "quiet" in request.details else here) if kind_of(r) != kind
        ]
    alike = _REMEDIES | {"problem"} if kind in _REMEDIES else {kind}
    return [r for r in here if kind_of(r) in alike] or [r for r in waiting if kind_of(r) == kind][
        :1
    ]


def _amended(waiting: OrderRequest, request: OrderRequest) -> OrderRequest:
    given = dict(request.details)
    if "vague" not in given:  # they have now said it plainly
        waiting = waiting.replace(
            details={k: v for k, v in waiting.details.items() if k != "vague"}
        )
    if not request.items and request.order in ("", waiting.order) and "items" in waiting.details:
        given.pop("items", None)
    return (
        _with_order(waiting, request.order, request.among)
        .replace(
            topic=request.topic,
            contact=request.contact or waiting.contact,
            words=_joined(waiting.words, request.words),
        )
        .with_details(**given)
    )


def _with_detail(request: OrderRequest, detail: c.Detail, slot: str) -> OrderRequest:
    request = _with_order(request, detail.order, detail.among).with_details(**detail.details)
    if detail.value and (name := detail_in(slot)):
        request = request.with_details(**{name: detail.value})
    elif detail.value and slot == CONFIRM and not (detail.details or detail.order):
        kept = {
            name: text
            for name, text in request.details.items()
            if name in ("reason", "remedy", "faulty")
        }
        request = request.replace(details=kept, words=_joined(request.words, detail.value))
    unproven = request.unproven or detail.unproven
    return request.replace(contact=detail.contact or request.contact, unproven=unproven)


def _with_order(request: OrderRequest, order: str, among: tuple[str, ...]) -> OrderRequest:
    if not (order or among) or (request.order in (order, *among) and request.order):
        return request
    return request.replace(order=order, among=among, elsewhere=False, unproven=False)


def _joined(*texts: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, texts)))[-_MAX_WORDS_LENGTH:]
