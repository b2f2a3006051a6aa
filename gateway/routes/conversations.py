"""The chat API."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field, field_validator

from agents.entries import Message, Visit
from coordinator.conversation import Audit, Line, Outcome, Owner
from gateway.access import MERCHANT_ONLY, Anyone, TokenHolder, Wired
from shop.cart import MAX_LINES, CartLine
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/conversations", tags=["conversations"])

MAX_TEXT = 2000
Id = Annotated[str, Field(min_length=1, max_length=255)]
Position = Annotated[int | None, Query(ge=0, lt=2**53)]
_VISIBLE = re.compile(r"[^\s\x00-\x1f\u200b-\u200f\u2060\ufeff]")


class Opening(Frozen):
    product_id: Id | None = None
    buyer_id: Id | None = None
    language: str | None = Field(None, pattern="^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8}){0,3}$")


class Opened(BaseModel):
    id: str
    token: str


class Text(Frozen):
    message_id: Id
    text: str = Field(max_length=MAX_TEXT)

    @field_validator("text")
    @classmethod
    def _not_blank(cls, text: str) -> str:
        if not _VISIBLE.search(text):
            raise ValueError("the message is empty")
        return text


class ShopperMessage(Text):
    product_id: Id | None = None
    cart: tuple[CartLine, ...] | None = Field(None, max_length=MAX_LINES)


class Transcript(BaseModel):
    owner: Owner
    messages: list[Line]
    before: int | None = Field(description="Pass as `?before=` for older messages; null if none.")


class Ownership(Frozen):
    owner: Owner


@router.post("", status_code=201)
async def open_conversation(services: Wired, caller: Anyone, body: Opening | None = None) -> Opened:
    body = Opening() if body is None else body
    if body.buyer_id is not None:
        caller.need_merchant("naming a buyer_id")
    language = body.language and re.split("[-_]", body.language)[0].lower()
    visit = Visit(product_id=body.product_id, language=language)
    conversation, token = await services.conversations.open(visit, body.buyer_id)
    return Opened(id=conversation.id, token=token)


@router.post("/{conversation_id}/messages", response_model=Outcome)
async def send_message(
    conversation_id: str, body: ShopperMessage, services: Wired, caller: TokenHolder
) -> Response:
    message = Message(
        id=body.message_id, text=body.text, product_id=body.product_id, cart=body.cart
    )
    outcome = await services.turns.take(conversation_id, message, caller.admit)
    hidden = None if caller.merchant else {"arm", "trace"}
    return Response(outcome.model_dump_json(exclude=hidden), media_type="application/json")


@router.get("/{conversation_id}")
async def read_conversation(
    conversation_id: str,
    services: Wired,
    caller: TokenHolder,
    after: Position = None,
    before: Position = None,
) -> Transcript:
    conversation = await services.conversations.get(conversation_id)
    caller.admit(conversation)
    lines = await services.conversations.lines(conversation, after=after, before=before)
    older = lines[0].id if lines and lines[0].id > 1 else None
    return Transcript(owner=conversation.owner, messages=lines, before=older)


@router.put("/{conversation_id}/owner", dependencies=MERCHANT_ONLY)
async def set_owner(conversation_id: str, body: Ownership, services: Wired) -> Ownership:
    await services.conversations.set_owner(conversation_id, body.owner)
    return body


@router.get("/{conversation_id}/audit", dependencies=MERCHANT_ONLY)
async def read_audit(conversation_id: str, services: Wired) -> list[Audit]:
    """Why each of the recent turns answered as it did."""
    await services.conversations.get(conversation_id)
    return await services.conversations.audits(conversation_id)
