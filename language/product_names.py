"""Shortens long marketplace titles to names fit for chat."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

MAX_CHINESE_WIDTH = 44  # a Chinese character is two wide
MAX_LATIN_WIDTH = 80
_LATIN_HEAD = 56

_HAN = re.compile(r"[一-鿿]")
_BANNER = re.compile(r"【[^【】]*】|〖[^〖〗]*〗|\[[^\[\]]*\]|★[^★]*★")
_ASIDE = re.compile(r"\([^()]*\)")
_SLOGAN = re.compile(
    r"(?:国家补贴|政府补贴|百亿补贴|国补)(?:立?减)?(?:\d+%)?|(?:20)?\d\d年?(?=[春夏秋冬]{0,2}季?新[款品])"
    r"|[春夏秋冬]{0,2}季?新[款品]|以旧换新|(?:官方)?旗舰店|官方|正品|专柜|(?:顺丰)?包邮|现货|速发|爆款|热[卖销]"
    r"|特价|清仓|促销|秒杀|限时|网红|(?:明星)?同款|厂家直销|批发|(?:京东)?自营|买.送.|ins[风潮]?(?![a-z])"
    r"|(?i:\b(?:free shipping|hot sale|best ?sell(?:er|ing)|new arrivals?|20\d\d (?:new|upgraded)"
    r"|limited time(?: deal| offer)?)\b!*)"
)
_BRAND = re.compile(
    r"(?:[A-Za-z][\w&.' -]*/)?([一-鿿]{2,5}(?=[(/ 【])|[A-Za-z][A-Za-z&.'-]+)(?:/[A-Za-z]+)?"
)
_SIZE = re.compile(
    r"(?<![A-Za-z\d.-])(?![45]G(?!B))\d+(?:\.\d+)?(?:[GT]B?\+\d+)?"
    r"(?:毫升|升|英寸|寸|公斤|千克|克|斤|匹|套|(?i:ml|l|kg|g|[gt]b|mah|oz)(?![A-Za-z]))"
    r"(?:[*x×]\d+[瓶盒袋罐包支]?)?"
)
_TRIM = r"(?i:pro|max|ultra|plus|mini|lite|air|se)"
_CODE = re.compile(
    rf"(?<![A-Za-z\d.])[A-Za-z][A-Za-z\d]*(?:[.-][A-Za-z\d]+)*"
    rf"(?: \d{{1,3}}(?![\w.%]))?(?: {_TRIM}(?![A-Za-z]))*"
)
_KIND = re.compile(  # how most Chinese names for a kind of goods end
    r".[机器箱灶锅壶杯扇灯柜桌椅床垫被枕巾衣服裤裙衫鞋靴袜帽包表镜霜乳液膜茶酒奶果粉粮车刀笔纸伞恤]$"
    r"|外套|夹克|空调|电视|电脑|沙发"
)
_FITS = re.compile(r" (?:适用|适配|兼容)于?[A-Za-z][A-Za-z\d /.-]*")  # the models of other goods
_WHOLE_PHRASE = 20  # a first phrase that is no wider says what the goods are
_PHRASE_BREAK = re.compile(
    r",\s|\s[-–—|/]\s|[|;(]|\s(?:with|for|featuring|compatible|fits|includes?|w/)\s", re.I
)
_LATIN_SIZE = re.compile(
    r"\b\d+(?:[.,]\d+)?[ -]?(?:(?:fl )?oz|ounces?|ml|l|liters?|quarts?|qt|[gt]b|mah|inch(?:es)?|ft"
    r"|lbs?|kg|pack|count|pieces?|pcs)\b|\b(?:pack|set) of \d+",
    re.I,
)


@lru_cache(maxsize=8192)
def short_name_of(title: str, brand: str = "", category: str = "") -> str:
    """Return a short title as it is, and a long one as its brand, size, kind and model."""
    chinese = _HAN.search(title) is not None
    limit = MAX_CHINESE_WIDTH if chinese else MAX_LATIN_WIDTH
    if _width(title) <= limit and "【" not in title:
        return title
    text = normalize("NFKC", title[:300]).replace("‐", "-")
    if _width(plain := _without_slogans(text)) <= limit and not _model(_banners(text)):
        return plain or title
    return (_chinese(text, brand, category) if chinese else _latin(plain)) or title[:limit]


def distinct_names(name: str, titles: Iterable[str]) -> dict[str, str]:
    """Return a name of its own for each of the different titles that were shortened to `name`."""
    words = {title: _words(_SLOGAN.sub(" ", title[:300])) for title in titles}
    common = set.intersection(*map(set, words.values()))
    names = {}
    for title, own in words.items():
        telling = [word for word in dict.fromkeys(own) if word not in common and word[0].isalnum()]
        gap = "" if _HAN.search(title) else " "
        names[title] = f"{name} {gap.join(_fitting(telling, 14))}".strip()
    shared = Counter(names.values())
    return {title: each if shared[each] == 1 else title for title, each in names.items()}


def _without_slogans(title: str) -> str:
    return " ".join(_SLOGAN.sub(" ", _BANNER.sub(" ", title)).split())


def _width(text: str) -> int:
    return len(text) + len(_HAN.findall(text))


def _banners(text: str) -> str:
    return "、".join(_BANNER.findall(text))


def _model(text: str) -> str:
    """Return the likeliest model code: one with a hyphen, else the first."""
    codes = [c for c in _CODE.findall(text) if re.search(rf"\d|\w ?{_TRIM}\w?$", c)]
    return next((code for code in codes if "-" in code), codes[0] if codes else "")


def _chinese(text: str, brand: str, category: str) -> str:
    brand, rest = _split_brand(_FITS.sub(" ", text), brand)
    model = _model(_banners(text)) or _model(_without_slogans(rest))
    rest = _without_slogans(_ASIDE.sub(" ", rest.replace(model, " ") if model else rest))
    size = found[0] if (found := _SIZE.search(rest)) else ""
    rest = " ".join((rest.replace(size, " ") if size else rest).split())
    first = re.split(r"[ \d]", rest)[0]
    uncategorised = model and category and category not in rest and rest.startswith(f"{first} ")
    if 4 < _width(first) <= _WHOLE_PHRASE and (_FITS.search(text) or uncategorised):
        return " ".join(filter(None, (brand, first, size, model)))
    if not model:
        kind = _kind_phrase(rest, category, max(MAX_CHINESE_WIDTH - 12 - _width(brand + size), 16))
        return " ".join(filter(None, (brand, kind, size)))
    kind = category if category and category in rest else _kind_phrase(rest, category, 12)
    kind = "" if brand.endswith(kind) else kind
    parts = (
        (model, size + kind) if text.find(model) < text.find(kind[-2:]) else (size + kind, model)
    )
    return " ".join(filter(None, (brand, *parts)))


def _split_brand(text: str, brand: str) -> tuple[str, str]:
    """Return the brand, and the title without it. A title may begin 美的(Midea) or Midea/美的."""
    for name in filter(None, (part.strip() for part in re.split(r"[(（/)）]", brand))):
        if name in text:
            pattern = rf"(?:[A-Za-z]+/)?{re.escape(name)}(?:/[A-Za-z]+|/[一-鿿]{{2}})?"
            return name, re.sub(pattern, " ", text)
    start = re.sub(rf"^(?:{_BANNER.pattern}|\s)+", "", text)
    found = _BRAND.match(start)
    if found and not _SLOGAN.search(found[1]) and not start[found.end() :][:1].isdigit():
        return found[1], start[found.end() :]
    return "", text


def _kind_phrase(text: str, category: str, room: int) -> str:
    """Return the kind of goods, with as many of the words before it as fit in `room`."""
    first = text.partition(" ")[0]
    if _width(first) <= room and _KIND.search(first):
        return first
    words = _words(text)
    if kinds := [at for at, word in enumerate(words) if _KIND.search(word)]:
        last = next(at for at in kinds if at + 1 not in kinds)  # in 电视柜, the kind is the last
        words = words[: last + 1]
    elif category and category in text:
        words = [*_words(text.partition(category)[0]), category]
    else:
        return "".join(_fitting(words, room)).strip()
    words = [word for word in dict.fromkeys(words) if word.strip()]
    return "".join(reversed(_fitting(words[::-1], room)))


def _words(text: str) -> list[str]:
    """Split so that joining the words gives the text again."""
    if not _HAN.search(text):
        return re.findall(r"[\w'.]+|.", text)
    import rjieba  # its dictionary is large, and few titles need it

    return list(rjieba.cut(text))


def _fitting(words: list[str], room: int) -> list[str]:
    """Return the first word, and those after it that fit in `room`."""
    taken = words[:1]
    for word in words[1:]:
        if _width("".join(taken) + word) > room:
            break
        taken.append(word)
    return taken


def _latin(text: str) -> str:
    """Return the title's first phrase, which ends with the kind of goods, and its size."""
    heads = (text[: found.start()].split() for found in _PHRASE_BREAK.finditer(text))
    words = next((head for head in heads if len(head) > 2), text.split())
    if len(" ".join(words)) > _LATIN_HEAD:
        room = _LATIN_HEAD - len(" ".join(words[:3]))
        words[3:] = reversed(_fitting([f" {word}" for word in words[:2:-1]], room))
    head = " ".join(word.strip() for word in words)[:MAX_LATIN_WIDTH]
    size = _LATIN_SIZE.search(text)
    return f"{head}, {size[0]}" if size and size[0] not in head else head
