"""The rule files, read and compiled once."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from compliance.ads.structure import Notation, Structure
from language.fold import fold

_HERE = Path(__file__).parent


@dataclass(frozen=True, slots=True, eq=False)
class AdRule:
    pack: str
    category: str
    article: str
    advice: str
    needs_evidence: bool
    medical_goods_may: bool
    drop_clause: bool
    match: tuple[Structure, ...]
    other_senses: Mapping[str, list[Structure]]
    unless: tuple[Structure, ...]
    provable_if: tuple[Structure, ...]
    swaps: Mapping[str, str]
    topics: frozenset[str]
    flags: tuple[str, ...]
    passes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rulebook:
    packs: Mapping[str, tuple[AdRule, ...]]
    by_category: Mapping[str, AdRule]  # the rules that report a classifier's or a model's findings
    shop_term: AdRule
    innocent: tuple[str, ...]
    negations: tuple[Structure, ...]
    concepts: Mapping[str, tuple[str, ...]]
    leftovers: Mapping[str, frozenset[str]]
    grammar: Mapping[str, str]


def pack_names() -> list[str]:
    return sorted(path.stem for path in (_HERE / "packs").glob("*.yaml"))


@cache
def rulebook() -> Rulebook:
    shared = _load(_HERE / "shared.yaml")
    packs = {name: _load(_HERE / "packs" / f"{name}.yaml") for name in pack_names()}
    notation = Notation(ChainMap(*(file.get("words", {}) for file in (shared, *packs.values()))))
    concepts = _load(_HERE / "classifier" / "concepts.yaml")
    rules = {
        name: tuple(_rule(name, rule, notation) for rule in pack["rules"])
        for name, pack in packs.items()
    }
    return Rulebook(
        packs=rules,
        by_category={r.category: r for pack in rules.values() for r in pack if r.topics},
        shop_term=_rule("", shared["shop_term"], notation),
        innocent=notation.read("INNOCENT").keys,
        negations=tuple(map(notation.read, shared["negations"].splitlines())),
        concepts={
            name: notation.read("|".join(words.split())).keys for name, words in concepts.items()
        },
        leftovers={name: frozenset(each.split()) for name, each in shared["leftovers"].items()},
        grammar=shared["grammar"],
    )


def _load(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def _rule(pack: str, written: dict[str, Any], notation: Notation) -> AdRule:
    def structures(lines: str) -> tuple[Structure, ...]:
        return tuple(notation.read(line) for line in lines.splitlines())

    other_senses: dict[str, list[Structure]] = {}
    for structure in structures(written.get("other_senses", "")):
        for key in structure.keys:
            other_senses.setdefault(key, []).append(structure)
    return AdRule(
        pack=pack,
        category=written["category"],
        article=written["article"],
        advice=written["advice"],
        needs_evidence=written.get("needs_evidence", False),
        medical_goods_may=written.get("medical_goods_may", False),
        drop_clause=written.get("drop_clause", False),
        match=structures(written.get("match", "")),
        other_senses=other_senses,
        unless=structures(written.get("unless", "")),
        provable_if=structures(written.get("provable_if", "")),
        swaps={
            fold(phrase): lawful
            for lawful, phrases in written.get("rewrite", {}).items()
            for phrase in phrases.split()
        },
        topics=frozenset(written.get("topics", "").split()),
        flags=tuple(written.get("flags", ())),
        passes=tuple(written.get("passes", ())),
    )
