"""What the stand-ins for both platforms share: a server on loopback, and its faults.

WooCommerce's behaves as version 10.0.2 was seen to. Shopify's is written from its reference alone.
"""

import hmac
import json
import threading
from base64 import b64encode
from contextlib import contextmanager, suppress
from decimal import Decimal
from http.server import BaseHTTPRequestHandler
from itertools import count
from types import SimpleNamespace as Thing

from tests.support.programs import http_server

KEY, SECRET = "key-for-tests", "secret-for-tests"
ZERO = Decimal("0.00")


def signed(secret, body):
    return b64encode(hmac.digest(secret.encode(), body, "sha256")).decode()


class StandInStore:
    def __init__(self, clock):
        self.clock = clock
        self.ids = count(1001)
        self.products, self.orders, self.webhooks = {}, {}, {}
        self.outbox = []  # webhooks as (headers, body), for a test to deliver or to lose
        self.requests = []
        self.tax_rate, self.tax_included = 0, False
        self.countries = None  # to which it sells; None is all
        self.coupons, self.zones, self.pages = {}, [], {}
        self.returns, self.refunded = [], []
        self.can_write = True
        self.surcharge = ZERO  # on each line, as a pricing plugin might add
        self.failures = []  # the next answers: "throttle", "in a 200", "page" or a status
        self.down = False
        self.before_replying = None  # called once an order is made; a true result loses the reply
        self.lock = threading.Lock()

    def add(self, title, *prices, stock=50, was=None, tags=(), virtual=False):
        """A product with a variant for each price."""
        product = Thing(id=next(self.ids), title=title, tags=list(tags), live=True, variants=[])
        for size, price in enumerate(prices, 1):
            name = f"S{size}" if len(prices) > 1 else None
            variant = Thing(id=next(self.ids), size=name, price=price, was=was, stock=stock)
            variant.virtual = virtual
            product.variants.append(variant)
        self.products[product.id] = product
        vars(product).update(more={}, seen=None)
        self.modified(product)
        return product

    def modified(self, product):
        """When it was last saved. A test changes one without saying so, so this is when noticed."""
        state = repr((product.title, product.live, product.variants, product.more))
        if product.seen is None or product.seen[0] != state:
            product.seen = state, self.clock()
        return product.seen[1]

    def coupon(self, code, amount, percent=False, limit=None, used=0, least=0, **more):
        coupon = Thing(id=next(self.ids), code=code, amount=Decimal(amount), percent=percent)
        vars(coupon).update(limit=limit, used=used, least=Decimal(least), more=more)
        self.coupons[code.lower()] = coupon
        return coupon

    def zone(self, name, places, fee, free_from=None):
        """Places are US or US:AK, and none is the rest of the world. A fee of None is by item."""
        self.zones.append(Thing(name=name, places=places, fee=fee, free_from=free_from))

    def count_uses(self, codes, by=1):
        for code in codes:
            if coupon := self.coupons.get(code.lower()):
                coupon.used += by

    def variant(self, variant_id):
        pairs = ((p, v) for p in self.products.values() for v in p.variants if v.id == variant_id)
        return next(pairs, (None, None))

    def take_stock(self, lines, sign=1):
        for line in lines:
            line.variant.stock -= sign * line.quantity
            self.announce_stock(line.product, line.variant)

    def settings(self):
        return {
            "bridge": self.name,
            "bridge_url": self.url,
            "bridge_key": KEY,
            "bridge_secret": SECRET,
            "public_url": "http://127.0.0.1",
        }

    def respond(self, request):
        with self.lock:
            self.requests.append(request)
            if self.down:
                return 503, {}, "Back soon"
            self.made_order = False
            answer, made = self.answer(request), self.made_order
        return None if made and self.before_replying and self.before_replying() else answer

    def failure(self):
        match failure := self.failures.pop(0) if self.failures else None:
            case "page":
                return 200, {}, "<html>Maintenance</html>"
            case int():
                return failure, {}, "Trouble"
        return failure and self.failing(failure)

    @contextmanager
    def serving(store):  # noqa: N805
        class Handler(BaseHTTPRequestHandler):
            def serve(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                request = Thing(
                    method=self.command, path=self.path, headers=self.headers, body=body
                )
                if (answer := store.respond(request)) is None:
                    return
                status, headers, content = answer
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    text = content if isinstance(content, str) else json.dumps(content)
                    self.wfile.write(text.encode())

            do_GET = do_POST = do_PUT = serve  # noqa: N815

            def log_message(self, *_):
                pass

        with http_server(Handler) as server:
            store.url = server.url
            yield store
