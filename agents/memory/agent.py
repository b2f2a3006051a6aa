"""The memory agent: welcomes a buyer back, and gives the copywriter history and a script."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any

from agents.agent import Agent, Turn, Updates, View
from agents.commands import Expectation, Price
from agents.entries import (
    ADVICE,
    BARGAINED,
    BUYER,
    FOCUS,
    LANGUAGE,
    LAST_VISIT,
    ROLE_TASK,
    SILENCE,
    UNDERSTANDING,
    VISIT,
    LastVisit,
    SalesAdvice,
)
from agents.memory.history import History, prompt_history
from agents.memory.script_selector import ScriptSelector
from agents.memory.situations import Situation, situation_of
from agents.responses import LAST_RESPONSE, SAY, Response, Utterance, day
from blackboard.board import Entry
from compliance import AdFilter
from shop.frozen import Frozen
from shop.live import LiveShop
from shop.model.shop import Shop


class RecallState(Frozen):
    """The welcome and the scripts that this conversation has already had."""

    recalled: datetime | None = None  # the time of the last visit that was recalled
    situations: dict[Situation, datetime] = {}
    lines: tuple[str, ...] = ()


RESPONSE, RECALL_STATE = SAY["memory"], Entry("memory.tact", RecallState)
_RANK_FIRST, _RANK_AFTER_GREETING = 5, 25
_ROUTINE = ("price", "purchase")
_SHOPPING = (*_ROUTINE, "bargain", "product", "shipping")  # a lost parcel calls for no welcome


class MemoryAgent(Agent):
    """Runs as a loader, so that a turn which needs no memory skips the scheduler's tracking."""

    name = "memory"
    reads = (SAY, ROLE_TASK, BARGAINED, UNDERSTANDING, LAST_VISIT, BUYER, FOCUS, LANGUAGE, VISIT)
    reads_previous = (LAST_RESPONSE,)
    writes = (RESPONSE, ADVICE, RECALL_STATE)
    loader = True

    def __init__(
        self,
        shops: LiveShop,
        ads: Callable[[Shop], AdFilter],
        selector: ScriptSelector,
        past: Callable[[str], Awaitable[History]],
        budget: int,
    ) -> None:
        self._shops = shops
        self._ads = ads
        self._selector = selector
        self._history = past
        self._budget = budget  # of tokens in a prompt; 0 when there is no model

    async def run(self, board: View, turn: Turn) -> Updates:
        if (understanding := board.get(UNDERSTANDING)) is None:
            return {}
        pointed, last_visit = understanding.returning, board.get(LAST_VISIT)
        routine = understanding.intent in _ROUTINE and not pointed
        if routine and (not last_visit or board.need(VISIT).product_id or board.get(LAST_RESPONSE)):
            return {}
        others = [response for role, response in board.members(SAY).items() if role != "memory"]
        if not others or understanding.emotion == "angry" or any(s.handoff for s in others):
            return {}

        ask, recall = (
            board.get(ROLE_TASK[understanding.intent]),
            board.get(RECALL_STATE) or RecallState(),
        )
        greets, first = (
            ask is not None and ask.topic == "greeting",
            board.get(LAST_RESPONSE) is None,
        )
        words = getattr(ask.command, "words", "") if ask else ""
        situation = situation_of(understanding.intent, ask.topic, words) if ask else None
        updates: dict[Entry[Any], Any] = {}
        if (
            last_visit
            and last_visit.at != recall.recalled
            and (greets or understanding.intent in _SHOPPING)
        ):
            back = last_visit.is_old(turn.now) and (greets or first)
            if (pointed or back) and (
                response := self._welcome_back(last_visit, board, others, greets, turn)
            ):
                updates[RESPONSE] = response
                recall = recall.model_copy(update={"recalled": last_visit.at})
            situation = situation or ("return" if back and not routine else None)
        elif greets and first:
            situation = "opening"

        line, recall = await self._choose_script(situation, words, recall, board, turn)
        private = self._budget and any(say.question for each in others for say in each.says)
        history = (
            prompt_history(await self._history(turn.conversation_id), self._budget)
            if private
            else {}
        )
        leads = situation not in ("opening", "return")
        advice = SalesAdvice(history=history, line=line, leads=leads) if history or line else None
        return updates | {ADVICE: advice, RECALL_STATE: None if recall == RecallState() else recall}

    def _welcome_back(
        self, last_visit: LastVisit, board: View, others: list[Response], greets: bool, turn: Turn
    ) -> Response | None:
        """Return a welcome, if the product of the buyer's last visit is in focus again."""
        shop, focus = self._shops.current, board.get(FOCUS)
        product = shop.products.get(last_visit.focus.product_id) if last_visit.focus else None
        if not (product and product.listed and focus and focus.product_id == product.id):
            return None
        on = last_visit.at.astimezone(shop.profile.timezone).date()
        values = {"title": product.title, "day": day(on)}
        says = [
            Utterance(
                key="memory.back" if last_visit.is_old(turn.now) else "memory.go_on", values=values
            )
        ]
        if last_visit.words and self._ads(shop).check(last_visit.words).verdict == "pass":
            says.append(Utterance(key="memory.your_words", values={"words": last_visit.words}))
        if any(response.quote for response in others):
            says.append(Utterance(key="memory.requoted"))
        if not greets:
            return Response(says=tuple(says), rank=_RANK_FIRST)
        says.append(Utterance(key="memory.offer_requote"))
        requote = Utterance(key="memory.tap.requote", commands=(Price(),))
        return Response(
            says=tuple(says),
            rank=_RANK_AFTER_GREETING,
            quick_replies=(requote,),
            expectation=Expectation(yes=requote.commands, okay=False),
        )

    async def _choose_script(
        self, situation: Situation | None, words: str, recall: RecallState, board: View, turn: Turn
    ) -> tuple[str, RecallState]:
        """Return a script's text, or "". A situation gets one per visit, and none is used twice."""
        last = recall.situations.get(situation) if situation else None
        if situation is None or (last and turn.now - last < SILENCE):
            return "", recall
        if (bargained := board.get(BARGAINED)) and bargained.closing:
            return "", recall  # they have agreed, and need no more persuading
        buyer = board.get(BUYER)
        script = await self._selector.line_for(
            situation,
            words,
            board.need(LANGUAGE),
            turn,
            used=recall.lines,
            buyer_id=buyer.id if buyer and buyer.personalised else None,
        )
        if script is None:
            return "", recall
        turn.notes.append(f"advised the approved line {script.id}")
        situations, lines = recall.situations | {situation: turn.now}, (*recall.lines, script.id)
        return script.text, recall.model_copy(update={"situations": situations, "lines": lines})
