"""Finds the headings of pasted text, which has lost its formatting."""

import re

from language.normal import normal

_NUMBERING = re.compile(
    r"\(?(?:\d{1,2}|[一二三四五六七八九十]{1,2})[.、)](?!\d)\s*|第.{1,3}[条章节]\s*"
)
_MARKDOWN = re.compile(r"^(?:#{1,6} |[=-]{3,}\s*$)", re.MULTILINE)
_SENTENCE_END = re.compile(r"[.。!;][\"'”’)]?$")
_MAX_WORDS, _MAX_HAN = 5, 10
_MAX_QUESTION = 100  # characters


def with_headings(text: str, level: int) -> str:
    """Return the text with Markdown's marks on its headings, unless it has some already.

    A heading is a short label or a question, after a finished paragraph and before some text.
    """
    if _MARKDOWN.search(text):
        return text
    lines = [line.strip() for line in text.strip().splitlines()]
    marked = list(lines)
    below = ""  # the next line that is not blank, as marked
    for at in reversed(range(len(lines))):
        above = normal(lines[at - 1]) if at else ""
        begins = not above or _SENTENCE_END.search(above)
        if begins and (name := _label(lines[at])) and _heads(lines[at], below, not at):
            marked[at] = f"{'#' * level} {name}"
        below = marked[at] or below
    return "\n".join(marked)


def _label(line: str) -> str | None:
    """Return the line without its number and brackets, if it could be a heading."""
    numbered = _NUMBERING.match(normal(line))
    name = line[numbered.end() if numbered else 0 :].strip("*【】[] ").rstrip(":：")
    text = normal(name)
    if text.endswith("?"):
        return name if len(text) <= _MAX_QUESTION and not re.search("[.。!] ", text) else None
    short = len(text.split()) <= _MAX_WORDS and len(re.findall("[一-鿿]", text)) <= _MAX_HAN
    return name if short and re.fullmatch(r"[^\W\d](?:[^\W\d]|[ &/'’,、-])*", text) else None


def _heads(line: str, below: str, first: bool) -> bool:
    """Return whether `below` is a section's text, and not more of a list that `line` is in."""
    if below.startswith("#"):
        return first  # a title
    if normal(line).endswith(":"):
        return bool(_SENTENCE_END.search(normal(below))) and below[0].isalnum()
    in_list = _NUMBERING.match(normal(line)) and _is_next(line, below)
    return bool(below) and not (in_list or _label(below))


def _is_next(line: str, below: str) -> bool:
    """Return whether both lines are numbered in one way."""
    return bool(_NUMBERING.match(normal(below))) and line[0].isdigit() == below[0].isdigit()
