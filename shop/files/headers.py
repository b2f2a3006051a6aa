"""Which column is which. The names that each kind of sheet goes by are in headers.yaml."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from language.normal import normal

# Only a remark that cannot change a column's meaning is dropped: "Price (wholesale)" is no price.
_REMARK = re.compile(
    r"[(\[](?:([a-z]{3}|[¥$€£元件个斤磅米m]|cm|kg|lb|in|公斤|千克|厘米|人民币|美元)"
    r"|必填|选填|required|optional)[)\]]$"
)


def header_key(name: str) -> str:
    return re.sub(r"[\s_*?:\ufeff\u200b-]", "", normal(name))


def unit_of(name: str) -> str:
    """The unit in a header such as 体重(斤), or nothing."""
    found = _REMARK.search(header_key(name))
    return (found[1] or "") if found else ""


@dataclass(frozen=True)
class Layout:
    """One kind of sheet: each field's header names, the likeliest first."""

    title: str
    required: tuple[str, ...]
    names: dict[str, list[str]]

    def field_of(self, header: str) -> tuple[str, int] | None:
        """The field that `header` names, and how far down that field's names it stands."""
        key, known = header_key(header[:100]), _known(self)
        return known.get(key) or known.get(_REMARK.sub("", key))

    def columns(self, headers: Sequence[str]) -> dict[str, list[int]]:
        """The columns that could hold each field, the likeliest first."""
        found = [(named, at) for at, name in enumerate(headers) if (named := self.field_of(name))]
        columns: dict[str, list[int]] = {}
        for (field, _), at in sorted(found):
            columns.setdefault(field, []).append(at)
        return columns

    def __hash__(self) -> int:
        return hash(self.title)


@cache
def layout(name: str) -> Layout:
    described = _layouts()[name]
    return Layout(described["title"], tuple(described["required"]), described["fields"])


@cache
def _layouts() -> dict[str, dict[str, Any]]:
    text = Path(__file__).with_suffix(".yaml").read_text("utf-8")
    return dict(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))


@cache
def _known(layout: Layout) -> dict[str, tuple[str, int]]:
    return {
        header_key(name): (field, rank)
        for field, names in layout.names.items()
        for rank, name in enumerate(names)
    }
