"""Places in a text. Words that have been read are blanked, not cut, so that offsets still hold."""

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
    for span in spans:
        text = text[: span.start].ljust(span.end) + text[span.end :]
    return text


def mask_spans(text: str, spans: Iterable[Span], mask: str) -> str:
    """With `mask` in place of each. Unlike `blank`, it moves the offsets."""
    for span in sorted(spans, key=lambda span: span.start, reverse=True):
        text = text[: span.start] + mask + text[span.end :]
    return text


def blank_matches(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), text)
