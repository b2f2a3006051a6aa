"""The inbox's pages, what staff do to a conversation, and the tickets and orders beside it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import StringConstraints

from blackboard.store import FURTHEST
from coordinator.desk.handoffs import ConversationHeld
from coordinator.desk.inbox.history import Cursor
from coordinator.desk.inbox.listing import InboxPage, InboxRow, View
from coordinator.desk.tickets import Status, Ticket
from gateway.http.auth import CurrentStaff
from gateway.http.dependencies import DeskDep, OrdersDep, TicketsDep
from gateway.http.errors import refusal
from gateway.http.paging import Page, Paging
from gateway.http.routes.conversations import MessageText
from gateway.http.schemas import PathId
from shop.frozen import Frozen
from shop.orders.errors import UnknownOrder
from shop.orders.order import OrderView
from shop.orders.reports import Id

router = APIRouter()


class StaffStep(Frozen):
    do: Literal["take_over", "hand_back", "resolve", "read", "assign", "reply"]
    to: Id | None = None  # for `assign`
    message: MessageText | None = None  # for `reply`
    anyway: bool = False  # even if a colleague has the conversation


class NewNote(Frozen):
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class TicketPage(Page[Ticket]):
    refused_today: int


@router.get("/inbox")
async def inbox_page(
    desk: DeskDep,
    by: CurrentStaff,
    view: View = "open",
    q: Annotated[str, Query(max_length=200)] = "",
    score: Annotated[int, Query(ge=1, lt=FURTHEST)] = FURTHEST - 1,
    last: Annotated[str, Query(alias="id", max_length=64)] = "",
    offset: Annotated[int, Query(ge=0, le=10**7)] = 0,
) -> InboxPage:
    start = Cursor(score, last)
    if q.strip():
        return await desk.inbox.search(q, by, start)
    return await desk.inbox.page(view, by, start, offset)


@router.get("/inbox/alerts")
async def newest_waiting(desk: DeskDep, by: CurrentStaff) -> list[InboxRow]:
    """The latest waiting conversations that are the caller's, or nobody's."""
    return [row for row in await desk.inbox.newest_waiting() if row.by in (None, by)]


@router.post("/conversations/{conversation_id}/steps")
async def take_step(
    conversation_id: str, step: StaffStep, desk: DeskDep, by: CurrentStaff
) -> Response:
    handoffs, careful = desk.handoffs, not step.anyway
    try:
        match step:
            case StaffStep(do="take_over"):
                await handoffs.set_owner(conversation_id, "staff", by, unless_held=careful)
            case StaffStep(do="hand_back"):
                await handoffs.set_owner(conversation_id, "ai", by, unless_held=careful)
            case StaffStep(do="resolve"):
                await desk.resolve(conversation_id, by, unless_held=careful)
            case StaffStep(do="read"):
                await handoffs.mark_read(conversation_id, by)
            case StaffStep(do="assign"):
                await handoffs.assign(conversation_id, step.to, by, unless_held=careful)
            case StaffStep(message=MessageText(message_id=message_id, text=text)):
                await handoffs.reply(conversation_id, message_id, text, by, unless_held=careful)
    except ConversationHeld as error:
        return refusal(409, error)
    await desk.queues.refile(conversation_id)  # ahead of the effect, so that the list is right now
    return Response(status_code=204)


@router.put("/conversations/{conversation_id}/notes/{note_id}", status_code=204)
async def add_note(
    conversation_id: str, note_id: PathId, body: NewNote, desk: DeskDep, by: CurrentStaff
) -> None:
    await desk.notes.add(conversation_id, note_id, body.text, by)


@router.get("/tickets")
async def ticket_page(tickets: TicketsDep, paging: Paging, status: Status = "open") -> TicketPage:
    items, total = await tickets.page(status, paging.q, paging.offset, paging.limit)
    return TicketPage(items=items, total=total, refused_today=await tickets.refused_today())


@router.get("/orders/{order_id:path}")
async def open_order(order_id: PathId, orders: OrdersDep) -> OrderView:
    if (order := await orders.get(order_id)) is None:
        raise UnknownOrder(order_id)
    quote = order.quote and order.quote.model_copy(update={"token": None, "checkout_url": None})
    return order.model_copy(update={"quote": quote})
