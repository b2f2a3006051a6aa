"""The planner's last step: writes its reply, and tells other roles which products are held."""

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
from agents.planner.panel import constraints_of, panel_of, printable
from agents.planner.recommendation import recommend
from agents.planner.turn import PlanTurn
from agents.responses import SAY, Response, Utterance
from blackboard.board import Entry
from shop.live import LiveShop
from shop.model.shipping import ShippingTable
from shop.quoting import Quoting

RESPONSE = Entry(SAY["planner"].name, Response, persisted=False)  # so no later turn has to clear it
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
    writes = (RESPONSE, PLAN, PROGRESS)

    def __init__(self, shops: LiveShop, quoting: Quoting, *, has_endpoint: bool) -> None:
        self._shops = shops
        self._quoting = quoting
        self._has_endpoint = has_endpoint

    async def run(self, board: View, turn: Turn) -> Updates:
        instruction = board.get(INSTRUCTION)
        if instruction is None:
            return {}
        if instruction.move == "stop":
            stopped = Response(
                says=(Utterance(key="plan.stopped"),), rank=_RANK, panels={"plan": {}}
            )
            return {RESPONSE: stopped, PLAN: None, PROGRESS: None}
        reply = self._resume(instruction, board, turn)
        _note_changes(reply)
        if instruction.move == "unknown_place":
            reply.stage = "delivery" if instruction.chosen else "needs"
            reply.update_progress(summary=None)  # a "yes" now must not confirm the old address
            reply.ask_address("unknown_place")
            if reply.needs.destination is None:
                reply.quick_reply("skip")
        elif instruction.chosen:
            await confirm(reply, self._quoting)
        else:
            reply.update_progress(summary=None)
            recommend(reply)
        reply.update_plan(held=_held(reply), recallable=len(reply.progress.shortlists) > 1)
        return {RESPONSE: _response(reply), PLAN: reply.plan, PROGRESS: reply.progress}

    def _resume(self, instruction: PlannerInstruction, board: View, turn: Turn) -> PlanTurn:
        shop, last = self._shops.current, None if instruction.fresh else board.get(PLAN)
        return PlanTurn(
            instruction=instruction,
            before=last.needs if last else None,
            plan=Plan(
                needs=instruction.needs,
                chosen=instruction.chosen,
                offered=last.offered if last else (),
            ),
            progress=board.need(PROGRESS) if last else PlanProgress(),
            board=board,
            shop=shop,
            turn=turn,
            can_check=self._has_endpoint or shop.shipping != ShippingTable(),
        )


def _note_changes(reply: PlanTurn) -> None:
    """Raise the plan's version if a constraint changed, and repeat the change to the shopper."""
    needs, before, counts = reply.needs, reply.before, reply.turn.counts
    counts["plan_turns"] += 1
    if before is None:
        counts["plans"] += 1
    if reply.instruction.move == "skip" and reply.progress.warned and not reply.progress.skipped:
        counts["plan_skips"] += 1
        reply.update_progress(skipped=True)
    if needs == before:
        return
    if reply.progress.named:
        counts["plan_edits"] += 1
    reply.update_progress(version=reply.progress.version + 1)
    if before and (before.destination, before.deadline) != (needs.destination, needs.deadline):
        reply.update_progress(skipped=False, warned=False)  # what was waived was another question
    if reply.simple:
        return
    old, now = constraints_of(before) if before else [], constraints_of(needs)
    if new := [printable(each, needs) for each in now if each not in old]:
        reply.say(
            "noted", constraints=new, changed=bool(reply.progress.named) and len(now) <= len(old)
        )
    elif len(now) < len(old):
        reply.say("dropped")


def _held(reply: PlanTurn) -> tuple[str, ...]:
    """Return the products that get no checkout link until the plan has checked their delivery."""
    if reply.simple:
        return ()
    needs = reply.needs
    matters = needs.goods and needs.goods.label and needs.involves_delivery
    others = needs.goods.product_ids if needs.goods and matters else ()
    return tuple(dict.fromkeys((*reply.progress.named, *others)))


def _response(reply: PlanTurn) -> Response:
    lines = reply.instruction.chosen or reply.plan.offered
    panel = panel_of(reply)
    return Response(
        says=tuple(reply.says),
        rank=_RANK,
        product_id=lines[0].product_id if lines else None,
        quote=reply.quote,
        cards=tuple(reply.cards),
        quick_replies=tuple(reply.quick_replies),
        expectation=reply.expectation,
        panels={} if panel is None else {"plan": panel},
    )
