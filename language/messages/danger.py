"""Reports that someone is hurt or in danger. The words are in `danger.yaml`."""

import re
from functools import cache
from importlib.resources import files

import yaml

from language.finder import WordFinder
from language.normal import normal

_CLAUSE_END = re.compile(r"[,.。;!?\n]|(?<=[一-鿿]) +(?=[一-鿿])|\bbut\b|但是|可是|结果")
_REACH = 60  # characters on each side of a sign that can qualify it


def reports_danger(text: str) -> bool:
    """Return whether a Chinese or English message reports gas, fire, a shock, an injury or the
    like.

    A question about what might happen, a denial, hearsay and a figure of speech do not.
    """
    plain = normal(text)
    if not _triggers().find(plain):
        return False
    plain = re.sub("['’]", "", _pattern("harmless").sub("_", plain)).replace("-", " ")
    signs = ["hazards"]
    if not _pattern("shopping").search(plain) or _pattern("blamed").search(plain):
        signs.append("injuries")
    return any(
        _is_reported(sign)
        for clause in _CLAUSE_END.split(plain)
        for kind in signs
        for sign in _pattern(kind).finditer(clause.strip())
    )


def _is_reported(sign: re.Match[str]) -> bool:
    before = sign.string[max(0, sign.start() - _REACH) : sign.start()]
    after = sign.string[sign.end() : sign.end() + _REACH]
    if _pattern("denied").search(before):
        return False
    return bool(_pattern("real").search(before + sign[0] + after)) or not (
        _pattern("unreal").search(before)
        or _pattern("unreal_within").search(sign[0])
        or _pattern("asked").search(after)
    )


@cache
def _words() -> dict[str, list[str]]:
    data = files(__package__).joinpath("danger.yaml").read_bytes()
    return dict(yaml.load(data, yaml.CBaseLoader))


@cache
def _triggers() -> WordFinder[None]:
    return WordFinder(dict.fromkeys(_words()["triggers"]))


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile("|".join(_words()[name]))
