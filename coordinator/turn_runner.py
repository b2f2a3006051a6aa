"""The middle of a turn: agents work on a copy of the board, and their reply is guarded."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import structlog

from agents.agent import Turn
from agents.draft import DRAFT, Draft
from agents.entries import (
    LANGUAGE,
    ORDERED,
    REQUEST,
    SIGNALS,
    STYLE,
    UNDERSTANDING,
    VISIT,
    PendingInputs,
    Style,
)
from blackboard.board import Board
from blackboard.changes import Changes, Record
from blackboard.store import StoreUnavailable
from coordinator.conversations.models import Audit, Conversation, Reply, Trace, TurnOutcome
from coordinator.conversations.repository import ConversationEdit
from coordinator.scheduler import AgentRun, Scheduler
from coordinator.send import CheckedReply, SendPath
from shop.live import LiveShop

log = structlog.get_logger()

AUDITED_VERSIONS = 400  # about the last 200 turns


@dataclass(frozen=True)
class TurnRunner:
    scheduler: Scheduler
    send_path: SendPath
    shops: LiveShop
    model_deadline: float
    style_of: Callable[[Conversation], Style | None] = lambda _: None
    pitch_deadline: float = math.inf

    async def answer(
        self,
        edit: ConversationEdit,
        stored_board: str | None,
        facts: Sequence[Record] = (),
        *,
        dry_run: bool = False,
    ) -> TurnOutcome:
        """Answers every open input, and puts all that follows from it into `edit`."""
        started = time.perf_counter()
        conversation = edit.conversation
        worded = tuple(m for m in conversation.messages if m.text)  # a photo is also a signal
        request = PendingInputs(messages=worded, signals=tuple(conversation.signals))
        inputs = (*(each.id for each in request.signals), *(m.id for m in conversation.messages))
        turn = Turn(
            conversation.id,
            conversation.buyer_id,
            inputs[-1],
            edit.now,
            Changes(edit.changes.tag),
            self.model_deadline,
            dry_run=dry_run,
            facts=facts,
            pitch_seconds=self.pitch_deadline,
            origin=conversation.origin,
        )
        board, steps = await self._work(edit, request, stored_board, turn)

        draft, understanding = board.get(DRAFT), board.get(UNDERSTANDING)
        if draft is None and conversation.messages:  # a shopper is never met with silence
            draft = Draft(language=board.get(LANGUAGE) or self.shops.current.profile.language)
        checked = self.send_path.clear(draft, edit.now) if draft else None
        intent = understanding.intent if understanding else "unknown"
        trace = Trace(
            ran=tuple(step.agent for step in steps if step.did == "ran"),
            reused=tuple(step.agent for step in steps if step.did == "reused"),
            reader=turn.reader,
            commands=turn.commands,
        )
        fields = _add_reply(edit, draft, checked) if draft and checked else {}
        outcome = edit.outcome("answered", intent=intent, trace=trace, **fields)
        edit.close_inputs(outcome)

        edit.audit = Audit(
            version=conversation.version,
            at=edit.now,
            inputs=inputs,
            intent=intent,
            reader=turn.reader,
            commands=turn.commands,
            steps=steps,
            stage=checked.stage if checked else None,
            refusals=checked.refusals if checked else [],
            fallback="guard" if checked and checked.fell_back else turn.fallback,
            notes=turn.notes,
            counts=turn.counts,
            handoff=draft.handoff if draft else None,
            model_tokens=turn.model_tokens,
            milliseconds=round((time.perf_counter() - started) * 1000, 2),
        )
        audit = edit.key("audit")
        edit.changes.append(audit, conversation.version, edit.audit.model_dump_json(), edit.ttl)
        if conversation.version >= AUDITED_VERSIONS:
            edit.changes.trim(audit, 0, conversation.version - AUDITED_VERSIONS)
        return outcome

    async def _work(
        self, edit: ConversationEdit, request: PendingInputs, stored_board: str | None, turn: Turn
    ) -> tuple[Board, list[AgentRun]]:
        board = Board(stored_board, edit.conversation.version)
        board.set(VISIT, edit.conversation.visit)
        board.set(STYLE, self.style_of(edit.conversation))
        board.set(ORDERED, edit.conversation.ordered or None)
        board.set(REQUEST, request)
        board.set(SIGNALS, request.signals or None)
        try:
            steps = await self.scheduler.run(board, turn)
        except StoreUnavailable:
            raise
        except Exception as error:
            # Half of the agents' work is worse than none: it is all dropped, effects included.
            log.exception("an agent failed", conversation=turn.conversation_id)
            turn.fallback = "agent_error"
            turn.notes.append(f"an agent raised {type(error).__name__}")
            bare = Board()
            bare.set(LANGUAGE, board.get(LANGUAGE))
            return bare, []
        edit.changes.expected |= turn.changes.expected
        edit.changes.steps += turn.changes.steps
        edit.changes.put(edit.key("board"), board.dump(), edit.ttl)
        return board, steps


def _add_reply(edit: ConversationEdit, draft: Draft, checked: CheckedReply) -> dict[str, object]:
    """Adds the reply to the transcript, and returns its part of the outcome."""
    beside = draft.panels | {
        "quote": checked.quote,
        "quote_items": draft.quote_items,
        "notes": checked.notes,
        "cards": checked.cards,
        "quick_replies": checked.quick_replies,
    }
    if checked.orders:
        beside["orders"] = list(checked.orders)
    said = {"text": checked.text, "short_text": checked.short_text, "links": checked.links}
    line = edit.add_line(author="ai", **said, **beside)
    if draft.handoff is not None:
        edit.conversation.owner = "staff"
    source = "model" if checked.stage == "model" else "template"
    return beside | {"reply": Reply.model_validate(said | {"id": line.id, "source": source})}
