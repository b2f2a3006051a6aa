"""The unchecked reply that the agents hand to the coordinator's send path."""

import re
from typing import Any, Literal

from agents.quote_items import QuoteItem
from agents.responses import Card
from blackboard.board import Entry
from compliance.truth import Facts
from shop.frozen import Frozen
from shop.model.quote import Quote

FALLBACK_LANGUAGE = "en"  # of a reply, when the shopper's language has no wording for it
PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Proposal(Frozen):
    """A model's wording, or an approved one, for one line. Its placeholders are still unfilled."""

    line: int
    text: str
    slots: dict[str, str]  # placeholder -> what code fills it with
    facts: Facts
    stage: Literal["model", "approved"] = "model"


class Draft(Frozen):
    language: str
    lines: tuple[str, ...] = ()  # from templates
    short_lines: tuple[str, ...] = ()  # one for each line, less what cards show; or none at all
    notes: tuple[str, ...] = ()  # for the quote's card
    proposals: tuple[Proposal, ...] = ()  # at most one for a line
    amounts: tuple[str, ...] = ()  # as printed; a rewrite that loses one is no use
    category: str | None = None
    quote: Quote | None = None
    quote_items: tuple[QuoteItem, ...] = ()
    cards: tuple[Card, ...] = ()
    quick_replies: tuple[str, ...] = ()
    handoff: str | None = None
    panels: dict[str, Any] = {}


DRAFT = Entry("draft", Draft, persisted=False)
