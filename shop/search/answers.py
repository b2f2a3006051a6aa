"""The passages that answer a question, about a product or about the shop, or none."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from language.normal import normal
from shop.catalog import Product
from shop.knowledge import Article
from shop.search.concepts import FIGURES, HINTS, PROMISES, Text, joined, read_text, tokens
from shop.search.index import ShopIndex
from shop.search.passage_index import Entry, Heading, PassageIndex
from shop.search.passages import MAX_BYTES, Passage, size
from shop.search.question import LIGHT, Clause, Keyword, clauses
from shop.shop import Shop

FEE = "fee"  # the hint for the price of a part or a service
LIKELY = 0.5  # below this score, "I could not find that" is the better answer
CERTAIN = 0.92
NEAR = 0.3  # no answer, but on the subject

_CANDIDATES = 16
_MAX_PRODUCTS = 3
_MAX_QUESTIONS = 3
_MAX_PASSAGES = 3
_CLOSE, _RIVAL = 0.93, 0.8  # of the best score
_BACKGROUND, _UNMET_BACKGROUND = 0.5, 0.08  # the weight of words outside the question itself
_IN_TEXT, _IN_CONTEXT = 0.9, 0.8  # of a match that is not in the heading
_FOCUS = 0.3  # the part of a score that is for asking all that the heading asks
_PLAIN = 0.5  # in that part, the weight of a word that is no concept
_UNHEADED_FOCUS = 0.6
_UNKNOWN = 0.7  # the weight of a word that the shop never writes
_OFF_PRODUCT = 0.85  # for an article, when the question is about the product itself
_APART, _LACKING = 0.8, 0.45  # when the figure that was asked for is of another thing, or absent
_DIGIT = "[一两二三四五六七八九十半]"
_WORD = r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|thirty)\b"
_DURATION = (
    rf"(?:\d|{_DIGIT}|{_WORD}|\ban?\b)[ -]?(?:个|business |working )?"
    r"(?:年|月|周|天|工作日|小时|分钟|秒|[hs]\b|year|month|week|day|night|hour|hr|min|sec)"
    r"|终身|当天|次日|lifetime|same.day|next.day"
)
_STATES = {
    "sum": re.compile(
        r"[¥$€£] ?\d|\d ?(?:元|块|usd|dollar|euro)|免费|免收|不另?收|包邮|承担|\d ?%|\d ?折"
        r"|(?<![a-z]-)\bfree\b|no (?:extra |additional )?(?:charge|cost|fee)"
    ),
    "duration": re.compile(_DURATION),
    "extent": re.compile(rf"{_DURATION}|\d ?(?:[cm]?m\b|in\b|inch|f[eo]*t|[\"”'])"),
    "size": re.compile(r"\d"),
    "figure": re.compile(rf"\d|{_DIGIT}[^起般定些直样体]|{_WORD}"),
}
_PART = re.compile(r"(?:[^,;。.]|[.,](?=\d))+")
_SIZES = ("size", "extent")
_DIMENSIONS = Keyword("尺寸", concepts=frozenset({"dimensions"}))

_Scored = list[tuple[float, Passage]]


@dataclass(frozen=True, slots=True)
class _Query:
    keywords: tuple[Keyword, ...]
    background: tuple[Keyword, ...]
    expects: str
    said: Text  # the message, and the names of the products that it is about
    fee: bool

    @property
    def is_about_shop(self) -> bool:
        return any((word.concepts | word.example_of) & PROMISES for word in self.keywords)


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

    read = clauses(words, lambda pair: _is_written(pair, passages, written))
    concepts = {c for each in read for k in each.keywords for c in k.concepts | k.example_of}
    articles = passages.search(words, _CANDIDATES, concepts)
    articles.sort(key=lambda entry: passages.place(entry.passage))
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
            best = _best(_ranked(query, record, least), general)
            firsts += best[:1]
            others += best[1:]
    return _within_limits(list(dict.fromkeys(firsts)), others)


def own_wording(
    index: ShopIndex, shop: Shop, text: str, product_ids: Sequence[str]
) -> Article | None:
    """Return the article of which `text` is a wording, give or take punctuation and courtesies.

    One that is limited to these products comes before one for the whole shop.
    """
    if not (articles := index.passage_index.worded(text)):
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
    """Whether the article is true of one of these products, or of the shop if there are none.

    One with no stated limits whose first question names a product is for products of that name.
    """
    if _is_limited(article):
        return any(map(article.applies_to, products))
    names = index.names_in("".join(article.questions[:1]))
    subjects = [words, *map(_names, products)] if products else [words, article.answer]
    subject = joined(tokens(" ; ".join(subjects))) if names else ""
    return not names or any(name in subject for name in names)


def _is_limited(article: Article) -> bool:
    return bool(article.products or article.categories)


def _names(product: Product) -> str:
    return " ; ".join((product.name, product.category, *product.aliases))


def _queries(
    read: list[Clause],
    words: str,
    products: list[Product],
    hint: str,
    passages: PassageIndex,
    written: str,
) -> Iterator[_Query]:
    """Yield one query for each question, with the rest of the message as its background."""
    names = " ; ".join(map(_names, products))
    name_stems = joined(tokens(names))
    hinted = HINTS.get(hint) or HINTS.get(hint.partition(".")[0], frozenset())

    def weighted(word: Keyword) -> Keyword:
        if not word.concepts.isdisjoint(hinted):
            return replace(word, weight=2 * word.weight)
        if word.stems in name_stems and not word.concepts & (FIGURES | PROMISES):
            return replace(word, weight=word.weight * (0.6 if word.concepts else 0.3))
        if not (word.concepts or word.example_of or _is_written(word.stems, passages, written)):
            return replace(word, weight=word.weight * _UNKNOWN)
        return replace(word, weight=word.weight * _rarity(word, passages))

    said = read_text(f"{words} ; {names}", asking=True)
    asked = (word.concepts for clause in read for word in clause.keywords)
    said = replace(said, concepts=said.concepts.union(*asked))
    every = [tuple(map(weighted, clause.keywords)) for clause in read]
    asking = [at for at, clause in enumerate(read) if clause.is_question]
    whole = [at for at in asking if _is_telling(every[at]) or read[at].expects in _SIZES]
    groups = [[at] for at in whole[-_MAX_QUESTIONS:]] or [list(range(len(read)))]
    for group in groups:
        keywords = tuple(word for at in group for word in every[at])
        rest = tuple(word for at, each in enumerate(every) if at not in group for word in each)
        expects = next((read[at].expects for at in group if read[at].expects), "")
        if expects in _SIZES and not _is_telling(keywords):
            keywords += (_DIMENSIONS,)
        if not expects and any(word.concepts and word.concepts <= FIGURES for word in keywords):
            expects = "figure"
        yield _Query(keywords, rest, "sum" if hint == FEE else expects, said, hint == FEE)


def _is_written(stems: str, passages: PassageIndex, records: str) -> bool:
    fields = ("heading", "text")
    return stems in records or any(passages.frequency(stems.strip(), name) for name in fields)


def _is_telling(keywords: Iterable[Keyword]) -> bool:
    return any(word.weight > 1.6 * LIGHT for word in keywords)


def _rarity(word: Keyword, passages: PassageIndex) -> float:
    """A word that many of the merchant's questions have says little about which is meant."""
    keys = [f"#{concept}" for concept in word.concepts] or [word.stems.strip()]
    holding = max(1, min(map(passages.frequency, keys)))
    return 1 - 0.8 * math.log(holding) / math.log(max(len(passages), holding, 20))


