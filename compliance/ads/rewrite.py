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
    drop_clause: bool


class Rewriter:
    """Swaps in a lawful word, or cuts a modifier out, or else drops the clause."""

    def __init__(self, grammar: Mapping[str, str]) -> None:
        self._prose = re.compile(grammar["prose"])
        self._pointer = re.compile(f"(?:{grammar['pointer']})$")
        self._link = re.compile(grammar["link"])
        self._lead_in = re.compile(f"(?:{grammar['lead_in']})+$")
        self._looks_back = re.compile(grammar["looks_back"])
        self._looks_ahead = re.compile(grammar["looks_ahead"])
        self._adjective = re.compile(grammar["adjective"])
        self._degree = grammar["degree"]

    def apply(self, text: str, edits: Sequence[Edit]) -> str:
        """`edits` are in order and do not overlap."""
        kept: list[list[str]] = []
        dropped = False
        for clause, separator, own in _clauses(text, edits):
            mended = self._mend(clause, own, alone=clause == text) if own else clause
            mid_sentence = bool(kept) and not _ends_sentence(kept[-1][1])
            if dropped and not mid_sentence:
                mended = self._looks_back.sub("", mended)
            dropped = bool(own) and not mended
            if not dropped:
                kept.append([mended, separator])
            elif mid_sentence and _ends_sentence(separator):
                kept[-1] = [self._looks_ahead.sub("", kept[-1][0]), separator]
        return "".join(clause + separator for clause, separator in kept).strip()

    def _mend(self, clause: str, edits: list[Edit], *, alone: bool) -> str:
        if any(edit.drop_clause for edit in edits):
            return ""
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
                ends_it = before[-1:].isalpha() and not after.strip()
                degree = self._degree if ends_it and self._adjective.fullmatch(edit.swap) else ""
                mended += [degree, edit.swap, after]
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
        # Two characters can be a title, but among other clauses they are a stump: 工艺，原料.
        fewest = 2 if alone or any(edit.swap for edit in edits) else 3
        return left if sum(map(str.isalpha, left)) >= fewest or _AMOUNT.search(left) else ""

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
            own.append(edit._replace(start=edit.start - start, end=edit.end - start))
            taken += 1
        if own and start + own[-1].end > end:
            continue  # the separator is part of a disguise
        yield text[start:end], text[end:resume], own
        start, own = resume, []
