"""What a draft is judged against, and what can be wrong with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "unreadable",  # empty, too long, marked up, or in a language that cannot be checked
    "placeholder",  # unknown, missing, altered, or used for the wrong thing
    "money",
    "figure",
    "gift",
    "shipping",
    "urgency",
    "promise",
    "agreement",
    "action",
    "contact",
    "leak",
    "persona",
]


@dataclass(frozen=True, slots=True)
class Facts:
    language: str | None = None
    """What the draft must be written in: "zh", "en", or None for either."""

    placeholders: Mapping[str, str] = field(default_factory=dict)
    """Each allowed name with its meaning: total, saving, list_price, amount or text."""

    required: frozenset[str] = frozenset()

    statements: tuple[str, ...] = ()
    """The shop's own words that the model was shown. Never a shopper's."""

    done: frozenset[str] = frozenset()
    """What was really done or scheduled this turn: handoff, ticket, refund, follow_up, agreement,
    order (placed or changed), shipment, coupon or memory."""

    hosts: frozenset[str] = frozenset()

    unchecked: bool = False
    """The merchant allows a language that the guard cannot read. Only the form is then judged."""


@dataclass(frozen=True, slots=True, order=True)
class Fault:
    start: int
    end: int
    kind: Kind
