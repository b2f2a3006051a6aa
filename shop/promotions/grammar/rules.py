"""The grammar of offers that name no goods. It matches canonical wordings."""

import re
from collections.abc import Callable

from settlement import Reward, Tier
from shop.model.promotions import Deposit, Discount, InstantOff, PurchaseLimitRule, Rule, SalePrice
from shop.promotions.grammar.figures import AmbiguousOffer, Figures, ambiguous, pattern

_LEAD_WORDS = (
    "on|with|for|when|if|your|you|all|any|orders?|purchases?|spend|buying|buy|of|over|from"
    "|above|morethan|atleast|minimum|min|totall?ing|every|each|an|a|pick|choose|hits|reaches"
    "|订单|单笔|消费|购物?|任选|任意|买|拍|凑|须|需|满|够|达到?|超过|每"
)
WHEN = (
    rf"(?P<lead>(?:{_LEAD_WORDS}){{0,8}})<start>"
    r"(?P<trail>\+?(?:(?:you)?spen[dt]|youbuy|(?:min|minimum)?(?:orders?|purchases?)|min(?:imum)?(?![a-z]*[0-9]))?\+?)"
    "(?:可用|可享|使用)?"
)
_THEN = "(?:,|gets?|for|(?:to)?(?:get|receive)|take|knock|enjoy|now|extra|an?|[可即就再享]){0,5}"
_OFF = "(?:<rate>%|<off>)off"
# What the further items cost. A free one has no figure.
REWARD = (
    f",?(?:(?:at|for)?{_OFF}|(?:for)?free|免费|免单|(?P<only>for(?:just|only)?|仅需)?<price>)"
    "(?P<each>every1件)?"
)
_AFTER_BUYING = "(?:(?:buy|买)<bought>,?)?"

_WHEN_THEN_OFF = pattern(f"(?:{WHEN}|(?=[^,]*off(?:,|$|满|买|spend|buy))){_THEN}{_OFF}")
_OFF_THEN_WHEN = pattern(f"{_THEN}{_OFF}(?:(?P<after>,?(?=.)|(?=.)){WHEN}(?![%]|off))?")
_CAP = pattern(",?max<cap>(?:off)?$")
_TIER_WORDS = re.compile(f"(?:[0-9.¤件%,+]|off|get|打|{_LEAD_WORDS})*+")
_SMALL_RUN = 12
_LEAST_SUM = 10  # from here, a bare number of free items may be an amount or a rate


def discount_on_more(n: int, units: int, figures: Figures) -> Discount:
    """Return the rule that makes `units` more items free or cheaper for every `n` bought."""
    if figures.has("off"):
        reward = Reward(kind="off", value=figures.amount_off(), units=units)
    elif figures.has("price") and figures.number("price"):
        reward = Reward(kind="price", value=figures.price(), units=units)
    else:
        reward = Reward(value=figures.rate(), units=units)
    if not reward.value:
        raise ValueError("an offer must take something off")
    if units > 1 and reward.kind != "percent" and not figures.has("each"):
        raise AmbiguousOffer(
            f'the amount could be for each of the {units} or for all: write "get 2 for $5 each"'
        )
    return Discount(kind="buy_get", n=n, reward=reward)


def on_same_goods(rule: Discount) -> Discount:
    """Return the rule as an `nth` discount if it is a rate off one item, or else unchanged."""
    reward = rule.reward
    if rule.n and reward and (reward.kind, reward.units) == ("percent", 1):
        return Discount(kind="nth", n=rule.n + 1, value=reward.value, cap=rule.cap)
    return rule


def _buy_and_get(figures: Figures) -> Rule:
    n, more = figures.units("n"), figures.units("more")
    if figures.bare("n") and figures.bare("more") and n > _SMALL_RUN and more > 1:
        ways = f'"buy {n} items get {more} items free"', f'"${more} off ${n}"'
        raise ambiguous(f'"buy {n} get {more}"', *ways)
    if figures.bare("more") and more > n and more >= _LEAST_SUM:
        raise ambiguous(str(more), f'"buy {n} get {more} items free"', f'"buy {n} get ${more} off"')
    return on_same_goods(discount_on_more(n, more, figures))


def _nth(figures: Figures) -> Rule:
    if (n := figures.units("n")) < 2:
        raise ValueError('this would apply to every item: write it as "20% off"')
    if figures.has("bought") and figures.units("bought") not in (n - 1, n):
        raise ValueError('the two counts disagree: write it like "buy 2 get 1 free"')
    return on_same_goods(discount_on_more(n - 1, 1, figures))


