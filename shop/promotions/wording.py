"""A promotion's rule, from the words on its banner: 满300减50, 第二件半价, 10% off over $50."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from unicodedata import category

from babel.numbers import get_currency_name

from language.money import decimals, to_minor
from language.normal import normal
from language.numerals import COUNTERS, read_numerals
from settlement import Tier
from settlement.document import WHOLE
from shop.cart import MAX_QUANTITY
from shop.files.cells import MAX_AMOUNT, marks_of, parse_number
from shop.promotions.offers import (
    Deposit,
    Discount,
    Giveaway,
    InstantOff,
    Measure,
    Ration,
    Rule,
    SalePrice,
)

LONGEST_WORDING = 500
EXAMPLES = (
    "满300减50, 每满200减30, 95折, 第二件半价, 买二送一, 99元任选3件, 特价59, 满199赠帆布袋, "
    '"10% off over $50", "buy 2 get 1 free" or "3 for $20"'
)

# Every wording is first spelled one way: digits, no spaces, ¤ for a currency, 件 for a counter,
# and "20%off" for 8折.
_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        (r"(?:2nd|second)(?: item| 1\b)?", "第2件"),
        (r"(?:3rd|third)(?: item| 1\b)?", "第3件"),
        (rf"(?<=[0-9]) ?(?:{COUNTERS}|(?:items?|units?|pieces?|pcs)\b)", "件"),
        (r"(?<=[0-9])(?:\s+|\s*¤\s*)(?=[0-9])", "¤,"),
        (r"\s+|[.。!]$", ""),
        (r"[、;/]|,?and(?=[¤0-9]|spend|buy)", ","),
        (r"percent", "%"),
        (r"半价|(?:at)?half(?:price|off)", ",50%off"),
        (r"(?:[立直]?减|优惠|save)([0-9.]+)%", r",\1%off"),
        (r"^(?:全场|全店|跨店|无门槛)+|(?:everything|sitewide|storewide|yourorder)", ""),
        (r"^bogo(?:free)?$", "buy1get1free"),
        (r"^buy[0-9]+件?,?get[0-9]+件?$", r"\g<0>free"),
        (r"buy(?=¤|[0-9.]+¤(?!,[0-9]))", "spend"),
        (r"买[1-9](?![0-9.¤件折])", r"\g<0>件"),
        (r"off([0-9]+)(?:ormore|\+)(?:items|units)?(?![¤a-z])", r"off\1件"),
    ]
]
_TWO_MEANINGS = {
    "^[0-9]+for[0-9]+$": '"buy 2 get 1 free" or "3 for $2"',
    "off[1-9]$": '"10% off 3 items" or "10% off over $3"',
}
_TENTHS = re.compile(r"[打享]?([0-9.]+)折")
_BARE_NUMBERS = {
    "(?:off(?:for)?(?:every|each)|whenyoubuy)[1-9]$|^满[1-9],": '"3 items" (3件) or "$3" (3元)',
}


class AmbiguousOffer(ValueError):
    """A wording that could be taken in more than one way, or that hides a condition."""


def _pattern(text: str) -> re.Pattern[str]:
    """<name> stands for a number."""
    return re.compile(re.sub(r"(?<!P)<(\w+)>", r"(?P<\1>[0-9]+(?:\\.[0-9]+)?)", text))


_OVER = "(?:on)?(?:orders?|purchases?)?(?:over|from|of|above|when(?:you)?(?:spend|buy))?"
_CAP = _pattern(",?\\(?(?:最[高多]可?[减省]|封顶|上限|upto|max|cappedat)<cap>(?:off)?\\)?$")
_TIERS = [
    _pattern(text)
    for text in [
        "(?P<every>每)满?<start>(?P<count>件)?,?(?:[立直]?减|-)<off>",
        "[满买]?<start>(?P<count>件)?(?:及?以上)?,?(?:[立直]?减|-)<off>",
        "[满买]<start>(?P<count>件)?(?:及?以上)?,*(?<![0-9])<rate>%off",
        "<start>(?P<count>件)(?:及?以上)?,*<rate>%off",
        "(?:spend|(?P<count>buy))<start>件?(?:\\+|ormore)?,?(?:get|save)?(?<![0-9])<rate>%off",
        "(?:spend|(?P<count>buy))<start>件?(?:\\+|ormore)?,?(?:get|save)<off>(?:off)?",
        "(?:<rate>%|<off>)off(?:for)?(?P<every>every|each)<start>(?P<count>件)?(?:spent)?",
        f"(?:<rate>%|<off>)off{_OVER}<start>(?![0-9.%]|off)(?:\\+|ormore)?"
        "(?P<count>件|items|units)?(?:ormore)?",
        "(?:<rate>%|<off>)off",
        "(?:[立直]?减|直降|save)<off>",
        "<off>(?:无门槛)?(?:优惠|代金)?(?:券|红包)",
    ]
]
_GIFTS = [
    re.compile(text, re.IGNORECASE)
    for text in [
        r"(?P<when>.*?)[即就]?(?:赠送|赠品[:：]?|赠|送)\s*(?P<gift>.+)",
        r"(?:an? )?free (?P<gift>.+?)"
        r"(?: (?P<when>(?:(?:on|with) orders )?(?:over|from|above|when) .+))?",
    ]
]
_GIFT_WHEN = _pattern(f"(?:买|下单|(?:[满买]|(?:with)?{_OVER})<start>(?P<count>件)?)?,?")
# A gift's name is free text, so a condition that is left in it would be dropped.
_NO_GIFT = re.compile(
    "^[0-9.¤件]+$|满[0-9¤]|(?:with|for|on|of|spend|buy)¤?[0-9]|orders?$|purchases?$|ormore"
)
_GIFT_COUNT = re.compile(r"\s*[x×*]\s*([0-9]+)$")
_FREE_SHIPPING = re.compile("包邮|免运?[邮费]|free (?:shipping|delivery)")


def _items(written: str) -> int:
    if not written.isdecimal() or not 1 <= int(written) < MAX_QUANTITY:
        raise ValueError(f"{written:.30} is not a number of items")
    return int(written)


class _Figures:
    """The numbers of one matched wording, as amounts, counts or rates."""

    def __init__(self, found: re.Match[str], currency: str) -> None:
        self._groups = found.groupdict()
        self._currency = currency

    def has(self, name: str) -> bool:
        return self._groups.get(name) is not None

    def money(self, name: str) -> int:
        if (minor := to_minor(Decimal(self._groups[name]), self._currency)) > MAX_AMOUNT:
            raise ValueError(f"{self._groups[name]:.30} is too large to be an amount")
        return minor

    def units(self, name: str) -> int:
        return _items(self._groups[name])

    def rate(self) -> int:
        """What comes off; everything, if the wording says "free"."""
        points = Decimal(self._groups["rate"]) * 100 if self.has("rate") else Decimal(WHOLE)
        if not 0 < points <= WHOLE or points % 1:
            raise ValueError("a percentage is above 0 and at most 100, with two decimals at most")
        return int(points)

    @property
    def measure(self) -> Measure:
        return "count" if self.has("count") else "amount"

    def threshold(self) -> int:
        if not self.has("start"):
            return 0
        return self.units("start") if self.has("count") else self.money("start")


def _buy_and_get(said: _Figures) -> Rule:
    if said.units("more") != 1:
        raise ValueError("only one item of each run can be free or cheaper, as in 买二送一")
    return Discount(kind="nth", n=said.units("n") + 1, value=said.rate())


def _nth(said: _Figures) -> Rule:
    if said.units("n") < 2:
        raise ValueError("this would apply to every item: write it as 8折, or 20% off")
    return Discount(kind="nth", n=said.units("n"), value=said.rate())


def _bundle(said: _Figures) -> Rule:
    return Discount(kind="bundle", n=said.units("n"), value=said.money("price"))


def _sale(said: _Figures) -> Rule:
    if not said.money("price"):
        raise ValueError("a sale price is above 0")
    return SalePrice(price=said.money("price"))


def _deposit(said: _Figures) -> Rule:
    deposit = said.money("deposit")
    credit = said.money("credit") if said.has("credit") else deposit
    if not 0 < deposit <= credit:
        raise ValueError("a deposit is above 0, and counts as at least itself")
    return Deposit(deposit=deposit, credit=credit)


_WHOLE_WORDINGS: list[tuple[re.Pattern[str], Callable[[_Figures], Rule]]] = [
    (_pattern(text), build)
    for text, build in [
        ("买<n>件?[送赠]<more>件?", _buy_and_get),
        ("buy<n>件?,?get<more>件?(?:free|(?:,|at|(?<=件))<rate>%off)", _buy_and_get),
        ("(?:every|the)?第<n>(?:件,*|,+)(?:0|免费|免单|free|<rate>%off)", _nth),
        ("<price>,?(?:任选|任意|选)<n>件", _bundle),
        ("(?:任选|任意)?<n>件(?:仅需|只要)?<price>", _bundle),
        ("(?:any)?<n>件?for<price>", _bundle),
        ("(?:预售)?付?定金<deposit>(?:,?(?:可?抵扣?|膨胀[至到])<credit>)?", _deposit),
        ("(?:pay)?deposit<deposit>(?:,?(?:countsas|worth)<credit>)?", _deposit),
        ("(?:pay)?<deposit>deposit(?:,?(?:countsas|worth)<credit>)?", _deposit),
        ("(?:官方|instant),*<rate>%off", lambda said: InstantOff(rate=said.rate())),
        (
            "(?:(?:限时)?(?:特|促销|活动|秒杀|会员)价|saleprice|sale|now):?<price>",
            _sale,
        ),
        (
            "(?:每人)?(?:限购|limit|max)<n>件?(?:per(?:customer|buyer|person))?",
            lambda said: Ration(units=said.units("n")),
        ),
    ]
]


def read_rule(words: str, currency: str) -> Rule:
    """Raises ValueError, with the cause, unless every word is understood."""
    if len(words) > LONGEST_WORDING:
        raise ValueError(f"an offer has at most {LONGEST_WORDING} characters")
    if _FREE_SHIPPING.search(normal(words)):
        raise ValueError("free shipping is set in shipping.yaml, with free_from")
    spelled = _spell(words, currency)
    if sign := next((c for c in spelled if c != "¤" and category(c) == "Sc"), None):
        raise ValueError(f"write amounts in {currency}, the shop's currency, or with no {sign}")
    for pattern, advice in _TWO_MEANINGS.items():
        if re.search(pattern, spelled):
            raise ValueError(f'"{words}" has two meanings: write {advice}')
    for pattern, advice in _BARE_NUMBERS.items():
        if re.search(pattern, spelled):
            raise AmbiguousOffer(f'"{words}" has two meanings: write {advice}')
    spelled = spelled.replace("¤", "")
    cap = _CAP.search(spelled)
    rule = _read(spelled[: cap.start()] if cap else spelled, currency) or _gift(words, currency)
    if rule is None or (cap and not isinstance(rule, Discount)):
        raise ValueError(f'cannot read the offer "{words}". Write it like {EXAMPLES}')
    return rule.model_copy(update={"cap": _Figures(cap, currency).money("cap")}) if cap else rule


@lru_cache
def _currency_beside_a_figure(currency: str) -> re.Pattern[str]:
    noun = get_currency_name(currency, locale="en").split()[-1].lower()  # dollar, yuan, euro
    marks = sorted({*marks_of(currency), noun, f"{noun}s"}, key=len, reverse=True)
    mark = f"(?:{'|'.join(map(re.escape, marks))})"
    return re.compile(rf"(?<=[0-9]) ?{mark}钱?(?!(?<=[a-z])[a-z])|(?<![a-z]){mark} ?(?=[0-9])")


def _spell(words: str, currency: str) -> str:
    text = normal(words)
    for numeral in reversed(read_numerals(words)):
        if re.fullmatch("[0-9.,]+", numeral.text):
            parse_number(numeral.text, decimals(currency))  # refuses €1.000, as a sheet does
        text = f"{text[: numeral.start]}{numeral.value:f}{text[numeral.end :]}"
    text = _currency_beside_a_figure(currency).sub("¤", text)
    for pattern, spelling in _SPELLINGS:
        text = pattern.sub(spelling, text)
    return _TENTHS.sub(_percent_off, text.replace("官方立减", "官方"))


def _percent_off(found: re.Match[str]) -> str:
    """8折 and 80折 are 20% off; 9.5折 and 95折 are 5% off."""
    paid = Decimal(found[1]) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", found[1]) else Decimal(0)
    if not 0 < paid < 100 or paid == 10:
        raise ValueError(f"{found[0]} is no discount: write 8折, 85折 or 8.5折")
    if paid < 1:
        raise ValueError(f"{found[0]} has two meanings: write 8折 or 85折, or else 92% off")
    return f",{100 - (paid * 10 if paid < 10 else paid)}%off"


def _read(spelled: str, currency: str) -> Rule | None:
    spelled = spelled.strip(",")
    for pattern, build in _WHOLE_WORDINGS:
        if found := pattern.fullmatch(spelled):
            return build(_Figures(found, currency))
    steps: list[_Figures] = []
    while spelled:
        if not (found := next(filter(None, (tier.match(spelled) for tier in _TIERS)), None)):
            return None
        steps.append(_Figures(found, currency))
        spelled = spelled[found.end() :].lstrip(",")
    return _tiered(steps) if steps else None


def _tiered(steps: list[_Figures]) -> Discount:
    first = steps[0]
    if len({(step.has("rate"), step.has("every"), step.measure) for step in steps}) > 1:
        raise ValueError("the tiers of one offer must be alike: split it into two offers")
    if not all(step.has("start") for step in steps[1:]):
        raise ValueError("each further tier needs its threshold, as in 满100减20，满200减50")
    if first.has("every") and (len(steps) > 1 or first.has("rate") or not first.threshold()):
        raise ValueError("每满 takes one threshold above 0 and one amount, as in 每满200减30")
    values = {s.threshold(): s.rate() if s.has("rate") else s.money("off") for s in steps}
    if len(values) < len(steps):
        raise ValueError("two tiers start at the same point")
    if not all(values.values()):
        raise ValueError("an offer must take something off")
    return Discount(
        kind="every" if first.has("every") else "percent" if first.has("rate") else "off",
        tiers=tuple(Tier(from_=start, value=values[start]) for start in sorted(values)),
        measure=first.measure,
    )


def _gift(words: str, currency: str) -> Giveaway | None:
    found = next(filter(None, (gift.fullmatch(words.strip()) for gift in _GIFTS)), None)
    when = found and _GIFT_WHEN.fullmatch(_spell(found["when"] or "", currency).replace("¤", ""))
    if not found or not when or _NO_GIFT.search(_spell(found["gift"], currency)):
        return None
    said = _Figures(when, currency)
    count = _GIFT_COUNT.search(found["gift"])
    return Giveaway(
        gift=_GIFT_COUNT.sub("", found["gift"]),
        quantity=_items(count[1]) if count else 1,
        threshold=said.threshold(),
        measure=said.measure,
    )
