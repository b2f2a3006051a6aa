"""Warnings about the shop's own copy: advertising-law risks, and prices that may go stale."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from compliance import Review
from compliance.ads.filter import shared_filter
from shop.files.context import Progress, format_list
from shop.files.problems import Problem
from shop.model.catalog import Product
from shop.model.shop import Shop
from shop.search.knowledge.prices_in_prose import goods_prices

_TEMPLATE_VALUE = re.compile(r"\{\{.*?\}\}", re.S)
_TEMPLATE_LOGIC = re.compile(r"\{%.*?%\}|\{#.*?#\}", re.S)


class _Copy(NamedTuple):
    file: str
    place: str
    text: str
    category: str | None = None


def proofread(shop: Shop, today: date, progress: Progress | None = None) -> list[Problem]:
    ad_filter = shared_filter(shop.compliance)
    texts = [copy for copy in (*_copy_of(shop), *_translated_copy(shop)) if copy.text]
    warnings = [
        Problem("compliance.yaml", None, f"the evidence for {each.claim} expired on {each.expires}")
        for each in shop.compliance.evidence
        if each.expires < today
    ]
    for done, copy in enumerate(texts, 1):
        review = ad_filter.check(copy.text, category=copy.category, today=today)
        if review.findings:
            warnings.append(Problem(copy.file, None, f"{copy.place}: {_risks(review)}"))
        if progress and (done % 1000 == 0 or done == len(texts)):
            progress("Checking the wording", done, len(texts))
    return warnings + list(_stale_prices(shop))


def _copy_of(shop: Shop) -> Iterator[_Copy]:
    yield _Copy("shop.yaml", "the shop's name", shop.profile.name)
    for product in shop.products.values():
        yield from _product_copy(product)
    for article in shop.articles:
        yield _Copy(article.source, f"the answer to {article.questions[0]}", article.answer)
    for offer in shop.promotions.offers:
        yield _Copy("promotions.yaml", f"the name of {offer.id}", offer.name)
    for language, library in shop.templates.items():
        for key, wordings in library.items():
            for wording in wordings:
                words = _TEMPLATE_LOGIC.sub("", _TEMPLATE_VALUE.sub("\n", wording))
                yield _Copy("templates.yaml", f"{language} {key}", words)


def _translated_copy(shop: Shop) -> Iterator[_Copy]:
    """Yield the copy that translation changes, in the category of its original."""
    for language in shop.translations:
        for old, new in zip(_copy_of(shop), _copy_of(shop.in_language(language)), strict=True):
            if (text := shop.translator(language)(new.text)) != old.text:
                yield _Copy("translations", f"{old.place} in {language}", text, old.category)


def _product_copy(product: Product) -> Iterator[_Copy]:
    parts = {
        "title": product.title,
        "description": product.description,
        "selling points": "\n".join(product.selling_points),
        "attributes": "\n".join(f"{name} {value}" for name, value in product.attributes.items()),
    }
    for part, text in parts.items():
        yield _Copy("catalog", f"the {part} of {product.id}", text, product.category)


def _stale_prices(shop: Shop) -> Iterator[Problem]:
    for file, place, text, about in _facts_of(shop):
        if prices := goods_prices(text, about):
            clauses = format_list((repr(clause[:60]) for clause in prices), 2)
            advice = "Shoppers are not told this, as prices come only from quotes"
            yield Problem(file, None, f"{place} states a price: {clauses}. {advice}")


def _facts_of(shop: Shop) -> Iterator[tuple[str, str, str, str]]:
    """Yield the file, place, text and subject of everything that answers are drawn from."""
    for product in shop.products.values():
        yield "catalog", f"the description of {product.id}", product.description, ""
        yield "catalog", f"a selling point of {product.id}", "\n".join(product.selling_points), ""
        for name, value in product.attributes.items():
            yield "catalog", f"{name} of {product.id}", value, name
    for article in shop.articles:
        question = article.questions[0]
        yield article.source, f"the answer to {question}", article.answer, question


def _risks(review: Review) -> str:
    phrases = (f"{review.text[at.start : at.end]!r} ({at.article})" for at in review.findings)
    risk = "a risk" if review.verdict == "block" else "in need of evidence"
    told = f"{risk}: {format_list(dict.fromkeys(phrases), 3)}. {review.findings[0].advice}"
    if review.omitted:
        clauses = format_list(map(repr, review.omitted), 2)
        told += f" Without {clauses} it means something else, so shoppers are offered staff instead"
    return told
