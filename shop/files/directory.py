"""The files of one folder, and which of them nothing asked for."""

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
    """Each method reads a file if it is there, and records its mistakes if it is bad."""

    def __init__(self, folder: Path, intake: ReadContext) -> None:
        self._intake = intake
        self._paths = _content(folder)
        self._known: set[str] = set()
        self._lacking: set[str] = set()
        self._strays: list[str] = []

    def find(self, stem: str, suffixes: tuple[str, ...] = _YAML) -> Path | None:
        names = {stem + suffix for suffix in suffixes}
        self._known |= names
        found = [path for path in self._paths if path.name.lower() in names]
        if len(found) > 1:
            raise BadFile.at(found[0].name, f"{found[1].name} is there as well; keep one of them")
        if not found:
            self._lacking |= names
        return found[0] if found else None

    def file(
        self, stem: str, suffixes: tuple[str, ...], read: Callable[[Path], T], absent: A
    ) -> T | A:
        with self._intake.noting_errors():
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
            self._intake.note(path.name, f"read with the encoding {document.encoding}")
        return document

    def each_in(self, name: str, suffixes: tuple[str, ...], read: Callable[[Path], T]) -> list[T]:
        results = []
        for path in self.file(name, ("",), _content, []):
            if path.suffix.lower() not in suffixes:
                self._strays.append(f"{name}/{path.name}")
                continue
            with self._intake.noting_errors():
                results.append(read(path))
        return results

    def warn_of_strays(self) -> None:
        unknown = [path.name for path in self._paths if path.name.lower() not in self._known]
        for name in (*unknown, *self._strays):
            close = get_close_matches(name.lower(), sorted(self._lacking), 1, 0.75)
            hint = f"; should it be {close[0]}?" if close else ""
            self._intake.warn(name, f"this is no file of a shop folder, so it is not read{hint}")


def _content(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise BadFile.at(str(folder), f"this folder cannot be read: {error.strerror}") from None
    return [path for path in paths if not path.name.lower().startswith(_NOT_CONTENT)]
