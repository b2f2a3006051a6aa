"""What a carrier said, reduced to a closed set of verdicts. Its words never act as instructions."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from claims.wording import words
from language.numbers.amounts import read_amounts
from language.numbers.dates import read_dates
from language.numbers.money import to_minor

LONGEST = 2000  # characters that are read and kept
TICKET = re.compile(r"(?=.*\d)[A-Za-z0-9-]{4,40}")


class CarrierReply(NamedTuple):
    verdict: str  # a key of `verdicts` in words.yaml, or "unavailable"
    words: str = ""
    ticket: str | None = None
    amount: int | None = None
    pay_by: date | None = None


def verdict_of(text: str) -> str:
    cues = words()
    clauses = re.split(r"[,.;!，。；！\n]", text)
    sure = "\n".join(each for each in clauses if not re.search(cues["doubting"], each, re.I))
    for name, cue in cues["verdicts"].items():
        if re.search(cue, sure if name == "agreed" else text, re.I):
            return str(name)
    return "stalled"


def read_reply(text: str, currency: str, today: date) -> CarrierReply:
    """Parse a carrier's text, taking the least of its amounts and the last of its dates."""
    text = text[:LONGEST]
    named = re.search(words()["ticket"], text, re.I)
    ticket = named[1] if named and TICKET.fullmatch(named[1]) else None
    rest = text.replace(ticket, " ") if ticket else text
    amounts = []
    for each in read_amounts(rest):
        with suppress(ValueError):  # a figure finer than the currency is a rate, not a sum
            amounts += [to_minor(each.value, currency)] if each.currency else []
    days = [each.last for each in read_dates(rest, today)]
    return CarrierReply(
        verdict_of(text), text, ticket, min(amounts, default=None), max(days, default=None)
    )
