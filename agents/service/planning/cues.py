"""The lists of cues.yaml, compiled."""

import re
from importlib.resources import files

import yaml

from agents.service.words import any_of, entries, is_blank, only_particles, pattern_of, uncommon
from language.spans import without

_LISTS = yaml.load(files(__package__).joinpath("cues.yaml").read_bytes(), yaml.CBaseLoader)
_GAP = r"(?: (?:any|the|an?|in)|[带有])? ?[$¥€£]?"
_REACH = 24
_LOOSE = ("earlier", "others", "show")  # these commit the shopper to nothing


def _compiled(part: str, form: str = "{}") -> dict[str, re.Pattern[str]]:
    lines: dict[str, str] = _LISTS[part]
    return {name: re.compile(form.format(any_of(entries(line)))) for name, line in lines.items()}


MOVES, CUES = _compiled("moves"), _compiled("cues")
_BEFORE = _compiled("before", f"(?:{{}}){_GAP}$")
_AFTER = _compiled("after", "(?:{})了?(?![^\\W_])")
_FILLERS = pattern_of(_LISTS["fillers"])


def move_in(plain: str) -> str | None:
    """The move that a message makes, if it does nothing else: 确认一下价格 confirms nothing."""
    for name, cue in MOVES.items():
        if cue.search(plain):
            rest = without(cue, plain)
            if is_idle(rest) if name in _LOOSE else only_particles(without(CUES["step"], rest)):
                return name
    return None


def precedes(cue: str, plain: str, start: int) -> bool:
    return _BEFORE[cue].search(plain, max(0, start - _REACH), start) is not None


def follows(cue: str, plain: str, end: int) -> bool:
    return _AFTER[cue].match(plain, end) is not None


def is_refused(plain: str, start: int, end: int) -> bool:
    return precedes("refusal", plain, start) or follows("refusal", plain, end)


def telling(plain: str) -> str:
    """The text with spaces in place of all the words that add nothing to a constraint."""
    return uncommon(without(_FILLERS, plain))


def is_idle(plain: str) -> bool:
    return is_blank(telling(plain))
