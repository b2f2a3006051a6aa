"""Reads a message in a language other than Chinese or English, by its phrasebook."""

import re
from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command
from agents.service.understanding.local.cart.items import read_phrases
from agents.service.understanding.local.clauses import clause_of
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.state import DialogueState, Reading, ReadingContext
from agents.service.words import is_blank, is_everyday
from language.phrasebook import Phrasebook
from language.spans import Span, blank

_FIGURE = re.compile(r"\d+")
_MODEL = re.compile(r"(?<![a-z])[a-z]+[0-9]")
_SIZES = range(21, 50)  # where options are numbered; any other number is a count


def read_foreign(
    entities: Entities,
    phrasebook: Phrasebook,
    state: DialogueState,
    context: ReadingContext,
    *,
    certain: bool,
) -> Reading | None:
    """Return a reading, or None for a fragment that may be in any language.

    `certain` says that the message is known to be in the phrasebook's language.
    """
    clause = clause_of(entities, Span(0, len(entities.text)))
    subject = state.in_view()[:1] if state.focus else state.shown
    phrases, rest, marks = read_phrases(clause, subject, state, context)
    asks, unknown = phrasebook.read(blank(entities.text, entities.mentions))
    for mark in marks:
        unknown = re.sub(rf"(?<![a-z]){re.escape(mark.of(entities.plain))}(?![a-z])", " ", unknown)
    figures = [int(figure[:6]) for figure in _FIGURE.findall(unknown)]
    whole = is_blank(_FIGURE.sub(" ", unknown))
    if (
        not asks
        and whole
        and certain
        and has_cue("question", entities.plain)
        and (figures or phrases)
    ):
        asks = ["price"]
    if not asks and (whole or (not certain and is_everyday(entities.plain))):
        return None
    items = [phrase.item() for phrase in phrases]
    about = [item.product for item in items if item.product] or subject
    if figures and not (figures[-1] in _SIZES and _has_numbered_options(about, context)):
        items = [
            *items[:-1],
            (items or [c.Item()])[-1].model_copy(update={"quantity": figures[-1]}),
        ]
    command: Command = c.Unclear(words=entities.text)
    if "person" in asks:
        command = c.Handoff(words=entities.text)
    elif "price" in asks or "buy" in asks:
        known = (
            whole
            or any(phrase.mention for phrase in phrases)
            or phrasebook.has_demonstrative(entities.text)
        )
        command = (c.Price if "price" in asks else c.Buy)(items=tuple(items))
        if _MODEL.search(rest) or not known:
            command = c.NotSold(words=entities.text)
    elif whole:
        command = c.Chat(topic="thanks" if "thanks" in asks else "greeting")
    return Reading([command], complete=whole)


def _has_numbered_options(product_ids: Sequence[str], context: ReadingContext) -> bool:
    products = filter(None, map(context.on_sale, product_ids))
    return any(_FIGURE.search(variant.name) for each in products for variant in each.variants)
