"""`Platform` for WooCommerce."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from pydantic_core import from_json

from integrations.stores import BadSignature
from integrations.stores.http_client import Json, StoreHttpClient
from integrations.stores.platform import (
    Customer,
    PermissionMissing,
    Placed,
    Purchase,
    ResultPage,
    StoreChange,
    Storefront,
    StoreOrder,
    check_signature,
    check_webhook,
    signature,
)
from integrations.stores.woocommerce.mapping import order_from, our_id, product_from
from integrations.stores.woocommerce.pending_orders import order_for, placed_from, without_tax
from integrations.stores.woocommerce.rest import Rest
from shop.model.catalog import Product
from shop.model.quote import Quote

_TOPICS = (
    *(f"product.{event}" for event in ("created", "updated", "deleted", "restored")),
    *(f"order.{event}" for event in ("created", "updated")),
)
_BY_ID = {"orderby": "id", "order": "asc"}
_PAGE = 10  # each item may take a further request, and a page must fit in one piece of work
_CLOCK_SKEW = timedelta(minutes=10)


def secret_for(purpose: str, consumer_secret: str) -> str:
    """Derive the secret for one purpose. It does not reveal the one that it is derived from."""
    return signature(consumer_secret, purpose.encode()).hex()


def _gmt(moment: datetime) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


class WooCommerce:
    name = "woocommerce"
    asks_address = True

    def __init__(self, http: StoreHttpClient, key: str, secret: str) -> None:
        self._rest = Rest(http, key, secret)
        self._origin = str(http.url.copy_with(path="/")).rstrip("/")
        self._webhook_name = f"Zhanggui {key[-7:]}"  # as WooCommerce shows the key
        self._webhook_secret = secret_for("webhooks", secret)
        self._identity_secret = secret_for("identity", secret)

    async def storefront(self) -> Storefront:
        settings = await self._settings("general")
        if settings["woocommerce_calc_taxes"] == "yes":
            settings |= await self._settings("tax")
        missing: tuple[str, ...] = ()
        try:
            await self._rest.write("POST", "orders/batch", {"create": []})
        except PermissionMissing:
            missing = ("Read/Write",)
        included = settings.get("woocommerce_prices_include_tax") != "no"
        currency = settings["woocommerce_currency"]
        return Storefront(self._origin, currency, included, self._origin, missing)

    async def _settings(self, group: str) -> Json:
        return {each["id"]: each["value"] for each in await self._rest.all(f"settings/{group}")}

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

    async def products(self, cursor: str | None, currency: str) -> ResultPage[Product]:
        page = await self._rest.page("products", cursor, _PAGE, **_BY_ID)
        return ResultPage([await self._whole(each, currency) for each in page.items], page.cursor)

    async def product(self, product_id: str, currency: str) -> Product | None:
        node = await self._rest.get(f"products/{product_id}")
        if node is None or node["status"] == "trash" or node["type"] == "variation":
            return None
        return await self._whole(node, currency)

    async def _whole(self, node: Json, currency: str) -> Product:
        path, variable = f"products/{node['id']}/variations", node["type"] == "variable"
        return product_from(
            node, await self._rest.all(path, **_BY_ID) if variable else [], currency
        )

    async def stocked_products(self, stock_id: str) -> set[str]:
        """Return the product itself: WooCommerce has no separate stock item."""
        return {stock_id}

    async def changed_orders(self, since: datetime, cursor: str | None) -> ResultPage[str]:
        filters = {"modified_after": _gmt(since), "dates_are_gmt": "true", "_fields": "id"}
        page = await self._rest.page("orders", cursor, _PAGE, **filters, **_BY_ID)
        return ResultPage([str(each["id"]) for each in page.items], page.cursor)

    async def order(self, store_id: str) -> StoreOrder | None:
        if (order := await self._rest.get(f"orders/{store_id}")) is None:
            return None
        refunds = await self._rest.all(f"orders/{store_id}/refunds") if order["refunds"] else []
        return order_from(order, refunds)

    async def place(self, purchase: Purchase) -> Placed:
        order = await self._rest.write("POST", "orders", order_for(purchase))
        return await self._taxed_as_quoted(order, purchase.quote)

    async def find(self, purchase: Purchase) -> list[Placed]:
        """Orders cannot be searched by their meta data, so all since then are looked through.

        They are not filtered by status, or one that is paid meanwhile would shift the pages.
        """
        since, quote = _gmt(purchase.placed_at - _CLOCK_SKEW), purchase.quote
        filters = {"after": since, "dates_are_gmt": "true", "_fields": "id,status,meta_data"}
        if (product_id := quote.lines[0].product_id).isdecimal():
            filters["product"] = product_id
        found = []
        for each in await self._rest.all("orders", **filters, **_BY_ID):
            unpaid = each["status"] == "pending" and our_id(each) == purchase.order_id
            if unpaid and (order := await self._rest.get(f"orders/{each['id']}")):
                found.append(await self._taxed_as_quoted(order, quote))
        return found

    async def _taxed_as_quoted(self, order: Json, quote: Quote) -> Placed:
        overcharged = placed_from(order, quote).total > quote.total
        if overcharged and quote.tax_included and order["tax_lines"]:
            edit = without_tax(order, quote)
            order = await self._rest.write("PUT", f"orders/{order['id']}", edit)
        return placed_from(order, quote)

    async def withdraw(self, placed_id: str) -> bool:
        order = await self._rest.get(f"orders/{placed_id}")
        if order is None or order["status"] in ("cancelled", "trash"):
            return True
        if order["status"] not in ("pending", "failed"):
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
