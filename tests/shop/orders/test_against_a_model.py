"""Whatever happens to orders, in whatever order, the ledger agrees with a simple model."""

import asyncio
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from shop.model.quote import Gift, GiftItem, PurchaseLimit, Spend
from shop.orders import OrderRefused
from shop.orders.order import order_from, order_key
from tests.fuzz.effort import on_this_loop, tries
from tests.support.checkout import FOLDER, with_variant

COUPONS, UNITS_EACH = 2, 3
GOODS = {"kettle": "white", "mug": "plain"}  # kettles are sold, and either may be a gift
BUYERS = ("ann", "bob")
NEVER = datetime(2200, 1, 1, tzinfo=UTC)
serials = count()
picks = st.integers(0, 11)


@dataclass(eq=False)
class Sale:
    id: str
    token: str
    units: int
    coupon: bool
    buyer: str | None
    lapses: bool
    gift: str | None  # the product given with it
    state: str = "live"  # or cancelled, or lapsed
    returned: int = 0
    flagged: bool = False
    last_report: datetime | None = None
    sent: list = field(default_factory=list)

    def holds(self, product):
        return (self.units - self.returned) * (product == "kettle") + (self.gift == product)


class Model:
    """Stock is the merchant's last figure, less the units that orders have taken since."""

    def __init__(self):
        self.sales, self.figures, self.taken = [], {}, {}

    def stock(self, product):
        return self.figures[product] - sum(self.taken[product].values())

    def used(self):
        return sum(sale.coupon for sale in self.sales if sale.state == "live")

    def bought(self, buyer):
        return sum(s.units for s in self.sales if s.state == "live" and s.buyer == buyer)

    def has_room(self, sale):
        return (
            all(sale.holds(each) <= max(self.stock(each), 0) for each in GOODS)
            and (not sale.coupon or self.used() < COUPONS)
            and (not sale.buyer or self.bought(sale.buyer) + sale.units <= UNITS_EACH)
        )

    def take(self, sale):
        sale.flagged, sale.state = not self.has_room(sale), "live"
        for product, taken in self.taken.items():
            taken[sale] = taken.get(sale, 0) + sale.holds(product)

    def release(self, sale, state):
        for product, taken in self.taken.items():
            if sale.state == "live" and sale in taken:
                taken[sale] -= sale.holds(product)
            if taken.get(sale) == 0:
                del taken[sale]
        sale.state, sale.flagged, sale.lapses = state, False, False

    def report(self, sale, status, at, returned, now):
        """Whether the report is accepted."""
        latest = at is None or sale.last_report is None or at >= sale.last_report
        if status == "cancelled":
            if latest:
                self.release(sale, "cancelled")
        else:
            if sale.state == "cancelled" and latest and not (at and self.has_room(sale)):
                return False
            if sale.state != "live" and latest:
                self.take(sale)
            sale.lapses, sale.returned = False, max(sale.returned, returned)
        sale.last_report = max(filter(None, (sale.last_report, at or now)))
        return True


