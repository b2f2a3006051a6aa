"""Selects the passages that answer a question about a product or the shop."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from language.normal import normal
from shop.model.catalog import Product
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.search.index import ShopIndex
from shop.search.knowledge.concepts import (
    ASPECTS,
    FIGURES,
    HINTS,
    PROMISES,
    joined,
    read_text,
    tokens,
)
from shop.search.knowledge.passage_index import IndexedPassage, PassageIndex
from shop.search.knowledge.passages import MAX_BYTES, Passage, size
from shop.search.knowledge.question import LIGHT, MAX_LENGTH, Keyword, QuestionClause, clauses
from shop.search.knowledge.scoring import PassageQuery, score_of
from shop.search.terms import HAN

FEE = "fee"  # the hint for the price of a part or a service
LIKELY = 0.5  # below this score, "I could not find that" is the better answer
CERTAIN = 0.92
NEAR = 0.3  # no answer, but on the subject

_CANDIDATES = 16
_MAX_PRODUCTS = 3
_MAX_QUESTIONS = 3
_MAX_PASSAGES = 3
_CLOSE, _RIVAL = 0.93, 0.8  # of the best score
_UNKNOWN = 0.7  # the weight of a word that the shop never writes
_UNKNOWN_OF_PRODUCT = 0.5
_TERM = 1.5  # unless it is a Latin term in a Chinese question, and so the point of it
_SERVICE = 1.25  # the weight of a word for a service or a policy
_RECORD = 0.8  # of the least score, for a product's record: it has few passages to mistake
_OFF_PRODUCT = 0.85  # of an article's score, when the question is about the product itself
_NARROW = ("shipping.carrier", "return_refund.postage")  # topics that stand for a missing word
_VAGUE = {"dispatch", "delivery", "returns", "exchange"}
_SIZES = ("size", "extent")
_DIMENSIONS = Keyword("尺寸", concepts=frozenset({"dimensions"}))

_CONTENTS = Keyword("净含量", concepts=frozenset({"contents"}))

_Scored = list[tuple[float, Passage]]


def find_answer(
    index: ShopIndex,
    shop: Shop,
    words: str,
    product_ids: Sequence[str],
    topic_hint: str = "",
    *,
    least: float = LIKELY,
    records: bool = True,
) -> list[Passage]:
    """Return the best passage for each question in `words`, and those that are nearly as good.

    They come from these products' records, the FAQ and the policies, and hold about `MAX_BYTES`
    together. A review is returned only when the shop itself says nothing. `topic_hint` is an
    `intent.topic`, which only tips the balance, or `FEE`, which demands a sum or "free".
    Without `records`, only the FAQ and policies are read.
    """
    passages = index.passage_index
    products = [shop.products[id_] for id_ in product_ids if id_ in shop.products][:_MAX_PRODUCTS]
    own = [passages.of_product(product.id) for product in products if records]
    written = " ".join(entry.text.stems for record in own for entry in record)

    words = passages.correct_typos(words[:MAX_LENGTH], written)
    read = clauses(words, lambda pair: passages.is_written(pair, written))
    concepts = {c for each in read for k in each.keywords for c in k.concepts | k.example_of}
    articles = passages.search(words, _CANDIDATES, concepts)
    articles.sort(key=lambda e: (not _is_limited(e.passage.article), passages.place(e.passage)))
    firsts: list[Passage] = []
    others: list[Passage] = []
    for query in _queries(read, words, products, topic_hint, passages, written):
        discount = _OFF_PRODUCT if own and not query.is_about_shop else 1
        general = [
            (score if score >= CERTAIN else score * discount, passage)
            for score, passage in _ranked(query, articles, least / discount)
            if passage.article and applies(index, shop, passage.article, products, words)
        ]
        for record in own or [[]]:
            best = _best(_ranked(query, record, least * _RECORD), general)
            best[1:1] = _complement(query, record, best[:1])
            firsts += best[:1]
            others += best[1 : _MAX_PASSAGES - 1]
    return _within_limits(list(dict.fromkeys(firsts)), others)


def article_for_question(
    index: ShopIndex, shop: Shop, text: str, product_ids: Sequence[str]
) -> Article | None:
    """Return the article that has `text` as a question, ignoring punctuation and courtesies.

    One that is limited to these products comes before one for the whole shop.
    """
    if not (articles := index.passage_index.with_question(text)):
        return None
    products = [shop.products[id_] for id_ in product_ids if id_ in shop.products]
    fitting = [article for article in articles if applies(index, shop, article, products, text)]
    if not fitting and not products and len(articles) == 1 and not _is_limited(articles[0]):
        return articles[0]
    exact = normal(text).strip()
    return max(
        fitting,
        key=lambda article: (_is_limited(article), exact in map(normal, article.questions)),
        default=None,
    )


def applies(
    index: ShopIndex, shop: Shop, article: Article, products: Sequence[Product], words: str = ""
) -> bool:
    """Return whether the article is true of one of these products, or of the shop if there are
    none.

    One with no stated limits whose first question names a product is for products of that name.
    """
    if _is_limited(article):
        return any(map(article.applies_to, products))
    names = index.names_in("".join(article.questions[:1]))
    subjects = [words, *map(_names, products)] if products else [words, article.answer]
    subject = joined(tokens(" ; ".join(subjects))) if names else ""
    return not names or any(name in subject for name in names)


def _is_limited(article: Article | None) -> bool:
    return bool(article and (article.products or article.categories))


def _names(product: Product) -> str:
    return " ; ".join((product.name, product.category, *product.aliases))


def _queries(
    read: list[QuestionClause],
    words: str,
    products: list[Product],
    hint: str,
    passages: PassageIndex,
    written: str,
) -> Iterator[PassageQuery]:
    """Yield one query for each question, with the rest of the message as its background."""
    names = " ; ".join(map(_names, products))
    name_stems = joined(tokens(names))
    hinted = HINTS.get(hint) or HINTS.get(hint.partition(".")[0], frozenset())
    unknown, is_chinese = _UNKNOWN_OF_PRODUCT if written else _UNKNOWN, HAN.search(words)

    def weighted(word: Keyword) -> Keyword:
        if not word.concepts.isdisjoint(hinted):
            return replace(word, weight=2 * word.weight)
        if word.stems in name_stems and not word.concepts & (FIGURES | PROMISES):
            return replace(word, weight=word.weight * (0.6 if word.concepts & ASPECTS else 0.3))
        if not (word.concepts or word.example_of or passages.is_written(word.stems, written)):
            is_term = is_chinese and word.stems.strip().isascii()
            return replace(word, weight=word.weight * (_TERM if is_term else unknown))
        service = _SERVICE if word.concepts & PROMISES else 1
        return replace(word, weight=word.weight * service * _rarity(word, passages))

    said = read_text(f"{words} ; {names}", asking=True)
    asked = (word.concepts for clause in read for word in clause.keywords)
    said = replace(said, concepts=said.concepts.union(*asked))
    every = [tuple(map(weighted, clause.keywords)) for clause in read]
    asking = [at for at, clause in enumerate(read) if clause.is_question]
    whole = [at for at in asking if _is_informative(every[at]) or read[at].expects in _SIZES]
    groups = [[at] for at in whole[-_MAX_QUESTIONS:]] or [list(range(len(read)))]
    for group in groups:
        keywords = tuple(word for at in group for word in every[at])
        rest = tuple(word for at, each in enumerate(every) if at not in group for word in each)
        expects = next((read[at].expects for at in group if read[at].expects), "")
        if expects in _SIZES and not _is_informative(keywords):
            keywords += (_DIMENSIONS,)
        bare = all(word.weight <= LIGHT for at in group for word in read[at].keywords)
        if expects == "figure" and bare:
            keywords += (_CONTENTS,)
        if hint in _NARROW and said.concepts & PROMISES <= _VAGUE:
            keywords += (Keyword("#", concepts=hinted),)
        if not expects and any(word.concepts and word.concepts <= FIGURES for word in keywords):
            expects = "figure"
        yield PassageQuery(keywords, rest, "sum" if hint == FEE else expects, said, hint == FEE)


def _is_informative(keywords: Iterable[Keyword]) -> bool:
    return any(word.weight > 1.6 * LIGHT for word in keywords)


def _rarity(word: Keyword, passages: PassageIndex) -> float:
    """Return a weight that falls as more of the FAQ's questions have the word."""
    keys = [f"#{concept}" for concept in word.concepts] or [word.stems.strip()]
    holding = max(1, min(map(passages.frequency, keys)))
    return 1 - 0.8 * math.log(holding) / math.log(max(len(passages), holding, 20))


