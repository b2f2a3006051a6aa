"""Finds a shop folder's files, and warns of those that no reader uses."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from shop.files.context import ReadContext
from shop.files.formats.sheets import SUFFIXES
from shop.files.formats.yaml_file import YamlFile, read_yaml
from shop.files.problems import BadFile

T = TypeVar("T")
A = TypeVar("A")

_YAML = (".yaml", ".yml")
_NOT_CONTENT = (".", "~$", "readme", "thumbs.db", "desktop.ini", "zhanggui-data")


class Directory:
    """Each reading method returns `absent` for a missing or bad file, and records its errors."""

    def __init__(self, folder: Path, context: ReadContext) -> None:
        self._context = context
        self._paths = _content(folder)
        self._known: set[str] = set()
        self._missing: set[str] = set()
        self._unknown: list[str] = []

    def find(self, stem: str, suffixes: tuple[str, ...] = _YAML) -> Path | None:
        names = {stem + suffix for suffix in suffixes}
        self._known |= names
        found = [path for path in self._paths if path.name.lower() in names]
        if len(found) > 1:
            raise BadFile.at(found[0].name, f"{found[1].name} is there as well; keep one of them")
        if not found:
            self._missing |= names
        return found[0] if found else None

    def file(
        self, stem: str, suffixes: tuple[str, ...], read: Callable[[Path], T], absent: A
    ) -> T | A:
        with self._context.collecting_errors():
            if path := self.find(stem, suffixes):
                return read(path)
        return absent

    def sheet(self, stem: str, read: Callable[[Path], T], absent: A) -> T | A:
        return self.file(stem, SUFFIXES, read, absent)

    def document(self, stem: str, read: Callable[[YamlFile], T], absent: A) -> T | A:
        return self.file(stem, _YAML, lambda path: read(self.yaml(path)), absent)

    def yaml(self, path: Path) -> YamlFile:
        document = read_yaml(path)
        if not document.encoding.startswith(("utf", "ascii")):  # any other is a guess
            self._context.note(path.name, f"read with the encoding {document.encoding}")
        return document

    def each_in(self, name: str, suffixes: tuple[str, ...], read: Callable[[Path], T]) -> list[T]:
        results = []
        for path in self.file(name, ("",), _content, []):
            if path.suffix.lower() not in suffixes:
                self._unknown.append(f"{name}/{path.name}")
                continue
            with self._context.collecting_errors():
                results.append(read(path))
        return results

    def warn_of_unknown_files(self) -> None:
        unknown = [path.name for path in self._paths if path.name.lower() not in self._known]
        for name in (*unknown, *self._unknown):
            close = get_close_matches(name.lower(), sorted(self._missing), 1, 0.75)
            hint = f"; should it be {close[0]}?" if close else ""
            self._context.warn(name, f"this is no file of a shop folder, so it is not read{hint}")


def _content(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise BadFile.at(str(folder), f"this folder cannot be read: {error.strerror}") from None
    return [path for path in paths if not path.name.lower().startswith(_NOT_CONTENT)]
