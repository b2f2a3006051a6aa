"""The manual's pages, with their fenced examples and their tables."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PAGES = {path.name: path for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
_FENCED = re.compile(r"^ *```(\w*).*\n((?s:.*?))^ *```$", re.MULTILINE)
_SUFFIXES = {"diff": "py", "dotenv": "env", "python": "py"}


class Example(NamedTuple):
    language: str
    text: str
    file: str | None  # the last of its kind that the paragraph or heading above it names


def text_of(page):
    return PAGES[page].read_text("utf-8")


def examples(page):
    *parts, _ = _FENCED.split(text_of(page))
    return [
        Example(language, text, _file_named(before, language))
        for before, language, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        if language != "mermaid"  # a picture
    ]


def _file_named(before, language):
    suffix = _SUFFIXES.get(language, language)
    paragraph = before.strip().rpartition("\n\n")[2]
    names = re.findall(rf"(?:`|^#+ )([\w/]*\.{suffix})\b", paragraph)
    return names[-1] if names else None


def table(page, heading):
    """The rows of the table whose first column has this heading."""
    rows = re.search(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", text_of(page), re.M)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def assert_shown(shown, printed):
    """`…` stands for any text, and a line of it for any lines."""
    parts = re.split(r"\n?…\n?", shown.strip())
    assert re.search(".*".join(map(re.escape, parts)), printed, re.DOTALL), printed
