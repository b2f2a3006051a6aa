"""A conversation's feed, as server-sent events."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress

from fastapi.responses import StreamingResponse

from blackboard.store import StoreUnavailable
from coordinator.conversations.repository import UnknownConversation
from gateway.http.feeds import FeedUpdate


class EventStream(StreamingResponse):
    media_type = "text/event-stream"

    def __init__(self, events: AsyncIterator[str], status_code: int = 200) -> None:
        super().__init__(events, status_code, {"X-Accel-Buffering": "no"})  # or nginx holds them


async def as_events(feed: AsyncGenerator[FeedUpdate, None]) -> AsyncIterator[str]:
    owner = None
    with suppress(UnknownConversation, StoreUnavailable):  # reconnecting tells the client which
        async with aclosing(feed):
            async for news in feed:
                if not news.lines and news.owner == owner:
                    yield ": ping\n\n"
                while news.lines:
                    line = news.lines.pop(0)  # so that an idle stream holds no transcript
                    yield f"id: {line.id}\nevent: message\ndata: {line.model_dump_json()}\n\n"
                if news.owner != owner:
                    owner = news.owner
                    yield f'event: owner\ndata: {{"owner":"{owner}"}}\n\n'
