"""What a product is like, and how several differ: attributes, description and reviews."""

import re
from itertools import islice, pairwise

from agents.service.answers.enquiry import Answer, Enquiry, no_fact, say
from agents.service.answers.library import CERTAIN
from agents.service.options import options_of
from agents.service.vocabulary import ASPECTS, OVERVIEW, REVIEWS
from agents.service.words import stem, stems, uncommon
from agents.speech import Say, money
from language.normal import normal
from shop.catalog import Product
from shop.shop import Shop

_MOST_COMPARED = 3
_MOST_ROWS = 4
_LONGEST_SENTENCE = 240
_SAMPLE = 12
_HALF_THE_PAIRS, _MOST_WORDS = 0.5, 0.6  # "safe on a stove" is no answer to "dishwasher safe?"
_BRAND = {True: "Brand", False: "品牌"}  # by whether it is written in Latin letters
_SENTENCE = re.compile(r"[^。！？\n]+?(?:[。！？]|[.!?](?=\s|$)|$)", re.MULTILINE)


async def feature(enquiry: Enquiry) -> Answer:
    if article := enquiry.article(CERTAIN):
        exact = enquiry.question.topic == "attribute" and from_attributes(enquiry)
        return Answer(exact or [article])
    found = from_attributes(enquiry) or from_description(enquiry)
    if not found and (article := enquiry.policy()):
        found = [article]
    found = found or _from_reviews(enquiry) or _overview(enquiry)
    if found:
        return Answer(found)
    return no_fact(enquiry.products[0])


async def difference(enquiry: Enquiry) -> Answer:
    products = enquiry.candidates[:_MOST_COMPARED]
    if len(products) < 2:
        article = enquiry.article()
        return Answer([article or say("compare_which")])
    tables = [_table(product) for product in products]
    names = list(dict.fromkeys(name for table in tables for name in table))
    shared = [name for name in names if all(name in table for table in tables)]
    differing = [name for name in shared if len({table[name] for table in tables}) > 1]
    differing = [name for name in differing if name not in _BRAND.values()]
    compared = (asked_about(names, enquiry.question.words) or differing)[:_MOST_ROWS]
    cards = await enquiry.cards(products)
    totals = {card.product_id: money(card.total) for card in cards}
    columns = [
        {
            "title": product.title,
            "rows": _rows(enquiry, table, compared),
            "gist": _gist(product, enquiry.shop),
            "total": totals.get(product.id),
        }
        for product, table in zip(products, tables, strict=True)
    ]
    if not any(column["rows"] or column["gist"] for column in columns):
        return Answer(no_fact().says, cards, unanswered=True)
    facts = [
        f"{product.title}: {name}: {table[name]}"
        for product, table in zip(products, tables, strict=True)
        for name in compared
        if name in table
    ]
    facts = facts or [f"{product.title}: {_gist(product, enquiry.shop)}" for product in products]
    foreign = enquiry.is_foreign(*(fact.rpartition(": ")[2] for fact in facts))
    return Answer([enquiry.grounded("difference", facts, products=columns, foreign=foreign)], cards)


def asked_about(names: list[str], words: str) -> list[str]:
    """The attributes that a question names, in their own word or in another for the same aspect."""
    aspects = [aspect for aspect in ASPECTS.values() if aspect.search(words)]
    spoken = set(stems(words))
    return [
        name
        for name in names
        if (stem(normal(name)) in spoken if name.isascii() else normal(name) in words)
        or any(aspect.search(normal(name)) for aspect in aspects)
    ]


def label(name: str, language: str) -> str:
    """An attribute's name, in English for a shopper who does not read Chinese."""
    if language == "zh" or name.isascii():
        return name
    return next((word for word, aspect in ASPECTS.items() if aspect.search(normal(name))), name)


def _wished(words: str) -> set[str]:
    """The terms of a question that could stand in a description."""
    terms: set[str] = set()
    for run in uncommon(words).split():
        found = stems(run)
        terms.update(word for word in found if word.isascii() and len(word) > 2)
        terms.update(one + two for one, two in pairwise(found) if not (one + two).isascii())
    return terms


