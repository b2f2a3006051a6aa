"""Gives a question its products, and moves the focus and the cart to them."""

import re
from dataclasses import replace
from typing import Any

from agents.service.basket import Pick, TooMany
from agents.service.clues import Clues
from agents.service.edits import edit
from agents.service.entries import BUYING, Question
from agents.service.names import Mention
from agents.service.options import choose, read_choices
from agents.service.picks import NoSuchVariant, both, read_picks
from agents.service.sizes import body_in, fit
from agents.service.strangers import asks_for_kind, asks_for_model, names_edition, names_stranger
from agents.service.subjects import MOST_CANDIDATES, Snagged, Subjects
from agents.service.words import says
from language.normal import normal
from language.offers import read_offer
from language.spans import blank, without
from shop.cart import CartLine
from shop.catalog import Product

_TALKS_SUMS = ("less", "gift", "offers", "top_up", "explain", "compare")
_SUM = re.compile(r"(?<![a-z0-9.])(?<!size )[0-9.]+(?![a-z0-9.码])")  # 便宜40 chooses no shoe size
_TAKES_BOTH = ("total", "add", "buy")
_PLACES_A_NAME = ("total", "add", "buy", "stock")  # where an unknown word may be a product
_ASKS_FOR_GOODS = (*_PLACES_A_NAME, "less", "choose", "attribute")


def settle(subjects: Subjects, question: Question, clues: Clues) -> Question:
    """The question with its products, or with the snag that keeps it from having any."""
    try:
        found = _settle(subjects, question, clues)
    except Snagged as snagged:
        found = {"snag": snagged.snag, "candidates": snagged.candidates}
        if snagged.snag == "which" and question.topic != "add":  # what it is added to stays
            subjects.basket.look_at(None)
    except NoSuchVariant as lacking:
        found = {"snag": "no_variant", "lines": (_look(subjects, Pick(lacking.product_id)),)}
    except TooMany:
        found = {"snag": "too_many"}
    return question.model_copy(update=found) if found else question


def _settle(subjects: Subjects, question: Question, clues: Clues) -> dict[str, Any]:
    mentions = subjects.names_in(question, clues)
    clues.rest = blank(clues.rest, mentions)
    if question.topic == "rank":
        return {"candidates": subjects.ranked(clues)}
    if question.topic == "difference":
        if len(compared := subjects.compared(mentions)) == 1:
            _look(subjects, Pick(compared[0]))
        return {"candidates": compared}
    if question.intent in (*BUYING, "product"):
        return _goods(subjects, question, clues, mentions)
    ids = tuple(dict.fromkeys(id_ for mention in mentions for id_ in mention.product_ids))
    if question.intent == "recommend":
        if not ids:
            _refuse_stranger(subjects, question, clues, named=False)
        lines = subjects.in_focus()
        subjects.basket.look_at(None)
        return {"candidates": ids[:MOST_CANDIDATES] or question.candidates, "lines": lines}
    if question.intent == "shipping" and len(ids) == 1 and subjects.on_sale(ids[0]):
        _look(subjects, read_picks(clues, mentions[:1], subjects.shop, subjects.basket)[0])
    elif len(ids) == 1 and subjects.on_sale(ids[0]):  # its sizes and counts are an order's
        _look(subjects, Pick(ids[0]))
    return {"candidates": ids[:MOST_CANDIDATES], "lines": subjects.in_focus()}


def _goods(
    subjects: Subjects, question: Question, clues: Clues, mentions: list[Mention]
) -> dict[str, Any]:
    if question.topic == "pay" and not clues.ordinary and says("question", clues.plain):
        return {"candidates": subjects.guess()}  # 支持花呗吗 is not yet a wish to check out
    if question.topic in _TALKS_SUMS:
        _drop_sums(clues, bidding=question.topic == "less")
    if question.intent in BUYING:
        _drop_withdrawn(subjects, named=bool(mentions))
    named = subjects.named(mentions, question, clues)
    if named and question.topic in _TAKES_BOTH:
        named = [*subjects.unnamed_before(named, clues), *named]
    try:
        targets = named or subjects.implied(question, clues)
    except Snagged:
        _refuse_stranger(subjects, question, clues, named=False)
        raise
    if question.intent == "product" and question.topic != "stock":
        doubtful = not (named or question.settled)
        if doubtful and asks_for_model(clues.plain, clues.rest, subjects.focus):
            raise Snagged("missing", subjects.guess())
        picks = [_sized(subjects, target, question) for target in targets]
    else:
        picks = read_picks(clues, targets, subjects.shop, subjects.basket) if targets else []
        _refuse_stranger(subjects, question, clues, named=bool(named))
    if len(targets) == 1:
        _refuse_edition(subjects.shop.products[targets[0].product_ids[0]], question, clues)
    if question.intent == "product":
        lines = tuple(_look(subjects, pick) for pick in picks)
        asked = len(mentions) < len(clues.mentions) and not mentions  # they were no names
        return {"lines": lines, "words": clues.plain} if asked else {"lines": lines}
    return _edited(subjects, question, clues, picks, named)


