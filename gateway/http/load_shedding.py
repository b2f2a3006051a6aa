"""Load shedding: past its capacity, a worker answers chat with 503 at once."""

from starlette.types import ASGIApp, Receive, Scope, Send

from gateway.http.errors import problem


class LoadShedder:
    """Counts and sheds only chat requests, so that checkout goes on."""

    def __init__(self, app: ASGIApp, at_once: int) -> None:
        self._app = app
        self._free = at_once

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or not scope["path"].startswith("/v1/conversations"):
            return await self._app(scope, receive, send)
        if self._free <= 0:
            busy = problem(503, "overloaded", "the shop is very busy; send the same again")
            return await busy(scope, receive, send)
        self._free -= 1
        try:
            return await self._app(scope, receive, send)
        finally:
            self._free += 1
