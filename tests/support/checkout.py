"""A small shop with its ledger and orders, and quotes made by hand, as one worker holds them."""

from dataclasses import replace
from datetime import timedelta

from blackboard.changes import Changes
from blackboard.keys import new_id
from coordinator.effects import EffectRunner
from coordinator.listeners import Listeners
from shop.keys.keyring import Keyring
from shop.ledger import Ledger
from shop.live import LiveShop
from shop.model.catalog import Product, Variant
from shop.model.profile import Profile
from shop.model.promotions import Discount, Offer, Promotions, PurchaseLimitRule, Scope
from shop.model.quote import AppliedOffer, Issued, Quote, QuoteLine, quote_key
from shop.model.shop import Shop
from shop.orders import Orders, Report
from shop.orders.order import ALL_ORDERS, order_key
from shop.quote_controls import QuoteControls

LIFETIME = timedelta(minutes=15)

KETTLE = Product("kettle", "Kettle", (Variant("white", 15000, stock=5), Variant("red", 16000)))
MUG = Product("mug", "Mug", (Variant("plain", 6000, stock=1),))
FOLDER = Shop(
    profile=Profile(id="corner-shop", name="Corner Shop", currency="CNY"),
    products={"kettle": KETTLE, "mug": MUG},
    promotions=Promotions(
        offers=(
            Offer(id="hello", name="Hello", rule=Discount(kind="off"), code="HELLO5", per_buyer=1),
            Offer(
                id="two",
                name="Two",
                rule=PurchaseLimitRule(units=2),
                scope=Scope(products=("mug",)),
            ),
        )
    ),
)


def with_variant(shop, product_id, variant_id, **news):
    product = shop.products[product_id]
    variants = tuple(replace(v, **news) if v.id == variant_id else v for v in product.variants)
    return with_product(shop, replace(product, variants=variants))


def with_product(shop, product):
    return shop.model_copy(update={"products": shop.products | {product.id: product}})


async def everything_in(store):
    return {(item.key, item.kind): item.rows async for item in store.scan()}


class Till:
    def __init__(self, store, data, clock):
        self.store, self.clock = store, clock
        self.keys = Keyring(data, clock, LIFETIME)
        self.shops = LiveShop(store)
        self.ledger = Ledger(store, self.keys.pseudonym)
        self.brakes = QuoteControls(store, clock, LIFETIME)
        self.orders = Orders(store, self.shops, self.ledger, self.keys, clock)
        self.background = EffectRunner(store, clock, {"lapse": self.orders.lapse_due})
        Listeners(self.background, "order")

    async def quote(self, *lines, **terms):
        """Each line is (product, variant, quantity, paid)."""
        lines = [
            QuoteLine(
                id=f"{product}/{variant}",
                product_id=product,
                variant_id=variant,
                quantity=quantity,
                unit_price=paid,
                base=paid,
                paid=paid,
            )
            for product, variant, quantity, paid in lines or [("kettle", "white", 1, 15000)]
        ]
        quote_id, expiry = new_id(), self.clock() + LIFETIME
        quote = Quote(
            id=quote_id,
            currency="CNY",
            total=sum(line.paid for line in lines),
            lines=lines,
            applied=[
                AppliedOffer(id=each, discount=1, shares={}) for each in terms.pop("offers", ())
            ],
            gifts=terms.pop("gifts", ()),
            expires_at=expiry,
            token=self.keys.sign({"id": quote_id, "exp": int(expiry.timestamp())}),
        )
        changes = Changes(quote_key(quote_id).tag)
        issued = Issued(quote=quote, issued_at=self.clock(), **terms)
        changes.put(quote_key(quote_id), issued.model_dump_json())
        await self.store.commit(changes)
        return quote

    async def sell(self, order_id, *lines, **terms):
        return await self.orders.redeem(order_id, (await self.quote(*lines, **terms)).token)

    async def report(self, order_id, status, **news):
        return await self.orders.update(order_id, Report(status=status, **news))

    async def put(self, order):
        """Stores an order with no timer and no index but that of all orders."""
        changes = Changes(ALL_ORDERS.tag)
        changes.put(order_key(order.id), order.model_dump_json(exclude_defaults=True))
        changes.index(ALL_ORDERS, order.id, 0)
        await self.store.commit(changes)

    async def wait(self, **time):
        self.clock.advance(**time)
        await self.background.drain()

    async def balances(self, buyer_id=None, quote_id=None):
        shop = await self.shops.fresh()
        return await self.ledger.read(shop, shop.products, ["hello"], buyer_id, quote_id)

    async def stock(self, product_id="kettle", variant_id="white"):
        return (await self.balances()).stock(product_id, variant_id)

    async def price(self, product_id="kettle", variant_id="white"):
        return (await self.shops.fresh()).products[product_id].variant(variant_id).price
