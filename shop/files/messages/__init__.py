"""Translates messages about a shop's files. The readers word them in English, as for gettext.

A catalogue maps each English message to its translation. Its blanks are of five kinds:

- `{a}` to `{f}` are any text, which is copied;
- `{k}` is a name: unless it is quoted, it holds no `: `, which ends a place;
- `{n}` and `{m}` are a figure or an amount, which is copied;
- `{x}` to `{z}` are a further message, which is translated if the catalogue has it;
- `{X}` and `{Y}` are a further message that the catalogue must have.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

_MAX_LENGTH = 2000  # a longer message is nearly all the merchant's own text
_MAX_DEPTH = 8
_BLANK = re.compile(r"\{([a-fknmx-zXY])\}")
_FIGURE = r"[^\s\d;]*\d[^\s;]*?"
_SHAPES = {"n": _FIGURE, "m": _FIGURE, "k": r"""(?:['"].*?['"]|(?:(?!: ).)*?)"""}


class _Translation(NamedTuple):
    clue: str  # its longest run of fixed text
    pattern: re.Pattern[str]
    translation: str


@cache
def _catalogue(language: str, in_form: bool) -> list[_Translation]:
    """Return a language's entries, those with the most fixed text first."""

    def blank(name: str) -> str:
        return f"(?P<{name}>{_SHAPES.get(name, '.*?')})"

    files = {each.stem: each for each in Path(__file__).parent.glob("*.yaml")}
    forms = files.pop("forms")
    messages: dict[str, str] = _read(files[language]) if language in files else {}
    if in_form:
        messages |= {k: v[language] for k, v in _read(forms).items() if language in v}
    entries = []
    for english in sorted(messages, key=lambda each: -len(_BLANK.sub("", each))):
        parts = _BLANK.split(english)
        steps = (blank(part) if at % 2 else re.escape(part) for at, part in enumerate(parts))
        pattern = re.compile("".join(steps), re.DOTALL)
        entries.append(_Translation(max(parts[::2], key=len), pattern, messages[english]))
    return entries


def _read(path: Path) -> Any:
    return yaml.safe_load(path.read_text("utf-8"))


def translated(message: str, language: str, in_form: bool = False) -> str:
    """Return the message in the language, or as it is if the catalogue lacks it.

    With `in_form`, it names the console's fields in place of a file's settings.
    """
    entries = _catalogue(language, in_form) if len(message) <= _MAX_LENGTH else []
    return _translation(message, entries, _MAX_DEPTH) or message


def _translation(message: str, entries: list[_Translation], depth: int) -> str | None:
    for entry in entries if depth else ():
        if entry.clue in message and (found := entry.pattern.fullmatch(message)):
            values = found.groupdict()
            for name in (each for each in values if each in "xyzXY"):
                inner = _translation(values[name], entries, depth - 1)
                if inner is None and name.isupper():
                    break
                values[name] = inner or values[name]
            else:
                parts = _BLANK.split(entry.translation)
                return "".join(values[part] if at % 2 else part for at, part in enumerate(parts))
    return None
