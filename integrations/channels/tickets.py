"""How staff learn of what a channel could not answer or deliver."""

from datetime import datetime

from blackboard.changes import Changes, Work
from coordinator.conversations.models import Conversation
from coordinator.conversations.repository import key_of


def open_ticket(
    changes: Changes,
    conversation: Conversation,
    topic: str,
    now: datetime,
    summary: str = "",
    **details: str,
) -> None:
    """Open a ticket, at most one a day for each conversation and topic."""
    whose = {"conversation_id": conversation.id, "buyer_id": conversation.buyer_id}
    ticket = {"topic": f"channel.{topic}", "summary": summary, "details": details}
    name = key_of(conversation.id, f"ticket/{topic}/{now.date()}").name
    changes.schedule(Work(name, "ticket", whose | ticket), now)
