"""Parses an offer's wording, such as 满300减50 or "10% off over $50", into a rule."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from language.normal import normal
from shop.model.promotions import Rule, Scope
from shop.promotions.grammar.canonical import canonicalize, is_ornament
from shop.promotions.grammar.conditions import advice_on, is_gift_noun
from shop.promotions.grammar.extras import read_buy_x_get_y, read_free_shipping, read_gift
from shop.promotions.grammar.figures import AmbiguousOffer, ambiguous
from shop.promotions.grammar.phrases import QUOTED, outside_quotes, without_slogans
from shop.promotions.grammar.rules import read_canonical

__all__ = ["AmbiguousOffer", "ParsedOffer", "UnknownGift", "parse_offer", "read_rule"]

MAX_WORDING_LENGTH = 500
EXAMPLES = '"20% off", "$10 off over $50", "buy 2 get 1 free" or "free shipping over $50"'
EACH_OR_ONCE = ('"$5 off each item"', '"$5 off your order"')

_CODE = re.compile(
    r"(?:(?:\b(?:with|w/|(?:just |when you )?(?:use|enter)|using|apply)\s*|^|(?<=[,()|:;.!-])\s*"
    r"|(?<=off )|(?<=shipping )|(?<=delivery )|(?<=[0-9+] ))"
    r"(?:the )?(?:(?:promo|coupon|discount|voucher) )?code\b|^coupon (?=\w+:)"
    r"|(?:结[账算]时?)?[需请]?(?:输入|填写?|使用|用|凭)?(?:(?:优惠|折扣|兑换|券|包邮|免邮|用|凭)码|口令|暗号))"
    r"[\s:\"'“「]*(?P<code>[a-z0-9][a-z0-9_-]*+)(?![%折元件]|\.[0-9]| [0-9]+\W*$)[\"'”」]?"
    r"(?: at checkout)?(?: (?:for|to(?= get| save| take| receive)|and)\b)?"
)
# A code that is not called one: a word in capitals, with a digit unless it is plainly to be typed.
_UNNAMED_CODE = re.compile(
    r"(?:\b(?:[Ee]nter|(?:[Uu]se|[Ww]ith) (?:coupon|promo)) |(?<![^\W账算时])输入"
    r"|\b[Uu]se (?=[A-Z]{4,}[0-9]{2}))(?!CODE\b)(?=[A-Z][A-Z0-9]{3,}+(?![a-z]))"
)
_NO_CODE = re.compile("at|is|in|on|to|for|and|only|required|needed|applied|below|above|here|email")
_LIST_MARK = re.compile(r"[①-⑨](?=\s*[满每])")
_TWO_MEANINGS = {
    r"^直[降减][0-9.]+(?![0-9.%])": EACH_OR_ONCE,
    r"¤\+(?:items|units)|[0-9]\+[¤件]": ('"3 or more items"', '"$3 or more"'),
    r"(?:spend|buy)(?:[0-9.]+¤|[0-9.]+件?\+|(?<=spend)[0-9.]+件?)\+?,?get[0-9.]+¤?(?:,max.*)?$"
    r"|buy[0-9]+件?,?get[0-9.]+¤(?:,max.*)?$": ('"get $5 off"', '"get 5 free"'),
}
_EVERY_ITEM = re.compile(
    "everything|all (?:items|products)|所有|全部|[场店]商品|宝贝|一律|统统|通通"
)
_UNLIMITED = re.compile(
    "上?不封顶|不设上限|无上限|多买多.|买得?越?多省得?越?多"
    "|no (?:limit|cap|max(?:imum)?)|save more|more you save"
)
_AMOUNT_LAST = re.compile(r"off,?[0-9.]+¤(?:,max.*)?$|freeshipping,?[0-9.]+¤?$")
_PRICE_WITH_SHIPPING = re.compile(r"[0-9]+\.[0-9]*[1-9][0-9]*¤?,?freeshipping")
# Wordings in which the words of a gift or a discount may be taken for something else.
_MISTAKABLE = re.compile(r"[赠送]|^\W*(?:an? )?free ")


@dataclass(frozen=True, slots=True)
class ParsedOffer:
    rule: Rule
    code: str | None = None
    bought: str | None = None  # the names of X and Y in "buy X, get Y"
    rewarded: str | None = None
    scope: Scope | None = None  # the goods that it names, once they are found in a catalogue


class UnknownGift(AmbiguousOffer):
    """A gift's name that may end in a condition. `parsed` holds if the catalogue has that name."""

    def __init__(self, name: str, parsed: ParsedOffer) -> None:
        quoted = f'free "{name}"' if name.isascii() else f"赠「{name}」"
        super().__init__(
            f'"{name}" may be more than a gift\'s name. {advice_on(name)}. '
            f"If it is all the name, put it in quotes: {quoted}"
        )
        self.name, self.parsed = name, parsed


