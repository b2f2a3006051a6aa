"""Finds what a search requires of a product: wishes, figures, a size or a colour."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from itertools import pairwise

from agents.service.words import COLOURS, SIZES, any_of
from language.normal import normal
from language.numbers.bounds import RANGE
from language.numbers.measures import Measure, read_body, read_measures
from language.numbers.numerals import read_numerals
from language.spans import Span, blank
from shop.files.knowledge.wishes import built_in_wishes
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.model.wishes import PRICE, Measurement, Wish
from shop.search.catalog.needs import Want
from shop.search.catalog.thesaurus import thesaurus

Spotted = tuple[Span, Want]

SIZE = re.compile(
    rf"(?<![a-z0-9'’-])(?:size )?(?:{any_of(SIZES)})(?![-恤])码?"
    r"|[0-9.]{1,4} ?码|\bsize [0-9.]{1,4}(?![0-9a-z])"
)
_COLOUR = re.compile(rf"({any_of(COLOURS)})(色?)")
_COLOUR_VERBS = "显美变漂发泛"  # 显白 is an effect
_DEGREES = ("最", "更", "要", "比较", "得", "够", "特别", "越")
_ABOUT = Decimal("0.1")
_MAX_LABEL = 30


class Wishes:
    """The vague words that one shop understands. Its own come before the built-in ones."""

    def __init__(self, own: tuple[Wish, ...]) -> None:
        wishes = (*built_in_wishes(), *own)
        self._meant = {form: w for w in wishes for word in w.phrases for form in _forms(word)}
        self.pattern = re.compile(any_of(self._meant))

    def spot(self, plain: str) -> Iterator[Spotted]:
        for found in self.pattern.finditer(plain):
            yield Span(*found.span()), _wished(self._meant[found[0]], english=found[0].isascii())


def _forms(phrase: str) -> list[str]:
    """Return the phrase and, if it may be a Chinese noun and adjective, those with a degree."""
    if phrase.isascii() or len(phrase) < 3:
        return [phrase]
    return [phrase[:2] + degree + phrase[2:] for degree in ("", *_DEGREES)]


def wishes_of(shop: Shop) -> Wishes:
    return _wishes(tuple(wish.model_dump_json() for wish in shop.wishes))


@lru_cache(maxsize=4)
def _wishes(own: tuple[str, ...]) -> Wishes:
    return Wishes(tuple(map(Wish.model_validate_json, own)))


@cache
def low_price(*, english: bool) -> Want:
    return _wished(next(w for w in built_in_wishes() if w.attributes == (PRICE,)), english=english)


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


def spot_figures(plain: str) -> Iterator[Spotted]:
    """Yield a want for each measurement, other than the shopper's own height and weight."""
    if body := read_body(plain):
        plain = blank(plain, [body]) if body.weight_kg or "cm" not in body.of(plain) else plain
    for measure in read_measures(plain):
        low, high = _limits(measure)
        sign = {"at_least": "≥", "at_most": "≤", "about": "≈"}.get(measure.bound or "", "")
        start = measure.start
        for first, last in pairwise(read_numerals(plain)):  # 8到10公斤
            ranged = last.start == start and RANGE.fullmatch(plain[first.end : start])
            if ranged and first.value < last.value:
                low = Measurement(value=measure.value * first.value / last.value, unit=measure.unit)
                start = first.start
        label = sign + plain[start : measure.end].strip()[:_MAX_LABEL]
        yield Span(start, measure.end), Want(kind="figure", label=label, at_least=low, at_most=high)


def _limits(measure: Measure) -> tuple[Measurement | None, Measurement | None]:
    slack = measure.value * _ABOUT if measure.bound == "about" else 0
    low, high = (Measurement(value=measure.value + by, unit=measure.unit) for by in (-slack, slack))
    return (
        None if measure.bound == "at_most" else low,
        None if measure.bound == "at_least" else high,
    )


def spot_sizes(plain: str, products: Sequence[Product]) -> Iterator[Spotted]:
    """Yield a want for each size. "Small" counts only if these products come in such sizes."""
    for found in SIZE.finditer(plain):
        values = {normal(v) for p in products for each in p.variants for v in each.options.values()}
        explicit = found[0].startswith("size ") or found[0].endswith("码")
        if not (values if explicit else values & SIZES.keys()):
            continue
        size = found[0].removeprefix("size ")
        size = SIZES.get(size) or SIZES.get(size.rstrip(" 码"), size.rstrip(" 码"))
        terms = (size, *(word for word, meant in SIZES.items() if meant == size))
        label = f"size {size.upper()}" if plain.isascii() else f"{size.upper()}码"
        yield Span(*found.span()), Want(kind="size", label=label, terms=terms)


def spot_colours(plain: str) -> Iterator[Spotted]:
    for found in _COLOUR.finditer(plain):
        pair = plain[max(found.start() - 1, 0) : found.end()]
        in_word = pair in thesaurus().kinds or pair[0] in _COLOUR_VERBS
        if len(found[0]) > 1 or (plain[found.end() :][:1] in ("的", "") and not in_word):
            words = (word for word, meant in COLOURS.items() if meant == COLOURS[found[1]])
            terms = tuple(word if len(word) > 1 else f"{word}色" for word in words)
            label = found[0] if len(found[0]) > 1 else f"{found[0]}色"
            yield Span(*found.span()), Want(kind="colour", label=label, terms=terms)
