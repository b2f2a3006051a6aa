"""Suggests a reply for staff to edit, from a dry run of the turn that stores nothing."""

from itertools import takewhile

from agents.entries import Message
from coordinator.conversations.models import Conversation, TranscriptLine
from coordinator.conversations.repository import ConversationRepository, key_of, parse
from coordinator.turns import Turns

_MAX_MESSAGES = 5


async def unanswered_lines(
    conversations: ConversationRepository, conversation: Conversation
) -> list[TranscriptLine]:
    """Return the shopper's latest few lines, if no reply follows them."""
    after = max(0, conversation.lines - _MAX_MESSAGES)
    lines = await conversations.lines(conversation, after=after)
    return list(takewhile(lambda line: line.author == "shopper", reversed(lines)))[::-1]


def as_messages(lines: list[TranscriptLine], purpose: str) -> list[Message]:
    """Return those that the assistant can read, which leaves out pictures and files."""
    written = (line for line in lines if line.text and not getattr(line, "attachment", None))
    return [Message(id=f"{purpose}/{line.id}", text=line.text) for line in written]


async def suggest(turns: Turns, conversation_id: str) -> str | None:
    """Return the assistant's reply, or None if no message awaits one or it would call on staff."""
    conversations = turns.conversations
    keys = key_of(conversation_id, "state"), key_of(conversation_id, "board")
    record, board = await conversations.store.read(*keys)
    conversation = parse(record)
    messages = as_messages(await unanswered_lines(conversations, conversation), "suggestion")
    if not messages:
        return None
    copy = conversation.model_copy(update={"owner": "ai", "messages": messages, "signals": []})
    edit = conversations.edit(record, copy)
    outcome = await turns.runner.answer(edit, board.value, dry_run=True)
    # Its words would tell of a ticket or a follow-up that this dry run never commits.
    has_effects = any(verb == "schedule" for verb, *_ in edit.changes.steps)
    failed = edit.audit is not None and edit.audit.stage == "last_resort"
    # Nor would anything act on a yes to its read-back of a request.
    is_request = any(each["do"] == "order" for each in outcome.trace.commands)
    reads_back = is_request and outcome.intent != "order_status"
    if outcome.reply is None or outcome.owner == "staff" or has_effects or failed or reads_back:
        return None
    return outcome.reply.text
