"""The lists of words.yaml, compiled. Every pattern is for text that `normal` has been through."""

import re
from collections.abc import Collection
from importlib.resources import files

import yaml

from language.normal import normal
from language.places import read_addressee
from language.spans import blank_matches

_LISTS = yaml.load(files(__package__).joinpath("words.yaml").read_bytes(), yaml.CBaseLoader)
_TOKEN = re.compile(r"[a-z0-9]+|[^\W_]")

_NO_PLACE_NAME = re.compile(
    r"^(?:me|us|here|there|my|our|an?|the|any|other|another|p|[af]?po)\b|^[我这那家]"
    r"|\b(?:address|box|locker|base|countr|area|hotel|military)"
)

_LONG_LIST = 50


def any_of(words: Collection[str]) -> str:
    """Return a pattern for the longest of these words. Latin ones must be whole words."""
    latin = {word for word in words if word.isascii() and word[0].isalnum()}
    whole = [f"(?<![a-z0-9]){_branches(latin)}(?![a-z0-9])"] if latin else []
    rest = set(words) - latin
    return "|".join([*([_branches(rest)] if rest else []), *whole])


def _branches(words: Collection[str]) -> str:
    """Return an alternation. A long one is grouped by first letter, which matches faster."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    if len(words) < _LONG_LIST:
        return f"(?:{'|'.join(map(re.escape, ordered))})"
    ends: dict[str, list[str]] = {}
    for word in ordered:
        ends.setdefault(re.escape(word[0]), []).append(re.escape(word[1:]))
    branches = (f"{first}(?:{'|'.join(rest)})" for first, rest in ends.items())
    return f"(?=[{''.join(ends)}])(?:{'|'.join(branches)})"


def entries(line: str) -> list[str]:
    return [word.replace("_", " ") for word in line.split()]


def pattern_of(line: str) -> re.Pattern[str]:
    return re.compile(any_of(entries(line)))


def _synonyms(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, line in table.items() for word in (name, *entries(line))}


CUES = {name: pattern_of(line) for name, line in _LISTS["cues"].items()}
GOODS = frozenset(entries(_LISTS["goods"]))
EDITIONS = [pattern_of(line) for line in _LISTS["editions"]]
PRONOUNS: dict[str, str] = _LISTS["pronouns"]
SIZES = _synonyms(_LISTS["sizes"])
COLOURS = _synonyms(_LISTS["colours"])
_EVERYDAY = pattern_of(f"{_LISTS['particles']} {_LISTS['everyday']}")


def has_cue(cue: str, plain: str) -> bool:
    return CUES[cue].search(plain) is not None


def tokens(plain: str) -> list[re.Match[str]]:
    """Return Latin words and figures whole, and other scripts a character at a time."""
    return list(_TOKEN.finditer(plain))


def stem(word: str) -> str:
    """Return a form that a noun shares with its plural."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


def stems(plain: str) -> list[str]:
    return [stem(word) for word in _TOKEN.findall(plain)]


def without_common_words(plain: str) -> str:
    """Return the text with spaces in place of its everyday words."""
    return blank_matches(_EVERYDAY, plain)


def is_blank(plain: str) -> bool:
    return _TOKEN.search(plain) is None


def unknown_place(text: str) -> str:
    """Return a destination that is no known place, unless it is such as "me" or "PO boxes"."""
    words = read_addressee(text)
    return "" if is_everyday(normal(words)) or _NO_PLACE_NAME.search(normal(words)) else words


def is_everyday(plain: str) -> bool:
    return is_blank(_EVERYDAY.sub(" ", plain))


def is_option(words: str) -> bool:
    return words in SIZES or words.removesuffix("色") in COLOURS
