"""`Platform` for Shopify."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from pydantic_core import from_json

from integrations.stores import BadSignature
from integrations.stores.http_client import Json, StoreHttpClient
from integrations.stores.platform import (
    Customer,
    Placed,
    PlatformDown,
    PlatformRefused,
    Purchase,
    ResultPage,
    StoreChange,
    Storefront,
    StoreOrder,
    check_signature,
    check_webhook,
    signature,
)
from integrations.stores.shopify.admin import Admin, gid, next_cursor, number
from integrations.stores.shopify.drafts import draft_for, placed_from
from integrations.stores.shopify.mapping import TAG, order_from, product_from
from shop.model.catalog import Product

SCOPES = ("read_products", "read_inventory", "read_orders", "read_customers", "write_draft_orders")
# Each topic, what it is about, and the one field that we ask for: no shopper's details are sent.
_TOPICS = {
    "products/create": StoreChange("product", "id"),
    "products/update": StoreChange("product", "id"),
    "products/delete": StoreChange("product", "id"),
    "inventory_levels/update": StoreChange("stock", "inventory_item_id"),
    "orders/create": StoreChange("order", "id"),
    "orders/updated": StoreChange("order", "id"),
    "orders/fulfilled": StoreChange("order", "id"),
    "refunds/create": StoreChange("order", "order_id"),
}
_VOUCHED = ("shop", "logged_in_customer_id", "timestamp")
_PROXY_SECONDS = 300
_TAGS_SECONDS = 2
_MAX_LINES = 250


class Shopify:
    name = "shopify"
    asks_address = False

    def __init__(self, http: StoreHttpClient, client_id: str, secret: str) -> None:
        self._admin = Admin(http, client_id, secret)
        self._domain = http.url.host
        self._secret = secret

    async def storefront(self) -> Storefront:
        data = await self._admin.run("Storefront")
        shop, scopes = data["shop"], data["currentAppInstallation"]["accessScopes"]
        if shop["myshopifyDomain"] != self._domain:
            raise PlatformRefused(f"give the store as https://{shop['myshopifyDomain']}")
        held = {scope["handle"] for scope in scopes}
        held |= {handle.replace("write_", "read_") for handle in held}
        missing = tuple(scope for scope in SCOPES if scope not in held)
        origin = shop["primaryDomain"]["url"]
        return Storefront(
            shop["name"], shop["currencyCode"], shop["taxesIncluded"], origin, missing
        )

    async def subscribe(self, url: str) -> int:
        found = (await self._admin.run("Webhooks", uri=url))["webhookSubscriptions"]["nodes"]
        wanted = {topic.upper().replace("/", "_"): about for topic, about in _TOPICS.items()}
        lacking = sorted(wanted.keys() - {each["topic"] for each in found})
        for topic in lacking:
            # Shopify drops a payload that equals the one before, so the time comes along.
            fields = [wanted[topic].id, "created_at", "updated_at"]
            webhook = {"uri": url, "format": "JSON", "includeFields": fields}
            await self._admin.run("Subscribe", topic=topic, webhook=webhook)
        return len(lacking)

    async def products(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        page = (await self._admin.run("Products", after=cursor))["products"]
        return ResultPage(
            [await self._whole(each, currency) for each in page["nodes"]], next_cursor(page)
        )

    async def product(self, product_id: str, currency: str) -> Product | None:
        node = (await self._admin.run("Product", id=gid("Product", product_id)))["product"]
        return await self._whole(node, currency) if node else None

    async def _whole(self, node: Json, currency: str) -> Product:
        variants = await self._admin.complete(node["variants"], "MoreVariants", node["id"])
        return product_from(node, variants, currency)

    async def stocked_products(self, stock_id: str) -> set[str]:
        data = await self._admin.run("Stocked", id=gid("InventoryItem", stock_id))
        variants = (data["inventoryItem"] or {}).get("variants")
        return {number(each["product"]) for each in variants["nodes"]} if variants else set()

    async def changed_orders(self, since: datetime, cursor: str | None) -> ResultPage[str]:
        query = f"updated_at:>='{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}'"
        page = (await self._admin.run("ChangedOrders", query=query, after=cursor))["orders"]
        return ResultPage([*map(number, page["nodes"])], next_cursor(page))

    async def order(self, store_id: str) -> StoreOrder | None:
        order_id = gid("Order", store_id)
        if (node := (await self._admin.run("Order", id=order_id))["order"]) is None:
            return None
        return order_from(
            node, await self._admin.complete(node["lineItems"], "MoreLines", order_id)
        )

    async def place(self, purchase: Purchase) -> Placed:
        draft = draft_for(purchase)
        if len(draft["lineItems"]) > _MAX_LINES:
            raise PlatformRefused(f"Shopify takes at most {_MAX_LINES} lines")
        made = await self._admin.run("Place", input=draft)
        return placed_from(made["draftOrderCreate"]["draftOrder"], purchase.quote)

    async def find(self, purchase: Purchase) -> list[Placed]:
        tag = TAG + purchase.order_id
        nodes = (await self._admin.run("Find", query=f"tag:'{tag}'"))["draftOrders"]["nodes"]
        unpaid = (node for node in nodes if tag in node["tags"] and node["status"] != "COMPLETED")
        return [placed_from(node, purchase.quote) for node in unpaid]

    async def withdraw(self, placed_id: str) -> bool:
        draft_id = gid("DraftOrder", placed_id)
        draft = (await self._admin.run("Standing", id=draft_id))["draftOrder"]
        if draft and draft["status"] == "COMPLETED":
            return False
        if draft:
            await self._admin.run("Withdraw", id=draft_id)
        return True

    def parse_webhook(self, headers: Mapping[str, str], body: bytes) -> StoreChange | None:
        check_webhook(self._secret, body, headers.get("x-shopify-hmac-sha256", ""))
        if (about := _TOPICS.get(headers.get("x-shopify-topic", ""))) is None:
            return None
        subject = from_json(body).get(about.id)
        return StoreChange(about.kind, str(subject)) if isinstance(subject, int) else None

    async def customer(
        self, query: Sequence[tuple[str, str]], identity: str, now: datetime
    ) -> Customer | None:
        """Return the customer in the query that the app proxy signed."""
        values: dict[str, list[str]] = {}
        for name, value in query:
            values.setdefault(name, []).append(value)
        told = {name: ",".join(each) for name, each in values.items()}
        given = told.pop("signature", "")
        signed = "".join(sorted(f"{name}={value}" for name, value in told.items()))
        check_signature(signature(self._secret, signed.encode()).hex(), given)
        # Pairs are signed with nothing between them, so a visitor's own could hide a second id.
        if any(name not in told or signed.count(f"{name}=") > 1 for name in _VOUCHED):
            raise BadSignature
        if told["shop"] != self._domain:
            raise BadSignature
        at = told["timestamp"]
        if not at.isdecimal() or abs(now.timestamp() - int(at)) > _PROXY_SECONDS:
            raise BadSignature
        customer_id = told["logged_in_customer_id"]
        return Customer(customer_id, await self._tags(customer_id)) if customer_id else None

    async def _tags(self, customer_id: str) -> tuple[str, ...] | None:
        try:
            async with asyncio.timeout(_TAGS_SECONDS):
                data = await self._admin.run("Customer", id=gid("Customer", customer_id))
        except (PlatformDown, TimeoutError):
            return None
        return tuple(data["customer"]["tags"]) if data["customer"] else ()
