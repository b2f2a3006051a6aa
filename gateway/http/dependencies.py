"""What a route may ask for. Each is one of the worker's objects, which `wiring.py` builds."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from fastapi import Depends, Request

from agents.memory.scripts import ScriptRepository
from agents.memory.service import MemoryService
from agents.model import Model
from blackboard.store import Store
from claims.state_machine import ClaimService
from compliance import AdFilter
from coordinator.conversations.photos import Photos
from coordinator.conversations.repository import ConversationRepository
from coordinator.desk.conversation_view import ConversationViewer
from coordinator.desk.desk import Desk
from coordinator.desk.tickets import Tickets
from coordinator.experiments.router import ExperimentRouter
from coordinator.experiments.service import Experiments
from coordinator.metrics import Metrics
from coordinator.privacy.guest_data import GuestData
from coordinator.privacy.personal_data import PersonalDataStore
from coordinator.turns import Turns
from gateway.http.chat import ChatService
from gateway.http.feeds import Feeds
from gateway.http.limits import RateLimiter
from gateway.http.proxies import ProxyWatch
from gateway.settings import Settings
from gateway.wiring import Services
from integrations.channels.contacts import Contacts
from integrations.channels.service import ChannelService
from integrations.webhooks import Webhooks
from shop.buyers import Buyers
from shop.clock import Clock
from shop.keys.keyring import Keyring
from shop.ledger import Ledger
from shop.live import LiveShop
from shop.model.shop import PerEdition
from shop.orders import Orders
from shop.quote_controls import QuoteControls
from shop.quoting import Quoting


def provided(pick: Callable[[Services], object]) -> Any:
    """Return a dependency on the object that `pick` takes from the worker's services."""

    async def provide(request: Request) -> object:  # async, or FastAPI would use a thread
        return pick(request.state.services)

    return Depends(provide)


SettingsDep = Annotated[Settings, provided(lambda s: s.settings)]
ClockDep = Annotated[Clock, provided(lambda s: s.clock)]
StoreDep = Annotated[Store, provided(lambda s: s.store)]
MetricsDep = Annotated[Metrics, provided(lambda s: s.metrics)]
KeyringDep = Annotated[Keyring, provided(lambda s: s.signer)]

ShopsDep = Annotated[LiveShop, provided(lambda s: s.shops)]
AdFiltersDep = Annotated[PerEdition[AdFilter], provided(lambda s: s.ads)]
BuyersDep = Annotated[Buyers, provided(lambda s: s.buyers)]
LedgerDep = Annotated[Ledger, provided(lambda s: s.ledger)]
QuotingDep = Annotated[Quoting, provided(lambda s: s.quoting)]
QuoteControlsDep = Annotated[QuoteControls, provided(lambda s: s.quote_controls)]
OrdersDep = Annotated[Orders, provided(lambda s: s.orders)]
ClaimsDep = Annotated[ClaimService, provided(lambda s: s.claims)]

ChatDep = Annotated[ChatService, provided(lambda s: s.chat)]
ConversationsDep = Annotated[ConversationRepository, provided(lambda s: s.conversations)]
PhotosDep = Annotated[Photos, provided(lambda s: s.photos)]
TurnsDep = Annotated[Turns, provided(lambda s: s.turns)]
FeedsDep = Annotated[Feeds, provided(lambda s: s.feeds)]
RateLimiterDep = Annotated[RateLimiter, provided(lambda s: s.limits)]
ProxyWatchDep = Annotated[ProxyWatch, provided(lambda s: s.proxies)]
ModelDep = Annotated[Model | None, provided(lambda s: s.model)]
MemoriesDep = Annotated[MemoryService, provided(lambda s: s.memories)]
ScriptsDep = Annotated[ScriptRepository, provided(lambda s: s.scripts)]
PersonalDataDep = Annotated[Mapping[str, PersonalDataStore], provided(lambda s: s.personal_data)]
GuestDataDep = Annotated[GuestData, provided(lambda s: s.guest_data)]
ExperimentsDep = Annotated[Experiments, provided(lambda s: s.experiments)]
ExperimentRouterDep = Annotated[ExperimentRouter, provided(lambda s: s.experiment_router)]

DeskDep = Annotated[Desk, provided(lambda s: s.desk)]
TicketsDep = Annotated[Tickets, provided(lambda s: s.desk.tickets)]
ConversationViewerDep = Annotated[ConversationViewer, provided(lambda s: s.conversation_viewer)]
WebhooksDep = Annotated[Webhooks, provided(lambda s: s.webhooks)]
ChannelsDep = Annotated[ChannelService, provided(lambda s: s.channels)]
ContactsDep = Annotated[Contacts, provided(lambda s: s.contacts)]
