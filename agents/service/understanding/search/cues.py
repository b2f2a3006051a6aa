"""The lists of cues.yaml, compiled. Every pattern is for normalised text."""

import re
from importlib.resources import files

import yaml

from agents.service.words import any_of, entries, is_blank, pattern_of, without_common_words
from language.spans import blank_matches

_LISTS = yaml.load(files(__package__).joinpath("cues.yaml").read_bytes(), yaml.CBaseLoader)
_GAP = r"(?: (?:any|the|an?|in|made of|made from))?[带有个]?[ -]?[$¥€£]?"
_REACH = 32


def _compiled(part: str, form: str = "{}") -> dict[str, re.Pattern[str]]:
    lines: dict[str, str] = _LISTS[part]
    return {name: re.compile(form.format(any_of(entries(line)))) for name, line in lines.items()}


CUES = _compiled("cues")
FORMS = {
    name: re.compile(f"{chinese}|(?<![a-z])(?:{english})(?![a-z])")
    for name, (chinese, english) in _LISTS["forms"].items()
}
BEFORE = _compiled("before", f"(?:{{}}){_GAP}")
AFTER = _compiled("after", "(?:{})了?(?![^\\W_])")
CLAUSE = re.compile(r"(?:[^,;。、!?.\n]|\.(?=\d))+")
FILLERS = frozenset(entries(_LISTS["fillers"]))
PARTICLES: str = _LISTS["particles"]
_FILLER = pattern_of(_LISTS["fillers"])
_ENDING = _compiled("before", f"(?:{{}}){_GAP}$")


def precedes(cue: str, plain: str, start: int) -> bool:
    return _ENDING[cue].search(plain, max(0, start - _REACH), start) is not None


def content_words(plain: str) -> str:
    """Return the text with spaces in place of the words that say nothing of the goods."""
    return without_common_words(blank_matches(_FILLER, plain))


def is_filler(plain: str) -> bool:
    return is_blank(content_words(plain))
