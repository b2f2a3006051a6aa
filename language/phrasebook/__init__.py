"""The languages beyond Chinese and English: a few things to understand in each, and to say."""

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


def bare(text: str) -> str:
    """Without case or accents, as people type in a hurry."""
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
    asks: Mapping[str, str]  # a request -> ways to make it, with commas between them
    says: Mapping[str, str]
    letters: str = ""  # those that its neighbours lack

    def ways(self, ask: str) -> list[str]:
        return [way.strip() for way in bare(self.asks[ask]).split(",")]

    def read(self, text: str) -> tuple[list[str], str]:
        """The requests in a text, and what is left of it, `bare`, without the everyday words."""
        rest, found = bare(text), []
        for ask, pattern in self._patterns.items():
            rest, count = pattern.subn(" ", rest)
            found += [ask] if count else []
        return found, self._everyday.sub(" ", rest)

    def points(self, text: str) -> bool:
        """Whether a text holds a demonstrative, and so may mean the product on the page."""
        words = bare(self.this).split()
        if self.script in _UNSPACED:
            return any(word in text for word in words)
        return not set(words).isdisjoint(_BETWEEN_WORDS.split(bare(text)))

    @cached_property
    def _patterns(self) -> dict[str, re.Pattern[str]]:
        return {ask: self._any_of(self.ways(ask)) for ask in self.asks if ask != "stop"}

    @cached_property
    def _everyday(self) -> re.Pattern[str]:
        return self._any_of(bare(self.common).split())

    def _any_of(self, phrases: list[str]) -> re.Pattern[str]:
        pattern = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
        return re.compile(rf"\b(?:{pattern})\b" if self.script in _APART else pattern)


@cache
def phrasebooks() -> Mapping[str, Phrasebook]:
    """By language code."""
    found = sorted((file for file in files(__package__).iterdir()), key=lambda file: file.name)
    return {
        file.name.removesuffix(".yaml"): Phrasebook(
            **yaml.load(file.read_bytes(), yaml.CBaseLoader)
        )
        for file in found
        if file.name.endswith(".yaml")
    }


def opts_out(text: str) -> bool:
    """Whether a whole message asks for no more reminders, in any language."""
    words = bare(text).strip(" \n.!。！「」\"'")
    return words in _STOP or words in _stop_words()


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(way for book in phrasebooks().values() for way in book.ways("stop"))
