"""Reads a reply to a question about a request: which order, a detail, or a yes."""

import re
from collections.abc import Collection, Sequence

from agents import commands as c
from agents.commands import Command, Expectation, OrderRequest, label_of
from agents.service.after_sales.forms import form_of, kind_of
from agents.service.after_sales.goods import ALL, described, other_options
from agents.service.after_sales.questions import CONFIRM, CONTACT, ORDER, detail_in
from agents.service.after_sales.slots import PHONE, with_correction
from agents.service.understanding.local.after_sales.clauses import Clause
from agents.service.understanding.local.after_sales.cues import has
from agents.service.understanding.local.after_sales.references import MASK
from agents.service.understanding.local.after_sales.requests import RequestBuilder
from agents.service.understanding.local.after_sales.targets import Target, target_of
from agents.service.understanding.local.cues import has_cue, is_only
from language.normal import normal
from language.numbers.quantities import read_ordinals

_CODED = re.compile(r"[0-9]|[a-z][-_][a-z]")
_FIGURE = re.compile("[0-9]")
# These only look like a doubt or a question.
_AGREEABLE = re.compile("没问题|没错|不错|[这那]么|(?<=[好是对行的嗯])呢|no (?:problem|worries)")
_NO_CORRECTION = ("only", "units", "reason", "faulty", "remedy")
_FREE_TEXT = ("change", "invoice")  # kinds whose one detail has their own name
_RIVALS = ("cancel", "return", "exchange")  # an order gets one of them at a time
_AGREES, _REFUSES, _ADDS = 0.75, 0.85, 0.6  # probabilities of a yes, a no and neither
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
    withdraws = any(kind_of(each) == "withdraw" for each in asked)
    if withdraws and not (kind_of(waiting) in _BACK and _reshapes(builder, waiting)):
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
        return _correction(builder, waiting, awaited, asked)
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
    waiting = [each for each in expected.yes if isinstance(each, OrderRequest)]
    kinds, orders = set(map(kind_of, waiting)), {each.order for each in waiting}
    kinds |= {"return"} if "cancel" in kinds else {"exchange"} if "change" in kinds else set()
    new = [r for r in asked if kind_of(r) not in kinds or not {r.order, *r.among} & {"", *orders}]
    if any(kind_of(each) in _RIVALS and each.order in ("", *orders) for each in new):
        return None
    first, *later = builder.clauses
    later = [each for each in later if not _spares_others(builder, each, orders)]
    same = [clause for clause in (first, *later) if not (new and clause.cues)]
    if _differs(builder, same, waiting) or any(kind_of(each) == "withdraw" for each in new):
        return None
    doubts = (each for each in later if not (_asks(each) or each.cues))
    if has("condition", builder.references.masked) or any(map(_hedges, (first, *doubts))):
        return None
    plain = _AGREEABLE.sub("", builder.references.masked)
    if _asks(first) or has("meant", plain):
        return None
    if has("yes_itself", first.plain):
        return [c.Yes(), *new]
    if new or any(map(_asks, later)):
        return None
    if all(clause.says_only("assent") for clause in (first, *later)):  # mere thanks are no yes
        return [c.Yes()] if asked or has("assent", builder.references.masked) else None
    return [c.Yes()] if _odds(builder, (first, *later))["yes"] >= _AGREES else None


def _odds(builder: RequestBuilder, clauses: Sequence[Clause]) -> dict[str, float]:
    return builder.classifier.replies.read(" ".join(each.plain for each in clauses))


def _asks(clause: Clause) -> bool:
    return has_cue("question", _AGREEABLE.sub("", clause.plain))


def _hedges(clause: Clause) -> bool:
    return has("hedge", _AGREEABLE.sub("", clause.plain))


def _spares_others(builder: RequestBuilder, clause: Clause, orders: Collection[str]) -> bool:
    """Return whether a clause only says to leave alone something that was not read back."""
    named = {label for each in builder.targets(clause) for label in (each.order, *each.among)}
    return (
        clause.keeps and not (clause.says_only("keep") and not named) and named.isdisjoint(orders)
    )


def _differs(
    builder: RequestBuilder, clauses: Sequence[Clause], waiting: Sequence[OrderRequest]
) -> bool:
    """Return whether the clauses name another address, order or goods than were read back."""
    targets = [target for clause in clauses for target in builder.targets(clause)]
    named = {label for target in targets for label in (target.order, *target.among)}
    goods, wishes = any(clause.goods for clause in clauses), _wishes(waiting[0])
    return bool(
        builder.references.address
        or any(each.keeps or normal(each.wanted) not in normal(wishes) for each in clauses)
        or (targets and not named >= {each.order for each in waiting})
        or (goods and (any(map(_has_items, waiting)) or has("also", builder.references.masked)))
        or _other_options(builder, waiting[0])
    )


