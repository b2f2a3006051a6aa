"""Answers which of several products is cheaper, quieter or lighter, from their figures."""

from decimal import Decimal
from typing import Any

from agents.responses import Card, money
from agents.service.answers.context import PRICE, Answer, AnswerContext, say
from agents.service.answers.product_facts import difference
from agents.service.vocabulary import Scale, scale_in
from shop.model.cart import CartLine
from shop.model.catalog import Product

_MAX_RANKED = 5


async def rank(enquiry: AnswerContext) -> Answer:
    """Name the winner if every product has the figure in one unit. Otherwise compare them."""
    scale, cards = scale_in(enquiry.question.words), await enquiry.cards(enquiry.products)
    cards, products = cards[:_MAX_RANKED], enquiry.shop.products
    found = [_figure(scale, products[card.product_id], card) for card in cards] if scale else []
    figures = [figure for figure in found if figure]
    if not (scale and len(cards) == len(figures) > 1) or len({f[1] for f in figures}) > 1:
        answer = await difference(enquiry)
        answer.says[:0] = [] if answer.unanswered or len(cards) < 2 else [say("rank.unknown")]
        return answer
    best = (min if scale.lower_wins else max)(value for value, _, _ in figures)
    rows = [
        {"title": card.title, "figure": shown, "total": money(card.total), "wins": value == best}
        for card, (value, _, shown) in zip(cards, figures, strict=True)
    ]
    winners = [card for card, row in zip(cards, rows, strict=True) if row["wins"]]
    if len(winners) == len(cards):
        return Answer([say("rank.level", figure=rows[0]["figure"])], cards)
    verdict = say("rank", scale=scale.name, priced=scale.aspect == "Price", rows=rows)
    if len(winners) > 1:
        return Answer([verdict], cards)
    return Answer([verdict], cards, [PRICE], focus=CartLine(product_id=winners[0].product_id))


def _figure(scale: Scale, product: Product, card: Card) -> tuple[Decimal, str, Any] | None:
    """Return the product's value on the scale, its unit, and how it is shown."""
    if scale.aspect == "Price":
        return Decimal(card.total), card.currency, money(card.total)
    return scale.read(product)
