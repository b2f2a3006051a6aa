"""The review step: each candidate's rating, and what its reviews say of the shopper's wishes."""

from collections.abc import Sequence
from decimal import Decimal

from agents.agent import Agent, Turn, Updates, View
from agents.entries import INSTRUCTION
from agents.planner.entries import (
    REVIEWS,
    SEARCH_CONTEXT,
    SELLABLE,
    WANTS,
    ReviewEvidence,
    ReviewResults,
)
from language.normal import normal
from shop.live import LiveShop
from shop.model.knowledge import ProductReview
from shop.search.catalog.needs import Want, mentions_any

_MAX_READ = 200


class ReviewStep(Agent):
    name = "plan.reviews"
    activated_by = INSTRUCTION
    reads = (SELLABLE, WANTS, SEARCH_CONTEXT)
    writes = (REVIEWS,)

    def __init__(self, shops: LiveShop) -> None:
        self._shops = shops

    async def run(self, board: View, turn: Turn) -> Updates:
        wishes = reviewed(board.need(WANTS))
        labels, edition = tuple(wish.label for wish in wishes), board.need(SEARCH_CONTEXT).edition
        kept = board.get(REVIEWS)
        known = kept.evidence if kept and (kept.edition, kept.wishes) == (edition, labels) else {}
        ids = dict.fromkeys(line.product_id for line in board.need(SELLABLE))
        reviews = self._shops.current.reviews
        new = {
            id_: _weigh(reviews.get(id_, ()), wishes, turn.message_id)
            for id_ in ids
            if id_ not in known
        }
        if new:
            turn.notes.append(f"reviews looked up for {', '.join(new)}")
        return {REVIEWS: ReviewResults(edition=edition, wishes=labels, evidence=known | new)}


def reviewed(wants: Sequence[Want]) -> list[Want]:
    """Return the wants that reviews can speak to."""
    return [want for want in wants if want.kind == "wish" and not want.by_price]


def _weigh(reviews: Sequence[ProductReview], wishes: list[Want], message_id: str) -> ReviewEvidence:
    texts = [normal(review.text) for review in reviews[:_MAX_READ]] if wishes else []
    praising = [term for wish in wishes for term in wish.terms]
    denying = [term for wish in wishes for term in wish.complaints]
    stars = sum(review.rating for review in reviews)
    return ReviewEvidence(
        count=len(reviews),
        stars=round(Decimal(stars) / len(reviews), 1) if reviews else None,
        praise=sum(
            mentions_any(text, praising) and not mentions_any(text, denying) for text in texts
        ),
        complaints=sum(mentions_any(text, denying) for text in texts),
        message_id=message_id,
    )
