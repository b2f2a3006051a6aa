"""The training examples: `examples/<language>/<intent>.<topic>.txt`, one message a line."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

EXAMPLES = Path(__file__).with_name("examples")
_LINE = re.compile(r"(?:\[(angry|anxious)\] )?(.+)")


@dataclass(frozen=True)
class Example:
    text: str
    topic: str  # with its intent, as in "price.total"
    emotion: str


def read_examples(folder: Path = EXAMPLES) -> list[Example]:
    """A line is calm unless it starts with `[angry]` or `[anxious]`."""
    return [
        Example(line[2], path.stem, line[1] or "calm")
        for path in sorted(folder.glob("*/*.txt"))
        for line in _LINE.finditer(path.read_text(encoding="utf-8-sig"))
    ]


def digest(examples: list[Example]) -> str:
    """Stored with the weights, to tell when they are older than the examples."""
    return hashlib.sha256(repr(examples).encode()).hexdigest()
