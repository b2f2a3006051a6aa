"""Writes each constraint to its own entry, so that a change reruns only the steps that read it."""

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import (
    BUDGET,
    CHOICE,
    DEADLINE,
    DESTINATION,
    GOODS,
    KEYWORDS,
    RETRY,
    SEARCH_CONTEXT,
    WANTS,
    SearchContext,
)
from shop.live import LiveShop


class ConstraintSplitter(Agent):
    name = "plan.brief"
    activated_by = INSTRUCTION
    reads = (INSTRUCTION,)
    writes = (GOODS, KEYWORDS, BUDGET, WANTS, DESTINATION, DEADLINE, SEARCH_CONTEXT, CHOICE, RETRY)

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        instruction, shop = board.get(INSTRUCTION), self._shops.current
        if instruction is None or instruction.move == "stop":
            return {}
        needs, today = instruction.needs, turn.now.astimezone(shop.profile.timezone).date()
        return {
            GOODS: needs.goods,
            KEYWORDS: needs.keywords or None,
            BUDGET: needs.budget,
            WANTS: needs.wants,
            DESTINATION: needs.destination,
            DEADLINE: needs.deadline,
            SEARCH_CONTEXT: SearchContext(edition=shop.edition, today=today),
            CHOICE: instruction.chosen or None,
            RETRY: turn.message_id if instruction.move == "retry" else board.get(RETRY),
        }
