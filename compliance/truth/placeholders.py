"""Checks that each placeholder is known, unaltered and labelled as what it stands for."""

import re

from compliance.truth.classified_text import ClassifiedText, Clause, Word, fault
from compliance.truth.facts import Facts, Fault
from compliance.truth.form import PLACEHOLDER
from compliance.truth.vocabulary import MARKS
from language.normal import normal

_SUMS = ("total", "saving", "list_price", "amount")
_ROLES = ("total", "saving", "list_price", "other")
_SUM = f"[{''.join(MARKS[meaning] for meaning in _SUMS)}]"
_NUMERAL = "0-9零二两三四五六七八九十百千万"
_ALTERED = re.compile(
    rf"""(?:[{_NUMERAL}$¥€£+×÷±≈负][ ]?|(?<![\w ])[-−–]|(?<=[ 一-鿿])[-−–]|(?<!\w)~
        |[0-9]\.|[a-z]){_SUM}
    | {_SUM}[ ]*(?:[0-9%‰+×÷/$¥€£]|[.,][0-9]|[x-][ ]?[0-9]|[-−–~]?[ ]*{_SUM}|[kw]\b
        |(?![十百]分|百搭|千万[别不]|四季|两用|十足)[{_NUMERAL}])
    """,
    re.VERBOSE,
)
# A product's name where a sum belongs: 只要付{product}就行.
_TEXT_AS_SUM = re.compile(
    r"(?:付|省了|减|价格?是|到手价|\b(?:pay|costs?|save|comes to)(?: just| only)?) *"
    rf"{MARKS['text']}(?! *的)"
)
_BRACE = re.compile("[{}]")


def mark_placeholders(draft: str, facts: Facts) -> tuple[str, list[Fault]]:
    """Return the draft with each placeholder turned into the mark of its meaning, at the same
    length.
    """
    faults = []
    missing = set(facts.required)
    for found in PLACEHOLDER.finditer(draft):
        missing.discard(found[1])
        if mark := MARKS.get(facts.placeholders.get(found[1], "")):
            draft = draft[: found.start()] + mark.ljust(len(found[0])) + draft[found.end() :]
    plain = normal(draft)
    for misuse in (_BRACE, _ALTERED, _TEXT_AS_SUM):
        faults += [Fault(*found.span(), "placeholder") for found in misuse.finditer(plain)]
    if missing:
        faults.append(Fault(0, len(draft), "placeholder"))
    return draft, faults


def role_faults(reading: ClassifiedText) -> list[Fault]:
    faults = []
    for clause in reading.clauses:
        sums = sorted((word, meaning) for meaning in _SUMS for word in clause.get(meaning, ()))
        since = 0
        for word, meaning in sums:
            before = _role_before(clause, since, word)
            after, since = _role_after(reading, clause, word)
            if _is_blurred(reading, clause, word) or not _fits(meaning, before, after):
                faults.append(fault([word], "placeholder"))
    return faults


def _fits(meaning: str, before: str | None, after: str | None) -> bool:
    """Return whether an amount's labels match its meaning. An unlabelled one reads as the total."""
    if meaning == "amount":
        return True
    if meaning == "total":
        return {before, after} <= {"total", None}
    return (after or before) == meaning and before != "other"


def _role_before(clause: Clause, since: int, word: Word) -> str | None:
    """Return the role of the nearest label before an amount, preferring the longer on a tie."""
    names = [
        (name.end, -name.start, role)
        for role in _ROLES
        for name in clause.get(f"{role}_before", ())
        if name.start >= since and name.end <= word.start
    ]
    return max(names)[2] if names else None


def _role_after(reading: ClassifiedText, clause: Clause, word: Word) -> tuple[str | None, int]:
    names = [
        (name.end, role)
        for role in _ROLES
        for name in clause.get(f"{role}_after", ())
        if reading.touch(word.end, name.start)
    ]
    end, role = max(names) if names else (word.end, None)
    return role, end


def _is_blurred(reading: ClassifiedText, clause: Clause, word: Word) -> bool:
    """Return whether an adjacent word changes the amount, as "under" or "half of" does."""
    return any(
        reading.touch(blur.end, word.start) for blur in clause.get("blur_before", ())
    ) or any(reading.touch(word.end, blur.start) for blur in clause.get("blur_after", ()))
