"""Notices that a message names a product, or a kind of one, which the shop does not have."""

import re

from agents.service.options import colour_words
from agents.service.words import (
    COLOURS,
    CUES,
    EDITIONS,
    GOODS,
    SIZES,
    any_of,
    ends_with,
    is_blank,
    says,
    uncommon,
)
from language.normal import normal
from language.numerals import COUNTERS
from language.spans import Span
from shop.catalog import Product
from shop.needs import holds, wording

_GOODS = re.compile(any_of([*GOODS, *(f"{word}{end}" for word in GOODS for end in ("s", "es"))]))
_MODEL = re.compile(r"(?<![a-z0-9])[a-z]{1,10}-?[0-9]{1,5}[a-z]{0,4}(?![a-z0-9])")
_RUN = re.compile("[一-鿿]{2,}|[a-z](?:-?[a-z]){2,}")
_LONE = re.compile("(?<![一-鿿])[一-鿿](?![一-鿿])")
_WITH_COUNTER = re.compile(f"{COUNTERS}[一-鿿]|[一-鿿](?:{COUNTERS}|带)")
_LONGEST_QUALIFIER = 4
_FOR_WHOM = tuple("穿戴吃喝")
_THIS = re.compile(r"(?:[这那此][一两]?.?|\b(?:this|that|these|those) (?:[a-z]+ )?)$")


def names_stranger(
    plain: str, rest: str, focus: Product | None, *, named: bool, loosely: bool, pricing: bool
) -> bool:
    """`rest` is what is left of `plain` once every known name, option and code is blanked.

    Model numbers and common goods always count; `loosely`, so does any word in a name's place.
    """
    found = [model for model in _MODEL.finditer(uncommon(rest)) if model[0] not in SIZES]
    found += [
        goods
        for goods in _GOODS.finditer(rest)
        if not _THIS.search(plain, 0, goods.start())
        and not (named and _in_name(plain, rest, goods))
    ]
    placed = []
    if loosely and not named and (says("accessory", plain) or not says("this", plain)):
        placed = [noun for noun in _nouns(rest) if _placed_as_name(plain, noun)]
    if not (focus and (found or placed)):
        return bool(found or placed)
    # A jacket's details may speak of its 帽子, but 帽子多少钱 does not ask for the jacket's price.
    known = described(focus)
    called = wording(focus, prose=False) if pricing else known
    return any(word[0].removesuffix("s") not in known for word in found) or any(
        noun.of(plain).removesuffix("s") not in called for noun in placed
    )


def _nouns(rest: str) -> list[Span]:
    """The uncommon words. One character makes a noun only with an everyday one: 支架, 枕套."""
    telling = uncommon(rest)
    nouns = [Span(*run.span()) for run in _RUN.finditer(telling)]
    for lone in _LONE.finditer(telling):
        starts = range(max(lone.start() - 1, 0), lone.end())
        nouns += [Span(at, at + 2) for at in starts if _WITH_COUNTER.fullmatch(rest[at : at + 2])]
    return nouns


def names_edition(plain: str, rest: str, product: Product, *, buying: bool) -> bool:
    """Whether it asks for a kind of this product that its details do not bear out: 二手的.

    When `buying`, that may also be a colour, or any word in such a kind's place.
    """
    telling = uncommon(rest)
    editions = [
        edition
        for edition in EDITIONS
        for word in edition.finditer(rest)
        if _asks_for(plain[: word.start()], buying=buying)
    ]
    colours, others = set(), []
    if buying and not says("refusal", plain):
        colours = {COLOURS[word[0]] for word in colour_words(rest) if word[0] in telling}
        others = [run[0] for run in _RUN.finditer(telling) if _qualifies(plain, run)]
    known = described(product) if editions or colours or others else ""
    return not (
        all(edition.search(known) for edition in editions)
        and all(any(w in known for w in COLOURS if COLOURS[w] == colour) for colour in colours)
        and all(holds(known, [word]) for word in others)
    )


def _asks_for(lead: str, *, buying: bool) -> bool:
    """有二手的吗 asks for one, and 是二手的吗 does not."""
    return not ends_with("supposing", lead) if buying else ends_with("before_name", lead)


def asks_for_kind(plain: str, rest: str) -> bool:
    """有没有零食 ends in the name of a kind, and 有没有安静的 in a wish."""
    runs = list(_RUN.finditer(uncommon(rest)))
    after = plain[runs[0].end() :] if len(runs) == 1 else plain
    return is_blank(after.removesuffix("吗")) or says("accessory", after)


def asks_for_model(plain: str, rest: str, focus: Product | None) -> bool:
    """有X99吗 asks for a product, though it has the shape of 有口袋吗."""
    models = (model for model in _MODEL.finditer(uncommon(rest)) if model[0] not in SIZES)
    named = [model[0] for model in models if ends_with("before_name", plain[: model.start()])]
    return any(focus is None or model not in described(focus) for model in named)


def described(product: Product) -> str:
    """Every word that the catalogue has about a product."""
    # 烘干：不带烘干 must not come to say 烘干.
    names = (name for name, value in product.attributes.items() if name not in value)
    return " | ".join((wording(product), *map(normal, names)))


def _qualifies(plain: str, run: re.Match[str]) -> bool:
    """The 烘干 of 带烘干的多少钱, but not the 老公穿 of 我老公穿的多少钱."""
    if len(run[0]) > _LONGEST_QUALIFIER and not run[0].isascii():
        return False
    listed = says("as_listed", run[0]) or any(edition.search(run[0]) for edition in EDITIONS)
    if listed or run[0].endswith(_FOR_WHOM):
        return False
    return CUES["edition_of"].match(plain[run.end() :].lstrip()) is not None


def _in_name(plain: str, rest: str, word: re.Match[str]) -> bool:
    """Whether a known name stands right beside it, as in "the Ayers shirt"."""
    reach = 2 if word[0].isascii() else 1
    start, end = max(0, word.start() - reach), word.end() + reach
    return plain[start:end] != rest[start:end]


def _placed_as_name(plain: str, noun: Span) -> bool:
    after = plain[noun.end :].lstrip()
    if CUES["kind_of_price"].match(after):  # "the exact price"
        return False
    if noun.of(plain).endswith(_FOR_WHOM):  # 老人穿多少钱
        return False
    return bool(CUES["after_name"].match(after)) or ends_with("before_name", plain[: noun.start])
