"""The grammar of free shipping, gifts and "buy X, get Y"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from language.normal import normal
from language.numbers.numerals import COUNTERS
from shop.model.promotions import Discount, FreeShipping, GiftRule
from shop.promotions.grammar.canonical import canonicalize
from shop.promotions.grammar.conditions import advice_on, is_plain_name, misspelt_word
from shop.promotions.grammar.figures import AmbiguousOffer, Figures, items, pattern
from shop.promotions.grammar.phrases import QUOTED
from shop.promotions.grammar.rules import REWARD, WHEN, discount_on_more, on_same_goods, repeats

_FREE_SHIPPING = re.compile(
    "(?:get|enjoy|for|[即就可享]*)free(?:standard)?shipping|standardfreeshipping"
)
_ALWAYS = (
    "买|下单|拍下|购[买物]|任意消费|everyorder|(?:all)?orders"
    "|(?:with|on)(?:all|any|every|your|an?)?(?:orders?|purchases?)"
)
_CONDITION = pattern(f",?(?:{WHEN}|{_ALWAYS})?,?(?:and|to)?(?:get|gets|receive|for|comes?with)?,?")

_QUANTITY = r"(?:an?|any|the|[0-9]+|one|two|three|four|five|six)\b"
_CHINESE_GIFT = re.compile(
    r"(?P<when>.*?)[即就加]?(?:免费|随单)?"
    r"(?:可?获赠|可?免费(?:领取|获得)|附[赠送]|赠送|赠品|赠|白?送):?\s*(?P<gift>.+)"
)
_GIFT_COUNT = r"(?P<count>(?<![$£€.])(?<!buy )(?<!spend )[1-9]|an?|one|two|three)"
_ENGLISH_GIFT = re.compile(
    rf"(?P<when>.*?)(?:\b{_GIFT_COUNT} )?\b(?:free|complimentary) (?:gift: ?)?(?P<gift>.+)"
)
_FREE = "(?:(?:is |are )?(?:yours )?(?:for )?free|(?:is |are )?on (?:us|the house))"
# After a count of items, "a bottle free" may be one more of the same.
_SPEND = r"(?P<when>.*[$£€¥].*? (?:get|receive|and))"
_OTHER_GIFTS = [
    re.compile(text)
    for text in [
        r"(?:赠品:|赠送|赠|送|gift(?: with purchase)?:|free(?: gift:)?(?= ))\s*(?P<gift>[^,(]+?)"
        r"(?:\s*[,(]|\s+-?)\s*(?P<when>(?:订单|单笔)?[需须]?满[^)]+?|min(?:imum)?\b[^)]+?)(?:即可|可得)?\)?",
        rf"(?P<when>.+ we(?:['’]ll| will)? (?:throw|toss) in) {_GIFT_COUNT} (?!free )(?P<gift>.+)",
        rf"{_SPEND} {_GIFT_COUNT} (?P<gift>.+?) {_FREE}",
    ]
]
# Where a condition may start after a gift's name. A verb may be the name's end: a guitar pick.
_AFTER_NAME = re.compile(
    r", | (?=\S+\+|w/|(?:with|on|for|when(?:ever)?|if|once|over|above|from|at|min(?:imum)?|no|all"
    r"|any|every|totall?ing|spend(?:ing)?|buy(?:ing)?|orders?|purchases?|(?:site|store)-?wide)\b)"
)
_TIMES = re.compile(r"\s*(?:(?<![a-z])x|[×*])\s*([0-9]+)$")
_BARE_COUNT = re.compile(f"[0-9一二两]++(?!{COUNTERS}|[a-z元.])")  # 买一送一同系列

_ZH_QUANTITY = f"[0-9一二两三四五六七八九十]+{COUNTERS}"
_BUY = rf"(?:(?P<n>{_QUANTITY}) )?(?!and )(?P<x>.+?)"
_BUY_AND = rf"(?:buy|purchase|order) {_BUY},? (?:and |& )?"
_BUY_AND_GET = f"{_BUY_AND}(?:get|add|receive)"
_ON_BUYING = " (?:(?:when|if) you (?:buy|purchase|order)|with (?:the )?purchase of) "
_GET = rf"(?:(?P<units>{_QUANTITY}) ?)?(?P<y>.*?)"
_ONE_OR_MORE = rf"(?P<units>{_QUANTITY}) (?P<y>.+?)"
_TERMS = (
    r"(?P<terms>(?:for )?free|on us|(?:at |for )?(?:half[ -](?:price|off)|\S+ off(?: each)?)"
    r"|save \S+|for (?:just |only )?\S+(?: each)?)"
)
_ZH_TERMS = (
    "(?P<terms>半价|免费|打?[0-9.一二三四五六七八九]+折|立?减[0-9.]+元?|(?:只[要需]|仅需)[0-9.]+元)"
)
_ZH_QUANTITY_LAST = f"(?<!第){_ZH_QUANTITY}"  # 领带一条
_ZH_BUY = (
    "每?(?:购?买|购(?![买物满]))了?"
    f"(?P<n>{_ZH_QUANTITY})?(?P<x>[^,]+?)(?(n)|(?P<n_last>{_ZH_QUANTITY_LAST})?)"
)
_ZH_GET = f"(?P<units>{_ZH_QUANTITY})?(?P<y>[^,]+?)(?(units)|(?P<units_last>{_ZH_QUANTITY_LAST})?)"
_BUY_X_GET_Y = [
    re.compile(text)
    for text in [
        rf"{_BUY_AND_GET} {_GET} ?(?<= ){_TERMS}",
        rf"{_BUY_AND}(?:get )?{_TERMS} (?:on )?{_ONE_OR_MORE}",
        rf"{_BUY_AND_GET} (?P<units>{_QUANTITY}) (?P<terms>free) (?P<y>.+)",
        rf"{_BUY_AND}{_ONE_OR_MORE} (?:is|are) (?:yours )?{_TERMS}",
        rf"(?:get |add )?{_GET} {_TERMS}{_ON_BUYING}{_BUY}",
        rf"(?:get |take )?{_TERMS} (?:on )?{_ONE_OR_MORE}{_ON_BUYING}{_BUY}",
        rf"(?:get )?(?:(?P<units>{_QUANTITY}) )?(?P<terms>free|half[ -]price(?!.*s{_ON_BUYING}))"
        rf" (?P<y>.+?){_ON_BUYING}{_BUY}",
        f"{_ZH_BUY},?[即就]?(?:赠送|赠|送|可?获赠|可?免费获?得){_ZH_GET}",
        rf"{_ZH_BUY},?[加+](?P<terms>[0-9.]+[元块])(?:即?可)?(?:换购|得){_ZH_GET}",
        rf"{_ZH_BUY},?即?可{_ZH_TERMS}(?:[换加]购|购买?){_ZH_GET}",
        rf"{_ZH_BUY}(?:的话,?|[, ])\s*{_ZH_GET}可?享?{_ZH_TERMS}",
        rf"{_ZH_BUY},\s*{_ZH_GET}(?<![0-9.])(?P<terms>[0-9.]+元)(?:带走|换购)",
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
    for other in filter(None, (wording.fullmatch(text) for wording in _OTHER_GIFTS)):
        count = other.groupdict().get("count", "")
        yield words[slice(*other.span("gift"))], count, words[slice(*other.span("when"))]
    if found := _CHINESE_GIFT.fullmatch(text):
        yield words[found.start("gift") :], "", found["when"]
    elif found := _ENGLISH_GIFT.fullmatch(text):
        gift, count = words[found.start("gift") :], found["count"] or ""
        if found["when"].strip() in ("", "get", "receive"):
            for space in _AFTER_NAME.finditer(found["gift"]):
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
            if re.search(_ON_BUYING, normal(name)) and read_buy_x_get_y(words, currency):
                return None
            raise AmbiguousOffer(
                f'"{name}" may be more than a gift\'s name. {advice_on(name)}. '
                'If it is all the name, put it in quotes: free "Tea for Two"'
            )
        elif meant := misspelt_word(name):
            raise AmbiguousOffer(
                f'"{name}" may stand for {meant}, which is no gift. Free shipping is written '
                f'"free shipping over $50". If it is a gift, put it in quotes: "{name}"'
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
        n, units = (
            _quantity(found[count] or found.groupdict().get(f"{count}_last"), currency)
            for count in ("n", "units")
        )
        bought, rewarded = (words[found.start(side) : found.end(side)].strip() for side in "xy")
        rule = discount_on_more(n, units, Figures(terms, currency))
        return (
            BuyXGetY(rule, bought, rewarded)
            if rewarded
            else BuyXGetY(on_same_goods(rule), bought, None)
        )
    return None
