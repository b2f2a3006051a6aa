"""Conversations with the live shop, as any buyer and at any date, that change nothing.

A trial runs through the real wiring, on a layer over the store. So it sees today's stock, coupons
and orders, while its own quotes, bargains and tickets stay in the layer, which is kept for an hour.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime, timedelta
from functools import cached_property
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, NaiveDatetime

from agents.entries import LANGUAGE
from agents.responses import SAY, Utterance
from blackboard.board import Board
from blackboard.changes import Changes
from blackboard.keys import Key, tag_of
from blackboard.overlay import Overlay, OverlayWrites
from coordinator.conversations.models import Audit, TranscriptLine, TurnOutcome
from coordinator.conversations.repository import key_of
from coordinator.experiments.router import LATEST
from coordinator.metrics import Unmeasured
from gateway.tools.conversation_tests import ConversationTest, TurnResult, play
from gateway.tools.sandbox import Shopper
from gateway.wiring import Services
from language.numbers.money import to_major
from shop.frozen import Frozen
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.orders.reports import Id

MAX_MESSAGES = 40
_KEPT = timedelta(hours=1)
_OPENING = 20  # characters of an excerpt, by which its article is found


class TrialEnded(Exception):
    def __init__(self) -> None:
        super().__init__("this trial has expired or is full; start another")


def _plausible(at: datetime) -> datetime:
    if not 2000 <= at.year < 2100:
        raise ValueError("the year must be from 2000 to 2099")
    return at


class TrialSetup(Frozen):
    """Who is trying, where and when. The names are those of tests.yaml."""

    product: Id | None = None
    buyer: Id | None = None
    tags: Annotated[tuple[Id, ...], Field(max_length=100)] | None = None
    at: Annotated[NaiveDatetime, AfterValidator(_plausible)] | None = None  # on the shop's clock


class Trial(BaseModel):
    setup: TrialSetup
    layer: OverlayWrites = OverlayWrites()
    conversation_id: str = ""
    expected: dict[str, dict[str, Any]] = {}  # by message id: each as a message of tests.yaml


class TrialReply(Frozen):
    line: TranscriptLine | None  # None once staff would have the conversation
    audit: Audit | None
    articles: list[str]  # the first question of each that it drew on


_current: ContextVar[Trial] = ContextVar("trial")


class _TrialServices(Services):
    """Shares the worker's shop and its model, whose tokens are really spent."""

    def __init__(self, live: Services) -> None:
        self._live = live
        store = Overlay(live.store, lambda: _current.get().layer)
        super().__init__(live.settings, store, self._now, lender=live)

    def _now(self) -> datetime:
        at = _current.get().setup.at
        zone = self._live.shops.current.profile.timezone
        return at.replace(tzinfo=zone) if at else self._live.clock()

    def _wire_shop(self, lender: Services | None) -> None:
        self.metrics = Unmeasured()
        super()._wire_shop(lender)

    def _wire_model(self) -> None:
        self.model, self.drafts = self._live.model, self._live.drafts

    def _wire_bridge(self) -> None:
        self.bridge = None


def _key(trial_id: str) -> Key:
    return Key(tag_of(trial_id), f"trial/{trial_id}")


@contextmanager
def _within(trial: Trial) -> Iterator[None]:
    token = _current.set(trial)
    try:
        yield
    finally:
        _current.reset(token)


