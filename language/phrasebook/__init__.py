"""Phrasebooks: basic requests and replies in the languages other than Chinese and English."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import yaml

COMPLETE = ("zh", "en")  # these have every template, and the guard can read them

_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655]")
_LOOK_ALIKES = str.maketrans("ıłđ’", "ild'")
_APART = ("latin", "greek")  # elsewhere words run together, or take endings and prefixes
_UNSPACED = ("kana", "thai")
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@¿¡،؟।？！]+")  # not \W, which holds Indic vowel signs
_STOP = ("stop", "stop all", "unsubscribe", "opt out", "stop promotions", "退订", "退訂", "td")


def fold_accents(text: str) -> str:
    """Return the text without case or accents."""
    if text.isascii():
        return text.lower()
    stripped = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", stripped).translate(_LOOK_ALIKES)


@dataclass(frozen=True)
class Phrasebook:
    name: str  # in English
    script: str
    common: str  # everyday words, with spaces between them
    this: str  # its demonstratives, likewise
    requests: Mapping[str, str]  # a request -> ways to make it, with commas between them
    replies: Mapping[str, str]
    letters: str = ""  # those that its neighbours lack

    def phrases_for(self, request: str) -> list[str]:
        return [phrase.strip() for phrase in fold_accents(self.requests[request]).split(",")]

    def read(self, text: str) -> tuple[list[str], str]:
        """Return the requests in a text, and the folded rest without its everyday words."""
        rest, found = fold_accents(text), []
        for request, pattern in self._patterns.items():
            rest, count = pattern.subn(" ", rest)
            found += [request] if count else []
        return found, self._everyday.sub(" ", rest)

    def has_demonstrative(self, text: str) -> bool:
        """Return whether a text holds a demonstrative, and so may mean the product on the page."""
        words = fold_accents(self.this).split()
        if self.script in _UNSPACED:
            return any(word in text for word in words)
        return not set(words).isdisjoint(_BETWEEN_WORDS.split(fold_accents(text)))

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {
            request: self._any_of(self.phrases_for(request))
            for request in self.requests
            if request != "stop"
        }

    @cached_property
    def _everyday(self) -> re.Pattern[str]:
        return self._any_of(fold_accents(self.common).split())

    def _any_of(self, phrases: list[str]) -> re.Pattern[str]:
        pattern = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        return re.compile(rf"\b(?:{pattern})\b" if self.script in _APART else pattern)


@cache
def phrasebooks() -> Mapping[str, Phrasebook]:
    """Return every phrasebook, by language code."""
    found = sorted((file for file in files(__package__).iterdir()), key=lambda file: file.name)
    return {
        file.name.removesuffix(".yaml"): Phrasebook(
            **yaml.load(file.read_bytes(), yaml.CBaseLoader)
        )
        for file in found
        if file.name.endswith(".yaml")
    }


def opts_out(text: str) -> bool:
    """Return whether a whole message asks for no more reminders, in any language."""
    words = fold_accents(text).strip(" \n.!。！「」\"'")
    return words in _STOP or words in _stop_words()


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(
        phrase for phrasebook in phrasebooks().values() for phrase in phrasebook.phrases_for("stop")
    )
