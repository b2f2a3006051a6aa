"""Suggests a reply for staff to edit, from a dry run of the turn that stores nothing."""

from itertools import takewhile

from agents.entries import Message
from coordinator.conversations.repository import key_of, parse
from coordinator.turns import Turns

_MAX_MESSAGES = 5


async def suggest(turns: Turns, conversation_id: str) -> str | None:
    """Return the assistant's reply, or None if no message awaits one or it would call on staff."""
    conversations = turns.conversations
    keys = key_of(conversation_id, "state"), key_of(conversation_id, "board")
    record, board = await conversations.store.read(*keys)
    conversation = parse(record)
    lines = await conversations.lines(
        conversation, after=max(0, conversation.lines - _MAX_MESSAGES)
    )
    waiting = list(takewhile(lambda line: line.author == "shopper", reversed(lines)))
    if not waiting:
        return None
    messages = [Message(id=f"suggestion/{line.id}", text=line.text) for line in reversed(waiting)]
    copy = conversation.model_copy(update={"owner": "ai", "messages": messages, "signals": []})
    edit = conversations.edit(record, copy)
    outcome = await turns.runner.answer(edit, board.value, dry_run=True)
    # Its words would tell of a ticket or a follow-up that this dry run never commits.
    has_effects = any(verb == "schedule" for verb, *_ in edit.changes.steps)
    failed = edit.audit is not None and edit.audit.stage == "last_resort"
    if outcome.reply is None or outcome.owner == "staff" or has_effects or failed:
        return None
    return outcome.reply.text
