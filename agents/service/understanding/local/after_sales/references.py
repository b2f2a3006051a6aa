"""Finds a message's new address, order numbers and contact, none of which is read as words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from agents.service.after_sales.questions import CONTACT, ORDER
from agents.service.after_sales.slots import PHONE, STREET
from agents.service.understanding.local.after_sales.cues import BEFORE, CUES, KINDS, precedes
from agents.service.understanding.local.entities.extraction import Entities
from agents.service.understanding.state import ReadingContext
from language.messages.references import Reference, read_contacts, read_links, read_order_numbers
from language.normal import normal
from language.spans import Span, blank
from shop.orders import Order
from shop.orders.lookup import bare_number

MASK = "\0"  # stands for each character of a reference
CODE = re.compile(
    r"(?<![a-z0-9.@_/:-])#?(?=[a-z0-9一-鿿_/-]{0,24}[0-9])"
    r"[a-z0-9]+(?:[-_/](?:[a-z0-9]+|[一-鿿]{1,8}(?=[-_])))*(?![a-z0-9@]|[.:][0-9])"
)
_MEASURE = re.compile(
    r"[0-9]+(?:st|nd|rd|th|[ap]m|[kmc]?[glm]|ml|qt|oz|in|lbs?|w|p)|(?:20[0-9]{2}[-/])?[0-9]{1,2}[-/][0-9]{1,2}"
)
_UNIT = re.compile(r" ?(?:[元块件个台年月日点室克米]|(?:dollars|bucks|units|pieces|inch|days)\b)")
_THAT = re.compile(r" ?(?:[那这]一?[单个笔]|结尾|one\b)")
_SENTENCE_END = re.compile(r"[。!?;\n]|(?<![a-z]{4})(?<=[0-9])\. |(?<=[a-z]{5})\. |\.$")
_CLAUSE_END = re.compile(r"[,。!?;\n]|\. | - ")
_LABEL = re.compile(r"[^0-9]*:")  # what introduces an address, up to a colon
_AFTER_ADDRESS = re.compile(
    r"谢谢|麻烦|另外|顺便|还有|可以[吗么]|行[吗么不]|[吧吗]|订单|单号|邮箱"
    r"|\b(?:instead|please|pls|thanks|thank you|thx|and (?:also|the|can|i|my)|also|not"
    r"|(?:for |on )?order|(?:my )?e-?mail)\b"
)
_MIN_LENGTH = 4
_PHONE_DIGITS = range(10, 12)


@dataclass(frozen=True, slots=True)
class References:
    masked: str  # the normalised message, with `MASK` for each of these
    address: Reference | None
    numbers: list[Reference]  # an own order's label, or else as it was written
    contact: str


def find_references(
    entities: Entities, context: ReadingContext, awaited: str, *, dictated: bool
) -> References:
    """`awaited` is the slot that was asked for. In `dictated` text, a bare figure is no order."""
    text, plain = entities.text, entities.plain
    own = list(_own_numbers(plain, context.orders, asked=awaited == ORDER))
    address = _address(text, plain, own)
    spans: list[Span] = [address] if address else []
    own = [each for each in own if not _inside(each, spans)]
    contacts = find_contacts(text, own, awaited)
    outside = [each for each in contacts if not _inside(each, spans)]
    spans += [*own, *outside, *read_links(text)]
    others = [
        Reference(*code.span(), text[slice(*code.span())])
        for code in CODE.finditer(blank(plain, spans))
        if _is_number(code, entities, context, awaited, dictated=dictated)
    ]
    numbers = sorted([*own, *others], key=lambda number: number.start)
    emails = (each.value for each in contacts if "@" in each.value)
    contact = next(emails, next((each.value for each in outside), ""))
    return References(masked(plain, [*spans, *others]), address, numbers, contact)


def masked(plain: str, spans: Sequence[Span]) -> str:
    for span in spans:
        plain = plain[: span.start] + MASK * (span.end - span.start) + plain[span.end :]
    return plain


def _inside(span: Span, others: Sequence[Span]) -> bool:
    return any(other.start < span.end and span.start < other.end for other in others)


def _own_numbers(plain: str, orders: Sequence[Order], *, asked: bool) -> Iterator[Reference]:
    """Yield their own orders: named whole, by their last digits, or by their tracking number."""
    for order in sorted(orders, key=lambda order: -len(order.label)):
        for name in filter(
            None, (normal(order.label), bare_number(order.label), normal(order.tracking))
        ):
            for found in re.finditer(rf"(?<![a-z0-9@.-])#?{re.escape(name)}(?![a-z0-9@-])", plain):
                called = precedes("order", plain, found.start()) or found[0] in (
                    plain.strip(),
                    f"#{name}",
                )
                if called or (len(name) >= _MIN_LENGTH and not _UNIT.match(plain, found.end())):
                    yield Reference(*found.span(), order.label)
                    plain = blank(plain, [Span(*found.span())])
    for code in CODE.finditer(plain):
        tail = code[0].lstrip("#")
        ending = [order for order in orders if normal(order.label).endswith(tail)]
        meant = asked or precedes("tail", plain, code.start()) or _THAT.match(plain, code.end())
        enough = len(tail) >= (2 if meant else _MIN_LENGTH)
        if len(ending) == 1 and enough and not _UNIT.match(plain, code.end()):
            yield Reference(*code.span(), ending[0].label)


def _is_number(
    code: re.Match[str],
    entities: Entities,
    context: ReadingContext,
    awaited: str,
    *,
    dictated: bool,
) -> bool:
    word, plain, start = code[0], code.string, code.start()
    digits = sum(map(str.isdecimal, word))
    if not digits or len(word) > 64 or precedes("no_order", plain, start):
        return False
    if _MEASURE.fullmatch(word) or _UNIT.match(plain, code.end()):
        return False
    if precedes("order", plain, start) or word.startswith("#"):
        return True
    if dictated or context.index.by_code(word) or _inside(Span(*code.span()), entities.mentions):
        return False
    return digits >= (3 if awaited == ORDER or not word.isdecimal() else _MIN_LENGTH)


def find_contacts(text: str, numbers: Sequence[Span], awaited: str) -> list[Reference]:
    """Return the emails and phones. Bare digits are a phone if they are called one or asked for."""
    called = [n for n in read_order_numbers(text) if precedes("order", normal(text), n.start)]
    plain = blank(normal(text), [*numbers, *called])
    found: list[Reference] = [
        each for each in read_contacts(text) if each.kind != "wechat" and each.of(plain).strip()
    ]
    rest = blank(plain, found)
    codes = len(CODE.findall(rest)) + (plain != normal(text))
    for phone in PHONE.finditer(rest):
        sized = sum(map(str.isdecimal, phone[0])) in _PHONE_DIGITS
        expected = not found and sized and (awaited == CONTACT or codes > 1)
        if precedes("phone", plain, phone.start()) or expected:
            found.append(Reference(*phone.span(), text[slice(*phone.span())]))
    return found


def _address(text: str, plain: str, numbers: Sequence[Span]) -> Reference | None:
    """Return a street address, from the words that lead to it up to the next subject."""
    hidden = masked(
        plain, [each for each in numbers if not plain[each.end :].startswith((" ", "号"))]
    )
    if not (street := STREET.search(hidden)):
        return None
    leads = [lead.end() for lead in BEFORE["address"].finditer(plain, 0, street.end())]
    leads = [at for at in leads if at <= street.start() + 2]
    others = (KINDS["address"], CUES["owns"], CUES["denial"], CUES["meant"], CUES["yes_itself"])
    said = [m.end() for pattern in others for m in pattern.finditer(plain, 0, street.start() + 2)]
    said += [each.end for each in numbers if each.end <= street.start()]
    start = max([*leads, *said], default=0)
    if start not in leads and start and (cut := _CLAUSE_END.search(plain, start, street.start())):
        start = cut.end()
    stops = (
        _SENTENCE_END,
        _AFTER_ADDRESS,
        *(KINDS[k] for k in ("cancel", "hurry", "invoice", "return")),
    )
    ends = [found.start() for stop in stops if (found := stop.search(plain, street.end()))]
    end = min(ends, default=len(plain))
    if label := _LABEL.match(plain, start, street.start() + 1):
        start = label.end()
    value = text[start:end].strip(" ,，.。:：、").removeprefix("是")
    return Reference(start, end, value)
