"""Translates messages about a shop's files. The readers word them in English, as for gettext.

A catalogue maps each English message to its translation. `{name}` stands for a value, which is
copied, and `{cause}` or `{cause2}` for a further message, which is translated too.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

_MAX_LENGTH = 2000  # a longer message is nearly all the merchant's own text
_BLANK = re.compile(r"\{([a-z]|cause\d?)\}")


class _Entry(NamedTuple):
    clue: str  # its longest run of fixed text
    pattern: re.Pattern[str]
    translation: str


@cache
def _catalogue(language: str) -> list[_Entry]:
    """Return a language's entries, those with the most fixed text first."""
    path = Path(__file__).with_name(f"{language}.yaml") if language.isalpha() else None
    messages = yaml.safe_load(path.read_text("utf-8")) if path and path.exists() else {}
    entries = []
    for english in sorted(messages, key=lambda each: -len(_BLANK.sub("", each))):
        parts = _BLANK.split(english)
        steps = (f"(?P<{p}>.*?)" if at % 2 else re.escape(p) for at, p in enumerate(parts))
        pattern = re.compile("".join(steps), re.DOTALL)
        entries.append(_Entry(max(parts[::2], key=len), pattern, messages[english]))
    return entries


def translated(message: str, language: str) -> str:
    """Return the message in the language, or as it is if the catalogue lacks it."""
    entries = _catalogue(language)
    if not entries or len(message) > _MAX_LENGTH:
        return message
    for entry in entries:
        if entry.clue in message and (found := entry.pattern.fullmatch(message)):
            values = {
                name: translated(text, language) if name.startswith("cause") else text
                for name, text in found.groupdict().items()
            }
            parts = _BLANK.split(entry.translation)
            return "".join(values[part] if at % 2 else part for at, part in enumerate(parts))
    return message
