"""Reads a message that means nothing by itself (两件, L呢, an order number) by what came before."""

from agents.service.classifier import Label
from agents.service.clues import MOST_BARE, Clues
from agents.service.entries import Question
from agents.service.options import Choice, read_choices
from agents.service.vocabulary import scale_in
from agents.service.words import CUES, is_blank, is_everyday, only_particles, says
from language.amounts import read_amounts
from language.measures import read_body
from language.numerals import read_numerals
from language.quantities import Quantity
from language.references import read_order_numbers
from language.spans import blank
from shop.catalog import Product

PRICE = "price", "total"
_ABOUT_ORDERS = ("order_status", "order_change", "return_refund", "price_protection", "invoice")
_MOST_FIGURES = 4
_ABOUT_GOODS = ("product", "shipping")


def continued(clues: Clues, last: Question | None, product: Product | None) -> Label | None:
    """What a fragment asks, or None if the message has words of its own."""
    before = (last.intent, last.topic) if last else ("", "")
    if before[0] == "bargain" and bare_number(clues):
        return before  # an offer, even if it is a shoe size too
    rest, choices = unexplained(clues, product)
    if len({choice.option for choice in choices}) < len(choices) or clues.quantities[1:]:
        rest = CUES["refusal"].sub(" ", rest).replace("不", " ")  # 不要L要M, 不要两件要一件
    if not only_particles(rest):
        return None if clues.ordinary else _of_figures(clues, rest, before)
    if clues.codes:
        return "price", "code"
    if clues.quantities:
        return before if before[0] == "purchase" or before == ("shipping", "fee") else PRICE
    if choices:
        asking = before == ("product", "stock") and says("question", clues.plain)
        return before if asking or before[0] == "purchase" else PRICE
    if says("together", clues.plain):
        return PRICE
    if clues.mentions or says("other", clues.plain):
        compared = before[1] == "difference" and not says("question", clues.plain)
        asking = before[0] in _ABOUT_GOODS and before[1] != "rank" and not compared
        return before if asking and not says("want", clues.plain) else PRICE
    if clues.place:
        carried = before[0] in ("shipping", "recommend", "purchase") and before[1] != "carrier"
        return before if carried else PRICE if before[0] == "price" else ("shipping", "region")
    return None


def count_in(clues: Clues, product: Product | None) -> None:
    """Takes the small numbers of a fragment, "3" or "1 moss and 2 navy", for quantities."""
    numerals = read_numerals(clues.text)
    if clues.quantities or not 0 < len(numerals) <= _MOST_FIGURES:
        return
    rest, choices = unexplained(clues, product)
    counts = [
        Quantity(numeral.start, numeral.end, int(numeral.value))
        for numeral in numerals
        if numeral.value in range(1, MOST_BARE + 1)
        and (numeral.text != "one" or any(numeral.end + 1 == each.start for each in choices))
        and not is_blank(numeral.of(rest))
    ]
    if len(counts) <= max(len(choices), 1) and only_particles(blank(rest, counts)):
        clues.quantities, clues.rest = counts, blank(clues.rest, counts)


def size_in(clues: Clues, product: Product | None) -> None:
    """The 39 of 换成39 has no counter, so for a shoe that comes in 39 it is the size."""
    for count in list(clues.quantities):
        words = count.of(clues.plain)
        if (
            product
            and words[-1].isdigit()
            and words[0] not in "x×*"
            and read_choices(product, words)
        ):
            clues.quantities.remove(count)
            clues.rest = clues.rest[: count.start] + words + clues.rest[count.end :]


def bare_number(clues: Clues) -> int | None:
    """The 2 of a message that says no more than "2"."""
    numerals = read_numerals(clues.text)
    if (
        len(numerals) != 1
        or numerals[0].value % 1
        or clues.quantities
        or clues.mentions
        or clues.codes
    ):
        return None
    rest = blank(clues.rest, numerals)
    return int(numerals[0].value) if numerals[0].in_digits and is_blank(rest) else None


def is_ordering(clues: Clues) -> bool:
    """Whether the sizes in a message were all taken for the cart, as in "2 large and 1 small"."""
    rest = blank(clues.rest, read_numerals(clues.text))
    return rest != clues.rest and is_everyday(rest) and not read_body(clues.text)


def is_ranking(clues: Clues, *, answering: bool = False) -> bool:
    """Whether it says no more than 哪个更安静 or "the cheaper one"; when `answering`, 便宜的."""
    picks = says("which", clues.plain) or (answering and clues.plain.endswith(("的", "est")))
    if not (picks and (scale := scale_in(clues.rest))):
        return False
    return not clues.place and is_everyday(scale.words.sub(" ", clues.rest))


def is_budget(clues: Clues) -> bool:
    """Whether it says no more than 预算改成3000."""
    amounts = read_amounts(clues.text) if says("budget", clues.plain) else []
    return bool(amounts) and only_particles(blank(clues.rest, amounts))


def unexplained(clues: Clues, product: Product | None) -> tuple[str, list[Choice]]:
    """What is left without names and this product's options, and those options."""
    choices = read_choices(product, clues.rest) if product and clues.may_hold_options else []
    return blank(clues.rest, [*clues.mentions, *choices]), choices


def _of_figures(clues: Clues, rest: str, before: Label) -> Label | None:
    numerals = read_numerals(clues.text)
    if len(numerals) > _MOST_FIGURES:
        return None
    orders = read_order_numbers(clues.text)
    if orders and only_particles(blank(rest, orders)):
        return before if before[0] in _ABOUT_ORDERS else ("order_status", "where")
    if (body := read_body(clues.text)) and only_particles(blank(rest, [body])):
        return "product", "size"
    figures = [*numerals, *read_amounts(clues.text)]
    carried = before[0] in ("recommend", "bargain") or before == ("product", "size")
    return before if carried and figures and only_particles(blank(rest, figures)) else None
