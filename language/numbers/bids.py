"""What a bargaining shopper offers: a price, a sum off, a rate, or rounding down."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from language.normal import normal
from language.numbers.amounts import Amount, as_amount, is_unitless
from language.numbers.numerals import COUNTERS, Numeral, read_numerals
from language.numbers.quantities import QuantityMention, read_quantities
from language.spans import Span

Kind = Literal["price", "less", "rate", "round_down"]

_ROUND_DOWN = re.compile(
    r"[抹去免][个掉了下一]{0,2}(?:零|尾数)|零头|凑个?整|取个?整|\bround (?:\w+ ){0,2}(?:down|off)"
)
_HALF = re.compile(r"半价|对折|(?:便宜|少|砍)一半|\bhalf (?:the )?(?:price|off)")
_PERCENT = re.compile(" ?(?:%|percent|per cent|个点)")
_LESS_BEFORE = re.compile(
    r"(?:(?<![多最至])少|便宜|优惠|减|降|让|抹|去掉|砍|免|返)[我个掉了点收去价 ]{0,3}$"
    r"|\b(?:(?:down|lower|reduce|drop|cut)\b[a-z ]{0,12} by|(?:knock|take|shave) off"
    r"|discount of|come down) $"
)
_LESS_AFTER = re.compile(r" ?(?:off|less|cheaper|discount|lower)\b|的?优惠(?![点些一吗])")
_PROPOSES_BEFORE = re.compile(
    r"(?:[出给算就按那]你?我?|[降便宜优惠少减改让]到|改价?成?|最多|顶多|一口价|可以|能"
    r"|只有|预算|一共|总共|价格|[行卖]的话) ?$"
    r"|\b(?:about|do|take|accept|offer(?:ing)?|offer is|pay|give|go|to|at|for|say|consider|try"
    r"|spend|afford|make it|call it|have|got|budget is|with|be|maybe)"
    r"(?: you| is| of| like| just)? $"
)
_PROPOSES_AFTER = re.compile(
    rf"整?(?:[一每]?{COUNTERS})?[ ,]?(?:包邮)?(?:[不能可]{{0,2}}[卖行出成]|可以|可否|吧"
    r"|好[吗不么嘛]|中不|怎么?样|咋样|如何|得了|我?就?[拍买要拿]|给我|的话|包邮|能不能|呗|ok"
    r"|\?|(?:and|cash|each|for|works?|deal|is (?:my|the|all)|would|final|tops|max|then)\b)"
)
_QUOTED_BEFORE = re.compile(
    r"(?:原价|标价|现价|上次|之前|以前|昨天|前天|别家|别人|人家|隔壁|其他店|你们?家?卖|现在|运费|邮费"
    r"|满|已经|花了|怎么|为什么|不是|显示|写的)[^0-9,。!?]{0,5}$"
    r"|\b(?:listed|asking|was|were|paid|sells?|selling|retails?|costs?|new|worth|from|instead of"
    r"|than|saw|seen|elsewhere|shipping is)\b[a-z ]{0,12}$"
)
_QUOTED_AFTER = re.compile(
    r"的?(?:太|有点|也太|好|还是)[贵高]|的?(?:优惠)?[券卷]|的(?!话)|的?[运邮]费|是"
    r"| ?(?:is |seems |was )(?:still |just |way |a )?(?:too|bit|little|lot|steep|high|more|out)"
    r"| (?:elsewhere|new|coupon|o'?clock|[ap]m|miles?)\b"
)
_PROMOTION = re.compile(
    r"(?:满[0-9一二两三四五六七八九十百千]{1,6}[元件]?立?减"
    r"|最多[能可以]{0,2}(?:减|优惠|便宜)|[减惠宜]了)$"
)
_EACH = re.compile(rf"[一每/]{COUNTERS}| ?(?:each|apiece|a piece|per\b|/ ?(?:ea|pc|unit))")
_EACH_BEFORE = re.compile(rf"(?:[一每]{COUNTERS}|单价)[算按给我再少便宜优惠减降让 ]{{0,4}}$")
_JUNE_SALE = "618"
_MAX_BID = 10_000_000


@dataclass(frozen=True, slots=True)
class BidMention(Span):
    """A bid in a message.

    `value` is an amount for "price" and "less", and the share to pay for "rate": 0.9 is 10% off.
    `each` says that the amount is for one unit.
    """

    kind: Kind
    value: Decimal | None = None
    quantity: int | None = None
    currency: str | None = None
    each: bool = False


def find_bid(text: str) -> BidMention | None:
    """Return the most explicit bid, or the last of equals.

    Call it only on a bargaining message, since any lone number counts as a bid.
    """
    numerals = read_numerals(text)
    counts = [count for count in read_quantities(text) if not _is_price(count, text)]
    best, best_score, read_to = None, 0, 0
    counted = {at for count in counts for at in range(count.start, count.end)}
    for numeral in numerals:
        if (
            numeral.start >= read_to
            and numeral.start not in counted
            and (found := _scored_bid(numeral))
        ):
            read_to = found[0].end
            if found[1] >= best_score:
                best, best_score = found
    if best_score < 2:
        best = _without_figure(normal(text)) or best
    if best is None:
        return None
    wanted = [count.value for count in counts if count.value > 1 or not best.each]
    return replace(best, quantity=wanted[-1] if wanted else None)


def _is_price(count: QuantityMention, text: str) -> bool:
    """Return whether an apparent quantity is really a price: 10 or more, with no counter word."""
    uncounted = text[count.end - 1].isdigit() and text[count.start].isdigit()
    return uncounted and count.value >= 10 and not re.match(" (?:for|at) [$0-9]", text[count.end :])


def _without_figure(plain: str) -> BidMention | None:
    if found := _ROUND_DOWN.search(plain):
        return BidMention(*found.span(), "round_down")
    if (found := _HALF.search(plain)) and "第" not in plain[: found.start()][-4:]:
        return BidMention(*found.span(), "rate", Decimal("0.5"))
    return None


def _scored_bid(numeral: Numeral) -> tuple[BidMention, int] | None:
    """Return the numeral as an offer, with a score that is negative for a figure that is only
    quoted.
    """
    quoted = bool(_QUOTED_BEFORE.search(numeral.before))
    if rate := _rate(numeral):
        return rate, -1 if quoted else 3
    amount = as_amount(numeral)
    if not (amount or _may_be_sum(numeral)) or not 0 < numeral.value < _MAX_BID:
        return None
    sum_ = amount or Amount(numeral.start, numeral.end, numeral.value)
    before = numeral.before[: len(numeral.before) - (numeral.start - sum_.start)]
    after = numeral.after[sum_.end - numeral.end :]
    if _PROMOTION.search(before):
        return None
    less = bool(_LESS_BEFORE.search(before) or _LESS_AFTER.match(after))
    score = bool(less or _PROPOSES_BEFORE.search(before)) + 2 * bool(_PROPOSES_AFTER.match(after))
    alone = not re.search(r"\w", before + after)
    if not (score or amount or alone or numeral.value >= 10):
        return None
    score += less + bool(amount)
    if _QUOTED_BEFORE.search(before) or _QUOTED_AFTER.match(after) or before.endswith("零头"):
        score -= 3
    each = bool(_EACH.match(after) or _EACH_BEFORE.search(before))
    kind: Kind = "less" if less else "price"
    return BidMention(sum_.start, sum_.end, kind, sum_.value, None, sum_.currency, each), score


def _may_be_sum(numeral: Numeral) -> bool:
    word = not numeral.in_digits and numeral.value < 10  # 便宜一点, "this one"
    clock = numeral.after.startswith((":", "/", "-")) and numeral.after[1:2].isdigit()
    clock = clock or bool(re.search("[0-9][:/月]$", numeral.before))
    dated = clock or numeral.text == _JUNE_SALE or numeral.after.startswith("分")
    return is_unitless(numeral) and not (word or dated)


def _rate(numeral: Numeral) -> BidMention | None:
    value = numeral.value
    if re.match(" ?折(?![叠扣腾])", numeral.after) and 0 < value < 100:
        share = value if value < 1 else value / 10 if value < 10 else value / 100
        return BidMention(numeral.start, numeral.end + numeral.after.index("折") + 1, "rate", share)
    if (percent := _PERCENT.match(numeral.after)) and 0 < value < 100:
        rest = numeral.after[percent.end() :]
        if rest.startswith(" of "):
            return BidMention(numeral.start, numeral.end + percent.end(), "rate", value / 100)
        if not re.match(" ?(?:[纯棉羊绒的]|cotton|wool|sure|deposit|upfront|定金|预付)", rest):
            return BidMention(numeral.start, numeral.end + percent.end(), "rate", 1 - value / 100)
    return None
