"""Finds and removes product prices in a merchant's text, since only a quote may state one.

Fees, gift values, subsidies and thresholds are kept.
"""

import re
from collections.abc import Iterator
from unicodedata import normalize

_FIGURE = r"(?<!\d)\d{1,9}(?:[, ]\d{3}(?!\d)){0,3}(?:\.\d{1,3})?"
_RANGE = rf"{_FIGURE}(?:\s?[-‐–~至到]\s?[¥$€£]?{_FIGURE})?"
_PRICE_LABEL = re.compile(
    r"(?:到手|原|现|售|特|标|定|均|低|底|零售|指导|吊牌|日常|常态|活动|促销|秒杀|参考|市场|专柜|会员|券后|优惠"
    r"|折后|补贴后|首发|上市|官网|官方|预售|直播|拼团|团购|成交|入手|爆料|尝鲜|福利|一口)价格?"
    r"|到手|券后|折后|补贴后|实付|仅售|只卖|售卖"
    r"|\b(?:msrp|rrp|srp|(?:list|retail|sale|regular|original|our|special|launch) price|priced"
    r"|retails?|retailing|sells? for|selling for|on sale|yours for|marked down|originally"
    r"|regularly|normally|was|now)\b"
)
_AMOUNT = re.compile(
    rf"(?:[¥$€£]|\b(?:usd|rmb|cny|eur|gbp))\s?{_RANGE}"
    rf"|{_RANGE}\s?[多余]?(?:[美欧港日]?元(?![素件装])|美金|港币|英镑|块(?=钱|左右|\W|$)|€"
    r"|(?:usd|rmb|cny|eur|gbp|dollars?|bucks|euros?|yuan)\b)"
    r"|(?:(?<=[^评性]价)|(?<=价格)|(?<=到手)|(?<=仅售)|(?<=msrp)|(?<=rrp))"
    r"[约为是仅低至只要需: ]{0,8}"
    rf"(?>{_RANGE})(?=$|[,.;!。、)起左即就]|\s[^\d%])"
)
_PRICE_HINT = re.compile(  # says "price", but not of what
    r"价(?!值)|仅需|只需|只要|低至|最低|定位|限时|[即合]约|本[机品款]|这[款件台双个]"
    r"|\b(?:prices?|(?:it|this(?: \w+)?|they|these|each) (?:is|are|costs?)"
    r"|(?:get|buy|grab|own) .*for|(?:at|for) (?:only|just|under)"
    r"|start(?:s|ing) (?:at|from))\b|^\W*(?:only|just|from)\b"
    r"|\b(?:ours (?:is|costs)|yours .*for)\b|\b(?:an?|this) $"
)
_PRICE_AFTER = re.compile(r"\s?(?:[档级]|价位|区间|到手|即可|就能|带回家|拿下|入手|each\b)")
_SERVICE_OR_PART = re.compile(
    r"(?<![消免])费|邮|安装|维修|上门|延保|保修|配件|辅材|耗材|滤[芯网]|替换|更换|加[长收购装价]|另[收加购付]"
    r"|[定订押]金|包装|礼盒|刻字|定制|赠|送(?!到)|价值|快递|顺丰|赔"
    r"|首重|续重|加急|/\s?[\d.]*\s?(?:[米根条只个次孔片月年]|m\b)"
    r"|\b(?:fees?|charge[sd]?|shipping|delivery|postage|install\w*|assembly|repairs?|labou?r"
    r"|servic\w+|warranty|replacements?|spares?|refills?|filters?|parts?|wrap\w*|engrav\w+|returns?"
    r"|deposit|tune-?ups?|fitting|upgrade|add|extra|additional"
    r"|separately|worth|value|ship|express|overnight|gifts?|accessor\w+|alterations?|rates?)\b"
)
_FREE_EXTRA = re.compile(r"免费(?:上门)?..|包邮|\bfree \w+")  # no amount can be its fee
_REDUCTION_BEFORE = re.compile(
    r"(?:满|减|省|返|抵|降|补贴|补|以旧换新|券|红包|超过|不足|低于|立享|(?<!限时)优惠"
    r"|\b(?:save|saves|saving|savings|spend|over|above|orders?|purchases?|rebate|credit|minimum))"
    r"(?:最高|至高|高达|可达|金额|现金|[约达了为再≈: ]|of|up to|under|below|from)*$"
)
_REDUCTION_AFTER = re.compile(
    r"\s?(?:[一-鿿]{0,3}(?:券|红包|补贴(?!后|价))|以上|起送|[一-鿿]{0,2}\s?e\s?卡"
    r"|\+|(?:off|orders?|minimum|or more|and (?:up|over)|rebate|credit|coupon|voucher|cash ?back"
    r"|discount)\b)"
)
_SENTENCE = re.compile(r"(?:[^。！？!?；;\n.]|\.(?!\s|$))+[。！？!?；;.]*|[\s\S]")
_PRICED_ASIDE = r"[（(](?=[^（）()]{0,20}[价$€£¥￥])[^（）()]{1,40}[)）]"
_CLAUSE = re.compile(
    rf"{_PRICED_ASIDE}|(?:(?!{_PRICED_ASIDE})[^，,]|(?<=\d),(?=\d{{3}}))+[，,]*|[，,]"
)


