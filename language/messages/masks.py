"""Taking names, contacts and amounts out of a line."""

import re
from collections.abc import Iterable, Iterator

from language.messages.personal_details import SURNAMES, mask_identifiers
from language.messages.references import read_links
from language.numbers.amounts import is_unitless, read_amounts
from language.numbers.numerals import read_numerals
from language.spans import Span, mask_spans

MASK = re.compile(r"\[(?:name|contact|amount)\]")

_PROVERB = "一分钱一分货"
_DISCOUNT = re.compile(r"\d+(?:\.\d+)? ?[%％折]|[一二三四五六七八九]{1,2}折")


def names_pattern(speakers: Iterable[str]) -> re.Pattern[str] | None:
    """Return a pattern that matches a chat's speakers by their whole names or any part."""
    parts = {part for name in speakers for part in re.findall(r"[^\W\d_]{2,}", name)}
    parts |= {part[1:] for part in parts if len(part) == 3 and part[0] in SURNAMES}
    spellings = sorted({*parts, *map(str.title, parts)}, key=len, reverse=True)
    return re.compile(f"(?<![A-Za-z])(?:{'|'.join(spellings)})(?![A-Za-z])") if parts else None


def mask_private(text: str, names: re.Pattern[str] | None = None) -> str:
    text = _DISCOUNT.sub(
        "[amount]", mask_identifiers(mask_spans(text, read_links(text), "[contact]"))
    )
    text = mask_spans(text, _sums(text), "[amount]")
    text = mask_spans(text, _lone_figures(text), "[amount]")
    return re.sub(r"\[name\](?: \[name\])+", "[name]", names.sub("[name]", text) if names else text)


def mask_person(text: str, mask: str) -> str:
    """Return the text with `mask` for each name, address and contact. Amounts stay."""
    return re.sub(r"\[(?:name|contact)\]", mask, mask_identifiers(text))


def _sums(text: str) -> Iterator[Span]:
    return (a for a in read_amounts(text) if not text.startswith(_PROVERB, a.start))


def _lone_figures(text: str) -> Iterator[Span]:
    """Return the numbers that have no unit, which in a staff message are prices."""
    figures = (each for each in read_numerals(text) if each.in_digits and is_unitless(each))
    return (each for each in figures if each.end - each.start > 1)
