"""Writes a turn's commands to the entries that the roles read."""

from collections.abc import Sequence
from typing import Any

from agents import commands as c
from agents.agent import Turn
from agents.entries import ROLE_TASK, UNDERSTANDING, RoleTask, Understanding
from agents.service.entries import PENDING_QUESTIONS, CommandOutcome, PendingQuestions
from agents.service.understanding.state import DialogueState, ReadingContext
from blackboard.board import Entry
from language.messages.bargaining_terms import read_terms
from language.messages.last_time import read_last_time
from language.normal import normal

_SMALL_TALK = c.Chat | c.Yes | c.No | c.Unclear | c.ShipTo
_OTHER_ROLES = c.CartCommand | c.Search | c.Steer
_EDITS = ("total", "add", "remove")
_PLAIN_PRICE = c.Price()


def dispatch(
    outcomes: Sequence[CommandOutcome],
    state: DialogueState,
    context: ReadingContext,
    texts: Sequence[str],
    turn: Turn,
    language: str,
    emotion: str,
) -> dict[Entry[Any], Any]:
    """Return the updates that give each role its command.

    While any cart command is in doubt, none is passed on, so nothing is quoted.
    """
    outcomes = _worth_answering(outcomes)
    angry, text = emotion == "angry", "\n".join(texts)
    in_doubt = any(map(_is_in_doubt, outcomes))
    tasks: dict[str, RoleTask] = {}
    for outcome in outcomes:
        command, intent = outcome.command, outcome.intent
        if outcome.problem or isinstance(command, c.NotSold):
            continue
        if isinstance(command, c.OrderRequest) and intent != "price_protection":
            continue  # no other role takes it, and it may hold a contact
        if isinstance(command, c.CartCommand) and (in_doubt or _is_covered(outcome, tasks)):
            continue
        if intent in ("price", "purchase") and not isinstance(command, c.CartCommand):
            continue
        plain = (intent, outcome.topic) == ("price", "total")  # so that asking again is no change
        message_id = "" if plain else turn.message_id
        tasks[intent] = RoleTask(
            command=_PLAIN_PRICE if plain else command, message_id=message_id, angry=angry
        )
    taking = state.instruction is not None and state.instruction.move == "take"
    if taking and "purchase" not in tasks:
        tasks["purchase"] = RoleTask(command=c.Buy(), message_id=turn.message_id)
    first = outcomes[0]
    intent = (
        "purchase"
        if first.topic == "placed" or (taking and first.intent == "recommend")
        else first.intent
    )
    updates: dict[Entry[Any], Any] = {ROLE_TASK[name]: task for name, task in tasks.items()}
    updates[UNDERSTANDING] = Understanding(
        intent="purchase" if intent == "price" and "purchase" in tasks else intent,
        emotion=emotion,
        demands=_demands(text, context) if tasks.keys() & {"bargain", "purchase"} else (),
        returning=context.last_visit is not None and read_last_time(text) is not None,
    )
    if emotion != "calm" or any(
        each.problem or not isinstance(each.command, _OTHER_ROLES) for each in outcomes
    ):
        updates[PENDING_QUESTIONS] = PendingQuestions(
            message_id=turn.message_id,
            questions=tuple(outcomes),
            language=language,
            emotion=emotion,
            destination=state.destination,
            placed=context.placed,
            cart=state.quoted,
            codes=state.codes,
        )
    return updates


def _worth_answering(outcomes: Sequence[CommandOutcome]) -> list[CommandOutcome]:
    """Drop small talk that stands beside a request. A report of danger drops everything else."""
    if danger := [outcome for outcome in outcomes if outcome.topic == "danger"]:
        return danger[:1]
    edits = [each for each in outcomes if isinstance(each.command, c.CartCommand)]
    settled = any(not outcome.problem for outcome in edits)
    real = [
        outcome
        for outcome in outcomes
        if not isinstance(outcome.command, _SMALL_TALK)
        and not (outcome.problem == "not_in_cart" and settled)
        and not (outcome.problem == "emptied" and outcome is not edits[-1])
    ]
    return real or [outcomes[-1]]


def _is_in_doubt(outcome: CommandOutcome) -> bool:
    blocked = outcome.problem and isinstance(outcome.command, c.CartCommand | c.Clarify)
    return bool(blocked) or isinstance(outcome.command, c.NotSold)


def _is_covered(outcome: CommandOutcome, tasks: dict[str, RoleTask]) -> bool:
    """Whether a plain edit is answered by another price request, which gives the total too."""
    return outcome.topic in _EDITS and "price" in tasks and tasks["price"].topic not in _EDITS


def _demands(text: str, context: ReadingContext) -> tuple[str, ...]:
    """Return the deal-breakers in the raw text, so that no reader can leave one out."""
    plain = normal(text)
    words = (word for mandate in context.shop.mandates for word in mandate.deal_breaker_words)
    return (*sorted(read_terms(text).demands), *(word for word in words if normal(word) in plain))
