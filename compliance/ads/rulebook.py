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
class Rule:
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
    flags: tuple[str, ...]
    passes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rulebook:
    packs: Mapping[str, tuple[Rule, ...]]
    shop_term: Rule
    innocent: tuple[str, ...]
    grammar: Mapping[str, str]


def pack_names() -> list[str]:
    return sorted(path.stem for path in (_HERE / "packs").glob("*.yaml"))


@cache
def rulebook() -> Rulebook:
    shared = _load(_HERE / "shared.yaml")
    packs = {name: _load(_HERE / "packs" / f"{name}.yaml") for name in pack_names()}
    notation = Notation(ChainMap(*(file.get("words", {}) for file in (shared, *packs.values()))))
    return Rulebook(
        packs={
            name: tuple(_rule(rule, notation, shared["unless"]) for rule in pack["rules"])
            for name, pack in packs.items()
        },
        shop_term=_rule(shared["shop_term"], notation, ""),
        innocent=notation.read("INNOCENT").keys,
        grammar=shared["grammar"],
    )


def _load(path: Path) -> Any:
    return yaml.load(path.read_bytes(), yaml.CSafeLoader)


def _rule(written: dict[str, Any], notation: Notation, always_unless: str) -> Rule:
    def structures(lines: str) -> tuple[Structure, ...]:
        return tuple(notation.read(line) for line in lines.splitlines())

    other_senses: dict[str, list[Structure]] = {}
    for structure in structures(written.get("other_senses", "")):
        for key in structure.keys:
            other_senses.setdefault(key, []).append(structure)
    return Rule(
        category=written["category"],
        article=written["article"],
        advice=written["advice"],
        needs_evidence=written.get("needs_evidence", False),
        medical_goods_may=written.get("medical_goods_may", False),
        drop_clause=written.get("drop_clause", False),
        match=structures(written.get("match", "")),
        other_senses=other_senses,
        unless=structures(written.get("unless", "") + always_unless),
        provable_if=structures(written.get("provable_if", "")),
        swaps={
            fold(phrase): lawful
            for lawful, phrases in written.get("rewrite", {}).items()
            for phrase in phrases.split()
        },
        flags=tuple(written.get("flags", ())),
        passes=tuple(written.get("passes", ())),
    )
