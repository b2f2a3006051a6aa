"""Finds where a wording may name the goods that it covers: "20% off all hoodies", 女装满300减50."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.normal import normal
from shop.model.promotions import Discount, GiftRule, Rule
from shop.promotions.grammar.conditions import is_condition
from shop.promotions.grammar.parser import MAX_WORDING_LENGTH
from shop.promotions.grammar.phrases import without_slogans

_MAX_NAME = 80  # characters
_ALL = r"(?P<all>(?:all|any|every|each)(?: of)? |所有的?|全部|全[场店]|任意)?(?:our |the )?"
_TAIL = r"(?=\W*$|[,(]| (?:with|using|use|up to)\b)"
# What may stand before a name, and after it. With `apart`, the name governs the whole offer.
_FRAMES = [
    (re.compile(before), re.compile(after))
    for before, after in [
        (rf"(?:(?<=off) (?:on )?| on ){_ALL}", rf"(?: only)?{_TAIL}"),
        (
            rf"[,(] ?(?P<apart>仅?限|仅?适用于?|only (?:on |for )?){_ALL}",
            r"(?:可用|使用)?\)?(?=\W*$)",
        ),
        (rf"[,(] ?{_ALL}", r"(?P<apart> only|可用|专享)\)?(?=\W*$)"),
        (rf"^{_ALL}", r"(?P<apart>(?: only)?(?::| [-–—] ) ?|(?<![ -~])类?(?:商品)?,? ?)"),
        (rf"^{_ALL}", r",? (?:(?:are|is) )?(?:now )?|(?<![0-9])(?![ -~])"),
    ]
]


class Split(NamedTuple):
    goods: str
    offer: str  # the rest of the wording
    whole_kind: bool  # as in "all hoodies"
    apart: bool
    leads: bool  # the name comes first, where a slogan might


def splits_of(written: str) -> Iterator[Split]:
    """Yield each way to part a wording into a name and an offer. Most of them name nothing."""
    words = without_slogans(written) if len(written) <= MAX_WORDING_LENGTH else ""
    text = normal(words)
    for before, after in _FRAMES:
        for lead in before.finditer(text):
            quantifier = lead["all"] or ""
            each = " each item" * (lead.start() > 0 and quantifier in ("each ", "every "))
            for end in range(lead.end() + 1, min(len(text), lead.end() + _MAX_NAME) + 1):
                if (close := after.match(text, end)) and not is_condition(text[lead.end() : end]):
                    yield Split(
                        goods=words[lead.end() : end].strip(),
                        offer=words[: lead.start()] + each + words[close.end() :],
                        whole_kind=quantifier not in ("", "each "),
                        apart="apart" in {*before.groupindex, *after.groupindex},
                        leads=lead.start() == 0,
                    )


def has_minimum(rule: Rule) -> bool:
    """Return whether a rule has a threshold, which goods named beside it may or may not govern."""
    if isinstance(rule, Discount):
        least = 1 if rule.measure == "count" else 0
        return bool(rule.formula) or any(tier.from_ > least for tier in rule.tiers)
    return isinstance(rule, GiftRule) and rule.threshold > 0
