"""Finds order numbers, links and contact details in a text."""

import re
from dataclasses import dataclass
from typing import Literal

from language.normal import normal
from language.spans import Span, blank

_DOMAINS = (
    "com|cn|net|org|io|co|cc|me|ly|shop|store|top|xyz|vip|app|info|biz|link|site|online|club|ai"
    "|tv|gg|hk|tw|uk|us|de|jp|ru|example|test"
)
_PATH = r"[!#-&*-;=?-\[\]_a-z~]"
_LINK = re.compile(
    rf"(?<![a-z0-9@._-])(?:(?:https?://|www\.){_PATH}+"
    rf"|(?:[a-z0-9-]{{1,63}}\.){{1,5}}(?:{_DOMAINS})(?![a-z0-9@])(?:[/?:]{_PATH}*)?)(?<![.,!?;:])"
)
_CONTACT = re.compile(
    r"""(?<![a-z0-9._%+-])(?P<email>[a-z0-9._%+-]{1,64}@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,5})
    | (?:微信|威信|薇信|v信|加v|(?<![a-z])(?:vx|wx|wechat|weixin))(?:号|\ id)?
        (?:\ ?[:是]\ ?|\ is\ |\ (?=[a-z]{1,19}[0-9_])|(?<![a-z]))(?P<wechat>[a-z][a-z0-9_-]{5,19})
    | (?<![a-z0-9-])(?P<phone>(?:\+?86[ -]?)?1[3-9][0-9][ -]?[0-9]{4}[ -]?[0-9]{4}
        | [48]00[ -]?[0-9]{3}[ -]?[0-9]{4} | 0[0-9]{2,3}[ -][0-9]{7,8}
        | \+[0-9]{1,3}(?:[ -]?\(?[0-9]\)?){7,12}
        | (?:\([0-9]{3}\)\ ?|[0-9]{3}[-.\ ])[0-9]{3}[-.\ ][0-9]{4})(?![0-9])
    """,
    re.VERBOSE,
)
_CODE = re.compile(r"(?<![a-z0-9_.-])[a-z0-9]+(?:[-_][a-z0-9]+)*")
_NAMED = re.compile(
    r"(?:订单号?|单号|编号|order(?: (?:number|no\.?|id))?(?: is)?|#)[ :是为#]{0,3}$"
)
_OTHER = re.compile(r"(?:商品|产品|宝贝|型号|货号|电话|手机|qq|sku|item|product|model)\D{0,4}$")
_COUNTS = re.compile(r" ?(?:[元块件个台]|units|pieces|pcs|of\b)|\.[0-9]")
_DATE = re.compile(r"20[0-9]{2}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{2,5}-[0-9]{2,5}")
_DIGIT = re.compile("[0-9]")
_MAX_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Reference(Span):
    value: str


@dataclass(frozen=True, slots=True)
class Contact(Reference):
    kind: Literal["phone", "email", "wechat"]


def read_links(text: str) -> list[Reference]:
    plain = normal(text)
    if "." not in plain and "//" not in plain:
        return []
    # Chinese punctuation ends a link, though it is normalised to characters that may be in one.
    plain = "".join(
        " " if raw in "，！？；" else char for raw, char in zip(text, plain, strict=True)
    )
    return [Reference(*link.span(), text[slice(*link.span())]) for link in _LINK.finditer(plain)]


def read_contacts(text: str) -> list[Contact]:
    return [
        Contact(*found.span(kind), text[slice(*found.span(kind))], kind)
        for found in _CONTACT.finditer(normal(text))
        for kind in ("phone", "email", "wechat")
        if found[kind]
    ]


def read_order_numbers(text: str) -> list[Reference]:
    """Return the codes that are called an order number, or have enough digits to be one."""
    plain = normal(text)
    if not _DIGIT.search(plain):
        return []
    plain = blank(plain, read_links(text))
    contacts = {at for found in read_contacts(text) for at in range(found.start, found.end)}
    return [
        Reference(*code.span(), text[slice(*code.span())])
        for code in _CODE.finditer(plain)
        if _is_order_number(code, is_contact=code.start() in contacts)
    ]


def _is_order_number(code: re.Match[str], *, is_contact: bool) -> bool:
    digits = len(_DIGIT.findall(code[0]))
    if not digits or len(code[0]) > _MAX_LENGTH or _COUNTS.match(code.string, code.end()):
        return False
    before = code.string[max(0, code.start() - 20) : code.start()]
    if is_contact and not re.search("单号|order n", before[-14:]):
        return False
    if _OTHER.search(before):
        return False
    if _NAMED.search(before):
        return len(code[0]) >= 4
    return digits >= (6 if code[0][0].isalpha() else 8) and not _DATE.fullmatch(code[0])
