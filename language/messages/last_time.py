"""Finds references to the goods of an earlier visit, such as "the one I saw last time"."""

import re
from typing import NamedTuple

from language.normal import normal

_WHEN_ZH = "上一?次|上回|前[几两些]天|那天|昨[天晚]|前天|上个?(?:周|星期|礼拜|月)|前段时间"
_LOOKED = "(?:跟你们?|和你们?)?(?:看中|看好|咨询|[看问聊说选挑])过?"
_THAT = "[那这]一?[件个款台双条套包盒瓶只]"
_WHEN_EN = "last (?:time|week|month)|the other day|yesterday"
_THING = "(?:the|that) (?:same )?(?:one|item|thing|product)"
_ASKED = (
    "(?:that )?(?:i|we) (?:was |were |had )?"
    "(?:ask(?:ed|ing) (?:you )?about|look(?:ed|ing) at|talk(?:ed|ing) about|saw|discussed|wanted)"
)
_HINT = re.compile("[上前天晚]|last|other|yester|before|earlier", re.IGNORECASE)
_POINTER = re.compile(
    f"我?(?:{_WHEN_ZH}|(?P<earlier>之前|以前))我?"
    f"(?:(?:{_LOOKED})?的?{_THAT}|{_LOOKED}的|的?(?=价格|报价|是?多少钱|什么价))"
    f"|{_THING} (?:{_ASKED} |from |as )?(?:{_WHEN_EN}|(?P<before>before|earlier))"
    f"|\\b(?:it|that) last time|last time['’]s(?: one| item)?"
)


class LastTime(NamedTuple):
    start: int
    end: int
    vague: bool  # 之前那件 may as well mean a minute ago


def read_last_time(text: str) -> LastTime | None:
    found = _HINT.search(text) and _POINTER.search(normal(text))
    return LastTime(*found.span(), bool(found["earlier"] or found["before"])) if found else None
