"""An order's email and phone, which are stored only as keyed hashes."""

import re
from collections.abc import Callable
from typing import Literal
from unicodedata import normalize

Contacts = dict[Literal["email", "phone"], tuple[str, ...]]  # each in all its forms

_EMAIL = re.compile(r"[^@]+@[^@]+")
_PHONE = re.compile(r"'?(\(?\+|00)?([\d()./-]{6,30})(?:(?:,?ext\.?|[x#转])\d{1,6})?")
_AS_A_DECIMAL = re.compile(r"^(\d{7,})\.00?$")  # as a spreadsheet may write it
# Calling codes are a prefix code, so those that are not listed have three digits.
_CALLING_CODE = re.compile(
    r"1|7|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3}", re.ASCII
)
_MIN_DIGITS = 6
_MIN_DIGITS_WITH_CODE = 11


def contacts_in(email: str | None, phone: str | None) -> Contacts:
    """Return those that can be read, in the forms in which they are compared."""
    found: Contacts = {"email": _email_forms(email or ""), "phone": _phone_forms(phone or "")}
    return {kind: forms for kind, forms in found.items() if forms}


def hashed(contacts: Contacts, pseudonym: Callable[[str], str]) -> Contacts:
    return {
        kind: tuple(pseudonym(f"{kind}:{form}") for form in forms)
        for kind, forms in contacts.items()
    }


def every_form(contacts: Contacts) -> set[str]:
    return {form for forms in contacts.values() for form in forms}


def _squeezed(text: str) -> str:
    return "".join(normalize("NFKC", text).casefold().split())


def _email_forms(text: str) -> tuple[str, ...]:
    email = _squeezed(text)
    return (email,) if _EMAIL.fullmatch(email) and "**" not in email else ()


def _phone_forms(text: str) -> tuple[str, ...]:
    """Return the national number, without a country's code or a leading zero.

    A long number with no + may or may not begin with a code, and so has both forms. One that a
    marketplace has masked has none.
    """
    if not (found := _PHONE.fullmatch(_AS_A_DECIMAL.sub(r"\1", _squeezed(text)))):
        return ()
    digits = "".join(str(int(each)) for each in found[2] if each.isdecimal())
    code = _CALLING_CODE.match(digits)
    forms = [] if found[1] else [digits]
    if code and (found[1] or (digits[0] != "0" and len(digits) >= _MIN_DIGITS_WITH_CODE)):
        forms.append(digits[code.end() :])
    return tuple(bare for form in forms if len(bare := form.lstrip("0")) >= _MIN_DIGITS)
