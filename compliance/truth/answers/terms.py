"""A text's words as language-neutral terms, by the glossary in words/terms.yaml."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from compliance.truth.vocabulary import Vocabulary, keep_apostrophes, load
from language.fold import Folded
from language.normal import normal
from language.places import read_places
from language.spans import Span, blank

Key = tuple[str, str]  # a term's group and name

GUARDED = ("service", "promise", "quality", "place")  # the groups that a fact must bear out
GOODS = ("thing", "goods")  # "this one", "the machine"
GIFT, INCLUDED = ("service", "gift"), ("promise", "included")
SHIPPING_TERMS = {("service", name) for name in ("shipping", "dispatch", "arrival")}

_WORD = re.compile(r"[a-z]{2,}|[一-鿿]+")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|es|(?<!s)s|e|ly)$")
_STEM_LETTERS = 6


class Term(NamedTuple):
    start: int
    end: int
    group: str  # of the glossary, or "place", or "word" for one that it does not have
    name: str

    @property
    def key(self) -> Key:
        return self.group, self.name


def listed_terms(text: str) -> list[Term]:
    """Return the glossary terms in a text. Of overlapping ones, the leftmost longest wins."""
    folded = Folded(keep_apostrophes(text))
    found = sorted(set(_glossary().find(folded)), key=lambda hit: (hit[1], -hit[2]))
    terms, reached = [], 0
    for (start, end), hits in groupby(found, key=lambda hit: hit[1:]):
        if start >= reached:
            reached, span = end, folded.span(start, end)
            terms += [Term(*span, *hit[0].split("/", 1)) for hit in hits]
    return [term for term in terms if not _is_lookalike(term, text)]


def read_terms(text: str, listed: list[Term], figures: Sequence[Span]) -> list[Term]:
    """Return the places, glossary terms and other words between the figures, in order."""
    terms = [
        Term(place.start, place.end, "place", f"{place.country}/{place.province or ''}")
        for place in read_places(text)
    ]
    taken = [*figures, *(Span(term.start, term.end) for term in terms)]
    terms += [
        term
        for term in listed
        if term.name in ("discount", "compare")  # the 折 of 9折, and "twice"
        or not any(span.start <= term.start and term.end <= span.end for span in taken)
    ]
    rest = blank(normal(text), [*taken, *(Span(term.start, term.end) for term in terms)])
    for found in _WORD.finditer(rest):
        terms += [Term(*found.span(), "word", name) for name in _word_names(found[0])]
    return sorted(term for term in terms if term.name != "filler")


@cache
def english_words() -> frozenset[str]:
    entries = (entries for terms in _groups().values() for entries in terms.values())
    return frozenset(re.findall("[a-z]{4,}", " ".join(entries)))


def implied(keys: set[Key]) -> set[Key]:
    """Return these terms, and those that they imply."""
    return keys.union(*(_relations("implies").get(key, ()) for key in keys))


def opposites(keys: set[Key]) -> set[Key]:
    return set().union(*(_relations("excludes").get(key, ()) for key in keys))


def _is_lookalike(term: Term, text: str) -> bool:
    """Return whether "free" or "off" has a sense that is not about price here."""
    before = text[max(term.start - 12, 0) : term.start].lower()
    if text[term.start : term.end].lower() == "off":
        return not re.search(r"(?:[\d%]|cent|half|money|dollars|yuan) ?$", before)
    return term.name == "free" and bool(re.search("[a-z]-$", before))


def _word_names(word: str) -> list[str]:
    """Return an English stem, or each pair of Chinese characters."""
    if word.isascii():
        return [_ENDING.sub("", word)[:_STEM_LETTERS]]
    return [word[at : at + 2] for at in range(max(len(word) - 1, 1))]


@cache
def _groups() -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = load("words/terms.yaml")["terms"]
    return groups


@cache
def _relations(relation: str) -> dict[Key, set[Key]]:
    keys = {name: (group, name) for group, terms in _groups().items() for name in terms}
    pairs = load("words/terms.yaml")[relation].items()
    return {keys[name]: {keys[other] for other in others} for name, others in pairs}


@cache
def _glossary() -> Vocabulary:
    return Vocabulary(
        (f"{group}/{name}", f"{entry}(s|es|)" if _takes_plural(group, entry) else entry)
        for group, terms in _groups().items()
        for name, entries in terms.items()
        for entry in re.split(r"\s*[,\n]\s*", entries.strip())
    )


def _takes_plural(group: str, entry: str) -> bool:
    """Return whether to match an entry's plural too. Short grammar words have none."""
    return entry.isascii() and (group != "grammar" or len(entry) > 3)
