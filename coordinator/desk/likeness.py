"""Whether two questions ask the same thing."""

import re
from functools import lru_cache
from importlib.resources import files

from language.normal import normal

ALIKE = 0.7

_TERM = re.compile(r"[a-z0-9]+|[^\W_]")
_FILLERS = files("coordinator.desk").joinpath("fillers.txt").read_text(encoding="utf-8").split()
_FILLER = re.compile(
    "|".join(
        rf"(?<![a-z0-9]){word}(?![a-z0-9])" if word.isascii() else word
        for word in sorted(_FILLERS, key=len, reverse=True)
    )
)


def likeness(one: str, other: str) -> float:
    """The share of their words, or Chinese characters, that two questions have in common."""
    these, those = _terms(one), _terms(other)
    return 2 * len(these & those) / (len(these) + len(those)) if these else float(one == other)


@lru_cache(maxsize=1024)
def _terms(text: str) -> frozenset[str]:
    terms = _TERM.findall(_FILLER.sub(" ", normal(text)))
    return frozenset(term.removesuffix("s") or term for term in terms)
