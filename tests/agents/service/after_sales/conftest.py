"""A small shop with orders, in which a test can chat and then read the tickets."""

from dataclasses import dataclass
from datetime import timedelta

import pytest

from gateway.tools.sandbox import Shopper
from shop.orders import Order, OrderLine
from shop.orders.contacts import contacts_in
from tests.support.small_shop import small_shop

CATALOG = """\
id,title,aliases,category,size,price,stock
coat,Rain Coat,风衣,Clothing,S,100,5
coat,,,,M,100,5
coat,,,,L,100,0
hat,Wool Hat,帽子,Clothing,,60,9
mug,Stone Mug,杯子,Home,,25,9
lamp,Desk Lamp,台灯,Lighting,,40,9
"""
POLICY = """\
after_sales:
  returns: {days: 30, postage: buyer, exceptions: [{products: [mug], days: 0}]}
  cancel: {until: shipped}
  address: {until: shipped}
"""
REQUESTS = """\
requests:
  installation:
    title: {en: installation, zh: 安装}
    when: [install, 安装]
    categories: [Lighting]
    status: [delivered]
    ask:
      day: {kind: date, label: Day, question: "Which day suits you?"}
      floor: {choices: [ground, upstairs], question: "Which floor?"}
    team: fitters
    reply: A fitter will ring you.
  restock:
    when: [back in stock]
    order: no
    ask:
      product: {kind: product, question: "Which product?"}
      email: {kind: email, question: "Where shall we write?"}
"""


@dataclass
class Chat:
    shopper: Shopper
    last: object = None

    async def say(self, *texts):
        """Return the reply to the last text."""
        for text in texts:
            self.last = await self.shopper.say(text)
        return self.last.reply.text

    async def tickets(self):
        services = self.shopper.services
        await services.background.drain()
        found = await services.tickets.of_conversation(self.shopper.conversation_id)
        return [each for each in found if "." in each.topic]

    async def standing(self):
        """Return the topic and order of each open ticket."""
        tickets = [each for each in await self.tickets() if each.status == "open"]
        return sorted((each.topic.partition(".")[2], each.details.get("order")) for each in tickets)


@pytest.fixture(scope="session")
def shops(tmp_path_factory):
    def shop(settings):
        folder = tmp_path_factory.mktemp("shop")
        (folder / "policies").mkdir()
        prose = "# Returns\n\nReturn goods within one month. Refunds take 3 days.\n"
        (folder / "policies/returns.md").write_text(prose)
        return small_shop(folder, catalog=CATALOG, settings=settings)

    return {"policy": shop(POLICY + REQUESTS), "none": shop("")}


@pytest.fixture
def order(clock):
    """`order("A1", "paid", "coat", "hat*2")` is one of ann's, placed `days` ago."""

    def make(number, status, *goods, days=1, email=None, phone=None, **fields):
        prices, lines = {"coat": 10000, "hat": 6000, "mug": 2500, "lamp": 4000}, []
        for name, _, count in (each.partition("*") for each in goods):
            sold = {"product_id": name, "title": name, "quantity": int(count or 1)}
            variant = "M" if name == "coat" else "default"
            lines.append(OrderLine(**sold, variant_id=variant, paid=prices[name] * int(count or 1)))
        at = clock() - timedelta(days)
        known = {"buyer_id": "ann", "total": sum(line.paid for line in lines), "placed_at": at}
        known |= {"delivered_at": at} if status == "delivered" else {}
        contacts = contacts_in(email, phone)
        return Order(id=number, status=status, lines=lines, contacts=contacts, **known | fields)

    return make


@pytest.fixture
def chat(wire, shops):
    async def arrive(*orders, buyer="ann", shop="policy", **settings):
        services = await wire(shops[shop], **settings)
        await services.orders.import_orders(orders)
        return Chat(await Shopper.arrive(services, buyer_id=buyer))

    return arrive
