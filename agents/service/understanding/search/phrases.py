"""Cuts a search's words into phrases, by the thesaurus and the catalogue's own vocabulary."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from agents.service.understanding.search.cues import FILLERS, PARTICLES, content_words, is_filler
from language.spans import Span
from shop.search.catalog.kinds import MAX_KIND_CHARACTERS, MAX_KIND_WORDS
from shop.search.catalog.product_index import ProductIndex
from shop.search.catalog.thesaurus import thesaurus, thesaurus_key
from shop.search.terms import HAN, terms

_RUN = re.compile(r"(?:(?<![a-z])t(?=恤))?[一-鿿]+|(?:(?!t恤)[^\W_一-鿿]|['’ -]|\.(?=\d))+")
_WORD = re.compile(r"[\w.]+(?:['’]\w+)?")
_MIN_TYPO_LENGTH = 5  # a shorter word is mended only if two letters changed places
_LINKS = (
    f"{PARTICLES}用款个件台双条只些点买要有找换大小好新"  # may stand before a kind, and add nothing
)
_MAX_PHRASES = 16


@dataclass(frozen=True, slots=True)
class SearchPhrase(Span):
    text: str  # with any typo mended
    kind: bool = False  # it names goods, which the shop may or may not sell

    @property
    def stray(self) -> bool:
        """Whether it is one Chinese character that is no word that we know."""
        return len(self.text) == 1 and self.text not in thesaurus().phrases


def phrases(plain: str, catalog: ProductIndex) -> list[SearchPhrase]:
    """Return the phrases that say something, in order."""
    found: list[SearchPhrase] = []
    for run in _RUN.finditer(plain):
        found += (_han if HAN.search(run[0]) else _latin)(run, catalog)
    return found[:_MAX_PHRASES]


def _latin(run: re.Match[str], catalog: ProductIndex) -> Iterator[SearchPhrase]:
    lexicon = thesaurus()
    words = list(_WORD.finditer(run.string, *run.span()))
    texts = [_mended(word[0], catalog) for word in words]
    at = 0
    while at < len(words):
        size = MAX_KIND_WORDS
        if (
            at + size > len(words)
            or thesaurus_key(" ".join(texts[at : at + size])) not in lexicon.phrases
        ):
            size = 1
        text = " ".join(texts[at : at + size])
        listed = thesaurus_key(text) in lexicon.kinds or (
            size > 1 and thesaurus_key(text) in lexicon.phrases
        )
        listed = listed or (
            texts[at - 1 : at] == ["to"] and bool(lexicon.related(thesaurus_key(text)))
        )
        if listed or not (is_filler(text) or text.isdigit() or len(text) < 2):
            kind = thesaurus_key(text) in lexicon.kinds or _is_own_kind(text, catalog)
            yield SearchPhrase(words[at].start(), words[at + size - 1].end(), text, kind)
        at += size


def _is_own_kind(text: str, catalog: ProductIndex) -> bool:
    """Return whether the catalogue uses the word as a kind, and it is not a known quality."""
    lexicon, own = thesaurus(), thesaurus_key(text)
    described = own in (lexicon.needs if text.isascii() else lexicon.phrases)
    return not described and catalog.is_kind(own)


def _mended(word: str, catalog: ProductIndex) -> str:
    stems = terms(word)
    if len(word) < _MIN_TYPO_LENGTH - 1 or not word.isalpha() or len(stems) != 1:
        return word
    if catalog.has_term(stems[0]) or thesaurus_key(word) in thesaurus().phrases or is_filler(word):
        return word
    for typed in (word, word.removesuffix("s")):
        near = process.extractOne(typed, _kinds(word[0]), scorer=OSA.distance, score_cutoff=1)
        sold = near and any(map(catalog.is_kind, thesaurus().covered(thesaurus_key(near[0]))))
        if near and sold and (len(typed) >= _MIN_TYPO_LENGTH or sorted(typed) == sorted(near[0])):
            return near[0]
    return (catalog.correct_typo(stems[0]) if len(stems[0]) >= _MIN_TYPO_LENGTH else None) or word


@cache
def _kinds(initial: str) -> list[str]:
    lexicon = thesaurus()
    return sorted(lexicon.phrases[kind] for kind in lexicon.kinds if kind.startswith(initial))


def _han(run: re.Match[str], catalog: ProductIndex) -> Iterator[SearchPhrase]:
    """Take listed words first, longest first, and then whatever lies between them."""
    text, offset, at, done = run[0], run.start(), 0, 0
    while at < len(text):
        word = _listed(text, at, catalog)
        if word is None:
            at += 1
            continue
        kind = word not in FILLERS and (word in thesaurus().kinds or _is_own_kind(word, catalog))
        before = list(_unlisted(text[done:at], offset + done, catalog))
        if kind and before and before[-1].end == offset + at - 1 and text[at - 1] not in _LINKS:
            last = before.pop()  # 空气能热水器 is not described by 空气
            before.append(SearchPhrase(last.start, last.end + 1, last.text + text[at - 1]))
        yield from before
        if word not in FILLERS:
            yield SearchPhrase(offset + at, offset + at + len(word), word, kind)
        at = done = at + len(word)
    yield from _unlisted(text[done:], offset + done, catalog)


def _listed(text: str, at: int, catalog: ProductIndex) -> str | None:
    lexicon = thesaurus()
    for size in range(min(MAX_KIND_CHARACTERS, len(text) - at), 1, -1):
        word = text[at : at + size]
        if word in lexicon.phrases or word in FILLERS:
            return word
        if _is_own_kind(word, catalog) and not _ends_in_kind(word) and not is_filler(word):
            return word
        if size == 3 and not catalog.has_term(word[:2]):  # the middle character may be mistyped
            near = (k for k in _kinds(word[0]) if len(k) == 3 and k[2] == word[2])
            if meant := next((kind for kind in near if catalog.is_kind(kind)), None):
                return meant
    return None


def _ends_in_kind(word: str) -> bool:
    """Return whether a word is a modifier and a known kind, which are read apart."""
    return any(word[at:] in thesaurus().kinds for at in range(2, len(word) - 1))


def _unlisted(text: str, offset: int, catalog: ProductIndex) -> Iterator[SearchPhrase]:
    """Yield stretches that the catalogue has, and then each stretch that it lacks."""
    lexicon, rest = thesaurus(), list(content_words(text))
    known: list[Span] = []
    for at in range(len(text) - 1):
        pair = text[at : at + 2]
        if set(pair).isdisjoint(PARTICLES) and not is_filler(pair) and catalog.has_term(pair):
            joins = (
                known
                and known[-1].end > at
                and catalog.matching({text[known[-1].start : at + 2]: 1.0}, 1)
            )
            known.append(Span(known.pop().start if joins else at, at + 2))
    found = [SearchPhrase(offset + s.start, offset + s.end, s.of(text)) for s in known]
    for at, char in enumerate(text):
        if any(span.start <= at < span.end for span in known) or char in PARTICLES:
            rest[at] = " "
        elif char in lexicon.kinds and is_filler(text[at + 1 : at + 2]):
            found.append(SearchPhrase(offset + at, offset + at + 1, char, kind=True))
            rest[at] = " "
        elif char in lexicon.phrases and char not in lexicon.kinds:
            found.append(SearchPhrase(offset + at, offset + at + 1, char))
            rest[at] = " "
    for unknown in re.finditer(r"\S+", "".join(rest)):
        if len(unknown[0]) > 1 or catalog.matching({unknown[0]: 1.0}, 1):
            found.append(SearchPhrase(offset + unknown.start(), offset + unknown.end(), unknown[0]))
    yield from sorted(found, key=lambda phrase: phrase.start)
