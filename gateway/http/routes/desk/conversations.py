"""The inbox, and one conversation as staff see it."""

from typing import Annotated

from fastapi import APIRouter, Path

from coordinator.conversations.models import Audit, TranscriptLine
from coordinator.desk.conversation_view import DeskConversation
from coordinator.desk.inbox.listing import InboxListing
from coordinator.desk.suggestion import suggest
from gateway.http.auth import STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import ConversationViewerDep, DeskDep, TurnsDep
from gateway.http.routes.conversations import MessageText, Ownership, Position
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/conversations", dependencies=STAFF_ONLY)


class Suggestion(Frozen):
    text: str | None


@router.get("")
async def get_inbox(desk: DeskDep) -> InboxListing:
    return await desk.inbox.listing()


@router.get("/{conversation_id}")
async def get_case(
    conversation_id: str,
    viewer: ConversationViewerDep,
    after: Position = None,
    before: Position = None,
) -> DeskConversation:
    return await viewer.view(conversation_id, after, before)


@router.put("/{conversation_id}/owner")
async def take_or_return(
    conversation_id: str, body: Ownership, desk: DeskDep, by: CurrentStaff
) -> Ownership:
    await desk.handoffs.set_owner(conversation_id, body.owner, by)
    return body


@router.post("/{conversation_id}/replies")
async def reply(
    conversation_id: str, body: MessageText, desk: DeskDep, by: CurrentStaff
) -> TranscriptLine:
    """Takes the conversation over. The same `message_id` again returns the first line."""
    return await desk.handoffs.reply(conversation_id, body.message_id, body.text, by)


@router.post("/{conversation_id}/suggestion")
async def suggest_reply(conversation_id: str, turns: TurnsDep) -> Suggestion:
    """What the assistant would answer to the waiting messages. Nothing is sent or kept."""
    return Suggestion(text=await suggest(turns, conversation_id))


@router.get("/{conversation_id}/audit/{version}")
async def explain_answer(
    conversation_id: str,
    version: Annotated[int, Path(ge=0, lt=2**52)],
    viewer: ConversationViewerDep,
) -> Audit | None:
    """The trail of the turn that wrote a line of this `version`; null if it is no longer kept."""
    return await viewer.audit(conversation_id, version)
