"""Tickets."""

from typing import Literal, Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from coordinator.desk.tickets import Status, Ticket
from gateway.http.auth import STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import TicketsDep
from shop.frozen import Frozen

router = APIRouter(prefix="/v1/desk/tickets", dependencies=STAFF_ONLY)


class TicketList(Frozen):
    tickets: list[Ticket]
    refused_today: int = Field(description="Guests' requests that were past a limit (UTC day).")


class TicketStatus(Frozen):
    status: Status
    outcome: Literal["done", "declined"] | None = Field(None, description="The shopper is told.")
    note: str = Field("", max_length=500, description="Sent to the shopper with the outcome.")

    @model_validator(mode="after")
    def _only_on_closing(self) -> Self:
        if self.status == "open" and (self.outcome or self.note):
            raise ValueError("only a closed ticket has an outcome or a note")
        return self


@router.get("")
async def list_tickets(tickets: TicketsDep, status: Status = "open") -> TicketList:
    """The 200 oldest open tickets, or the 200 latest closed."""
    return TicketList(
        tickets=await tickets.listed(status), refused_today=await tickets.refused_today()
    )


@router.get("/{ticket_id}")
async def get_ticket(ticket_id: str, tickets: TicketsDep) -> Ticket:
    return await tickets.get(ticket_id)


@router.put("/{ticket_id}")
async def set_ticket_status(
    ticket_id: str, body: TicketStatus, tickets: TicketsDep, by: CurrentStaff
) -> Ticket:
    return await tickets.set_status(ticket_id, body.status, by, body.outcome, body.note.strip())
