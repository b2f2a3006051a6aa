"""Speaks after the other roles: welcomes a buyer back, and advises the copywriter."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any

from agents.agent import Agent, Turn, Updates, View
from agents.commands import Expectation, Price
from agents.entries import (
    ADVICE,
    ASK,
    BARGAINED,
    BUYER,
    FOCUS,
    LANGUAGE,
    LAST_VISIT,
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
    """What this conversation has already heard from memory."""

    recalled: datetime | None = None  # the bookmark's time
    situations: dict[Situation, datetime] = {}
    lines: tuple[str, ...] = ()


SPEECH, TACT = SAY["memory"], Entry("memory.tact", RecallState)
_BEFORE_ALL, _AFTER_GREETING = 5, 25
_ROUTINE = ("price", "purchase")
_SHOPPING = (*_ROUTINE, "bargain", "product", "shipping")  # a lost parcel calls for no welcome


class MemoryAgent(Agent):
    """A loader, so that the many turns which need nothing of it pay only for finding that out."""

    name = "memory"
    reads = (SAY, ASK, BARGAINED, UNDERSTANDING, LAST_VISIT, BUYER, FOCUS, LANGUAGE, VISIT)
    reads_previous = (LAST_RESPONSE,)
    writes = (SPEECH, ADVICE, TACT)
    loader = True

    def __init__(
        self,
        shops: LiveShop,
        ads: Callable[[Shop], AdFilter],
        coach: ScriptSelector,
        past: Callable[[str], Awaitable[History]],
        budget: int,
    ) -> None:
        self._shops = shops
        self._ads = ads
        self._coach = coach
        self._past = past
        self._budget = budget  # of tokens in a prompt; 0 when there is no model

    async def run(self, board: View, turn: Turn) -> Updates:
        if (understanding := board.get(UNDERSTANDING)) is None:
            return {}
        pointed, bookmark = understanding.returning, board.get(LAST_VISIT)
        routine = understanding.intent in _ROUTINE and not pointed
        if routine and (not bookmark or board.need(VISIT).product_id or board.get(LAST_RESPONSE)):
            return {}
        others = [speech for role, speech in board.members(SAY).items() if role != "memory"]
        if not others or understanding.emotion == "angry" or any(s.handoff for s in others):
            return {}

        ask, tact = board.get(ASK[understanding.intent]), board.get(TACT) or RecallState()
        greets, first = (
            ask is not None and ask.topic == "greeting",
            board.get(LAST_RESPONSE) is None,
        )
        words = getattr(ask.command, "words", "") if ask else ""
        situation = situation_of(understanding.intent, ask.topic, words) if ask else None
        updates: dict[Entry[Any], Any] = {}
        if (
            bookmark
            and bookmark.at != tact.recalled
            and (greets or understanding.intent in _SHOPPING)
        ):
            back = bookmark.is_old(turn.now) and (greets or first)
            if (pointed or back) and (
                speech := self._recall(bookmark, board, others, greets, turn)
            ):
                updates[SPEECH] = speech
                tact = tact.model_copy(update={"recalled": bookmark.at})
            situation = situation or ("return" if back and not routine else None)
        elif greets and first:
            situation = "opening"

        line, tact = await self._line(situation, words, tact, board, turn)
        private = self._budget and any(say.question for each in others for say in each.says)
        history = (
            prompt_history(await self._past(turn.conversation_id), self._budget) if private else {}
        )
        leads = situation not in ("opening", "return")
        advice = SalesAdvice(history=history, line=line, leads=leads) if history or line else None
        return updates | {ADVICE: advice, TACT: None if tact == RecallState() else tact}

    def _recall(
        self, bookmark: LastVisit, board: View, others: list[Response], greets: bool, turn: Turn
    ) -> Response | None:
        """Only if the talk is of that product again, or has yet to start."""
        shop, focus = self._shops.current, board.get(FOCUS)
        product = shop.products.get(bookmark.focus.product_id) if bookmark.focus else None
        if not (product and product.listed and focus and focus.product_id == product.id):
            return None
        on = bookmark.at.astimezone(shop.profile.timezone).date()
        values = {"title": product.title, "day": day(on)}
        says = [
            Utterance(
                key="memory.back" if bookmark.is_old(turn.now) else "memory.go_on", values=values
            )
        ]
        if bookmark.words and self._ads(shop).check(bookmark.words).verdict == "pass":
            says.append(Utterance(key="memory.your_words", values={"words": bookmark.words}))
        if any(speech.quote for speech in others):
            says.append(Utterance(key="memory.requoted"))
        if not greets:
            return Response(says=tuple(says), rank=_BEFORE_ALL)
        says.append(Utterance(key="memory.offer_requote"))
        requote = Utterance(key="memory.tap.requote", commands=(Price(),))
        return Response(
            says=tuple(says),
            rank=_AFTER_GREETING,
            quick_replies=(requote,),
            expectation=Expectation(yes=requote.commands, okay=False),
        )

    async def _line(
        self, situation: Situation | None, words: str, tact: RecallState, board: View, turn: Turn
    ) -> tuple[str, RecallState]:
        """One for each situation in a sitting, and none twice in a conversation."""
        last = tact.situations.get(situation) if situation else None
        if situation is None or (last and turn.now - last < SILENCE):
            return "", tact
        if (bargained := board.get(BARGAINED)) and bargained.closing:
            return "", tact  # they have agreed, and need no more persuading
        buyer = board.get(BUYER)
        lesson = await self._coach.line_for(
            situation,
            words,
            board.need(LANGUAGE),
            turn,
            used=tact.lines,
            buyer_id=buyer.id if buyer and buyer.personalised else None,
        )
        if lesson is None:
            return "", tact
        turn.notes.append(f"advised the approved line {lesson.id}")
        situations, lines = tact.situations | {situation: turn.now}, (*tact.lines, lesson.id)
        return lesson.text, tact.model_copy(update={"situations": situations, "lines": lines})
