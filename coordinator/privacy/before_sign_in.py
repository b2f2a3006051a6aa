"""What a buyer left at the desk as a guest, in the conversations from which they signed in."""

from dataclasses import dataclass
from typing import Any

from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.desk.desk import Desk
from coordinator.desk.tickets import Ticket


@dataclass(frozen=True)
class BeforeSignIn:
    """Erase it before the conversations, through which it is found."""

    index: BuyerIndex
    desk: Desk

    async def export(self, buyer_id: str) -> list[Any]:
        ids = await self.index.conversation_ids(buyer_id)
        asked = (each for group in await self.desk.questions.listed() for each in group.wordings)
        theirs = [each for each in asked if each.buyer_id is None and each.conversation_id in ids]
        return [*await self._tickets(ids), *theirs]

    async def forget(self, buyer_id: str) -> None:
        if ids := await self.index.conversation_ids(buyer_id):
            await self.desk.tickets.erase(await self._tickets(ids))
            await self.desk.questions.forget_conversations(ids)

    async def _tickets(self, ids: list[str]) -> list[Ticket]:
        found = [each for id_ in ids for each in await self.desk.tickets.of_conversation(id_)]
        return [ticket for ticket in found if ticket.buyer_id is None]
