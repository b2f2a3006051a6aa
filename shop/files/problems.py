"""Errors and warnings about a merchant's file, each with its file and line."""

from typing import NamedTuple

from shop.files.messages import translated


class Problem(NamedTuple):
    file: str
    line: int | None  # a sheet's row, as a spreadsheet numbers it
    message: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.message}"

    def worded(self, language: str) -> str:
        """Return the place and the message, in the language if it has been translated."""
        return str(self._replace(message=translated(self.message, language)))


class BadFile(Exception):
    """A file that cannot be used as it is."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems

    @classmethod
    def at(cls, file: str, message: str, line: int | None = None) -> "BadFile":
        return cls(Problem(file, line, message))
