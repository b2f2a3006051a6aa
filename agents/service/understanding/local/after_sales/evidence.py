"""Weighs the signs that a message is about an order that has been placed, and not about buying."""

from collections.abc import Sequence
from math import log

from agents import commands as c
from agents.commands import Command, OrderRequest, label_of
from agents.service.after_sales.status import OPEN
from agents.service.understanding.local.after_sales.clauses import Clause
from agents.service.understanding.local.after_sales.cues import KINDS, has
from agents.service.understanding.local.after_sales.requests import RequestBuilder
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.search import FORMS
from language.messages.references import read_order_numbers

ALSO_OF_CARTS = frozenset(("cancel", "exchange", "change", "withdraw"))
_PRIOR = -1  # in log-odds, like each sign's weight
_LEAST = 0.005  # the classifier is never surer than this probability allows


def is_about_orders(builder: RequestBuilder, general: Sequence[Command]) -> bool:
    """`general` is how the message reads with no orders in mind."""
    odds = builder.odds(builder.clauses)
    other = max(odds.pop("other"), _LEAST)
    two_likeliest = max(sum(sorted(odds.values())[-2:]), _LEAST)  # a spread over many is no sign
    signs = sum(weight for weight, shown in _signs(builder, general) if shown)
    return _PRIOR + log(two_likeliest / other) + signs > 0


def names_an_order(builder: RequestBuilder) -> bool:
    references, own = builder.references, {order.label for order in builder.context.orders}
    certain = references.contact or read_order_numbers(builder.entities.text)
    called = certain or has("owns", references.masked)
    return any(called or each.value in own for each in references.numbers)


def asks_policy(builder: RequestBuilder) -> bool:
    return any(each.question and has("policy", each.plain) for each in builder.clauses)


def is_pleasantry(general: Sequence[Command]) -> bool:
    chat = (isinstance(x, c.Chat | c.Yes | c.No) and label_of(x)[1] != "other" for x in general)
    return all(chat)


def _signs(builder: RequestBuilder, general: Sequence[Command]) -> list[tuple[float, object]]:
    """Return each sign's weight, and whether the message shows it.

    The weights began as a logistic regression's, and are rounded.
    """
    state, clauses, plain = builder.state, builder.clauses, builder.references.masked
    read = set(map(type, general))
    cues = {cue.kind for clause in clauses for cue in clause.cues}
    topics = [each.topic for each in general if isinstance(each, c.Ask)]
    bought = {label for clause in clauses for each in clause.goods for label, _ in each.lines}
    coming = any(o.label in bought and o.status in OPEN for o in builder.context.orders)
    rules = any(topic.endswith((".policy", ".postage")) for topic in topics)
    shopping, owns = state.quoted or state.plan, has("owns", plain)
    edits = any(isinstance(each, c.CartCommand | c.Clarify | c.Steer) for each in general)
    budget = any(isinstance(each, c.Search) and each.max_price for each in general)
    seeks = budget or has_cue("recommend", plain) or FORMS["seeking"].search(plain)
    to_a_place = any(getattr(each, "place", "") for each in general)
    return [
        # For an order
        (7, names_an_order(builder)),
        (2, builder.references.numbers or builder.references.address),
        (1, owns or any(each.pointers for each in clauses)),
        (0.5, bought),
        (1, bought and cues),
        (1.5, coming),
        (2, state.last_request or state.waiting),
        (1, OrderRequest in read),
        (1, cues),
        (2.5, any(x.goods and not x.question and _of_orders_alone(x) for x in clauses)),
        (2, cues - KINDS.keys()),  # the shop's own words for a request
        # For shopping, or a question about the rules
        (-2.5, all(each.elsewhere for each in builder.whole("where"))),
        (-2, shopping and not owns),
        (-2, shopping and (edits or cues & ALSO_OF_CARTS or c.Bid in read)),
        (-1.5, state.page and not owns),
        (-1.5, has("buying", plain)),
        (-3, c.Search in read and seeks),
        (-1, c.Search in read and not (owns or bought)),
        (-1, any(topic.startswith("product.") for topic in topics)),
        (-1.5, rules or asks_policy(builder)),
        (-4, to_a_place and not (owns or bought)),
        (-3, has("supposing", plain) and not (owns or bought)),
        (-3, any(label_of(each)[1] == "outside" for each in general)),
        (-1, has("content", plain) and not cues),
        (-3, is_pleasantry(general) and not cues),
    ]


def _of_orders_alone(clause: Clause) -> bool:
    return any(cue.kind not in ALSO_OF_CARTS for cue in clause.cues)