def _ranked(query: _Query, entries: Iterable[Entry], least: float) -> _Scored:
    scored = ((_score(query, entry), entry.passage) for entry in entries)
    return [(score, passage) for score, passage in scored if score >= least]


def _score(query: _Query, entry: Entry) -> float:
    """Return the share of the question that the passage speaks of, less for a poor fit."""
    words = (*query.keywords, *query.background)
    in_text = [word.match(entry.text) for word in words]
    in_context = [word.match(entry.context) for word in words]
    met = [max(_IN_TEXT * a, _IN_CONTEXT * b) for a, b in zip(in_text, in_context, strict=True)]
    found = [word for word, match in zip(query.keywords, met, strict=False) if match]
    if not any(word.weight > LIGHT for word in found):
        return 0.0
    if entry.passage.article and not any(in_context) and _is_in_passing(query, entry, found):
        return 0.0
    if entry.passage.kind == "review" and (query.expects == "sum" or query.is_about_shop):
        return 0.0
    stated = _states(query, entry, found)
    if query.fee and stated < 1:
        return 0.0
    plain = _UNHEADED_FOCUS if entry.passage.article is None else _UNHEADED_FOCUS / 2
    best = _share(query, met) * (1 - _FOCUS + _FOCUS * plain) * stated
    for heading in entry.headings:
        in_heading = [word.match(heading.text) if any(in_context) else 0 for word in words]
        if any(in_heading):
            share = _share(query, list(map(max, met, in_heading)))
            asks_alike = query.expects and query.expects == heading.clause.expects
            fit = 1 - _FOCUS + _FOCUS * _focus(query, heading)
            best = max(best, share * fit * (1 if asks_alike else stated))
    both = sum(w.weight * a * b for w, a, b in zip(words, in_text, in_context, strict=True))
    main = entry.headings and _share(query, [w.match(entry.headings[0].text) for w in words])
    return best * (1 + 0.05 * (main or 0) + 0.04 * min(both, 1) + 0.02 * min(sum(in_text), 3) / 3)


