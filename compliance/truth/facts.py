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
    "quality",  # of the goods, in an answer
    "review",  # a buyer's words given as the shop's, or buyers quoted when none were cited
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

    answer: bool = False
    """The draft is an answer that cites `statements`, so it may repeat their fees and terms."""

    question: str = ""
    """The shopper's words. An answer may repeat their measurements, and nothing else."""

    reviews: tuple[str, ...] = ()
    """Buyers' words that an answer cites. They never support a sum, a policy or a promise."""

    hosts: frozenset[str] = frozenset()

    unchecked: bool = False
    """The merchant allows a language that the guard cannot read. Only the form is then judged."""


@dataclass(frozen=True, slots=True, order=True)
class Fault:
    start: int
    end: int
    kind: Kind
