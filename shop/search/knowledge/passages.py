"""The shop's facts as short texts that can be ranked, quoted and cited."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from hashlib import blake2s
from typing import Literal

from shop.model.catalog import Product
from shop.model.knowledge import Article, Size
from shop.model.shop import Shop
from shop.search.knowledge.prices_in_prose import without_goods_prices

# A "note" is one piece of a long attribute. A "review" is a buyer's words, never the shop's.
Kind = Literal[
    "faq", "policy", "attribute", "option", "note", "point", "description", "size_chart", "review"
]

MAX_BYTES = 380  # of one answer's facts, so that a reply with two answers stays short
_PIECE_BYTES = 220
_MAX_PASSAGE_BYTES = 600
_LABEL_BYTES = 45
_MAX_REVIEWS = 20
_SECTION = re.compile(r"【([^】\n]{1,12})】")
_SENTENCE = re.compile(r"(?:[^。！？.!?]|[.!?](?!\s|$)|(?<=\b\d)\.(?= [一-鿿]))+[。！？.!?]*\s*")
_ITEM = re.compile(r"[^；]+；*")
_CLAUSE = re.compile(r"(?:[（(][^）)]*[）)]|[^，,；;→]|,(?=\d))+[，,；;→]*\s*")
_LEAD_IN = re.compile(r"[^：，。；]{2,16}：")
_BULLET = re.compile(r"^(?:[-•*①-⑳]|\d{1,2}(?:[)、]|\.(?!\d)))\s*|(?<=：)(?:①|1[.)、](?!\d))\s*")


@dataclass(frozen=True, slots=True)
class Passage:
    id: str  # short, and the same for as long as its words are
    kind: Kind
    product_ids: tuple[str, ...]  # empty for the FAQ and policies
    heading: str
    text: str  # never with a price of goods
    section: str = ""  # the 【label】 that it stands under in a long text
    article: Article | None = None  # that it is a part of


def shop_passages(shop: Shop) -> list[Passage]:
    """Return the FAQ and the policies. `article` says which products one is limited to."""
    return [passage for article in shop.articles for passage in article_passages(article)]


def article_passages(article: Article) -> list[Passage]:
    """Return a short article whole, and a long one as runs of sentences."""
    kind: Kind = "policy" if is_policy(article) else "faq"
    answer = quotable(article)
    parts = [answer]
    if size(answer) > MAX_BYTES:
        sentences = (each for line in answer.splitlines() for each in _SENTENCE.findall(f"{line} "))
        cut = (part for each in sentences for part in _packed(_CLAUSE.findall(each), MAX_BYTES))
        parts = _packed(cut, _PIECE_BYTES)
    heading, scope = "".join(article.questions[:1]), (*article.products, *article.categories)
    return [
        Passage(_id(kind, *article.questions, *scope, text), kind, (), heading, text, "", article)
        for text in dict.fromkeys(map(_clipped, parts))
        if text
    ]


def quotable(article: Article) -> str:
    """Return the article's answer, less any price of goods."""
    return without_goods_prices(article.answer, about="".join(article.questions[:1]))


def passages_of(product: Product, shop: Shop) -> list[Passage]:
    """Return all that the shop says of one product, and then what its buyers say."""
    found = {
        (heading, text): Passage(
            _id(kind, product.id, heading, text), kind, (product.id,), heading, text, section
        )
        for kind, heading, written, section in _record(product, shop)
        if (text := _clipped(without_goods_prices(written, heading).strip(" ，,；;→")))
    }
    return list(found.values())