def _is_in_passing(query: _Query, entry: Entry, found: list[Keyword]) -> bool:
    """Whether an article on another subject only has a synonym of an aspect of a product."""
    spelt = (w for w in found if w.weight > LIGHT and len(w.stems) > 1)
    return not query.is_about_shop and all(w.stems not in entry.text.stems for w in spelt)


def _share(query: _Query, matches: list[float]) -> float:
    """Background that a passage meets counts for it, and the rest hardly counts against it."""
    got = total = 0.0
    for word, match in zip(query.keywords, matches, strict=False):
        got, total = got + word.weight * match, total + word.weight
    for word, match in zip(query.background, matches[len(query.keywords) :], strict=True):
        weight = word.weight * (_BACKGROUND if match else _UNMET_BACKGROUND)
        got, total = got + weight * match, total + weight
    return got / total


def _focus(query: _Query, heading: Heading) -> float:
    """Return the share of the heading that was asked: 定金能退吗 is narrower than 能退吗."""
    words, expects = heading.clause.keywords, heading.clause.expects
    kind = 0.3 if expects else 0.0
    weights = [word.weight * (1 if word.concepts else _PLAIN) for word in words]
    got = sum(by * word.match(query.said) for by, word in zip(weights, words, strict=True))
    total = sum(weights) + kind
    return (got + kind * (expects == query.expects)) / total if total else 0.0


def _states(query: _Query, entry: Entry, found: list[Keyword]) -> float:
    """Return 1 if the passage has the kind of answer expected, beside the thing asked about."""
    if not query.expects:
        return 1.0
    pattern, passage = _STATES[query.expects], entry.passage
    parts = [part for part in _PART.findall(normal(passage.text)) if pattern.search(part)]
    if not parts:
        return _LACKING
    telling = [word for word in found if word.weight > LIGHT]
    if passage.kind in ("attribute", "option") and any(w.match(entry.context) for w in telling):
        return 1.0
    most = max(word.weight for word in telling)
    beside = any(w.match(_part(part)) for part in parts for w in telling if w.weight > most / 2)
    return 1.0 if beside else _APART


_part = lru_cache(maxsize=1024)(read_text)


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
    exact = own and own[0][1].kind in ("attribute", "option") and own[0][0] >= top * _RIVAL
    least = own[0][0] if exact else top
    return [
        *(passage for score, passage in own if score >= least * _CLOSE),
        *(
            p
            for score, p in general
            if score >= top * _CLOSE and p.article == general[0][1].article
        ),
    ]


def _within_limits(firsts: list[Passage], others: list[Passage]) -> list[Passage]:
    chosen = firsts[:1]
    for passage in (*firsts[1:], *others):
        texts = [each.text for each in chosen]
        fits = size("".join((*texts, passage.text))) <= MAX_BYTES * (2 if passage in firsts else 1)
        repeats = passage not in firsts and any(passage.text in text for text in texts)
        if fits and not repeats and len(chosen) < _MAX_PASSAGES:
            chosen.append(passage)
    return chosen
