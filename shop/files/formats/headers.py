"""Maps a sheet's headers to fields, using the names in headers.yaml."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import yaml

from shop.parsing.values import header_key

# Only a remark that cannot change a column's meaning is dropped: "Price (wholesale)" is no price.
_REMARK = re.compile(
    r"[(\[](?:([a-z]{3}|[¥$€£元件个斤磅米m]|cm|kg|lb|in|公斤|千克|厘米|人民币|美元)"
    r"|必填|选填|required|optional)[)\]]$"
)


def unit_of(name: str) -> str:
    """Return the unit in a header such as 体重(斤), or nothing."""
    found = _REMARK.search(header_key(name))
    return (found[1] or "") if found else ""


@dataclass(frozen=True, eq=False)
class Layout:
    """One kind of sheet: each field's header names, the likeliest first."""

    title: str
    required: list[str]
    fields: dict[str, list[str]]
    repeatable: Sequence[str] = ()  # fields whose columns may share a name

    def field_of(self, header: str) -> tuple[str, int] | None:
        """Return the field that `header` names, and the rank of that name among the field's."""
        key, known = header_key(header[:100]), self._known
        return known.get(key) or known.get(_REMARK.sub("", key))

    def columns(self, headers: Sequence[str]) -> dict[str, list[int]]:
        """Return the columns that could hold each field, the likeliest first."""
        found = [(named, at) for at, name in enumerate(headers) if (named := self.field_of(name))]
        columns: dict[str, list[int]] = {}
        for (field, _), at in sorted(found):
            columns.setdefault(field, []).append(at)
        return columns

    @cached_property
    def _known(self) -> dict[str, tuple[str, int]]:
        return {
            header_key(name): (field, rank)
            for field, names in self.fields.items()
            for rank, name in enumerate(names)
        }


def layout(name: str) -> Layout:
    return _layouts()[name]


@cache
def _layouts() -> dict[str, Layout]:
    text = Path(__file__).with_suffix(".yaml").read_text("utf-8")
    described = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    return {name: Layout(**each) for name, each in described.items()}
