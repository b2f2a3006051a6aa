"""Where messaging apps deliver, and where the merchant says which buyer a customer is."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, Header, HTTPException, Path, Query, Request
from fastapi.responses import PlainTextResponse, Response

from gateway.http.auth import MERCHANT_ONLY, STAFF_ONLY
from gateway.http.dependencies import ChannelsDep, ClockDep, ContactsDep
from integrations.channels.service import ChannelService
from integrations.channels.whatsapp import NotFromMeta, WhatsApp, read_updates
from shop.frozen import Frozen
from shop.orders.reports import Id

router = APIRouter(tags=["channels"])

_CONTACT = "/v1/channels/{channel}/contacts/{user_id}"
ChannelName = Literal["whatsapp"]
UserId = Annotated[
    str,
    Path(max_length=256, pattern="^[A-Za-z0-9._-]+$", description="Meta's id, or digits alone."),
]


class ContactLink(Frozen):
    buyer_id: Id


def _whatsapp(channels: ChannelService) -> WhatsApp:
    if channels.whatsapp is None:
        raise NotFromMeta("WhatsApp is not set up: ZHANGGUI_WHATSAPP_TOKEN is not set")
    return channels.whatsapp


@router.get("/channels/whatsapp", response_class=PlainTextResponse)
async def verify_whatsapp(
    channels: ChannelsDep,
    mode: Annotated[str, Query(alias="hub.mode")] = "",
    token: Annotated[str, Query(alias="hub.verify_token")] = "",
    challenge: Annotated[str, Query(alias="hub.challenge")] = "",
) -> str:
    _whatsapp(channels).check_subscription(mode, token)
    return challenge


@router.post("/channels/whatsapp")
async def receive_whatsapp(
    request: Request,
    channels: ChannelsDep,
    clock: ClockDep,
    x_hub_signature_256: Annotated[str, Header()] = "",
) -> dict[str, int]:
    """Answers once the delivery is stored. Replies follow in the background."""
    body = await request.body()
    _whatsapp(channels).check_signature(body, x_hub_signature_256)
    try:
        messages, reports = read_updates(json.loads(body), clock())
    except ValueError:
        raise HTTPException(400, "the body is not a WhatsApp webhook's JSON object") from None
    await channels.inbound.enqueue(messages, reports)
    return {"messages": len(messages), "statuses": len(reports)}


@router.get(
    "/v1/desk/conversations/{conversation_id}/attachments/{line_id}",
    dependencies=STAFF_ONLY,
    response_class=Response,
)
async def get_attachment(
    conversation_id: str, line_id: Annotated[int, Path(ge=1, le=10**9)], channels: ChannelsDep
) -> Response:
    """A customer's file is a download, never a page of ours."""
    content, kind = await channels.attachment(conversation_id, line_id)
    return Response(content, headers={"Content-Disposition": "attachment"}, media_type=kind)


@router.put(_CONTACT, dependencies=MERCHANT_ONLY)
async def link_contact(
    channel: ChannelName, user_id: UserId, body: ContactLink, contacts: ContactsDep
) -> ContactLink:
    contact = await contacts.link(channel, user_id, body.buyer_id)
    return ContactLink(buyer_id=contact.buyer_id)


@router.delete(_CONTACT, dependencies=MERCHANT_ONLY)
async def unlink_contact(
    channel: ChannelName, user_id: UserId, contacts: ContactsDep
) -> ContactLink:
    contact = await contacts.link(channel, user_id, None)
    return ContactLink(buyer_id=contact.buyer_id)
