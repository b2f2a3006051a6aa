"""Character normalisation that preserves offsets."""

import unicodedata

from opencc import OpenCC


class _Spellings(dict[int, str]):
    """A `str.translate` table that works each character out the first time it is met."""

    def __init__(self) -> None:
        self._simplify = OpenCC("t2s").convert

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if unicodedata.category(char) in ("Cs", "Cn", "Co") or code == 0:
            return char  # OpenCC refuses these, and there are too many to be worth remembering
        plain = self._simplify(unicodedata.normalize("NFKC", char).lower())
        self[code] = plain if len(plain) == 1 else char
        return self[code]


_SPELLINGS = _Spellings()


def normal(text: str) -> str:
    """Return half-width, lower-case, simplified text of the same length."""
    return text.translate(_SPELLINGS)
