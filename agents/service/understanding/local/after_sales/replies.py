"""Reads a reply to a question about a request: which order, a detail, or a yes."""

import re
from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command, Expectation, OrderRequest
from agents.service.after_sales.forms import form_of, kind_of
from agents.service.after_sales.goods import ALL
from agents.service.after_sales.questions import CONFIRM, CONTACT, ORDER, detail_in
from agents.service.after_sales.slots import PHONE
from agents.service.understanding.local.after_sales.cues import has
from agents.service.understanding.local.after_sales.references import MASK
from agents.service.understanding.local.after_sales.requests import RequestBuilder, Target
from agents.service.understanding.local.cues import is_only
from language.numbers.quantities import read_ordinals

_CODED = re.compile(r"[0-9]|[a-z][-_][a-z]")
_NO_CORRECTION = ("only", "reason", "faulty")
_BACK = ("return", "exchange")
# Beside a reason or a description, these kinds are part of the answer.
_TOLD_IN_PASSING = ("problem", "cancel", "change", "return", "exchange", "where", "hurry")


def read_reply(
    builder: RequestBuilder, expected: Expectation, general: Sequence[Command]
) -> list[Command] | None:
    """Return the reply that a message is, or None if it is a new request.

    `general` is how the message reads when nothing has been asked.
    """
    waiting, slot = expected.resume[0], expected.slot or ""
    assert isinstance(waiting, OrderRequest)
    plain, asked = builder.references.masked, builder.requests()
    if slot == CONFIRM and (yes := _yes(builder, expected, asked)):
        return yes
    if any(kind_of(each) == "withdraw" for each in asked):
        return None
    bare = MASK not in plain and all(x.says_only("pause") and not x.points for x in builder.clauses)
    if has("pause", plain) and bare and not asked:
        return [c.Chat(topic="okay")]
    if _gives_up(builder, slot):
        return [c.No()]
    if has("buying", plain) and any(isinstance(each, c.Buy | c.Add) for each in general):
        return None
    if slot == CONFIRM:
        return _correction(builder, waiting, asked)
    if slot in (ORDER, CONTACT):
        return _which_order(builder, expected, waiting, asked)
    if (
        is_only("okay", plain)
        or is_only("yes", plain)
        or all(isinstance(each, c.Chat) and each.topic != "other" for each in general)
    ):
        return None
    return _detail(builder, detail_in(slot), waiting, asked, general)


def _yes(
    builder: RequestBuilder, expected: Expectation, asked: Sequence[OrderRequest]
) -> list[Command] | None:
    """Return a yes, with any further request, if the message changes nothing that was read back."""
    clauses, plain = builder.clauses, builder.references.masked
    waiting = [each for each in expected.yes if isinstance(each, OrderRequest)]
    kinds, orders = set(map(kind_of, waiting)), {each.order for each in waiting}
    kinds |= {"return"} if "cancel" in kinds else {"exchange"} if "change" in kinds else set()
    new = [r for r in asked if kind_of(r) not in kinds or not {r.order, *r.among} & {"", *orders}]
    same = [clause for clause in clauses if not (new and clause.cues)]
    targets = [target for clause in same for target in builder.targets(clause)]
    named = {label for target in targets for label in (target.order, *target.among)} & orders
    if builder.references.address or any(clause.wanted for clause in same):
        return None
    if (targets and named != orders) or any(kind_of(each) == "withdraw" for each in new):
        return None
    if any(clause.goods for clause in same) and any(map(_has_items, waiting)):
        return None
    first, *later = clauses
    if has("hedge", first.plain.replace("没问题", "")) or has("condition", plain):
        return None
    if any(has("hedge", each.plain) and not each.question and not each.cues for each in later):
        return None
    if not new and all(clause.says_only("assent") and not clause.question for clause in clauses):
        return [c.Yes()] if asked or has("assent", plain) else None
    outright = has("yes_itself", first.plain) and not first.question
    return [c.Yes(), *new] if outright and not has("meant", plain) else None


def _has_items(request: OrderRequest) -> bool:
    return kind_of(request) in _BACK and request.details.get("items") == ALL


def _gives_up(builder: RequestBuilder, slot: str) -> bool:
    plain, references = builder.references.masked, builder.references
    if references.address or references.contact or any(each.cues for each in builder.clauses):
        return is_only("no", plain) and detail_in(slot) != "reason"
    if detail_in(slot) == "reason" and has("reason", plain):
        return False
    if any(each.points for each in builder.clauses if not each.keeps):
        return False
    keeps = has("keep", plain) and not any(each.question for each in builder.clauses)
    denies = has("denial", plain) and all(each.says_only("denial") for each in builder.clauses)
    return denies or keeps or (has("never_mind", plain) and not builder.clauses[-1].question)


