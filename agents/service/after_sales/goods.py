"""The goods of an order: how they are named to a shopper, and which of them a text names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from agents.service.understanding.local.cues import BETWEEN, precedes
from agents.service.understanding.local.entities.names import NameMatch, find_names
from agents.service.understanding.local.entities.options import find_options
from agents.service.words import stem, tokens
from language.normal import normal
from language.numbers.numerals import read_numerals
from language.spans import Span, blank
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.orders import Order, OrderLine

ALL = "all"  # as the detail `items`: everything in the order
_THINGS = (
    "鞋袜靴裤裙帽巾茶酒锅壶杯碗刀灯窝粮砂盆架绳箱霜椅桌床垫枕伞表书灶"  # each is a word by itself
)
_MAX_GAP = 5  # words or characters between two names in a list
_COMPLAINT = re.compile(r"(?:too|bit|runs?|so|way|very|is|are) (?:small|large)\b")
_NEGATION = re.compile(r"不是|\bnot\b")
_TERM = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]{3,}|(?=([一-鿿]{2}))")
_CLAUSE_END = re.compile(r"[,.;。]|和|跟|还有|\band\b")
_COUNT = re.compile(
    r"(?<![0-9.第这那])(?:[一两二三四五六七八九十]{1,2}|[0-9]{1,2}) ?"
    r"[个件台双条套包袋盒瓶只支把张罐份](?!事)"
    r"|(?<![\w.#-])(?:one|two|three|four|five|six|seven|eight|nine|ten|[0-9]{1,2})"
    r"(?= (?:x |of |pairs? |back\b|\0)|\W*$| \0)|(?<=[×x])[0-9]{1,2}\b"
)
_NO_COUNT = re.compile(
    r"(?:[买订拍]了?|换成?)$"
    r"|(?:bought|ordered|got|size|for an?|(?:the|that|this|my)(?: [a-z\0]+)?) $"
)


@dataclass(frozen=True, slots=True)
class NamedGoods(Span):
    lines: tuple[tuple[str, OrderLine], ...]  # those that the words fit, with their order's label
    quantity: int | None


def product_of(line: OrderLine, shop: Shop) -> Product:
    """Return the line's product, or a stand-in if the catalogue no longer has it."""
    title = line.title or line.product_id
    return shop.products.get(line.product_id) or Product(line.product_id or title, title, ())


def variant_name(line: OrderLine, shop: Shop) -> str:
    variant = product_of(line, shop).variant(line.variant_id or "")
    return variant.name if variant else ""


def describe(line: OrderLine, units: int, shop: Shop) -> str:
    variant = variant_name(line, shop)
    parts = (
        product_of(line, shop).name,
        variant and f"({variant})",
        f"×{units}" * (line.quantity > 1),
    )
    return " ".join(filter(None, parts))


def goods_of(order: Order, shop: Shop) -> list[str]:
    return [describe(line, line.quantity, shop) for line in order.lines]


def find_goods(text: str, orders: Sequence[Order], shop: Shop) -> list[NamedGoods]:
    """Return the mentions of these orders' goods. A word from a title's tail is no mention."""
    plain, lines = normal(text), [(o.label, line) for o in orders for line in o.lines]
    products = {each.id: each for _, line in lines if (each := product_of(line, shop)).title}
    spans = [
        (Span(name.start, name.end), name.product_ids)
        for name in find_names(plain, plain, list(products.values()), ())
        if name.fit > NameMatch.PART
        or any(name.of(plain) in _called(products[id_]) for id_ in name.product_ids)
    ]
    unnamed = [each for id_, each in products.items() if not any(id_ in ids for _, ids in spans)]
    spans += _by_last_character(blank(plain, [span for span, _ in spans]), unnamed)
    spans.sort(key=lambda each: each[0].start)
    spans = [each for each in spans if not precedes("passing", plain, each[0].start)] or spans
    found = []
    for span, ids in spans:
        fitting = [each for each in lines if product_of(each[1], shop).id in ids]
        around = _clause_around(plain, span)
        count = units_in(around.of(plain) if spans[1:] else plain, span.of(plain))
        chosen = [each for each in fitting if _has_options(each[1], around.of(plain), shop)]
        chosen = [] if _NEGATION.search(around.of(plain)) else chosen
        found.append(NamedGoods(span.start, span.end, tuple(chosen or fitting), count))
    return found


def is_list(plain: str, goods: Sequence[Span]) -> bool:
    """Return whether "and" or the like stands between each of the names and the next."""
    gaps = (plain[one.end : other.start] for one, other in pairwise(goods))
    return all(BETWEEN["joiner"].search(gap) and len(tokens(gap)) <= _MAX_GAP for gap in gaps)


def described(text: str, orders: Sequence[Order], shop: Shop) -> list[Order]:
    """Return the orders whose titles and options share the most words with a text, if any do."""
    said = _terms(text) - {"the", "one"}
    shared = [
        len(said & _terms(" ".join(f"{n.title} {variant_name(n, shop)}" for n in order.lines)))
        for order in orders
    ]
    return [order for order, n in zip(orders, shared, strict=True) if n == max(shared) > 0]


def other_options(text: str, lines: Sequence[OrderLine], shop: Shop) -> str:
    """Return the sizes, colours and such that a text names for these goods, but they lack."""
    plain, named, have = _COMPLAINT.sub("", normal(text)), {}, set[str]()
    for line in lines:
        product = product_of(line, shop)
        variant = product.variant(line.variant_id or "")
        have.update(variant.options.values() if variant else ())
        for each in find_options(product, plain, plain):
            if each.option and len(each.values) == 1 and each.values[0] not in have:
                named[each.option] = each.values[0]
    return " / ".join(value for value in named.values() if value not in have)


def units_in(text: str, name: str = "") -> int | None:
    """Return how many of some goods go back, if a text says. How many were bought is not that."""
    plain = normal(text).replace(name or "\0", "\0")
    for count in _COUNT.finditer(plain):
        if not _NO_COUNT.search(plain[: count.start()]):
            return next((int(numeral.value) for numeral in read_numerals(count[0])), 1)
    return None


def _terms(text: str) -> set[str]:
    return {found[1] or stem(found[0]) for found in _TERM.finditer(normal(text))}


def _called(product: Product) -> str:
    return normal(f"{product.name} {product.category}")


def _by_last_character(
    plain: str, products: Sequence[Product]
) -> list[tuple[Span, tuple[str, ...]]]:
    """Return the lone characters that end a Chinese name or category, such as 鞋 or 茶."""
    ends = [(each.id, name[-1]) for each in products for name in (each.name, each.category) if name]
    return [
        (Span(at, at + 1), ids)
        for at, char in enumerate(plain)
        if char in _THINGS and (ids := tuple(id_ for id_, end in ends if end == char))
    ]


def _clause_around(plain: str, span: Span) -> Span:
    before = [cut.end() for cut in _CLAUSE_END.finditer(plain, 0, span.start)]
    after = _CLAUSE_END.search(plain, span.end)
    return Span(before[-1] if before else 0, after.start() if after else len(plain))


def _has_options(line: OrderLine, plain: str, shop: Shop) -> bool:
    product = product_of(line, shop)
    variant = product.variant(line.variant_id or "")
    named = [each for each in find_options(product, plain, plain) if each.values] if variant else []
    return bool(variant and named) and all(
        variant is not None and variant.options.get(each.option) in each.values for each in named
    )