@lru_cache(maxsize=256)  # a file may give one wording to a thousand codes
def parse_offer(words: str, currency: str) -> ParsedOffer:
    """Return the parsed offer. Raise ValueError unless every word has exactly one meaning.

    The error is an AmbiguousOffer if the wording looks valid but could be misread.
    """
    if len(words) > MAX_WORDING_LENGTH:
        raise ValueError(f"an offer has at most {MAX_WORDING_LENGTH} characters")
    plain = "".join(" " if is_ornament(char) else char for char in _LIST_MARK.sub("，", words))
    rest, code = _without_code(plain)
    try:
        wording = _read(rest, currency)
    except ValueError as error:
        if _MISTAKABLE.search(normal(words)):
            raise AmbiguousOffer(str(error)) from None
        raise
    if wording is None:
        kind = AmbiguousOffer if _MISTAKABLE.search(normal(words)) else ValueError
        raise kind(f'cannot read the offer "{words}". {advice_on(rest)}. Write it like {EXAMPLES}')
    parsed, rule = replace(wording, code=code), wording.rule
    comes_once = rule.kind == "gift" or (rule.kind == "off" and len(rule.tiers) == 1)
    if comes_once and (unlimited := _UNLIMITED.search(outside_quotes(rest))):
        ways = ('"$10 off every $100" to repeat it', f'it without "{unlimited[0]}"')
        raise ambiguous(f'"{words}"', *ways)
    if rule.kind == "gift" and not (_is_quoted(rule.gift, rest) or is_gift_noun(rule.gift)):
        raise UnknownGift(rule.gift, parsed)
    return parsed


def _is_quoted(name: str, words: str) -> bool:
    return any(found[1] == name for found in QUOTED.finditer(words))


def read_rule(words: str, currency: str) -> Rule:
    return parse_offer(words, currency).rule


def _without_code(words: str) -> tuple[str, str | None]:
    named = _UNNAMED_CODE.sub(lambda cue: "use code " if cue[0].isascii() else "优惠码", words)
    found = _CODE.search(normal(named))
    if not found or _NO_CODE.fullmatch(found["code"]):
        return words, None
    before, after = (
        named[: found.start()].rstrip(" ,，(（|-"),
        named[found.end() :].lstrip(" ,，)）|:："),
    )
    code = named[found.start("code") : found.end("code")]
    return " ".join(filter(None, (before, after))), code


def _may_be_price(words: str, canonical: str) -> bool:
    """Return whether an amount stands beside the benefit with no word to make it a minimum."""
    if _PRICE_WITH_SHIPPING.fullmatch(canonical):
        return True
    says_off = re.search(r"(?:off|save \S+) *[^\s,(|:;=/–—-]", normal(words))  # as in "20% off $50"
    return bool(_AMOUNT_LAST.search(canonical)) and not says_off


def _read(written: str, currency: str) -> ParsedOffer | None:
    words = without_slogans(written).strip(" ,，。.!！~～")
    canonical = canonicalize(words, currency)
    for cue, ways in _TWO_MEANINGS.items():
        if re.search(cue, canonical):
            raise ambiguous(f'"{words}"', *ways)
    if _EVERY_ITEM.search(normal(written)) and re.fullmatch("[a-z,]*[0-9.]+¤?off", canonical):
        raise ambiguous(f'"{written}"', *EACH_OR_ONCE)
    if _may_be_price(words, canonical):
        ways = (
            '"20% off over $50" for a minimum',
            '"sale price $50" for a price',
        )
        raise ambiguous(f'the amount in "{words}"', *ways)
    if rule := read_canonical(canonical, currency) or read_free_shipping(canonical, currency):
        return ParsedOffer(rule)
    if gift := read_gift(words, currency):
        return ParsedOffer(gift)
    named = read_buy_x_get_y(words, currency)
    return named and ParsedOffer(named.rule, bought=named.bought, rewarded=named.rewarded)
