"""A stand-in for a Shopify store. Queries are validated against, and run on, a real schema."""

import hmac
import json
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from graphql import build_schema, execute_sync, parse, validate

from tests.stand_ins.stores.store import KEY, SECRET, ZERO, StandInStore, Thing, signed

SCHEMA = build_schema(Path(__file__).with_suffix(".graphql").read_text())
SEARCH_LAG = timedelta(seconds=10)


@cache
def document(query):
    parsed = parse(query)
    assert validate(SCHEMA, parsed) == []
    return parsed


def gid(kind, number):
    return f"gid://shopify/{kind}/{number}"


def number(gid):
    return int(gid.rpartition("/")[2])


def bag(amount):
    return dict.fromkeys(("shopMoney", "presentmentMoney"), {"amount": str(amount)})  # noqa: RUF024


def connection(things, show, info=None, first=None, after=None, **_):
    assert 0 < first <= 250
    start = int(after or 0)
    more = {"hasNextPage": start + first < len(things), "endCursor": str(start + first)}
    return {"nodes": [*map(show, things[start : start + first])], "pageInfo": more}


def refusal(message):
    return {"userErrors": [{"message": message}]}


class Shopify(StandInStore):
    name = "shopify"

    def __init__(self, clock):
        super().__init__(clock)
        self.drafts, self.tokens, self.customers = {}, {}, {}

    # What the merchant and shoppers do in the store.

    def payable(self):
        return [draft for draft in self.drafts.values() if draft.status == "OPEN"]

    def pay(self, draft):
        draft.status = "COMPLETED"
        return self._sell(draft.lines, draft.customer, [], draft.tags, draft.shipping)

    def sell(self, product, quantity=1, customer=None, codes=()):
        variant = product.variants[0]
        total = Decimal(variant.price) * quantity
        line = Thing(product=product, variant=variant, quantity=quantity, full=total, paid=total)
        return self._sell([line], customer, list(codes), [], ZERO)

    def _sell(self, lines, customer, codes, tags, shipping):
        order = Thing(id=next(self.ids), lines=lines, customer=customer, codes=codes, tags=tags)
        vars(order).update(shipping=shipping, created=self.clock(), cancelled=None, parcels=[])
        vars(order).update(back=0, refunded=ZERO, number=f"#{order.id}")
        self.orders[order.id] = order
        self.take_stock(lines)
        return self._touch(order, "orders/create")

    def ship(self, order):
        parcel = {"status": "SUCCESS", "trackingInfo": [{"company": "UPS", "number": "1Z999"}]}
        order.parcels.append(parcel)
        self._touch(order, "orders/fulfilled")

    def refund(self, order, units, amount):
        order.back, order.refunded = order.back + units, order.refunded + Decimal(amount)
        self._touch(order, "refunds/create")

    def cancel(self, order):
        order.cancelled = self.clock().isoformat()
        self.take_stock(order.lines, -1)
        self._touch(order, "orders/updated")

    def _touch(self, order, topic):
        order.updated = self.clock()
        refund = topic.startswith("refunds")
        self._announce(topic, {"id": 7, "order_id": order.id} if refund else {"id": order.id})
        return order

    def announce(self, product):
        event = "update" if product.id in self.products else "delete"
        self._announce(f"products/{event}", {"id": product.id})

    def announce_stock(self, product, variant):
        self._announce("inventory_levels/update", {"inventory_item_id": variant.id + 10**6})

    def _announce(self, topic, payload):
        if hook := self.webhooks.get(topic.upper().replace("/", "_")):
            body = json.dumps({k: v for k, v in payload.items() if k in hook["includeFields"]})
            signature = signed(SECRET, body.encode())
            self.outbox.append(
                ({"X-Shopify-Topic": topic, "X-Shopify-Hmac-Sha256": signature}, body)
            )

    def lose_webhooks(self):
        self.webhooks.clear()

    def vouch(self, customer, tags=(), secret=SECRET, **more):
        """The path and body of the request that the app proxy forwards."""
        self.customers[customer] = list(tags)
        query = {"shop": "127.0.0.1", "logged_in_customer_id": customer, "path_prefix": "/apps/z"}
        query |= {"timestamp": int(self.clock().timestamp()), **more}
        text = "".join(sorted(f"{name}={value}" for name, value in query.items()))
        query["signature"] = hmac.digest(secret.encode(), text.encode(), "sha256").hex()
        return f"/bridge/session?{urlencode(query)}", {}

    # The API.

    def failing(self, how):
        if how == "in a 200":
            error = {"message": "Internal error", "extensions": {"code": "INTERNAL_SERVER_ERROR"}}
            return 200, {}, {"errors": [error]}
        bucket = {"maximumAvailable": 2000.0, "currentlyAvailable": 8, "restoreRate": 100.0}
        cost = {"requestedQueryCost": 10, "actualQueryCost": None, "throttleStatus": bucket}
        error = {"message": "Throttled", "extensions": {"code": "THROTTLED"}}
        return 200, {}, {"errors": [error], "extensions": {"cost": cost}}

    def answer(self, request):
        if request.path.startswith("/invoices/"):
            return 200, {"Content-Type": "text/html"}, "<h1>Payment</h1>"
        if request.path == "/admin/oauth/access_token":
            grant = {"grant_type": "client_credentials", "client_id": KEY, "client_secret": SECRET}
            if dict(parse_qsl(request.body.decode())) != grant:
                return 400, {}, "<html>Oauth error</html>"
            self.tokens[token := f"token-{len(self.tokens)}"] = self.clock() + timedelta(days=1)
            return 200, {}, {"access_token": token, "expires_in": 86399}
        assert request.path == "/admin/api/2026-07/graphql.json"
        if self.tokens.get(request.headers["X-Shopify-Access-Token"], self.clock()) <= self.clock():
            return 401, {}, {"errors": "Invalid API key or access token"}
        if failure := self.failure():
            return failure
        asked = json.loads(request.body)
        names = {"variable_values": asked["variables"], "operation_name": asked["operationName"]}
        result = execute_sync(SCHEMA, document(asked["query"]), self._root(), **names)
        return 200, {}, result.formatted

    def _root(self):
        scopes = ["read_products", "read_inventory", "read_orders", "read_customers"]
        scopes += ["write_draft_orders"] * self.can_write
        shop = {"name": "Trailhead", "currencyCode": "USD", "taxesIncluded": self.tax_included}

        def one(things, show):
            return lambda _, id: show(things[number(id)]) if number(id) in things else None  # noqa: A006

        return {
            "shop": shop | {"myshopifyDomain": "127.0.0.1", "primaryDomain": {"url": self.url}},
            "currentAppInstallation": {"accessScopes": [{"handle": each} for each in scopes]},
            "webhookSubscriptions": lambda _, first, uri: {
                "nodes": [{"topic": t} for t, hook in self.webhooks.items() if hook["uri"] == uri]
            },
            "products": partial(connection, [*self.products.values()], self._product),
            "product": one(self.products, self._product),
            "inventoryItem": self._inventory_item,
            "orders": self._orders,
            "order": one(self.orders, self._order),
            "customer": one(self.customers, lambda tags: {"tags": tags}),
            "draftOrders": self._drafts,
            "draftOrder": one(self.drafts, self._draft),
            "webhookSubscriptionCreate": self._subscribe,
            "draftOrderCreate": self._create_draft,
            "draftOrderDelete": self._delete_draft,
        }

    def _product(self, product):
        return {
            "id": gid("Product", product.id),
            "title": product.title,
            "descriptionHtml": "<p>Light &amp; warm.</p><p>Packs small.</p>",
            "productType": "Gear",
            "vendor": "Trailhead",
            "tags": product.tags,
            "status": "ACTIVE" if product.live else "DRAFT",
            "publishedAt": "2026-01-01T00:00:00Z",
            "onlineStoreUrl": f"{self.url}/products/{product.id}",
            "requiresSellingPlan": False,
            "variants": partial(connection, product.variants, self._variant),
        }

    def _variant(self, variant):
        option = ("Size", variant.size) if variant.size else ("Title", "Default Title")
        return {
            "id": gid("ProductVariant", variant.id),
            "sku": f"SKU{variant.id}",
            "price": variant.price,
            "compareAtPrice": variant.was,
            "inventoryPolicy": "DENY",
            "inventoryQuantity": variant.stock,
            "inventoryItem": {"tracked": True},
            "selectedOptions": [{"name": option[0], "value": option[1]}],
        }

    def _inventory_item(self, _, **asked):
        product, _ = self.variant(number(asked["id"]) - 10**6)
        return product and {"variants": {"nodes": [{"product": self._product(product)}]}}

    def _orders(self, _, query, **paging):
        since = datetime.fromisoformat(query.removeprefix("updated_at:>=").strip("'"))
        changed = [order for order in self.orders.values() if order.updated >= since]
        return connection(changed, self._order, **paging)

    def _order(self, order):
        def line(each):
            return {
                "quantity": each.quantity,
                "currentQuantity": each.quantity - order.back * (each is order.lines[-1]),
                "product": {"id": gid("Product", each.product.id)},
                "variant": {"id": gid("ProductVariant", each.variant.id)},
                "originalTotalSet": bag(each.full),
                "discountAllocations": [{"allocatedAmountSet": bag(each.full - each.paid)}],
            }

        return {
            "id": gid("Order", order.id),
            "name": order.number,
            "tags": order.tags,
            "createdAt": order.created.isoformat(),
            "updatedAt": order.updated.isoformat(),
            "cancelledAt": order.cancelled,
            "currencyCode": "USD",
            "discountCodes": order.codes,
            "displayFinancialStatus": "PARTIALLY_REFUNDED" if order.refunded else "PAID",
            "displayFulfillmentStatus": "FULFILLED" if order.parcels else "UNFULFILLED",
            "customer": order.customer and {"id": gid("Customer", order.customer)},
            "totalPriceSet": bag(sum(each.paid for each in order.lines) + order.shipping),
            "totalShippingPriceSet": bag(order.shipping),
            "totalRefundedSet": bag(order.refunded),
            "fulfillments": order.parcels,
            "lineItems": partial(connection, order.lines, line),
        }

    def _subscribe(self, _, topic, **given):
        if topic in self.webhooks:
            return refusal("Address for this topic has already been taken")
        self.webhooks[topic] = given["webhookSubscription"]
        return {"userErrors": []}

    def _create_draft(self, _, **given):
        asked, lines = given["input"], []
        if any(len(tag) > 40 for tag in asked["tags"]):
            return refusal("Tag exceeds the maximum length of 40 characters")
        for item in asked["lineItems"]:
            product, variant = self.variant(number(item["variantId"]))
            if variant is None:
                return refusal("Product variant not found")
            price = Decimal(item.get("priceOverride", {"amount": variant.price})["amount"])
            off = Decimal(str(item.get("appliedDiscount", {"value": 0})["value"])).quantize(ZERO)
            if asked.get("acceptAutomaticDiscounts") is not False:
                off += 1
            quantity = item["quantity"]
            amounts = {"full": price * quantity, "paid": (price - off) * quantity + self.surcharge}
            lines.append(Thing(product=product, variant=variant, quantity=quantity, **amounts))
        draft = Thing(id=next(self.ids), status="OPEN", lines=lines, asked=asked, made=self.clock())
        fee = asked["shippingLine"]["priceWithCurrency"]["amount"] if "shippingLine" in asked else 0
        buyer = asked.get("purchasingEntity")
        vars(draft).update(shipping=Decimal(fee), tags=asked["tags"])
        vars(draft).update(customer=buyer and number(buyer["customerId"]))
        draft.payment_url = f"{self.url}/invoices/{draft.id}"
        self.drafts[draft.id], self.made_order = draft, True
        return {"draftOrder": self._draft(draft), "userErrors": []}

    def _draft(self, draft):
        price = sum(line.paid for line in draft.lines) + draft.shipping
        tax = (price * self.tax_rate / (100 + self.tax_rate * self.tax_included)).quantize(ZERO)
        return {
            "id": gid("DraftOrder", draft.id),
            "status": draft.status,
            "tags": draft.tags,
            "invoiceUrl": draft.payment_url,
            "presentmentCurrencyCode": "USD",
            "totalPriceSet": bag(price if self.tax_included else price + tax),
            "totalTaxSet": bag(tax),
        }

    def _drafts(self, _, query, first):
        tag, indexed = query.removeprefix("tag:").strip("'"), self.clock() - SEARCH_LAG
        found = [each for each in self.drafts.values() if tag in each.tags and each.made <= indexed]
        return connection(found, self._draft, first=first)

    def _delete_draft(self, _, **given):
        del self.drafts[number(given["input"]["id"])]
        return {"userErrors": []}
