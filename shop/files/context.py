"""The options for reading a folder, and the errors, warnings and notes that it collects."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from shop.files.problems import BadFile, Problem

Progress = Callable[[str, int, int], None]  # what is being read, how much is done, of how much


@dataclass
class ReadContext:
    encoding: str | None = None  # of sheets; detected if None
    progress: Progress | None = None
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # what was read, left out and assumed

    def warn(self, file: str, message: str, line: int | None = None) -> None:
        self.warnings.append(Problem(file, line, message))

    def note(self, file: str, message: str) -> None:
        self.notes.append(Problem(file, None, message))

    @contextmanager
    def collecting_errors(self) -> Iterator[None]:
        """Record a BadFile and continue, so that one run reports every error."""
        try:
            yield
        except BadFile as bad:
            self.errors.extend(bad.problems)


def format_list(names: Iterable[object], most: int = 8) -> str:
    """Join names for a message, as in "a, b, c and 12 more"."""
    names = list(names)
    shown = ", ".join(map(str, names[:most]))
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
