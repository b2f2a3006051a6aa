from dataclasses import dataclass
from datetime import UTC, datetime

import pytest

from agents.agent import Turn
from agents.entries import Visit
from blackboard.changes import Changes
from blackboard.keys import new_id, tag_of_id
from gateway.wiring import Services
from shop.after_sales import ChangeRequest
from shop.orders import Report
from tests.stand_ins.order_system import order_system
from tests.support.small_shop import small_shop

POLICY = """\
language: en
after_sales:
  returns: {days: 30, postage: buyer}
  cancel: {minutes: 60}
  address: {until: shipped}
  automatic: [cancel, address, return]
"""


@dataclass
class Chat:
    """A conversation whose turns call the after-sales services directly."""

    services: Services
    id: str
    buyer_id: str | None
    origin: str | None

    async def turn(self, act, *arguments, **named):
        changes, now = Changes(tag_of_id(self.id)), self.services.clock()
        turn = Turn(self.id, self.buyer_id, new_id(), now, changes, 0, origin=self.origin)
        result = await act(turn, *arguments, **named)
        await self.services.store.commit(changes)
        return result

    async def ask(self, kind, **fields):
        change = ChangeRequest(kind=kind, order_id="A1", **fields)
        return await self.turn(self.services.requests.file, f"x.{kind}", "please", {}, change)

    async def verify(self, number="A1", contact="ann@example.com"):
        return await self.turn(self.services.guest_orders.verify, number, contact)

    async def filed(self):
        return await self.turn(self.services.requests.of)

    async def told(self):
        """Run the work that is due, and return all that the assistant has said."""
        await self.services.background.drain()
        conversations = self.services.conversations
        lines = await conversations.lines(await conversations.get(self.id))
        return [line.text for line in lines if line.author == "ai"]


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    return small_shop(tmp_path_factory.mktemp("shop"), settings=POLICY)


@pytest.fixture(scope="module")
def running_system():
    with order_system() as system:
        yield system


@pytest.fixture
def system(running_system, clock):
    clock.now = datetime.now(UTC)  # signatures carry the time
    vars(running_system).update(status=200, answer={"status": "done"}, calls=[], acted={})
    return running_system


@pytest.fixture
def open_shop(wire, shop):
    """`await open_shop(**settings)` is a worker. Its order A1 has three coats, paid for by Ann."""

    async def worker(buyer_id="ann", **settings):
        services = await wire(shop, **settings)
        line = {"product_id": "coat", "variant_id": "L", "quantity": 3, "paid": 10000}
        sold = Report(status="paid", buyer_id=buyer_id, lines=[line], email="ann@example.com")
        await services.orders.update("A1", sold)
        return services

    return worker


@pytest.fixture
def chat_in():
    async def chat(services, buyer_id="ann", origin=None):
        conversation, _ = await services.conversations.open(Visit(), buyer_id, origin=origin)
        return Chat(services, conversation.id, buyer_id, origin)

    return chat