def goods_prices(text: str, about: str = "") -> list[str]:
    """Return the clauses of `text` that state a price of the goods."""
    if not _AMOUNT.search(_folded(text)):
        return []
    clauses = (each for sentence in _SENTENCE.findall(text) for each in _clauses(sentence, about))
    return [clause.strip(" ，,。.；;") for clause, priced in clauses if priced]


def without_goods_prices(text: str, about: str = "") -> str:
    """Return `text` without the clauses that state a price of the goods.

    `about` is the attribute's name or the question answered: under 安装费, "只要80元" is a fee.
    """
    if not goods_prices(text, about):
        return text
    kept = "".join(_without_prices(sentence, about) for sentence in _SENTENCE.findall(text))
    return "\n".join(filter(None, (line.strip(" ；;") for line in kept.splitlines())))


def _without_prices(sentence: str, about: str) -> str:
    clauses = list(_clauses(sentence, about))
    kept = "".join(clause for clause, priced in clauses if not priced)
    if kept.strip() and clauses[-1][1]:
        return kept.rstrip("，, ") + sentence[len(sentence.rstrip("。！？!?；;.")) :]
    return kept


def _clauses(sentence: str, about: str) -> Iterator[tuple[str, bool]]:
    """Yield each clause, and whether it states a price of the goods."""
    about, earlier = _folded(about), ""
    for clause in _CLAUSE.findall(sentence):
        folded = _folded(clause)
        amounts = _AMOUNT.finditer(folded)
        yield clause, any(_is_goods_price(amount, earlier, about) for amount in amounts)
        earlier = (earlier + folded)[-200:]


def _is_goods_price(amount: re.Match[str], earlier: str, about: str) -> bool:
    """Judge an amount by the words nearest to it. `earlier` is the sentence before its clause."""
    clause, (start, end) = amount.string, amount.span()
    before, after = clause[max(start - 80, 0) : start], clause[end : end + 40]
    if clause.startswith("("):
        before = earlier[-40:] + before
    before = _FREE_EXTRA.sub("", before)
    if _REDUCTION_BEFORE.search(before) or _REDUCTION_AFTER.match(after):
        return False
    if _SERVICE_OR_PART.search(about):
        return re.search("到手|券后|补贴后|(?:本机|整机).{0,2}价", before) is not None
    if labels := list(_PRICE_LABEL.finditer(before)):
        reach = 24 if labels[-1][0].isascii() else 8  # a few words, in Chinese or in English
        return not _SERVICE_OR_PART.search(before[max(labels[-1].start() - reach, 0) :])
    bought = re.split(r"送|赠|\bwith\b", after)[0]
    if _SERVICE_OR_PART.search(_FREE_EXTRA.sub("", earlier + before + bought)):
        return False
    return bool(_PRICE_HINT.search(before) or _PRICE_AFTER.match(after))


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()
