"""Splits an address, as a shopper writes it, into the fields that a store asks for."""

import re
from unicodedata import normalize

from language.messages.references import read_contacts
from language.places import CHINESE_REGIONS, Place, is_country
from language.places.subdivisions import find_subdivision
from language.spans import mask_spans
from shop.frozen import Frozen
from shop.model.shipping import ShippingTable

_LABELS = re.compile(
    r"收[件货]人|联系人|姓名|(?:联系)?电话|手机号?|(?:收货|新)?地址|邮编"
    r"|(?i:\b(?:name|phone|tel|address|zip|postcode) ?:)"
)
_HAN = re.compile("[一-鿿]")
_POSTCODE = re.compile(
    r"(?i)(?<![\w#-])(?:\d{5}-\d{4}|\d{4,6}|[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}"
    r"|[A-Z]\d[A-Z] ?\d[A-Z]\d)(?![\w-])"
)
_UNIT = re.compile(r"(?i)(?:(?:apt|apartment|unit|suite|ste|flat|room|floor)\b|#)")
_CHINESE_NAME = re.compile("[一-鿿]{1,3}(?:先生|女士|小姐|[^省市区县镇乡村路街道号楼室园苑厦])")


class PostalAddress(Frozen):
    """A blank field was not given."""

    name: str = ""
    phone: str = ""
    street: str
    city: str
    state: str = ""  # its code, such as TX, or in China its name
    postcode: str = ""
    country: str = ""  # such as US


def split_address(text: str, shipping: ShippingTable) -> PostalAddress | None:
    """Return the address's fields, or None unless every word of it finds its place in one."""
    text = normalize("NFKC", text)
    contacts = read_contacts(text)
    phone = next((each.value for each in contacts if each.kind == "phone"), "")
    text = _LABELS.sub(",", mask_spans(text, contacts, ","))
    split = _chinese if _HAN.search(text) else _western
    address = split(text, shipping)
    return address and address.model_copy(update={"phone": phone})


def _parts(text: str, separators: str) -> list[str]:
    return [part for each in re.split(separators, text) if (part := each.strip(" .。:"))]


def _chinese(text: str, shipping: ShippingTable) -> PostalAddress | None:
    """Read the province and city, and then the street, with a name before or after them."""
    place = next(iter(shipping.places_in(text, "address")), None)
    if place is None or place.country not in CHINESE_REGIONS or not place.city:
        return None
    names, rest = _parts(text[: place.start], r"[,;\s]"), _parts(text[place.end :], r"[,;\s]")
    postcode = next((part for part in rest if re.fullmatch(r"\d{6}", part)), "")
    rest = [part for part in rest if part != postcode]
    if not names and len(rest) > 1 and _CHINESE_NAME.fullmatch(rest[-1]):
        names = [rest.pop().removesuffix("收")]
    if not rest or len(names) > 1 or not all(map(_CHINESE_NAME.fullmatch, names)):
        return None
    return PostalAddress(
        name="".join(names),
        street=" ".join(rest),
        city=place.city,
        state=place.province or "",
        postcode=postcode,
        country=place.country,
    )


def _western(text: str, shipping: ShippingTable) -> PostalAddress | None:
    """Read a name, the street, and then the city with any state, postcode and country."""
    parts = _parts(text, r"[,;\n]")
    first = next((at for at, part in enumerate(parts) if re.search(r"\d", part)), 2)
    if first > 1 or len(parts) < first + 2:
        return None
    end = first + 1 + _is_only_a_unit(parts[first])
    while end < len(parts) and _UNIT.match(parts[end]):
        end += 1
    locality = ", ".join(parts[end:])
    postcode = _POSTCODE.search(locality)
    rest = _parts(_POSTCODE.sub("", locality, 1), ",")
    places = shipping.places_in(locality, "address")
    country = places[-1].country if places and is_country(places[-1].country) else ""
    if len(rest) > 1 and _is_country(rest[-1], shipping.places_in(rest[-1], "address"), country):
        rest.pop()
    if len(rest) == 1 and (coded := re.fullmatch(r"(.+) ([A-Z]{2,3})", rest[0])):
        rest = list(coded.groups())
    state = find_subdivision(country, rest[1]) if len(rest) == 2 else None
    if len(rest) != (2 if state else 1) or re.search(r"\d", rest[0]):
        return None
    return PostalAddress(
        name="".join(parts[:first]),
        street=", ".join(parts[first:end]),
        city=rest[0],
        state=state.code if state else "",
        postcode=postcode[0].upper() if postcode else "",
        country=country,
    )


def _is_only_a_unit(part: str) -> bool:
    return bool(_UNIT.match(part)) and len(part.split()) <= 2


def _is_country(part: str, places: list[Place], country: str) -> bool:
    named = any((country, None, None) in place.meanings for place in places)
    return named and not find_subdivision(country, part)
