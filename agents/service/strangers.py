"""Notices that a message names a product which the shop does not have."""

import re

from agents.service.words import CUES, GOODS, SIZES, any_of, ends_with, says, uncommon
from language.normal import normal
from shop.catalog import Product

_GOODS = re.compile(any_of([*GOODS, *(f"{word}{end}" for word in GOODS for end in ("s", "es"))]))
_MODEL = re.compile(r"(?<![a-z0-9])[a-z]{1,10}-?[0-9]{1,5}[a-z]{0,4}(?![a-z0-9])")
_RUN = re.compile("[一-鿿]{2,}|[a-z](?:-?[a-z]){2,}")
_THIS = re.compile(r"(?:[这那此][一两]?.?|\b(?:this|that|these|those) (?:[a-z]+ )?)$")


def names_stranger(
    plain: str, rest: str, focus: Product | None, *, named: bool, loosely: bool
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
    if loosely and not (named or says("this", plain)):
        found += [run for run in _RUN.finditer(uncommon(rest)) if _placed_as_name(plain, run)]
    known = described(focus) if found and focus else ""
    return any(word[0].removesuffix("s") not in known for word in found)


def asks_for_model(plain: str, rest: str, focus: Product | None) -> bool:
    """有X99吗 asks for a product, though it has the shape of 有口袋吗."""
    models = (model for model in _MODEL.finditer(uncommon(rest)) if model[0] not in SIZES)
    named = [model[0] for model in models if ends_with("before_name", plain[: model.start()])]
    return any(focus is None or model not in described(focus) for model in named)


def described(product: Product) -> str:
    """Every word that the catalogue has about a product."""
    options = {value for variant in product.variants for value in variant.options.values()}
    attributes = (f"{name} {value}" for name, value in product.attributes.items())
    words = (product.title, product.category, product.brand, product.description)
    return normal(" ".join((*words, *product.tags, *product.selling_points, *attributes, *options)))


def _in_name(plain: str, rest: str, word: re.Match[str]) -> bool:
    """Whether a known name stands right beside it, as in "the Ayers shirt"."""
    reach = 2 if word[0].isascii() else 1
    start, end = max(0, word.start() - reach), word.end() + reach
    return plain[start:end] != rest[start:end]


def _placed_as_name(plain: str, run: re.Match[str]) -> bool:
    after = plain[run.end() :].lstrip()
    if CUES["kind_of_price"].match(after):  # "the exact price"
        return False
    return bool(CUES["after_name"].match(after)) or ends_with("before_name", plain[: run.start()])
