"""Reads a reply to a read-back: a yes that changes nothing in it, a no, or a correction."""

import re
from collections.abc import Collection, Sequence

from agents import commands as c
from agents.commands import Command, Expectation, OrderRequest
from agents.service.after_sales.changes import SENDS_BACK
from agents.service.after_sales.forms import kind_of
from agents.service.after_sales.goods import ALL, other_options
from agents.service.after_sales.slots import with_correction
from agents.service.understanding.local.after_sales.clauses import Clause
from agents.service.understanding.local.after_sales.cues import has
from agents.service.understanding.local.after_sales.requests import REMEDIES, RequestBuilder
from agents.service.understanding.local.cues import has_cue
from language.normal import normal

_FIGURE = re.compile("[0-9]")
# These only look like a doubt or a question.
_AGREEABLE = re.compile("没问题|没错|不错|[这那]么|(?<=[好是对行的嗯])呢|no (?:problem|worries)")
_NO_CORRECTION = ("only", "units", "reason", "faulty", "remedy")
_FREE_TEXT = ("change", "invoice")  # kinds whose one detail has their own name
_AGREES, _REFUSES, _ADDS = 0.75, 0.85, 0.6  # probabilities of a yes, a no and neither


def read_yes(
    builder: RequestBuilder, expected: Expectation, asked: Sequence[OrderRequest]
) -> list[Command] | None:
    """Return a yes, with any further request, if the message changes nothing that was read back."""
    waiting = [each for each in expected.yes if isinstance(each, OrderRequest)]
    kinds, orders = set(map(kind_of, waiting)), {each.order for each in waiting}
    kinds |= {"return"} if "cancel" in kinds else {"exchange"} if "change" in kinds else set()
    kinds |= {"change"} if "address" in kinds and not any(r.details for r in asked) else set()
    new = [r for r in asked if kind_of(r) not in kinds or not {r.order, *r.among} & {"", *orders}]
    if any(kind_of(each) in REMEDIES and each.order in ("", *orders) for each in new):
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
    agrees = _odds(builder, (first, *later))["yes"] >= _AGREES and not _FIGURE.search(plain)
    return [c.Yes()] if agrees else None


def is_refusal(builder: RequestBuilder) -> bool:
    return _odds(builder, builder.clauses)["no"] >= _REFUSES


def read_correction(
    builder: RequestBuilder,
    waiting: OrderRequest,
    awaited: Collection[str],
    asked: Sequence[OrderRequest],
) -> list[Command] | None:
    """Return what the shopper corrects in a request that was read back."""
    kind, clauses, plain = kind_of(waiting), builder.clauses, builder.references.masked
    targets = builder.picked()
    here = any(waiting.order in (each.order, *each.among) for each in targets)
    if (
        kind in SENDS_BACK
        and (here or not targets)
        and (wanted := _other_options(builder, waiting))
    ):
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


def reshapes(builder: RequestBuilder, waiting: OrderRequest) -> bool:
    """Return whether words that turn a return down also say which goods or swap they want."""
    wants = any(each.goods and not (each.keeps or each.cues) for each in builder.clauses)
    spares = any(each.goods and each.refuses for each in builder.clauses)
    return (wants and spares) or bool(_other_options(builder, waiting))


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


def _has_items(request: OrderRequest) -> bool:
    return kind_of(request) in SENDS_BACK and request.details.get("items") == ALL
