"""CORS and security headers."""

import re
from collections.abc import Callable
from functools import lru_cache

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SHOPPERS = re.compile(
    r"/v1/(greeting|conversations(/[^/]+(/messages|/events|/ratings|/photos(/[^/]+)?)?)?)"
    r"|/bridge/session"
)
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob: https:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors {}"
)
_API = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]


def _for_page(framed_by: str) -> list[tuple[bytes, bytes]]:
    return [
        (b"x-content-type-options", b"nosniff"),
        (b"cache-control", b"no-cache"),
        (b"referrer-policy", b"no-referrer"),
        (b"content-security-policy", _POLICY.format(framed_by).encode()),
    ]


@lru_cache(maxsize=1)
def _shared_with(app: ASGIApp, origins: tuple[str, ...]) -> ASGIApp:
    return CORSMiddleware(
        app,
        allow_origins=origins,
        allow_methods=("GET", "POST"),
        allow_headers=("Authorization", "Last-Event-ID"),
        expose_headers=("Retry-After",),
        max_age=7200,
    )


class BrowserHeaders:
    def __init__(self, app: ASGIApp, origins: Callable[[Scope], tuple[str, ...]]) -> None:
        """`origins` gives the sites that may use the chat, which may change at any time."""
        self._app = app
        self._origins = origins
        self._page = _for_page("'none'")
        # Another site's page imports the widget's modules, which hold nothing private.
        self._widget = [*self._page, (b"access-control-allow-origin", b"*")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        path = scope["path"]
        added = _API if path.startswith("/v1/") else self._beside_api(scope)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                message["headers"] = [*message["headers"], *(h for h in added if h[0] not in own)]
            await send(message)

        shared = b"origin" in dict(scope["headers"]) and _SHOPPERS.fullmatch(path)
        app = _shared_with(self._app, self._origins(scope)) if shared else self._app
        return await app(scope, receive, with_headers)

    def _beside_api(self, scope: Scope) -> list[tuple[bytes, bytes]]:
        if scope["path"].startswith(("/widget.js", "/static/widget/")):
            return self._widget
        if scope["path"] == "/chat":
            return _for_page(" ".join(["'self'", *self._origins(scope)]))
        return self._page
