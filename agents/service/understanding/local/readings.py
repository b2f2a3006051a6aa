"""The cart commands of a message or, when they are in doubt, the carts that it may mean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from agents import commands as c
from agents.commands import Command
from agents.service.understanding.apply import run
from agents.service.understanding.local.asking import Placed
from agents.service.understanding.local.confidence import is_risky
from agents.service.understanding.local.cues import says
from agents.service.understanding.local.doubts import unknown_goods
from agents.service.understanding.local.edits import gather
from agents.service.understanding.local.parts import Part
from agents.service.understanding.local.requests import Requests
from agents.service.understanding.local.searching import is_own_question
from agents.service.understanding.local.verbs import command_of, item_of
from agents.service.understanding.state import Lines
from agents.service.words import is_everyday

_MOST_READINGS = 3


def read_edits(requests: Requests, parts: Sequence[Part]) -> list[Placed]:
    for part in parts:
        if part.edits and (instead := _instead(part, requests)):
            return [(part.clause.start, instead)]
    placed = _commands(parts, requests)
    asks_price = all(part.cue == "price" and part.explained for part in requests.parts)
    if not placed or asks_price or not (best := _cart(placed, requests)):
        return placed
    others = (_cart(_commands(rival, requests), requests) for rival in _rivals(parts))
    readings = dict.fromkeys([best, *filter(None, others)])
    carts = [tuple(item_of(line, requests.context) for line in cart) for cart in readings]
    if carts[1:] or is_risky(requests.parts, carts[0], requests.state):
        return [(placed[0][0], c.Clarify(carts=tuple(carts[:_MOST_READINGS])))]
    return placed


def read_remark(requests: Requests) -> list[Command]:
    """A statement that names another option of goods in the cart may be a wish for it."""
    held = set(requests.state.held)
    remarks = [
        replace(part, edits=True, verb="change", rivals=["add"])
        for part in requests.parts
        if any(phrase.options and set(phrase.product_ids) <= held for phrase in part.phrases)
    ]
    if not remarks or any(part.question for part in requests.parts):
        return []
    return [command for _, command in read_edits(requests, remarks[-1:])]


def _rivals(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """The clauses, with another likely verb in one of them."""
    for part in parts:
        for verb in part.rivals if part.edits else ():
            yield [replace(part, verb=verb) if each is part else each for each in parts]


def _commands(parts: Sequence[Part], requests: Requests) -> list[Placed]:
    questions = [p for p in parts if p.question and not (p.edits or p.named or is_own_question(p))]
    placed: list[Placed] = []
    for edit in gather(parts, requests.context):
        only_named = edit.verb is None and not edit.detailed
        if only_named and any(part.clause.start > edit.start for part in questions):
            continue  # it names what the question is about
        earlier = [command for _, command in placed]
        placed.append((edit.start, command_of(edit, requests.state, requests.context, earlier)))
    return placed


def _cart(placed: list[Placed], requests: Requests) -> Lines:
    """The cart that these commands would have quoted. None, if they only ask a price."""
    confirmed = requests.state.but(confirmed=None, expectation=None)
    state, questions = run(confirmed, [command for _, command in placed], requests.context)
    return () if state.enquiry or any(each.problem for each in questions) else state.cart


def _instead(part: Part, requests: Requests) -> Command | None:
    """What a clause that names unknown goods comes to, since it must not change the quote."""
    state = requests.state
    if says("code", part.plain):
        return requests.command(part.guess._replace(intent="price", topic="code"), part, "")
    if part.verb == "remove":
        vague = not (part.phrases or part.nicknamed or is_everyday(part.other)) and state.held[1:]
        return c.Remove(items=(c.Item(candidates=state.held),)) if vague else None
    return unknown_goods(part, requests.context)
