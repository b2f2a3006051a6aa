"""A shop folder that is connected to a stand-in store, and a worker that serves it."""

import re
from contextlib import chdir
from dataclasses import dataclass

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from integrations.stores.checkout import order_id_for
from shop.model.cart import Cart, CartLine
from shop.model.regions import destination_named
from tests.stand_ins.stores.shopify import Shopify
from tests.stand_ins.stores.store import KEY, SECRET
from tests.stand_ins.stores.woocommerce import WooCommerce
from tests.support.visitors import visitor

PROFILE = "id: trailhead\nname: Trailhead\ncurrency: USD\nlanguage: en\ntimezone: UTC\n"
PROMOTIONS = """\
promotions:
  - {id: ten, name: Autumn offer, offer: 满50减10}
  - {id: vip, name: Member rate, offer: 93折, buyers: [vip]}
  - {id: hello, name: Welcome code, offer: 立减7, code: HELLO7, per_buyer: 1}
"""
ADDRESS = {"first_name": "A", "last_name": "B", "email": "a@b.example", "address_1": "1 High St"}
ADDRESS |= {"city": "Denver", "state": "CO", "postcode": "80202", "country": "US"}

only_shopify = pytest.mark.parametrize("hosted", [Shopify], indirect=True)
only_woocommerce = pytest.mark.parametrize("hosted", [WooCommerce], indirect=True)


def stocked(store):
    store.coat = store.add("Trail coat", "98.00", "104.50", tags=["new"])
    store.socks = store.add("Wool socks", "19.99")
    store.lamp = store.add("Camp lamp", "33.33", was="40.00")
    return store


def make_folder(place, **files):
    (folder := place / "shop").mkdir()
    (folder / "catalog.csv").write_text("title,price\nSample,1\n")
    for name, text in {"shop": PROFILE, "promotions": PROMOTIONS, **files}.items():
        (folder / f"{name}.yaml").write_text(text, "utf-8")
    return folder


def connect(store, place, secret=SECRET, public_url="http://127.0.0.1", more=()):
    flags = ["--shop", "shop", "--store", store.url, "--public-url", public_url, *more]
    with chdir(place):
        return CliRunner().invoke(app, ["connect", store.name, *flags], input=f"{KEY}\n{secret}\n")


def state_of(page):
    return re.search(r'data-state="(\w+)"', page.text)[1]


@dataclass
class Connected:
    store: object
    services: object
    clock: object

    def __post_init__(self):
        self.web = visitor(self.services)

    def variant_id(self, product, variant):
        simple = self.store.name == "woocommerce" and not variant.size
        return getattr(variant, "variant_id", "default" if simple else str(variant.id))

    async def quote(self, *picks, buyer=None, codes=(), to=None):
        """Each pick is a product, a quantity and perhaps a variant."""
        lines = [
            CartLine(
                product_id=str(product.id),
                variant_id=self.variant_id(product, [*chosen, *product.variants][0]),
                quantity=quantity,
            )
            for product, quantity, *chosen in picks
        ]
        buyer = buyer and await self.services.buyers.get(buyer)
        cart = Cart(lines=tuple(lines), codes=codes, destination=to and destination_named(to))
        return await self.services.quoting.issue_now(cart, buyer, self.clock())

    async def confirm(self, quote, **address):
        path = f"/checkout/{quote.id}"
        return await self.web.post(path, data=ADDRESS | address, follow_redirects=True)

    async def accept(self, quote, **address):
        """Confirm, and confirm again if the page comes back with another total."""
        page = await self.confirm(quote, **address)
        if page.status_code == 200 and state_of(page) == "confirm":
            terms = re.search(r'name="terms" value="(.*?)"', page.text)[1]
            page = await self.confirm(quote, **address, terms=terms)
        return page

    async def order_of(self, quote):
        return await self.services.orders.get(order_id_for(quote.id))

    async def deliver(self, webhooks=None):
        if webhooks is None:
            webhooks, self.store.outbox = self.store.outbox, []
        for headers, body in webhooks:
            answer = await self.web.post("/bridge/webhook", headers=headers, content=body)
            assert answer.status_code == 200, answer.text
        await self.services.background.drain()

    async def later(self, **by):
        await self.services.background.drain()
        self.clock.advance(**by)
        await self.services.background.drain()

    async def reconcile(self):
        await self.services.bridge.reconciler.begin_if_due()
        await self.services.background.drain()

    async def stock(self, product):
        shop, product_id = await self.services.shops.fresh(), str(product.id)
        balances = await self.services.ledger.read(shop, [product_id], [], None)
        return [*balances.stocks[product_id].values()]
