"""The reader of the FAQ sheet, which has a question and its answer in each row."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from shop.files.context import ReadContext, format_count
from shop.files.formats.headers import layout
from shop.files.formats.markup import plain_text
from shop.files.formats.tables import Row, read_table
from shop.files.product_lookup import products_by_name
from shop.model.catalog import Product
from shop.model.knowledge import Article, categories_of
from shop.model.profile import Profile
from shop.parsing.values import split_list

_ASKS = re.compile(
    r"[?？吗呢么几哪啥]|如何|多[少久]|能不能|有没有|^(?:how|what|when|where|can|do)\b", re.I
)
_NO_LIMIT = {
    "all",
    "any",
    "all products",
    "*",
    "-",
    "全部",
    "所有",
    "通用",
    "全店",
    "全部商品",
    "所有商品",
}


def read_faq(
    path: Path, products: dict[str, Product], profile: Profile, context: ReadContext
) -> tuple[Article, ...]:
    table = read_table(path, [layout("faq")], profile, context)
    asking = [*table.columns["question"], *table.columns.get("similar", ())]
    ids = products_by_name(products) if "products" in table.columns else {}
    sold = products.values() if "categories" in table.columns else ()
    categories = {name for product in sold for name in categories_of(product)}
    articles = []

    def take(row: Row) -> None:
        questions = tuple(dict.fromkeys(_wordings("\n".join(row.cells[at] for at in asking))))
        if not ((answer := plain_text(row["answer"], links=True)) and questions):
            row.warn(f"the row is left out, as it has no {'question' if answer else 'answer'}")
            return
        named = _limits(row, "products", ids)
        article = Article(
            questions=questions,
            answer=answer,
            source=table.file,
            products=tuple(ids.get(name, name) for name in named),
            categories=_limits(row, "categories", categories),
        )
        articles.append(article)

    table.each(table.rows, take)
    table.note(format_count(len(articles), "answer"))
    table.note_left_out(also_used=asking)
    return tuple(articles)


def _wordings(text: str) -> Iterator[str]:
    """Yield a cell's questions, split at | and line ends, and at semicolons if it is a list."""
    for wording in split_list(text, "|\n"):
        parts = split_list(wording, ";；")
        is_list = len(parts) > 2 or all(len(each) <= 3 or _ASKS.search(each) for each in parts)
        yield from parts if is_list else (wording,)


def _limits(row: Row, field: str, known: Container[str]) -> tuple[str, ...]:
    """Return the products or categories that a row is limited to.

    Unknown names are kept, so that a typo never widens an answer.
    """

    def is_known(name: str) -> bool:
        return (name if field == "products" else name.casefold()) in known

    cell = row[field]
    if is_known(cell):
        return (cell,)
    names = () if cell.casefold() in _NO_LIMIT else split_list(cell)
    for name in names:
        if not is_known(name):
            kind = "product" if field == "products" else "category"
            row.warn(f"the catalogue has no {kind} {name!r}, so the answer is not given for it")
    return names
