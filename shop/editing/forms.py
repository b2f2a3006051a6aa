"""A form's values, which are written as in a file: texts, in lists and mappings."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar
from unicodedata import normalize

from shop.files.formats.yaml_file import Place, YamlFile
from shop.files.problems import BadFile
from shop.live.edits.history import FieldChange

T = TypeVar("T")
Form = dict[str, Any]

_MAX_SHOWN = 200  # characters of a value


class InvalidEdit(Exception):
    """Holds a sentence for each wrong field, by its path. An empty path is the whole form."""

    def __init__(self, *errors: tuple[str, str]) -> None:
        super().__init__("; ".join(message for _, message in errors))
        self.errors = errors


class Clash(NamedTuple):
    path: tuple[str, ...]
    theirs: Any


class EditConflict(Exception):
    def __init__(self, *clashes: Clash) -> None:
        super().__init__("somebody else has changed this meanwhile")
        self.clashes = clashes


def as_written(value: Any) -> Any:
    """Return a value as a file's reader sees it: every scalar is text, and blanks are absent."""
    if isinstance(value, dict):
        return {k: each for k, v in value.items() if (each := as_written(v)) is not None} or None
    if isinstance(value, list | tuple):
        return [each for each in map(as_written, value) if each is not None] or None
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value is None else normalize("NFC", str(value)).strip() or None


def merged(seen: Any, mine: Any, theirs: Any) -> Any:
    """Return `theirs`, with my changes since `seen`. Raise EditConflict if both changed a field."""
    clashes = []

    def merge(path: tuple[str, ...], seen: Any, mine: Any, theirs: Any) -> Any:
        if mine in (seen, theirs):
            return theirs
        if theirs == seen:
            return mine
        if all(isinstance(each, dict) for each in (seen or {}, mine, theirs)):
            sides = (seen or {}, mine, theirs)
            return {k: merge((*path, k), *(s.get(k) for s in sides)) for k in theirs | mine}
        clashes.append(Clash(path, theirs))
        return theirs

    result = merge((), seen, mine, theirs)
    if clashes:
        raise EditConflict(*clashes)
    return as_written(result)


def differences(before: Form | None, after: Form | None) -> list[FieldChange]:
    def shown(text: str | None) -> str | None:
        return text if text is None or len(text) <= _MAX_SHOWN else f"{text[:_MAX_SHOWN]}…"

    was, now = dict(_leaves(before, "")), dict(_leaves(after, ""))
    return [
        FieldChange(field=path, before=shown(was.get(path)), after=shown(now.get(path)))
        for path in was | now
        if was.get(path) != now.get(path)
    ]


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        yield path, ", ".join(value)
    elif isinstance(value, dict | list):
        for step, each in _steps(value):
            yield from _leaves(each, f"{path}.{step}" if path else str(step))
    elif value is not None:
        yield path, value


def _steps(value: Any) -> Iterator[tuple[str | int, Any]]:
    if isinstance(value, dict | list):
        yield from value.items() if isinstance(value, dict) else enumerate(value)


def read_as_file(data: Any, read: Callable[[YamlFile], T], within: int = 0) -> T:
    """Return what a file's reader makes of the data, or raise InvalidEdit.

    The form lies `within` so many steps of the file's top, which the paths of errors leave out.
    """
    places: list[Place] = [()]

    def walk(value: Any, place: Place) -> None:
        for step, each in _steps(value):
            places.append((*place, step))
            walk(each, places[-1])

    def error(line: int | None, message: str) -> tuple[str, str]:
        place = places[line or 0]
        if named := re.match(r"([a-z_][\w.]*): ", message):
            message, last = message[named.end() :], named[1].rpartition(".")[2]
            place = place if last in place else (*place, last)  # a field that was left blank
        return ".".join(map(str, place[within:])), message

    walk(data, ())
    try:
        return read(YamlFile("", data, {place: n for n, place in enumerate(places)}, "utf-8"))
    except BadFile as bad:
        raise InvalidEdit(*(error(each.line, each.message) for each in bad.problems)) from None
