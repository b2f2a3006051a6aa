"""Puts a product's facts into words, and compares products."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from agents.responses import Card, Utterance, money
from agents.service.answers.context import Answer, AnswerContext, no_fact, say
from agents.service.vocabulary import ASPECTS
from language.normal import normal
from shop.model.catalog import Product
from shop.search import Passage, find_answer
from shop.search.knowledge import concepts
from shop.search.knowledge.concepts import read_text
from shop.search.knowledge.passage_index import IndexedPassage
from shop.search.knowledge.passages import size
from shop.search.knowledge.question import LIGHT, read_clause
from shop.search.knowledge.scoring import states

_MAX_COMPARED = 3
_MAX_ROWS = 4
_SAMPLE = 12
_GIST_BYTES = 240
_BRANDS = ("Brand", "品牌")
_NAMED = ("attribute", "option", "size_chart", "note")  # passages that are shown with their name
_OFFERS = frozenset({"discount", "subsidy", "pricing"})  # in a description, they may be stale
_PROSE = ("point", "description")


async def difference(enquiry: AnswerContext) -> Answer:
    products = (enquiry.products or enquiry.candidates)[:_MAX_COMPARED]
    if len(products) < 2:
        ids, words = [product.id for product in products], enquiry.question.words
        says = quoted(enquiry, find_answer(enquiry.index, enquiry.shop, words, ids))
        return Answer(says or [say("compare_which")])
    tables = [_table(enquiry, product) for product in products]
    names = list(dict.fromkeys(name for table in tables for name in table))
    shared = [name for name in names if all(name in table for table in tables)]
    differing = [name for name in shared if len({table[name] for table in tables}) > 1]
    differing = [name for name in differing if name not in _BRANDS]
    stated = any(name in product.attributes for product in products for name in differing)
    if not stated and all(gist(enquiry, product) for product in products):
        differing = []  # their options alone would say less than their descriptions
    compared = (asked_about(names, enquiry.question.words) or differing)[:_MAX_ROWS]
    cards = await enquiry.cards(products)
    totals = {card.product_id: money(card.total) for card in cards}
    columns = [
        {
            "title": product.name,
            "rows": _rows(enquiry, table, compared),
            "gist": gist(enquiry, product),
            "total": totals.get(product.id),
        }
        for product, table in zip(products, tables, strict=True)
    ]
    if not any(column["rows"] or column["gist"] for column in columns):
        return Answer(no_fact().says, cards, unanswered=True)
    facts = [
        f"{product.name}: {name}: {table[name]}"
        for product, table in zip(products, tables, strict=True)
        for name in compared
        if name in table
    ]
    facts = facts or [f"{product.name}: {gist(enquiry, product)}" for product in products]
    foreign = enquiry.is_foreign(*(fact.rpartition(": ")[2] for fact in facts))
    if len(cards) == len(products):
        cards = [_as_column(card, column) for card, column in zip(cards, columns, strict=True)]
    return Answer([enquiry.grounded("difference", facts, products=columns, foreign=foreign)], cards)


def _as_column(card: Card, column: dict[str, Any]) -> Card:
    """Prose does not fit a table's column, so a product with no rows has its gist on its card."""
    rows = tuple(map(tuple, column["rows"]))
    return card.model_copy(update={"facts": rows, "detail": "" if rows else column["gist"]})


def quoted(enquiry: AnswerContext, passages: Sequence[Passage]) -> list[Utterance]:
    """Return an utterance for each article, and each product's attributes, prose or reviews."""
    groups: dict[object, list[Passage]] = {}
    for passage in passages:
        form = (passage.product_ids, passage.kind in _NAMED, passage.kind in _PROSE)
        groups.setdefault(passage.article or form, []).append(passage)
    says = []
    for group in groups.values():
        first = group[0]
        if first.article:
            says.append(enquiry.excerpt(group))
            continue
        product = enquiry.shop.products[first.product_ids[0]]
        if first.kind in _NAMED:
            says.append(attributes(enquiry, product, _named(group)))
        elif first.kind in _PROSE:
            says.append(quoting(enquiry, "described", [each.text for each in group], product))
        else:
            foreign = enquiry.is_foreign(first.text)
            says.append(say("buyer_wrote", title=product.name, text=first.text, foreign=foreign))
    return says


def nearest(enquiry: AnswerContext, product: Product, near: Sequence[Passage]) -> Utterance | None:
    """Return the product's closest facts, from `near` or its title, worded as no certain answer."""
    own = [each for each in near if each.kind in (*_NAMED, *_PROSE)]
    expects = read_clause(enquiry.question.words).expects
    if own and expects in ("duration", "extent") and not any(states(expects, p.text) for p in own):
        prose = (each for each in _distinctive(enquiry, product) if each.kind in _PROSE)
        own += [each for each in prose if states(expects, each.text)][:1]
    if not (text := _facts(enquiry, own) or _in_title(product, enquiry.question.words)):
        return None
    return say("nearest_fact", title=product.name, text=text, foreign=enquiry.is_foreign(text))


