"""Detects conditions that belong in an offer's settings, and names that might hide one."""

import re
from functools import cache
from importlib.resources import files

import yaml
from rapidfuzz.distance import OSA

from language.normal import normal
from language.places import read_places
from shop.promotions.names import forms_of, without_count


def _words(english: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{english})(?![a-z])|{chinese}")


_SETTINGS = [
    (
        _words(
            r"first \d+|(?:supplies|stocks?) lasts?",
            "前[0-9一二三五十百千]+|先到|[送赠]完|限量(?!版)|数量有限",
        ),
        "limit the number of orders with `total`",
    ),
    (
        _words(
            r"members?|vips?|students?|subscribers?|(?:new|returning) (?:customer|user|buyer)s?"
            "|first[- ](?:order|purchase|time)|birthday|teachers?|seniors?|military|loyalty"
            "|residents?|newcomers?|cardholders?|referrals?|subscriptions?|reviews?|rewards|tier",
            "会员|[新老](?:顾?客|人|用户)|首[单次购]|学生|教师|粉丝|邀请|拼团|生日|[复回]购",
        ),
        "give those buyers a tag, and name it in `buyers`",
    ),
    (
        _words(
            "today|tonight|tomorrow|until|till|thru|through|ends?|week(?:end|day)?s?|month|[0-9]*[ap]m"
            "|daily|weekly|monthly|january|february|march|april|june|july|august|september|october"
            "|november|december"
            "|(?:mon|tues|wednes|thurs|fri|satur|sun)days?",
            "今[天日晚]|[当本][天日周月]|周[一二三四五六日末]|星期|工作日|[0-9][月日号点]|截止|期间|限时|双(?:1[12]|十[一二])",
        ),
        "set its dates with `from` and `until`",
    ),
    (
        _words("codes?|coupon required", "领券|[凭用]券|[惠扣换]码|口令|暗号"),
        'write "with code SAVE10", or set `code` or `held`',
    ),
    (
        _words(
            "(?:limit|max|maximum|only).{1,20} per (?:order|transaction)",
            "(?:每单|订单|单笔)(?:限|最多[拍买购])",
        ),
        'a purchase limit counts a buyer\'s earlier orders too: write "limit 2 per customer"',
    ),
    (
        _words(
            "per (?:customer|person|buyer|household)|once(?! you)",
            "每人|[一单]人|每个?(?:id|账号|用户)",
        ),
        "limit each buyer's orders with `per_buyer`",
    ),
    (
        _words("ship|shipping|delivery|postage|freight|s&h", "包邮|免邮|邮费|运费(?!险)|上门|到家"),
        'write "free shipping over $50" as an offer of its own; shipping that is free '
        "only to some places is set in shipping.yaml, with `free_from`",
    ),
    (
        _words("exclud[a-z]+|except|excl", "除外|不含|不参[加与]|不包[括邮]"),
        "leave goods out with `except`",
    ),
    (_words("combined?|combinable|stack[a-z]*", "叠加|同享"), "set `exclusive` or `group`"),
    (
        _words("same|select(?:ed)?", "同款|同[一类价]|指定|部分|品类"),
        "name the goods in `products`, `categories` or `tags`",
    ),
]
_OTHERWISE = (
    "Goods go in `products` or `categories`, a group of buyers in `buyers`, dates in `from` and "
    "`until`, and a slogan in `name`"
)
# Words that join a clause to a name, and so are no part of a plain one.
_JOINING = _words(
    "with|w(?=/)|without|for|on|at|in(?!-[0-9])|to|from|by|over|above|under|per|via|when|whenever|if"
    "|while|after|before|during|within|upon|unless|or|but|plus|only|each|every|any|all|you|your|our"
    "|we|is|are|must|use|using|buy|get|spend|pay|off|free|orders?|purchases?|items?|min|minimum|max"
    "|limit|limited|required?|requires|needed|apply|applies|online|in-?store|app|pickup|exclusives?"
    "|customers?|users?|buyers?|next|this|more|up|sign-?up|checkout|returns|as|than|once|until|near|inside"
    "|worth|valid|available|eligible|qualifying|registered|verified|who|that|no(?!\\.? ?[0-9])",
    "[仅需须凭或即再且]|限(?!定|量版)|满[0-9一二两三四五六七八九十百]|[购买送赠减]|[0-9一二三五六七八九]折|半价"
    "|每(?!日)|专[享属供]|下单|订单|付款|支付|消费|任[选意]|[以及]上|好评|评价|晒[图单]|关注|收藏|分享|注册"
    "|入会|[加进入]群|直播|门店|到店|自提|线[上下]|小程序|地区|用户|顾客|客户|可[得享用领]|才|联系|预售|扫码|充值|备注|抽奖|其他|选一|[后时起内止者]$"
    "|整[箱套盒]$|[首单]笔$|全球$|朋友圈|在线$|手机$",
)
_PUNCTUATION = re.compile(r"[,;:!?()\[\]【】。、|%*<>≥=@—–]|\s-|-\s|[0-9¤件]\+|[0-9]/|(?<!no)\.\s")
_VOUCHER = re.compile("(?:券|红包|卡|gift ?card|voucher|coupon|credit)$")
# The last word of a Chinese name is its noun. A verb, a time or a place there is a condition.
_NO_NOUNS = {"v", "d", "p", "c", "r", "t", "s", "j", "l"}
_SHORT = 3  # characters: too few for both a name and a condition
_FIGURE_LAST = re.compile(
    r"(?:(?<!no\.)(?<!no) |[一-鿿])[0-9.]+[名人位单]?$|[0-9]{3}份|^(?:2nd|3rd) |^(?:second|third)$"
)
_PROPER_LAST = re.compile(r"(?:^| )[a-z]+ (?:[A-Z]\w+ ?)+$")  # mug California, mug TOTE10
_SIZE_LAST = re.compile(r"[0-9.]+ ?(?:ml|l|k?g|oz|[cm]?m|毫升|克|斤)$| no\.? ?[0-9]+$")
_MAX_WORDS, _MAX_CHARACTERS = 5, 12
# What is "free" without being a gift. A long word may be two slips away, and a short one, one.
_NO_GIFTS = (
    "shipping",
    "shipment",
    "delivery",
    "deliveries",
    "postage",
    "freight",
    "courier",
    "returns",
    "discount",
)
_LONG_WORD = 8
_LIKE_SHIPPING = re.compile(
    "^(?:standard |express |fast )?(?:shi?p+|shi?p+g|del(?:iv)?|post|mail(?:ing)?|carriage|dispatch"
    "|transport|express|overnight|handling|[sp] ?[+n/] ?[hp])$"
    "|(?:[运邮云油][费资废飞菲肥]|(?<!面)[包免][邮油由游优]|(?:快递|配送|物流)费?|顺丰)$|^[货到达](?!.*[架车])"
)


