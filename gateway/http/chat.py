"""Opening conversations and taking messages for web visitors, within their rate limits."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, Field
from starlette.requests import Request

from agents.entries import Message, Visit
from coordinator.conversations.models import Conversation, TurnOutcome
from coordinator.conversations.repository import ConversationEdit
from coordinator.conversations.sign_in import SignIn
from coordinator.experiments.router import ExperimentRouter
from coordinator.turns import Turns
from gateway.http.limits import RateLimiter, address_of
from gateway.http.proxies import ProxyWatch
from gateway.http.rate_counters import CounterWindow
from gateway.web.pages import language_for, words_in
from language.numbers.money import decimals
from shop.frozen import Frozen
from shop.live import LiveShop


class GuestChat(Frozen):
    id: str = Field(min_length=1, max_length=255)
    token: str = Field(min_length=1, max_length=255)


class VisitorContext(Frozen):
    product_id: str | None = Field(None, min_length=1, max_length=255)
    language: str | None = Field(None, pattern="^[a-zA-Z]{2,3}([-_][a-zA-Z0-9]{1,8}){0,3}$")
    guest: GuestChat | None = Field(
        None, description="The conversation from which the buyer has signed in, to go on with."
    )


class Greeting(BaseModel):
    shop: str = Field(description="The shop's name.")
    notice: str = Field(description="Says that replies are AI-generated. Show it.")
    language: str
    currency: str
    decimals: int = Field(description="Amounts are in minor units: divide by 10 to this power.")
    now: datetime


class Opened(Greeting):
    id: str
    token: str


@dataclass(frozen=True)
class ChatService:
    shops: LiveShop
    turns: Turns
    experiment_router: ExperimentRouter
    limits: RateLimiter
    proxies: ProxyWatch
    pseudonym: Callable[[str], str]
    sign_in: SignIn

    def greeting(self, wanted_language: str | None) -> Greeting:
        language = language_for(self.shops.current.profile, _primary_subtag(wanted_language))
        profile = self.shops.current.in_language(language).profile
        return Greeting(
            shop=profile.name,
            notice=words_in(language)["notice"],
            language=language,
            currency=profile.currency,
            decimals=decimals(profile.currency),
            now=self.turns.conversations.clock(),
        )

    async def open(
        self,
        visitor: VisitorContext,
        buyer_id: str | None,
        arm: str | None = None,
        origin: str | None = None,
    ) -> Opened:
        """Open a conversation, or give a buyer the one that they began as a guest.

        No limit applies: the caller is trusted, or has been counted.
        """
        visit = Visit(product_id=visitor.product_id, language=_primary_subtag(visitor.language))
        guest = visitor.guest
        if (
            guest
            and buyer_id
            and (new := await self.sign_in.take_over(guest.id, guest.token, buyer_id))
        ):
            return Opened(id=guest.id, token=new, **dict(self.greeting(visit.language)))
        forced = await self.experiment_router.force(arm)
        conversation, token = await self.turns.conversations.open(
            visit, buyer_id, origin=origin, **forced
        )
        return Opened(id=conversation.id, token=token, **dict(self.greeting(visit.language)))

    async def open_as_guest(self, visitor: VisitorContext, request: Request) -> Opened:
        address = address_of(request)
        await self.proxies.notice(request)
        await self.limits.open_conversation(address)
        return await self.open(visitor, None, origin=self.pseudonym(address))

    async def send(
        self,
        conversation_id: str,
        message: Message,
        admit: Callable[[Conversation], None],
        limited: Request | None,
    ) -> TurnOutcome:
        """Take a turn. A new message counts against the client of `limited`, if that is given."""
        windows: list[CounterWindow] = []
        if limited is not None:
            await self.proxies.notice(limited)

        def within_limits(edit: ConversationEdit) -> None:
            if limited is not None:
                windows[:] = self.limits.accept_message(edit, address_of(limited))

        outcome = await self.turns.take(conversation_id, message, admit, within_limits)
        await self.limits.count(windows)
        return outcome


def _primary_subtag(language: str | None) -> str | None:
    return language and re.split("[-_]", language)[0].lower()
