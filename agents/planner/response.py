"""The last step: it speaks for the plan, and tells other roles which products must wait."""

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BARGAINED, INSTRUCTION, PLAN, Plan, PlannerInstruction
from agents.planner.confirmation import confirm
from agents.planner.entries import (
    CHECKS,
    OPTIONS,
    PRICE_INPUTS,
    PRICES,
    PROGRESS,
    SEARCH_RESULTS,
    PlanProgress,
)
from agents.planner.panel import constraints_of, panel_of, spoken
from agents.planner.recommendation import advise
from agents.planner.turn import PlanTurn
from agents.responses import SAY, Response, Utterance
from blackboard.board import Entry
from shop.live import LiveShop
from shop.model.shipping import ShippingTable
from shop.quoting import Quoting

SPEECH = Entry(SAY["planner"].name, Response, persisted=False)  # so no later turn has to clear it
_RANK = 30


class ResponseStep(Agent):
    name = "plan.adviser"
    activated_by = INSTRUCTION
    reads = (
        INSTRUCTION,
        OPTIONS,
        SEARCH_RESULTS,
        PRICE_INPUTS,
        PRICES,
        CHECKS,
        BARGAINED,
    )  # which moves a price
    writes = (SPEECH, PLAN, PROGRESS)

    def __init__(self, shops: LiveShop, quoting: Quoting, *, has_endpoint: bool) -> None:
        self._shops = shops
        self._quoting = quoting
        self._has_endpoint = has_endpoint

    async def run(self, board: View, turn: Turn) -> Updates:
        told = board.get(INSTRUCTION)
        if told is None:
            return {}
        if told.move == "stop":
            stopped = Response(
                says=(Utterance(key="plan.stopped"),), rank=_RANK, panels={"plan": {}}
            )
            return {SPEECH: stopped, PLAN: None, PROGRESS: None}
        talk = self._resume(told, board, turn)
        _take_in(talk)
        if told.move == "unknown_place":
            talk.stage = "delivery" if told.chosen else "needs"
            talk.note(summary=None)  # a "yes" now must not confirm the old address
            talk.ask_address("unknown_place")
            if talk.needs.destination is None:
                talk.tap("skip")
        elif told.chosen:
            await confirm(talk, self._quoting)
        else:
            talk.note(summary=None)
            advise(talk)
        talk.tell_others(held=_held(talk), recallable=len(talk.progress.shortlists) > 1)
        return {SPEECH: _speech(talk), PLAN: talk.plan, PROGRESS: talk.progress}

    def _resume(self, told: PlannerInstruction, board: View, turn: Turn) -> PlanTurn:
        shop, last = self._shops.current, None if told.fresh else board.get(PLAN)
        return PlanTurn(
            told=told,
            before=last.needs if last else None,
            plan=Plan(needs=told.needs, chosen=told.chosen, offered=last.offered if last else ()),
            progress=board.need(PROGRESS) if last else PlanProgress(),
            board=board,
            shop=shop,
            turn=turn,
            can_check=self._has_endpoint or shop.shipping != ShippingTable(),
        )


def _take_in(talk: PlanTurn) -> None:
    """Raises the version if a constraint changed, and repeats the change to the shopper."""
    needs, before, counts = talk.needs, talk.before, talk.turn.counts
    counts["plan_turns"] += 1
    if before is None:
        counts["plans"] += 1
    if talk.told.move == "skip" and talk.progress.warned and not talk.progress.skipped:
        counts["plan_skips"] += 1
        talk.note(skipped=True)
    if needs == before:
        return
    if talk.progress.named:
        counts["plan_edits"] += 1
    talk.note(version=talk.progress.version + 1)
    if before and (before.destination, before.deadline) != (needs.destination, needs.deadline):
        talk.note(skipped=False, warned=False)  # what was waived was another question
    if talk.simple:
        return
    old, now = constraints_of(before) if before else [], constraints_of(needs)
    if new := [spoken(each, needs) for each in now if each not in old]:
        talk.say(
            "noted", constraints=new, changed=bool(talk.progress.named) and len(now) <= len(old)
        )
    elif len(now) < len(old):
        talk.say("dropped")


def _held(talk: PlanTurn) -> tuple[str, ...]:
    """Once delivery matters to the shopper, it matters for any of the goods that they named."""
    if talk.simple:
        return ()
    needs = talk.needs
    matters = needs.goods and needs.goods.label and needs.involves_delivery
    others = needs.goods.product_ids if needs.goods and matters else ()
    return tuple(dict.fromkeys((*talk.progress.named, *others)))


def _speech(talk: PlanTurn) -> Response:
    lines = talk.told.chosen or talk.plan.offered
    panel = panel_of(talk)
    return Response(
        says=tuple(talk.says),
        rank=_RANK,
        product_id=lines[0].product_id if lines else None,
        quote=talk.quote,
        cards=tuple(talk.cards),
        quick_replies=tuple(talk.taps),
        expectation=talk.expectation,
        panels={} if panel is None else {"plan": panel},
    )
