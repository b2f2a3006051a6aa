"""The grammar of free shipping, gifts and "buy X, get Y"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.normal import normal
from language.numbers.numerals import COUNTERS
from shop.model.promotions import Discount, FreeShipping, GiftRule
from shop.promotions.grammar.canonical import canonicalize
from shop.promotions.grammar.conditions import advice_on, is_plain_name
from shop.promotions.grammar.figures import AmbiguousOffer, Figures, items, pattern
from shop.promotions.grammar.rules import REWARD, WHEN, discount_on_more, on_same_goods, repeats

_SHIPPING = "(?:standard)?(?:shipping|delivery|postage|p&p)"
_FREE_SHIPPING = re.compile(
    f"(?:get|enjoy|for)?free{_SHIPPING}|{_SHIPPING}is(?:free|onus)|ships?(?:for)?free"
    "|[即就可享]*(?:包邮|免运费|免邮费?)|[运邮]费由?(?:我们|本店|商家)(?:出|承担)"
)
_ALWAYS = (
    "买|下单|拍下|购买|(?:with|on)(?:all|any|every|your|an?)?(?:orders?|purchases?)|(?:all)?orders"
)
_CONDITION = pattern(f",?(?:{WHEN}|{_ALWAYS})?,?(?:and|to)?(?:get|gets|receive|for|comes?with)?,?")

_QUANTITY = r"(?:an?|any|the|[0-9]+|one|two|three|four|five|six)\b"
_CHINESE_GIFT = re.compile(
    r"(?P<when>.*?)[即就加]?(?:免费)?(?:赠送|赠品|赠|送)[:：]?\s*(?P<gift>.+)"
)
_ENGLISH_GIFT = re.compile(
    r"(?P<when>.*?)(?:\b(?P<count>(?<![$£€.])(?<!buy )(?<!spend )[1-9]|an?|one|two|three) )?"
    r"\b(?:free|complimentary) (?:gift: ?)?(?P<gift>.+)"
)
_MINIMUM_LAST = re.compile(  # a gift, and then its threshold set apart
    r"(?:赠品:|赠送|赠|送|gift:|free(?: gift:)?(?= ))\s*(?P<gift>[^,(]+?)(?:\s*[,(]|\s+-?)\s*"
    r"(?P<when>(?:订单|单笔)?[需须]?满[^)]+?|min(?:imum)?\b[^)]+?)(?:即可)?\)?"
)
_TIMES = re.compile(r"\s*(?:(?<![a-z])x|[×*])\s*([0-9]+)$")
_BARE_COUNT = re.compile(f"[0-9一二两]++(?!{COUNTERS}|[a-z元.])")  # 买一送一同系列
QUOTED = re.compile(r'["“「《]([^"”」》]+)["”」》]')

_ZH_QUANTITY = f"[0-9一二两三四五六七八九十]+{COUNTERS}"
_BUY = rf"(?:(?P<n>{_QUANTITY}) )?(?P<x>.+?)"
_GET = rf"(?:(?P<units>{_QUANTITY}) ?)?(?P<y>.*?)"
_ONE_OR_MORE = rf"(?P<units>{_QUANTITY}) (?P<y>.+?)"
_TERMS = (
    r"(?P<terms>(?:for )?free|(?:at |for )?(?:half[ -](?:price|off)|\S+ off)"
    r"|for (?:just |only )?\S+)"
)
_ZH_TERMS = "(?P<terms>半价|免费|打?[0-9.一二三四五六七八九]+折|立?减[0-9.]+元?)"
_ZH_BUY = f"购?买(?P<n>{_ZH_QUANTITY})?(?P<x>[^,]+?)"
_ZH_GET = f"(?P<units>{_ZH_QUANTITY})?(?P<y>[^,]+?)"
_BUY_X_GET_Y = [
    re.compile(text)
    for text in [
        rf"buy {_BUY},? (?:and )?get {_GET} ?(?<= ){_TERMS}",
        rf"buy {_BUY},? (?:and )?get {_TERMS} (?:on )?{_ONE_OR_MORE}",
        rf"buy {_BUY},? (?:and )?get (?P<units>{_QUANTITY}) (?P<terms>free) (?P<y>.+)",
        rf"(?:get |add )?{_GET} {_TERMS} when you buy {_BUY}",
        rf"(?:get |take )?{_TERMS} {_ONE_OR_MORE} when you buy {_BUY}",
        rf"(?:get )?(?:(?P<units>{_QUANTITY}) )?(?P<terms>free) (?P<y>.+?) when you buy {_BUY}",
        f"{_ZH_BUY},?[即就]?(?:赠送|赠|送){_ZH_GET}",
        rf"{_ZH_BUY},?加(?P<terms>[0-9.]+[元块])换购{_ZH_GET}",
        rf"{_ZH_BUY}[, ]\s*{_ZH_GET}享?{_ZH_TERMS}",
    ]
]
_REWARD = pattern(REWARD)


class BuyXGetY(NamedTuple):
    """A parsed "buy X, get Y". `rewarded` is None if the reward is more of X."""

    rule: Discount
    bought: str
    rewarded: str | None


def _condition(canonical: str, currency: str) -> Figures | None:
    """Parse the whole text as one threshold, or return None. A repeating one is not accepted."""
    found = _CONDITION.fullmatch(canonical)
    figures = found and Figures(found, currency)
    return None if not figures or repeats(figures) else figures


def read_free_shipping(canonical: str, currency: str) -> FreeShipping | None:
    if not (found := _FREE_SHIPPING.search(canonical)):
        return None
    before, after = canonical[: found.start()], canonical[found.end() :]
    if (before and after) or not (figures := _condition(before + after, currency)):
        return None
    return FreeShipping(threshold=figures.threshold(), measure=figures.measure)


def _gift_splits(words: str) -> Iterator[tuple[str, str, str]]:
    """Yield each way to part a wording into a gift's name, its count and its condition."""
    text = normal(words)
    if last := _MINIMUM_LAST.fullmatch(text):
        yield words[slice(*last.span("gift"))], "", words[slice(*last.span("when"))]
    if found := _CHINESE_GIFT.fullmatch(text):
        yield words[found.start("gift") :], "", found["when"]
    elif found := _ENGLISH_GIFT.fullmatch(text):
        gift, count = words[found.start("gift") :], found["count"] or ""
        if found["when"].strip() in ("", "get", "receive"):
            for space in re.finditer(r",? (?=[a-z]|\S+\+)", found["gift"]):
                yield gift[: space.start()], count, gift[space.end() :]
        yield gift, count, found["when"]