def is_policy(article: Article) -> bool:
    return article.source.startswith("policies/")


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _record(product: Product, shop: Shop) -> Iterator[tuple[Kind, str, str, str]]:
    """Yield each passage's kind, heading, text and section."""
    chinese = re.search("[一-鿿]", product.title) is not None
    for name, value in product.attributes.items():
        if size(value) <= _PIECE_BYTES and "\n" not in value:
            yield "attribute", name, value, ""
        else:
            yield from (("note", name, text, label) for label, text in _pieces(value, name))
    options: dict[str, dict[str, None]] = {}
    for variant in product.variants:
        for name, value in variant.options.items():
            options.setdefault(name, {})[value] = None
    for name, values in options.items():
        yield "option", name, " / ".join(values), ""
    if product.brand:
        yield "attribute", "品牌" if chinese else "Brand", product.brand, ""
    yield from (("point", "", point, "") for point in product.selling_points)
    yield from (("description", "", text, label) for label, text in _pieces(product.description))
    if chart := shop.size_charts.get(product.id):
        yield "size_chart", "尺码表" if chinese else "Size chart", "; ".join(map(_row, chart)), ""
    for review in shop.reviews.get(product.id, ())[:_MAX_REVIEWS]:
        if size(review.text) <= _PIECE_BYTES:
            yield "review", "", review.text, ""


def _pieces(prose: str, about: str = "") -> Iterator[tuple[str, str]]:
    """Yield each sentence, or part of a long one, with the 【label】 that it stands under."""
    parts = _SECTION.split(without_goods_prices(prose.replace("\\n", "\n"), about))
    for label, section in zip(["", *parts[1::2]], parts[::2], strict=True):
        for line in _lines(section):
            whole = _LEAD_IN.match(line) and size(line) <= _PIECE_BYTES
            for sentence in [line] if whole else _SENTENCE.findall(line):
                yield from ((label, part) for part in _parts(sentence.strip()))


def _parts(sentence: str) -> Iterator[str]:
    """Cut a list or a long sentence. Each part keeps the words that lead into the list."""
    lead_in = found[0] if (found := _LEAD_IN.match(sentence)) else ""
    limit = MAX_BYTES if sentence.isascii() else _PIECE_BYTES
    for item in _ITEM.findall(sentence.removeprefix(lead_in)):
        for part in _packed(_CLAUSE.findall(_BULLET.sub("", item.strip())), limit):
            yield lead_in + part


def _lines(section: str) -> list[str]:
    """Join a label to the figure on the next line, and a short list to its introduction."""
    lines: list[str] = []
    listing = False
    for line in filter(None, (each.strip(" -•*\xa0") for each in section.splitlines())):
        last, short = lines[-1] if lines else "", size(line) <= _LABEL_BYTES
        listing = short and (listing or last.endswith(":")) and size(last + line) < MAX_BYTES
        if listing:
            lines[-1] += f" {line}" if last.endswith(":") else f", {line}"
        elif short and re.fullmatch(r"[A-Za-z ]{3,24}", last) and re.match(r"[\d.]+ ?\S*$", line):
            lines[-1] += f": {line}"
        else:
            lines.append(line)
    return lines


def _packed(parts: Iterable[str], limit: int) -> list[str]:
    """Join neighbours for as long as they fit in `limit` bytes."""
    packed: list[str] = []
    for part in parts:
        if packed and size(packed[-1] + part) <= limit:
            packed[-1] += part
        else:
            packed.append(part)
    return packed


def _clipped(text: str) -> str:
    """Cut short a text that has no punctuation to split it at."""
    text = text.strip()
    kept = text.encode(errors="replace")[:_MAX_PASSAGE_BYTES].decode(errors="ignore")
    return text if size(text) <= _MAX_PASSAGE_BYTES else f"{kept}…"


def _row(row: Size) -> str:
    def span(bounds: tuple[Decimal, Decimal] | None, unit: str) -> str:
        figures = "-".join(f"{round(bound, 1).normalize():f}" for bound in bounds or ())
        return figures and f" {figures} {unit}"

    return f"{row.name}:{span(row.height_cm, 'cm')}{span(row.weight_kg, 'kg')}"


def _id(kind: Kind, *words: str) -> str:
    digest = blake2s("\n".join(words).encode(errors="replace"), digest_size=4).hexdigest()
    return f"{kind[0]}{digest}"
