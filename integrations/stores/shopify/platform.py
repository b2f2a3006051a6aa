"""`Platform` for Shopify."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from pydantic_core import from_json

from integrations.stores import BadSignature
from integrations.stores.address import AddressFormat, Countries, iso_states
from integrations.stores.http_client import Json, StoreHttpClient
from integrations.stores.platform import (
    Customer,
    Placed,
    PlatformDown,
    PlatformRefused,
    Preview,
    Purchase,
    ResultPage,
    StoreChange,
    Storefront,
    StoreOrder,
    check_signature,
    check_webhook,
    rounding_slack,
    signature,
)
from integrations.stores.shopify.actions import ShopifyActions
from integrations.stores.shopify.admin import Admin, gid, next_cursor, number
from integrations.stores.shopify.drafts import counted_codes, draft_for, placed_from
from integrations.stores.shopify.mapping import TAG, order_from, product_from
from integrations.stores.shopify.rules import read_rules
from shop.model.catalog import Product
from shop.model.store_rules import StoreRules

SCOPES = ("read_products", "read_inventory", "read_orders", "read_customers", "write_draft_orders")
# Each topic, what it is about, and the one field that we ask for: no shopper's details are sent.
_TOPICS = {
    "products/create": StoreChange("product", "id"),
    "products/update": StoreChange("product", "id"),
    "products/delete": StoreChange("product", "id"),
    "inventory_levels/update": StoreChange("stock", "inventory_item_id"),
    "orders/create": StoreChange("order", "id"),
    "orders/updated": StoreChange("order", "id"),
    "orders/delete": StoreChange("order", "id"),
    "orders/fulfilled": StoreChange("order", "id"),
    "refunds/create": StoreChange("order", "order_id"),
}
_VOUCHED = ("shop", "logged_in_customer_id", "timestamp")
_PROXY_SECONDS = 300
_TAGS_SECONDS = 2
_MAX_LINES = 250
_WITH_STATES = ("AU", "BR", "CA", "CN", "US")  # where Shopify's codes are known to be ISO's


def _updated(since: datetime) -> str:
    """Return the filter. Sorted by another field, such a search can time out in a large store."""
    return f"updated_at:>='{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}'"


class Shopify:
    name = "shopify"
    has_checkout = True
    lists_returns = True

    def __init__(self, http: StoreHttpClient, client_id: str, secret: str) -> None:
        self._admin = Admin(http, client_id, secret)
        self.actions = ShopifyActions(self._admin)
        self._domain = http.url.host
        self._secret = secret

    async def storefront(self) -> Storefront:
        shop = (await self._admin.run("Storefront"))["shop"]
        if shop["myshopifyDomain"] != self._domain:
            raise PlatformRefused(f"give the store as https://{shop['myshopifyDomain']}")
        countries = shop["shipsToCountries"]
        return Storefront(
            name=shop["name"],
            currency=shop["currencyCode"],
            tax_included=shop["taxesIncluded"],
            origin=shop["primaryDomain"]["url"],
            ships_to=Countries(only=countries or None),
        )

    async def missing_permissions(self) -> Sequence[str]:
        """Raise PermissionMissing if the app lacks protected customer data."""
        held = await self._scopes()
        if not (missing := [scope for scope in SCOPES if scope not in held]):
            await self._admin.run("ProtectedData")
        return missing

    async def _scopes(self) -> set[str]:
        scopes = (await self._admin.run("Scopes"))["currentAppInstallation"]["accessScopes"]
        held = {scope["handle"] for scope in scopes}
        return held | {handle.replace("write_", "read_") for handle in held}

    async def rules(self, front: Storefront, products: Mapping[str, Product]) -> StoreRules:
        return await read_rules(self._admin, await self._scopes(), front, products)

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

    async def catalog(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        return await self.products(None, cursor, currency)

    async def products(
        self, since: datetime | None, cursor: str | None, currency: str
    ) -> ResultPage[Product]:
        query, key = (_updated(since), "UPDATED_AT") if since else (None, "ID")
        data = await self._admin.run("Products", query=query, sortKey=key, after=cursor)
        whole = [await self._whole(each, currency) for each in data["products"]["nodes"]]
        return ResultPage(whole, next_cursor(data["products"]))

    async def product_count(self) -> int:
        return int((await self._admin.run("ProductCount"))["productsCount"]["count"])

    async def product_ids(self, cursor: str | None) -> ResultPage[str]:
        page = (await self._admin.run("ProductIds", after=cursor))["products"]
        return ResultPage([*map(number, page["nodes"])], next_cursor(page))

    async def category_paths(self) -> None:
        """A product's type is its own field."""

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

    async def changed_orders(
        self, since: datetime, cursor: str | None
    ) -> ResultPage[StoreOrder | str]:
        data = await self._admin.run("ChangedOrders", query=_updated(since), after=cursor)
        page = data["orders"]
        return ResultPage([*map(number, page["nodes"])], next_cursor(page))

    async def order(self, store_id: str) -> StoreOrder | None:
        order_id = gid("Order", store_id)
        if (node := (await self._admin.run("Order", id=order_id))["order"]) is None:
            return None
        return order_from(
            store_id, node, await self._admin.complete(node["lineItems"], "MoreLines", order_id)
        )

    async def address_format(self, country: str) -> AddressFormat:
        """Shopify's own page asks for whatever else it needs."""
        return AddressFormat(iso_states(country) if country in _WITH_STATES else ())

    async def preview(self, purchase: Purchase, front: Storefront) -> Preview | None:
        return None

    async def place(self, purchase: Purchase, earlier: Placed | None) -> Placed:
        """Where Shopify rounds a code's discount down, make the draft again without the cents."""
        placed = earlier or await self._create(draft_for(purchase), purchase)
        excess = placed.total - purchase.quote.total
        if excess <= 0 or not counted_codes(purchase):
            return placed
        await self.withdraw(placed.id)
        if excess > rounding_slack(purchase) + sum(each.quantity for each in purchase.lines):
            raise PlatformRefused("it did not accept the discount code", "code")
        return await self._create(draft_for(purchase, excess), purchase)

    async def _create(self, draft: Json, purchase: Purchase) -> Placed:
        if len(draft["lineItems"]) > _MAX_LINES:
            raise PlatformRefused(f"Shopify takes at most {_MAX_LINES} lines")
        made = await self._admin.run("Place", input=draft)
        return placed_from(made["draftOrderCreate"]["draftOrder"], purchase.quote)

    async def find(self, purchase: Purchase) -> list[Placed]:
        tag = TAG + purchase.order_id
        nodes = (await self._admin.run("Find", query=f"tag:'{tag}'"))["draftOrders"]["nodes"]
        unpaid = (node for node in nodes if tag in node["tags"] and node["status"] != "COMPLETED")
        return [placed_from(node, purchase.quote) for node in unpaid]

    async def awaits_payment(self, placed_id: str) -> bool:
        draft = (await self._admin.run("Standing", id=gid("DraftOrder", placed_id)))["draftOrder"]
        return draft is not None and draft["status"] != "COMPLETED"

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
