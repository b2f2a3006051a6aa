"""The cart commands of a message or, when they are in doubt, the carts that it may mean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents import commands as c
from agents.commands import Command
from agents.service.understanding.local.cart.commands import command_of, item_of
from agents.service.understanding.local.cart.confidence import is_risky
from agents.service.understanding.local.cart.edits import gather
from agents.service.understanding.local.cart.unknown_goods import unknown_goods
from agents.service.understanding.local.command_builder import CommandBuilder
from agents.service.understanding.local.cues import has_cue
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.local.request_detection import Placed
from agents.service.understanding.local.search_detection import is_own_question
from agents.service.understanding.state import Lines
from agents.service.words import is_everyday

_MAX_READINGS = 3


def read_edits(builder: CommandBuilder, parts: Sequence[ParsedClause]) -> list[Placed]:
    for part in parts:
        if part.edits and (instead := _instead(part, builder)):
            return [(part.clause.start, instead)]
    placed = _commands(parts, builder)
    plain = all(part.explained for part in builder.parts)
    asks_price = plain and all(part.cue == "price" for part in builder.parts)
    if not placed or asks_price or not (best := _cart(placed, builder)):
        return placed
    carts = _readings(best, parts, builder)
    if carts[1:] or is_risky(builder.parts, best, builder.state, builder.context):
        return [(placed[0][0], _clarify(carts, builder))]
    return placed


def read_remark(builder: CommandBuilder) -> list[Command]:
    """A statement with an option or a quantity of the goods in view may be a wish for them."""
    state, parts = builder.state, builder.parts
    seen = {*state.held, *state.in_view()[:1]}
    remarks = [
        replace(part, edits=True, verb="change", rivals=["add"], likelihood=0)
        for part in parts
        if any(phrase.detailed and set(phrase.product_ids) <= seen for phrase in part.phrases)
    ]
    if not remarks or any(part.question for part in parts):
        return []
    last = remarks[-1:]
    carts = _readings(_cart(_commands(last, builder), builder), last, builder)
    return [_clarify(carts, builder)] if carts and carts[0] != state.cart else []


def _readings(best: Lines, parts: Sequence[ParsedClause], builder: CommandBuilder) -> list[Lines]:
    """Return the likeliest cart, then the different ones that other verbs would give."""
    others = (_cart(_commands(each, builder), builder) for each in _rivals(parts))
    return list(dict.fromkeys(filter(None, (best, *others))))


def _clarify(carts: Sequence[Lines], builder: CommandBuilder) -> c.Clarify:
    items = (tuple(item_of(line, builder.context) for line in cart) for cart in carts)
    return c.Clarify(carts=tuple(items)[:_MAX_READINGS])


def _rivals(parts: Sequence[ParsedClause]) -> Iterator[list[ParsedClause]]:
    """The clauses, with another likely verb in one of them."""
    for part in parts:
        for verb in part.rivals if part.edits else ():
            yield [replace(part, verb=verb) if each is part else each for each in parts]


def _commands(parts: Sequence[ParsedClause], builder: CommandBuilder) -> list[Placed]:
    questions = [p for p in parts if p.question and not (p.edits or p.named or is_own_question(p))]
    placed: list[Placed] = []
    for edit in gather(parts, builder.context):
        only_named = edit.verb is None and not edit.detailed
        if only_named and any(part.clause.start > edit.start for part in questions):
            continue  # it names what the question is about
        earlier = [command for _, command in placed]
        placed.append((edit.start, command_of(edit, builder.state, builder.context, earlier)))
    return placed


def _cart(placed: list[Placed], builder: CommandBuilder) -> Lines:
    """Return the cart that these commands would quote: empty if they only ask about a product."""
    state, questions = builder.preview([command for _, command in placed])
    if len(state.enquiry) == 1 or any(each.problem for each in questions):
        return ()
    return state.cart if not state.enquiry else () if state.cart else state.enquiry


def _instead(part: ParsedClause, builder: CommandBuilder) -> Command | None:
    """What a clause that names unknown goods comes to, since it must not change the quote."""
    state = builder.state
    if has_cue("code", part.plain):
        return builder.command(part.guess._replace(intent="price", topic="code"), part, "")
    if part.verb == "remove":
        vague = not (part.phrases or part.by_nickname or is_everyday(part.other)) and state.held[1:]
        return c.Remove(items=(c.Item(candidates=state.held),)) if vague else None
    return unknown_goods(part, builder.context)
