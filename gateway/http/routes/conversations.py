"""The chat API."""

import asyncio
import re
from contextlib import aclosing, suppress
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel, Field, field_validator

from agents.entries import Message, Visit
from coordinator.conversations.models import Audit, Owner, TranscriptLine, TurnOutcome
from coordinator.conversations.repository import ConversationEdit
from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import MERCHANT_ONLY, Anyone, Caller, ServicesDep, TokenHolder
from gateway.http.limits import address_of
from gateway.http.rate_counters import CounterWindow
from gateway.http.streams import EventStream, as_events
from gateway.web.pages import language_for, words_in
from gateway.wiring import Services
from language.numbers.money import decimals
from shop.frozen import Frozen
from shop.model.cart import MAX_LINES, CartLine

router = APIRouter(prefix="/v1/conversations", tags=["conversations"])
greeting_router = APIRouter(tags=["conversations"])

MAX_TEXT = 2000
MAX_WAIT = 25
Id = Annotated[str, Field(min_length=1, max_length=255)]
Position = Annotated[int | None, Query(ge=0, lt=2**53)]
_VISIBLE = re.compile(r"[^\s\x00-\x1f\u200b-\u200f\u2060\ufeff]")


class VisitorContext(Frozen):
    product_id: Id | None = None
    language: str | None = Field(None, pattern="^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8}){0,3}$")


class NewConversation(VisitorContext):
    buyer_id: Id | None = None
    arm: Id | None = None


class Greeting(BaseModel):
    shop: str = Field(description="The shop's name.")
    notice: str = Field(description="Says that replies are AI-generated. Show it.")
    language: str
    currency: str
    decimals: int = Field(description="Amounts are in minor units: divide by 10 to this power.")
    now: datetime


class Opened(Greeting):
    id: str
    token: str


class MessageText(Frozen):
    message_id: Id
    text: str = Field(max_length=MAX_TEXT)

    @field_validator("text")
    @classmethod
    def _not_blank(cls, text: str) -> str:
        if not _VISIBLE.search(text):
            raise ValueError("the message is empty")
        return text


class ShopperMessage(MessageText):
    product_id: Id | None = None
    cart: tuple[CartLine, ...] | None = Field(None, max_length=MAX_LINES)


class Transcript(BaseModel):
    owner: Owner
    messages: list[TranscriptLine]
    before: int | None = Field(description="Pass as `?before=` for older messages; null if none.")


class Ownership(Frozen):
    owner: Owner


def _greeting(services: Services, wanted: str | None) -> Greeting:
    profile = services.shops.current.profile
    language = language_for(profile, wanted)
    return Greeting(
        shop=profile.name,
        notice=words_in(language)["notice"],
        language=language,
        currency=profile.currency,
        decimals=decimals(profile.currency),
        now=services.clock(),
    )


def _bare(language: str | None) -> str | None:
    return language and re.split("[-_]", language)[0].lower()


async def opened(
    services: Services,
    arrival: VisitorContext,
    buyer_id: str | None,
    arm: str | None = None,
    origin: str | None = None,
) -> Opened:
    visit = Visit(product_id=arrival.product_id, language=_bare(arrival.language))
    forced = await services.experiment_router.force(arm)
    conversation, token = await services.conversations.open(
        visit, buyer_id, origin=origin, **forced
    )
    return Opened(id=conversation.id, token=token, **dict(_greeting(services, visit.language)))


@greeting_router.get("/v1/greeting")
async def greet(services: ServicesDep, language: str | None = None) -> Greeting:
    """What a chat window shows before there is a conversation."""
    return _greeting(services, _bare(language))


@router.post("", status_code=201)
async def open_conversation(
    request: Request, services: ServicesDep, caller: Anyone, body: NewConversation | None = None
) -> Opened:
    body = NewConversation() if body is None else body
    if body.buyer_id is not None:
        caller.need_merchant("naming a buyer_id")
    if body.arm is not None:
        caller.need_merchant("choosing an arm")
    if caller.merchant:
        return await opened(services, body, body.buyer_id, body.arm)
    address = address_of(request)
    await services.proxies.notice(request)
    await services.limits.open_conversation(address)
    return await opened(services, body, None, origin=services.signer.pseudonym(address))


@router.post("/{conversation_id}/messages", response_model=TurnOutcome)
async def send_message(
    conversation_id: str, body: ShopperMessage, request: Request, caller: TokenHolder
) -> Response:
    services: Services = request.state.services
    message = Message(
        id=body.message_id, text=body.text, product_id=body.product_id, cart=body.cart
    )
    slots: list[CounterWindow] = []
    if not caller.merchant:
        await services.proxies.notice(request)

    def within_limits(edit: ConversationEdit) -> None:
        if not caller.merchant:
            slots[:] = services.limits.accept_message(edit, address_of(request))

    outcome = await services.turns.take(conversation_id, message, caller.admit, within_limits)
    await services.limits.count(slots)
    hidden = None if caller.merchant else {"arm", "trace"}
    return Response(outcome.model_dump_json(exclude=hidden), media_type="application/json")


@router.get("/{conversation_id}")
async def read_conversation(
    conversation_id: str,
    request: Request,
    services: ServicesDep,
    caller: TokenHolder,
    after: Position = None,
    before: Position = None,
    wait: Annotated[float, Query(ge=0, allow_inf_nan=False)] = 0,
) -> Transcript:
    """With `after`, waits up to `wait` seconds (25 at most) for a message or a new owner."""
    conversation = await services.conversations.get(conversation_id)
    caller.admit(conversation)
    if wait and after is not None and after >= conversation.lines:
        feed = services.feeds.follow(conversation_id, after, _follower(request, services, caller))
        with suppress(TimeoutError):
            async with aclosing(feed), asyncio.timeout(min(wait, MAX_WAIT)):
                async for news in feed:
                    if news.lines or news.owner != conversation.owner:
                        break
        conversation = await services.conversations.get(conversation_id)
    lines = await services.conversations.lines(conversation, after=after, before=before)
    older = lines[0].id if lines and lines[0].id > 1 else None
    return Transcript(owner=conversation.owner, messages=lines, before=older)


@router.get("/{conversation_id}/events", response_class=EventStream)
async def stream_events(
    conversation_id: str,
    request: Request,
    services: ServicesDep,
    caller: TokenHolder,
    last_event_id: Annotated[int | None, Header(ge=0, lt=2**53)] = None,
) -> Response:
    """A `message` for each line after `Last-Event-ID`; an `owner` at first and at each change."""
    caller.admit(await services.conversations.get(conversation_id))
    address = _follower(request, services, caller)
    feed = services.feeds.follow(conversation_id, last_event_id, address)
    return EventStream(as_events(feed))


def _follower(request: Request, services: Services, caller: Caller) -> str:
    """The address that a feed counts against, once it is known to have room for one more."""
    if caller.merchant:
        return ""
    address = address_of(request)
    services.limits.open_stream(services.feeds.open_from[address])
    return address


@router.put("/{conversation_id}/owner", dependencies=MERCHANT_ONLY)
async def set_owner(conversation_id: str, body: Ownership, services: ServicesDep) -> Ownership:
    await services.desk.handoffs.set_owner(conversation_id, body.owner, MERCHANT)
    return body


@router.get("/{conversation_id}/audit", dependencies=MERCHANT_ONLY)
async def read_audit(conversation_id: str, services: ServicesDep) -> list[Audit]:
    """Why each of the recent turns answered as it did."""
    await services.conversations.get(conversation_id)
    return await services.conversations.audits(conversation_id)
