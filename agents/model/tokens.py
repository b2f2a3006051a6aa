"""Estimating a text's tokens without any one model's tokenizer."""

import re

_PIECE = re.compile(r"[A-Za-z]{1,6}|[0-9]{1,2}|[!-/:-@\[-`{-~]{1,3}|[\u00c0-\u06ff]{1,2}|\S")


def estimate_tokens(text: str) -> int:
    """Count one for a short word, two digits, a run of punctuation or a Chinese character."""
    return len(_PIECE.findall(text))
