"""`Platform` for WooCommerce."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from pydantic_core import from_json

from integrations.stores import BadSignature
from integrations.stores.address import AddressFormat, iso_states
from integrations.stores.http_client import Json, StoreHttpClient
from integrations.stores.platform import (
    Customer,
    PermissionMissing,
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
    signature,
)
from integrations.stores.woocommerce.actions import WooCommerceActions
from integrations.stores.woocommerce.carts import preview
from integrations.stores.woocommerce.mapping import PRODUCT_FIELDS, order_from, our_id, product_from
from integrations.stores.woocommerce.pending_orders import PendingOrders, placed_from
from integrations.stores.woocommerce.rest import Rest
from integrations.stores.woocommerce.rules import read_rules
from integrations.stores.woocommerce.settings import StoreSettings, address_format
from shop.model.catalog import Product
from shop.model.store_rules import StoreRules

_TOPICS = tuple(
    f"{kind}.{event}"
    for kind in ("product", "order", "coupon")
    for event in ("created", "updated", "deleted", "restored")
)
_BY_ID: Json = {"orderby": "id", "order": "asc"}
_PAYABLE = ("pending", "failed")
_STATES_SECONDS = 5
_CLOCK_SKEW = timedelta(minutes=10)


def secret_for(purpose: str, consumer_secret: str) -> str:
    """Derive the secret for one purpose. It does not reveal the one that it is derived from."""
    return signature(consumer_secret, purpose.encode()).hex()


def _gmt(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def _modified(since: datetime | None) -> Json:
    return {"modified_after": _gmt(since), "dates_are_gmt": "true"} if since else {}


def _listed_order(order: Json) -> StoreOrder | str | None:
    """Return the order, or its id if it has refunds to read or must fail by itself."""
    try:
        return str(order["id"]) if order["refunds"] else order_from(order, [])
    except (ValueError, LookupError):
        return str(order["id"])


class WooCommerce:
    name = "woocommerce"
    has_checkout = False
    lists_returns = False

    def __init__(self, http: StoreHttpClient, key: str, secret: str) -> None:
        self._rest = Rest(http, key, secret)
        self._settings = StoreSettings(self._rest)
        self._pending = PendingOrders(self._rest)
        self.actions = WooCommerceActions(self._rest, self._settings)
        self._origin = str(http.url.copy_with(path="/")).rstrip("/")
        self._webhook_name = f"Zhanggui {key[-7:]}"  # as WooCommerce shows the key
        self._webhook_secret = secret_for("webhooks", secret)
        self._identity_secret = secret_for("identity", secret)

    async def storefront(self) -> Storefront:
        return await self._settings.storefront(self._origin)

    async def missing_permissions(self) -> Sequence[str]:
        try:
            await self._rest.write("POST", "orders/batch", {"create": []})
        except PermissionMissing:
            return ("Read/Write",)
        return ()

    async def rules(self, front: Storefront, products: Mapping[str, Product]) -> StoreRules:
        return await read_rules(self._rest, self._settings, front, products)

    async def subscribe(self, url: str) -> int:
        """WooCommerce switches off a webhook that keeps failing. A new key has a new secret."""
        hooks = await self._rest.all("webhooks")
        found = {each["topic"]: each for each in hooks if each["delivery_url"] == url}
        wanted = {"name": self._webhook_name, "status": "active"}
        amiss = [each for each in _TOPICS if not wanted.items() <= found.get(each, {}).items()]
        for topic in amiss:
            body = wanted | {"topic": topic, "delivery_url": url, "secret": self._webhook_secret}
            if topic in found:
                await self._rest.write("PUT", f"webhooks/{found[topic]['id']}", body)
            else:
                await self._rest.write("POST", "webhooks", body)
        return len(amiss)

    async def catalog(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        page = await self._rest.page("products", cursor, _fields=PRODUCT_FIELDS, **_BY_ID)
        whole = await asyncio.gather(*(self._whole(each, currency) for each in page.items))
        return ResultPage(whole, page.cursor)

    async def products(
        self, since: datetime | None, cursor: str | None, currency: str
    ) -> ResultPage[Product | str]:
        filters = _BY_ID | _modified(since) | {"_fields": PRODUCT_FIELDS}
        page = await self._rest.page("products", cursor, **filters)
        items = [
            str(each["id"]) if each["type"] == "variable" else await self._whole(each, currency)
            for each in page.items
        ]
        return ResultPage(items, page.cursor)

    async def product_count(self) -> int:
        return await self._rest.count("products")

    async def product_ids(self, cursor: str | None) -> ResultPage[str]:
        page = await self._rest.page("products", cursor, _fields="id", **_BY_ID)
        return ResultPage([str(each["id"]) for each in page.items], page.cursor)

    async def category_paths(self) -> set[str]:
        return set((await self._settings.categories()).values())

    async def product(self, product_id: str, currency: str) -> Product | None:
        node = await self._rest.get(f"products/{product_id}", _fields=PRODUCT_FIELDS)
        if node is None or node["status"] == "trash" or node["type"] == "variation":
            return None
        return await self._whole(node, currency)

    async def _whole(self, node: Json, currency: str) -> Product:
        path, variable = f"products/{node['id']}/variations", node["type"] == "variable"
        variations = await self._rest.all(path, **_BY_ID) if variable else []
        paths = await self._settings.categories([each["id"] for each in node["categories"]])
        return product_from(node, variations, paths, currency)

    async def stocked_products(self, stock_id: str) -> set[str]:
        """Return the product itself: WooCommerce has no separate stock item."""
        return {stock_id}

    async def changed_orders(
        self, since: datetime, cursor: str | None
    ) -> ResultPage[StoreOrder | str]:
        """Binned orders are listed only if they alone are asked for, so they come last."""
        status, _, at = (cursor or "").rpartition(":")
        filters = _BY_ID | _modified(since) | {"status": status or "any"}
        page = await self._rest.page("orders", at, **filters)
        following = f"{status}:{page.cursor}" if page.cursor else None if status else "trash:1"
        return ResultPage([*filter(None, map(_listed_order, page.items))], following)

    async def order(self, store_id: str) -> StoreOrder | None:
        if (order := await self._rest.get(f"orders/{store_id}")) is None:
            return None
        refunds = await self._rest.all(f"orders/{store_id}/refunds") if order["refunds"] else []
        return order_from(order, refunds)

    async def address_format(self, country: str) -> AddressFormat:
        try:
            async with asyncio.timeout(_STATES_SECONDS):
                return address_format(country, await self._settings.states(country))
        except (PlatformDown, TimeoutError):  # the state is matched again when it is placed
            return address_format(country, iso_states(country))

    async def preview(self, purchase: Purchase, front: Storefront) -> Preview | None:
        return await preview(self._rest, purchase, front)

    async def place(self, purchase: Purchase, earlier: Placed | None) -> Placed:
        if address := purchase.address:
            form = address_format(address.country, await self._settings.states(address.country))
            if form.wrong_fields(address):
                raise PlatformRefused("it does not know the address's state", "address")
            purchase = purchase._replace(address=form.normalised(address))
        return await self._pending.place(purchase, earlier)

    async def find(self, purchase: Purchase) -> list[Placed]:
        """Orders cannot be searched by their meta data, so all since then are looked through.

        They are not filtered by status, or one that is paid meanwhile would shift the pages.
        """
        since, quote = _gmt(purchase.placed_at - _CLOCK_SKEW), purchase.quote
        filters: Json = {"after": since, "dates_are_gmt": "true", "_fields": "id,status,meta_data"}
        if (product_id := quote.lines[0].product_id).isdecimal():
            filters["product"] = product_id
        found = []
        for each in await self._rest.all("orders", **filters, **_BY_ID):
            unpaid = each["status"] == "pending" and our_id(each) == purchase.order_id
            if unpaid and (order := await self._rest.get(f"orders/{each['id']}")):
                found.append(placed_from(order, quote))
        return found

    async def awaits_payment(self, placed_id: str) -> bool:
        order = await self._rest.get(f"orders/{placed_id}", _fields="status")
        return order is not None and order["status"] in _PAYABLE

    async def withdraw(self, placed_id: str) -> bool:
        order = await self._rest.get(f"orders/{placed_id}")
        if order is None or order["status"] in ("cancelled", "trash"):
            return True
        if order["status"] not in _PAYABLE:
            return False
        await self._rest.write("PUT", f"orders/{placed_id}", {"status": "cancelled"})
        return True

    def parse_webhook(self, headers: Mapping[str, str], body: bytes) -> StoreChange | None:
        if re.fullmatch(rb"webhook_id=\d+", body):  # the ping of a new webhook is not signed
            return None
        check_webhook(self._webhook_secret, body, headers.get("x-wc-webhook-signature", ""))
        topic, told = headers.get("x-wc-webhook-topic", ""), from_json(body)
        if topic not in _TOPICS or not isinstance(told.get("id"), int):
            return None
        if topic.startswith("order."):
            return StoreChange("order", str(told["id"]))
        if topic.startswith("coupon."):
            return StoreChange("rules", "")
        variation = told.get("type") == "variation"
        return StoreChange("product", str(told["parent_id" if variation else "id"]))

    async def customer(
        self, query: Sequence[tuple[str, str]], identity: str, now: datetime
    ) -> Customer | None:
        """From what the WordPress snippet signed: `id:expiry:role,role:signature`."""
        signed, _, given = identity.rpartition(":")
        expected = signature(self._identity_secret, signed.encode(errors="replace"))
        check_signature(expected.hex(), given)
        told = re.fullmatch(r"([1-9]\d*):(\d+):(.*)", signed)
        if told is None or int(told[2]) <= now.timestamp():
            raise BadSignature
        return Customer(told[1], tuple(filter(None, told[3].split(","))))
