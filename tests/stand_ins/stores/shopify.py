"""A stand-in for a Shopify store. Queries are validated against, and run on, a real schema."""

import hmac
import json
from datetime import datetime, timedelta
from decimal import ROUND_DOWN, Decimal
from functools import cache, partial
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from graphql import GraphQLError, build_schema, execute_sync, parse, validate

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
        self.protected_data = 2  # the level of access that the app has
        self.scopes = ["read_discounts", "read_shipping", "read_legal_policies"]
        self.jobs = []  # cancellations that have yet to run

    # What the merchant and shoppers do in the store.

    def payable(self):
        return [draft for draft in self.drafts.values() if draft.status == "OPEN"]

    def pay(self, draft):
        draft.status = "COMPLETED"
        codes = draft.asked.get("discountCodes", [])
        draft.order = self._sell(draft.lines, draft.customer, codes, draft.tags, draft.shipping)
        draft.order.asked = draft.asked
        return draft.order

    def accept_unpaid(self, draft):
        order = self.pay(draft)
        order.payment = "PENDING"
        return order

    def delete(self, order):
        self._touch(self.orders.pop(order.id), "orders/delete")

    def run_jobs(self):
        while self.jobs:
            order = self.jobs.pop()
            order.refunded = sum(line.paid for line in order.lines) + order.shipping
            self.refunded.append(order.refunded)
            self.cancel(order)

    def sell(self, product, quantity=1, customer=None, codes=()):
        variant = product.variants[0]
        total = Decimal(variant.price) * quantity
        line = Thing(product=product, variant=variant, quantity=quantity, full=total, paid=total)
        return self._sell([line], customer, list(codes), [], ZERO)

    def _sell(self, lines, customer, codes, tags, shipping):
        order = Thing(id=next(self.ids), lines=lines, customer=customer, codes=codes, tags=tags)
        vars(order).update(shipping=shipping, created=self.clock(), cancelled=None, parcels=[])
        vars(order).update(back=0, refunded=ZERO, number=f"#{order.id}")
        vars(order).update(payment="PAID", asked={})
        self.orders[order.id] = order
        self.count_uses(codes)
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
        scopes += ["write_draft_orders"] * self.can_write + self.scopes
        shop = {"name": "Trailhead", "currencyCode": "USD", "taxesIncluded": self.tax_included}
        shop |= {
            "shipsToCountries": self.countries or [],
            "features": {"marketDrivenShipping": False},
        }
        shop["shopPolicies"] = [
            {"title": k, "body": v, "url": self.url} for k, v in self.pages.items()
        ]
        group = {"locationGroup": {"id": "group"}}
        group["locationGroupZones"] = partial(connection, self.zones, _zone)
        profile = {"id": "profile", "profileLocationGroups": [group]}

        def one(things, show):
            return lambda _, id: show(things[number(id)]) if number(id) in things else None  # noqa: A006

        return {
            "shop": shop | {"myshopifyDomain": "127.0.0.1", "primaryDomain": {"url": self.url}},
            "currentAppInstallation": {"accessScopes": [{"handle": each} for each in scopes]},
            "webhookSubscriptions": lambda _, first, uri: {
                "nodes": [{"topic": t} for t, hook in self.webhooks.items() if hook["uri"] == uri]
            },
            "products": self._products,
            "productsCount": {"count": len(self.products)},
            "discountNodes": partial(connection, [*self.coupons.values()], _discount),
            "deliveryProfiles": {"nodes": [profile]},
            "deliveryProfile": profile,
            "returnableFulfillments": self._returnable,
            "orderCancel": self._cancel,
            "orderUpdate": self._readdress,
            "returnRequest": self._request_return,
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
            "inventoryItem": {"tracked": True, "requiresShipping": not variant.virtual},
            "selectedOptions": [{"name": option[0], "value": option[1]}],
        }

    def _inventory_item(self, _, **asked):
        product, _ = self.variant(number(asked["id"]) - 10**6)
        return product and {"variants": {"nodes": [{"product": self._product(product)}]}}

    def _products(self, _, query=None, **paging):
        since = _since(query, paging)
        changed = [
            each for each in self.products.values() if not since or self.modified(each) >= since
        ]
        return connection(changed, self._product, **paging)

    def _orders(self, _, query=None, **paging):
        if not self.protected_data:
            raise _denied("the Order object")
        since = _since(query, paging)
        changed = [order for order in self.orders.values() if not since or order.updated >= since]
        return connection(changed, self._order, **paging)

    def _personal(self, value, _):
        if self.protected_data < 2:
            raise _denied("this field")
        return value

    def _cancel(self, _, **given):
        if (order := self.orders[number(given["orderId"])]) in self.jobs or order.cancelled:
            return {"orderCancelUserErrors": [{"message": "Cannot cancel the order again"}]}
        self.jobs.append(order)
        self.made_order = True
        return {"orderCancelUserErrors": []}

    def _readdress(self, _, **given):
        order = self.orders[number(given["input"]["id"])]
        order.asked = order.asked | {"shippingAddress": given["input"]["shippingAddress"]}
        return {"userErrors": []}

    def _returnable(self, _, **given):
        order, items = self.orders[number(given["orderId"])], []
        for n, line in enumerate(order.lines):
            sent = {
                "id": n,
                "lineItem": {"variant": {"id": gid("ProductVariant", line.variant.id)}},
            }
            items.append({"quantity": line.quantity, "fulfillmentLineItem": sent})
        return {
            "nodes": [{"returnableFulfillmentLineItems": {"nodes": items}}] * len(order.parcels)
        }

    def _request_return(self, _, **given):
        made = {"name": "R1", "returnLineItems": {"nodes": given["input"]["returnLineItems"]}}
        self.returns.append((number(given["input"]["orderId"]), made))
        self.made_order = True
        return {"return": made, "userErrors": []}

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
            "displayFinancialStatus": "PARTIALLY_REFUNDED" if order.refunded else order.payment,
            "email": partial(self._personal, order.asked.get("email")),
            "shippingAddress": partial(self._personal, _address(order.asked)),
            "netPaymentSet": bag(
                ZERO if order.cancelled else sum(each.paid for each in order.lines)
            ),
            "returns": {"nodes": [each for owner, each in self.returns if owner == order.id]},
            "displayFulfillmentStatus": "FULFILLED" if order.parcels else "UNFULFILLED",
            "customer": order.customer and {"id": gid("Customer", order.customer)},
            "totalPriceSet": bag(sum(each.paid for each in order.lines) + order.shipping),
            "totalShippingPriceSet": bag(order.shipping),
            "totalRefundedSet": bag(order.refunded),
            "fulfillments": order.parcels,
            "lineItems": partial(connection, order.lines, line),
        }

    def _subscribe(self, _, topic, **given):
        if topic.startswith("ORDERS") and not self.protected_data:
            return refusal(
                "This app is not approved to subscribe to topics with protected customer data."
            )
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
        for coupon in (self.coupons[code.lower()] for code in asked.get("discountCodes", ())):
            for line in lines if not coupon.limit or coupon.used < coupon.limit else ():
                off = (
                    line.paid * coupon.amount / 100
                    if coupon.percent
                    else coupon.amount / len(lines)
                )
                line.paid -= off.quantize(ZERO, ROUND_DOWN)
        lines[0].paid -= Decimal(str(asked.get("appliedDiscount", {"value": 0})["value"]))
        draft = Thing(id=next(self.ids), status="OPEN", lines=lines, asked=asked, made=self.clock())
        fee = asked["shippingLine"]["priceWithCurrency"]["amount"] if "shippingLine" in asked else 0
        buyer = asked.get("purchasingEntity")
        vars(draft).update(shipping=Decimal(fee), tags=asked["tags"], order=None)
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
            "order": draft.order and {"id": gid("Order", draft.order.id)},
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


