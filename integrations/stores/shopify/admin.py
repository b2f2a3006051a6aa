"""Calls to the Admin API: its token, its cost limit, and its errors inside a 200."""

import asyncio
import re
from importlib.resources import files
from typing import Any

from integrations.stores.http_client import Json, StoreHttpClient, StoreResponse
from integrations.stores.platform import PermissionMissing, PlatformDown, PlatformRefused, Refusal

VERSION = "2026-07"
PROTECTED_DATA = (
    "enable protected customer data for the app, with name, email, phone and address, "
    "in the Dev Dashboard under Settings > Access requests"
)
_PERSONAL = {"email", "phone", "shippingAddress"}  # an order can be followed without these


class _TokenLapsed(PermissionMissing):
    pass


def gid(kind: str, number: str) -> str:
    return f"gid://shopify/{kind}/{number}"


def number(node: Json) -> str:
    return str(node["id"]).rpartition("/")[2]


def next_cursor(connection: Json) -> str | None:
    page = connection["pageInfo"]
    return str(page["endCursor"]) if page["hasNextPage"] else None


class Admin:
    def __init__(self, http: StoreHttpClient, client_id: str, secret: str) -> None:
        self._http = http
        self._grant = {
            "grant_type": "client_credentials",
            "client_id": client_id,
            "client_secret": secret,
        }
        self._document = files(__package__).joinpath("admin.graphql").read_text("utf-8")
        self._token: str | None = None
        self._signing_in = asyncio.Lock()

    async def run(self, operation: str, **variables: Any) -> Json:
        """Run an operation, and repeat it once with a new token if the token has expired."""
        token = self._token or await self._sign_in(None)
        try:
            return await self._run(token, operation, variables)
        except _TokenLapsed:
            return await self._run(await self._sign_in(token), operation, variables)

    async def complete(self, connection: Json, operation: str, owner_id: str) -> list[Json]:
        """Return all of a connection's nodes, reading its further pages with `operation`."""
        nodes = list(connection["nodes"])
        while after := next_cursor(connection):
            [owner] = (await self.run(operation, id=owner_id, after=after)).values()
            if owner is None:
                raise PlatformDown("it was deleted while it was being read")
            [connection] = owner.values()
            nodes += connection["nodes"]
        return nodes

    async def _run(self, token: str, operation: str, variables: Json) -> Json:
        reply = await self._http.call(
            operation,
            "POST",
            f"/admin/api/{VERSION}/graphql.json",
            _check,
            headers={"X-Shopify-Access-Token": token},
            json={"query": self._document, "operationName": operation, "variables": variables},
        )
        return dict(reply.body["data"])

    async def _sign_in(self, lapsed: str | None) -> str:
        async with self._signing_in:
            if self._token is None or self._token == lapsed:
                path = "/admin/oauth/access_token"
                try:
                    reply = await self._http.call("Token", "POST", path, _granted, data=self._grant)
                except PlatformDown as error:
                    error.unsure = False  # the call that wanted the token was never made
                    raise
                self._token = str(reply.body["access_token"])
            return self._token


def _granted(reply: StoreResponse) -> None:
    if reply.status != 200:
        raise PermissionMissing(
            f"Shopify refused the client id and secret ({reply.status}); "
            "check them, and that the app is installed on this store"
        )


def _check(reply: StoreResponse) -> float | None:
    if reply.status == 401:
        raise _TokenLapsed("Shopify refused the access token")
    if reply.status != 200:
        raise PlatformDown(f"Shopify answered {reply.status}: the store may be frozen or locked")
    errors = [each for each in reply.body.get("errors") or () if not _withholds(each, reply.body)]
    codes = {error.get("extensions", {}).get("code") for error in errors}
    if "THROTTLED" in codes:
        cost = reply.body["extensions"]["cost"]
        bucket = cost["throttleStatus"]
        short = cost["requestedQueryCost"] - bucket["currentlyAvailable"]
        return float(max(short, 1) / bucket["restoreRate"])
    if "ACCESS_DENIED" in codes:
        raise PermissionMissing(_told(errors), unsure=True)
    if errors:
        raise PlatformDown(_told(errors), unsure=True)
    for payload in reply.body["data"].values():
        if payload and payload.get("userErrors"):
            raise PlatformRefused(_told(payload["userErrors"]), _reason(payload["userErrors"]))
    return None


def _withholds(error: Json, body: Json) -> bool:
    """Return whether the error only says why a personal field of one order is null."""
    path = error.get("path") or ()
    denied = error.get("extensions", {}).get("code") == "ACCESS_DENIED"
    return (
        denied
        and bool(_PERSONAL.intersection(path))
        and bool((body.get("data") or {}).get("order"))
    )


def _reason(errors: list[Json]) -> Refusal:
    fields = {name for error in errors for name in error.get("field") or ()}
    return "email" if "email" in fields else "address" if "shippingAddress" in fields else "other"


def _told(errors: Any) -> str:
    told = "Shopify says: " + "; ".join(error["message"] for error in errors)
    protected = re.search(r"protected.customer.data|not approved to", told, re.I)
    return f"{PROTECTED_DATA}. {told}" if protected else told