def _other_options(builder: RequestBuilder, waiting: OrderRequest) -> str:
    """Return a size or colour that the message names, and neither the goods nor the request has."""
    lines = [n for o in builder.context.orders if o.label == waiting.order for n in o.lines]
    named = other_options(builder.references.masked, lines, builder.context.shop)
    return "" if named == other_options(_wishes(waiting), lines, builder.context.shop) else named


def _wishes(request: OrderRequest) -> str:
    return " ".join(request.details.get(name, "") for name in ("wanted", "change"))


def _reshapes(builder: RequestBuilder, waiting: OrderRequest) -> bool:
    """Return whether words that turn a return down also say which goods or swap they want."""
    wants = any(each.goods and not (each.keeps or each.cues) for each in builder.clauses)
    spares = any(each.goods and each.refuses for each in builder.clauses)
    return (wants and spares) or bool(_other_options(builder, waiting))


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
    if _FIGURE.search(plain) or has("yes_itself", plain):
        return False
    keeps = has("keep", plain) and not any(each.question for each in builder.clauses)
    denies = has("denial", plain) and all(each.says_only("denial") for each in builder.clauses)
    denies = denies or (slot == CONFIRM and _odds(builder, builder.clauses)["no"] >= _REFUSES)
    return denies or keeps or (has("never_mind", plain) and not builder.clauses[-1].question)


def _correction(
    builder: RequestBuilder,
    waiting: OrderRequest,
    awaited: Collection[str],
    asked: Sequence[OrderRequest],
) -> list[Command] | None:
    """Return what the shopper corrects in a request that was read back."""
    kind, clauses, plain = kind_of(waiting), builder.clauses, builder.references.masked
    targets = _picked(builder)
    here = any(waiting.order in (each.order, *each.among) for each in targets)
    if kind in _BACK and (here or not targets) and (wanted := _other_options(builder, waiting)):
        return [c.Detail(details={"remedy": "exchange", "wanted": wanted})]
    narrows = has("only", plain) or any(each.keeps for each in clauses)
    if narrows and len(awaited) > 1 and targets and all(each.order in awaited for each in targets):
        return [c.Detail(order=each.order) for each in targets]
    others = [each for each in asked if each.order not in ("", waiting.order)]
    if others or any(kind_of(each) not in (kind, "change", "problem") for each in asked):
        return None
    if any(each.question for each in clauses) and not (builder.references.address or asked):
        return None
    if targets and not here:
        if has("yes_itself", clauses[0].plain) and not builder.references.numbers:
            return [c.Chat(topic="okay")]  # a yes that happens to hold a word of other goods
        return [c.Detail(order=each.order, among=each.among) for each in targets]
    if details := _corrected(builder, waiting):
        return [c.Detail(details=details)]
    if targets:
        return [c.Detail(order=waiting.order)]
    if has("meant", plain) or has("denial", plain) or any(kind_of(r) != kind for r in asked):
        return [c.Detail(value=builder.entities.text)]
    return None


def _corrected(builder: RequestBuilder, waiting: OrderRequest) -> dict[str, str]:
    """Return the details that the message replaces or adds to. An empty one is asked for again."""
    kind, clauses, text = kind_of(waiting), builder.clauses, builder.entities.text
    before = waiting.details
    found = {k: v for k, v in builder.details(kind, clauses).items() if k not in _NO_CORRECTION}
    odds = _odds(builder, clauses)
    adds = odds["other"] >= _ADDS or builder.references.contact or any(x.wanted for x in clauses)
    adds = adds or _other_options(builder, waiting)
    if kind == "address" and not found and (_FIGURE.search(text) or builder.requests()):
        return {"address": with_correction(before.get("address", ""), text)}
    if kind in _FREE_TEXT:
        return {kind: f"{before.get(kind, '')} → {text}"} if adds or builder.requests() else {}
    if not any(each.goods and not each.keeps for each in clauses) and found.get("items") != ALL:
        found.pop("items", None)
    elif "items" in before.keys() & found.keys() and has("also", builder.references.masked):
        found["items"] = f"{before['items']}, {found['items']}"
    return found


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
    if kind in _BACK:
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
