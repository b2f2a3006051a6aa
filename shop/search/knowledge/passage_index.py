"""The passage index. Articles are indexed ahead, and a product's passages on demand."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from language.normal import normal
from shop.model.knowledge import Article
from shop.model.shop import Shop
from shop.search.collection import DocumentIndex, Fields
from shop.search.knowledge.concepts import AnalyzedText, read_text, senses_at, tokens
from shop.search.knowledge.passages import Passage, article_passages, is_policy, passages_of
from shop.search.knowledge.question import QuestionClause, folded, read_clause
from shop.search.terms import terms

_FIELDS = {"heading": 2.0, "text": 1.0}
_CACHED_PRODUCTS = 128
_MIN_TYPO_LENGTH = 5
_LONG_WORD = re.compile(rf"\b[a-z]{{{_MIN_TYPO_LENGTH},30}}\b")


@dataclass(frozen=True, slots=True)
class Heading:
    """An attribute's name, a section's heading or one wording of a FAQ's question."""

    text: AnalyzedText
    clause: QuestionClause


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    passage: Passage
    text: AnalyzedText
    headings: tuple[Heading, ...]
    context: AnalyzedText  # all of its headings, and those above them


class PassageIndex:
    def __init__(self) -> None:
        self._documents = DocumentIndex(*_FIELDS)
        self._articles: dict[Article, list[IndexedPassage]] = {}
        self._entries: dict[str, tuple[int, IndexedPassage]] = {}  # each with its position
        self._wordings: dict[str, list[Article]] = {}
        self._shop: Shop | None = None
        self.of_product = lru_cache(_CACHED_PRODUCTS)(self._read_product)

    def __len__(self) -> int:
        return len(self._entries)

    def sync(self, shop: Shop) -> None:
        """Index the articles that differ from those of the last call."""
        if self._shop is None or self._shop.articles != shop.articles:
            self._index(shop.articles)
        self._shop = shop
        self.of_product = lru_cache(_CACHED_PRODUCTS)(self._read_product)

    def search(self, words: str, limit: int, concepts: Iterable[str] = ()) -> list[IndexedPassage]:
        """Return the FAQ and policy passages that share most with the words, best first."""
        asked = {*terms(words), *_tags({*concepts, *read_text(words, asking=True).concepts})}
        weights = {(name, term): by for term in asked for name, by in _FIELDS.items()}
        hits, entries = self._documents.search(weights, limit), self._entries
        return [entries[hit.id][1] for hit in hits if hit.id in entries]

    def correct_typos(self, words: str, records: str) -> str:
        """Return the words, with each one-letter typo corrected to a word that the shop uses.

        `records` are the stems of the products in question.
        """

        def correct(found: re.Match[str]) -> str:
            [token] = tokens(found[0])
            if any(senses_at([token], 0)) or self.is_written(f" {token.stem} ", records):
                return found[0]
            known = [*self._documents.vocabulary("heading", token.stem[0]), *records.split()]
            alike = [word for word in known if word[0] == token.stem[0]]
            near = process.extractOne(token.stem, alike, scorer=OSA.distance, score_cutoff=1)
            return near[0] if near and len(token.stem) >= _MIN_TYPO_LENGTH else found[0]

        return _LONG_WORD.sub(correct, normal(words))

    def is_written(self, stems: str, records: str) -> bool:
        """Return whether the articles, or these stems of products' records, have the word."""
        return stems in records or any(self.frequency(stems.strip(), name) for name in _FIELDS)

    def place(self, passage: Passage) -> int:
        """Return where the passage stands among the FAQ and the policies."""
        return self._entries[passage.id][0] if passage.id in self._entries else 0

    def frequency(self, term: str, field: str = "heading") -> int:
        return self._documents.frequency(field, term)

    def with_question(self, text: str) -> Sequence[Article]:
        """Return the articles with this question or heading, give or take courtesies."""
        return self._wordings.get(folded(text), ())

    def _index(self, articles: Sequence[Article]) -> None:
        read = {each: self._articles.get(each) or _read_article(each) for each in articles}
        flat = enumerate(entry for entries in read.values() for entry in entries)
        old, new = self._entries, {entry.passage.id: (at, entry) for at, entry in flat}
        self._documents.update(
            (id_, _fields(new[id_][1]) if id_ in new else None)
            for id_ in old | new
            if (id_ in old) != (id_ in new)
        )
        wordings = {
            key: kept
            for key, had in self._wordings.items()
            if (kept := [article for article in had if article in read])
        }
        for article, entries in read.items():
            if entries and article not in self._articles:
                for key in set(map(folded, _wordings(article))):
                    wordings.setdefault(key, []).append(article)
        self._articles, self._entries, self._wordings = read, new, wordings

    def _read_product(self, product_id: str) -> list[IndexedPassage]:
        shop = self._shop
        if shop is None or product_id not in shop.products:
            return []
        entries = []
        for passage in passages_of(shop.products[product_id], shop):
            above = f"{passage.heading} {passage.section}"
            heading = Heading(read_text(above), read_clause(above))
            named = (heading,) if passage.kind in ("attribute", "option", "size_chart") else ()
            entries.append(IndexedPassage(passage, read_text(passage.text), named, heading.text))
        return entries


def _wordings(article: Article) -> list[str]:
    """Return an article's questions or, for a policy section, only its own heading."""
    if not is_policy(article):
        return list(article.questions)
    return [part for heading in article.questions[:1] for part in heading.split("、")]


def _read_article(article: Article) -> list[IndexedPassage]:
    headings = tuple(
        Heading(read_text(wording, asking=True), read_clause(wording))
        for wording in _wordings(article)
    )
    context = read_text(" ; ".join(article.questions), asking=True)
    return [
        IndexedPassage(p, read_text(p.text), headings, context) for p in article_passages(article)
    ]


def _fields(entry: IndexedPassage) -> Fields:
    questions = entry.passage.article.questions if entry.passage.article else ()
    asked = {c for h in entry.headings for word in h.clause.keywords for c in word.concepts}
    asked |= entry.context.concepts | entry.context.implied
    return {
        "heading": [
            *terms(" ; ".join(questions)),
            *_tags(asked),
        ],
        "text": [*terms(entry.passage.text), *_tags(entry.text.concepts | entry.text.implied)],
    }


def _tags(concepts: Iterable[str]) -> list[str]:
    return [f"#{concept}" for concept in concepts]
