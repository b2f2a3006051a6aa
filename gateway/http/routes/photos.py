"""Photos that shoppers send, for them and for staff."""

from fastapi import APIRouter, Request, Response

from coordinator.conversations.photos import Photo, StoredPhoto
from gateway.http.auth import STAFF_ONLY, TokenHolder
from gateway.http.dependencies import ConversationsDep, KeyringDep, PhotosDep
from gateway.http.limits import address_of
from gateway.http.routes.conversations import OwnConversation

router = APIRouter(prefix="/v1", tags=["conversations"])

_IMAGE = {"content": {"image/*": {"schema": {"type": "string", "format": "binary"}}}}
_NEVER_A_PAGE = {
    "content-disposition": "attachment",
    "content-security-policy": "default-src 'none'; sandbox",
}


@router.post(
    "/conversations/{conversation_id}/photos",
    status_code=201,
    openapi_extra={"requestBody": _IMAGE | {"required": True}},
)
async def upload_photo(
    conversation: OwnConversation,
    request: Request,
    photos: PhotosDep,
    keys: KeyringDep,
    caller: TokenHolder,
) -> Photo:
    """Send the image's bytes as the body, and then its `id` in a message's `photos`."""
    sender = keys.pseudonym(conversation.buyer_id or address_of(request))
    return await photos.add(conversation, await request.body(), None if caller.merchant else sender)


@router.get(
    "/conversations/{conversation_id}/photos/{photo_id}",
    response_class=Response,
    responses={200: _IMAGE},
)
async def read_photo(conversation: OwnConversation, photo_id: str, photos: PhotosDep) -> Response:
    return _served(await photos.get(conversation, photo_id))


@router.get(
    "/desk/conversations/{conversation_id}/photos/{photo_id}",
    dependencies=STAFF_ONLY,
    response_class=Response,
    responses={200: _IMAGE},
)
async def read_photo_as_staff(
    conversation_id: str, photo_id: str, conversations: ConversationsDep, photos: PhotosDep
) -> Response:
    return _served(await photos.get(await conversations.get(conversation_id), photo_id))


def _served(photo: StoredPhoto) -> Response:
    return Response(photo.content, media_type=photo.type, headers=_NEVER_A_PAGE)
