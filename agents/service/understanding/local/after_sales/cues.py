"""The lists of cues.yaml, compiled. Every pattern is for text that `normal` has been through."""

import re
from importlib.resources import files

import yaml

_LISTS = yaml.load(files(__package__).joinpath("cues.yaml").read_bytes(), yaml.CBaseLoader)


def _compiled(part: str, english: str = "{}(?![a-z])") -> dict[str, re.Pattern[str]]:
    return {
        name: re.compile(f"(?:{zh})|(?<![a-z]){english.format(f'(?:{en})')}")
        for name, (zh, en) in _LISTS[part].items()
    }


KINDS, CUES, BEFORE = _compiled("kinds"), _compiled("cues"), _compiled("before", "{}")
_REACH = 40


def has(cue: str, plain: str) -> bool:
    return CUES[cue].search(plain) is not None


def precedes(cue: str, plain: str, start: int) -> bool:
    leads = BEFORE[cue].finditer(plain, max(0, start - _REACH), start)
    return any(lead.end() == start for lead in leads)
