"""Taking names, contacts and amounts out of a line."""

import re
from collections.abc import Iterable, Iterator

from language.amounts import bare, read_amounts
from language.numerals import read_numerals
from language.references import read_contacts, read_links
from language.spans import Span, covered

MASK = re.compile(r"\[(?:name|contact|amount)\]")

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁"
    "沈姚卢姜崔钟谭陆汪范廖贾夏韦邹孟熊秦邱江尹薛闫雷侯龙陶黎贺顾毛郝龚邵"
)
_NAMED = re.compile(
    f"[{_SURNAMES}](?:先生|女士|小姐|经理|老板|老师|师傅|总(?![共价计额是算])|哥|姐)"
    f"|(?<=我叫)[一-鿿]{{2,3}}|(?<=我是)[小老]?[{_SURNAMES}][一-鿿]{{0,2}}(?![一-鿿])"
    r"|\b(?:Mr|Mrs|Ms|Miss|Dr)\.? [A-Z][\w'-]+"
    r"|\b(?i:hi|hello|hey|dear|thanks|name is|this is|i am|i'm),? "
    r"(?P<called>(?!I\b|There\b|Sir\b|Madam\b|Friend\b)[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
)
_REACHES = re.compile(
    r"\+?\d(?:[ -]?\d){6,}[xX]?|@\w+"
    r"|[一-鿿]{2,12}[路街巷道弄村] ?\d+ ?号(?:[\d-]+|[号栋幢楼室单元])*"
    r"|\b\d+ (?:[A-Z][a-z]+ ){1,3}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive)\b"
)
_PROVERB = "一分钱一分货"
_DISCOUNT = re.compile(r"\d+(?:\.\d+)? ?[%％折]|[一二三四五六七八九]{1,2}折")


def names_pattern(speakers: Iterable[str]) -> re.Pattern[str] | None:
    """Finds the speakers of a chat, by their whole names or any part."""
    parts = {part for name in speakers for part in re.findall(r"[^\W\d_]{2,}", name)}
    parts |= {part[1:] for part in parts if len(part) == 3 and part[0] in _SURNAMES}
    spellings = sorted({*parts, *map(str.title, parts)}, key=len, reverse=True)
    return re.compile(f"(?<![A-Za-z])(?:{'|'.join(spellings)})(?![A-Za-z])") if parts else None


def masked(text: str, names: re.Pattern[str] | None = None) -> str:
    text = covered(text, read_contacts(text), "[contact]")
    text = covered(text, read_links(text), "[contact]")
    text = _DISCOUNT.sub("[amount]", _REACHES.sub("[contact]", text))
    text = covered(text, _sums(text), "[amount]")
    text = covered(text, _lone_figures(text), "[amount]")
    called = (Span(*found.span(found.lastgroup or 0)) for found in _NAMED.finditer(text))
    text = covered(text, called, "[name]")
    return re.sub(r"\[name\](?: \[name\])+", "[name]", names.sub("[name]", text) if names else text)


def _sums(text: str) -> Iterator[Span]:
    return (a for a in read_amounts(text) if not text.startswith(_PROVERB, a.start))


def _lone_figures(text: str) -> Iterator[Span]:
    """In a seller's mouth, a figure that counts nothing is a price."""
    figures = (each for each in read_numerals(text) if each.in_digits and bare(each))
    return (each for each in figures if each.end - each.start > 1)
