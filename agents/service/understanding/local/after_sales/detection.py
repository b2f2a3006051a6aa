"""Decides whether a message asks something of an order, and what, when no question is waiting.

Cue words give the kind where they can. Otherwise a classifier does, among the kinds that suit the
stage of the shopper's orders.
"""

from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command, OrderRequest, label_of
from agents.service.after_sales.forms import form_of, kind_of, request_of
from agents.service.understanding.local.after_sales.cues import KINDS, has
from agents.service.understanding.local.after_sales.requests import RequestBuilder
from agents.service.understanding.local.cues import has_cue
from agents.service.words import tokens
from language.messages.references import read_order_numbers

ALSO_OF_CARTS = frozenset(("cancel", "exchange", "change", "withdraw"))
# What a wish comes to when no order is at the stage that it needs.
_BEFORE_SHIPPING = {"return": "cancel", "exchange": "change", "problem": ""}
_AFTER_DELIVERY = {"cancel": "return", "change": "exchange", "address": "", "hurry": ""}
_MIN_WORDS = 5
_UNSUITED = 0.2  # of its probability is left to a kind that no order suits
_SLIGHT, _LIKELY, _SURE, _CERTAIN, _NEVER = 0.4, 0.55, 0.75, 0.9, 2.0  # probabilities


def find_requests(builder: RequestBuilder, general: Sequence[Command]) -> list[OrderRequest]:
    """Return the message's requests. `general` is how it reads with no orders in mind."""
    seen = next((each for each in general if isinstance(each, OrderRequest)), None)
    if _is_buying(builder, general) or (seen is None and _is_shopping(builder, general)):
        return []
    if requests := builder.requests():
        kind, sureness, _ = _likeliest(builder)
        vague = all(kind_of(each) == "where" for each in requests) and not requests[1:]
        if vague and kind in ("hurry", "problem", "change", "cancel") and sureness >= _SURE:
            requests = builder.whole(kind)
        if seen or _is_meant(builder, requests, general):
            requests = [_amending(each, builder) for each in requests]
            unseen = (not seen and kind != "problem") or builder.clauses[-1].plain.endswith("?")
            doubtful = kind_of(requests[0]) == "problem" and (unseen or _is_content(builder))
            return _unsure(requests) if doubtful else requests
    if follows := _follow_up(builder, general):
        return follows
    return [] if asks_policy(builder) else _classified(builder, general, seen)


def _classified(
    builder: RequestBuilder, general: Sequence[Command], seen: OrderRequest | None
) -> list[OrderRequest]:
    """Return the request that the classifiers make of it. `seen` is the general reading's."""
    kind, sureness, at_all = _likeliest(builder)
    if seen and builder.references.numbers and all(each.says_only() for each in builder.clauses):
        return builder.whole(kind_of(seen))
    if seen and at_all < _SLIGHT:
        return [] if builder.state.last_request else _unsure(builder.whole(kind_of(seen)))
    if not seen and at_all < _needed(builder, general):
        return builder.whole("where") if _names_an_order(builder) else []
    anchored = seen or has("owns", builder.entities.plain) or any(x.points for x in builder.clauses)
    seeks = any(isinstance(each, c.Search) for each in general) and not anchored
    no_problem = kind == "problem" and (seeks or _is_content(builder))
    if no_problem or (kind == "withdraw" and not builder.state.orders):
        return []
    if sureness < _SLIGHT and not (seen or at_all >= _SURE or has("owns", builder.entities.plain)):
        return []
    only_asks = kind == "problem" and not seen and all(each.question for each in builder.clauses)
    found = builder.whole("where" if only_asks or sureness < _SLIGHT else kind)
    found = [_amending(each, builder) for each in found]
    brief = builder.state.waiting or len(tokens(builder.entities.plain)) < _MIN_WORDS
    agreed = seen is not None and kind_of(seen) == kind != "problem"
    sure = agreed and sureness * at_all >= (_CERTAIN if brief else _LIKELY)
    return found if sure and not _is_content(builder) else _unsure(found)


def _is_content(builder: RequestBuilder) -> bool:
    """Return whether the shopper says that all is well, or that nothing need be done."""
    return any(has(cue, builder.entities.plain) for cue in ("content", "never_mind"))


def _is_buying(builder: RequestBuilder, general: Sequence[Command]) -> bool:
    """Return whether it bids, orders, seeks goods or edits a plan, and names no placed order."""
    plain, state = builder.entities.plain, builder.state
    if _names_an_order(builder):
        return False
    owns, kinds = has("owns", plain), set(map(type, general))
    if c.Bid in kinds and state.quoted and not owns:
        return True
    if OrderRequest in kinds:
        return False
    if any(isinstance(each, c.Search) and each.max_price for each in general):
        return True
    seeks = c.Search in kinds and has_cue("recommend", plain)
    orders = c.Buy in kinds and state.page and not builder.context.orders
    plans = state.plan and kinds <= {c.Steer, c.Search, c.ShipTo}
    return bool(seeks or orders or plans) and not owns


