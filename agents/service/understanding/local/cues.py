"""The lists of cues.yaml, compiled. Every pattern is for text that `normal` has been through."""

import re
from importlib.resources import files

import yaml

from agents.service.words import is_blank, pattern_of
from language.spans import blank_matches

_LISTS = yaml.load(files(__package__).joinpath("cues.yaml").read_bytes(), yaml.CBaseLoader)
_REACH = 40
_ENGLISH = "(?![一-鿿])(?<![a-z])(?:{})(?![a-z])"  # not tried at each Chinese character


def _compiled(part: str, form: str = "{}") -> dict[str, re.Pattern[str]]:
    return {
        name: re.compile(form.format(f"(?:{chinese}|{_ENGLISH.format(english)})"))
        for name, (chinese, english) in _LISTS[part].items()
    }


VERBS, CUES, MOVES, BETWEEN = map(_compiled, ("verbs", "cues", "moves", "between"))
ANY_VERB = re.compile("|".join(verb.pattern for verb in VERBS.values()))
_WHOLE = _compiled("whole", r"\W*{}[\s.!。~]*")
_BEFORE = _compiled("before", "{} ?$")
_AFTER = _compiled("after", " ?{}")
_FILLERS = pattern_of(_LISTS["fillers"])


def has_cue(cue: str, plain: str) -> bool:
    return CUES[cue].search(plain) is not None


def is_only(cue: str, plain: str) -> bool:
    return _WHOLE[cue].fullmatch(plain) is not None


def precedes(cue: str, plain: str, start: int) -> bool:
    return _BEFORE[cue].search(plain, max(0, start - _REACH), start) is not None


def follows(cue: str, plain: str, end: int) -> bool:
    return _AFTER[cue].match(plain, end) is not None


def without_fillers(plain: str) -> str:
    """Return the text with spaces in place of its fillers."""
    return blank_matches(_FILLERS, plain)


def is_filler(plain: str) -> bool:
    return is_blank(without_fillers(plain))
