"""Looks a height and weight up in a size chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from language.numbers.measures import BodySize, read_body
from language.numbers.numerals import read_numerals
from shop.model.knowledge import Size

_GAP = 1  # a chart goes from 155-162 to 163-169, and 162.5 belongs to the second
_HEIGHTS = range(145, 211)
Range = tuple[Decimal, Decimal] | None


@dataclass(frozen=True, slots=True)
class SizeMatch:
    """The rows of a size chart that fit. A measure that is missing has no row."""

    by_height: Size | None
    by_weight: Size | None
    size: Size | None  # the larger, if the two are neighbours; None if the chart cannot say


def body_in(words: str) -> BodySize | None:
    """Return the height and weight in a size question. A lone figure such as 175 is a height."""
    numerals = read_numerals(words)
    lone = numerals[0] if len(numerals) == 1 and numerals[0].value in _HEIGHTS else None
    return read_body(words) or (BodySize(lone.start, lone.end, lone.value) if lone else None)


def fit(chart: Sequence[Size], body: BodySize) -> SizeMatch | None:
    """Return the rows that fit a body, or None if the chart uses none of the measures given."""
    tall = _rows([size.height_cm for size in chart], body.height_cm)
    heavy = _rows([size.weight_kg for size in chart], body.weight_kg)
    given = [rows for rows in (tall, heavy) if rows is not None]
    if not given:
        return None
    if both := sorted(set(given[0]) & set(given[-1])):
        size = chart[both[0]]
        return SizeMatch(size if tall else None, size if heavy else None, size)
    if not (tall and heavy):
        return SizeMatch(None, None, None)
    one, other = min(((a, b) for a in tall for b in heavy), key=lambda pair: abs(pair[0] - pair[1]))
    return SizeMatch(
        chart[one], chart[other], chart[max(one, other)] if abs(one - other) == 1 else None
    )


def _rows(ranges: list[Range], value: Decimal | None) -> list[int] | None:
    known = [(row, bounds) for row, bounds in enumerate(ranges) if bounds]
    if value is None or not known:
        return None
    inside = [row for row, (low, high) in known if low <= value <= high]
    return inside or [row for row, (low, high) in known[1:] if low - _GAP < value <= high]
