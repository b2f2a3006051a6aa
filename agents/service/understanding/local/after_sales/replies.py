"""Reads a reply to a question about a request: which order, a detail, or a yes."""

import re
from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command, Expectation, OrderRequest, label_of
from agents.service.after_sales.changes import SENDS_BACK
from agents.service.after_sales.forms import form_of, kind_of
from agents.service.after_sales.goods import described
from agents.service.after_sales.questions import CONFIRM, CONTACT, ORDER, detail_in
from agents.service.after_sales.slots import PHONE
from agents.service.understanding.local.after_sales.cues import has
from agents.service.understanding.local.after_sales.read_backs import (
    is_refusal,
    read_correction,
    read_yes,
    reshapes,
)
from agents.service.understanding.local.after_sales.references import MASK
from agents.service.understanding.local.after_sales.requests import RequestBuilder
from agents.service.understanding.local.after_sales.targets import Target, target_of
from agents.service.understanding.local.cues import is_only
from language.numbers.quantities import read_ordinals

_CODED = re.compile(r"[0-9]|[a-z][-_][a-z]")
# Beside a reason or a description, these kinds are part of the answer.
_TOLD_IN_PASSING = ("problem", "cancel", "change", "return", "exchange", "where", "hurry")


def read_reply(
    builder: RequestBuilder,
    asked: Sequence[OrderRequest],
    expected: Expectation,
    general: Sequence[Command],
) -> list[Command] | None:
    """Return the reply that a message is, or None if it is a new request.

    `asked` is what its cue words ask for, and `general` how it reads when no question waits.
    """
    waiting, slot = expected.resume[0], expected.slot or ""
    assert isinstance(waiting, OrderRequest)
    plain = builder.references.masked
    if slot == CONFIRM and (yes := read_yes(builder, expected, asked)):
        return yes
    withdraws = any(kind_of(each) == "withdraw" for each in asked)
    if withdraws and not (kind_of(waiting) in SENDS_BACK and reshapes(builder, waiting)):
        return None
    asked = [each for each in asked if kind_of(each) != "withdraw"]
    bare = MASK not in plain and all(x.says_only("pause") and not x.points for x in builder.clauses)
    if has("pause", plain) and bare and not asked:
        return [c.Chat(topic="okay")]
    if _gives_up(builder, slot):
        return [c.No()]
    if has("buying", plain) and any(isinstance(each, c.Buy | c.Add) for each in general):
        return None
    if slot == CONFIRM:
        awaited = {each.order for each in expected.yes if isinstance(each, OrderRequest)}
        return read_correction(builder, waiting, awaited, asked)
    if slot in (ORDER, CONTACT):
        return _which_order(builder, expected, waiting, asked)
    if (
        is_only("okay", plain)
        or is_only("yes", plain)
        or all(isinstance(each, c.Chat) and each.topic != "other" for each in general)
    ):
        return None
    return _detail(builder, detail_in(slot), waiting, asked, general)


def _gives_up(builder: RequestBuilder, slot: str) -> bool:
    plain, references = builder.references.masked, builder.references
    if references.address or references.contact or any(each.cues for each in builder.clauses):
        return is_only("no", plain) and detail_in(slot) != "reason"
    if detail_in(slot) == "reason" and has("reason", plain):
        return False
    if any(each.points for each in builder.clauses if not each.keeps):
        return False
    if any(map(str.isdecimal, plain)) or has("yes_itself", plain):
        return False
    keeps = has("keep", plain) and not any(each.question for each in builder.clauses)
    denies = has("denial", plain) and all(each.says_only("denial") for each in builder.clauses)
    denies = denies or (slot == CONFIRM and is_refusal(builder))
    return denies or keeps or (has("never_mind", plain) and not builder.clauses[-1].question)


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
    targets = _by_position(builder, expected.choices) or builder.picked()
    pointing = [each for each in clauses if each.points]
    if expected.choices and pointing and all(each.refuses for each in pointing):
        ruled_out = {each.order for clause in pointing for each in builder.targets(clause)}
        targets = [target_of([each for each in expected.choices if each not in ruled_out])]
    if not any(each.order for each in targets):
        targets = _by_words(builder, targets[0].among if targets else expected.choices) or targets
    if expected.choices and any("every" in each.pointers for each in clauses):
        targets = [Target(label) for label in expected.choices]
    if targets and not contact and PHONE.fullmatch(waiting.order) and len(waiting.order) < 12:
        contact = waiting.order  # what was taken for its number was their phone
    if targets or contact:
        named = [each for each in clauses if each.goods] if kind_of(waiting) in SENDS_BACK else []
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


def _by_words(builder: RequestBuilder, choices: Sequence[str]) -> list[Target]:
    """Return the one order on offer that is described by a colour, a size or a word of a title."""
    said = [each for each in builder.clauses if not (each.keeps or has("not", each.plain))]
    offered = [order for order in builder.context.orders if order.label in choices]
    fitting = described(said[0].plain, offered, builder.context.shop) if said else []
    return [Target(fitting[0].label)] if len(fitting) == 1 < len(offered) else []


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
    known = any(label_of(each)[0] != "unknown" for each in general)
    asks = asks and (known or builder.entities.plain.rstrip().endswith("?"))
    if clauses[-1].question and asks and (len(clauses) == 1 or typed) and not clauses[-1].wanted:
        return None
    if all(each.says_only() and each.numbers for each in clauses):
        return [c.Detail()]  # an order's number is none of these details
    details: dict[str, str] = {}
    if kind in SENDS_BACK:
        exchanges = any(kind_of(each) == "exchange" for each in asked)
        given = builder.details("exchange" if exchanges else kind, clauses)
        details = {key: given[key] for key in ("faulty", "wanted", "reason") if key in given}
        details |= {"remedy": "exchange"} if exchanges else {}
        if name == "items":
            named = [each.text for each in clauses if each.goods and not each.refuses]
            text = " ".join(named) or given.get("items", text)
        elif name == "wanted":
            text = details.pop("wanted", text)
    return [c.Detail(value=text, details=details)]