def _mentions(text: str, terms: set[str]) -> int:
    plain = normal(text)
    words = set(stems(plain))
    return sum(
        not words.isdisjoint((term, term.removesuffix("ing"))) if term.isascii() else term in plain
        for term in terms
    )


def _table(product: Product) -> dict[str, str]:
    options = {name: " / ".join(values) for name, values in options_of(product).items()}
    brand = {_BRAND[product.brand.isascii()]: product.brand}
    return options | product.attributes | (brand if product.brand else {})


def _rows(enquiry: Enquiry, table: dict[str, str], names: list[str]) -> list[list[str]]:
    return [[label(name, enquiry.heard.language), table[name]] for name in names if name in table]


def from_attributes(enquiry: Enquiry) -> list[Say]:
    says = []
    for product in enquiry.products:
        table = _table(product)
        if names := asked_about(list(table), enquiry.question.words)[:_MOST_ROWS]:
            says.append(attributes(enquiry, product, {name: table[name] for name in names}))
    return says


def attributes(enquiry: Enquiry, product: Product, table: dict[str, str]) -> Say:
    facts = [f"{product.title}: {name}: {value}" for name, value in table.items()]
    rows, foreign = _rows(enquiry, table, list(table)), enquiry.is_foreign(*table.values())
    return enquiry.grounded("attributes", facts, title=product.title, rows=rows, foreign=foreign)


def from_description(enquiry: Enquiry) -> list[Say]:
    words = enquiry.question.words
    terms = _wished(OVERVIEW.sub(" ", words))
    aspects = [aspect for aspect in ASPECTS.values() if aspect.search(words)]
    least = _MOST_WORDS if any(map(str.isascii, terms)) else _HALF_THE_PAIRS
    says = []
    for product in enquiry.products:
        stated = [f"{name}：{value}" for name, value in product.attributes.items()]
        scores = {
            text: _mentions(text, terms) / max(len(terms), 1)
            + sum(len(aspect.findall(normal(text))) for aspect in aspects)
            for text in (*product.selling_points, *stated, *_sentences(product, enquiry.shop))
        }
        if fitting := sorted((t for t in scores if scores[t] >= least), key=lambda t: -scores[t]):
            says.append(
                _quoting(enquiry, "described", fitting[:3], _unstopped(fitting[0]), product)
            )
    return says


def _from_reviews(enquiry: Enquiry) -> list[Say]:
    """Only the figures: a buyer's praise would be the shop's own claim once the shop repeats it."""
    product = enquiry.products[0]
    reviews = enquiry.shop.reviews.get(product.id)
    if not (reviews and REVIEWS.search(enquiry.question.words)):
        return []
    rating = f"{sum(review.rating for review in reviews) / len(reviews):.1f}"
    return [say("reviews", title=product.title, count=len(reviews), rating=rating)]


def _overview(enquiry: Enquiry) -> list[Say]:
    words = enquiry.question.words
    if not OVERVIEW.search(words) or _wished(OVERVIEW.sub(" ", words)):
        return []
    return [
        _quoting(enquiry, "overview", [gist], gist, product)
        for product in enquiry.products
        if (gist := _gist(product, enquiry.shop))
    ]


def _quoting(enquiry: Enquiry, key: str, facts: list[str], text: str, product: Product) -> Say:
    foreign = enquiry.is_foreign(text)
    return enquiry.grounded(key, facts, title=product.title, text=text, foreign=foreign)


def _gist(product: Product, shop: Shop) -> str:
    joint = "; " if product.title.isascii() else "；"
    opening = " ".join(_sentences(product, shop)[:2])
    return joint.join(product.selling_points[:3]) or _unstopped(opening)


def _sentences(product: Product, shop: Shop) -> list[str]:
    """Without those that stand under most products, and so say nothing of this one."""
    others = [other.description for other in islice(shop.products.values(), _SAMPLE)]
    found = (sentence.strip(" -•*") for sentence in _SENTENCE.findall(product.description))
    return [
        sentence
        for sentence in found
        if 0 < len(sentence) <= _LONGEST_SENTENCE
        and sum(sentence in other for other in others) <= _SAMPLE // 2
    ]


def _unstopped(sentence: str) -> str:
    return sentence.rstrip("。.!！ ")
