"""Notices that a clause about the cart may be about goods other than those it was matched to."""

import re
from itertools import pairwise

from agents.commands import Command, Item, NotSold
from agents.service.understanding.local.cart.items import ItemPhrase
from agents.service.understanding.local.cues import follows, has_cue, precedes
from agents.service.understanding.local.entities.names import NameMatch
from agents.service.understanding.local.parser import ParsedClause
from agents.service.understanding.state import ReadingContext
from agents.service.words import EDITIONS, GOODS, any_of, stem, without_common_words
from language.normal import normal
from language.spans import Span
from shop.model.catalog import Product
from shop.search.catalog.needs import mentions_any, searchable_text

_GOODS = re.compile(any_of([*GOODS, *(f"{word}{end}" for word in GOODS for end in ("s", "es"))]))
_MODEL = re.compile(r"(?<![a-z0-9])[a-z]{1,10}-?[0-9]{1,5}[a-z]{0,4}(?![a-z0-9])")
_RUN = re.compile("[一-鿿]+|[a-z](?:-?[a-z]){2,}")
_FOR_WHOM = re.compile("[穿戴吃喝用]的?$")
_MEASURE = re.compile("[a-z]+ of ")
_POINTER = re.compile(r"(?:[这那此][一两]?.?|\b(?:this|these|my) (?:[a-z]+ )?)$")
_NO_NOUN = re.compile(r" ?(?:的|价|price|total|amount|figure|cost)")
_AS_LISTED = re.compile(
    "全新|崭新|原装|正常|普通|常规|标准|基础|经典|现成|今年|推荐|latest|regular|standard|basic|normal|plain"
)
_SUPPOSED = re.compile("(?:是|不要|比|is it|is this|not|no|than) ?$")


def unknown_goods(part: ParsedClause, context: ReadingContext) -> Command | None:
    """What to do instead, if unexplained words stand where goods, or a version of them, would."""
    if part.explained and all(p.product_ids for p in part.phrases if p.mention):
        return None
    product = context.on_sale(part.subject[0]) if len(part.subject) == 1 else None
    items = tuple(phrase.item() for phrase in part.phrases if phrase.product_ids)
    guess = (items or (Item(product=product.id),)) if product else ()
    words = part.clause.text.strip()
    if product and _asks_for_version(part, product):
        return NotSold(words=words, items=guess, version=True)
    linked = any(not phrase.product_ids for phrase in part.phrases if phrase.mention)
    if linked or _names_stranger(part, product):
        return NotSold(words=words, items=() if part.named else guess)
    return None


def is_doubtful(phrase: ItemPhrase, part: ParsedClause, context: ReadingContext) -> bool:
    """Whether the words fit its one product only loosely, or may be of some other goods."""
    name = phrase.mention
    product = context.on_sale(phrase.product_ids[0]) if len(phrase.product_ids) == 1 else None
    if product is None or (name and name.counted):
        return False
    known = searchable_text(product) if part.unknown_words else ""
    strange = [word for word in part.unknown_words if stem(word) not in known]
    if name is None:
        pairs = (a + b for a, b in pairwise(strange) if a + b in part.plain)
        nouns = [*(word for word in strange if word.isascii()), *pairs]
        return bool(nouns and phrase.quantity) and not (part.named or part.points)
    words = stem(name.of(part.plain))
    if name.fit == NameMatch.PART and words in GOODS:
        return True
    qualified = any(part.plain.endswith(f"{word} ", 0, name.start) for word in strange)
    return qualified and (name.fit < NameMatch.WHOLE or words in GOODS)


def _names_stranger(part: ParsedClause, product: Product | None) -> bool:
    known = searchable_text(product) if product else ""
    called = searchable_text(product, prose=False) if product else ""
    if any(model[0] not in known for model in _MODEL.finditer(part.other)):
        return True
    for goods in _GOODS.finditer(part.rest):
        own = goods[0].removesuffix("s") in (known if goods[0].isascii() else called)
        pointed = _POINTER.search(part.plain, 0, goods.start())
        beside = any(-1 <= goods.start() - name.end <= 1 for name in part.clause.mentions)
        describes = _MEASURE.match(part.plain, goods.start()) or part.plain.startswith(
            ("的多", "的呢"), goods.end()
        )
        if not (own or pointed or beside or describes):
            return True
    runs = (
        run
        for run in _RUN.finditer(without_common_words(part.other))
        if not _GOODS.fullmatch(run[0])
    )
    nouns = (noun for run in runs if _is_unknown(noun := _widened(run, part), part))
    return any(stem(noun.of(part.plain)) not in called and _is_name(noun, part) for noun in nouns)


def _is_unknown(noun: Span, part: ParsedClause) -> bool:
    """Whether it is a strange word, or any word with the marks of a name on both sides."""
    framed = precedes("name", part.plain, noun.start) and follows("name", part.plain, noun.end)
    return framed or any(word in noun.of(part.plain) for word in part.unknown_words)


def _is_name(noun: Span, part: ParsedClause) -> bool:
    """Whether a word stands where the name of the goods that are asked for would."""
    plain, names, (start, end) = part.plain, part.clause.mentions, (noun.start, noun.end)
    if end - start < 2 or _AS_LISTED.search(noun.of(plain)) or _FOR_WHOM.search(plain[:end]):
        return False
    if _NO_NOUN.match(plain, end) or _MEASURE.match(plain, start):
        return False
    if precedes("name", plain, start) and not any(0 <= name.start - end <= 1 for name in names):
        return True
    extends = any(0 <= start - name.end <= 1 for name in names) and not noun.of(plain).isascii()
    return (
        follows("name", plain, end) and not has_cue("this", plain) and (extends or not part.named)
    )


def _widened(run: re.Match[str], part: ParsedClause) -> Span:
    """One telling character makes a noun with an everyday one beside it: 支架, 枕套."""
    (start, end), rest = run.span(), part.clause.rest
    if end - start == 1 and start and rest[start - 1] in "支套包盒袋条带台架":
        return Span(start - 1, end)
    if end - start == 1 and rest.startswith(tuple("套包盒袋条带子箱"), end):
        return Span(start, end + 1)
    return Span(start, end)


def _asks_for_version(part: ParsedClause, product: Product) -> bool:
    """Whether it asks for a kind of this product that its details do not bear out."""
    names = (name for name, value in product.attributes.items() if name not in value)
    known = " | ".join((searchable_text(product), *map(normal, names)))
    for edition in EDITIONS:
        word = edition.search(part.clause.rest)
        if word and not _SUPPOSED.search(part.plain[: word.start()]) and not edition.search(known):
            return True
    for run in _RUN.finditer(without_common_words(part.other)):
        listed = _AS_LISTED.search(run[0]) or any(each.search(run[0]) for each in EDITIONS)
        short = run[0].isascii() or 1 < len(run[0]) <= 4
        if (
            short
            and not (listed or _FOR_WHOM.search(run[0]))
            and follows("version", part.plain, run.end())
        ) and not mentions_any(known, [run[0]]):
            return True
    return False