def _pay_for(figures: Figures) -> Rule:
    n, paid = figures.units("n"), figures.units("paid")
    if paid >= n:
        raise ValueError("an offer must take something off")
    return on_same_goods(discount_on_more(paid, n - paid, figures))


def _bundle(figures: Figures) -> Rule:
    return Discount(kind="bundle", n=figures.units("n"), value=figures.price())


def _off_each_from(figures: Figures) -> Rule:
    """Return an amount off every item from a minimum quantity, which takes a formula."""
    is_minimum = re.search(r"buy|min|atleast|[+满买]", figures.text("lead") + figures.text("trail"))
    if figures.measure != "count" or repeats(figures) or not is_minimum:
        raise ValueError(
            'an amount off each item needs a minimum count: "buy 4+, $2 off each item"'
        )
    if not (amount := figures.amount_off()):
        raise ValueError("an offer must take something off")
    formula = f"{amount} * count if count >= {figures.threshold()} else 0"
    return Discount(kind="formula", formula=formula)


def _sale(figures: Figures) -> Rule:
    if figures.has("sale") and not figures.has("was") and figures.may_be_rate("price"):
        number = figures.number("price")
        price = f'"sale price {figures.as_money("price")}"'
        raise ambiguous(f"sale {number}", price, f'"{number}% off"')
    if not figures.money("price"):
        raise ValueError("a sale price is above 0")
    return SalePrice(price=figures.money("price"))


def _deposit(figures: Figures) -> Rule:
    deposit = figures.money("deposit")
    credit = figures.money("credit") if figures.has("credit") else deposit
    if not 0 < deposit <= credit:
        raise ValueError("a deposit is above 0, and counts as at least itself")
    return Deposit(deposit=deposit, credit=credit)


def _purchase_limit(figures: Figures) -> Rule:
    return PurchaseLimitRule(units=figures.units("n"))


_CREDIT = "(?:,?(?:可?抵扣?|膨胀[至到]|当|countsas|worth)<credit>用?)?"
_PAY = "(?:预售|pre-?order|presale)?,?(?:预?付|pay)?a?"
_EACH_BUYER = "(?:per(?:customer|buyer|person|shopper))"
_WHOLE_WORDINGS: list[tuple[re.Pattern[str], Callable[[Figures], Rule]]] = [
    (pattern(text), build)
    for text, build in [
        ("[买拍]<n>,?送<more>", _buy_and_get),
        (f"buy(?:any)?<n>,?get<more>(?:(?:more|extra)?{REWARD})?", _buy_and_get),
        (f"{_AFTER_BUYING}(?:get)?(?:every|每|the|your|a)?第<n>(?:is)?{REWARD}", _nth),
        (f"{_AFTER_BUYING}{_THEN}{_OFF}(?:on)?(?:the|your|every|a)?第<n>", _nth),
        ("(?:[买拍]|(?=[0-9]+件))<n>,?免1件?", _nth),
        ("buy(?:any)?<n>,?(?:and|get)?(?:thecheapest(?:1|item)?|1ofthem)(?:is|for)?free", _nth),
        ("(?:buy|get|[买拍])?<n>,?(?:forthepriceof|pay(?:only)?for|付)<paid>", _pay_for),
        ("[买拍]<paid>,?发<n>", _pay_for),
        ("<price>,?(?P<only>任选|任意|选)<n>(?<=件)", _bundle),
        ("<price>(?<=¤),?(?:forany|(?:for)?(?=[0-9]+件))<n>", _bundle),
        ("(?:任选|任意)?<n>(?<=件),?(?P<only>仅需|组合价|套餐价)?<price>", _bundle),
        (
            "(?:buy|get|pick|choose|mix(?:&|and)match,?)?(?:any)?<n>for(?:just|only)?<price>",
            _bundle,
        ),
        (f"{_PAY}(?:[定订]金|(?<=付)[定订]|deposit)<deposit>{_CREDIT}", _deposit),
        (f"{_PAY}<deposit>(?:[定订]金|deposit|down){_CREDIT}", _deposit),
        (f"{WHEN}{_THEN}<off>offevery1件", _off_each_from),
        (f"{WHEN},?每件{_THEN}<off>off", _off_each_from),
        (f"{_THEN}<off>offevery1件(?P<after>,?){WHEN}", _off_each_from),
        ("(?:官方|instant),?<rate>%off", lambda figures: InstantOff(rate=figures.rate())),
        (
            "(?:(?:原价|日常价|was)<was>,?)?(?:(?:特|促销|活动|秒杀|会员|现|1口|清仓|惊爆)价(?:仅[需售])?"
            "|仅[需售]|(?:sale|special)price(?:仅需)?|(?:only|just)(?=[0-9.]+¤)"
            "|(?:on)?sale(?:for|at)|(?P<sale>(?:on)?sale)|now(?:only|just)?"
            "|(?:markeddown|reduced)to),?<price>(?:(?<=¤)every1件)?(?:,(?:原价|was)<before>)?",
            _sale,
        ),
        ("(?:markeddown|reduced|down)from<was>to<price>(?<=¤)", _sale),
        (
            f"(?:每人|每位(?:顾客|用户)|[每1]?(?:个|件)(?:id|账号))?"
            f"(?:限[购拍]?|最多(?:购?买|拍)|(?:purchase)?limit(?:of)?|max),?<n>{_EACH_BUYER}?",
            _purchase_limit,
        ),
        (f"(?:only|nomorethan)?<n>{_EACH_BUYER}", _purchase_limit),
    ]
]


