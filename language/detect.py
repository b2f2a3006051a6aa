"""Which of the two languages a message is in, when it shows one."""

import re
from typing import Literal

from language.references import read_links

_HAN = re.compile("[\u3400-\u9fff]")
_OTHER_SCRIPT = re.compile("[\u0370-\u0e7f\u3041-\u30fa\uac00-\ud7af]")
_WORD = re.compile(r"(?<![\w-])[^\W\d_]+(?![\w-])")
# Words that are English and not also common in its neighbours, so not "a", "in", "no" or "me".
_ENGLISH_WORDS = """
    about address agent and any anything are arrive arrived available back bad been best better big
    bigger black blue broken budget but buy bye can cancel change cheap cheaper checkout color
    colour cost costs could coupon damaged deal deliver delivery did discount does dollars expensive
    first fit for free from get give good got great has have hello help hey hi how human if is it
    item jacket just know large last like looking lower make many medium money more morning much my
    need not now of off one order over pay person please price ready really recommend red refund
    return returns second sell send shipped shipping should show size small some someone sorry
    speak staff still stock sure take talk tell than thank thanks that the them there these they
    this those three to today tomorrow too track tracking two under want warranty washing waterproof
    we what when where which white who why with work would wrong yes you your
"""
_FOREIGN_WORDS = """
    el los las una por para que qué cuánto cuanto hola gracias es le les est une je vous bonjour
    merci combien der das ist ich und nicht wie viel danke quanto não você il che sono het een
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_FOREIGN = frozenset(_FOREIGN_WORDS.split())


def detect_language(text: str) -> Literal["zh", "en"] | None:
    """None for digits, a link, a size or code alone, "ok", or another language."""
    for link in read_links(text):
        text = text[: link.start].ljust(link.end) + text[link.end :]
    han = len(_HAN.findall(text))
    if len(_OTHER_SCRIPT.findall(text)) * 4 > han:
        return None
    words = _WORD.findall(_HAN.sub(" ", text).lower())
    english = sum(word in _ENGLISH for word in words)
    # "How much is the 冲锋衣" is English; "这个size有吗" is Chinese.
    if han and (english < 2 or english * 3 <= han):
        return "zh"
    foreign = sum(word in _FOREIGN or not word.isascii() for word in words)
    return "en" if english > foreign else None
