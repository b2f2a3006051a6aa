"""Decides what a message asks of which orders, when no question is waiting.

Cue words give the kind where they can. Otherwise a classifier does, among the kinds that suit the
stage of the shopper's orders.
"""

from collections.abc import Iterator, Sequence

from agents import commands as c
from agents.commands import Command, OrderRequest, label_of
from agents.service.after_sales.forms import kind_of, request_of
from agents.service.understanding.local.after_sales.clauses import Clause
from agents.service.understanding.local.after_sales.cues import has
from agents.service.understanding.local.after_sales.evidence import (
    asks_policy,
    is_about_orders,
    is_pleasantry,
    names_an_order,
)
from agents.service.understanding.local.after_sales.requests import RequestBuilder
from agents.service.words import tokens

# What a wish comes to when no order is at the stage that it needs.
_BEFORE_SHIPPING = {"return": "cancel", "exchange": "change", "problem": ""}
_AFTER_DELIVERY = {
    "cancel": "return",
    "change": "exchange",
    "address": "",
    "hurry": "",
    "where": "",
}
_OFTEN_A_STORY = {"where", "problem", "change"}  # their cue words also lead up to other requests
_OVERRULES = 0.65
_MIN_WORDS = 5
_UNSUITED = 0.2  # of its probability is left to a kind that no order suits
_SLIGHT, _LIKELY, _SURE, _CERTAIN = 0.4, 0.55, 0.75, 0.9  # probabilities


def find_requests(
    builder: RequestBuilder, cued: list[OrderRequest], general: Sequence[Command]
) -> list[OrderRequest]:
    """Return the message's requests.

    `cued` is what its cue words ask for, and `general` how it reads with no orders in mind.
    """
    seen = next((each for each in general if isinstance(each, OrderRequest)), None)
    meant = is_about_orders(builder, general)
    if cued and meant:
        return _completed(builder, cued, seen)
    if follows := _follow_up(builder, general):
        return follows
    return _classified(builder, seen) if meant and not asks_policy(builder) else []


def _completed(
    builder: RequestBuilder, cued: list[OrderRequest], seen: OrderRequest | None
) -> list[OrderRequest]:
    """Return what the cue words ask for, corrected and added to by the classifier."""
    kinds, clauses = set(map(kind_of, cued)), builder.clauses
    if kinds == {"withdraw"} and not (builder.state.last_request or builder.state.waiting):
        return _with_nothing_asked(builder, cued)
    kind, sureness, _ = _likeliest(builder)
    if len(cued) == 1 and kinds <= _OFTEN_A_STORY and kind not in kinds and sureness >= _OVERRULES:
        cued = builder.whole(kind)
    found = [_amending(each, builder) for each in cued]
    unseen = (not seen and kind != "problem") or clauses[-1].plain.endswith("?")
    doubtful = kind_of(found[0]) == "problem" and (unseen or _is_content(builder))
    return [*(_unsure(found) if doubtful else found), *_for_other_orders(builder, found)]


def _with_nothing_asked(builder: RequestBuilder, cued: list[OrderRequest]) -> list[OrderRequest]:
    """Read a withdrawal that follows no request: "I'm not cancelling, but…" or "undo my order"."""
    rest = [each for each in builder.clauses if not each.refuses]
    if "request" not in cued[0].details:
        named = (cued[0].order or cued[0].among) and not builder.state.orders
        of_the_order = named and not has("request", builder.references.masked)
        return [each.with_details(or_cancel="yes") for each in cued] if of_the_order else cued
    kind, _, at_all = _likeliest(builder, rest) if rest else ("", 0, 0)
    if at_all < _SLIGHT or kind in ("withdraw", cued[0].details["request"]):
        return cued
    return [*(each.with_details(quiet="yes") for each in cued), *_unsure(builder.whole(kind))]


def _for_other_orders(
    builder: RequestBuilder, found: Sequence[OrderRequest]
) -> Iterator[OrderRequest]:
    """Yield what clauses with no cue word ask of orders that the message's requests leave out."""
    if not all(each.order for each in found):
        return
    taken = {label for each in found for label in (each.order, *each.among)}
    last = builder.state.last_request
    for clause in builder.clauses:
        named = [] if clause.cues else builder.targets(clause)
        if len(named) != 1 or named[0].order in taken:
            continue
        if clause.keeps and last and named[0].order in builder.state.orders:
            details = {"request": kind_of(last), "quiet": "yes"}
            yield request_of("withdraw", order=named[0].order, details=details)
        elif not clause.refuses:
            kind, sureness, at_all = _likeliest(builder, [clause])
            needed = _CERTAIN if kind == "problem" else _SURE
            if kind != "withdraw" and sureness * at_all >= needed:
                yield from _unsure(builder.whole(kind, [clause]))


