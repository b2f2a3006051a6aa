from dataclasses import dataclass
from typing import Any

import pytest

from tests.stand_ins.meta import change, delivery, message, stand_in_meta
from tests.support.servers import KEY
from tests.support.visitors import visitor


@dataclass
class Phone:
    """A customer on WhatsApp, and the shop's worker."""

    services: Any
    meta: Any
    clock: Any

    @property
    def merchant(self):
        return visitor(self.services, token=KEY)

    async def deliver(self, **arrays):
        answer = await visitor(self.services).post(**delivery([change(**arrays)]))
        assert answer.status_code == 200, answer.text
        await self.wait(seconds=0)

    async def wait(self, **by):
        """What the customer was sent meanwhile."""
        before = len(self.meta.texts())
        self.clock.advance(**by)
        await self.services.background.drain()
        return self.meta.texts()[before:]

    async def say(self, text, **fields):
        before = len(self.meta.texts())
        await self.deliver(messages=[message(text, self.clock(), **fields)])
        await self.wait(seconds=2)
        return self.meta.texts()[before:]

    async def conversation(self, user="ZW.77"):
        contacts = self.services.contacts
        contact = await contacts.get(contacts.id_of("whatsapp", user))
        return await self.services.conversations.get(contact.conversation_id)

    async def transcript(self):
        lines = await self.services.conversations.lines(await self.conversation())
        return [(line.author, line.text) for line in lines]

    async def staff_say(self, text):
        conversation = await self.conversation()
        path = f"/v1/desk/conversations/{conversation.id}/replies"
        body = {"message_id": f"s{conversation.lines}", "text": text}
        (await self.merchant.post(path, json=body)).raise_for_status()
        return await self.wait(seconds=0)

    async def tickets(self):
        return [ticket.topic for ticket in await self.services.desk.tickets.listed("open")]


@pytest.fixture
def meta():
    with stand_in_meta() as server:
        yield server


@pytest.fixture
def connect(wire, meta, clock):
    async def phone(**settings):
        return Phone(await wire(**{"api_key": KEY} | meta.settings | settings), meta, clock)

    return phone


@pytest.fixture
async def phone(connect):
    return await connect()
