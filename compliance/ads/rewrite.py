"""Removes risky phrases from a text, in whole words, leaving it grammatical."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from compliance.ads.words import tagged, widened
from language.normal import normal

# A clause ends at punctuation, or at a space beside Chinese; never inside a figure.
_SEPARATOR = re.compile(
    r"(?:[。!?;、|\n\r]|,(?!\d{3})|(?<!\d),|\.(?=\s|$))[\s。!?;,.]*"
    r"|(?<=[一-鿿】])[ \t]+(?=[一-鿿【])"
)
_SIGNED = r"[¥$€£] ?\d+(?:[,.]\d+)*"
_AMOUNT = re.compile(rf"{_SIGNED}|(?<!\d)(?<!\d[,.])\d+(?:[,.]\d+)* ?[元块折]")
_EMPTY_BRACKETS = re.compile(r"[【\[(（「《“]\s*[】\])）」》”]")
_NOUNS = ("n", "vn", "an", "eng", "x", "j")  # prefixes of jieba's tags; x is an unknown word
_FUNCTION_WORDS = ("p", "c", "u", "f")  # prepositions, conjunctions, particles and localisers


class TextEdit(NamedTuple):
    start: int
    end: int
    swap: str | None = None
    drop_clause: bool = False  # amounts included
    whole_clause: bool = False  # nothing of the clause may stay but its price
    leftovers: Set[str] = frozenset()  # concepts that would keep the claim standing


class Rewrite(NamedTuple):
    text: str
    omitted: list[str]  # dropped clauses without which the text says something else


class Rewriter:
    """Swaps in a lawful word, or cuts a modifier out, or else drops the clause."""

    def __init__(self, grammar: Mapping[str, str], concepts_in: Callable[[str], Set[str]]) -> None:
        self._concepts_in = concepts_in
        self._prose = re.compile(grammar["prose"])
        self._pointer = re.compile(f"(?:{grammar['pointer']})$")
        self._link = re.compile(grammar["link"])
        self._lead_in = re.compile(f"(?:{grammar['lead_in']})+$")
        self._looks_back = re.compile(grammar["looks_back"])
        self._looks_ahead = re.compile(grammar["looks_ahead"])
        self._adjective = re.compile(grammar["adjective"])
        self._degree = grammar["degree"]
        self._noun = re.compile(grammar["noun"])
        goods = grammar["goods"].replace(" ", "")
        self._goods = re.compile(f"(?!.*(?:{grammar['not_goods']})$).*(?:{goods})")
        self._governs = re.compile(grammar["governs"])
        self._bound = re.compile(grammar["bound"])
        label = grammar["price_label"]
        self._price = re.compile(f"(?:{label}):? ?(?:{_AMOUNT.pattern})|{_SIGNED}")
        self._qualifies = re.compile(grammar["qualifies"])
        self._depends = re.compile(grammar["depends"])
        self._assent = re.compile(grammar["assent"])

    def apply(self, text: str, edits: Sequence[TextEdit]) -> Rewrite:
        """Return the text with the edits made. They must be in order, and must not overlap."""
        kept: list[list[str]] = []
        omitted: list[str] = []
        dropped = ""
        for clause, separator, own in _clauses(text, _in_whole_words(text, edits)):
            edited = self._edit_clause(clause, own) if own else clause
            mid_sentence = bool(kept) and not _ends_sentence(kept[-1][1])
            if dropped and self._depends.match(normal(clause)):
                omitted.append(dropped)
            if dropped and not mid_sentence:
                edited = _without(self._looks_back, edited)
            dropped = ""
            if own and not edited:
                dropped = clause
                if self._matters(clause, own, kept[-1][0] if kept else ""):
                    omitted.append(clause)
                edited = self._price_in(clause, own)
            if edited or not own:
                kept.append([edited, separator])
            elif mid_sentence and _ends_sentence(separator):
                kept[-1] = [_without(self._looks_ahead, kept[-1][0]), separator]
        return Rewrite("".join(clause + separator for clause, separator in kept).strip(), omitted)

    def _edit_clause(self, clause: str, edits: list[TextEdit]) -> str:
        """Return the clause without its risky phrases, or "" if it has to go."""
        if any(edit.drop_clause or edit.whole_clause for edit in edits):
            return ""
        between = _between(normal(clause), edits)
        priced = bool(_AMOUNT.search(normal(clause)))
        # A title has no grammar to break, and a clause that holds an amount has to stay.
        stays = priced or not self._prose.search(" ".join(between))
        edited, cuts = [clause[: edits[0].start]], []
        for at, edit in enumerate(edits):
            before, following = between[at], between[at + 1]
            after = clause[edit.end : edit.end + len(following)]
            if edit.swap is not None and not (following and self._noun.fullmatch(edit.swap)):
                ends_it = before[-1:].isalpha() and not after.strip()
                degree = self._degree if ends_it and self._adjective.fullmatch(edit.swap) else ""
                edited += [degree, edit.swap, after]
                continue
            link = self._link.match(following)
            if link and _is_whole(clause, edit.end, edit.end + link.end()):
                after = after[link.end() :]
            else:
                edited[-1] = _without(self._lead_in, edited[-1])
            last = edit is edits[-1]
            if not (stays or self._modifies(before, following)) or (
                not priced and self._dangles(edited[-1], after, last=last)
            ):
                return ""
            cuts.append(edit)
            edited += _AMOUNT.findall(normal(clause[edit.start : edit.end]))
            edited.append(after.lstrip(" ") if before[-1:] in ("", " ") else after)
        left = _EMPTY_BRACKETS.sub("", "".join(edited)).strip()
        if not cuts:
            return left
        stands = any(not cut.leftovers.isdisjoint(self._concepts_in(left)) for cut in cuts)
        return left if not stands and (priced or self._names_goods(left)) else ""

    def _dangles(self, before: str, after: str, *, last: bool) -> bool:
        """Return whether the words on either side of a cut belonged to what was cut."""
        behind = tagged(before[-12:])[-1:] if before[-1:].isalpha() else []
        ahead = tagged(after[:12])[:1] if after[:1].isalpha() else []
        if last and not after.strip():
            return any(not tag.startswith(_NOUNS) for _, tag in behind)
        if not self._pointer.search(normal(before[-12:])) and any(
            tag.startswith(_FUNCTION_WORDS) or self._governs.fullmatch(word) for word, tag in behind
        ):
            return True
        return any(
            tag.startswith(_FUNCTION_WORDS) or self._bound.fullmatch(word) for word, tag in ahead
        )

    def _names_goods(self, text: str) -> bool:
        """Return whether the text still names a product, and so is more than a fragment."""
        return sum(map(str.isalpha, text)) > 1 and any(
            tag == "eng" or (tag != "v" and self._goods.fullmatch(word))
            for word, tag in tagged(text)
        )

    def _modifies(self, before: str, after: str) -> bool:
        """Return whether a phrase between these two only describes the noun that follows it."""
        noun = self._link.sub("", after, count=1).strip()[:2]
        return (
            len(noun) == 2
            and not self._prose.search(noun)
            and bool(self._pointer.search(before[-12:]))
        )

    def _price_in(self, clause: str, edits: list[TextEdit]) -> str:
        """Return what stays of a dropped clause: any price, with the word that names it."""
        if any(edit.drop_clause for edit in edits):
            return ""
        prices = []
        for price in self._price.finditer(normal(clause)):
            start, end = price.span()
            if price[0][0].isalpha():
                start, _ = widened(clause, start, end)
            prices.append(clause[start:end])
        return " ".join(prices)

    def _matters(self, clause: str, edits: list[TextEdit], previous: str) -> bool:
        """Return whether the clause held a condition, or was what a bare "yes" referred to."""
        if self._assent.fullmatch(normal(previous).strip()):
            return True
        if any(edit.drop_clause for edit in edits):
            return False
        plain = normal(clause)
        rest = plain if any(e.whole_clause for e in edits) else ",".join(_between(plain, edits))
        return bool(self._qualifies.search(self._price.sub(",", rest)))


def _is_whole(text: str, start: int, end: int) -> bool:
    return widened(text, start, end) == (start, end)


def _without(pattern: re.Pattern[str], text: str) -> str:
    """Return the text without the pattern's matches, save those that are part of a word."""

    def cut(found: re.Match[str]) -> str:
        start = found.end() - len(found[0].lstrip())
        return "" if _is_whole(text, start, found.end()) else found[0]

    return pattern.sub(cut, text)