def _classified(builder: RequestBuilder, seen: OrderRequest | None) -> list[OrderRequest]:
    """Return the request that the classifiers make of it. `seen` is the general reading's."""
    kind, sureness, at_all = _likeliest(builder)
    if builder.references.numbers and all(each.says_only() for each in builder.clauses):
        return builder.whole(kind_of(seen) if seen else "where")
    if at_all < 1 - _CERTAIN and (seen or names_an_order(builder)):
        kind = kind_of(seen) if seen else "where"
    if kind == "problem" and _is_content(builder) and not seen:
        return []
    only_asks = kind == "problem" and not seen and all(each.question for each in builder.clauses)
    found = builder.whole("where" if only_asks else kind)
    found = [_amending(each, builder) for each in found]
    brief = builder.state.waiting or len(tokens(builder.entities.plain)) < _MIN_WORDS
    agreed = seen is not None and kind_of(seen) == kind != "problem"
    sure = agreed and sureness * at_all >= (_CERTAIN if brief else _LIKELY)
    return found if sure and not _is_content(builder) else _unsure(found)


def _is_content(builder: RequestBuilder) -> bool:
    """Return whether the shopper says that all is well, or that nothing need be done."""
    return any(has(cue, builder.entities.plain) for cue in ("content", "never_mind"))


def _unsure(requests: list[OrderRequest]) -> list[OrderRequest]:
    return [each.with_details(vague="yes") for each in requests]


def _likeliest(builder: RequestBuilder, clauses: Sequence[Clause] = ()) -> tuple[str, float, float]:
    """Return the likeliest kind, its share among kinds, and the probability of any request."""
    odds = builder.odds(clauses or builder.clauses)
    other, named = odds.pop("other"), builder.whole("where", clauses)
    labels = {label for each in named for label in (each.order, *each.among) if label}
    orders = builder.context.orders
    meant = [each for each in orders if each.label in (labels or builder.state.orders)] or orders
    statuses = {each.status for each in meant} - {"cancelled"}
    instead = _AFTER_DELIVERY if statuses == {"delivered"} else {}
    instead = _BEFORE_SHIPPING if statuses and statuses <= {"pending", "paid"} else instead
    if not builder.state.orders:
        instead = instead | {"withdraw": ""}
    for kind, suited in instead.items():
        if suited:
            odds[suited] += odds.pop(kind)
        else:
            odds[kind] *= _UNSUITED
    kind, total = max(odds, key=odds.__getitem__), sum(odds.values())
    return kind, odds[kind] / total, total / (total + other)


def _is_idle(general: Sequence[Command], *also: type) -> bool:
    idle = (c.Unclear, c.Chat, c.Handoff, c.No, c.Yes, *also)
    return all(isinstance(each, idle) or label_of(each)[0] == "unknown" for each in general)


def _amending(request: OrderRequest, builder: RequestBuilder) -> OrderRequest:
    """Read "make it Friday" or "change it to XL" as amending the last request."""
    last = builder.state.last_request
    if last is None or kind_of(request) != "change" or request.order not in ("", last.order):
        return request
    amendable = last.form or kind_of(last) in ("address", "exchange", "invoice")
    if not amendable or has("owns", builder.references.masked):
        return request
    return builder.whole(kind_of(last))[0]


def _follow_up(builder: RequestBuilder, general: Sequence[Command]) -> list[OrderRequest]:
    """Return what a message with no cue of its own adds to the last request."""
    state, plain, clauses = builder.state, builder.references.masked, builder.clauses
    last, references = state.last_request, builder.references
    anchored = last or has("owns", plain) or any(each.points for each in clauses)
    if references.address and (anchored or (builder.context.orders and not state.quoted)):
        return builder.whole("address")
    if last is None or (state.waiting and not references.numbers and kind_of(last) != "problem"):
        return []
    kind, question = kind_of(last), any(each.question for each in clauses)
    keeps = any(each.keeps for each in clauses) and has("keep", plain)
    likeliest, sureness, at_all = _likeliest(builder)
    regrets = has("never_mind", plain) or (likeliest == "withdraw" and at_all >= _SLIGHT)
    if kind != "where" and (keeps or (regrets and not question)):
        taken_back = builder.whole("withdraw")
        return taken_back if keeps else _unsure(taken_back)
    if any(each.points for each in clauses) and all(each.says_only("meant") for each in clauses):
        return _for_another_order(builder, last, question)
    remark = _is_idle(general, c.Ask, c.Search, OrderRequest) and likeliest != "progress"
    pleasant = is_pleasantry(general)
    if kind != "problem" or not remark or pleasant or (question and not _is_idle(general)):
        return []
    more = builder.whole(kind) if likeliest == kind or sureness < _SURE else []
    insists = likeliest == kind and at_all >= _SURE
    return _unsure(more) if "vague" in last.details and not insists else more


def _for_another_order(
    builder: RequestBuilder, last: OrderRequest, question: bool
) -> list[OrderRequest]:
    """Return the last request again. "Sorry, I meant…" also withdraws it from the first order."""
    kind, corrects = kind_of(last), has("meant", builder.references.masked)
    again = builder.whole("where" if kind == "withdraw" or (question and not corrects) else kind)
    first = builder.state.orders
    if kind == "where" or not (corrects and first) or any(each.order in first for each in again):
        return again
    kept = {name: text for name, text in last.details.items() if name != "items"}
    undo = request_of("withdraw", among=first, details={"request": kind, "quiet": "yes"})
    return [undo, *(each.replace(details=kept | each.details) for each in again)]
