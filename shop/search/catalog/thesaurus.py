"""Synonyms, narrower kinds and needs from thesaurus.yaml, looked up by `thesaurus_key`."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

import yaml

from shop.search.terms import HAN, terms

_WORD = re.compile(r"[^\W_]+(?:['’]s)?")


@lru_cache(maxsize=20_000)
def thesaurus_key(phrase: str) -> str:
    """Return one key for a normalised phrase and its plural. Verb endings are kept."""
    words = _WORD.findall(phrase)
    if HAN.search(phrase):
        return "".join(words)
    return "_".join(w if w.endswith(("ing", "ed")) else "".join(terms(w)[:1]) for w in words)


class Thesaurus:
    def __init__(self, sections: dict[str, list[str]]) -> None:
        self.phrases: dict[str, str] = {}  # as written, by key
        self.kinds: set[str] = set()
        self.needs: set[str] = set()
        self.departments: set[str] = set()
        self._same: dict[str, set[str]] = defaultdict(set)
        self._narrower: dict[str, set[str]] = defaultdict(set)
        self._broader: dict[str, set[str]] = defaultdict(set)
        self._related: dict[str, set[str]] = defaultdict(set)
        for section, lines in sections.items():
            for line in lines:
                same, _, others = line.partition(">")
                self._add(section, self._keys(same), self._keys(others))

    def synonyms(self, word: str) -> set[str]:
        return {word, *self._same.get(word, ())}

    def covered(self, kind: str) -> set[str]:
        """Return the kind's synonyms and every kind that is narrower."""
        return self.synonyms(kind).union(*map(self.covered, self._narrower.get(kind, ())))

    def broader(self, kind: str) -> set[str]:
        """Return the kinds one step wider, short of a department."""
        return {wider for same in self.synonyms(kind) for wider in self._broader.get(same, ())}

    def related(self, need: str) -> set[str]:
        """Return words for what answers a need."""
        return {
            word
            for other in self._related.get(need, ())
            for word in (self.covered(other) if other in self.kinds else (other,))
        }

    def tools_for(self, verb: str) -> set[str]:
        """Return the kinds named for doing this: "grinder" for "grind", 烘干机 for 烘干."""
        endings = ("er", "r", f"{verb[-1:]}er") if verb.isascii() else "机器品霜仪"
        named = {thesaurus_key(verb + ending) for ending in endings} & self.kinds
        return set().union(*map(self.covered, named))

    def _keys(self, line: str) -> set[str]:
        found = {
            thesaurus_key(phrase): phrase for phrase in (w.replace("_", " ") for w in line.split())
        }
        self.phrases.update(found)
        return set(found)

    def _add(self, section: str, same: set[str], others: set[str]) -> None:
        for word in same:
            self._same[word] |= same
            (self._related if section == "needs" else self._narrower)[word] |= others
        if section == "needs":
            self.needs |= same
        else:
            self.kinds |= same | others
        if section == "departments":
            self.departments |= same
        for word in others if section == "kinds" else ():
            self._broader[word] |= same


@cache
def thesaurus() -> Thesaurus:
    source = files(__package__).joinpath("thesaurus.yaml").read_bytes()
    return Thesaurus(yaml.load(source, yaml.CBaseLoader))