def _correction(
    builder: RequestBuilder, waiting: OrderRequest, asked: Sequence[OrderRequest]
) -> list[Command] | None:
    """Return what the shopper corrects in a request that was read back."""
    kind, clauses = kind_of(waiting), builder.clauses
    if any(kind_of(each) not in (kind, "change", "problem") for each in asked):
        return None
    if asked and kind_of(asked[0]) == kind and (asked[0].order or kind != "exchange"):
        return None
    if any(each.question for each in clauses) and not (builder.references.address or asked):
        return None
    details = builder.details(kind, clauses)
    details.pop("remedy", None)
    targets = _picked(builder)
    here = any(waiting.order in (each.order, *each.among) for each in targets)
    if targets and not here:
        return [c.Detail(order=each.order, among=each.among) for each in targets]
    if not any(each.goods and not each.keeps for each in clauses) and details.get("items") != ALL:
        details.pop("items", None)
    if details := {name: text for name, text in details.items() if name not in _NO_CORRECTION}:
        return [c.Detail(details=details)]
    if targets:
        return [c.Detail(order=waiting.order)]
    plain = builder.references.masked
    if has("meant", plain) or has("denial", plain) or asked:
        return [c.Detail(value=builder.entities.text)]
    return None


def _which_order(
    builder: RequestBuilder,
    expected: Expectation,
    waiting: OrderRequest,
    asked: Sequence[OrderRequest],
) -> list[Command] | None:
    contact, clauses = builder.references.contact, builder.clauses
    same = {kind_of(waiting), *(("change",) if kind_of(waiting) == "address" else ())}
    if any(kind_of(each) not in same for each in asked) and not contact:
        return None
    if any(each.question and not each.says_only("meant") for each in clauses) and not (
        contact or asked
    ):
        return None
    targets = _by_position(builder, expected.choices) or _picked(builder)
    if expected.choices and any("every" in each.pointers for each in clauses):
        targets = [Target(label) for label in expected.choices]
    if targets and not contact and PHONE.fullmatch(waiting.order) and len(waiting.order) < 12:
        contact = waiting.order  # what was taken for its number was their phone
    if targets or contact:
        named = [each for each in clauses if each.goods] if kind_of(waiting) in _BACK else []
        details = {"items": " ".join(each.text for each in named)} if named else {}
        return [
            c.Detail(order=each.order, among=each.among, contact=contact, details=details)
            for each in targets or [Target()]
        ]
    if has("forgot", builder.references.masked):
        return [c.Detail(unproven=not (expected.choices or waiting.order))]
    words = builder.entities.plain.split()
    coded = len(words) < 3 and any(_CODED.search(word) for word in words)
    return [c.Detail()] if coded and not asked else None  # a product's id, say: ask again


def _picked(builder: RequestBuilder) -> list[Target]:
    """Return the orders that the message names, leaving out those that it only rules out."""
    pointing = [each for each in builder.clauses if each.points and not each.keeps]
    pointing = [each for each in pointing if not has("not", each.plain)] or pointing
    return builder.targets(pointing[-1], pointing[:-1]) if pointing else []


def _by_position(builder: RequestBuilder, choices: Sequence[str]) -> list[Target]:
    plain = builder.references.masked.strip(" .。!")
    places = [each.value for each in read_ordinals(plain) if each.value > 0]
    places += [int(plain)] if plain in map(str, range(1, len(choices) + 1)) else []
    return [Target(choices[place - 1]) for place in places if place <= len(choices)]


def _detail(
    builder: RequestBuilder,
    name: str,
    waiting: OrderRequest,
    asked: Sequence[OrderRequest],
    general: Sequence[Command],
) -> list[Command] | None:
    """Return the detail, unless the shopper has changed the subject."""
    kind, text, clauses = kind_of(waiting), builder.entities.text, builder.clauses
    slot = form_of(kind, builder.context.shop).spec.ask.get(name)
    typed = slot is not None and slot.kind != "text"
    if (found := builder.details(kind, clauses).get(name)) and typed:
        return [
            c.Detail(value=found),
            *(r for r in asked if kind_of(r) in ("hurry", "invoice") and kind == "address"),
        ]
    if name == "remedy":
        chosen = [each.details for each in asked if "remedy" in each.details]
        return (
            [c.Detail(details={k: v for k, v in chosen[-1].items() if k != "items"})]
            if chosen
            else None
        )
    passing = (kind, *(() if typed else _TOLD_IN_PASSING))
    if any(
        kind_of(r) not in passing
        or (r.order not in ("", waiting.order) and builder.references.numbers)
        for r in asked
    ):
        return None
    asks = any(isinstance(each, c.Ask | c.Price | c.Bid | c.OrderRequest) for each in general)
    if clauses[-1].question and asks and (len(clauses) == 1 or typed) and not clauses[-1].wanted:
        return None
    if all(each.says_only() and each.numbers for each in clauses):
        return [c.Detail()]  # an order's number is none of these details
    details: dict[str, str] = {}
    if kind in _BACK:
        exchanges = any(kind_of(each) == "exchange" for each in asked)
        given = builder.details("exchange" if exchanges else kind, clauses)
        details = {key: given[key] for key in ("faulty", "wanted", "reason") if key in given}
        details |= {"remedy": "exchange"} if exchanges else {}
        if name == "items":
            text = given.get("items", text)
        elif name == "wanted":
            text = details.pop("wanted", text)
    return [c.Detail(value=text, details=details)]