def advice_on(words: str) -> str:
    """Return advice on which setting holds the condition that a refused wording has."""
    text = normal(words)
    if found := next(((m[0], way) for cue, way in _SETTINGS if (m := cue.search(text))), None):
        return f'For "{found[0]}", {found[1]}'
    return _OTHERWISE


def is_condition(text: str) -> bool:
    """Return whether a text is a word such as "members", even if some goods are called that."""
    return any(cue.fullmatch(text) for cue, _ in _SETTINGS)


def is_plain_name(name: str, canonical: str) -> bool:
    """Return whether it is a short noun phrase, in which no condition could hide."""
    text = normal(name)
    return not (
        len(text.split()) > _MAX_WORDS
        or len(re.findall("[一-鿿]", text)) > _MAX_CHARACTERS
        or re.search(r"[一-鿿]\s+[一-鿿]|^[0-9一二两三]\s*[^\W0-9a-z]$", text)
        or re.fullmatch("[0-9.¤件]*", canonical)
        or ("¤" in canonical and not _VOUCHER.search(text))
        or _JOINING.search(text)
        or _PUNCTUATION.search(text)
        or _FIGURE_LAST.search(text)
        or _PROPER_LAST.search(name)
        or _ends_in_no_noun(text)
        or any(place.start and place.end == len(text) for place in read_places(name))
        or any(cue.search(text) for cue, _ in _SETTINGS)
    )


def misspelt_word(name: str) -> str | None:
    """Return the word, such as "shipping", that the name's last word may be a slip for."""
    text = without_count(name).strip()
    if _LIKE_SHIPPING.search(text):
        return "shipping" if text.isascii() else "包邮"
    last = re.split("[ -]", text)[-1]
    if not forms_of(last).isdisjoint(_gift_nouns()["en"]):
        return None
    near = (w for w in _NO_GIFTS if OSA.distance(last, w) <= (2 if len(w) >= _LONG_WORD else 1))
    return next(near, None)


def is_gift_noun(name: str) -> bool:
    """Return whether the name is one word, or ends in a noun for a gift, so nothing is run on."""
    text = _SIZE_LAST.sub("", without_count(name)).strip()
    if text.isascii():
        last = re.split("[ -]", text)[-1]
        return " " not in text or not forms_of(last).isdisjoint(_gift_nouns()["en"])
    if len(text) < _SHORT or text.removesuffix("子").endswith(_gift_nouns()["zh"]):
        return True
    import rjieba

    return len(rjieba.cut(text)) == 1


@cache
def _gift_nouns() -> dict[str, tuple[str, ...]]:
    text = files(__package__).joinpath("gift_nouns.yaml").read_text(encoding="utf-8")
    return {language: tuple(nouns.split()) for language, nouns in yaml.safe_load(text).items()}


def _ends_in_no_noun(text: str) -> bool:
    """Return whether a Chinese name ends in a word that is no noun.

    One-character words are ignored, as the tagger often mistakes them.
    """
    if text.isascii() or len(text) <= _SHORT:
        return False
    import rjieba  # its dictionary is large, and few shops need it

    words = rjieba.tag(text)
    return len(words) > 1 and len(words[-1][0]) > 1 and words[-1][1] in _NO_NOUNS
