"""Sorts a search's words into the kind of goods, limits that filter, and keywords that rank."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agents.service.understanding.search.cues import CUES, FORMS
from agents.service.understanding.search.goods import asked_for, describing, goods_named
from agents.service.understanding.search.phrases import SearchPhrase, phrases
from agents.service.understanding.search.wants import (
    Spotted,
    spot_colours,
    spot_figures,
    spot_sizes,
    wishes_of,
)
from language.normal import normal
from language.spans import Span, blank
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.search import ShopIndex
from shop.search.catalog.needs import Goods, SearchKeyword, Want, products_of
from shop.search.catalog.relevance import is_need, matches

_MAX_LENGTH = 400
_CHILD = "kids"  # the thesaurus has its other words


class Description(NamedTuple):
    goods: Goods | None  # None if no kind is named
    wants: list[Want]
    keywords: list[SearchKeyword]
    alike: bool  # it asks for something similar


def describe(words: str, shop: Shop, index: ShopIndex, current: Goods | None) -> Description:
    """Split a search's words.

    Sizes and brands are those of the named goods, or else of `current`.
    """
    plain = normal(words[:_MAX_LENGTH])
    spotted = list(wishes_of(shop).spot(plain))
    spotted += spot_figures(_rest(plain, spotted))
    spotted += spot_colours(_rest(plain, spotted))
    rest = _rest(plain, spotted)
    found = phrases(rest, index.catalog)
    names = asked_for(found, rest, index.catalog)
    goods = goods_named(names, index.catalog) if names else None
    products = products_of(shop, goods or current)
    spotted += spot_sizes(blank(rest, names), products)
    spotted += _spot_brands(blank(rest, names), words, products)
    others = [p for p in found if p not in names and not any(_meet(p, s) for s, _ in spotted)]
    stated = [
        phrase for name in names for phrase in describing(found, name, rest) if not phrase.kind
    ]
    if not names and _is_one_phrase(others, rest):
        stated = others  # words by themselves describe the goods
    elif not names and current and CUES["alike"].search(plain):  # "ones that glow in the dark"
        stated = [p for p in others if _is_in_a_name(p.text, current, index)]
    keywords = {
        p.text: SearchKeyword(text=p.text, stated=p in stated and not p.stray) for p in others
    }
    if FORMS["child"].search(plain):
        keywords[_CHILD] = SearchKeyword(text=_CHILD)
    if CUES["gift"].search(plain):  # whom it is for may mean nothing to this catalogue
        keywords = {text: k for text, k in keywords.items() if matches(index.catalog, text, goods)}
    wants = [want for _, want in spotted]
    for kind in ("colour", "word"):  # either will do, and a product with both ranks first
        if len(rivals := [want for want in wants if want.kind == kind]) > 1:
            keywords |= {want.label: SearchKeyword(text=want.label) for want in rivals}
            wants = [*(want for want in wants if want.kind != kind), _either(rivals)]
    for unit in sorted({want.unit for want in wants if want.kind == "figure"}):
        same = [want for want in wants if (want.kind, want.unit) == ("figure", unit)]
        wants = [*(want for want in wants if want not in same), _spanning(same)]
    return Description(goods, wants, list(keywords.values()), bool(CUES["alike"].search(plain)))


def points_to_goods(description: Description, index: ShopIndex, *, by_name: bool) -> bool:
    """Whether the words name a kind that the shop sells, or a need that its goods answer.

    With `by_name`, any word of a product's name will do.
    """
    if description.goods:
        return not description.goods.missing
    return any(
        is_need(word.text) or (by_name and strength >= 1)
        for word in description.keywords
        for strength in matches(index.catalog, word.text, None).values()
    )


def _is_in_a_name(word: str, goods: Goods, index: ShopIndex) -> bool:
    return max(matches(index.catalog, word, goods).values(), default=0) >= 1


def _is_one_phrase(found: Sequence[SearchPhrase], plain: str) -> bool:
    """Return whether it is one word, or two adjacent English ones."""
    if len(found) == 2 and found[0].text.isascii():
        return plain[found[0].end : found[1].start] == " "
    return len(found) == 1


def _spot_brands(plain: str, typed: str, products: Sequence[Product]) -> Iterable[Spotted]:
    """Yield a want for each brand named, if the products have more than one brand."""
    brands = {product.brand for product in products}
    for brand in sorted(map(normal, brands)) if len(brands) > 1 else ():
        start = plain.find(brand) if len(brand) > 1 else -1
        span = Span(start, start + len(brand))
        around = plain[max(start - 1, 0) : start] + plain[span.end : span.end + 1]
        if start >= 0 and not (
            brand.isascii() and any(c.isascii() and c.isalnum() for c in around)
        ):
            yield span, Want(kind="word", label=span.of(typed), terms=(brand,))


def _either(wants: Sequence[Want]) -> Want:
    terms = tuple(dict.fromkeys(term for want in wants for term in want.terms))
    label = " / ".join(dict.fromkeys(want.label for want in wants))
    return Want(kind=wants[0].kind, label=label, terms=terms)


def _spanning(figures: Sequence[Want]) -> Want:
    """Join figures in one unit, be they the ends of a range or alternatives."""
    lows = [want.at_least for want in figures if want.at_least]
    highs = [want.at_most for want in figures if want.at_most]
    return Want(
        kind="figure",
        label=" / ".join(want.label for want in figures),
        at_least=min(lows, key=lambda figure: figure.value, default=None),
        at_most=max(highs, key=lambda figure: figure.value, default=None),
    )


def _rest(plain: str, spotted: Sequence[Spotted]) -> str:
    return blank(plain, [span for span, _ in spotted])


def _meet(phrase: SearchPhrase, span: Span) -> bool:
    return phrase.start < span.end and span.start < phrase.end