def _since(query, paging):
    if query is None:
        return None
    assert paging["sortKey"] == "UPDATED_AT", "sorted by another field, a search can time out"
    return datetime.fromisoformat(query.removeprefix("updated_at:>=").strip("'"))


def _denied(what):
    message = f"This app is not approved to access {what}. See protected-customer-data."
    return GraphQLError(message, extensions={"code": "ACCESS_DENIED"})


def _address(asked):
    address = asked.get("shippingAddress")
    return address and address | {"countryCodeV2": address["countryCode"]}


def _discount(coupon):
    value = {"__typename": "DiscountAmount", "appliesOnEachItem": False}
    value["amount"] = {"amount": str(coupon.amount)}
    if coupon.percent:
        value = {"__typename": "DiscountPercentage", "percentage": float(coupon.amount / 100)}
    least = {"__typename": "DiscountMinimumSubtotal"}
    least["greaterThanOrEqualToSubtotal"] = {"amount": str(coupon.least)}
    gets = {"value": value, "items": {"__typename": "AllDiscountItems"}}
    discount = {
        "__typename": "DiscountCodeBasic",
        "title": coupon.code,
        "codes": {"nodes": [{"code": coupon.code}]},
        "startsAt": "2020-01-01T00:00:00Z",
        "usageLimit": coupon.limit,
        "asyncUsageCount": coupon.used,
        "appliesOncePerCustomer": False,
        "combinesWith": {"orderDiscounts": True, "productDiscounts": True},
        "context": {"__typename": "DiscountBuyerSelectionAll"},
        "minimumRequirement": least if coupon.least else None,
        "customerGets": gets | {"appliesOnOneTimePurchase": True},
    }
    return {"discount": discount | coupon.more}


def _zone(zone):
    def method(fee, *conditions):
        price = {"__typename": "DeliveryRateDefinition"}
        price["price"] = {"amount": fee, "currencyCode": "USD"}
        provider = price if fee else {"__typename": "DeliveryParticipant"}
        return {"active": True, "rateProvider": provider, "methodConditions": conditions}

    methods, countries = [method(zone.fee)], []
    if zone.free_from:
        condition = {"field": "TOTAL_PRICE", "operator": "GREATER_THAN_OR_EQUAL_TO"}
        condition["conditionCriteria"] = {"__typename": "MoneyV2", "amount": str(zone.free_from)}
        methods.append(method("0.0", condition))
    for country, _, state in (place.partition(":") for place in zone.places or [""]):
        provinces = [{"code": state, "name": state}] if state else []
        countries.append({"code": {"countryCode": country or None}, "provinces": provinces})
    shown = {"name": zone.name, "countries": countries}
    return {"zone": shown, "methodDefinitions": partial(connection, methods, dict)}
