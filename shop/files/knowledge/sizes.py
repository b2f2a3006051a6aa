"""Size charts: each row is one size of a product, or of every product in a category."""

import re
from decimal import Decimal
from pathlib import Path

from language.normal import normal
from shop.files.context import ReadContext, format_count
from shop.files.formats.headers import layout, unit_of
from shop.files.formats.tables import Row, read_table
from shop.files.product_lookup import products_by_name
from shop.model.catalog import Product
from shop.model.knowledge import Size
from shop.model.profile import Profile
from shop.parsing.values import parse_id, parse_number, split_list

_IN_CM = {"cm": "1", "厘米": "1", "m": "100", "米": "100", "in": "2.54"}
_IN_KG = {"kg": "1", "公斤": "1", "千克": "1", "斤": "0.5", "lb": "0.4536", "lbs": "0.4536"}
_NO_LIMIT = Decimal(999)
_FIGURE = r"(\d+(?:[.,]\d+)?)(cm|厘米|m|米|in|kg|公斤|千克|斤|lbs?)?"
_BETWEEN = re.compile(rf"{_FIGURE}(?:(?:[-~–—〜至到]+|to){_FIGURE})?")
_AT_MOST = re.compile(r"^(?:<=?|≤|under|upto)|(?:及?以下|以内)$")
_AT_LEAST = re.compile(r"^(?:>=?|≥|over|from)|(?:及?以上|\+)$")


def read_sizes(
    path: Path, products: dict[str, Product], profile: Profile, context: ReadContext
) -> dict[str, tuple[Size, ...]]:
    """Return size charts by product id. A product's own chart overrides its category's."""
    table = read_table(path, [layout("sizes")], profile, context)
    ids = products_by_name(products)
    categories = {product.category for product in products.values()}
    charts: dict[str, dict[str, Size]] = {}
    subjects: list[str] = []

    def take(row: Row) -> None:
        if written := next(filter(None, (row.cells[at] for at in table.columns["subject"])), ""):
            subjects[:] = [written] if written in ids else split_list(written)
            for unknown in (n for n in subjects if _id(row, n) not in ids and n not in categories):
                row.warn(f"there is no product or category {unknown!r}, so this size is left out")
        if not subjects:
            raise row.refusal("subject", "say which product or category the size is for")
        size = _size(row)
        for subject in subjects:
            chart = charts.setdefault(ids.get(_id(row, subject), subject), {})
            if chart.setdefault(size.name, size) != size:
                raise row.refusal("size", f"{subject} already has a size {size.name}")

    table.each(table.rows, take)
    found = {p.id: charts.get(p.id) or charts.get(p.category) for p in products.values()}
    by_product = {name: tuple(chart.values()) for name, chart in found.items() if chart}
    table.note(f"charts for {format_count(len(by_product), 'product')}")
    table.note_left_out(also_used=table.columns["subject"])
    return by_product


def _id(row: Row, name: str) -> str:
    try:
        return parse_id(name)
    except ValueError as error:
        raise row.refusal("subject", str(error)) from None


def _size(row: Row) -> Size:
    if not row["size"]:
        raise row.refusal("size", "the size has no name")
    height = row.read("height", _range, unit_of(row.table.header("height")) or "cm", _IN_CM)
    weight = row.read("weight", _range, unit_of(row.table.header("weight")), _IN_KG)
    if height and not 30 <= height[1] <= _NO_LIMIT:
        raise row.refusal("height", "this is no height in centimetres; add its unit, as in 1.7m")
    if not (height or weight):
        raise row.refusal("size", "the size needs a height (身高) or a weight (体重)")
    return Size(name=row["size"], height_cm=height, weight_kg=weight)


def _range(text: str, usual_unit: str, scales: dict[str, str]) -> tuple[Decimal, Decimal]:
    """Parse a range such as 100-120斤 or 180+ into the unit that `scales` converts to."""
    written = normal(text).replace(" ", "")
    found = _BETWEEN.fullmatch(_AT_LEAST.sub("", _AT_MOST.sub("", written)))
    if not found:
        raise ValueError(f"{text!r} is not a range, such as 160-170")
    first, first_unit, last, last_unit = found.groups()
    units = first_unit or last_unit or usual_unit, last_unit or first_unit or usual_unit
    if not set(units) <= scales.keys():
        raise ValueError(f"{text!r} needs a unit, here or in the header: {', '.join(scales)}")
    low = parse_number(first) * Decimal(scales[units[0]])
    high = parse_number(last or first) * Decimal(scales[units[1]])
    if low > high:
        raise ValueError(f"{text!r} runs backwards")
    return (
        Decimal(0) if _AT_MOST.search(written) else low,
        _NO_LIMIT if _AT_LEAST.search(written) else high,
    )