def _in_title(product: Product, words: str) -> str:
    """Return the phrases of a marketplace's long title that have an aspect that was asked about."""
    phrases = (
        []
        if product.title.isascii() or product.name == product.title
        else product.title.split()[1:]
    )
    aspects = [word for word in read_clause(words).keywords if word.concepts & concepts.ASPECTS]
    return _leading([each for each in phrases if any(w.match(read_text(each)) for w in aspects)])


def key_facts(enquiry: AnswerContext, product: Product) -> list[Utterance]:
    """Return the product's first few facts. If a measure was asked for, those with figures lead."""
    record = _distinctive(enquiry, product)
    first = [
        each for kind in (*_PROSE, "attribute", "option") for each in record if each.kind == kind
    ]
    expects = read_clause(enquiry.question.words).expects
    first.sort(key=lambda each: not states(expects, each.text))
    text = _facts(enquiry, first)
    return [say("key_facts", text=text, foreign=enquiry.is_foreign(text))] if text else []


def _facts(enquiry: AnswerContext, passages: Sequence[Passage]) -> str:
    language = enquiry.pending.language
    return _leading(
        [
            f"{label(each.heading, language)}{_colon(each.heading)}{each.text}"
            if each.kind in ("attribute", "option")
            else each.text
            for each in passages
            if each.heading not in _BRANDS
        ]
    )


def asked_about(names: list[str], words: str) -> list[str]:
    """Return the attributes that a question names, in their own words or in everyday ones."""
    clause = read_clause(words)
    keywords = [word for word in clause.keywords if word.weight > LIGHT]
    sized = clause.expects == "size" and not any(word.concepts for word in keywords)
    return [
        name
        for name, text in zip(names, map(read_text, names), strict=True)
        if (sized and "dimensions" in text.concepts)
        or any(word.match(text) > 0.5 for word in keywords)
    ]


def label(name: str, language: str) -> str:
    """Return an attribute's name, in English for a shopper who does not read Chinese."""
    if language == "zh" or name.isascii():
        return name
    return next((word for word, aspect in ASPECTS.items() if aspect.search(normal(name))), name)


def attributes(enquiry: AnswerContext, product: Product, table: dict[str, str]) -> Utterance:
    facts = [f"{product.name}: {name}: {value}" for name, value in table.items()]
    rows, foreign = _rows(enquiry, table, list(table)), enquiry.is_foreign(*table.values())
    return enquiry.grounded("attributes", facts, title=product.name, rows=rows, foreign=foreign)


def quoting(enquiry: AnswerContext, key: str, facts: list[str], product: Product) -> Utterance:
    text = _listed(facts)
    foreign = enquiry.is_foreign(text)
    return enquiry.grounded(key, facts, title=product.name, text=text, foreign=foreign)


def gist(enquiry: AnswerContext, product: Product) -> str:
    """Return the first selling points, or else the opening of the description."""
    record = _distinctive(enquiry, product)
    points = [each.text for each in record if each.kind == "point"][:3]
    return _leading(points or [each.text for each in record if each.kind == "description"][:2])


def _distinctive(enquiry: AnswerContext, product: Product) -> list[Passage]:
    """Return the product's record, less offers, faults and sentences that most products have."""
    others = [other.description for other in islice(enquiry.shop.products.values(), _SAMPLE)]

    def is_telling(entry: IndexedPassage) -> bool:
        is_common = sum(entry.passage.text in other for other in others) > _SAMPLE // 2
        return not is_common and _OFFERS.isdisjoint(entry.text.concepts)

    return [
        entry.passage
        for entry in enquiry.index.passage_index.of_product(product.id)
        if "fault" not in entry.context.concepts
        and (entry.passage.kind != "description" or is_telling(entry))
    ]


def _leading(texts: list[str]) -> str:
    """Join the first text, and those after it that keep the whole short."""
    kept = texts[:1]
    for text in texts[1:]:
        kept += [text] if size("".join((*kept, text))) <= _GIST_BYTES else []
    return _listed(kept)


def _table(enquiry: AnswerContext, product: Product) -> dict[str, str]:
    record = (entry.passage for entry in enquiry.index.passage_index.of_product(product.id))
    return {each.heading: each.text for each in record if each.kind in ("attribute", "option")}


def _named(passages: Sequence[Passage]) -> dict[str, str]:
    names = dict.fromkeys(each.heading for each in passages)
    return {name: _listed([p.text for p in passages if p.heading == name]) for name in names}


def _rows(enquiry: AnswerContext, table: dict[str, str], names: list[str]) -> list[list[str]]:
    return [[label(name, enquiry.pending.language), table[name]] for name in names if name in table]


def _colon(name: str) -> str:
    return ": " if name.isascii() else "："


def _listed(texts: Sequence[str]) -> str:
    """Join sentences or parts of them. The template supplies the last full stop."""
    is_chinese = any("一" <= char <= "鿿" for text in texts for char in text)
    return ("；" if is_chinese else ". ").join(text.rstrip("。.!！ ") for text in texts)
