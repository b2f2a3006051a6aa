"""The chat API."""

import asyncio
import re
from contextlib import aclosing, suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, field_validator

from agents.entries import CardAction, Message, PlacedOrder
from coordinator.conversations.models import Audit, Conversation, Owner, TranscriptLine, TurnOutcome
from coordinator.conversations.photos import MAX_IN_MESSAGE
from coordinator.desk.handoff_state import MERCHANT
from coordinator.desk.ratings import Rating
from gateway.http.auth import MERCHANT_ONLY, Anyone, Caller, TokenHolder
from gateway.http.chat import Greeting, Opened, VisitorContext
from gateway.http.dependencies import (
    ChatDep,
    ConversationsDep,
    DeskDep,
    FeedsDep,
    MetricsDep,
    RateLimiterDep,
)
from gateway.http.feeds import Feeds
from gateway.http.limits import RateLimiter, address_of
from gateway.http.streams import EventStream, as_events
from shop.frozen import Frozen
from shop.model.cart import MAX_LINES, CartLine

router = APIRouter(prefix="/v1/conversations", tags=["conversations"])
greeting_router = APIRouter(tags=["conversations"])

MAX_TEXT = 2000
MAX_WAIT = 25
Id = Annotated[str, Field(min_length=1, max_length=255)]
Position = Annotated[int | None, Query(ge=0, lt=2**53)]
_VISIBLE = re.compile(r"[^\s\x00-\x1f\u200b-\u200f\u2060\ufeff]")


def _not_blank(text: str) -> str:
    if not _VISIBLE.search(text):
        raise ValueError("the message is empty")
    return text


class NewConversation(VisitorContext):
    buyer_id: Id | None = None
    arm: Id | None = None


class MessageText(Frozen):
    message_id: Id
    text: Annotated[str, Field(max_length=MAX_TEXT), AfterValidator(_not_blank)]


class ShopperMessage(Frozen):
    message_id: Id
    photos: tuple[Id, ...] = Field((), max_length=MAX_IN_MESSAGE, description="Uploaded ones' ids.")
    text: str = Field("", max_length=MAX_TEXT, validate_default=True)
    product_id: Id | None = None
    cart: tuple[CartLine, ...] | None = Field(None, max_length=MAX_LINES)
    language: str | None = Field(None, pattern="^[a-z]{2,3}$", description="If it has changed.")
    action: CardAction | None = None

    @field_validator("text")
    @classmethod
    def _words_or_photos(cls, text: str, info: ValidationInfo) -> str:
        return "" if info.data.get("photos") and not _VISIBLE.search(text) else _not_blank(text)


class ReplyRating(Frozen):
    reply_id: int = Field(ge=1, lt=2**52)
    rating: Rating | None = Field(description="Null withdraws it.")


class Transcript(BaseModel):
    owner: Owner
    messages: list[TranscriptLine]
    ordered: tuple[PlacedOrder, ...]
    before: int | None = Field(description="Pass as `?before=` for older messages; null if none.")


class Ownership(Frozen):
    owner: Owner


async def _own(
    conversation_id: str, conversations: ConversationsDep, caller: TokenHolder
) -> Conversation:
    conversation = await conversations.get(conversation_id)
    caller.admit(conversation)
    return conversation


OwnConversation = Annotated[Conversation, Depends(_own)]


@greeting_router.get("/v1/greeting")
async def greet(chat: ChatDep, language: str | None = None) -> Greeting:
    """What a chat window shows before there is a conversation."""
    return chat.greeting(language)


@router.post("", status_code=201)
async def open_conversation(
    request: Request, chat: ChatDep, caller: Anyone, body: NewConversation | None = None
) -> Opened:
    body = NewConversation() if body is None else body
    if body.buyer_id is not None:
        caller.need_merchant("naming a buyer_id")
    if body.arm is not None:
        caller.need_merchant("choosing an arm")
    if caller.merchant:
        return await chat.open(body, body.buyer_id, body.arm)
    return await chat.open_as_guest(body, request)


