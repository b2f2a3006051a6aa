"""The search step: which products have what is wanted, and which narrowly do not."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION, LANGUAGE
from agents.planner.entries import (
    BUDGET,
    GOODS,
    KEYWORDS,
    SEARCH_CONTEXT,
    SEARCH_RESULTS,
    WANTS,
    Candidate,
    SearchResults,
)
from agents.planner.retrieval import Retrieved, Retriever, lowest_price
from shop.live import LiveShop
from shop.search import ShopIndex
from shop.search.catalog.needs import Budget, Want, WantCheck, check_want, variant_satisfies

_MAX_WITHIN = 10
_MAX_BEYOND = 4  # over the budget on the shelf, but perhaps not after offers
_MAX_NEAR = 3  # that fail a want, to tell what dropping it would give
_MAX_VARIANTS = 12
_ENOUGH = 24  # products that have everything, after which no more are examined


class SearchStep(Agent):
    name = "plan.search"
    activated_by = INSTRUCTION
    reads = (GOODS, KEYWORDS, WANTS, BUDGET, SEARCH_CONTEXT, LANGUAGE)
    writes = (SEARCH_RESULTS,)

    def __init__(self, shops: LiveShop, index: ShopIndex) -> None:
        self._shops = shops
        self._index = index
        self._retriever = cache(Retriever)  # one for each language's index

    async def run(self, board: View, turn: Turn) -> Updates:
        language, goods, wants = board.get(LANGUAGE), board.get(GOODS), board.need(WANTS)
        shop, index = await self._index.in_language(lambda: self._shops.current, language)
        budget, thrifty = board.get(BUDGET), any(want.prefers_cheap for want in wants)
        keywords = board.get(KEYWORDS) or ()
        retrieved = self._retriever(index.catalog).retrieve(shop, goods, keywords, wants, budget)
        if thrifty and goods and (rival := shop.products.get(goods.unlike or "")):
            retrieved = [r for r in retrieved if lowest_price(r.product) < lowest_price(rival)]
        table = _examined(retrieved, wants, budget or Budget())
        judged = [any(row[at].met is not None for _, row in table) for at in range(len(wants))]
        shelf = [
            (
                candidate,
                min(v.price for v in each.product.variants if v.id in candidate.variant_ids),
            )
            for each, row in table
            if (candidate := _candidate(each, wants, row, judged)).variant_ids
        ]
        kept = _likeliest(shelf, budget, thrifty=thrifty)
        return {
            SEARCH_RESULTS: SearchResults(
                candidates=tuple(sorted(kept, key=lambda candidate: candidate.product_id)),
                unjudged=tuple(want.label for at, want in enumerate(wants) if not judged[at]),
            )
        }


def _examined(
    retrieved: Iterable[Retrieved], wants: Sequence[Want], budget: Budget
) -> list[tuple[Retrieved, list[WantCheck]]]:
    """Check products against the wants until enough fit, or all if they are to be compared.

    Those that the catalogue lists as sold out come last.
    """
    table, fitting = [], 0
    compares = any(want.prefer and not want.prefers_cheap for want in wants)
    sold_out = []
    for each in retrieved:
        row = [check_want(each.product, want) for want in wants]
        if all(variant.stock == 0 for variant in each.product.variants):
            sold_out.append((each, row))
            continue
        table.append((each, row))
        fitting += all(found.met for found in row) and budget.allows(lowest_price(each.product))
        if fitting >= _ENOUGH and not compares:
            break
    return table + sold_out[: max(_MAX_WITHIN - fitting, 0)]


def _candidate(
    retrieved: Retrieved, wants: Sequence[Want], findings: list[WantCheck], judged: list[bool]
) -> Candidate:
    product = retrieved.product
    unmet = [at for at, finding in enumerate(findings) if judged[at] and not finding.met]
    misses = [at for at in unmet if wants[at].filters]
    variants = [variant for variant in product.variants if variant.price > 0]
    for at, want in enumerate(wants):  # it may come in black and in XL, yet not in both
        if suited := [variant for variant in variants if variant_satisfies(product, variant, want)]:
            variants = suited
        elif at not in misses:
            misses.append(at)
    variants.sort(key=lambda variant: (variant.stock == 0, variant.price))
    pairs = zip(wants, findings, strict=True)
    return Candidate(
        product_id=product.id,
        variant_ids=tuple(variant.id for variant in variants[:_MAX_VARIANTS]),
        misses=tuple(misses),
        figures=tuple(_signed(want, found) for want, found in pairs if want.prefer),
        facts=tuple(dict.fromkeys(finding.fact for finding in findings if finding.fact)),
        titled=retrieved.titled,
        relevance=round(retrieved.relevance, 1),
        lacks=(*retrieved.lacks, *(wants[at].label for at in unmet if at not in misses)),
    )


def _signed(want: Want, finding: WantCheck) -> Decimal | None:
    return -finding.figure if finding.figure and want.prefer == "high" else finding.figure


def _likeliest(
    shelf: list[tuple[Candidate, int]], budget: Budget | None, *, thrifty: bool
) -> list[Candidate]:
    """Return the most promising candidates by shelf price, to limit pricing and delivery checks."""
    if len(shelf) <= _MAX_WITHIN + _MAX_BEYOND:
        return [candidate for candidate, _ in shelf]
    limits = budget or Budget()

    def sort_key(row: tuple[Candidate, int]) -> tuple[object, ...]:
        candidate, price = row
        figures = [Decimal("inf") if each is None else each for each in candidate.figures]
        cost = -price if limits.most and not thrifty else price
        fit = len(candidate.misses), not limits.allows(price), len(candidate.lacks)
        return *fit, -candidate.relevance, figures, not (candidate.titled or thrifty), cost

    fitting = [row for row in shelf if not row[0].misses]
    within = sorted((row for row in fitting if limits.allows(row[1])), key=sort_key)
    beyond = [row for row in fitting if not limits.allows(row[1])]
    beyond.sort(key=lambda row: (len(row[0].lacks), abs(row[1] - (limits.most or limits.least))))
    near = sorted((row for row in shelf if row[0].misses), key=sort_key)
    rows = within[:_MAX_WITHIN] + beyond[:_MAX_BEYOND] + near[:_MAX_NEAR]
    return [candidate for candidate, _ in rows]
