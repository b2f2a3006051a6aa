"""Calls to the REST API: its paging and its errors."""

from itertools import count
from typing import Any

from integrations.stores.http_client import Json, StoreHttpClient, StoreResponse
from integrations.stores.platform import (
    PermissionMissing,
    PlatformDown,
    PlatformRefused,
    Refusal,
    ResultPage,
)
from shop.files.formats.markup import plain_text

VERSION = "wc/v3"
PAGE_SIZE = 100


class NoSuchThing(PlatformRefused):
    pass


class Rest:
    def __init__(self, http: StoreHttpClient, key: str, secret: str) -> None:
        self._http = http
        self._credentials = key, secret

    async def get(self, path: str, **filters: Any) -> Json | None:
        try:
            return dict((await self._call("GET", path, params=filters)).body)
        except NoSuchThing:
            return None

    async def write(self, method: str, path: str, body: Json) -> Json:
        return dict((await self._call(method, path, json=body)).body)

    async def count(self, path: str) -> int:
        reply = await self._call("GET", path, params={"per_page": 1, "_fields": "id"})
        return int(reply.headers.get("x-wp-total", 0))

    async def page(
        self, path: str, cursor: str | None, api: str = VERSION, **filters: Any
    ) -> ResultPage[Json]:
        at = int(cursor or 1)
        reply = await self._call(
            "GET", path, api, params={"page": at, "per_page": PAGE_SIZE, **filters}
        )
        more = at < int(reply.headers.get("x-wp-totalpages", 1))
        return ResultPage(reply.body, str(at + 1) if more else None)

    async def all(self, path: str, max_pages: int | None = None, **filters: Any) -> list[Json]:
        items: list[Json] = []
        for at in count(1):
            page = await self.page(path, str(at), **filters)
            items += page.items
            if page.cursor is None or at == max_pages:
                break
        return items

    async def public(self, path: str, **filters: Any) -> list[Json]:
        """Return what WordPress itself lists for any visitor."""
        return await self.all(path, 5, api="wp/v2", **filters)

    async def cart(self, token: str | None, action: str = "", **body: Any) -> StoreResponse:
        """Call the Store API as a guest. With no token, it opens a new cart."""
        if token is None:
            return await self._call("GET", "cart", "wc/store/v1")
        headers = {"Cart-Token": token}
        return await self._call("POST", f"cart/{action}", "wc/store/v1", headers=headers, json=body)

    async def _call(
        self, method: str, path: str, api: str = VERSION, **parts: Any
    ) -> StoreResponse:
        name, url = f"{method} {path.partition('/')[0]}", f"/wp-json/{api}/{path}"
        auth = self._credentials if api == VERSION else None
        return await self._http.call(name, method, url, _check, auth=auth, **parts)


def _check(reply: StoreResponse) -> None:
    """Only WooCommerce's own word counts as "gone": a 404 may be any web server's."""
    error = reply.body if isinstance(reply.body, dict) and "message" in reply.body else None
    if error is None and reply.status < 300:
        return
    if error is None or error.get("code") in (None, "rest_no_route"):
        raise PlatformDown(
            f"the REST API answered {reply.status}; "
            "check the address, that WooCommerce is active, and that permalinks are not Plain"
        )
    told = f"WooCommerce says: {plain_text(str(error['message']))}"
    if reply.status in (401, 403):
        raise PermissionMissing(told)
    if reply.status < 300:
        raise PlatformDown(told, unsure=True)
    raise NoSuchThing(told) if reply.status == 404 else PlatformRefused(told, _reason(error))


def _reason(error: Json) -> Refusal:
    fields = data.get("params", ()) if isinstance(data := error.get("data"), dict) else ()
    if "billing" in fields or "email" in error["code"]:
        return "email"  # the only part of an address that is checked on an order
    if "shipping_address" in fields:  # of a cart
        return "address"
    reasons: dict[str, Refusal] = {"coupon": "code", "stock": "out_of_stock"}
    return next((reason for word, reason in reasons.items() if word in error["code"]), "other")
