"""Finds the products that a message names, among those in view and the index's candidates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from agents.service.understanding.local.cues import (
    ANY_VERB,
    BETWEEN,
    follows,
    precedes,
    without_fillers,
)
from agents.service.words import GOODS, is_option, stem, without_common_words
from language.normal import normal
from language.numbers.numerals import COUNTERS
from language.spans import Span, blank_matches
from shop.model.catalog import Product

_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[a-z]+(?:['’][a-z]+)?|公斤|毫升|[^\W_]")
_UNITS = {"升": "l", "公斤": "kg", "毫升": "ml", "瓦": "w", "克": "g"}
_NAME_END = re.compile(r"[,|/()\[\]【】]| - | with |(?<=[一-鿿])[ a-z0-9]| (?=[0-9])")
_BARRIER = re.compile(
    f"{ANY_VERB.pattern}|{BETWEEN['joiner'].pattern}"
    r"|[.。!?吗呢]|\b(?:for|to|on|than|is|are|does|fits?)\b"
)
_ENGLISH_VERB = re.compile(f"(?=[a-z])(?:{ANY_VERB.pattern})")
_MODEL_NUMBER = re.compile("(?<=[a-z])[0-9]{2}")
_MAX_GAP = 3
_MIN_TYPO_LENGTH = 5
_MAX_MENTIONS = 12


class NameMatch(IntEnum):
    PART = 0
    KIND = 1  # it holds the word that says what the thing is
    WHOLE = 2  # a full title, an alias or an id


@dataclass(frozen=True, slots=True)
class ProductMention(Span):
    product_ids: tuple[str, ...]  # those that the words fit best
    fit: NameMatch = NameMatch.WHOLE
    matching_ids: tuple[str, ...] = ()  # all whose names hold the words
    spec: bool = False  # only a figure, such as 16套
    variant_id: str | None = None  # when named by its SKU
    counted: bool = False  # by its place in a list
    passing: bool = False  # it is not what the message asks for


class _Word(NamedTuple):
    start: int
    end: int
    key: str
    distinctive: bool  # not a word that shoppers use in any shop


class _Names(NamedTuple):
    whole: tuple[tuple[str, ...], ...]
    keys: frozenset[str]
    pairs: frozenset[tuple[str, str]]
    things: frozenset[str]  # the last character of each Chinese name
    kinds: frozenset[tuple[str, ...]]  # the last word, or last two characters, of each name


class _WordRun(NamedTuple):
    distinctive: tuple[int, ...]  # the positions of the distinctive words that it covers
    fit: NameMatch
    first: int
    last: int


def find_names(
    plain: str, rest: str, products: Sequence[Product], counts: Sequence[Span]
) -> list[ProductMention]:
    """Return the mentions in `rest`, matching the longest first.

    A span in `counts` is part of a name only if it is a specification.
    """
    named = {p.id: _names(p.title, p.name, p.aliases, p.category, p.brand) for p in products}
    words = _respelt(_words(plain, rest, counts), list(named.values()))
    matches = {id_: list(_matches(words, names, plain)) for id_, names in named.items()}
    mentions: list[ProductMention] = []
    while len(mentions) < _MAX_MENTIONS and any(matches.values()):
        best = max((m for found in matches.values() for m in found), key=_strength)
        alike = {
            id_: m
            for id_, found in matches.items()
            for m in sorted(found, key=_strength)
            if m.distinctive == best.distinctive
        }
        ids = tuple(id_ for id_, match in alike.items() if match.fit == best.fit)
        keys = [words[at].key for at in best.distinctive]
        model = {
            pair
            for pair in pairwise(keys)
            if "".join(pair).isascii() and not "".join(pair).isalpha()
        }
        ids = tuple(id_ for id_ in ids if model <= named[id_].pairs) or ids
        spec = keys[0][0].isdigit() and len(keys) <= 2 and not best.fit
        span = words[best.first].start, words[best.last].end
        mentions.append(ProductMention(*span, ids, best.fit, tuple(alike), spec))
        for at in range(best.first, best.last + 1):
            words[at] = words[at]._replace(key=",", distinctive=False)
        for id_, found in matches.items():
            if any(m.first <= best.last and best.first <= m.last for m in found):
                matches[id_] = list(_matches(words, named[id_], plain))
    return sorted(mentions, key=lambda mention: mention.start)


def keys_of(text: str) -> tuple[str, ...]:
    return tuple(_key(token) for token in _TOKEN.findall(normal(text).removeprefix("the ")))


def _key(token: str) -> str:
    return _UNITS.get(token) or stem(token.replace("'", "").replace("’", ""))


def _strength(match: _WordRun) -> tuple[int, int, int]:
    return len(match.distinctive), match.fit, match.last - match.first


@lru_cache(maxsize=4096)
def _names(title: str, short: str, aliases: tuple[str, ...], category: str, brand: str) -> _Names:
    whole = tuple(filter(None, map(keys_of, dict.fromkeys((title, short, *aliases)))))
    parts = _NAME_END.split(normal(title))
    heads = parts if len(parts) < 3 or title.isascii() else ()  # a stuffed title ends anyhow
    kinds = [name for name in (*whole[1:], *map(keys_of, (*heads, category))) if name]
    every = [*whole, *kinds, keys_of(brand)]
    return _Names(
        whole,
        frozenset(key for name in every for key in name),
        frozenset(pair for name in every for pair in pairwise(name)),
        frozenset(name[-1] for name in kinds if name[-1] in title),
        frozenset(name[-1:] if name[-1].isascii() else name[-2:] for name in kinds),
    )


def _words(plain: str, rest: str, counts: Sequence[Span]) -> list[_Word]:
    distinctive, words = (
        without_fillers(without_common_words(blank_matches(_ENGLISH_VERB, rest))),
        [],
    )
    for token in _TOKEN.finditer(rest):
        start, end = token.span()
        count = next((each for each in counts if each.start <= start < each.end), None)
        if count and not (count.of(plain)[0].isdigit() and _is_spec(count, plain)):
            words.append(_Word(start, end, f"#{_key(token[0])}", False))
        else:
            beside = rest[start - 1 : start].isdigit() or _MODEL_NUMBER.match(rest, end)
            attached = token[0].isascii() and bool(beside)
            is_distinctive = attached or (distinctive[start] != " " and not is_option(token[0]))
            words.append(_Word(start, end, _key(token[0]), is_distinctive))
    return words


def _is_spec(count: Span, plain: str) -> bool:
    figure = re.match("[0-9]+", count.of(plain))
    return follows("spec", plain, count.end) or bool(figure and int(figure[0]) >= 10)


def _respelt(words: list[_Word], candidates: list[_Names]) -> list[_Word]:
    """Correct one wrong letter of a long word, or one wrong character inside a short name."""
    known = frozenset().union(*(names.keys for names in candidates))
    for at, word in enumerate(words):
        if not word.distinctive or word.key in GOODS:
            continue
        if word.key.isascii() and word.key not in known and len(word.key) >= _MIN_TYPO_LENGTH:
            near = (k for k in known if k[0] == word.key[0] and OSA.distance(k, word.key) == 1)
            words[at] = word._replace(key=min(near, default=word.key))
        elif not word.key.isascii() and 0 < at < len(words) - 1:
            typed = tuple(each.key for each in words[at - 1 : at + 2])
            if "".join(typed) in GOODS or typed[2] in "机器":  # the middle is what they do
                continue
            if not any(typed[:2] in n.pairs or typed[1:] in n.pairs for n in candidates):
                ends = (name[-3:] for names in candidates for name in names.whole)
                meant = next((end[1] for end in ends if end[::2] == typed[::2]), word.key)
                words[at] = word._replace(key=meant)
    return words


def _matches(words: list[_Word], names: _Names, plain: str) -> Iterator[_WordRun]:
    keys = [word.key.removeprefix("#") for word in words]
    for name in names.whole:
        for at in (at for at, key in enumerate(keys) if key == name[0]):
            if tuple(keys[at : at + len(name)]) == name:
                span = range(at, at + len(name))
                distinctive = tuple(n for n in span if words[n].distinctive or len(name) > 2)
                if distinctive:
                    yield _WordRun(distinctive, NameMatch.WHOLE, span[0], span[-1])
    run: list[int] = []
    for at in _covered(words, names, plain):
        joined = run and at == run[-1] + 1 and (words[at - 1].key, words[at].key) in names.pairs
        gap = plain[words[run[-1]].end : words[at].start] if run else ""
        between = words[run[-1] + 1 : at] if run else []
        counted = (" " in gap or re.search(COUNTERS, gap)) and any(w.key[0] == "#" for w in between)
        if run and not joined and (between[_MAX_GAP:] or counted or _BARRIER.search(gap)):
            yield from _trimmed(run, words, names, plain)
            run = []
        run.append(at)
    yield from _trimmed(run, words, names, plain)


def _covered(words: list[_Word], names: _Names, plain: str) -> list[int]:
    covered = set()
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        if following and (word.distinctive or following.distinctive):
            compound = word.key.isalpha() and word.key + following.key in names.keys
            if (word.key, following.key) in names.pairs or compound:
                covered |= {at, at + 1}
        if not word.distinctive:
            continue
        if word.key.isascii():
            long = len(word.key) > 2 or (word.key[0].isdigit() and follows("spec", plain, word.end))
            split = len(word.key) > 6 and any(word.key == a + b for a, b in names.pairs)
            covered |= {at} if (long and word.key in names.keys) or split else set()
        elif _stands_for_kind(words, at, plain) and word.key in names.things:
            covered.add(at)
    return sorted(covered)


def _stands_for_kind(words: list[_Word], at: int, plain: str) -> bool:
    """Return whether a lone Chinese character is used as a product's name."""
    word, around = words[at], [*words[max(at - 1, 0) : at], *words[at + 1 : at + 2]]
    if plain.startswith("的", word.start - 1) and not plain[word.end : word.end + 1].isalpha():
        return True
    if any(each.distinctive and not (each.key.isascii() or each.key in "换改") for each in around):
        return False
    if plain.startswith("加", word.start - 1) and plain.startswith("的", word.end):
        return False  # it describes a version
    led = precedes("name", plain, word.start) or precedes("definite", plain, word.start)
    return led or follows("name", plain, word.end) or plain[word.end :].startswith(("换", "改"))


def _trimmed(run: list[int], words: list[_Word], names: _Names, plain: str) -> Iterator[_WordRun]:
    """Yield a run's match, cut after its kind word unless the rest singles out a product."""

    def ends_kind(at: int) -> bool:
        last = tuple(word.key for word in words[max(at - 1, 0) : at + 1])
        lone = len(run) == 1 and last[-1] in names.things
        return last[-1:] in names.kinds or last in names.kinds or lone

    head = max(filter(ends_kind, run), default=None)
    if head is not None and not follows("spec", plain, words[run[-1]].end):
        coded = any(words[at].key[0].isdigit() for at in run if at > head)
        run = run if coded else [at for at in run if at <= head]
    if distinctive := tuple(at for at in run if words[at].distinctive):
        last = max(distinctive[-1], head or 0)
        if not words[distinctive[0]].key.isascii() and last == distinctive[0]:
            last = min(last + 1, run[-1])
        first = distinctive[0] - (distinctive[0] - 1 in run)
        unit = words[last].key[0].isdigit() and last + 1 in run
        yield _WordRun(
            distinctive, NameMatch.PART if head is None else NameMatch.KIND, first, last + unit
        )