def _between(clause: str, edits: Sequence[TextEdit]) -> list[str]:
    starts = [0, *(edit.end for edit in edits)]
    ends = [*(edit.start for edit in edits), len(clause)]
    return [clause[start:end] for start, end in zip(starts, ends, strict=True)]


def _in_whole_words(text: str, edits: Sequence[TextEdit]) -> list[TextEdit]:
    """Widen each edit to whole words, and join any that then overlap. Neither keeps its swap."""
    whole: list[TextEdit] = []
    for edit in edits:
        start, end = widened(text, edit.start, edit.end)
        if (start, end) != (edit.start, edit.end):
            edit = edit._replace(start=start, end=end, swap=None)
        while whole and edit.start < whole[-1].end:
            last = whole.pop()
            edit = TextEdit(
                min(last.start, edit.start),
                max(last.end, edit.end),
                drop_clause=last.drop_clause or edit.drop_clause,
                whole_clause=last.whole_clause or edit.whole_clause,
                leftovers=last.leftovers | edit.leftovers,
            )
        whole.append(edit)
    return whole


def _ends_sentence(separator: str) -> bool:
    return not separator or any(mark in separator for mark in "。！？!?.\n")


def _clauses(text: str, edits: Sequence[TextEdit]) -> Iterator[tuple[str, str, list[TextEdit]]]:
    """Yield each clause, the separator after it, and its edits counted from its own start."""
    cuts = [found.span() for found in _SEPARATOR.finditer(normal(text))]
    start = taken = 0
    own: list[TextEdit] = []
    for end, resume in [*cuts, (len(text), len(text))]:
        while taken < len(edits) and edits[taken].start < resume:
            edit = edits[taken]
            own.append(edit._replace(start=edit.start - start, end=edit.end - start))
            taken += 1
        if own and start + own[-1].end > end:
            continue  # the separator is part of a disguise
        yield text[start:end], text[end:resume], own
        start, own = resume, []
