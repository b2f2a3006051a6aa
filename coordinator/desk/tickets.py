"""Tickets: requests that need a person. They may outlive the handoff and the conversation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic_core import from_json

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import FURTHEST, Store
from coordinator.conversations.photos import sent_photos
from coordinator.conversations.repository import digest
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.keys import DESK, desk_key, read_all
from coordinator.desk.origins import origin_of
from language.normal import normal
from shop.after_sales import ChangeRequest
from shop.clock import Clock
from shop.frozen import Frozen

Status = Literal["open", "closed"]
Outcome = Literal["done", "declined", "withdrawn"]

NEWS = "ticket.news"  # the effect that tells the shopper how a ticket ended

_COUNTER_TTL = timedelta(days=2)


class UnknownTicket(Exception):
    def __init__(self) -> None:
        super().__init__("no ticket has this id; it may have expired")


class Ticket(Frozen):
    id: str
    topic: str
    summary: str = ""
    details: dict[str, Any] = {}
    conversation_id: str | None = None
    buyer_id: str | None = None
    opened_at: datetime
    status: Status = "open"
    changed_by: str | None = None
    changed_at: datetime | None = None
    outcome: Outcome | None = None
    note: str = Field("", description="What the shopper was told beside the outcome.")
    photos: tuple[str, ...] = Field((), description="Those sent in its conversation.")
    change: ChangeRequest | None = Field(None, description="What to do to an order.")
    revision: int = Field(0, description="1 for a shopper's request, and more once they change it.")
    amended_at: datetime | None = None
    amended_in: str | None = Field(None, description="The conversation, which is told too.")

    def closed(self, outcome: Outcome, by: str, at: datetime, note: str = "") -> "Ticket":
        ending = {"outcome": outcome, "note": note, "changed_by": by, "changed_at": at}
        return self.model_copy(update=ending | {"status": "closed"})


class TicketCounts(BaseModel):
    """Counts guests' tickets: in one conversation, on one day, or from one address on one day."""

    opened: int = 0
    refused: int = 0


