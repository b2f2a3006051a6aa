"""A conversation's feed, as server-sent events."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress

from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from blackboard.store import StoreUnavailable
from coordinator.conversations.repository import UnknownConversation
from gateway.http.feeds import FeedUpdate


class EventStream(StreamingResponse):
    """Not an `EventSourceResponse`: its route must be a generator, and is sent as `no-cache`."""

    media_type = EventSourceResponse.media_type

    def __init__(self, events: AsyncIterator[bytes], status_code: int = 200) -> None:
        super().__init__(events, status_code, {"X-Accel-Buffering": "no"})  # or nginx holds them


async def as_events(feed: AsyncGenerator[FeedUpdate, None]) -> AsyncIterator[bytes]:
    """Yield a `message` for each line, an `ordered` for each order, an `owner`, or else a ping."""
    owner, told = None, set()
    with suppress(UnknownConversation, StoreUnavailable):  # reconnecting tells the client which
        async with aclosing(feed):
            async for update in feed:
                if not update.lines and update.owner == owner:
                    yield format_sse_event(comment="ping")
                while update.lines:
                    line = update.lines.pop(0)  # so that an idle stream holds no transcript
                    yield format_sse_event(
                        event="message", id=str(line.id), data_str=line.model_dump_json()
                    )
                for order in update.ordered:
                    if order.order_id not in told:
                        told.add(order.order_id)
                        yield format_sse_event(event="ordered", data_str=order.model_dump_json())
                if update.owner != owner:
                    owner = update.owner
                    data = json.dumps({"owner": owner}, separators=(",", ":"))
                    yield format_sse_event(event="owner", data_str=data)
