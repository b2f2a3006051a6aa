"""Spans of a text, and helpers that blank or mask them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def blank(text: str, spans: Iterable[Span]) -> str:
    """Return the text with spaces in place of each span, so that offsets are kept."""
    for span in spans:
        text = text[: span.start].ljust(span.end) + text[span.end :]
    return text


def mask_spans(text: str, spans: Iterable[Span], mask: str) -> str:
    """Return the text with `mask` in place of each span. Offsets are not kept."""
    for span in sorted(spans, key=lambda span: span.start, reverse=True):
        text = text[: span.start] + mask + text[span.end :]
    return text


def blank_matches(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), text)
