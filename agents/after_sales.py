"""What a role may do about orders and tickets in a turn. Writes commit with its reply."""

from datetime import datetime
from typing import Literal, Protocol

from agents.agent import Turn
from shop.after_sales import ChangeRequest
from shop.frozen import Frozen
from shop.orders import Order

# `open` waits for staff, and `acting` for a receipt. Staff may close one with no outcome.
RequestState = Literal["open", "acting", "done", "declined", "withdrawn", "closed"]


class FiledRequest(Frozen):
    """A ticket, as its shopper may know it."""

    id: str
    topic: str
    summary: str = ""
    details: dict[str, str] = {}
    change: ChangeRequest | None = None
    state: RequestState = "open"
    note: str = ""  # what staff said on closing it
    opened_at: datetime
    conversation_id: str | None = None
    revision: int = 1  # rises when the shopper amends or withdraws it


class GuestOrders(Protocol):
    async def verify(
        self, turn: Turn, number: str, contact: str
    ) -> Order | Literal["unknown", "limited"]:
        """Return the order with this number and this email or phone, and remember it.

        A wrong contact and an unknown number are both `unknown`.
        """

    async def verified(self, turn: Turn) -> list[Order]:
        """Return the orders that this conversation verified in earlier turns."""


class Requests(Protocol):
    async def of(self, turn: Turn) -> list[FiledRequest]:
        """Return those of this conversation, its buyer and its verified orders, newest first."""

    async def file(
        self,
        turn: Turn,
        topic: str,
        summary: str,
        details: dict[str, str],
        change: ChangeRequest | None = None,
    ) -> FiledRequest | None:
        """Open a ticket, or start on a change that is automatic. None is a guest's limit."""

    async def amend(
        self,
        turn: Turn,
        filed: FiledRequest,
        summary: str = "",
        details: dict[str, str] | None = None,
        change: ChangeRequest | None = None,
    ) -> FiledRequest:
        """Add to an open request's summary and details, and replace its change."""

    async def withdraw(self, turn: Turn, filed: FiledRequest) -> FiledRequest:
        """Close an open request."""
