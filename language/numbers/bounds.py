"""The words around a figure that make it a limit: 以内, 至少, "about"."""

import re
from typing import Literal

Bound = Literal["at_most", "at_least", "about"]

_OVER = "超过?|高于|大于|多于|高过|贵过|(?<![a-z])(?:over|above|more[ ]than|exceed(?:ing)?|past)"
_UNDER = "低于|小于|少于|(?<![a-z])(?:under|below|(?:less|cheaper|lower)[ ]than)"
_NOT = r"(?:[不别][要能可得想]?|(?:no|not|nothing|n't|never)(?:[ ](?:go|spend|pay|be))?[ ])"
_BEFORE = re.compile(
    rf"""(?:
      (?P<at_most>{_NOT}(?:{_OVER})|{_UNDER}
        |不到|最多|至多|顶多|最高|上限|封顶|[<≤]=?|up\ to|at\ most|within|max(?:imum)?(?:\ of)?)
    | (?P<at_least>{_NOT}(?:{_UNDER})|{_OVER}
        |至少|最少|最低|起码|[>≥]=?|at\ least|min(?:imum)?(?:\ of)?)
    | (?P<about>大约|大概|约|差不多|around|(?<!how\ )(?<!what\ )about|roughly|approx(?:imately)?)
    )[ 是在为:]?$""",
    re.VERBOSE,
)
_AFTER = re.compile(
    r"""\ ?(?:
      (?P<at_most>及?[以之]?内(?!存)|[及或]?[以之往]下|封顶|or\ (?:less|under|below)|max\b|tops\b
        |at\ most|and\ (?:under|below))
    | (?P<at_least>[及或]?[以之往]上|起步?|or\ (?:more|above|over)|and\ (?:up|above|over)|minimum)
    | (?P<about>左右|上下|出头|多(?![少久])|or\ so\b|-?ish\b)
    )""",
    re.VERBOSE,
)
_BOUNDS: dict[str | None, Bound] = {"at_most": "at_most", "at_least": "at_least", "about": "about"}
RANGE = re.compile(" ?(?:[-~–—到至]|to) ?")


def bound_of(before: str, after: str) -> Bound | None:
    found = _AFTER.match(after) or _BEFORE.search(before[-24:])
    return _BOUNDS[found.lastgroup] if found else None
