"""The shortlist step: joins what the other steps found, and puts the best first."""

from collections.abc import Sequence
from decimal import Decimal

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import (
    BUDGET,
    CHECKS,
    DEADLINE,
    DESTINATION,
    OPTIONS,
    PRICES,
    REVIEWS,
    SEARCH_RESULTS,
    WANTS,
    Candidate,
    CandidatePrice,
    Option,
)
from shop.live import LiveShop
from shop.search.catalog.needs import Budget

_ALIKE_SHARE = 0.6  # of the best relevance
_UNKNOWN = Decimal("inf")


class ShortlistStep(Agent):
    name = "plan.shortlist"
    activated_by = INSTRUCTION
    reads = (SEARCH_RESULTS, PRICES, REVIEWS, CHECKS, BUDGET, WANTS, DESTINATION, DEADLINE)
    writes = (OPTIONS,)

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        prices = board.need(PRICES).prices
        candidates = [
            each for each in board.need(SEARCH_RESULTS).candidates if each.product_id in prices
        ]
        options = [self._option(board, each, prices[each.product_id]) for each in candidates]
        thrifty = any(want.prefers_cheap for want in board.need(WANTS))
        scores = [
            [*(_UNKNOWN if each is None else each for each in candidate.figures)]
            + [Decimal(option.total)] * thrifty
            for candidate, option in zip(candidates, options, strict=True)
        ]
        fitting = [row for row, option in zip(scores, options, strict=True) if not option.faults]
        best = max((option.relevance for option in options if not option.faults), default=0)
        spends = (board.get(BUDGET) or Budget()).most  # they want the most that a budget buys

        def sort_key(pair: tuple[list[Decimal], Option]) -> tuple[object, ...]:
            row, option = pair
            evidence = option.evidence
            cost = -option.total if spends and not thrifty else option.total
            liked = (
                (evidence.complaints - evidence.praise, -(evidence.stars or 0))
                if not thrifty
                else ()
            )
            alike = thrifty and option.relevance >= _ALIKE_SHARE * best  # so the price decides
            fit = option.faults, len(option.lacks), -(best if alike else option.relevance)
            return *fit, _times_beaten(row, fitting), not option.titled, liked, cost

        ranked = sorted(zip(scores, options, strict=True), key=sort_key)
        return {OPTIONS: tuple(option for _, option in ranked)}

    def _option(self, board: View, candidate: Candidate, price: CandidatePrice) -> Option:
        shop, checks = self._shops.current, board.get(CHECKS)
        fees = {
            rate.fee_for(price.base) for rate in shop.shipping.rates_for(board.get(DESTINATION))
        }
        fee = 0 if price.ships_free else fees.pop() if len(fees) == 1 else None
        total = price.goods + (fee or 0)
        deadline = board.get(DEADLINE)
        delivery, by = checks.delivery_status(price.line, deadline) if checks else ("unasked", None)
        return Option(
            line=price.line,
            total=total,
            shipping=fee,
            final=fee is not None and shop.profile.tax_included,
            facts=candidate.facts,
            evidence=board.need(REVIEWS).evidence[candidate.product_id],
            delivery=delivery,
            arrives_by=by,
            misses=candidate.misses,
            affordable=(board.get(BUDGET) or Budget()).allows(total),
            relevance=candidate.relevance,
            titled=candidate.titled,
            lacks=candidate.lacks,
        )


def _times_beaten(row: Sequence[Decimal], rivals: list[list[Decimal]]) -> int:
    """Count how often a rival scores better, over all the wishes, since their units differ."""
    return sum(theirs < ours for rival in rivals for theirs, ours in zip(rival, row, strict=True))