@router.post("/{conversation_id}/messages", response_model=TurnOutcome)
async def send_message(
    conversation_id: str, body: ShopperMessage, request: Request, chat: ChatDep, caller: TokenHolder
) -> Response:
    message = Message(
        id=body.message_id,
        text=body.text,
        product_id=body.product_id,
        cart=body.cart,
        language=body.language,
        action=body.action,
        photos=body.photos,
    )
    limited = None if caller.merchant else request
    outcome = await chat.send(conversation_id, message, caller.admit, limited)
    hidden = None if caller.merchant else {"arm", "trace"}
    return Response(outcome.model_dump_json(exclude=hidden), media_type="application/json")


@router.post("/{conversation_id}/ratings")
async def rate_reply(
    conversation: OwnConversation, body: ReplyRating, desk: DeskDep, metrics: MetricsDep
) -> ReplyRating:
    """A thumb up or down on one of the assistant's replies. A later one replaces it."""
    if await desk.ratings.rate(conversation, body.reply_id, body.rating) and body.rating:
        metrics.rated(body.rating)
    return body


@router.get("/{conversation_id}")
async def read_conversation(
    conversation_id: str,
    request: Request,
    conversations: ConversationsDep,
    feeds: FeedsDep,
    limits: RateLimiterDep,
    caller: TokenHolder,
    after: Position = None,
    before: Position = None,
    wait: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0,
) -> Transcript:
    """With `after`, waits up to `wait` seconds (25 at most) for a message or a new owner."""
    conversation = await conversations.get(conversation_id)
    caller.admit(conversation)
    if wait and after is not None and after >= conversation.lines:
        address = _follower(request, caller, feeds, limits)
        feed = feeds.follow(conversation_id, after, address, caller.admit)
        with suppress(TimeoutError):
            async with aclosing(feed), asyncio.timeout(min(wait, MAX_WAIT)):
                async for update in feed:
                    if update.lines or update.owner != conversation.owner:
                        break
        conversation = await conversations.get(conversation_id)
        caller.admit(conversation)
    lines = await conversations.lines(conversation, after=after, before=before)
    older = lines[0].id if lines and lines[0].id > 1 else None
    return Transcript(
        owner=conversation.owner, messages=lines, ordered=conversation.ordered, before=older
    )


@router.get("/{conversation_id}/events", response_class=EventStream)
async def stream_events(
    conversation_id: str,
    request: Request,
    conversations: ConversationsDep,
    feeds: FeedsDep,
    limits: RateLimiterDep,
    caller: TokenHolder,
    last_event_id: Annotated[int | None, Header(ge=0, lt=2**53)] = None,
) -> Response:
    """A `message` for each line after `Last-Event-ID`; an `owner` at first and at each change."""
    caller.admit(await conversations.get(conversation_id))
    address = _follower(request, caller, feeds, limits)
    feed = feeds.follow(conversation_id, last_event_id, address, caller.admit)
    return EventStream(as_events(feed))


def _follower(request: Request, caller: Caller, feeds: Feeds, limits: RateLimiter) -> str:
    """Return the address that a new feed counts against, or raise if it has too many open."""
    if caller.merchant:
        return ""
    address = address_of(request)
    limits.open_stream(feeds.open_from[address])
    return address


@router.put("/{conversation_id}/owner", dependencies=MERCHANT_ONLY)
async def set_owner(conversation_id: str, body: Ownership, desk: DeskDep) -> Ownership:
    await desk.handoffs.set_owner(conversation_id, body.owner, MERCHANT)
    return body


@router.get("/{conversation_id}/audit", dependencies=MERCHANT_ONLY)
async def read_audit(conversation_id: str, conversations: ConversationsDep) -> list[Audit]:
    """Why each of the recent turns answered as it did."""
    await conversations.get(conversation_id)
    return await conversations.audits(conversation_id)
