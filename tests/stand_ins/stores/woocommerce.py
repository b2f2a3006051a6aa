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
STATES = {
    "US": {"AK": "Alaska", "CA": "California", "CO": "Colorado", "TX": "Texas"},
    "CA": {"ON": "Ontario"},
    "DE": {"DE-BY": "Bavaria"},
    "CN": {"CN29": "Xinjiang / 新疆", "CN12": "Zhejiang / 浙江"},
}
NO_ADDRESS = dict.fromkeys(("country", "state", "city", "postcode", "email", "phone"), "")


def gmt(moment):
    return moment and f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}"


def error(status, code, message):
    return status, {}, {"code": code, "message": message, "data": {"status": status}}


def paged(things, query):
    size, page = int(query.get("per_page", 10)), int(query.get("page", 1))
    assert size <= 100
    shown = things[(page - 1) * size : page * size]
    if "_fields" in query:
        shown = [
            {k: v for k, v in each.items() if k in query["_fields"].split(",")} for each in shown
        ]
    return 200, {"X-WP-Total": len(things), "X-WP-TotalPages": ceil(len(things) / size)}, shown


class WooCommerce(StandInStore):
    name = "woocommerce"

    def __init__(self, clock):
        super().__init__(clock)
        self.options = {"currency": "USD", "calc_taxes": "yes", "price_num_decimals": "2"}
        self.options["default_country"] = "US:CA"
        self.categories = {1: ("Gear", 0)}
        self.taxed_state = None  # if set, tax is due only on orders with exactly this code
        self.rejected_emails, self.can_refund = set(), True
        self.carts = {}

    # What the merchant and shoppers do in the store.

    def payable(self):
        return [order for order in self.orders.values() if order.status == "pending"]

    def pay(self, order):
        self.take_stock(order.lines)
        return self._touch(order, status="processing", paid_at=self.clock())

    def accept_unpaid(self, order):
        """Cash on delivery."""
        self.take_stock(order.lines)
        return self._touch(order, status="processing")

    def bin(self, order):
        vars(order).update(status="trash", updated=self.clock())
        self._announce("order.deleted", {"id": order.id})

    def delete(self, order):
        self.bin(order)
        del self.orders[order.id]

    def sell(self, product, quantity=1, customer=None, codes=()):
        variant = product.variants[0]
        item = {"product_id": product.id, "variation_id": variant.size and variant.id}
        item |= {"quantity": quantity, "total": Decimal(variant.price) * quantity}
        order = self._create({"line_items": [item], "customer_id": customer or 0})
        order.codes = [code.lower() for code in codes]
        self.count_uses(codes)
        return self.pay(order)

    def ship(self, order):
        self._touch(order, status="completed", completed_at=self.clock())

    def refund(self, order, units, amount):
        item = self._line(order.lines[-1], order) | {"quantity": -units}
        item["meta_data"] = [{"key": "_refunded_item_id", "value": str(item["id"])}]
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
        query = dict(parse_qsl(address.query))
        if address.path == "/wp-json/wp/v2/pages":
            return paged([each for each in self._pages() if _included(each, query)], query)
        if address.path.startswith("/wp-json/wc/store/v1/cart"):
            assert "Authorization" not in request.headers
            return self._cart(address.path.rpartition("/")[2], request)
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
            return (
                self._read_settings(path, query)
                or self._read_orders(path, query)
                or self._read(path, query)
            )
        return self._write(request.method, path, json.loads(request.body))

    def page(self, path):
        return "<h1>Payment</h1>"

    def _read_settings(self, path, query):
        match path:
            case ["settings", _]:
                values = self.options | {"prices_include_tax": "yes" if self.tax_included else "no"}
                values["tax_display_cart"] = "incl" if self.tax_included else "excl"
                if self.countries:
                    values |= {"allowed_countries": "specific"}
                    values |= {"specific_allowed_countries": self.countries}
                return 200, {}, [{"id": f"woocommerce_{k}", "value": v} for k, v in values.items()]
            case ["data", "countries"]:
                states = {
                    c: [{"code": k, "name": v} for k, v in s.items()] for c, s in STATES.items()
                }
                return 200, {}, [{"code": code, "states": each} for code, each in states.items()]
            case ["products", "categories"]:
                terms = self.categories.items()
                return paged(
                    [{"id": k, "name": name, "parent": up} for k, (name, up) in terms], query
                )
            case ["products", "attributes", _, "terms"]:
                return paged([{"name": "Extra Large", "slug": "extra-large"}], query)
            case ["coupons"]:
                return paged([*map(_coupon, self.coupons.values())], query)
            case ["shipping", "zones"]:
                zones = enumerate(["Elsewhere", *(each.name for each in self.zones)])
                return 200, {}, [{"id": n, "name": name, "order": 0} for n, name in zones]
            case ["shipping", "zones", n, "locations"]:
                return 200, {}, [*map(_location, self.zones[n - 1].places)]
            case ["shipping", "zones", n, "methods"]:
                return 200, {}, _methods(self.zones[n - 1]) if n else []
        return None

    def _read_orders(self, path, query):
        match path:
            case ["payment_gateways", _]:
                return 200, {}, {"method_supports": ["products", *["refunds"] * self.can_refund]}
            case ["orders", known, "notes"]:
                return 200, {}, [note for order, note in self.returns if order == known]
            case ["orders"]:
                return paged(
                    [self._order(o) for o in self.orders.values() if _fits(o, query)], query
                )
            case ["orders", known] if known in self.orders:
                return 200, {}, self._order(self.orders[known])
            case ["orders", known, "refunds"]:
                return paged(self.orders[known].refunds, query)
        return None

    def _read(self, path, query):
        match path:
            case ["webhooks"]:
                return paged([hook | {"secret": None} for hook in self.webhooks.values()], query)
            case ["products"]:
                since = query.get("modified_after", "")
                changed = (p for p in self.products.values() if gmt(self.modified(p)) > since)
                return paged([*map(self._product, changed)], query)
            case ["products", known] if known in self.products:
                return 200, {}, self._product(self.products[known])
            case ["products", known, "variations"]:
                product = self.products[known]
                return paged([self._variation(product, v) for v in product.variants], query)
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
                if body.get("billing", {}).get("email") in self.rejected_emails:
                    invalid = {
                        "code": "rest_invalid_param",
                        "message": "Invalid parameter(s): billing",
                    }
                    return 400, {}, invalid | {"data": {"params": {"billing": "Invalid email."}}}
                self.made_order = True
                return 201, {}, self._order(self._create(body))
            case "PUT", ["orders", known]:
                return self._edit(self.orders[known], body)
            case "POST", ["orders", known, "notes"]:
                self.returns.append((known, body))
                self.made_order = True
                return 201, {}, body
            case "POST", ["orders", known, "refunds"]:
                self.refunded.append(Decimal(body["amount"]))
                refund, self.made_order = {"total": f"-{body['amount']}", "line_items": []}, True
                self._touch(self.orders[known], status="refunded", refunds=[refund])
                return 201, {}, refund
        return error(404, "rest_no_route", "No route was found.")

    def _edit(self, order, body):
        for code in (each["code"] for each in body.get("coupon_lines", ())):
            coupon = self.coupons.get(code)
            if coupon is None or (coupon.limit and coupon.used >= coupon.limit):
                return error(400, "woocommerce_rest_invalid_coupon", "Coupon limit reached.")
            order.codes = [code]
            self.count_uses(order.codes)
            for line in order.lines:  # each starts again from its subtotal
                line.net = line.full * (1 - coupon.amount / 100 * coupon.percent)
            order.lines[0].net -= 0 if coupon.percent else coupon.amount
        for edit in body.get("line_items", ()):
            [line] = (each for each in order.lines if each.id == edit["id"])
            line.net, line.full = Decimal(edit["total"]) + self.surcharge, Decimal(edit["subtotal"])
        for edit in body.get("shipping_lines", ()):
            order.fee = Decimal(edit["total"])
        order.asked["shipping"] = order.asked.get("shipping", {}) | body.get("shipping", {})
        order.asked["meta_data"] = [*body.get("meta_data", ()), *order.asked.get("meta_data", ())]
        if body.get("status") == "cancelled":
            self.count_uses(order.codes, -1)
        return 200, {}, self._order(self._touch(order, status=body.get("status", order.status)))

    def _cart(self, action, request):
        if action == "cart":
            self.carts[token := f"cart-{len(self.carts)}"] = []
            return 200, {"Cart-Token": token}, {}
        asked, lines = json.loads(request.body), self.carts[request.headers["Cart-Token"]]
        if action == "add-item":
            product = self.products.get(asked["id"])
            if not (variant := product.variants[0] if product else self.variant(asked["id"])[1]):
                return error(400, "woocommerce_rest_cart_invalid_product", "No such product.")
            lines.append([Decimal(variant.price)] * asked["quantity"])
        if action != "update-customer":
            return 200, {}, {}
        country, state = (asked["shipping_address"][each] for each in ("country", "state"))
        holding = (
            z for z in self.zones if not z.places or {country, f"{country}:{state}"} & {*z.places}
        )
        rates, items = [], [price for line in lines for price in line]
        if zone := next(holding, None):
            fee = Decimal(zone.fee) if zone.fee else Decimal(2 * len(items))
            fee *= not (zone.free_from and sum(items) >= zone.free_from)
            rate = {"name": zone.name, "method_id": "flat_rate", "instance_id": 3}
            rate |= {"price": int(fee * 100), "taxes": int(fee * self.tax_rate)}
            rates.append(rate | {"currency_minor_unit": 2})
        cart = {"needs_shipping": bool(self.zones), "shipping_rates": [{"shipping_rates": rates}]}
        rate = self.tax_rate * (self.taxed_state in (None, state))
        nets = (100 * sum(each) / (1 + Decimal(self.tax_rate) / 100) for each in lines)
        totals = (
            {"line_total": round(net * (100 + rate) / 100), "line_total_tax": 0} for net in nets
        )
        return 200, {}, cart | {"items": [{"totals": each} for each in totals]}

    def _pages(self):
        for n, (title, html) in enumerate(self.pages.items()):
            page = {"id": n, "slug": f"page-{n}", "link": f"{self.url}/page-{n}"}
            yield page | {"title": {"rendered": title}, "content": {"rendered": html}}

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
            line.full, line.meta = (
                Decimal(item.get("subtotal", item["total"])),
                item.get("meta_data", []),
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

    def _rounded(self, amount, rounding=ROUND_HALF_UP):
        return amount.quantize(Decimal(10) ** -int(self.options["price_num_decimals"]), rounding)

    def _rate(self, order):
        state = order.asked.get("shipping", {}).get("state")
        due = self.options["calc_taxes"] == "yes" and self.taxed_state in (None, state)
        return self.tax_rate * due

    def _taxed(self, net, order):
        """Tax goes on top of whatever the API is given. Each figure is rounded by itself."""
        rounding = ROUND_HALF_DOWN if self.tax_included else ROUND_HALF_UP
        tax = (net * self._rate(order) / 100).quantize(Decimal("0.000001"))
        return self._rounded(net), self._rounded(tax, rounding)

    def _priced(self, net, order):
        total, tax = self._taxed(net, order)
        taxes = [{"id": 1, "total": str(tax)}] if self._rate(order) else []
        return {"total": str(total), "total_tax": str(tax), "taxes": taxes}

    def _line(self, line, order):
        ids = {"id": line.id, "product_id": line.product.id, "meta_data": line.meta}
        ids["variation_id"] = line.variant.id if line.variant.size else 0
        return ids | {"quantity": line.quantity} | self._priced(line.net, order)

    def _order(self, order):
        for line in order.lines:
            total, tax = self._taxed(line.net, order)
            line.paid = total + tax * self.tax_included
        fee, fee_tax = self._taxed(order.fee, order)
        order.shipping = fee + fee_tax * self.tax_included
        parts = [(fee, fee_tax), *(self._taxed(line.net, order) for line in order.lines)]
        order.total, order.tax = sum(map(sum, parts)), sum(tax for _, tax in parts)
        if self.options.get("tax_round_at_subtotal") == "yes":  # but shipping is still rounded
            goods = sum(line.net for line in order.lines)
            tax = ((goods + order.fee) * self._rate(order) / 100).quantize(Decimal("0.000001"))
            order.total, order.tax = self._rounded(goods + fee + tax), self._rounded(tax)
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
            "total": str(order.total),
            "total_tax": str(order.tax),
            "shipping_total": str(fee),
            "shipping_tax": str(fee_tax),
            "line_items": [self._line(line, order) for line in order.lines],
            "shipping_lines": [{"id": 1} | self._priced(order.fee, order)] * shipped,
            "tax_lines": [rate] if self._rate(order) else [],
            "coupon_lines": [{"code": code} for code in order.codes],
            "refunds": [{"total": each["total"]} for each in order.refunds],
            "meta_data": order.asked.get("meta_data", []),
            "payment_url": order.payment_url,
            "payment_method": "card",
            "billing": NO_ADDRESS | order.asked.get("billing", {}),
            "shipping": NO_ADDRESS | order.asked.get("shipping", {}),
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
            "virtual": variant.virtual,
        }

    def _variation(self, product, variant):
        shown = {"id": variant.id, "type": "variation", "parent_id": product.id}
        shown |= {"status": "publish", "attributes": [{"name": "Size", "option": variant.size}]}
        shown["attributes"] = getattr(variant, "attributes", shown["attributes"])
        return shown | self._figures(variant)

    def _product(self, product):
        variable = product.variants[0].size is not None
        return (
            self._figures(product.variants[0])
            | {
                "id": product.id,
                "name": product.title,
                "type": "variable" if variable else "simple",
                "status": "publish" if product.live else "draft",
                "catalog_visibility": "visible",
                "permalink": f"{self.url}/product/{product.id}",
                "short_description": "<p>Light &amp; warm.</p>",
                "description": "<p>Packs small.</p>",
                "categories": [{"id": 1, "name": self.categories[1][0]}],
                "tags": [{"name": tag} for tag in product.tags],
                "images": [],
                "attributes": [
                    {"name": "Fabric", "options": ["Wool"], "visible": True, "variation": False}
                ],
            }
            | product.more
        )