def _is_shopping(builder: RequestBuilder, general: Sequence[Command]) -> bool:
    """Return whether it is about buying, or about the rules, and names no order."""
    plain, clauses = builder.entities.plain, builder.clauses
    own = any(cue.kind not in KINDS for clause in clauses for cue in clause.cues)
    if own or builder.references.numbers or any(each.pointers for each in clauses):
        return False
    supposed = has("supposing", plain) and not (builder.state.orders or has("owns", plain))
    if supposed and not any(each.cues for each in clauses):
        return True
    if has("buying", plain) and any(isinstance(each, c.CartCommand | c.Search) for each in general):
        return not any(cue.kind in ("return", "cancel") for each in clauses for cue in each.cues)
    if has("owns", plain) or not all(
        isinstance(x, c.Ask | c.CartCommand | c.Search) for x in general
    ):
        return False
    topics = [each.topic for each in general if isinstance(each, c.Ask)]
    rules = any(topic.endswith((".policy", ".postage")) for topic in topics)
    theirs = builder.state.orders or any(each.goods for each in clauses)
    anywhere = "shipping.time" in topics and bool(builder.entities.places)
    elsewhere = all(each.elsewhere for each in builder.whole("where"))
    return (rules and not theirs) or anywhere or (supposed and bool(topics)) or elsewhere


def asks_policy(builder: RequestBuilder) -> bool:
    return any(each.question and has("policy", each.plain) for each in builder.clauses)


def _unsure(requests: list[OrderRequest]) -> list[OrderRequest]:
    return [each.with_details(vague="yes") for each in requests]


def _likeliest(builder: RequestBuilder) -> tuple[str, float, float]:
    """Return the likeliest kind, its share among kinds, and the probability of any request."""
    odds = builder.odds()
    other, named = odds.pop("other"), builder.whole("where")
    labels = {label for each in named for label in (each.order, *each.among) if label}
    orders = builder.context.orders
    meant = [each for each in orders if each.label in (labels or builder.state.orders)] or orders
    statuses = {each.status for each in meant} - {"cancelled"}
    instead = _AFTER_DELIVERY if statuses == {"delivered"} else {}
    instead = _BEFORE_SHIPPING if statuses and statuses <= {"pending", "paid"} else instead
    for kind, suited in instead.items():
        if suited:
            odds[suited] += odds.pop(kind)
        else:
            odds[kind] *= _UNSUITED
    kind, total = max(odds, key=odds.__getitem__), sum(odds.values())
    return kind, odds[kind] / total, total / (total + other)


def _needed(builder: RequestBuilder, general: Sequence[Command]) -> float:
    """Return how likely a request must be, to overrule the general reading."""
    state, orders = builder.state, builder.context.orders
    owns, points = has("owns", builder.references.masked), any(c.points for c in builder.clauses)
    shopping = state.plan or state.quoted
    if builder.references.numbers and (orders or builder.references.contact or owns):
        return _SLIGHT
    if _is_pleasantry(general) or (shopping and not (owns and orders)):
        return _NEVER
    if orders and (points or owns or state.last_request):
        buys = any(isinstance(each, c.Add | c.Buy) for each in general)
        if not owns and (state.page or buys):
            return _CERTAIN if buys else _SURE
        return _SLIGHT if points and owns else _LIKELY
    if owns:
        return _SURE
    if orders and not state.page:
        return _CERTAIN if any(isinstance(x, c.Search | c.CartCommand) for x in general) else _SURE
    return _CERTAIN if not state.focus and _is_idle(general) else _NEVER


def _is_pleasantry(general: Sequence[Command]) -> bool:
    chat = (isinstance(x, c.Chat | c.Yes | c.No) and label_of(x)[1] != "other" for x in general)
    return all(chat)


def _is_idle(general: Sequence[Command], *also: type) -> bool:
    idle = (c.Unclear, c.Chat, c.Handoff, c.No, c.Yes, *also)
    return all(isinstance(each, idle) or label_of(each)[0] == "unknown" for each in general)


def _names_an_order(builder: RequestBuilder) -> bool:
    references, own = builder.references, {order.label for order in builder.context.orders}
    certain = references.contact or read_order_numbers(builder.entities.text)
    called = certain or has("owns", references.masked)
    return any(called or each.value in own for each in references.numbers)


def _is_meant(
    builder: RequestBuilder, requests: Sequence[OrderRequest], general: Sequence[Command]
) -> bool:
    """Return whether cue words are a request, and not a question or an edit of the cart."""
    state, plain, clauses = builder.state, builder.references.masked, builder.clauses
    kinds, orders, owns = set(map(kind_of, requests)), builder.context.orders, has("owns", plain)
    shopping = state.quoted or (state.plan and kinds <= {"change", "exchange"})
    asking = any(each.question for each in clauses if each.cues)
    if _names_an_order(builder) or state.waiting or (builder.references.numbers and not shopping):
        return True
    if kinds == {"withdraw"} and state.orders and not (state.cart and builder.entities.mentions):
        return True
    if any(not form_of(kind, builder.context.shop).spec.order for kind in kinds):
        return True
    if state.last_request:
        return True
    if (kinds <= ALSO_OF_CARTS and shopping) or has("supposing", plain):
        return bool(orders) and (owns or any(each.pointers for each in clauses))
    if any(each.form for each in requests):
        return owns or not asking or bool(orders and not state.page)
    at_all = _likeliest(builder)[2]
    if orders and (owns or any(each.points for each in clauses)):
        return at_all >= 1 - _CERTAIN or (not asking and kinds != {"change"})
    if (orders and not state.focus) or owns:
        return at_all >= _SLIGHT
    return at_all >= _SURE and (_is_idle(general) or not (state.focus or asking))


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
    pleasant = _is_pleasantry(general)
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
