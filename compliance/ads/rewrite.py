"""Taking risky phrases out of a text so that what is left still reads well."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from language.normal import normal

# A clause ends at punctuation, or at a space beside Chinese; never inside a figure.
_SEPARATOR = re.compile(
    r"(?:[。!?;、|\n\r]|,(?!\d{3})|(?<!\d),|\.(?=\s|$))[\s。!?;,.]*"
    r"|(?<=[一-鿿】])[ \t]+(?=[一-鿿【])"
)
_AMOUNT = re.compile(r"[¥$€£] ?\d+(?:[,.]\d+)*|(?<!\d)(?<!\d[,.])\d+(?:[,.]\d+)* ?[元块折]")
_EMPTY_BRACKETS = re.compile(r"[【\[(（「《“]\s*[】\])）」》”]")


class Edit(NamedTuple):
    start: int
    end: int
    swap: str | None


class Rewriter:
    """Swaps in a lawful word, or cuts a modifier out, or else drops the clause."""

    def __init__(self, grammar: Mapping[str, str]) -> None:
        self._prose = re.compile(grammar["prose"])
        self._pointer = re.compile(f"(?:{grammar['pointer']})$")
        self._link = re.compile(grammar["link"])
        self._lead_in = re.compile(f"(?:{grammar['lead_in']})+$")

    def apply(self, text: str, edits: Sequence[Edit]) -> str:
        """`edits` are in order and do not overlap."""
        kept: list[list[str]] = []
        for clause, separator, own in _clauses(text, edits):
            mended = self._mend(clause, own) if own else clause
            if mended or not own:
                kept.append([mended, separator])
            elif kept and _ends_sentence(separator) and not _ends_sentence(kept[-1][1]):
                kept[-1][1] = separator
        return "".join(clause + separator for clause, separator in kept).strip()

    def _mend(self, clause: str, edits: list[Edit]) -> str:
        plain = normal(clause)
        starts = [0, *(edit.end for edit in edits)]
        ends = [*(edit.start for edit in edits), len(clause)]
        between = [plain[start:end] for start, end in zip(starts, ends, strict=True)]
        # A title has no grammar to break, and a clause that holds an amount has to stay.
        stays = _AMOUNT.search(plain) or not self._prose.search(" ".join(between))
        mended = [clause[: ends[0]]]
        for at, edit in enumerate(edits):
            before, after = between[at], clause[edit.end : ends[at + 1]]
            if edit.swap is not None:
                mended += [edit.swap, after]
                continue
            link = self._link.match(between[at + 1])
            if not (stays or self._modifies(before, between[at + 1])):
                return ""
            if not link and (lead_in := self._lead_in.search(mended[-1][-8:])):
                mended[-1] = mended[-1].removesuffix(lead_in[0])
            after = after[link.end() if link else 0 :]
            mended += _AMOUNT.findall(plain[edit.start : edit.end])
            mended.append(after.lstrip(" ") if before[-1:] in ("", " ") else after)
        left = _EMPTY_BRACKETS.sub("", "".join(mended)).strip()
        return left if sum(char.isalpha() for char in left) > 1 or _AMOUNT.search(left) else ""

    def _modifies(self, before: str, after: str) -> bool:
        """Whether a phrase between these two only describes the noun that follows it."""
        noun = self._link.sub("", after, count=1).strip()[:2]
        return (
            len(noun) == 2
            and not self._prose.search(noun)
            and bool(self._pointer.search(before[-12:]))
        )


def _ends_sentence(separator: str) -> bool:
    return not separator or any(mark in separator for mark in "。！？!?.\n")


def _clauses(text: str, edits: Sequence[Edit]) -> Iterator[tuple[str, str, list[Edit]]]:
    """Each clause, the separator after it, and its edits counted from its own start."""
    cuts = [found.span() for found in _SEPARATOR.finditer(normal(text))]
    start = taken = 0
    own: list[Edit] = []
    for end, resume in [*cuts, (len(text), len(text))]:
        while taken < len(edits) and edits[taken].start < resume:
            edit = edits[taken]
            own.append(Edit(edit.start - start, edit.end - start, edit.swap))
            taken += 1
        if own and start + own[-1].end > end:
            continue  # the separator is part of a disguise
        yield text[start:end], text[end:resume], own
        start, own = resume, []
