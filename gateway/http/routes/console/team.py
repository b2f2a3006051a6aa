"""Who works at the desk, what shoppers call them, and the replies that they share."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path, Response

from coordinator.desk.inbox.saved_replies import SavedReply, SavedReplyChanged, TooManySavedReplies
from coordinator.desk.staff import Name
from gateway.http.auth import MERCHANT_ONLY, CurrentStaff
from gateway.http.dependencies import DeskDep
from gateway.http.errors import refusal
from shop.frozen import Frozen

router = APIRouter()

ReplyId = Annotated[str, Path(max_length=64)]


class DisplayName(Frozen):
    display_name: Name | None


class Colleague(DisplayName):
    name: str
    since: datetime | None  # None for the merchant


@router.get("/team")
async def list_team(desk: DeskDep) -> list[Colleague]:
    since = {each.name: each.since for each in await desk.staff.members()}
    names = await desk.staff.names()
    return [
        Colleague(name=name, display_name=shown, since=since.get(name))
        for name, shown in zip(names, await desk.staff.display_names(*names), strict=True)
    ]


@router.put("/team/{name:path}", status_code=204, dependencies=MERCHANT_ONLY)
async def set_display_name(name: str, body: DisplayName, desk: DeskDep) -> None:
    await desk.staff.set_display_name(name, body.display_name)


@router.get("/saved-replies")
async def list_saved_replies(desk: DeskDep) -> dict[str, SavedReply]:
    return await desk.saved_replies.all()


@router.put("/saved-replies/{reply_id}")
async def save_reply(
    reply_id: ReplyId, body: SavedReply, desk: DeskDep, by: CurrentStaff
) -> Response:
    try:
        await desk.saved_replies.put(reply_id, body, by)
    except (SavedReplyChanged, TooManySavedReplies) as error:
        return refusal(409, error)
    return Response(status_code=204)


@router.delete("/saved-replies/{reply_id}", status_code=204)
async def remove_reply(reply_id: ReplyId, desk: DeskDep, by: CurrentStaff) -> None:
    await desk.saved_replies.remove(reply_id, by)