@dataclass(frozen=True)
class TicketLimits:
    kept: timedelta
    per_guest: int
    guests_per_day: int

    @property
    def address_per_day(self) -> int:
        return max(self.guests_per_day // 10, self.per_guest)


def _key(ticket_id: str) -> Key:
    return desk_key(f"ticket/{ticket_id}")


def _owned_by(owner: str) -> Key:
    return desk_key(f"tickets-of/{owner}")


def _parsed(record: Record) -> Ticket | None:
    return None if record.value is None else Ticket.model_validate_json(record.value)


def _holds(record: Record, words: list[str]) -> bool:
    ticket = from_json(record.value or "{}")
    fields = (ticket.get(name) for name in ("id", "summary", "note", "buyer_id", "conversation_id"))
    text = normal(
        " ".join(str(each) for each in (*fields, *ticket.get("details", {}).values()) if each)
    )
    return all(word in text for word in words)


def _counts(record: Record) -> TicketCounts:
    return (
        TicketCounts() if record.value is None else TicketCounts.model_validate_json(record.value)
    )


@dataclass(frozen=True)
class Tickets:
    store: Store
    clock: Clock
    activity_log: ActivityLog
    pseudonym: Callable[[str], str]
    limits: TicketLimits

    async def open(self, work: Work) -> None:
        """Handle the effect "ticket".

        A guest's is subject to the limits, unless it is `uncapped`.
        """
        fields = {name: work.data[name] for name in work.data.keys() & Ticket.model_fields.keys()}
        ticket = Ticket(**fields | {"id": digest(work.id)[:16], "opened_at": self.clock()})
        uncapped = ticket.buyer_id or work.data.get("uncapped")
        counters = [] if uncapped else await self._counter_keys(ticket.conversation_id)

        def decide(records: list[Record], changes: Changes) -> None:
            if records[0].value is None and (uncapped or self._admit(records[1:], changes)):
                self._write(ticket, "opened", changes)

        await self.store.update([_key(ticket.id), *counters], decide)
        await self.attach_photos(ticket.conversation_id)

    async def save(self, ticket: Ticket, *, tell: bool = False) -> None:
        """Store a request as a turn or an action left it, and with `tell` report it in the chat.

        Revisions may come in any order, and a closed ticket stays as it is. A guest's counts
        towards the limits, which the turn has checked.
        """
        counters = [] if ticket.buyer_id else await self._counter_keys(ticket.conversation_id)

        def decide(records: list[Record], changes: Changes) -> None:
            stored, event = _parsed(records[0]), "closed" if ticket.outcome else "opened"
            if stored is None:
                self._count(records[1:], changes)
                self._write(ticket, event, changes)
            elif stored.status == "open" and stored.revision < ticket.revision:
                theirs = stored.model_dump(include={"conversation_id", "buyer_id", "photos"})
                event = "closed" if ticket.outcome else "updated"
                self._write(ticket.model_copy(update=theirs), event, changes, records[0].version)
            if tell and changes.steps:
                self._tell(ticket, changes, records[0].version)

        await self.store.update([_key(ticket.id), *counters], decide)
        await self.attach_photos(ticket.conversation_id)

    async def attach_photos(self, conversation_id: str | None) -> None:
        """Put the photos that were sent in a conversation on its open tickets."""
        if not (conversation_id and (photos := await sent_photos(self.store, conversation_id))):
            return

        def decide(records: list[Record], changes: Changes) -> None:
            for ticket in filter(None, map(_parsed, records)):
                if ticket.status == "open" and len(ticket.photos) < len(photos):
                    self._put(ticket.model_copy(update={"photos": photos}), changes)

        if tickets := await self.of_conversation(conversation_id):
            await self.store.update([_key(each.id) for each in tickets], decide)

    async def has_room(self, conversation_id: str) -> bool:
        """Return whether this guest's conversation may open another ticket now."""
        records = await self.store.read(*await self._counter_keys(conversation_id))
        return self._fits(*map(_counts, records))

    async def set_status(
        self,
        ticket_id: str,
        status: Status,
        by: str,
        outcome: Outcome | None = None,
        note: str = "",
    ) -> Ticket:
        """Close or reopen. The shopper is told of an outcome, a note, or their request's end."""

        def decide(records: list[Record], changes: Changes) -> Ticket:
            if (ticket := _parsed(records[0])) is None:
                raise UnknownTicket
            if ticket.status == status:
                return ticket
            event = "closed" if status == "closed" else "reopened"
            fields = {"status": status, "changed_by": by, "changed_at": self.clock()}
            ticket = ticket.model_copy(update=fields | {"outcome": outcome, "note": note})
            self._write(ticket, event, changes, records[0].version)
            if status == "closed" and (outcome or note or ticket.revision):
                self._tell(ticket, changes, records[0].version)
            self.activity_log.note(changes, by, f"{event}_ticket", ticket.id)
            return ticket

        return await self.store.update([_key(ticket_id)], decide)

    async def get(self, ticket_id: str) -> Ticket:
        for ticket in await read_all(self.store, Ticket, [_key(ticket_id)]):
            return ticket
        raise UnknownTicket

    async def listed(self, status: Status, limit: int = 200) -> list[Ticket]:
        """Return open tickets oldest first, or closed tickets newest first."""
        index = desk_key(f"tickets/{status}")
        rows = await self.store.members(
            index, after=self._expired(), limit=limit, descending=status == "closed"
        )
        return await read_all(self.store, Ticket, (_key(each) for _, each in rows))

    async def page(
        self, status: Status, query: str, offset: int, limit: int
    ) -> tuple[list[Ticket], int]:
        """Return a page of those that hold every word of the query, and how many do."""
        index, words = desk_key(f"tickets/{status}"), normal(query).split()
        rows = await self.store.members(
            index, after=self._expired(), limit=FURTHEST, descending=status == "closed"
        )
        keys = [_key(each) for _, each in rows]
        if words:
            keys = [each.key for each in await self.store.read(*keys) if _holds(each, words)]
        return await read_all(self.store, Ticket, keys[offset : offset + limit]), len(keys)

    async def count_open(self) -> int:
        return await self.store.size(desk_key("tickets/open"))

    async def refused_today(self) -> int:
        return _counts(await self.store.get(self._today())).refused

    async def of_conversation(self, conversation_id: str) -> list[Ticket]:
        return await self._of(conversation_id)

    async def of_order(self, order_id: str) -> list[Ticket]:
        """Return the requests to change this order."""
        return await self._of(f"order/{order_id}")

    async def export(self, buyer_id: str) -> list[Ticket]:
        return await self._of(self.pseudonym(buyer_id))

    async def forget(self, buyer_id: str) -> None:
        await self.erase(await self.export(buyer_id))

    async def erase(self, tickets: Iterable[Ticket]) -> None:
        changes = Changes(DESK)
        for ticket in tickets:
            changes.delete(_key(ticket.id))
            for index in self._indexes(ticket):
                changes.unindex(index, ticket.id)
        await self.store.commit(changes)

    async def _of(self, owner: str) -> list[Ticket]:
        rows = await self.store.members(_owned_by(owner), limit=FURTHEST)
        return await read_all(self.store, Ticket, (_key(each) for _, each in rows))

    def _admit(self, records: list[Record], changes: Changes) -> bool:
        day, chat, *address = map(_counts, records)
        if not self._fits(day, chat, *address):
            day.refused += 1
            changes.put(records[0].key, day.model_dump_json(), _COUNTER_TTL)
            return False
        self._count(records, changes)
        return True

    def _count(self, records: list[Record], changes: Changes) -> None:
        lifetimes = _COUNTER_TTL, self.limits.kept, _COUNTER_TTL
        for record, kept in zip(records, lifetimes, strict=False):
            counts = _counts(record)
            counts.opened += 1
            changes.put(record.key, counts.model_dump_json(), kept)

    def _fits(
        self, day: TicketCounts, chat: TicketCounts, address: TicketCounts | None = None
    ) -> bool:
        limits = self.limits
        if address and address.opened >= limits.address_per_day:
            return False
        return day.opened < limits.guests_per_day and chat.opened < limits.per_guest

    async def _counter_keys(self, conversation_id: str | None) -> list[Key]:
        keys = [self._today(), desk_key(f"guest-tickets/{conversation_id}")]
        if origin := await origin_of(self.store, conversation_id):
            keys.append(desk_key(f"guest-tickets/{self.clock().date()}/{origin}"))
        return keys

    def _put(self, ticket: Ticket, changes: Changes) -> None:
        """Store the ticket for as long as its last change of status has left to live."""
        since = ticket.changed_at or ticket.opened_at
        kept = self.limits.kept - (self.clock() - since)
        changes.put(_key(ticket.id), ticket.model_dump_json(), kept)
        other = "closed" if ticket.status == "open" else "open"
        changes.unindex(desk_key(f"tickets/{other}"), ticket.id)
        for index in self._indexes(ticket):
            changes.index(index, ticket.id, milliseconds(since), self.limits.kept)
            changes.trim(index, 0, self._expired())

    def _write(self, ticket: Ticket, event: str, changes: Changes, version: int = 0) -> None:
        self._put(ticket, changes)
        # The shopper's words are added at sending, so that an erasure reaches every retry.
        data = ticket.model_dump(include={"topic", "conversation_id", "buyer_id", "status"})
        data |= {"outcome": ticket.outcome} if ticket.outcome else {}
        fields = {"type": f"ticket.{event}", "data": {"ticket_id": ticket.id} | data}
        work = Work(f"ticket/{ticket.id}/{version}/{event}", "webhook", fields)
        changes.schedule(work, self.clock())

    def _tell(self, ticket: Ticket, changes: Changes, version: int) -> None:
        for chat in dict.fromkeys(filter(None, (ticket.conversation_id, ticket.amended_in))):
            data = {"ticket_id": ticket.id, "status": ticket.status, "conversation_id": chat}
            work = Work(f"ticket/{ticket.id}/{version}/news/{chat}", NEWS, data)
            changes.schedule(work, self.clock())

    def _indexes(self, ticket: Ticket) -> list[Key]:
        buyer = ticket.buyer_id and self.pseudonym(ticket.buyer_id)
        order = f"order/{ticket.change.order_id}" if ticket.change else None
        owners = ticket.conversation_id, buyer, order
        return [desk_key(f"tickets/{ticket.status}"), *map(_owned_by, filter(None, owners))]

    def _today(self) -> Key:
        return desk_key(f"guest-tickets/{self.clock().date()}")

    def _expired(self) -> int:
        return milliseconds(self.clock() - self.limits.kept)
