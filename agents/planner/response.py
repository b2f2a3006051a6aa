"""The planner's last step: writes its reply, and tells other roles which products are held."""

from agents.agent import Agent, Turn, Updates, View
from agents.entries import BARGAINED, INSTRUCTION, LANGUAGE, PLAN, Plan, PlannerInstruction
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
from agents.quote_items import quote_items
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
        LANGUAGE,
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
        plan_turn = self._resume(instruction, board, turn)
        _note_changes(plan_turn)
        if instruction.move == "unknown_place":
            plan_turn.stage = "delivery" if instruction.chosen else "needs"
            plan_turn.update_progress(summary=None)  # a "yes" now must not confirm the old address
            plan_turn.ask_address("unknown_place")
            if plan_turn.needs.destination is None:
                plan_turn.quick_reply("skip")
        elif instruction.chosen:
            await confirm(plan_turn, self._quoting)
        else:
            plan_turn.update_progress(summary=None)
            recommend(plan_turn)
        plan_turn.update_plan(
            held=_held(plan_turn), recallable=len(plan_turn.progress.shortlists) > 1
        )
        return {RESPONSE: _response(plan_turn), PLAN: plan_turn.plan, PROGRESS: plan_turn.progress}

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


def _note_changes(plan_turn: PlanTurn) -> None:
    """Raise the plan's version if a constraint changed, and repeat the change to the shopper."""
    needs, before, counts = plan_turn.needs, plan_turn.before, plan_turn.turn.counts
    counts["plan_turns"] += 1
    if before is None:
        counts["plans"] += 1
    if (
        plan_turn.instruction.move == "skip"
        and plan_turn.progress.warned
        and not plan_turn.progress.skipped
    ):
        counts["plan_skips"] += 1
        plan_turn.update_progress(skipped=True)
    if needs == before:
        return
    if plan_turn.progress.named:
        counts["plan_edits"] += 1
    plan_turn.update_progress(version=plan_turn.progress.version + 1)
    if before and (before.destination, before.deadline) != (needs.destination, needs.deadline):
        plan_turn.update_progress(
            skipped=False, warned=False
        )  # what was waived was another question
    if plan_turn.simple:
        return
    old, now = constraints_of(before) if before else [], constraints_of(needs)
    if new := [printable(each, needs) for each in now if each not in old]:
        plan_turn.say(
            "noted",
            constraints=new,
            changed=bool(plan_turn.progress.named) and len(now) <= len(old),
        )
    elif len(now) < len(old):
        plan_turn.say("dropped")


def _held(plan_turn: PlanTurn) -> tuple[str, ...]:
    """Return the products that get no checkout link until the plan has checked their delivery."""
    if plan_turn.simple:
        return ()
    needs = plan_turn.needs
    matters = needs.goods and needs.goods.label and needs.involves_delivery
    others = needs.goods.product_ids if needs.goods and matters else ()
    return tuple(dict.fromkeys((*plan_turn.progress.named, *others)))


def _response(plan_turn: PlanTurn) -> Response:
    lines = plan_turn.instruction.chosen or plan_turn.plan.offered
    panel = panel_of(plan_turn)
    return Response(
        says=tuple(plan_turn.says),
        rank=_RANK,
        product_id=lines[0].product_id if lines else None,
        quote=plan_turn.quote,
        quote_items=quote_items(plan_turn.quote, plan_turn.shop) if plan_turn.quote else (),
        cards=tuple(plan_turn.cards),
        quick_replies=tuple(plan_turn.quick_replies),
        expectation=plan_turn.expectation,
        panels={} if panel is None else {"plan": panel},
    )
