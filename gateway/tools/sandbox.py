"""Trying a shop out through the real wiring, with no server and on a throw-away store."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

from agents.entries import Message, Visit
from blackboard.keys import new_id
from coordinator.conversations.models import TurnOutcome
from gateway.settings import Settings
from gateway.wiring import Services, open_services
from shop.clock import Clock, system_clock
from shop.model.shop import Shop


def sandbox(
    settings: Settings, shop: Shop, data: Path, clock: Clock = system_clock
) -> AbstractAsyncContextManager[Services]:
    """Yield services on a throw-away store. Only the model's settings carry over."""
    kept = {name: value for name, value in settings if name.startswith(("model", "openai"))}
    return open_services(Settings.model_construct(data=data, **kept), clock, publish=shop)


@dataclass(frozen=True)
class Shopper:
    services: Services
    conversation_id: str

    @classmethod
    async def arrive(
        cls,
        services: Services,
        *,
        product_id: str | None = None,
        buyer_id: str | None = None,
        tags: Sequence[str] | None = None,
        language: str | None = None,
    ) -> "Shopper":
        """Open a conversation, as a guest unless `buyer_id` or `tags` is given."""
        if tags is not None:
            buyer_id = new_id() if buyer_id is None else buyer_id
            await services.buyers.change(buyer_id, tags=tags)
        visit = Visit(product_id=product_id, language=language)
        conversation, _ = await services.conversations.open(visit, buyer_id)
        return cls(services, conversation.id)

    async def say(self, text: str, message_id: str | None = None) -> TurnOutcome:
        message = Message(id=new_id() if message_id is None else message_id, text=text)
        return await self.services.turns.take(self.conversation_id, message)