def _ranked(query: PassageQuery, entries: Iterable[IndexedPassage], least: float) -> _Scored:
    scored = ((score_of(query, entry), entry.passage) for entry in entries)
    return [each for each in scored if each[0] >= least]


def _best(own: _Scored, general: _Scored) -> list[Passage]:
    """Return the best of a product's record and of the articles, and those nearly as good.

    The record comes first if it is a match for the best article, as it is the more exact.
    """
    stated = [each for each in own if each[1].kind != "review"]
    own, general = (
        sorted(scored, key=lambda each: -each[0])
        for scored in (stated if stated or general else own, general)
    )
    top = max((score for score, _ in (*own[:1], *general[:1])), default=0)
    kind, score = (own[0][1].kind, own[0][0]) if own else ("", 0)
    exact = kind in ("attribute", "option") and score >= top * _RIVAL
    least = score if exact or kind == "note" else top
    general = [] if exact and score >= top * _CLOSE else general
    return [
        *(passage for score, passage in own if score >= least * _CLOSE),
        *(
            p
            for score, p in general
            if score >= top * _CLOSE and p.article == general[0][1].article
        ),
    ]


def _complement(
    query: PassageQuery, record: Sequence[IndexedPassage], best: list[Passage]
) -> list[Passage]:
    """Return a product passage that covers a keyword which the best attribute does not."""
    if not best or best[0].kind not in ("attribute", "option"):
        return []
    covered = read_text(f"{best[0].heading} {best[0].text}")
    left = [w for w in query.keywords if w.weight > 2 * LIGHT and not w.match(covered)]
    others = (e for e in record if any(w.match(e.text) or w.match(e.context) for w in left))
    stated = [each for each in _ranked(query, others, NEAR) if each[1].kind != "review"]
    return [max(stated, key=lambda each: each[0])[1]] if stated else []


def _within_limits(firsts: list[Passage], others: list[Passage]) -> list[Passage]:
    chosen = firsts[:1]
    for passage in (*firsts[1:], *others):
        texts = [each.text for each in chosen]
        fits = size("".join((*texts, passage.text))) <= MAX_BYTES * (2 if passage in firsts else 1)
        repeats = passage not in firsts and any(passage.text in text for text in texts)
        if fits and not repeats and len(chosen) < _MAX_PASSAGES:
            chosen.append(passage)
    return chosen