class Trials:
    def __init__(self, live: Services) -> None:
        self._live = live

    @cached_property
    def _services(self) -> Services:
        return _TrialServices(self._live)

    async def get(self, trial_id: str) -> Trial:
        if (stored := (await self._live.store.get(_key(trial_id))).value) is None:
            raise TrialEnded
        return Trial.model_validate_json(stored)

    async def say(
        self, trial_id: str, message_id: str, text: str, setup: TrialSetup | None = None
    ) -> TrialReply:
        """Answer a message, once for each id. The first comes with the `setup`."""
        if setup and setup.buyer and setup.tags is None:  # a saved test must carry them itself
            buyer = await self._live.buyers.get(setup.buyer)
            setup = setup.model_copy(update={"tags": buyer.tags})
        trial = await self.get(trial_id) if setup is None else Trial(setup=setup)
        if len(trial.expected) >= MAX_MESSAGES:
            raise TrialEnded
        with _within(trial):
            if setup:
                await self._leave_experiments()
                shopper = await Shopper.arrive(
                    self._services, product_id=setup.product, buyer_id=setup.buyer, tags=setup.tags
                )
                trial.conversation_id = shopper.conversation_id
            outcome = await Shopper(self._services, trial.conversation_id).say(text, message_id)
            reply, excerpts = await self._explained(trial.conversation_id, outcome)
        shop = self._live.shops.current
        trial.expected[message_id] = _expectation(text, outcome, excerpts, shop)
        changes = Changes(_key(trial_id).tag)
        changes.put(_key(trial_id), trial.model_dump_json(), _KEPT)
        await self._live.store.commit(changes)
        return reply

    async def play(self, test: ConversationTest) -> list[TurnResult]:
        with _within(Trial(setup=TrialSetup(at=test.at and test.at.replace(tzinfo=None)))):
            await self._leave_experiments()
            return await play(test, self._services)

    async def _leave_experiments(self) -> None:
        changes = Changes(LATEST.tag)
        changes.delete(LATEST)
        await self._services.store.commit(changes)

    async def _explained(
        self, conversation_id: str, outcome: TurnOutcome
    ) -> tuple[TrialReply, list[str]]:
        """Return the reply with its audit and sources, and what it repeats of the shop's words."""
        if outcome.reply is None:
            return TrialReply(line=None, audit=None, articles=[]), []
        services, at = self._services, outcome.reply.id
        conversation = await services.conversations.get(conversation_id)
        [line] = await services.conversations.lines(conversation, after=at - 1, before=at + 1)
        board = Board((await services.store.get(key_of(conversation_id, "board"))).value)
        facts = [fact for each in _said(board) for fact in each.facts]
        articles = (
            _article_with(fact, services.shops.current, board.get(LANGUAGE)) for fact in facts
        )
        quote = line.quote and line.quote.model_copy(update={"token": None, "checkout_url": None})
        reply = TrialReply(
            line=line.model_copy(update={"quote": quote}),  # its token would pass for a real one
            audit=await services.conversation_viewer.audit(conversation_id, line.version),
            articles=list(dict.fromkeys(a.questions[0] for a in articles if a and a.questions)),
        )
        return reply, [fact[:_OPENING] for fact in facts if fact[:_OPENING] in line.text]


def _said(board: Board) -> Iterator[Utterance]:
    for name in filter(SAY.covers, board.cells):
        if response := board.get(SAY[name.removeprefix(SAY.name)]):
            yield from response.says


def _article_with(excerpt: str, shop: Shop, language: str | None) -> Article | None:
    opening, translated = excerpt[:_OPENING], shop.translator(language)
    return next((each for each in shop.articles if opening in translated(each.answer)), None)


def _expectation(
    text: str, outcome: TurnOutcome, excerpts: list[str], shop: Shop
) -> dict[str, Any]:
    """Return what a test should ask of this answer. Wordings vary, so it asks for facts alone."""
    expected: dict[str, Any] = {"say": text, "intent": outcome.intent}
    if quote := outcome.quote:
        expected["total"] = str(to_major(quote.total, shop.profile.currency))
        expected["cart"] = [
            {"product": line.product_id, "variant": line.variant_id, "quantity": line.quantity}
            for line in quote.lines
        ]
    else:
        expected["priced"] = "no"
        expected["has"] = [each.strip() for each in excerpts[:2]] or None
    expected["cards"] = [card.product_id for card in outcome.cards] or None
    expected["handoff"] = "yes" if outcome.owner == "staff" else None
    return {name: value for name, value in expected.items() if value is not None}
