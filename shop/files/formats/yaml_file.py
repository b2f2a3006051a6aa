"""A YAML reader that keeps scalars as strings, and gives each error its line."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, overload
from unicodedata import normalize

import yaml
from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from shop.files.formats.text import MAX_DOCUMENT_BYTES, read_text
from shop.files.problems import BadFile, Problem

T = TypeVar("T")
Place = tuple[str | int, ...]

MAX_VALUES = 500_000  # counted with aliases expanded
MAX_DEPTH = 30
_NO_CHARACTER = "a \\u or \\U escape names no character; type the character itself"
_NOTHING = ("", "~", "null")
_COMMON_TYPOS = {
    r" *[\t\u3000\xa0]": "indent with ordinary spaces, not tabs or wide spaces",
    r"[ -]*[a-z_]+：": "write the colon as : and not as ：, with a space after it",
    r"[ -]*[a-z_]+:[^ /]": "put an ordinary space after the colon",
}
_PLAIN_MESSAGES = {
    "missing": "this is required",
    "extra_forbidden": "there is no such setting; check its spelling and indentation",
    "model_type": "expected `name: value` lines, with a space after each colon",
    "dict_type": "expected `name: value` lines, with a space after each colon",
    "tuple_type": "expected a list, such as [a, b]",
    "list_type": "expected a list, such as [a, b]",
    "int_parsing": "expected one whole number, with no unit",
    "bool_parsing": "expected yes or no",
    "string_type": "expected text; put it in quotes if it holds a colon or starts with { or [",
}


@dataclass(frozen=True)
class YamlFile:
    """Every scalar of `data` is a string, and a setting left blank is absent."""

    file: str
    data: Any
    lines: dict[Place, int]
    encoding: str

    @overload
    def parse(self, shape: type[T], context: Any = None) -> T: ...
    @overload
    def parse(self, shape: Any, context: Any = None) -> Any: ...
    def parse(self, shape: Any, context: Any = None) -> Any:
        try:
            return TypeAdapter(shape).validate_python(self.data, context=context)
        except ValidationError as invalid:
            raise BadFile(*map(self._to_problem, invalid.errors())) from None

    def problem(self, path: Place, message: str) -> Problem:
        return Problem(self.file, self.lines.get(self._written(path)), message)

    def _written(self, path: Place) -> Place:
        """Return the steps of `path` that are in the file, without pydantic's union labels."""
        place: Place = ()
        for step in path:
            if (*place, step) in self.lines:
                place = (*place, step)
        return place

    def _to_problem(self, error: ErrorDetails) -> Problem:
        steps = error["loc"]
        missing = error["type"] == "missing"
        place = (*self._written(steps[:-1]), steps[-1]) if missing else self._written(steps)
        name = ".".join(step for step in place if isinstance(step, str))
        message = _PLAIN_MESSAGES.get(error["type"], error["msg"].removeprefix("Value error, "))
        return self.problem(place, f"{name}: {message}" if name else message)


class _TooManyValues(Exception):
    def __str__(self) -> str:
        return f"the file holds more than {MAX_VALUES:,} values"


class _Loader(yaml.BaseLoader):
    """Stops at `MAX_VALUES`, as composing a 5 MB list would take over a gigabyte."""

    _values = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        self._values += index is not None  # a key has no index, nor has the root
        if self._values > MAX_VALUES:
            raise _TooManyValues
        return super().compose_node(parent, index)


def read_yaml(path: Path) -> YamlFile:
    text, encoding = read_text(path)
    builder = _Builder(path.name)
    try:
        root = yaml.compose(text, _Loader)
    except _TooManyValues as error:
        raise BadFile.at(path.name, str(error)) from None
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(path.name, text, error) from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise BadFile.at(path.name, "a control character is not allowed here", line) from None
    except (ValueError, OverflowError):
        raise BadFile.at(path.name, _NO_CHARACTER) from None
    except RecursionError:
        raise BadFile.at(path.name, f"values are nested over {MAX_DEPTH} deep") from None
    data = {} if root is None or _is_blank(root) else builder.build(root, ())
    return YamlFile(path.name, data, builder.lines, encoding)


def _syntax_error(file: str, text: str, error: yaml.MarkedYAMLError) -> BadFile:
    """Return a syntax error, with advice if a common typo is on or just above its line."""
    last = error.problem_mark.line + 1 if error.problem_mark else 1
    for number, line in list(enumerate(text.splitlines(), 1))[max(last - 3, 0) : last]:
        for slip, advice in _COMMON_TYPOS.items():
            if re.match(slip, line):
                return BadFile.at(file, f"this is not valid YAML: {advice}", number)
    return BadFile.at(file, f"this is not valid YAML: {error.problem}", last)


def _is_blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style and node.value in _NOTHING


class _Builder:
    def __init__(self, file: str) -> None:
        self._file = file
        self._characters = 0
        self.lines: dict[Place, int] = {}

    def build(self, node: yaml.Node, place: Place) -> Any:
        if len(place) > MAX_DEPTH:
            raise self._refusal(node, f"values are nested over {MAX_DEPTH} deep")
        if len(self.lines) > MAX_VALUES:
            raise self._refusal(node, str(_TooManyValues()))
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if isinstance(node, yaml.SequenceNode):
            items = enumerate(node.value)
            return [self.build(item, self._mark(item, place, at)) for at, item in items]
        return self._text(node)

    def _text(self, node: yaml.Node) -> str:
        self._characters += len(node.value)
        if self._characters > MAX_DOCUMENT_BYTES:
            raise self._refusal(node, f"aliases make this over {MAX_DOCUMENT_BYTES:,} characters")
        try:  # JSON writes an emoji as two escapes, which YAML leaves unjoined
            return normalize("NFC", node.value.encode("utf-16", "surrogatepass").decode("utf-16"))
        except UnicodeError:
            raise self._refusal(node, _NO_CHARACTER) from None

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        values = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self._refusal(key, "put text that starts with { or [ in quotes")
            name = self._text(key)
            if first := self.lines.get((*place, name)):
                raise self._refusal(key, f"{name} is already set on line {first}")
            if node.flow_style and value.value == "" and _is_blank(value):
                advice = "give it one, or put in quotes the text whose comma comes before it"
                raise self._refusal(key, f"{name!r} has no value: {advice}")
            inner = self._mark(key, place, name)
            if not _is_blank(value):
                values[name] = self.build(value, inner)
        return values

    def _mark(self, node: yaml.Node, place: Place, step: str | int) -> Place:
        self.lines[*place, step] = node.start_mark.line + 1
        return (*place, step)

    def _refusal(self, node: yaml.Node, message: str) -> BadFile:
        return BadFile.at(self._file, message, node.start_mark.line + 1)
