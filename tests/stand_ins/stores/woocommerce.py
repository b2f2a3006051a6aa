"""A stand-in for a WooCommerce store."""

import hmac
import json
from base64 import b64encode
from datetime import UTC
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from math import ceil
from urllib.parse import parse_qsl, urlsplit

from tests.stand_ins.stores.store import KEY, SECRET, ZERO, StandInStore, Thing, signed

BASIC = "Basic " + b64encode(f"{KEY}:{SECRET}".encode()).decode()


def gmt(moment):
    return moment and f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def error(status, code, message):
    return status, {}, {"code": code, "message": message, "data": {"status": status}}


def paged(things, query):
    size, page = int(query.get("per_page", 10)), int(query.get("page", 1))
    assert size <= 100
    shown = things[(page - 1) * size : page * size]
    if "_fields" in query:
        shown = [{name: each[name] for name in query["_fields"].split(",")} for each in shown]
    return 200, {"X-WP-TotalPages": str(ceil(len(things) / size))}, shown


class WooCommerce(StandInStore):
    name = "woocommerce"

    # What the merchant and shoppers do in the store.

    def payable(self):
        return [order for order in self.orders.values() if order.status == "pending"]

    def pay(self, order):
        self.take_stock(order.lines)
        return self._touch(order, status="processing", paid_at=self.clock())

    def sell(self, product, quantity=1, customer=None, codes=()):
        variant = product.variants[0]
        item = {"product_id": product.id, "variation_id": variant.size and variant.id}
        item |= {"quantity": quantity, "total": Decimal(variant.price) * quantity}
        order = self._create({"line_items": [item], "customer_id": customer or 0})
        order.codes = [code.lower() for code in codes]
        return self.pay(order)

    def ship(self, order):
        self._touch(order, status="completed", completed_at=self.clock())

    def refund(self, order, units, amount):
        item = self._line(order.lines[-1]) | {"quantity": -units}
        self._touch(order, refunds=[*order.refunds, {"total": f"-{amount}", "line_items": [item]}])

    def cancel(self, order):
        self.take_stock(order.lines, -1)
        self._touch(order, status="cancelled")

    def _touch(self, order, **news):
        vars(order).update(news, updated=self.clock())
        self._announce("order.updated", self._order(order))
        return order

    def announce(self, product):
        if product.id in self.products:
            self._announce("product.updated", self._product(product))
        else:
            self._announce("product.deleted", {"id": product.id})

    def announce_stock(self, product, variant):
        shown = self._variation(product, variant) if variant.size else self._product(product)
        self._announce("product.updated", shown)

    def _announce(self, topic, payload):
        for hook in self.webhooks.values():
            if hook["topic"] == topic and hook["status"] == "active":
                body = json.dumps(payload)
                headers = {"X-WC-Webhook-Signature": signed(hook["secret"], body.encode())}
                self.outbox.append((headers | {"X-WC-Webhook-Topic": topic}, body))

    def lose_webhooks(self):
        for hook in self.webhooks.values():
            hook["status"] = "disabled"

    def vouch(self, customer, tags=(), secret=SECRET):
        """The path and body of the widget's request, with what the WordPress snippet printed."""
        key = hmac.digest(secret.encode(), b"identity", "sha256").hex()
        text = f"{customer}:{int(self.clock().timestamp()) + 43200}:{','.join(tags)}"
        signature = hmac.digest(key.encode(), text.encode(), "sha256").hex()
        return "/bridge/session", {"identity": f"{text}:{signature}"}

    # The API.

    def failing(self, how):
        if how == "throttle":
            return 429, {"Retry-After": "0"}, "Slow down"
        return 200, {}, {"code": "internal_error", "message": "A plugin failed."}

    def answer(self, request):
        address = urlsplit(request.path)
        if not address.path.startswith("/wp-json/wc/v3/"):
            return 200, {"Content-Type": "text/html"}, self.page(address.path)
        if request.headers["Authorization"] != BASIC:
            return error(401, "woocommerce_rest_cannot_view", "Sorry, you cannot list resources.")
        if request.method != "GET" and not self.can_write:
            return error(401, "woocommerce_rest_authentication_error", "No write permissions.")
        if failure := self.failure():
            return failure
        path = [int(p) if p.isdecimal() else p for p in address.path.split("/")[4:]]
        if request.method == "GET":
            return self._read(path, dict(parse_qsl(address.query)))
        return self._write(request.method, path, json.loads(request.body))

    def page(self, path):
        return "<h1>Payment</h1>"

    def _read(self, path, query):
        match path:
            case ["settings", "general"]:
                values = {"currency": "USD", "calc_taxes": "yes"}
                return 200, {}, [{"id": f"woocommerce_{k}", "value": v} for k, v in values.items()]
            case ["settings", "tax"]:
                value = "yes" if self.tax_included else "no"
                return 200, {}, [{"id": "woocommerce_prices_include_tax", "value": value}]
            case ["webhooks"]:
                return paged([hook | {"secret": None} for hook in self.webhooks.values()], query)
            case ["products"]:
                return paged([*map(self._product, self.products.values())], query)
            case ["products", known] if known in self.products:
                return 200, {}, self._product(self.products[known])
            case ["products", known, "variations"]:
                product = self.products[known]
                return paged([self._variation(product, v) for v in product.variants], query)
            case ["orders"]:
                return paged(
                    [self._order(o) for o in self.orders.values() if _fits(o, query)], query
                )
            case ["orders", known] if known in self.orders:
                return 200, {}, self._order(self.orders[known])
            case ["orders", known, "refunds"]:
                return paged(self.orders[known].refunds, query)
        return error(404, "woocommerce_rest_invalid_id", "Invalid ID.")

    def _write(self, method, path, body):
        match method, path:
            case "POST", ["orders", "batch"]:
                return 200, {}, {}
            case "POST", ["webhooks"]:
                hook = self.webhooks[made] = body | {"id": (made := next(self.ids))}
                self.outbox.append(({}, f"webhook_id={made}"))
                return 201, {}, hook
            case "PUT", ["webhooks", known]:
                self.webhooks[known] |= body
                return 200, {}, self.webhooks[known]
            case "POST", ["orders"]:
                if any(int(i["product_id"]) not in self.products for i in body["line_items"]):
                    return error(400, "woocommerce_rest_invalid_product", "Invalid product.")
                self.made_order = True
                return 201, {}, self._order(self._create(body))
            case "PUT", ["orders", known]:
                order = self.orders[known]
                for edit in body.get("line_items", ()):
                    [line] = (each for each in order.lines if each.id == edit["id"])
                    line.net = Decimal(edit["total"]) + self.surcharge
                for edit in body.get("shipping_lines", ()):
                    order.fee = Decimal(edit["total"])
                return (
                    200,
                    {},
                    self._order(self._touch(order, status=body.get("status", order.status))),
                )
        return error(404, "rest_no_route", "No route was found.")

    def _create(self, asked):
        lines = []
        for item in asked["line_items"]:
            product = self.products[int(item["product_id"])]
            chosen = item["variation_id"]
            variant = self.variant(int(chosen))[1] if chosen else product.variants[0]
            line = Thing(id=next(self.ids), product=product, variant=variant)
            vars(line).update(
                quantity=item["quantity"], net=Decimal(item["total"]) + self.surcharge
            )
            lines.append(line)
        order = Thing(id=next(self.ids), status="pending", lines=lines, asked=asked, codes=[])
        fees = [Decimal(each["total"]) for each in asked.get("shipping_lines", ())]
        vars(order).update(fee=sum(fees, ZERO), refunds=[], paid_at=None, completed_at=None)
        vars(order).update(created=self.clock(), updated=self.clock(), number=f"#{order.id}")
        vars(order).update(customer=asked["customer_id"] or None)
        order.payment_url = f"{self.url}/checkout/order-pay/{order.id}/?pay_for_order=true&key=k"
        self.orders[order.id] = order
        self._announce("order.created", self._order(order))
        return order

    def _taxed(self, net):
        """Tax goes on top of whatever the API is given. Each figure is rounded by itself."""
        rounding = ROUND_HALF_DOWN if self.tax_included else ROUND_HALF_UP
        tax = (net * self.tax_rate / 100).quantize(Decimal("0.000001")).quantize(ZERO, rounding)
        return net.quantize(ZERO, ROUND_HALF_UP), tax

    def _priced(self, net):
        total, tax = self._taxed(net)
        taxes = [{"id": 1, "total": str(tax)}] if self.tax_rate else []
        return {"total": str(total), "total_tax": str(tax), "taxes": taxes}

    def _line(self, line):
        ids = {"id": line.id, "product_id": line.product.id}
        ids["variation_id"] = line.variant.id if line.variant.size else 0
        return ids | {"quantity": line.quantity} | self._priced(line.net)

    def _order(self, order):
        for line in order.lines:
            total, tax = self._taxed(line.net)
            line.paid = total + tax * self.tax_included
        fee, fee_tax = self._taxed(order.fee)
        order.shipping = fee + fee_tax * self.tax_included
        parts = [(fee, fee_tax), *(self._taxed(line.net) for line in order.lines)]
        rate = {"rate_id": 1, "rate_percent": self.tax_rate, "compound": False}
        shipped = "shipping_lines" in order.asked
        return {
            "id": order.id,
            "number": str(order.id),
            "status": order.status,
            "currency": "USD",
            "prices_include_tax": self.tax_included,
            "date_created_gmt": gmt(order.created),
            "date_modified_gmt": gmt(order.updated),
            "date_paid_gmt": gmt(order.paid_at),
            "date_completed_gmt": gmt(order.completed_at),
            "customer_id": order.customer or 0,
            "total": str(sum(map(sum, parts))),
            "total_tax": str(sum(tax for _, tax in parts)),
            "shipping_total": str(fee),
            "shipping_tax": str(fee_tax),
            "line_items": [*map(self._line, order.lines)],
            "shipping_lines": [{"id": 1} | self._priced(order.fee)] * shipped,
            "tax_lines": [rate] if self.tax_rate else [],
            "coupon_lines": [{"code": code} for code in order.codes],
            "refunds": [{"total": each["total"]} for each in order.refunds],
            "meta_data": order.asked.get("meta_data", []),
            "payment_url": order.payment_url,
        }

    def _figures(self, variant):
        return {
            "sku": f"SKU{variant.id}",
            "regular_price": variant.was or variant.price,
            "sale_price": variant.price if variant.was else "",
            "date_on_sale_from_gmt": None,
            "date_on_sale_to_gmt": variant.was and "2098-12-31T23:59:59",
            "manage_stock": True,
            "stock_quantity": variant.stock,
            "stock_status": "instock" if variant.stock > 0 else "outofstock",
            "backorders": "no",
        }

    def _variation(self, product, variant):
        shown = {"id": variant.id, "type": "variation", "parent_id": product.id}
        shown |= {"status": "publish", "attributes": [{"name": "Size", "option": variant.size}]}
        return shown | self._figures(variant)

    def _product(self, product):
        variable = product.variants[0].size is not None
        return self._figures(product.variants[0]) | {
            "id": product.id,
            "name": product.title,
            "type": "variable" if variable else "simple",
            "status": "publish" if product.live else "draft",
            "catalog_visibility": "visible",
            "permalink": f"{self.url}/product/{product.id}",
            "short_description": "<p>Light &amp; warm.</p>",
            "description": "<p>Packs small.</p>",
            "categories": [{"name": "Gear"}],
            "tags": [{"name": tag} for tag in product.tags],
            "images": [],
            "attributes": [
                {"name": "Fabric", "options": ["Wool"], "visible": True, "variation": False}
            ],
        }


def _fits(order, query):
    return (
        gmt(order.created) > query.get("after", "")
        and gmt(order.updated) > query.get("modified_after", "")
        and query.get("product") in (None, *(str(line.product.id) for line in order.lines))
    )
