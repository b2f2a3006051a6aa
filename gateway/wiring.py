"""The composition root: builds a worker's objects and connects them."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING, Any

import structlog

from agents.agent import Agent
from agents.bargaining import BargainingAgent, NegotiationRepository
from agents.channel_notices import ChannelNotices
from agents.claims.agent import ClaimsAgent
from agents.copywriter.agent import Copywriter
from agents.copywriter.templates import built_in
from agents.entries import Signal
from agents.facts import FactsLoader
from agents.memory.agent import MemoryAgent
from agents.memory.history import prompt_history
from agents.memory.script_selector import ScriptSelector
from agents.memory.scripts import ScriptRepository
from agents.memory.service import MemoryService
from agents.memory.similarity import Embeddings
from agents.model import Model
from agents.model.breaker import CircuitBreaker
from agents.model.budget import TokenBudget
from agents.model.drafts import DraftCache
from agents.planner import planner
from agents.pricing import PriceFactsLoader, PricingAgent
from agents.request_notices import RequestNotices
from agents.service.after_sales.context import OrderAccess
from agents.service.agent import ServiceAgent
from agents.service.answers.agent import AnswersAgent
from agents.service.answers.context import Records
from agents.service.classifier import IntentClassifier
from agents.service.understanding.model import ModelReader
from blackboard.changes import Work
from blackboard.opening import guard_against_emptying, open_store
from blackboard.store import FURTHEST, Store
from claims.carriers.client import CarrierClient
from claims.carriers.scenario import CarrierClaims
from claims.payouts import PaymentSystem
from claims.price_protection import PriceProtection
from claims.repository import ClaimRepository
from claims.stages import check_gates
from claims.state_machine import ClaimService
from compliance.ads.filter import shared_filter
from compliance.truth import Facts, judge
from coordinator.after_sales.actions import ActionRunner
from coordinator.after_sales.guests import GuestVerifier
from coordinator.after_sales.news import TicketNews
from coordinator.after_sales.requests import ACT, FILE, RequestService
from coordinator.conversations import photos
from coordinator.conversations.buyer_index import BuyerIndex
from coordinator.conversations.idle_timer import IdleTimer
from coordinator.conversations.placed_orders import PlacedOrders
from coordinator.conversations.repository import (
    ConversationRepository,
    Retention,
    UnknownConversation,
    digest,
)
from coordinator.conversations.sign_in import SignIn
from coordinator.conversations.transcripts import StoredTranscripts
from coordinator.desk.activity_log import ActivityLog
from coordinator.desk.conversation_view import ConversationViewer
from coordinator.desk.desk import Desk
from coordinator.desk.handoffs import UnattendedNotice
from coordinator.desk.order_tickets import OrderTickets
from coordinator.desk.tickets import NEWS, TicketLimits, Tickets
from coordinator.effects import EffectRunner
from coordinator.experiments.router import ExperimentRouter
from coordinator.experiments.service import Experiments
from coordinator.experiments.shadow import MAX_SHADOW_CALLS, ShadowRunner
from coordinator.listeners import Listeners
from coordinator.metrics import Metrics
from coordinator.privacy.before_sign_in import BeforeSignIn
from coordinator.privacy.conversation_data import ConversationData
from coordinator.privacy.guest_data import GuestData
from coordinator.privacy.personal_data import PersonalDataAccessors, PersonalDataStore
from coordinator.scheduler import Scheduler
from coordinator.send import SendPath
from coordinator.turn_runner import TurnRunner
from coordinator.turns import Turns
from gateway.http.chat import ChatService
from gateway.http.feeds import Feeds
from gateway.http.limits import RateLimiter
from gateway.http.proxies import ProxyWatch
from gateway.http.rate_counters import RateCounters
from gateway.integration_config.channels import channels_config
from gateway.settings import Settings, merchant_key, revealed
from integrations.channels.contacts import Contacts
from integrations.channels.personal_data import LinkedContacts
from integrations.channels.service import ChannelService
from integrations.webhooks import Webhooks
from shop.after_sales.warehouse import PretendWarehouse, Warehouse
from shop.buyers import Buyers
from shop.clock import Clock, system_clock
from shop.endpoints.delivery import DeliveryEndpoint
from shop.keys.keyring import Keyring
from shop.ledger import Ledger
from shop.live import LiveShop
from shop.live.publishing import CHECK_GATES
from shop.model.shop import PerEdition, Shop
from shop.orders import Orders
from shop.quote_controls import QuoteControls
from shop.quoting import Quoting
from shop.search import ShopIndex

if TYPE_CHECKING:
    from integrations.stores.bridge import Bridge


class Services:
    """One worker's objects. They keep their state in the store."""

    def __init__(
        self, settings: Settings, store: Store, clock: Clock, lender: "Services | None" = None
    ) -> None:
        """With a `lender`, its shop, indexes and keys are shared instead of being loaded again."""
        self.settings = settings
        self.store = store
        self.clock = clock
        self.merchant_key_digest = digest(merchant_key(settings)[0])
        self.metrics = Metrics()
        self.background = EffectRunner(store, clock)
        self.loops: list[Callable[[], Coroutine[Any, Any, None]]] = [self.background.run]
        self._wire_shop(lender)
        self._wire_claims()
        self._wire_model()
        self._wire_turns()
        self._wire_visitors()
        self._wire_desk()
        self._wire_channels()
        self._wire_experiments()
        self._wire_bridge()
        self._wire_personal_data()

    def warm_up(self) -> None:
        """Build the indexes now, so that the first shopper does not wait for them."""
        shop = self.shops.current
        if paused := [each.offer.name for each in shop.promotions.paused]:
            structlog.get_logger().warning("offers are paused: see GET /v1/shop", offers=paused)
        for build in (self.ads, self.quoting.offer_index, self.index.sync):
            build(shop)
        if self.model:
            judge("warm", Facts(answer=True))

    def _agents(self) -> list[Agent]:
        reader = ModelReader(self.model, self.ledger, self._history) if self.model else None
        orders = OrderAccess(self.orders, self.guest_orders)
        records = Records(
            self.ledger,
            orders,
            self.buyers,
            self.quoting,
            self.requests,
            lambda text: self.ads(self.shops.current).check(text).verdict == "pass",
        )
        return [
            FactsLoader(self.store, self.shops, self.memories.catch_up),
            ServiceAgent(self.shops, self.index, self.classifier, orders, reader),
            AnswersAgent(self.shops, self.index, records),
            BargainingAgent(self.shops, self.quoting, self.negotiations),
            *planner(self.shops, self.index, self.buyers, self.quoting, self.delivery),
            PriceFactsLoader(self.shops, self.quoting),
            PricingAgent(self.shops, self.quoting),
            ClaimsAgent(self.claims),
            UnattendedNotice(self.shops),
            ChannelNotices(self.shops),
            RequestNotices(self.requests, self.conversations.last_buttons),
            self._memory(),
            Copywriter(self.shops, self.ads, self.drafts),
        ]

    async def _history(self, conversation_id: str) -> dict[str, tuple[str, ...]]:
        return prompt_history(
            await self.memories.history(conversation_id), self.settings.memory_tokens
        )

    def _memory(self) -> MemoryAgent:
        budget = self.settings.memory_tokens if self.model else 0
        selector = ScriptSelector(self.scripts, self.embeddings)
        return MemoryAgent(self.shops, self.ads, selector, self.memories.history, budget)

    def _wire_shop(self, lender: "Services | None") -> None:
        settings, store, clock = self.settings, self.store, self.clock
        lifetime = timedelta(minutes=settings.quote_minutes)
        self.signer: Keyring = lender.signer if lender else settings.keyring(clock)
        self.quote_controls = QuoteControls(store, clock, lifetime)
        self.shops: LiveShop = lender.shops if lender else LiveShop(store, clock)
        self.index: ShopIndex = lender.index if lender else ShopIndex()
        self.ads = PerEdition(lambda shop: shared_filter(shop.compliance))
        self.buyers = Buyers(store)
        self.ledger = Ledger(store, self.signer.pseudonym)
        self.quoting = Quoting(store, self.shops, self.ledger, self.signer, lifetime)
        self.negotiations = NegotiationRepository(store, self.ledger, clock)
        self.background.handlers["abandoned"] = self.negotiations.release
        lapse_after = timedelta(hours=settings.pending_order_hours)
        self.orders = Orders(store, self.shops, self.ledger, self.signer, clock, lapse_after)
        self.background.handlers["lapse"] = self.orders.lapse_due
        self.loops.append(self.shops.follow)
        self.delivery: DeliveryEndpoint | None = None
        if settings.delivery_url:
            url, token = str(settings.delivery_url), settings.delivery_token
            secret = token.get_secret_value() if token else None
            self.delivery = DeliveryEndpoint(url, secret, settings.delivery_deadline)

    def _wire_claims(self) -> None:
        settings, store, payments = self.settings, self.store, None
        if settings.payout_url and (secret := settings.payout_secret):
            payments = PaymentSystem(str(settings.payout_url), secret.get_secret_value())
        tokens = {name: token.get_secret_value() for name, token in settings.carrier_tokens.items()}
        pseudonym, count = self.signer.pseudonym, self.metrics.claimed
        repository = ClaimRepository(store, self.shops, self.orders, self.clock, pseudonym, count)
        self.claims = ClaimService(
            repository,
            PriceProtection(repository, self.quoting, self.buyers, payments),
            CarrierClaims(CarrierClient(tokens, settings.carrier_deadline)),
            self._notify_of_claim,
        )
        self.background.handlers |= self.claims.handlers
        self.background.handlers[CHECK_GATES.kind] = partial(check_gates, repository)

    async def _notify_of_claim(self, conversation_id: str, news: Work) -> bool:
        signal = Signal(id=news.id, kind="claim", data=news.data)
        with suppress(UnknownConversation):  # expired or erased since
            return await self.turns.signal(conversation_id, signal)
        return True

    def _wire_model(self) -> None:
        settings = self.settings
        self.model: Model | None = None
        self.drafts: DraftCache | None = None
        if settings.model is None:
            return
        from agents.model.openai_provider import OpenAIProvider

        key = settings.openai_api_key.get_secret_value()
        breaker = CircuitBreaker(self.clock)
        self.model = Model(
            settings.model,
            OpenAIProvider(settings.openai_base_url, key, settings.model_extra_body),
            breaker,
            TokenBudget(self.store, settings.model_daily_tokens, settings.model_guest_daily_tokens),
            settings.model_concurrency,
            partial(self.metrics.model_called, breaker),
        )
        self.drafts = DraftCache(self.model, self.store, timedelta(hours=settings.draft_hours))

    def _wire_turns(self) -> None:
        settings = self.settings
        retention = Retention(
            conversations=timedelta(days=settings.conversation_days),
            guests=timedelta(days=settings.guest_conversation_days),
            message_ids=timedelta(days=settings.message_id_days),
        )
        self.conversations = ConversationRepository(self.store, self.clock, retention)
        self.conversations.after_commit.append(self.metrics.committed)
        self._wire_memory()
        self._wire_after_sales()
        self.experiment_router = ExperimentRouter(
            self.store,
            self.clock,
            lambda: {key for keys in built_in().values() for key in keys},
            has_model=self.model is not None,
        )
        runner = TurnRunner(
            Scheduler(self._agents()),
            SendPath(self.shops, self.ads),
            self.shops,
            settings.model_deadline if self.model else settings.model_pitch_deadline,
            self.experiment_router.place,
            settings.model_pitch_deadline,
        )
        self.turns = Turns(
            self.conversations, runner, self.experiment_router, self.metrics.conflicts.inc
        )
        self.background.handlers["recovery"] = self.turns.recover

    def _wire_memory(self) -> None:
        settings, conversations, pseudonym = (
            self.settings,
            self.conversations,
            self.signer.pseudonym,
        )
        self.classifier = IntentClassifier.load()
        self.scripts = ScriptRepository(self.store, pseudonym)
        kept = timedelta(days=settings.memory_days)
        self.buyer_index = BuyerIndex(conversations, pseudonym)
        transcripts = StoredTranscripts(conversations, self.buyer_index)
        classify = self.classifier.read
        self.memories = MemoryService(
            self.store, self.clock, transcripts, self.buyers, self.orders, classify, kept
        )
        idle = IdleTimer("memory", self.buyer_index, self.memories.summarise)
        conversations.before_open.append(self.buyer_index.add)
        conversations.before_commit += [transcripts.before_commit, idle.before_commit]
        self.background.handlers[idle.kind] = idle.expire
        self.embeddings: Embeddings | None = None
        if name := settings.embedding_model:
            key, breaker = settings.openai_api_key.get_secret_value(), CircuitBreaker(self.clock)
            self.embeddings = Embeddings(name, settings.openai_base_url, key, breaker)

    def _wire_after_sales(self) -> None:
        settings, store, clock, orders = self.settings, self.store, self.clock, self.orders
        pseudonym, retention = self.signer.pseudonym, self.conversations.retention
        kept = timedelta(settings.ticket_days)
        limits = TicketLimits(kept, settings.guest_tickets, settings.guest_daily_tickets)
        self.tickets = Tickets(store, clock, ActivityLog(store, clock), pseudonym, limits)
        self.guest_orders = GuestVerifier(
            store, orders, pseudonym, retention, kept, settings.verify_attempts
        )
        self.actions = ActionRunner(self.tickets, orders, self.shops, self.metrics.acted)
        self.warehouse: Warehouse | None = None
        if settings.action_url:
            url, secret = str(settings.action_url), revealed(settings.action_secret)
            self.warehouse = Warehouse(url, secret, clock)
        elif settings.serves_demo:
            self.warehouse = PretendWarehouse(clock, lambda: self.shops.current.profile.demo)
        self.actions.executors.extend(filter(None, [self.warehouse]))
        self.requests = RequestService(
            self.tickets, self.guest_orders, orders, self.shops, retention, self.actions.can_act
        )
        self.photos = photos.Photos(self.conversations, settings.daily_photo_megabytes * 10**6)
        self.conversations.before_commit.append(self.photos.before_commit)
        self.background.handlers |= {
            FILE: self.requests.store_ticket,
            ACT: self.actions.act,
            photos.RENEW: self.photos.renew,
            photos.SENT: lambda work: self.tickets.attach_photos(work.data["conversation_id"]),
        }

    def _wire_personal_data(self) -> None:
        """List the stores of buyer data by their field in an export, in the order of erasure."""
        chats = ConversationData(self.conversations, self.buyer_index, self.memories.export_summary)
        self.guest_data = GuestData(
            self.orders, self.guest_orders, chats, self.desk, self.claims.repository.forget_order
        )
        stores: dict[str, PersonalDataStore] = {
            "ratings": self.desk.ratings,
            "before_sign_in": BeforeSignIn(self.buyer_index, self.desk),
            "conversations": chats,
            "memory": self.memories,
            "quotes": self.quoting.stored,
            "bargains": self.negotiations,
            "orders": PersonalDataAccessors(
                partial(self.orders.of_buyer, limit=FURTHEST), self.guest_data.forget_buyer
            ),
            "claims": PersonalDataAccessors(
                self.claims.repository.of_buyer, self.claims.repository.forget
            ),
            "tickets": self.desk.tickets,
            "unanswered": self.desk.questions,
            "webhook_events": self.webhooks,
            "learnt_lines": self.scripts,
        }
        self.personal_data = {
            "channels": LinkedContacts(self.contacts, stores, self.buyers),
            **stores,
        }

    def _wire_visitors(self) -> None:
        self.feeds = Feeds(self.conversations)
        self.rate_counters = RateCounters(self.store, self.clock, self.signer.pseudonym)
        self.limits = RateLimiter(self.settings, self.rate_counters, self.clock)
        self.proxies = ProxyWatch(self.store, self.clock, self.settings.trusted_proxies)
        self.loops.append(self.rate_counters.run)
        self.chat = ChatService(
            self.shops,
            self.turns,
            self.experiment_router,
            self.limits,
            self.proxies,
            self.signer.pseudonym,
            SignIn(
                self.conversations,
                self.buyer_index,
                self.signer.pseudonym,
                self.negotiations.pass_on,
            ),
        )

    def _wire_desk(self) -> None:
        settings, background = self.settings, self.background
        pickup = timedelta(minutes=settings.pickup_minutes)
        self.desk = Desk(self.turns, background, self.tickets, pickup)
        background.handlers[NEWS] = TicketNews(self.tickets, self.orders, self.turns).send
        self.conversation_viewer = ConversationViewer(
            self.conversations, self.desk, self.shops, self.buyers, self.orders
        )
        self.loops += [self.desk.history.follow, self.desk.backfill.follow]
        url = str(settings.webhook_url) if settings.webhook_url else None
        secret = revealed(settings.webhook_secret)
        self.webhooks = Webhooks(url, secret, self.store, self.clock, self.desk.tickets)
        background.handlers["webhook"] = self.webhooks.send
        self.order_listeners = Listeners(background, "order")
        self.order_listeners.add("claims", self.claims.order_changed)
        placed = PlacedOrders(self.conversations, self.orders)
        self.order_listeners.add("conversation", placed.order_changed)
        self.order_listeners.add("figures", self.desk.order_figures.order_changed)
        flagged = OrderTickets(self.orders, self.desk.tickets)
        self.order_listeners.add("tickets", flagged.order_changed)
        if self.webhooks.configured:
            self.order_listeners.add("webhook", self.webhooks.send_order)

    def _wire_channels(self) -> None:
        kept, count = self.conversations.retention.conversations, self.metrics.channel_sent
        self.contacts = Contacts(self.store, self.signer.pseudonym, kept)
        config = channels_config(self.settings)
        self.channels = ChannelService(
            config, self.contacts, self.desk.handoffs, self.orders, self.background, count
        )

    def _wire_bridge(self) -> None:
        self.bridge: Bridge | None = None
        if not self.settings.bridge:
            self.loops.append(lambda: self.shops.sync_store_rules(None))
            return
        from gateway.integration_config.stores import bridge_config, checkout_labels
        from integrations.stores import bridge

        config, report = bridge_config(self.settings), self.metrics.bridge_called
        self.bridge = bridge.Bridge(
            config, self.background, self.shops, self.orders, self.quoting, checkout_labels, report
        )
        self.order_listeners.add("bridge", self.bridge.checkout.order_changed)
        self.actions.executors.append(self.bridge.executor)
        self.loops.append(self.bridge.reconciler.run)

    def _wire_experiments(self) -> None:
        self.experiments = Experiments(
            self.experiment_router,
            self.conversations,
            self.shops,
            self.orders,
            self.signer.pseudonym,
        )
        recorder = self.experiments.recorder
        self.conversations.before_commit.append(recorder.before_commit)
        self.background.handlers["evidence"] = recorder.record_turn
        self.order_listeners.add("evidence", recorder.order_changed)
        self.order_listeners.add("metrics", self.metrics.order_changed)
        if self.model:
            breaker, report = CircuitBreaker(self.clock), self.metrics.shadow_called
            model = replace(
                self.model, breaker=breaker, concurrency=MAX_SHADOW_CALLS, report=report
            )
            shadow = ShadowRunner(recorder, model, self.shops, self.buyers, self.quoting, self.ads)
            self.background.handlers["shadow"] = shadow.replay


@asynccontextmanager
async def open_services(
    settings: Settings, clock: Clock = system_clock, publish: Shop | None = None
) -> AsyncIterator[Services]:
    """Yield the services for the shop in the store, after publishing `publish` if it is given."""
    async with AsyncExitStack() as stack:
        store = await open_store(settings.data_folder, settings.store_url)
        stack.push_async_callback(store.close)
        services = Services(settings, store, clock)
        stack.push_async_callback(services.webhooks.close)
        stack.push_async_callback(services.channels.close)
        if payments := services.claims.protection.payments:
            stack.push_async_callback(payments.close)
        if services.warehouse:
            stack.push_async_callback(services.warehouse.close)
        if services.delivery:
            stack.push_async_callback(services.delivery.close)
        if services.embeddings:
            stack.push_async_callback(services.embeddings.close)
        if services.bridge:
            stack.push_async_callback(services.bridge.http.aclose)
        if services.drafts:
            stack.push_async_callback(services.drafts.close)
        if publish is not None:
            await services.shops.check_owner(publish)
        await services.signer.bind(store)
        if publish is not None:
            await services.shops.publish(publish)
            await guard_against_emptying(store, settings.data_folder)
        await services.shops.fresh()
        yield services
