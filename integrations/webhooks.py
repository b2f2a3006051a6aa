"""Events for the merchant's own systems, signed as Standard Webhooks."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Literal

from blackboard.changes import Changes, Work, milliseconds
from blackboard.keys import Key
from blackboard.store import FURTHEST, Store
from coordinator.conversations.repository import digest
from coordinator.desk.keys import DESK, desk_key, read_all
from coordinator.desk.tickets import Tickets, UnknownTicket
from coordinator.effects import MAX_FAILURES
from shop.clock import Clock
from shop.endpoints.signed import SignedEndpoint
from shop.frozen import Frozen

TIMEOUT = 15  # seconds
KEPT = timedelta(days=7)
_AT_ONCE = 8  # so that an endpoint that hangs leaves room for other background work
_FAILURES = desk_key("webhooks/failures")


class NotDelivered(Exception):
    pass


class UnknownEvent(Exception):
    def __init__(self) -> None:
        super().__init__("no failed event has this id")


class Event(Frozen):
    id: str
    type: str
    timestamp: datetime
    data: dict[str, Any]


class Failure(Frozen):
    event: Event
    state: Literal["retrying", "given_up", "delivered"]
    cause: str  # an HTTP status, or the kind of network error
    attempts: int
    at: datetime


def _key(event_id: str) -> Key:
    return desk_key(f"webhooks/failure/{event_id}")


class Webhooks:
    """Delivers events to one endpoint, and keeps those that fail. With no `url`, sends nothing."""

    def __init__(
        self, url: str | None, secret: str | None, store: Store, clock: Clock, tickets: Tickets
    ) -> None:
        self._store = store
        self._clock = clock
        self._tickets = tickets
        self._gone = desk_key(f"webhooks/gone/{digest(str(url))}")  # a new address starts afresh
        self._sending = 0
        self.configured = url is not None
        if url and secret:
            self._endpoint = SignedEndpoint(url, secret, TIMEOUT)

    async def send(self, work: Work) -> None:
        """The handler of the effect "webhook": `{"type": ..., "data": {...}}`."""
        if not self.configured:
            return
        if self._sending >= _AT_ONCE:
            await self._defer(work)
            return
        whose = {k: work.data[k] for k in ("conversation_id", "buyer_id") if k in work.data}
        event = Event(
            id=f"msg_{digest(work.id)[:32]}",
            type=work.data["type"],
            timestamp=self._clock(),
            data=whose | work.data.get("data", {}),
        )
        self._sending += 1
        try:
            failure = await self._attempt(event, last=work.failures + 1 >= MAX_FAILURES)
        finally:
            self._sending -= 1
        if failure and failure.state == "retrying":
            raise NotDelivered(failure.cause)

    async def send_order(self, work: Work) -> None:
        """Send the event for an "order" effect, except the creation of an imported order."""
        data = dict(work.data)
        event = data.pop("event")
        if (event, data["source"]) != ("created", "import"):
            news = {"type": f"order.{event}", "data": data}
            await self.send(work._replace(kind="webhook", data=news))

    async def resend(self, event_id: str) -> Failure:
        found = await read_all(self._store, Failure, [_key(event_id)]) if self.configured else []
        if not found:
            raise UnknownEvent
        return await self._attempt(found[0].event, last=found[0].state == "given_up") or found[0]

    async def failures(self, limit: int = 100) -> list[Failure]:
        """Return failed events, newest first."""
        rows = await self._store.members(_FAILURES, limit=limit, descending=True)
        return await read_all(self._store, Failure, (_key(each) for _, each in rows))

    async def count_failures(self) -> int:
        return await self._store.size(_FAILURES)

    async def disabled(self) -> bool:
        return (await self._store.get(self._gone)).value is not None

    async def enable(self) -> None:
        changes = Changes(DESK)
        changes.delete(self._gone)
        await self._store.commit(changes)

    async def export(self, buyer_id: str) -> list[Event]:
        events = (failure.event for failure in await self.failures(FURTHEST))
        return [event for event in events if event.data.get("buyer_id") == buyer_id]

    async def forget(self, buyer_id: str) -> None:
        """Give up a buyer's failed events, and keep only what stops their retries."""
        for failure in await self.failures(FURTHEST):
            if failure.event.data.get("buyer_id") == buyer_id:
                blank = failure.event.model_copy(update={"data": {}})
                await self._keep(failure.model_copy(update={"event": blank, "state": "delivered"}))

    async def close(self) -> None:
        if self.configured:
            await self._endpoint.close()

    async def _attempt(self, event: Event, *, last: bool) -> Failure | None:
        """Try a delivery. Return its failure record, or None if the first try succeeded."""
        gone, record = await self._store.read(self._gone, _key(event.id))
        before = None if record.value is None else Failure.model_validate_json(record.value)
        if before and before.state == "delivered":
            return before
        event = before.event if before else event
        cause = "disabled" if gone.value else await self._post(event)
        if cause is None and before is None:
            return None
        final = last or cause in ("410", "disabled")
        failure = Failure(
            event=event,
            state="delivered" if cause is None else "given_up" if final else "retrying",
            cause=cause or "",
            attempts=(before.attempts if before else 0) + (cause != "disabled"),
            at=self._clock(),
        )
        await self._keep(failure)
        return failure

    async def _post(self, event: Event) -> str | None:
        """Post the event. Return the cause of failure, or None."""
        payload = event.model_dump(exclude={"id"})
        if ticket_id := event.data.get("ticket_id"):
            with suppress(UnknownTicket):
                ticket = await self._tickets.get(ticket_id)
                payload["data"] |= ticket.model_dump(include={"summary", "details"})
        return await self._endpoint.post(event.id, payload, self._clock())

    async def _keep(self, failure: Failure) -> None:
        changes, event = Changes(DESK), failure.event
        changes.put(_key(event.id), failure.model_dump_json(), KEPT)
        if failure.state == "delivered":
            changes.unindex(_FAILURES, event.id)
        else:
            changes.index(_FAILURES, event.id, milliseconds(failure.at), KEPT)
        changes.trim(_FAILURES, 0, milliseconds(self._clock() - KEPT))
        if failure.cause == "410":
            changes.put(self._gone, failure.at.isoformat())
        await self._store.commit(changes)

    async def _defer(self, work: Work) -> None:
        changes = Changes(DESK)
        changes.schedule(work, self._clock() + timedelta(seconds=1))
        await self._store.commit(changes)
