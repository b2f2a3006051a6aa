"""Finds the value that fills a slot, whichever reader offered the text."""

import re
from datetime import date

from agents.service.words import is_blank, is_everyday, stems, tokens
from language.messages.references import read_contacts
from language.normal import normal
from language.numbers.dates import read_dates
from language.spans import Span
from shop.model.request_forms import Slot

MAX_VALUE_LENGTH = 300
STREET = re.compile(
    r"[一-鿿]{2}[省市区县镇乡村][^,。;!?]{0,24}?(?:[路街巷弄村园苑厦楼栋室]|[大街]道|小区|大学|公寓|中心|[0-9]+号)"
    r"|[一-鿿](?:[路街巷弄]|大道|小区|大厦|公寓|花园)[^,。;!?]{0,6}?[0-9]+ ?[号栋幢楼室单]"
    r"|(?<![a-z0-9#-])[0-9]{1,6}[a-z]?,? "
    r"(?:(?!(?:to|at|is|and|for|the|my|it|on|in) )[\w'.-]+ ){1,4}"
    r"(?:st|street|rd|road|ave|avenue|blvd|boulevard|ln|lane|dr|drive|way|ct|court|pl|place|terrace"
    r"|crescent|close|sq|square|circle|cir|pkwy|parkway|hwy|highway|trail|row|loop|plaza)(?![a-z])"
    r"|(?<![a-z0-9#-])[0-9]{1,6} (?!to |at |is |and |for )[a-z]"
    r"(?:(?! to | address)[^.!?]){3,60}?[a-z]{2},? [0-9]{5}(?![0-9])"
    r"|p\.? ?o\.? box [0-9]+"
)
_POSTAL = re.compile(r"(?=.*[0-9])(?=(?:.*\b[^\W\d]{2,}\b){3}).*,|[一-鿿]{4}.*[0-9]+ ?[号栋幢楼室]")
PHONE = re.compile(r"(?<![a-z0-9#-])\+?\(?[0-9](?:[ ().-]{0,2}[0-9]){6,14}(?![a-z0-9-])")
_NOT = re.compile(
    r"(?P<new>[0-9]+)[^0-9]{0,4}(?:not|不是)[^0-9]{0,6}(?P<old>[0-9]+)"
    r"|(?:not|不是)[^0-9]{0,6}(?P<first>[0-9]+)[^0-9]{1,10}(?P<later>[0-9]+)"
)
_OF_A_PHONE = re.compile(
    "电话|手机号?|号码|[打写填]?错|改成?|应该|phone|number|mobile|wrong|should|sorry"
)


def value_for(slot: Slot, text: str, today: date) -> str:
    """Return what in the text fills the slot, or "" if nothing does."""
    text = " ".join(text.split())[:MAX_VALUE_LENGTH]
    plain = normal(text)
    if slot.choices:
        chosen = [each for each in slot.choices if phrase_in(plain, each)]
        longest = max(chosen, key=len, default="")
        return longest if all(phrase_in(normal(longest), each) for each in chosen) else ""
    match slot.kind:
        case "address":
            return text if STREET.search(plain) or _POSTAL.search(plain) else ""
        case "email" | "phone" | "contact":
            kinds = ("email", "phone") if slot.kind == "contact" else (slot.kind,)
            return next(filter(None, (_contact(text, kind) for kind in kinds)), "")
        case "date":
            return text if read_dates(text, today) else ""
    return "" if is_blank(plain) else text


def with_correction(address: str, text: str) -> str:
    """Return an address with a new phone number, or "14, not 4", put in; or "" for other news."""
    if swap := _NOT.search(normal(text)):
        new, old = swap["new"] or swap["later"], swap["old"] or swap["first"]
        mended, places = re.subn(rf"(?<![0-9]){old}(?![0-9])", new, address)
        return mended if places == 1 else ""
    was, now = _contact(address, "phone"), _contact(text, "phone")
    rest = _OF_A_PHONE.sub("", normal(text.replace(now, "")))
    return address.replace(was, now) if was and now and is_everyday(rest) else ""


def phrase_in(plain: str, phrase: str) -> Span | None:
    """Return where the text holds the phrase's words in a row, singular or plural."""
    wanted, words, keys = stems(normal(phrase)), tokens(plain), stems(plain)
    starts = (at for at in range(len(keys)) if wanted and keys[at : at + len(wanted)] == wanted)
    return next((Span(words[at].start(), words[at + len(wanted) - 1].end()) for at in starts), None)


def _contact(text: str, kind: str) -> str:
    known = next((each.value for each in read_contacts(text) if each.kind == kind), "")
    loose = PHONE.search(normal(text)) if kind == "phone" else None
    return known or (text[slice(*loose.span())] if loose else "")
