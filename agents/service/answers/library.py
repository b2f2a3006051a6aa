"""Finds the FAQ entry or policy section that answers a question, or none."""

import math
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from agents.service.names import Names
from agents.service.vocabulary import COURTESIES, HEADINGS
from agents.service.words import says, stems, uncommon
from language.normal import normal
from language.spans import blank
from shop.knowledge import Article
from shop.shop import Shop

LIKELY = 0.55  # below this, "I don't know" is the better answer
CERTAIN = 0.8
_IN_PASSING = ("return_refund.postage",)  # often one sentence of a longer policy
_ING = re.compile(r"(?<=[a-z]{3})([a-z])\1ing\b")  # "wrapping" is "wrap"


@dataclass(frozen=True, slots=True)
class _Phrasing:
    article: Article
    about: frozenset[str]  # the products that the article is limited to, if it names any
    terms: frozenset[str]
    opening: str  # its first two characters, which in Chinese are often its subject


class Library:
    """Compares a question with each phrasing of each article, by the cosine of their n-grams."""

    def __init__(self, shop: Shop, names: Names) -> None:
        self._phrasings = [
            phrasing for article in shop.articles for phrasing in _phrasings(article, names)
        ]
        self._holding: dict[str, list[int]] = defaultdict(list)
        for at, phrasing in enumerate(self._phrasings):
            for term in phrasing.terms:
                self._holding[term].append(at)
        self._lengths = [self._length(phrasing.terms) for phrasing in self._phrasings]

    def find(
        self, words: str, about: Collection[str], least: float = LIKELY, *, narrower: bool = True
    ) -> Article | None:
        """`about` are the products in question: how to wash a jacket is no answer about shoes.

        定金能退吗 is a `narrower` question than 能退吗.
        """
        terms = _terms(words)
        shared: dict[int, float] = defaultdict(float)
        for term in terms:
            for at in self._holding.get(term, ()):
                shared[at] += self._weight(term)
        length = self._length(terms)
        scores = [
            (round(weight / (length * self._lengths[at]), 6), bool(self._phrasings[at].about), -at)
            for at, weight in shared.items()
            if _applies(self._phrasings[at], about)
            and (narrower or not _is_narrower(self._phrasings[at], terms))
        ]
        score, _, at = max(scores, default=(0, False, 0))
        if score < least or (score < CERTAIN and _swaps_a_word(words, self._phrasings[-at])):
            return None
        return self._phrasings[-at].article

    def on(self, topic: str, about: Collection[str]) -> Article | None:
        """The article that stands for a whole topic, such as the returns policy."""
        articles = {p.article: None for p in self._phrasings if _applies(p, about)}
        for word in HEADINGS.get(topic, ()):
            for article in articles:
                texts = (*article.questions, article.answer if topic in _IN_PASSING else "")
                if any(word in normal(text) for text in texts):
                    return article
        return None

    def _weight(self, term: str) -> float:
        """Rare terms count most, and one that no article has counts against them all."""
        return math.log(2 + len(self._phrasings) / max(len(self._holding.get(term, ())), 1))

    def _length(self, terms: frozenset[str]) -> float:
        return math.sqrt(sum(map(self._weight, terms)))


def _phrasings(article: Article, names: Names) -> list[_Phrasing]:
    questions = [normal(question) for question in article.questions]
    named = [[found for found in names.find(question) if found.plain] for question in questions]
    about = frozenset(id_ for found in (named[0] if named else ()) for id_ in found.product_ids)
    return [
        _Phrasing(article, about, _terms(part), part.lstrip()[:2])
        for question, mentions in zip(questions, named, strict=True)
        for part in blank(question, mentions if about else []).split("、")
    ]


def _swaps_a_word(words: str, phrasing: _Phrasing) -> bool:
    """孕妇能吃吗 is most of 孕妇能用吗, yet asks about something that the article leaves out."""
    article = phrasing.article
    covered = _terms(normal(" ".join((*article.questions, article.answer))))
    foreign = {term for term in _terms(uncommon(words)) if term.isascii() or len(term) == 1}
    return bool(foreign - covered) and not phrasing.terms <= _terms(words)


def _is_narrower(phrasing: _Phrasing, terms: frozenset[str]) -> bool:
    subject = phrasing.opening
    if subject.isascii() or says("question", subject) or says("whether", subject):
        return False
    return terms < phrasing.terms and subject in phrasing.terms - terms


def _applies(phrasing: _Phrasing, about: Collection[str]) -> bool:
    return not phrasing.about or (bool(about) and not phrasing.about.isdisjoint(about))


def _terms(plain: str) -> frozenset[str]:
    words = stems(_ING.sub(r"\1", COURTESIES.sub(" ", plain)))
    pairs = [one + two for one, two in pairwise(words) if not (one.isascii() or two.isascii())]
    return frozenset(word[:6] for word in (*words, *pairs))  # "deliver" meets "delivery"
