"""Parses a question into weighted keywords and the kind of answer that it expects."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from language.normal import normal
from shop.search.knowledge.concepts import (
    COURTESIES,
    QUESTIONING,
    WEIGHTS,
    AnalyzedText,
    Sense,
    Token,
    joined,
    senses_at,
    tokens,
)
from shop.search.terms import HAN, bigrams

LIGHT = 0.2  # the weight of a word that a passage need not have
_FIGURE = 0.3
_CHARACTER, _LONE_CONCEPT = 0.5, 0.7
_CODE = 2.0  # such as E4
_SYNONYM, _EXAMPLE = 0.95, 0.8  # of a match, when the text has another word for the same thing
_PART_OF_WORD = 0.7
_UNLISTED = 1.5  # the cost of a token that is in no entry, where an entry costs 1
MAX_LENGTH = 300  # of a question; the rest is not read
_SEPARATED = re.compile(r"\b(send|take|put)((?: \w+){1,3}?) (back|off|together)\b")
_CLAUSE = re.compile(r"(?:[^,;!?。\n. ]|(?<=\d)\.(?=\d)|(?<![一-鿿]) | (?![ 一-鿿]))+\??")

_Phrase = tuple[list[Token], Sense | None]


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    ordered = sorted(words, key=len, reverse=True)
    return re.compile(
        "|".join(rf"\b{w}\b" if w.isascii() and w[0].isalpha() else re.escape(w) for w in ordered)
    )


_QUESTIONING = re.compile(f"{_any_of(QUESTIONING).pattern}|(.)[不没]\\1|[不没] *$")
_COURTESIES = _any_of(COURTESIES)


@dataclass(frozen=True, slots=True)
class Keyword:
    """One word or phrase of a question."""

    stems: str
    weight: float = 1.0
    concepts: frozenset[str] = frozenset()
    example_of: frozenset[str] = frozenset()

    def match(self, text: AnalyzedText) -> float:
        """Return how surely the text speaks of it, from 0 to 1."""
        named = not self.concepts.isdisjoint(text.concepts)
        if self.stems in text.stems:  # a lone character may be part of any word
            return 1.0 if named or len(self.stems) > 1 or not self.concepts else _EXAMPLE
        if named:
            return _SYNONYM
        if self.concepts & text.implied or self.example_of & text.concepts:
            return _EXAMPLE
        if self.example_of & text.implied:
            return _EXAMPLE**2
        if len(self.stems) > 2 and not self.concepts and HAN.fullmatch(self.stems):
            pairs = bigrams(self.stems)
            return sum(pair in text.stems for pair in pairs) / len(pairs)
        word = self.stems.strip()
        is_part = f" {word}" in text.stems or f"{word} " in text.stems  # "camp" of "campfire"
        return _PART_OF_WORD if is_part and len(word) > 3 and word.isalpha() else 0.0


@dataclass(frozen=True, slots=True)
class QuestionClause:
    keywords: tuple[Keyword, ...]
    expects: str  # one of the `asks` of concepts.yaml, or nothing
    is_question: bool


def clauses(words: str, is_word: Callable[[str], bool]) -> list[QuestionClause]:
    """Parse each clause. `is_word` says whether two Han characters form a word in this shop."""
    return [read_clause(text, is_word) for text in _CLAUSE.findall(normal(words))]


def read_clause(text: str, is_word: Callable[[str], bool] = lambda _: True) -> QuestionClause:
    keywords: dict[str, Keyword] = {}
    expected = []
    for phrase, sense in _phrases(tokens(_SEPARATED.sub(r"\1 \3\2", text)), is_word):
        stems = joined(phrase)
        if sense is None:
            keywords[stems] = Keyword(stems, _weight(stems))
        elif (named := frozenset(sense.names | sense.asks_about)) or sense.example_of:
            usual = _LONE_CONCEPT if len(stems) == 1 else 1.0
            weight = max((WEIGHTS.get(name, usual) for name in named), default=usual)
            keyword = Keyword(stems, weight, named, frozenset(sense.example_of))
            keywords[" ".join(sorted(named)) or stems] = keyword
            expected += _expected_within(phrase)
        elif sense.expects:
            expected.append(sense.expects)
        elif sense.role == "light":
            keywords[stems] = Keyword(stems, LIGHT)
    expects = min(expected, key=lambda kind: kind == "figure", default="")
    return QuestionClause(
        tuple(keywords.values()), expects, bool(_QUESTIONING.search(normal(text)))
    )


def folded(text: str) -> str:
    """Return what two messages share if they differ only in punctuation and courtesies."""
    plain = normal(text)
    return "".join(filter(str.isalnum, _COURTESIES.sub("", plain))) or plain.strip()


def _expected_within(phrase: list[Token]) -> list[str]:
    """Return the kinds of answer that a Chinese phrase asks for as well as naming a concept."""
    starts = (at for at, token in enumerate(phrase) if HAN.match(token.word))
    return [sense.expects for at in starts for _, sense in senses_at(phrase, at) if sense.expects]


def _weight(stems: str) -> float:
    if HAN.match(stems):
        return min(len(stems) * _CHARACTER, 1.5)
    word = stems.strip()
    if word[0].isdigit() or len(word) == 1:
        return _FIGURE
    return _CODE if word[-1].isdigit() else 1.0


def _phrases(found: list[Token], is_word: Callable[[str], bool]) -> list[_Phrase]:
    """Return the entries of the word lists, and the words that the characters between them make."""
    phrases: list[_Phrase] = []
    is_open = False  # the last phrase is Han characters that the next may join
    for phrase, sense in _cut(found):
        is_loose = len(phrase) == 1 and HAN.match(phrase[0].word) is not None
        is_loose = is_loose and not (sense and (sense.role == "ignored" or sense.expects))
        if is_open and is_loose:
            last, its_sense = phrases[-1]
            if not (sense and its_sense) and is_word(last[-1].word + phrase[0].word):
                phrases[-1] = last + phrase, None
                continue
        if phrase[0].word[0].isalnum():
            phrases.append((phrase, sense))
        is_open = is_loose
    return phrases


def _cut(found: list[Token]) -> Iterator[_Phrase]:
    """Cut a clause into as few entries as possible, leaving few tokens that are in none."""
    best: dict[int, tuple[float, int, Sense | None]] = {len(found): (0, 0, None)}  # cost, end
    for start in reversed(range(len(found))):
        ways = [(best[end][0] + 1, end, sense) for end, sense in senses_at(found, start)]
        unlisted = best[start + 1][0] + _UNLISTED, start + 1, None
        best[start] = min([*ways, unlisted], key=lambda way: way[0])
    start = 0
    while start < len(found):
        _, end, sense = best[start]
        yield found[start:end], sense
        start = end