class Shopkeeping(RuleBasedStateMachine):
    def __init__(self, tills, run):
        super().__init__()
        (self.till, self.other_till), self.clock, self.run = tills, tills[0].clock, run
        self.model, self.prefix, self.folder = Model(), f"run{next(serials)}-", FOLDER

    def pick(self, place):
        return self.model.sales[place % len(self.model.sales)]

    def name(self, buyer):
        return buyer and self.prefix + buyer

    @initialize(kettles=st.integers(2, 6), mugs=st.integers(1, 2))
    def open_the_shop(self, kettles, mugs):
        self.run(self.till.shops.publish(self.folder))
        self.edit_stock("kettle", kettles, in_file=False)
        self.edit_stock("mug", mugs, in_file=False)
        self.redeem(2, coupon=True, buyer=None, pay_later=False, gift="mug")

    @rule(product=st.sampled_from([*GOODS]), figure=st.integers(0, 6), in_file=st.booleans())
    def edit_stock(self, product, figure, in_file):
        if in_file:
            for each in (99, figure):  # a file that keeps its figure gives no new one
                self.folder = with_variant(self.folder, product, GOODS[product], stock=each)
                self.run(self.till.shops.publish(self.folder))
        else:
            self.run(self.till.shops.patch_product(product, GOODS[product], stock=figure))
        self.model.figures[product], self.model.taken[product] = figure, {}

    @rule(
        units=st.integers(1, 2),
        coupon=st.booleans(),
        buyer=st.sampled_from([None, *BUYERS]),
        pay_later=st.sampled_from([False, False, True]),
        gift=st.sampled_from([None, *GOODS]),
    )
    def redeem(self, units, coupon, buyer, pay_later, gift):
        item = gift and GiftItem(product_id=gift, variant_id=GOODS[gift], quantity=1)
        terms = {
            "gifts": [Gift(promotion_id="gift", name=gift, quantity=1, item=item)] if gift else [],
            "spends": [Spend(promotion_id=self.prefix, total=COUPONS)] * coupon,
            "purchase_limits": [PurchaseLimit(product_id="kettle", per_buyer=UNITS_EACH)],
        }
        quote = self.run(self.till.quote(("kettle", "white", units, 1000), **terms))
        sale = Sale(f"A{next(serials)}", quote.token, units, coupon, buyer, not pay_later, gift)
        call = self.till.orders.redeem(sale.id, sale.token, self.name(buyer), pay_later=pay_later)
        if self.model.has_room(sale):
            self.run(call)
            self.model.take(sale)
            self.model.sales.append(sale)
        else:
            with pytest.raises(OrderRefused):
                self.run(call)

    @rule(place=picks, buyer=st.sampled_from(BUYERS))
    def redeem_again_and_name_the_buyer(self, place, buyer):
        sale = self.pick(place)
        self.run(self.other_till.orders.redeem(sale.id, sale.token, self.name(sale.buyer or buyer)))
        if sale.buyer is None:
            sale.buyer = buyer
            sale.flagged |= sale.state == "live" and self.model.bought(buyer) > UNITS_EACH

    @rule(
        place=picks,
        status=st.sampled_from(["cancelled", "paid", "cancelled", "shipped", "delivered"]),
        late=st.sampled_from([None, 0, 0, 1, 5]),
        returned=st.integers(0, 2),
    )
    def report(self, place, status, late, returned):
        sale = self.pick(place)
        self.clock.advance(minutes=10)
        ago = timedelta(minutes=10 * (late or 0) + 2, microseconds=next(serials))
        at = None if late is None else self.clock() - ago
        sale.sent.append((status, at, min(returned, sale.units) * (status == "delivered")))
        self.send(self.till, sale, *sale.sent[-1])

    @rule(place=picks, returned=st.integers(1, 2), late=st.sampled_from([None, 0, 5]))
    def return_and_cancel(self, place, returned, late):
        self.report(place, "delivered", 0, returned)
        self.report(place, "cancelled", late, 0)

    @precondition(lambda self: any(sale.lapses for sale in self.model.sales))
    @rule(units=st.integers(1, 2), late=st.sampled_from([None, 0, 5]))
    def lapse_sell_to_others_and_pay(self, units, late):
        place = next(n for n, sale in enumerate(self.model.sales) if sale.lapses)
        self.a_day_passes()
        for buyer in BUYERS:
            self.redeem(units, coupon=True, buyer=buyer, pay_later=False, gift="mug")
        self.report(place, "paid", late, 0)

    @precondition(lambda self: any(sale.sent for sale in self.model.sales))
    @rule(place=picks)
    def retry_a_report(self, place):
        sent = [(sale, *each) for sale in self.model.sales for each in sale.sent]
        self.clock.advance(minutes=10)
        self.send(self.other_till, *sent[place % len(sent)])

    def send(self, worker, sale, status, at, returned):
        back = [{"product_id": "kettle", "quantity": returned}] if returned else []
        call = worker.report(sale.id, status, updated_at=at, returned=back)
        if self.model.report(sale, status, at, returned, self.clock()):
            assert self.run(call).lines[0].returned == sale.returned
        else:
            with pytest.raises(OrderRefused):
                self.run(call)

    @precondition(lambda self: any(sale.lapses for sale in self.model.sales))
    @rule()
    def a_day_passes(self):
        self.run(self.lapse_what_is_due())
        for sale in self.model.sales:
            if sale.lapses:
                self.model.release(sale, "lapsed")

    async def lapse_what_is_due(self):
        self.clock.advance(days=1)
        for lease in await self.till.store.lease(self.clock(), NEVER, 1000):
            if lease.work.kind == "lapse":
                await asyncio.gather(
                    *(each.orders.lapse_due(lease.work) for each in (self.till, self.other_till))
                )

    @invariant()
    def the_ledger_agrees(self):
        self.run(self.compare())

    async def compare(self):
        model, shop = self.model, self.till.shops.current
        for buyer in BUYERS:
            found = await self.till.ledger.read(shop, GOODS, [self.prefix], self.name(buyer))
            for product, variant in GOODS.items():
                assert found.stock(product, variant) == max(model.stock(product), 0)
            assert found.used(self.prefix) == model.used()
            assert found.bought("kettle") == model.bought(buyer)
        records = await self.till.store.read(*(order_key(sale.id) for sale in model.sales))
        for sale, order in zip(model.sales, map(order_from, records), strict=True):
            state = "live" if order.status != "cancelled" else "cancelled"
            assert ("lapsed" if order.lapsed else state) == sale.state
            assert bool(order.flags) == sale.flagged


async def test_stock_gifts_and_coupons_agree_with_the_model(till, other_till):
    run, effort = on_this_loop(), settings(tries(20), stateful_step_count=12)
    await asyncio.to_thread(
        run_state_machine_as_test, lambda: Shopkeeping((till, other_till), run), settings=effort
    )
