"""What a message asks of the product itself: wishes, figures, a size, a colour, other words."""

import re
from decimal import Decimal
from itertools import pairwise

from agents.service.planning.cues import follows, is_refused, telling
from agents.service.planning.statement import Statement
from agents.service.words import COLOURS, SIZES, any_of, stem
from language.bounds import RANGE
from language.measures import Measure, read_body, read_measures
from language.normal import normal
from language.numerals import read_numerals
from shop.catalog import Product
from shop.needs import Want, examine, holds, products_of, wording
from shop.shop import Shop
from shop.wishes import Figure, Wish, built_in

_SIZE = re.compile(rf"(?<!['’])(?:{any_of(SIZES)})码?|[0-9.]{{1,4}} ?码|\bsize [0-9.]{{1,4}}")
_COLOUR = re.compile(rf"({any_of(COLOURS)})(色?)")
_RUN = re.compile("[一-鿿]{2,}|[a-z][a-z-]{2,}")
_LONGEST_WORD = 8
_MOST_RUNS = 12
_ABOUT = Decimal("0.1")


class Wishes:
    """The vague words that one shop understands. Its own come before the built-in ones."""

    def __init__(self, shop: Shop) -> None:
        self._meant = {word: wish for wish in (*built_in(), *shop.wishes) for word in wish.phrases}
        self._words = re.compile(any_of(self._meant))

    def read(self, said: Statement) -> None:
        for found in self._words.finditer(said.rest):
            wish = self._meant[found[0]]
            want = _wished(wish, english=found[0].isascii())
            said.take(*found.span())
            same = tuple(w for w in said.needs.wants if normal(w.label) in wish.phrases)
            if is_refused(said.clues.plain, *found.span()):  # 不用太安静 asks for no noise
                said.put("wants", tuple(w for w in said.needs.wants if w not in same))
            else:
                said.want(same[0] if same else want)


def _wished(wish: Wish, *, english: bool) -> Want:
    low, high = wish.at_least, wish.at_most
    return Want(
        kind="wish",
        label=wish.names.get("en" if english else "zh", wish.name),
        terms=tuple(dict.fromkeys((*wish.phrases, *map(normal, wish.signs)))),
        complaints=tuple(map(normal, wish.complaints)),
        attributes=tuple(map(normal, wish.attributes)),
        at_least=low,
        at_most=high,
        prefer=wish.prefer or ("low" if high else "high" if low else None),
    )


def read_figures(said: Statement) -> None:
    """10公斤以上, "under 50 dB". The shopper's own height and weight are no figure of the goods."""
    if body := read_body(said.rest):
        said.take(body.start, body.end)
    for measure in read_measures(said.rest):
        low, high = _limits(measure)
        sign = {"at_least": "≥", "at_most": "≤", "about": "≈"}.get(measure.bound or "", "")
        start = measure.start
        for first, last in pairwise(read_numerals(said.rest)):  # 8到10公斤
            ranged = last.start == start and RANGE.fullmatch(said.rest[first.end : start])
            if ranged and first.value < last.value:
                low = Figure(value=measure.value * first.value / last.value, unit=measure.unit)
                start = first.start
        label = sign + said.take(start, measure.end)
        same = tuple(w for w in said.needs.wants if (w.kind, w.unit) == ("figure", measure.unit))
        said.want(Want(kind="figure", label=label, at_least=low, at_most=high), instead_of=same)


def _limits(measure: Measure) -> tuple[Figure | None, Figure | None]:
    slack = measure.value * _ABOUT if measure.bound == "about" else 0
    low, high = (Figure(value=measure.value + by, unit=measure.unit) for by in (-slack, slack))
    return (
        None if measure.bound == "at_most" else low,
        None if measure.bound == "at_least" else high,
    )


def read_options(said: Statement) -> None:
    products = products_of(said.shop, said.needs.goods)
    sized = any(variant.options for product in products for variant in product.variants)
    for found in _SIZE.finditer(said.rest) if sized else ():
        size = found[0].removeprefix("size ")
        size = SIZES.get(size) or SIZES.get(size.rstrip(" 码"), size.rstrip(" 码"))
        terms = (size, *(word for word, meant in SIZES.items() if meant == size))
        label = f"size {size.upper()}" if said.clues.plain.isascii() else f"{size.upper()}码"
        _option(said, found, Want(kind="size", label=label, terms=terms))
    for found in _COLOUR.finditer(said.rest):
        if len(found[0]) > 1 or said.rest.startswith("的", found.end()):
            words = (word for word, meant in COLOURS.items() if meant == COLOURS[found[1]])
            terms = tuple(word if len(word) > 1 else f"{word}色" for word in words)
            label = found[0] if len(found[0]) > 1 else f"{found[0]}色"
            _option(said, found, Want(kind="colour", label=label, terms=terms))


def _option(said: Statement, found: re.Match[str], want: Want) -> None:
    refused = is_refused(said.clues.plain, *found.span())
    said.take(*found.span())
    rivals = tuple(
        w for w in said.needs.wants if w.kind == want.kind and not (w.refused or refused)
    )
    said.want(want.model_copy(update={"refused": refused}), instead_of=rivals)


def read_words(said: Statement) -> None:
    """Whatever else the message shares with these products: 滚筒, a brand, a tag, "linen"."""
    products = products_of(said.shop, said.needs.goods)
    runs = list(_RUN.finditer(said.rest))[:_MOST_RUNS]
    if not _RUN.search(meaningful := telling(said.rest)):
        return
    # Chinese has no spaces to tell a word from a chance overlap, so its prose is left out.
    names = " | ".join(wording(product, prose=False) for product in products)
    prose = " | ".join(map(wording, products)) if any(run[0].isascii() for run in runs) else ""
    for run in runs:
        for start, end in _known(run, prose if run[0].isascii() else names):
            if len(meaningful[start:end].replace(" ", "")) > (2 if run[0].isascii() else 0):
                _word(said, start, end, products)


def _known(run: re.Match[str], text: str) -> list[tuple[int, int]]:
    if run[0].isascii():
        return [run.span()] if holds(text, [stem(run[0])]) else []
    spans, at = [], run.start()
    while at < run.end() - 1:
        ends = range(min(run.end(), at + _LONGEST_WORD), at + 1, -1)
        if run.string[at] not in "不带的" and (
            end := next((end for end in ends if run.string[at:end] in text), None)
        ):
            spans.append((at, end))
            at = end
        else:
            at += 1
    return spans


def _word(said: Statement, start: int, end: int, products: list[Product]) -> None:
    """It replaces an earlier word with which no product could agree: 波轮, after 滚筒."""
    term, refused = stem(said.rest[start:end]), is_refused(said.clues.plain, start, end)
    want = Want(kind="word", label=said.take(start, end), refused=refused, terms=(term,))
    having = [product for product in products if examine(product, want).met]
    rivals = tuple(
        other
        for other in said.earlier
        if other.kind == "word" and not any(examine(product, other).met for product in having)
    )
    if follows("allowing", said.clues.plain, end):  # 波轮也行 lifts a limit, and sets none
        kept = (w for w in said.needs.wants if w.label != want.label and w not in rivals)
        said.put("wants", tuple(kept))
    else:
        said.want(want, instead_of=rivals)
