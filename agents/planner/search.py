"""The search step: which products have what is wanted, and which narrowly do not."""

from collections.abc import Sequence
from decimal import Decimal

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import BUDGET, FOUND, GOODS, SETTING, WANTS, Candidate, Found
from shop.catalog import Product
from shop.live import LiveShop
from shop.needs import Budget, Finding, Want, examine, products_of, suits

_MOST_WITHIN = 16
_MOST_BEYOND = 8  # over the budget on the shelf, but perhaps not after offers
_MOST_NEAR = 4  # that fail a want, to tell what dropping it would give
_MOST_VARIANTS = 12


class Search(Agent):
    name = "plan.search"
    cue = INSTRUCTION
    reads = (GOODS, WANTS, BUDGET, SETTING)
    writes = (FOUND,)

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        wants = board.need(WANTS)
        products = products_of(self._shops.current, board.get(GOODS))
        table = [[examine(product, want) for want in wants] for product in products]
        judged = [any(row[at].met is not None for row in table) for at in range(len(wants))]
        shelf = [
            (candidate, min(v.price for v in product.variants if v.id in candidate.variant_ids))
            for product, row in zip(products, table, strict=True)
            if (candidate := _candidate(product, wants, row, judged)).variant_ids
        ]
        kept = _likeliest(shelf, board.get(BUDGET), thrifty=any(want.thrifty for want in wants))
        return {
            FOUND: Found(
                candidates=tuple(each for each, _ in shelf if each.product_id in kept),
                unjudged=tuple(want.label for at, want in enumerate(wants) if not judged[at]),
            )
        }


def _candidate(
    product: Product, wants: Sequence[Want], findings: list[Finding], judged: list[bool]
) -> Candidate:
    misses = [at for at, finding in enumerate(findings) if judged[at] and not finding.met]
    variants = [variant for variant in product.variants if variant.price > 0]
    for at, want in enumerate(wants):  # it may come in black and in XL, yet not in both
        if suited := [variant for variant in variants if suits(product, variant, want)]:
            variants = suited
        elif at not in misses:
            misses.append(at)
    variants.sort(key=lambda variant: (variant.stock == 0, variant.price))
    pairs = zip(wants, findings, strict=True)
    return Candidate(
        product_id=product.id,
        variant_ids=tuple(variant.id for variant in variants[:_MOST_VARIANTS]),
        misses=tuple(misses),
        figures=tuple(_signed(want, found) for want, found in pairs if want.prefer),
        facts=tuple(dict.fromkeys(finding.fact for finding in findings if finding.fact)),
    )


def _signed(want: Want, finding: Finding) -> Decimal | None:
    return -finding.figure if finding.figure and want.prefer == "high" else finding.figure


def _likeliest(
    shelf: list[tuple[Candidate, int]], budget: Budget | None, *, thrifty: bool
) -> set[str]:
    """Pricing and checking cost something, so a wide search is cut down by shelf price first."""
    if len(shelf) <= _MOST_WITHIN + _MOST_BEYOND:
        return {candidate.product_id for candidate, _ in shelf}
    limits = budget or Budget()

    def promise(row: tuple[Candidate, int]) -> tuple[object, ...]:
        candidate, price = row
        figures = [Decimal("inf") if each is None else each for each in candidate.figures]
        cost = -price if budget and not thrifty else price
        return len(candidate.misses), not limits.allows(price), figures, cost

    fitting = [row for row in shelf if not row[0].misses]
    within = sorted((row for row in fitting if limits.allows(row[1])), key=promise)
    beyond = [row for row in fitting if not limits.allows(row[1])]
    beyond.sort(key=lambda row: abs(row[1] - (limits.most or limits.least)))
    near = sorted((row for row in shelf if row[0].misses), key=promise)
    rows = within[:_MOST_WITHIN] + beyond[:_MOST_BEYOND] + near[:_MOST_NEAR]
    return {candidate.product_id for candidate, _ in rows}
