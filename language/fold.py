"""Folds text to defeat spacing and symbol tricks, and maps offsets back to the original."""

import re
import unicodedata
from functools import cached_property

from language.normal import normal

BREAK = ","
_NOISE = " "
_CLAUSE_ENDS = frozenset(",。!?;\n\r")
_FILLERS = frozenset("\u115f\u1160丨丶ー")  # letters to Unicode, blanks and strokes to a reader

_FULL_STOP = re.compile(r"\.(?<=[a-z]{3}\.)(?= |$)")
_SIGN = re.compile(r"(\d *%(?!\d)|(?<!\w)#1)|[%#]")
_SPELLED_OUT = re.compile(r",(?:[一-鿿],){2,}")


class _Marks(dict[int, str]):
    """A `str.translate` table from each character to its plain form, a break or noise."""

    def __missing__(self, code: int) -> str:
        kind = unicodedata.category(chr(code))
        if kind in ("Cs", "Cn", "Co"):
            return _NOISE
        char = normal(chr(code))
        if char in _CLAUSE_ENDS:
            char = BREAK
        elif char in _FILLERS or not (char.isalnum() or char in ".%#№"):
            char = _NOISE
        self[code] = char
        return char


_MARKS = _Marks()


class Folded:
    """`text` is half-width, lower-case and simplified, without spaces, symbols or emoji.

    Whatever ends a clause becomes `BREAK`. A percent sign stays after a figure, as does the
    sign of "#1".
    """

    def __init__(self, original: str) -> None:
        marked = _FULL_STOP.sub(BREAK, original.translate(_MARKS)).replace(".", _NOISE)
        if "%" in marked or "#" in marked:
            marked = _SIGN.sub(lambda sign: sign[1] or _NOISE, marked)
        # Commas after single characters, as in 全，网，最，低, end no clause.
        marked = _SPELLED_OUT.sub(lambda run: run[0].replace(BREAK, _NOISE), f",{marked},")[1:-1]
        self._marked = marked
        self.text = marked.replace(_NOISE, "")

    @cached_property
    def _origins(self) -> list[int]:
        return [at for at, char in enumerate(self._marked) if char != _NOISE]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Return where the non-empty `text[start:end]` stands in the original, in code points."""
        return self._origins[start], self._origins[end - 1] + 1

    def splits_word(self, at: int) -> bool:
        """Return whether a cut before `text[at]` falls inside a Latin word or a figure."""
        if not 0 < at < len(self.text):
            return False
        pair = self.text[at - 1 : at + 1]
        alike = pair.isascii() and (pair.isalpha() or pair.isdigit())
        return alike and self._origins[at] - self._origins[at - 1] == 1


def fold(text: str) -> str:
    """Return the folded text alone, without offsets."""
    return Folded(text).text
