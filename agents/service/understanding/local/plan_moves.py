"""Reads a message that only moves the open plan on, or changes its constraints."""

from collections.abc import Sequence
from typing import cast

from agents import commands as c
from agents.commands import Command
from agents.entries import Plan
from agents.service.classifier import Prediction
from agents.service.understanding.local.cues import CUES, MOVES, has_cue, is_filler, is_only
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.search import is_constraint, read_search
from agents.service.understanding.state import DialogueState, ReadingContext
from agents.service.vocabulary import scale_in
from agents.service.words import is_everyday
from language.spans import blank_matches

_OF_LISTS = ("earlier", "others")  # once a product is chosen, these words are about that
_MAX_PLACE_LENGTH = 24


def read_plan_move(
    entities: Entities,
    parts: Sequence[ParsedClause],
    whole: Prediction,
    state: DialogueState,
    context: ReadingContext,
) -> Command | None:
    """Return what the message tells the open plan, or None if it is another request."""
    plan = state.plan
    if plan is None or entities.codes:
        return None
    if move := _move(entities, plan, state):
        return c.Steer(move=move)
    readdressing = plan.held and _is_engaged(plan, state) and CUES["send_to"].match(entities.plain)
    if readdressing and is_unknown_place(entities, whole, state):
        search = read_search(entities.text, context.shop, context.today, following=True)
        return search if search.place else c.Steer(move="unknown_place")
    if any(_picks_one(part, state) for part in parts) or _is_question(entities, parts, state):
        return None
    return _constraint(entities, plan, state, context)


def is_browsing(state: DialogueState) -> bool:
    """Whether the shopper has not turned from a search to one product."""
    return state.focus is None or isinstance(state.last, c.Search | c.Steer)


def is_unknown_place(entities: Entities, whole: Prediction, state: DialogueState) -> bool:
    """Whether the message, where a place is expected, may be one that is not on our map."""
    plain = entities.plain
    if entities.places or entities.mentions or len(plain) > _MAX_PLACE_LENGTH:
        return False
    if is_everyday(plain) or has_cue("question", plain):
        return False
    if CUES["send_to"].match(plain):
        return True
    if any(map(str.isdigit, plain)) or any(cue.search(plain) for cue in MOVES.values()):
        return False
    unread = not whole.sure or whole.intent in ("shipping", "product", "smalltalk")
    return unread and state.last != c.Steer(move="unknown_place")


def _is_engaged(plan: Plan, state: DialogueState) -> bool:
    """Return whether the conversation is still about the plan, or one of its products."""
    return is_browsing(state) or (state.focus is not None and state.focus.product_id in plan.held)


def _move(entities: Entities, plan: Plan, state: DialogueState) -> c.Move | None:
    plain = entities.plain
    if plan.chosen and _is_engaged(plan, state) and is_only("confirm", plain):
        return "take"
    for move, cue in MOVES.items():
        alone = cue.search(plain) and is_filler(CUES["step"].sub(" ", blank_matches(cue, plain)))
        if alone and (is_browsing(state) if move in _OF_LISTS else _is_engaged(plan, state)):
            return cast(c.Move, "show" if move == "earlier" and not plan.recallable else move)
    return None


def _picks_one(part: ParsedClause, state: DialogueState) -> bool:
    """Whether the clause points at one product, other than to refuse it."""
    ordering = part.verb not in (None, "stock")
    return part.verb != "remove" and any(
        phrase.mention.fit or ordering or phrase.product_ids[0] in state.shown
        for phrase in part.phrases
        if phrase.mention and len(phrase.product_ids) == 1
    )


def _is_question(entities: Entities, parts: Sequence[ParsedClause], state: DialogueState) -> bool:
    """Return whether it asks about the cards or the shop, and not for other cards."""
    plain, last = entities.plain, state.last
    if has_cue("which", plain) and scale_in(plain) and len(state.shown) > 1:
        return True
    of_shipping = isinstance(last, c.Ask) and last.topic.startswith("shipping")
    return any(part.question for part in parts) and (of_shipping or not has_cue("seeking", plain))


def _constraint(
    entities: Entities, plan: Plan, state: DialogueState, context: ReadingContext
) -> c.Search | None:
    """Return the message as a change of constraints, or None.

    Once the shopper has turned to a product, only a plain limit counts as one.
    """
    following = is_browsing(state) or plan.awaits_address
    search = read_search(entities.text, context.shop, context.today, following=following)
    if not is_constraint(search, plan.needs, context.shop, context.index):
        return None
    delivering = plan.awaits_address or (plan.held and _is_engaged(plan, state))
    delivery = (search.place or search.deadline) and delivering
    budget = (search.max_price or search.min_price) and has_cue("budget", entities.plain)
    return search if is_browsing(state) or delivery or budget or search.drop else None
