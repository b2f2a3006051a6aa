"""Applies phrases.yaml: drops the words that say nothing, and gives synonyms one spelling."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from language.normal import normal

QUOTED = re.compile(r'["“「《]([^"”」》]+)["”」》]')
NUMBER = r"(?<![0-9.])[0-9]++(?:\.[0-9]+)?+"
_PLACEHOLDERS = {
    "<amount>": "<n>¤",
    "<count>": "<n>(?![¤%折]| ?(?:off|per ?cent|pct))件?+",
    "<n>": NUMBER,
}
_EDGE = "(?!(?<=[a-z])[a-z]|(?<=[0-9])[0-9])"  # anywhere but inside a word or a number
_BREAK = r"(?:[,;:!?.。()【】|~–—]|- |  |(?<=[^ -~]) | (?=[^ -~]))"
_PRICE_ALONE = r"\W*(?:[a-z]{3} ?|[a-z]{1,2}\$)?[0-9.,]+ ?(?!off|for)\w*\W*$"  # as in "Sale: $9"
_GAP = r"(?:[\s,;:!。【】|~–—*]|- )*+"


class _Phrases(NamedTuple):
    slogans: list[re.Pattern[str]]
    synonyms: list[tuple[re.Pattern[str], str]]


def without_slogans(words: str) -> str:
    """Return the wording without its openings and asides. The rest keeps its spelling."""
    for slogan in _phrases().slogans:
        for found in reversed(list(slogan.finditer(outside_quotes(words)))):
            words = words[: found.start()] + words[found.end() :]
    return words


def outside_quotes(words: str) -> str:
    """Return the normalised wording with its quoted names blanked out, at the same length."""
    return QUOTED.sub(lambda name: "_" * len(name[0]), normal(words))


def in_standard_words(text: str) -> str:
    """Replace synonyms and drop fillers, in a text whose amounts and counts are marked."""
    for phrase, standard in _phrases().synonyms:
        text = phrase.sub(standard, text)
    return text


def _any_of(lines: str) -> str:
    text = "|".join(lines.splitlines())
    for placeholder, meaning in _PLACEHOLDERS.items():
        text = text.replace(placeholder, meaning)
    return f"{_EDGE}(?:{text}){_EDGE}"


@cache
def _phrases() -> _Phrases:
    data = yaml.safe_load(files(__package__).joinpath("phrases.yaml").read_text(encoding="utf-8"))
    opening, occasion, sale, aside = (
        _any_of(data[part]) for part in ("openings", "occasions", "sales", "asides")
    )
    banner = rf"(?:{occasion} ){{0,2}}{sale}(?= ?[:!–—-]|  )(?!{_PRICE_ALONE})"
    slogans = [
        rf"(?:^|{_BREAK}) *{aside}(?:\)|(?= *$| *{_BREAK}))",
        rf"^{_GAP}(?:(?:{opening}|{banner}){_GAP})*",
        r"[哦哟]亲?(?=\W*$)",
    ]
    synonyms = {**data["synonyms"], "": data["fillers"]}
    return _Phrases(
        [re.compile(slogan) for slogan in slogans],
        [(re.compile(_any_of(lines)), standard) for standard, lines in synonyms.items()],
    )
