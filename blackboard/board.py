"""A board: named, typed entries, each stamped with the version that last changed it."""

from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

T = TypeVar("T")


class Entry(Generic[T]):
    """A name on the board, and the type of its value.

    With `clear_if_unwritten`, it is cleared by any run of its writer that leaves it out.
    One that is not `persisted` lasts for one turn only, so writing it is always a change.
    """

    def __init__(
        self,
        name: str,
        kind: type[T] | TypeAdapter[T],
        *,
        clear_if_unwritten: bool = False,
        persisted: bool = True,
    ) -> None:
        self.persisted = persisted
        self.name = name
        self.adapter = kind if isinstance(kind, TypeAdapter) else TypeAdapter(kind)
        self.clear_if_unwritten = clear_if_unwritten

    def __repr__(self) -> str:
        return f"Entry({self.name!r})"

    def covers(self, name: str) -> bool:
        return name == self.name


class Family(Generic[T]):
    """Entries of one type under a common name: `family["budget"]` is `<family>.budget`."""

    def __init__(self, name: str, kind: type[T], *, clear_if_unwritten: bool = False) -> None:
        self.name = f"{name}."
        self.adapter = TypeAdapter(kind)
        self.clear_if_unwritten = clear_if_unwritten
        self._members: dict[str, Entry[T]] = {}

    def __getitem__(self, member: str) -> Entry[T]:
        if member not in self._members:
            self._members[member] = Entry(
                self.name + member, self.adapter, clear_if_unwritten=self.clear_if_unwritten
            )
        return self._members[member]

    def covers(self, name: str) -> bool:
        return name.startswith(self.name)


class Board:
    """An in-memory copy, whose changes are stamped `version`. Values are decoded on first use."""

    def __init__(self, stored: str | None = None, version: int = 0) -> None:
        parts = from_json(stored) if stored else {"cells": {}, "last_runs": {}}
        self.cells: dict[str, tuple[int, str | None]] = parts["cells"]  # its version, and its JSON
        self.last_runs: dict[str, int] = parts["last_runs"]  # the version at each agent's last run
        self.version = version
        self._values: dict[str, Any] = {}

    def dump(self) -> str:
        return to_json({"cells": self.cells, "last_runs": self.last_runs}).decode()

    def snapshot(self) -> "Board":
        """The entries as they are now, whatever is written later."""
        board = Board()
        board.cells = dict(self.cells)
        return board

    def get(self, entry: Entry[T]) -> T | None:
        if entry.name not in self._values:
            text = self.cells.get(entry.name, (0, None))[1]
            self._values[entry.name] = None if text is None else entry.adapter.validate_json(text)
        value: T | None = self._values[entry.name]
        return value

    def members(self, family: Family[T]) -> dict[str, T]:
        names = [name.removeprefix(family.name) for name in self.cells if family.covers(name)]
        return {name: value for name in names if (value := self.get(family[name])) is not None}

    def set(self, entry: Entry[T], value: T | None) -> None:
        if value is None:
            self.clear(entry.name)
        elif entry.persisted:
            self._write(entry.name, value, entry.adapter.serializer.to_json(value).decode())
        else:
            self._values[entry.name], self.cells[entry.name] = value, (self.version, None)

    def clear(self, name: str) -> None:
        self._write(name, None, None)

    def _write(self, name: str, value: Any, text: str | None) -> None:
        self._values[name] = value
        if text != self.cells.get(name, (0, None))[1]:  # writing an equal value is no change
            self.cells[name] = (self.version, text)
