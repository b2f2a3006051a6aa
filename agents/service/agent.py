"""The service agent: reads the shopper's messages, and tells the other roles what they ask for."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from agents import commands as c
from agents.agent import Agent, Reader, Turn, Updates, View
from agents.entries import (
    CART,
    FOCUS,
    INSTRUCTION,
    LANGUAGE,
    LAST_VISIT,
    ORDERED,
    PLAN,
    REQUEST,
    ROLE_TASK,
    SHOP_VERSION,
    STYLE,
    UNDERSTANDING,
    VISIT,
    Style,
)
from agents.responses import LAST_RESPONSE
from agents.service.after_sales.context import OrderAccess
from agents.service.classifier import IntentClassifier
from agents.service.dispatch import dispatch
from agents.service.entries import DISCUSSED, PENDING_QUESTIONS, CommandOutcome
from agents.service.understanding.actions import after_orders, read_action
from agents.service.understanding.apply import run, with_storefront
from agents.service.understanding.local.after_sales import may_concern_orders, read_requests
from agents.service.understanding.local.entities.extraction import Entities, find_entities
from agents.service.understanding.local.other_languages import read_foreign
from agents.service.understanding.local.reader import read_locally
from agents.service.understanding.model import ModelReader
from agents.service.understanding.model.prompt import Facts
from agents.service.understanding.restore import DIALOGUE, FORMAT_1_THREAD, restore_state, returning
from agents.service.understanding.state import DialogueState, Reading, ReadingContext
from blackboard.board import Entry
from language.detect import read_language
from language.phrasebook import COMPLETE, phrasebooks
from language.spans import blank
from shop.live import LiveShop
from shop.model.cart import Cart
from shop.search import ShopIndex

_PLAIN_STYLE = Style()
_EMOTIONS = ("calm", "anxious", "angry")


class ServiceAgent(Agent):
    name = "service"
    reads = (REQUEST, LAST_VISIT, SHOP_VERSION, VISIT, STYLE, ORDERED)
    reads_previous = (LAST_RESPONSE, PLAN, DISCUSSED, FORMAT_1_THREAD)
    writes = (
        DIALOGUE,
        UNDERSTANDING,
        ROLE_TASK,
        LANGUAGE,
        FOCUS,
        CART,
        INSTRUCTION,
        PENDING_QUESTIONS,
    )

    def __init__(
        self,
        shops: LiveShop,
        index: ShopIndex,
        classifier: IntentClassifier,
        orders: OrderAccess,
        reader: ModelReader | None,
    ) -> None:
        self._shops = shops
        self._index = index
        self._classifier = classifier
        self._orders = orders
        self._reader = reader

    async def run(self, board: View, turn: Turn) -> Updates:
        style, last_visit = board.get(STYLE) or _PLAIN_STYLE, board.get(LAST_VISIT)
        messages = board.need(REQUEST).messages
        settled, visit = board.get(LANGUAGE), board.need(VISIT)
        language = settled or visit.language or (last_visit and last_visit.language)
        language = language or self._shops.current.profile.language
        context = await self._context(language, board, turn)

        state = after_orders(restore_state(board), context.placed)
        state = before = returning(state, messages, last_visit, turn.now)
        readings: list[Reading] = []
        outcomes: list[CommandOutcome] = []
        named: list[str] = []
        for message in messages:
            state, before = with_storefront(state, message), with_storefront(before, message)
            if message.language in COMPLETE and message.language != language:
                language = settled = message.language
                context = await self._context(language, board, turn)
            if message.action and message.is_tap:
                state, meant = read_action(message.action, state, context)
                readings.append(Reading(meant))
                state, asked = run(state, meant, context)
                outcomes = _merge_outcomes(outcomes, asked)
                continue
            found = find_entities(message.text, state, context, self._classifier.acts)
            # A product's name says nothing of the language that the shopper speaks.
            spoken, whole = read_language(blank(found.text, found.mentions), language)
            if spoken and (whole or not settled):
                if spoken != language and self._shops.current.translations:
                    context = await self._context(spoken, board, turn)
                    found = find_entities(message.text, state, context, self._classifier.acts)
                language = settled = spoken
            reading = self._read(found, spoken, language, state, context)
            if may_concern_orders(found, reading, state, context, self._classifier):
                context = await self._with_orders(context, turn)
                reading = read_requests(found, reading, state, context, self._classifier)
            readings.append(reading)
            state, asked = readings[-1].applied or run(state, readings[-1].commands, context)
            outcomes = _merge_outcomes(outcomes, asked)
            named += (
                id_ for name in found.mentions if not name.passing for id_ in name.product_ids[:6]
            )

        commands = [command for reading in readings for command in reading.commands]
        reader: Reader = "local"
        texts = [message.text for message in messages]
        tapped = any(message.is_tap for message in messages)  # a model would see only its text
        enough = tapped or _is_local_reading_enough(readings, outcomes)
        model = self._reader if style.use_model and not enough else None
        context = await self._with_orders(context, turn) if model else context
        if model and (read := await model.read(texts, named, before, context, turn, style.model)):
            reader, (commands, facts) = "model", read
            state, asked = run(before, commands, context)
            outcomes = [_with_facts(outcome, facts) for outcome in asked]

        updates = _state_updates(state, style) | {LANGUAGE: language}
        if not messages:
            return updates
        turn.reader, turn.commands = reader, list(map(c.outline, commands))
        turn.counts[f"read_by_{reader}"] += 1
        emotion = max((reading.emotion for reading in readings), key=_EMOTIONS.index)
        return updates | dispatch(outcomes, state, context, texts, turn, language, emotion)

    async def _context(self, language: str, board: View, turn: Turn) -> ReadingContext:
        shop, index = await self._index.in_language(lambda: self._shops.current, language)
        today = turn.now.astimezone(shop.profile.timezone).date()
        return ReadingContext(shop, index, today, board.get(LAST_VISIT), board.get(ORDERED) or ())

    async def _with_orders(self, context: ReadingContext, turn: Turn) -> ReadingContext:
        orders = context.orders or await self._orders.of(turn, context.placed)
        return replace(context, orders=tuple(orders))

    def _read(
        self,
        found: Entities,
        spoken: str | None,
        language: str,
        state: DialogueState,
        context: ReadingContext,
    ) -> Reading:
        phrasebook = phrasebooks().get(spoken or language)
        dictating = state.expectation and state.expectation.slot not in (None, "product", "option")
        certain = spoken is not None
        if state.waiting:  # `read_requests` reads the reply; this is what else it could be
            state = state.replace(expectation=None)
            return replace(read_locally(found, state, context, self._classifier), applied=None)
        foreign = (
            phrasebook
            and not dictating
            and read_foreign(found, phrasebook, state, context, certain=certain)
        )
        return foreign or read_locally(found, state, context, self._classifier)


def _is_local_reading_enough(
    readings: Sequence[Reading], outcomes: Sequence[CommandOutcome]
) -> bool:
    """Whether to skip the model: the reading is complete and fits the shop, or is of danger."""
    topics = (c.label_of(command)[1] for reading in readings for command in reading.commands)
    fits = all(outcome.problem not in ("no_variant", "not_in_cart") for outcome in outcomes)
    return (fits and all(reading.complete for reading in readings)) or "danger" in topics


def _merge_outcomes(
    earlier: list[CommandOutcome], later: list[CommandOutcome]
) -> list[CommandOutcome]:
    """Join two messages' outcomes. Later goods replace an earlier doubt about goods."""
    if not any(getattr(each.command, "items", ()) for each in later if not each.problem):
        return earlier + later
    return [
        each for each in earlier if not (each.problem or isinstance(each.command, c.NotSold))
    ] + later


def _with_facts(outcome: CommandOutcome, facts: Facts) -> CommandOutcome:
    cited = [facts[id_] for id_ in getattr(outcome.command, "facts", None) or () if id_ in facts]
    return outcome.model_copy(
        update={
            "cited": tuple(fact.text for fact in cited if not fact.review),
            "quotable": tuple(fact.quotable for fact in cited if fact.quotable),
            "reviews": tuple(fact.text for fact in cited if fact.review),
        }
    )


def _state_updates(state: DialogueState, style: Style) -> dict[Entry[Any], Any]:
    """Return the state's entries for the board. An unconfirmed cart is left out of `CART`."""
    lines = state.quoted if state.previous_cart is None else state.enquiry or state.previous_cart
    cart = Cart(lines=lines, codes=state.codes, destination=state.destination)
    updates: dict[Entry[Any], Any] = {DIALOGUE: state, FOCUS: state.focus, CART: cart}
    if told := state.instruction:
        changes = {"codes": state.codes, "detail": style.plan_detail}
        updates[INSTRUCTION] = told.model_copy(update=changes)
    return updates
