"""Reads a reply to our last question: a yes, a no or a choice."""

from collections.abc import Sequence

from agents import commands as c
from agents.commands import Command, Expectation, Item
from agents.service.classifier import Prediction
from agents.service.understanding.local.cues import has_cue, is_only
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.local.plan_moves import is_unknown_place
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.vocabulary import scale_in
from agents.service.words import is_everyday

_MAX_YES_LENGTH = 16


def reply_to(
    expected: Expectation,
    entities: Entities,
    parts: Sequence[ParsedClause],
    whole: Prediction,
    state: DialogueState,
    context: ReadingContext,
) -> Command | None:
    """Return the reply that a message is, or None if it does not fit and so is a new request."""
    assents = ("yes", "okay") if expected.okay else ("yes",)
    if expected.yes and any(_assents(word, entities, parts, whole) for word in assents):
        return c.Yes()
    if (expected.yes or expected.no) and _refuses(entities, whole):
        return (
            c.Chat(topic="okay")
            if expected.no and has_cue("never_mind", entities.plain)
            else c.No()
        )
    match expected.slot:
        case "product" | "option":
            item = _card(entities, state, context) if expected.choices else None
            item = item or _named(expected, parts)
            return c.Choose(item=item) if item else None
        case "place" if is_unknown_place(entities, whole, state):
            return c.Steer(move="unknown_place")
    return None


def _assents(
    word: str, entities: Entities, parts: Sequence[ParsedClause], whole: Prediction
) -> bool:
    """Return whether it is a "yes" or an "okay", with no goods, place or doubt of its own."""
    plain = entities.plain
    if is_only(word, plain):
        return True
    if entities.places or any(part.phrases for part in parts) or len(plain) > _MAX_YES_LENGTH:
        return False
    return whole.sure and whole.topic == word and not has_cue("hedge", plain.replace("没问题", ""))


def _refuses(entities: Entities, whole: Prediction) -> bool:
    return is_only("no", entities.plain) or (
        whole.sure and whole.topic == "no" and not entities.mentions
    )


def _card(entities: Entities, state: DialogueState, context: ReadingContext) -> Item | None:
    """Return the card that its number, or a word such as "the cheaper one", picks."""
    numbers = {str(number): id_ for number, id_ in enumerate(state.shown, 1)}
    picked = numbers.get(entities.plain.strip(" .。!")) or _best_shown(
        entities.plain, state, context
    )
    return Item(product=picked) if picked else None


def _best_shown(plain: str, state: DialogueState, context: ReadingContext) -> str | None:
    """Return the one card that wins on the scale named, if all give a figure in one unit."""
    scale = scale_in(plain)
    if not scale or has_cue("question", plain) or has_cue("refusal", plain):
        return None
    if not is_everyday(scale.words.sub(" ", plain)):
        return None
    products = [context.on_sale(id_) for id_ in state.shown]
    figures = [
        (total, "") if scale.aspect == "Price" else product and scale.read(product)
        for product, total in zip(products, state.totals, strict=False)
    ]
    values = [figure[0] for figure in figures if figure]
    if len(values) < len(products) or len({figure[1] for figure in figures if figure}) != 1:
        return None
    best = min(values) if scale.lower_wins else max(values)
    return state.shown[values.index(best)] if values.count(best) == 1 else None


def _named(expected: Expectation, parts: Sequence[ParsedClause]) -> Item | None:
    """Return the one product or option that the message names, if it asks for nothing else."""
    phrases = [phrase for part in parts for phrase in part.phrases]
    if len(phrases) != 1 or any(part.verb not in (None, "buy") for part in parts):
        return None
    [phrase] = phrases
    if expected.slot == "option":
        plainly = all(part.explained and not part.question for part in parts)
        return phrase.item() if phrase.options and plainly else None
    if any(part.guess.sure and not (part.explained or part.edits) for part in parts):
        return None
    offered = tuple(id_ for id_ in phrase.product_ids if id_ in expected.choices)
    phrase.product_ids = offered or phrase.product_ids
    return phrase.item() if phrase.mention or len(phrase.product_ids) == 1 else None