def _fits(order, query):
    return (
        (order.status == "trash") == (query.get("status") == "trash")
        and gmt(order.created) > query.get("after", "")
        and gmt(order.updated) > query.get("modified_after", "")
        and query.get("product") in (None, *(str(line.product.id) for line in order.lines))
    )


def _included(page, query):
    return "include" not in query or str(page["id"]) in query["include"].split(",")


def _coupon(coupon):
    lists = ("product_ids", "product_categories", "email_restrictions")
    lists += ("excluded_product_ids", "excluded_product_categories")
    unset = ("date_expires_gmt", "usage_limit_per_user", "limit_usage_to_x_items")
    return (
        dict.fromkeys(lists, ())
        | dict.fromkeys(unset)
        | {
            "code": coupon.code.lower(),
            "status": "publish",
            "discount_type": "percent" if coupon.percent else "fixed_cart",
            "amount": str(coupon.amount),
            "minimum_amount": str(coupon.least),
            "maximum_amount": "0.00",
            "usage_limit": coupon.limit,
            "usage_count": coupon.used,
            "exclude_sale_items": False,
            "free_shipping": False,
        }
        | coupon.more
    )


def _location(place):
    kind = "state" if ":" in place else "country" if place.isalpha() else "postcode"
    return {"code": place, "type": kind}


def _methods(zone):
    methods = {"flat_rate": {"cost": zone.fee or "2 * [qty]", "tax_status": "taxable"}}
    if zone.free_from:
        free = {"requires": "min_amount", "min_amount": zone.free_from, "ignore_discounts": "no"}
        methods["free_shipping"] = free
    return [
        {"method_id": name, "enabled": True, "settings": {k: {"value": v} for k, v in told.items()}}
        for name, told in methods.items()
    ]
