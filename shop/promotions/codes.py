"""Finds the shop's discount codes in a message, ignoring case, width and separators."""

import re

from language.normal import normal
from shop.model.shop import Shop

MAX_CODE_LENGTH = 32

# A code starts and ends with a piece: a run of letters, a run of digits or any other character.
_PIECE = re.compile(r"[a-z]+|[0-9]+|[^\W_]")
_JOINER = re.compile(r"[\s\-_.·‐-―\u200b-\u200d]{0,3}")
_SPEAKS_OF_A_CODE = re.compile(r"\b(?:code|coupon|promo|voucher)|优惠码|折扣码|促销码|券")


def find_codes(shop: Shop, text: str) -> list[str]:
    """Return the codes in the text, as the shop spells them. Only whole words match."""
    known = shop.promotions.by_code
    if not known:
        return []
    plain = normal(text)
    pieces = list(_PIECE.finditer(plain))
    openings = shop.promotions.code_openings
    found: list[str] = []
    taken = 0
    for first, piece in enumerate(pieces):
        if piece.start() < taken or _inside_word(plain, piece.start()):
            continue
        key, end, longest = "", piece.start(), None
        for following in pieces[first : first + MAX_CODE_LENGTH]:
            key += following[0]
            if key not in openings or not _JOINER.fullmatch(plain, end, following.start()):
                break
            end = following.end()
            if key in known and not _inside_word(plain, end):
                longest, taken = known[key].code, end
        if longest and longest not in found:
            found.append(longest)
    return [code for code in found if _is_meant(code, shop, text)]


def _is_meant(code: str, shop: Shop, text: str) -> bool:
    """Return False for a store's code, such as STAFF, that the text uses as an ordinary word."""
    is_word = code.isalpha() or code.isdecimal()
    if not is_word or all(offer.code != code for offer in shop.store.offers):
        return True
    stands_out = code.isupper() and code in text and not text.isupper()
    return stands_out or text.strip() == code or bool(_SPEAKS_OF_A_CODE.search(normal(text)))


def _inside_word(plain: str, at: int) -> bool:
    pair = plain[max(at - 1, 0) : at + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()
