"""Tickets: requests that need a person. They may outlive the handoff and the conversation."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel

from blackboard.changes import Changes, Record, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import FURTHEST, Store
from coordinator.conversations.repository import digest
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.keys import DESK, desk_key, read_all
from coordinator.desk.origins import origin_of
from shop.clock import Clock
from shop.frozen import Frozen

Status = Literal["open", "closed"]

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

    async def has_room(self, conversation_id: str) -> bool:
        """Return whether this guest's conversation may open another ticket now."""
        records = await self.store.read(*await self._counter_keys(conversation_id))
        return self._fits(*map(_counts, records))

    async def set_status(self, ticket_id: str, status: Status, by: str) -> Ticket:
        def decide(records: list[Record], changes: Changes) -> Ticket:
            if records[0].value is None:
                raise UnknownTicket
            ticket = Ticket.model_validate_json(records[0].value)
            if ticket.status == status:
                return ticket
            event = "closed" if status == "closed" else "reopened"
            changes.unindex(desk_key(f"tickets/{ticket.status}"), ticket.id)
            fields = {"status": status, "changed_by": by, "changed_at": self.clock()}
            ticket = ticket.model_copy(update=fields)
            self._write(ticket, event, changes, records[0].version)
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

    async def count_open(self) -> int:
        return await self.store.size(desk_key("tickets/open"))

    async def refused_today(self) -> int:
        return _counts(await self.store.get(self._today())).refused

    async def of_conversation(self, conversation_id: str) -> list[Ticket]:
        return await self._of(conversation_id)

    async def export(self, buyer_id: str) -> list[Ticket]:
        return await self._of(self.pseudonym(buyer_id))

    async def forget(self, buyer_id: str) -> None:
        changes = Changes(DESK)
        for ticket in await self.export(buyer_id):
            changes.delete(_key(ticket.id))
            for index in self._indexes(ticket):
                changes.unindex(index, ticket.id)
        await self.store.commit(changes)

    async def _of(self, owner: str) -> list[Ticket]:
        rows = await self.store.members(_owned_by(owner), limit=FURTHEST)
        return await read_all(self.store, Ticket, (_key(each) for _, each in rows))

    def _admit(self, records: list[Record], changes: Changes) -> bool:
        day, chat, *address = counters = list(map(_counts, records))
        if not self._fits(day, chat, *address):
            day.refused += 1
            changes.put(records[0].key, day.model_dump_json(), _COUNTER_TTL)
            return False
        for record, counts in zip(records, counters, strict=True):
            counts.opened += 1
            kept = self.limits.kept if counts is chat else _COUNTER_TTL
            changes.put(record.key, counts.model_dump_json(), kept)
        return True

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

    def _write(self, ticket: Ticket, event: str, changes: Changes, version: int = 0) -> None:
        now = self.clock()
        changes.put(_key(ticket.id), ticket.model_dump_json(), self.limits.kept)
        for index in self._indexes(ticket):
            changes.index(index, ticket.id, milliseconds(now), self.limits.kept)
            changes.trim(index, 0, self._expired())
        # The shopper's words are added at sending, so that an erasure reaches every retry.
        data = ticket.model_dump(include={"topic", "conversation_id", "buyer_id", "status"})
        fields = {"type": f"ticket.{event}", "data": {"ticket_id": ticket.id} | data}
        changes.schedule(Work(f"ticket/{ticket.id}/{version}/{event}", "webhook", fields), now)

    def _indexes(self, ticket: Ticket) -> list[Key]:
        owners = ticket.conversation_id, ticket.buyer_id and self.pseudonym(ticket.buyer_id)
        return [desk_key(f"tickets/{ticket.status}"), *map(_owned_by, filter(None, owners))]

    def _today(self) -> Key:
        return desk_key(f"guest-tickets/{self.clock().date()}")

    def _expired(self) -> int:
        return milliseconds(self.clock() - self.limits.kept)
