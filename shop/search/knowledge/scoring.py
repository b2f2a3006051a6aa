"""Scores one passage against one question."""

import re
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean

from language.normal import normal
from shop.search.knowledge.concepts import ASPECTS, PROMISES, AnalyzedText, read_text
from shop.search.knowledge.passage_index import Heading, IndexedPassage
from shop.search.knowledge.question import LIGHT, Keyword

_LENIENCY = 0.7
_CHARACTERS = 0.6  # when only lone Han characters match, which may be chance
_TIE_BREAK = 0.02
_CENTRAL = 0.1  # the most that is added when all of an article's wordings are like the question
_BACKGROUND, _UNMET_BACKGROUND = 0.5, 0.08  # the weight of words outside the question itself
_IN_TEXT, _IN_CONTEXT = 0.9, 0.8  # of a match that is not in the heading
_FOCUS = 0.4  # the part of a score that is for asking all that the heading asks
_PLAIN = 0.5  # in that part, the weight of a word that is no concept
_UNHEADED_FOCUS, _OTHER_SUBJECT = 0.7, 0.4  # that part's value in prose, and in an article's answer
_APART, _LACKING = 0.8, 0.45  # when the figure that was asked for is of another thing, or absent
_ASIDE, _IDLE_FAULT = 0.6, 0.3
_TROUBLE = re.compile(
    r"(?<![能会要是用有])[不没](?![吗锈 ]|$)|[坏漏错响闪报]|故障|异[常味]|咋办|怎么办|回事|[a-z]\d"
    r"| (?:error|fault|not|no|t|wont|doesnt|stop|broke|leak) "
)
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


@dataclass(frozen=True, slots=True)
class PassageQuery:
    """One question of a message."""

    keywords: tuple[Keyword, ...]
    background: tuple[Keyword, ...]
    expects: str
    said: AnalyzedText  # the message, and the names of the products that it is about
    fee: bool  # only a stated sum will do

    @property
    def is_about_shop(self) -> bool:
        return any((word.concepts | word.example_of) & PROMISES for word in self.keywords)


def score_of(query: PassageQuery, entry: IndexedPassage) -> float:
    """Return the share of the question that the passage speaks of, less for a poor fit.

    One of the merchant's own wordings scores about 1.
    """
    words, passage = (*query.keywords, *query.background), entry.passage
    in_text = [word.match(entry.text) for word in words]
    in_context = [word.match(entry.context) for word in words]
    met = [max(_IN_TEXT * a, _IN_CONTEXT * b) for a, b in zip(in_text, in_context, strict=True)]
    found = [word for word, match in zip(query.keywords, met, strict=False) if match]
    if (
        all(word.weight <= LIGHT for word in found)
        or (passage.article and not any(in_context) and _is_in_passing(query, entry, found))
        or (passage.kind == "review" and (query.expects == "sum" or query.is_about_shop))
    ):
        return 0.0
    stated = _states(query, entry, found)
    if query.fee and stated < 1:
        return 0.0
    if passage.article and any(
        query.expects == heading.clause.expects for heading in entry.headings
    ):
        stated = 1.0  # the merchant wrote it to answer just that
    focus = _OTHER_SUBJECT if passage.article else _UNHEADED_FOCUS
    has_word = any(w.weight > LIGHT and (w.concepts or len(w.stems) > 1) for w in found)
    share = _share(query, met, lenient=has_word and not passage.article)
    share *= 1 if has_word else _CHARACTERS
    best, shares = share * (1 - _FOCUS + _FOCUS * focus) * stated, []
    for heading in entry.headings if any(in_context) else ():
        in_heading = [w.match(heading.text) if m else 0 for w, m in zip(words, met, strict=True)]
        shares.append(_share(query, in_heading))
        share = _share(query, list(map(max, met, in_heading)))
        if shares[-1] and share > best:
            fit = 1 - _FOCUS + _FOCUS * _focus(query, heading)
            best = max(best, share * fit * stated)
    in_both = sum(w.weight * a * b for w, a, b in zip(words, in_text, in_context, strict=True))
    tie_break = _TIE_BREAK * (2 * min(in_both, 1) + min(sum(in_text) / 3, 1))
    best *= _relevance(query, entry)
    return best * (1 + _CENTRAL * fmean(shares or [0]) + tie_break)


def states(kind: str, text: str) -> bool:
    """Return whether the text has this `kind` of answer: a sum, a duration or a figure."""
    return bool(kind and _STATES[kind].search(normal(text)))


def _relevance(query: PassageQuery, entry: IndexedPassage) -> float:
    """Return less than 1 for a passage that stands under another subject.

    That is a list of faults when nothing is wrong, or an article whose headings lack the aspect.
    """
    if not entry.passage.article:
        is_idle = "fault" in entry.context.concepts and not _TROUBLE.search(query.said.stems)
        return _IDLE_FAULT if is_idle else 1.0
    aspects = [word for word in query.keywords if word.concepts & ASPECTS]
    if query.is_about_shop or any(word.match(entry.context) for word in aspects):
        return 1.0
    return _ASIDE if any(word.match(entry.text) for word in aspects) else 1.0


def _is_in_passing(query: PassageQuery, entry: IndexedPassage, found: list[Keyword]) -> bool:
    """Return whether an article on another subject only has a synonym of an aspect of a product."""
    spelt = (w for w in found if w.weight > LIGHT and len(w.stems) > 1)
    return not query.is_about_shop and all(w.stems not in entry.text.stems for w in spelt)


def _share(query: PassageQuery, matches: list[float], *, lenient: bool = False) -> float:
    """Return the weighted mean of the matches. Background that is not met hardly counts.

    If `lenient`, only the weightiest of the question's unmet words counts in full.
    """
    got = total = 0.0
    unmet = [0.0]
    for word, match in zip(query.keywords, matches, strict=False):
        got, total = got + word.weight * match, total + word.weight
        unmet.append(0 if match else word.weight)
    total -= (sum(unmet) - max(unmet)) * _LENIENCY if lenient else 0
    for word, match in zip(query.background, matches[len(query.keywords) :], strict=True):
        weight = word.weight * (_BACKGROUND if match else _UNMET_BACKGROUND)
        got, total = got + weight * match, total + weight
    return got / total


def _focus(query: PassageQuery, heading: Heading) -> float:
    """Return the weighted share of the heading's keywords that the question has."""
    words, expects = heading.clause.keywords, heading.clause.expects
    kind = 0.3 if expects else 0.0
    weights = [word.weight * (1 if word.concepts else _PLAIN) for word in words]
    got = sum(by * word.match(query.said) for by, word in zip(weights, words, strict=True))
    total = sum(weights) + kind
    return (got + kind * (expects == query.expects)) / total if total else 0.0


def _states(query: PassageQuery, entry: IndexedPassage, found: list[Keyword]) -> float:
    """Return 1 if the passage has the kind of answer expected, beside the thing asked about."""
    if not query.expects or (query.expects == "figure" and entry.passage.kind == "option"):
        return 1.0
    pattern, passage = _STATES[query.expects], entry.passage
    parts = [part for part in _PART.findall(normal(passage.text)) if pattern.search(part)]
    if not parts:
        return _LACKING
    informative = [word for word in found if word.weight > LIGHT]
    if passage.kind in ("attribute", "option") and any(w.match(entry.context) for w in informative):
        return 1.0
    most = max(word.weight for word in informative)
    beside = any(w.match(_part(part)) for part in parts for w in informative if w.weight > most / 2)
    return 1.0 if beside else _APART


_part = lru_cache(maxsize=1024)(read_text)
