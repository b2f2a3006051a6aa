"""The delivery step: checks stock and delivery once for each line, address and day."""

from collections.abc import Sequence

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import (
    CHECKS,
    DESTINATION,
    RETRY,
    SEARCH_CONTEXT,
    SELLABLE,
    DeliveryCheck,
    DeliveryChecks,
    line_key,
)
from shop.endpoints.delivery import Availability, DeliveryEndpoint, EndpointUnavailable, from_table
from shop.live import LiveShop
from shop.model.cart import CartLine

_MAX_FAILURES = 2  # failed calls in a row, after which only the shopper's word brings another


class DeliveryStep(Agent):
    name = "plan.delivery"
    activated_by = INSTRUCTION
    reads = (SELLABLE, DESTINATION, SEARCH_CONTEXT, RETRY)
    writes = (CHECKS,)

    def __init__(self, shops: LiveShop, endpoint: DeliveryEndpoint | None) -> None:
        self._shops = shops
        self._endpoint = endpoint

    async def run(self, board: View, turn: Turn) -> Updates:
        destination, setting, old = (
            board.get(DESTINATION),
            board.need(SEARCH_CONTEXT),
            board.get(CHECKS),
        )
        if destination is None:
            return {CHECKS: None}
        same = old is not None and (old.destination, old.setting) == (destination, setting)
        known = old.answers if old and same else {}
        failures, retry = old.failures if old else 0, board.get(RETRY)
        checks = DeliveryChecks(
            destination=destination,
            setting=setting,
            answers=known,
            failures=failures,
            retried=retry,
        )
        lines = [line for line in board.need(SELLABLE) if line_key(line) not in known]
        asked_again = old is None or old.destination != destination or old.retried != retry
        for _ in range(max(_MAX_FAILURES - failures, asked_again) if lines else 0):
            checks = await self._attempt(checks, lines, turn)
            if not checks.failures:
                break
        return {CHECKS: checks}

    async def _attempt(
        self, checks: DeliveryChecks, lines: list[CartLine], turn: Turn
    ) -> DeliveryChecks:
        try:
            answers = await self._ask(checks, lines)
        except EndpointUnavailable as fault:
            turn.notes.append(f"the delivery endpoint failed: {fault}")
            turn.counts[f"delivery_{fault}"] += 1
            return checks.model_copy(update={"failures": checks.failures + 1})
        turn.notes.append(f"delivery looked up for {', '.join(line.product_id for line in lines)}")
        new = {
            line_key(line): DeliveryCheck(**answer.model_dump(), message_id=turn.message_id)
            for line, answer in zip(lines, answers, strict=True)
        }
        return checks.model_copy(update={"answers": checks.answers | new, "failures": 0})

    async def _ask(self, checks: DeliveryChecks, lines: list[CartLine]) -> Sequence[Availability]:
        """Return each line's availability. The shipping table decides where the shop delivers."""
        shop = self._shops.current
        listed = from_table(shop.shipping, checks.destination, checks.setting.today)
        if self._endpoint is None or listed.status == "undeliverable":
            return [listed] * len(lines)
        return await self._endpoint.ask(shop, lines, checks.destination)