def read_canonical(canonical: str, currency: str) -> Rule | None:
    """Return the rule for a canonical wording, or None if no pattern matches."""
    for whole, build in _WHOLE_WORDINGS:
        if found := whole.fullmatch(canonical):
            return build(Figures(found, currency))
    if cap := _CAP.search(canonical):
        rule = (
            None
            if _CAP.search(rest := canonical[: cap.start()])
            else read_canonical(rest, currency)
        )
        if not isinstance(rule, Discount):
            return None
        return rule.model_copy(update={"cap": Figures(cap, currency).cap()})
    if re.match(r"buy1件?,?get[0-9.]+%off$", canonical):
        raise ambiguous("this", '"buy 1 get 1 50% off"', '"50% off"')
    for tier in (_WHEN_THEN_OFF, _OFF_THEN_WHEN):
        if steps := _steps(tier, canonical, currency):
            return _tiered(steps)
    if len(re.findall("[0-9%¤]off", canonical)) > 1 and _TIER_WORDS.fullmatch(canonical):
        raise AmbiguousOffer("write every tier in the same order: $5 off $50, $20 off $100")
    return None


def _steps(tier: re.Pattern[str], canonical: str, currency: str) -> list[Figures]:
    steps = []
    while canonical:
        if not (found := tier.match(canonical)):
            return []
        steps.append(step := Figures(found, currency))
        unled = not (step.text("lead") or step.text("trail") or step.has("after"))
        if unled and step.has("rate") and step.text("start").endswith("¤"):
            return []  # 50元85折 may give a price
        canonical = canonical[found.end() :].lstrip(",")
    return steps


def repeats(step: Figures) -> bool:
    return bool(re.search("every|each|每", step.text("lead")))


def _tiered(steps: list[Figures]) -> Discount:
    first = steps[0]
    if not all(step.has("start") for step in steps[1:]):
        raise AmbiguousOffer(
            "each further tier needs its threshold, as in $5 off $50, $20 off $100"
        )
    if len({(step.has("rate"), repeats(step), step.measure) for step in steps}) > 1:
        raise AmbiguousOffer("the tiers of one offer must be alike: split it into two offers")
    values = {s.threshold(): s.rate() if s.has("rate") else s.amount_off() for s in steps}
    each_item = first.measure == "count" and list(values) == [1]
    if each_item and first.has("rate") and re.search("any|pick|choose|任", first.text("lead")):
        raise AmbiguousOffer('a rate off one item only needs a `formula`; off all, write "20% off"')
    if repeats(first) and first.has("rate") and each_item:
        return Discount(kind="percent", tiers=(Tier(from_=0, value=first.rate()),))
    if repeats(first) and (len(steps) > 1 or first.has("rate") or not first.threshold()):
        raise ValueError(
            "a repeating offer takes one amount and one threshold above 0, as in $5 off every $50"
        )
    if len(values) < len(steps):
        raise ValueError("two tiers start at the same point")
    if not all(values.values()):
        raise ValueError("an offer must take something off")
    return Discount(
        kind="every" if repeats(first) else "percent" if first.has("rate") else "off",
        tiers=tuple(Tier(from_=start, value=values[start]) for start in sorted(values)),
        measure=first.measure,
    )
