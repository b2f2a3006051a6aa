"""Pairs the quantities and options in a message with the products that they belong to."""

from dataclasses import replace
from itertools import pairwise

from agents.service.basket import Basket, Pick
from agents.service.clues import MOST_BARE, Clues
from agents.service.names import Mention
from agents.service.options import Choice, choose, comes_in, fitting, read_choices, wanted
from agents.service.words import CUES, says
from language.numerals import read_numerals
from language.spans import Span, blank
from shop.catalog import Product
from shop.shop import Shop


class NoSuchVariant(Exception):
    def __init__(self, product_id: str) -> None:
        self.product_id = product_id


def read_picks(clues: Clues, mentions: list[Mention], shop: Shop, basket: Basket) -> list[Pick]:
    """Each mention is of one product by now. The options that are found leave `clues.rest`."""
    if len(mentions) == 1 and not (clues.quantities or clues.may_hold_options):
        return [Pick(mentions[0].product_ids[0], mentions[0].variant_id)]
    cuts = [0, *(_cut(clues, *pair, mentions[0]) for pair in pairwise(mentions)), len(clues.plain)]
    picks: list[Pick] = []
    for mention, (start, end) in zip(mentions, pairwise(cuts), strict=True):
        product = shop.products[mention.product_ids[0]]
        part = blank(clues.rest, [Span(0, start)])[:end]
        choices = read_choices(product, part) if clues.may_hold_options else []
        clues.rest = blank(clues.rest, choices)
        counts = _counts(clues, start, end, {mention.start, *(choice.start for choice in choices)})
        if choices[1:] and says("swap", clues.plain):
            _turn_to_line(basket, product, choices[0])
        current = mention.variant_id or basket.variant_of(product.id)
        for group, count in _paired(wanted(choices, clues.plain), counts, clues.plain):
            variant_id = _variant(product, group, current) if group else mention.variant_id
            picks.append(Pick(product.id, variant_id, count))
    return picks


def both(picks: list[Pick], plain: str, shop: Shop, basket: Basket) -> list[Pick]:
    """The 两 of 两个都要 counts the things talked about, if there have been several."""
    if basket.focus and basket.focus.quantity == 2 and len(basket.lines) == 1:
        return picks
    if not any(pick.variant_id for pick in picks):
        several = len(picks) > 1 or len(basket.lines) > 1 or basket.aside
        return basket.pair() or [replace(p, quantity=None) if several else p for p in picks]
    other = shop.products.get(basket.before.product_id) if basket.before else None
    if basket.rival or not (other and other.listed and comes_in(other, plain)):
        return picks
    variant_id = _variant(other, read_choices(other, plain), None)  # "both in large"
    return [Pick(other.id, variant_id), replace(picks[-1], quantity=None)]


def _turn_to_line(basket: Basket, product: Product, old: Choice) -> None:
    """In L换成M, the L says which line of the cart is to change."""
    ids = {variant.id for variant in fitting(product, [old])}
    for line in basket.lines:
        if line.product_id == product.id and line.variant_id in ids:
            basket.look_at(line)


def _cut(clues: Clues, one: Mention, other: Mention, first: Mention) -> int:
    """Where the words about one product end: 冲锋衣两件|坚果一包, or 两件冲锋衣|一包坚果."""
    if joints := list(CUES["and"].finditer(clues.plain, one.end, other.start)):
        return joints[-1].start()
    counts_lead = clues.quantities and clues.quantities[0].start < first.start
    return one.end if counts_lead else other.start


def _counts(clues: Clues, start: int, end: int, goods: set[int]) -> list[int]:
    """Besides the quantities, a number that stands right before the goods: the 2 of "2 large"."""
    counts = {count.start: count.value for count in clues.quantities if start <= count.start < end}
    for numeral in read_numerals(clues.text):
        unread = start <= numeral.start < end and clues.rest[numeral.start] != " "
        leads = numeral.end + 1 in goods and numeral.after.startswith(" ")
        if unread and leads and numeral.value in range(1, MOST_BARE + 1):
            counts[numeral.start] = int(numeral.value)
    if not counts and clues.quantities and says("each", clues.plain):
        return [clues.quantities[-1].value]
    return [counts[at] for at in sorted(counts)]


def _paired(
    choices: list[Choice], counts: list[int], plain: str
) -> list[tuple[list[Choice], int | None]]:
    """L码两件M码一件 is two lines; otherwise the last word on each thing holds."""
    options = [choice.option for choice in choices]
    varied = [choice for choice in choices if options.count(choice.option) > 1]
    groups = [choice for choice in varied if choice.option == varied[0].option]
    if groups and says("each", plain):
        counts = (counts or [1])[-1:] * len(groups)
    if len(groups) < 2 or len(counts) != len(groups):
        return [(choices, counts[-1] if counts else None)]
    shared = [choice for choice in choices if choice not in varied]
    size = len(varied) // len(groups)
    return [(shared + varied[at * size :][:size], count) for at, count in enumerate(counts)]


def _variant(product: Product, choices: list[Choice], current: str | None) -> str:
    variant = choose(product, choices, current)
    if variant is None:
        raise NoSuchVariant(product.id)
    return variant.id
