"""Buyers' reviews: a product, a rating and a text in each row."""

import re
from pathlib import Path

from language.normal import normal
from shop.files.context import ReadContext, format_count, format_list
from shop.files.formats.headers import layout
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, read_table
from shop.files.product_lookup import products_by_name
from shop.model.catalog import Product
from shop.model.knowledge import ProductReview
from shop.model.profile import Profile

_GRADES = {"好评": 5, "中评": 3, "差评": 1}


def read_reviews(
    path: Path, products: dict[str, Product], profile: Profile, context: ReadContext
) -> dict[str, tuple[ProductReview, ...]]:
    table = read_table(path, [layout("reviews")], profile, context)
    ids = products_by_name(products)
    reviews: dict[str, list[ProductReview]] = {}
    strays: list[int] = []

    def take(row: Row) -> None:
        if (rating := row.read("rating", _rating)) is None:
            raise row.refusal("rating", "the review has no rating")
        if product_id := ids.get(row.id("product")):
            review = ProductReview(rating=rating, text=plain_text(row["text"]))
            reviews.setdefault(product_id, []).append(review)
        else:
            strays.append(row.number)

    table.each(table.rows, take)
    if strays:
        message = f"reviews of unknown products are left out: row {format_list(strays)}"
        context.warn(table.file, message, strays[0])
    table.note(f"reviews of {format_count(len(reviews), 'product')}")
    table.note_left_out()
    return {product_id: tuple(found) for product_id, found in reviews.items()}


def _rating(text: str) -> int:
    if found := re.fullmatch(r"([1-5])(?:[.,]0+)? ?(?:星|分|stars?|/5)?", normal(text)):
        return int(found[1])
    if re.fullmatch("★{1,5}☆*", text):
        return text.count("★")
    if text not in _GRADES:
        raise ValueError(f"{text!r} is not a whole rating from 1 to 5")
    return _GRADES[text]