def _drop_sums(clues: Clues, *, bidding: bool) -> None:
    """The 70 of "make it 70" is a bid, so it is neither a size nor how many."""
    clues.rest = without(_SUM, clues.rest)
    if bidding and clues.quantities and (offer := read_offer(clues.text)):
        clues.quantities = [each for each in clues.quantities if each.start != offer.start]


def _edited(
    subjects: Subjects, question: Question, clues: Clues, picks: list[Pick], named: list[Mention]
) -> dict[str, Any]:
    if question.topic in ("gift", "top_up"):  # the 一个 of 送一个赠品 is not to be priced
        picks = [replace(pick, quantity=None) for pick in picks]
    if not named and question.topic in _TAKES_BOTH and says("both", clues.plain):
        picks = both(picks, clues.plain, subjects.shop, subjects.basket)
    elif not named and subjects.basket.rival and _wants_each(question, clues, picks):
        picks = [
            replace(each, quantity=picks[0].quantity) for each in subjects.basket.pair()
        ] or picks
    named_now = bool(named) or (bool(picks) and subjects.points_back(clues))
    if picks and (
        snag := edit(subjects.basket, question.topic, picks, clues.plain, named=named_now)
    ):
        raise Snagged(snag)
    found: dict[str, Any] = (
        {"lines": tuple(subjects.basket.lines)} if question.topic == "pay" else {}
    )
    if named:
        found["candidates"] = tuple(mention.product_ids[0] for mention in named)
    return found


def _wants_each(question: Question, clues: Clues, picks: list[Pick]) -> bool:
    """各来一件, with no size named, is of the two sizes just talked about."""
    unsized = len(picks) == 1 and picks[0].variant_id is None
    return unsized and question.topic in _TAKES_BOTH and says("of_each", clues.plain)


def _refuse_stranger(subjects: Subjects, question: Question, clues: Clues, *, named: bool) -> None:
    if clues.ordinary or question.settled or question.topic not in _ASKS_FOR_GOODS:
        return
    loosely = question.topic in _PLACES_A_NAME or (
        question.topic == "choose" and asks_for_kind(clues.plain, clues.rest)
    )
    pricing = question.topic in _TAKES_BOTH
    if names_stranger(
        clues.plain, clues.rest, subjects.focus, named=named, loosely=loosely, pricing=pricing
    ):
        raise Snagged("missing", () if named else subjects.guess())


def _refuse_edition(product: Product, question: Question, clues: Clues) -> None:
    if clues.ordinary or question.settled or question.topic not in (*_PLACES_A_NAME, "attribute"):
        return
    if names_edition(clues.plain, clues.rest, product, buying=question.topic in _TAKES_BOTH):
        raise Snagged("unlike", (product.id,))


def _drop_withdrawn(subjects: Subjects, *, named: bool) -> None:
    lines = (*subjects.basket.lines, *subjects.basket.aside)
    gone = {line.product_id for line in lines if not subjects.on_sale(line.product_id)}
    priced = any(map(subjects.basket.holds, gone))
    for product_id in gone:
        subjects.basket.forget(product_id)
    if priced and not named:
        raise Snagged("gone")


def _sized(subjects: Subjects, target: Mention, question: Question) -> Pick:
    """The size that the chart gives is the one that a later price question means."""
    product = subjects.shop.products[target.product_ids[0]]
    body = body_in(question.words) if question.topic == "size" else None
    found = fit(subjects.shop.size_charts.get(product.id, ()), body) if body else None
    choices = read_choices(product, normal(found.size.name)) if found and found.size else []
    if choices and (variant := choose(product, choices, subjects.basket.variant_of(product.id))):
        return Pick(product.id, variant.id)
    return Pick(product.id, target.variant_id)


def _look(subjects: Subjects, pick: Pick) -> CartLine:
    pick = replace(pick, quantity=pick.quantity or None)
    line = pick.applied_to(subjects.basket.line_for(pick.product_id))
    subjects.basket.look_at(line)
    return line
