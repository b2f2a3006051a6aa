"""A document's lines as the arithmetic sees them: sorted by id, with sets of them as bit masks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from settlement.document import Document, Promotion


@lru_cache(maxsize=4096)
def members(lines: int) -> tuple[int, ...]:
    """The positions of the lines in a set."""
    found = []
    while lines:
        lowest = lines & -lines
        found.append(lowest.bit_length() - 1)
        lines ^= lowest
    return tuple(found)


def total(column: Sequence[int], lines: int) -> int:
    return sum([column[line] for line in members(lines)])


class Cart:
    def __init__(self, document: Document) -> None:
        self.ids: list[str] = []
        self.unit_bases: list[int] = []
        self.quantities: list[int] = []
        self.bases: list[int] = []
        self.floors: list[int] = []
        self.everything = (1 << len(document.lines)) - 1
        self._tagged: dict[str, int] = {}
        for position, line in enumerate(sorted(document.lines, key=lambda line: line.id)):
            unit_base = line.unit_base(document.currency)
            self.ids.append(line.id)
            self.unit_bases.append(unit_base)
            self.quantities.append(line.quantity)
            self.bases.append(unit_base * line.quantity)
            self.floors.append(line.deposit * line.quantity)
            for tag in line.tags:
                self._tagged[tag] = self._tagged.get(tag, 0) | 1 << position

    def scope_of(self, promotion: Promotion) -> int:
        admitted = self.everything if promotion.scope is None else self._with_any(promotion.scope)
        return admitted & ~self._with_any(promotion.except_) if promotion.except_ else admitted

    def _with_any(self, tags: Iterable[str]) -> int:
        lines = 0
        for tag in tags:
            lines |= self._tagged.get(tag, 0)
        return lines
