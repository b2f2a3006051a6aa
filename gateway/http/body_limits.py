"""Refuses a request's body before any route sees it: too large, or not well-formed JSON."""

import re

from pydantic_core import from_json
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coordinator.conversations.photos import MAX_BYTES
from gateway.http.errors import problem

SHOPPERS_LIMIT = 64 * 1024
LIMIT = 3 * 1024 * 1024
# Each wrong value costs a kilobyte to report, and 3 MiB can hold a million.
SHOPPERS_VALUES, VALUES = 2_000, 50_000
_SHOPPERS = ("/v1/conversations", "/demo/", "/bridge/session", "/checkout/")
# These check the merchant's key first, and then read a sheet up to its own limit.
_SHEETS = ("/v1/console/shop/catalog", "/setup/catalog")
_PHOTOS = re.compile("/v1/conversations/[^/]+/photos")


class BodyLimits:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] in ("GET", "HEAD", "OPTIONS"):
            return await self._app(scope, receive, send)
        if scope["path"] in _SHEETS:
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        shopper = scope["path"].startswith(_SHOPPERS)
        limit, values = (SHOPPERS_LIMIT, SHOPPERS_VALUES) if shopper else (LIMIT, VALUES)
        if photo := _PHOTOS.fullmatch(scope["path"]):
            limit = MAX_BYTES
        body, more = bytearray(), True
        declared = int(headers.get("content-length", 0))
        while more and max(declared, len(body)) <= limit:
            part = await receive()
            if part["type"] == "http.disconnect":
                return None
            body += part.get("body", b"")
            more = part.get("more_body", False)

        refusal: Response | None = None
        if max(declared, len(body)) > limit:
            refusal = problem(413, "body-too-large", f"the body is over {limit:,} bytes")
        elif body and not photo and scope["path"].startswith("/v1/"):
            refusal = _unreadable(body, headers, values)
        unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await (self._app if refusal is None else refusal)(scope, replay, send)


def _unreadable(body: bytearray, headers: Headers, most: int) -> Response | None:
    if "json" not in headers.get("content-type", "").lower():
        return problem(415, "not-json", "send JSON, with `Content-Type: application/json`")
    try:
        # Stricter than the routes' own parser, which lets lone surrogates and NaN through.
        parsed = from_json(body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        return problem(400, "broken-json", f"the body is not valid JSON in UTF-8 Unicode: {error}")
    if len(body) > most and _holds_over(most, parsed):
        return problem(413, "body-too-large", f"the body holds over {most:,} values")
    return None


def _holds_over(most: int, parsed: object) -> bool:
    values = [parsed]
    for value in values:
        if isinstance(value, dict | list):
            values += value.values() if isinstance(value, dict) else value
        if len(values) > most:
            return True
    return False
