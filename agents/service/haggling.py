"""The messages that are bargaining, or the end of it, whatever they sound like by themselves."""

import re
from collections.abc import Iterable

from agents.service.classifier import Label, Reading
from agents.service.clues import Clues
from agents.service.words import says
from language.measures import read_body
from language.offers import read_offer
from language.terms import NO_TERMS, read_terms

_BID, _BUY = ("bargain", "less"), ("purchase", "buy")
_OFFERS = tuple(f"bargain.{name}" for name in ("opening", "counter", "gift", "held", "no_gift"))
_MAY_HOLD_A_BID = ("total", "buy", "okay", "yes", "time")
_PROPOSAL = re.compile(
    r"[0-9一二两三四五六七八九十百千元块钱] ?(?:成交|卖|不?包邮(?:卖|行|可以))[吗么不?]"
    r"|(?<!much)(?<!price)(?<!total) for [$€£¥]?[0-9][0-9.,]*\?"
    r"|(?:take|buy) (?:it|them) for [$€£¥]?[0-9]"
)


def haggled(
    clues: Clues, reading: Reading, said: tuple[str, ...], ever_said: Iterable[str]
) -> Label | None:
    """`said` holds the last reply's templates, and `ever_said` the whole conversation's."""
    if reading.intent == "bargain" and not reading.sure and _bargains(said):
        return reading.intent, reading.topic
    if reading.topic == "outside" and _bargains(said) and read_terms(clues.text) != NO_TERMS:
        return _BID  # credit, asked for in the middle of a bargain, is one of its terms
    if reading.intent in ("bargain", "human") or clues.codes:
        return None
    if _PROPOSAL.search(clues.plain) and _bids(clues):
        return _BID
    if clues.mentions:
        return None
    if _bargains(said):
        return _reply(clues, reading, to_offer=any(key.startswith(_OFFERS) for key in said))
    unclear = reading.intent == "unknown" or not reading.sure
    return _BID if unclear and _bargains(ever_said) and _bids(clues) else None


def _reply(clues: Clues, reading: Reading, *, to_offer: bool) -> Label | None:
    may_bid = reading.topic in _MAY_HOLD_A_BID or not reading.sure
    if read_terms(clues.text) != NO_TERMS or (may_bid and _bids(clues)):
        return _BID
    if not (to_offer and reading.sure) or clues.quantities:
        return None
    if reading.topic == "no" and not says("never_mind", clues.plain):
        return _BID
    return _BUY if reading.topic in ("yes", "okay") else None


def _bargains(keys: Iterable[str]) -> bool:
    return any(key.startswith("bargain.") for key in keys)


def _bids(clues: Clues) -> bool:
    return read_offer(clues.text) is not None and not read_body(clues.text)
