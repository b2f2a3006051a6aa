"""Calls to the REST API: its paging and its errors."""

from typing import Any

from integrations.stores.http_client import Json, StoreHttpClient, StoreResponse
from integrations.stores.platform import (
    PermissionMissing,
    PlatformDown,
    PlatformRefused,
    ResultPage,
)

VERSION = "wc/v3"


class NoSuchThing(PlatformRefused):
    pass


class Rest:
    def __init__(self, http: StoreHttpClient, key: str, secret: str) -> None:
        self._http = http
        self._credentials = key, secret

    async def get(self, path: str) -> Json | None:
        try:
            return dict((await self._call("GET", path)).body)
        except NoSuchThing:
            return None

    async def write(self, method: str, path: str, body: Json) -> Json:
        return dict((await self._call(method, path, json=body)).body)

    async def page(
        self, path: str, cursor: str | None, size: int, **filters: Any
    ) -> ResultPage[Json]:
        at = int(cursor or 1)
        reply = await self._call("GET", path, params={"page": at, "per_page": size, **filters})
        more = at < int(reply.headers.get("x-wp-totalpages", 1))
        return ResultPage(reply.body, str(at + 1) if more else None)

    async def all(self, path: str, **filters: Any) -> list[Json]:
        page = await self.page(path, None, 100, **filters)
        items = list(page.items)
        while page.cursor:
            page = await self.page(path, page.cursor, 100, **filters)
            items += page.items
        return items

    async def _call(self, method: str, path: str, **parts: Any) -> StoreResponse:
        name, url = f"{method} {path.partition('/')[0]}", f"/wp-json/{VERSION}/{path}"
        return await self._http.call(name, method, url, _check, auth=self._credentials, **parts)


def _check(reply: StoreResponse) -> None:
    """Only WooCommerce's own word counts as "gone": a 404 may be any web server's."""
    error = reply.body if isinstance(reply.body, dict) and "code" in reply.body else None
    if error is None and reply.status < 300:
        return
    if error is None or error["code"] == "rest_no_route":
        raise PlatformDown(
            f"the REST API answered {reply.status}; "
            "check the address, that WooCommerce is active, and that permalinks are not Plain"
        )
    told = f"WooCommerce says: {error.get('message')}"
    if reply.status in (401, 403):
        raise PermissionMissing(told)
    if reply.status < 300:
        raise PlatformDown(told, unsure=True)
    raise (NoSuchThing if reply.status == 404 else PlatformRefused)(told)