def read_gift(words: str, currency: str) -> GiftRule | None:
    for name, count, when in _gift_splits(words):
        if not (figures := _condition(canonicalize(when, currency), currency)):
            continue
        if name.strip().isdecimal() or (when.startswith("买") and _BARE_COUNT.match(normal(name))):
            return None
        if times := _TIMES.search(normal(name)):
            name, count = name[: times.start()], times[1]
        if quoted := QUOTED.fullmatch(name):
            name = quoted[1]
        elif not is_plain_name(name, canonicalize(name, currency)):
            if "when you buy" in normal(name) and read_buy_x_get_y(words, currency):
                return None
            raise AmbiguousOffer(
                f'"{name}" may be more than a gift\'s name. {advice_on(name)}. '
                'If it is all the name, put it in quotes: free "Tea for Two", 赠「每周特刊」'
            )
        quantity = _quantity(count, currency)
        return GiftRule(
            gift=name, quantity=quantity, threshold=figures.threshold(), measure=figures.measure
        )
    return None


def _quantity(written: str | None, currency: str) -> int:
    return (
        1
        if written in (None, "", "a", "an", "any", "the")
        else items(canonicalize(written or "", currency))
    )


def read_buy_x_get_y(words: str, currency: str) -> BuyXGetY | None:
    text = normal(words)
    for found in filter(None, (wording.fullmatch(text) for wording in _BUY_X_GET_Y)):
        terms = _REWARD.fullmatch(canonicalize(found.groupdict().get("terms") or "free", currency))
        if not terms or not re.search(r"[^\W0-9件]", canonicalize(found["x"], currency)):
            continue
        n, units = _quantity(found["n"], currency), _quantity(found["units"], currency)
        bought, rewarded = (words[found.start(side) : found.end(side)].strip() for side in "xy")
        rule = discount_on_more(n, units, Figures(terms, currency))
        return (
            BuyXGetY(rule, bought, rewarded)
            if rewarded
            else BuyXGetY(on_same_goods(rule), bought, None)
        )
    return None
