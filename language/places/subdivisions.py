"""The states and provinces of every country (ISO 3166-2), from pycountry's data."""

import gettext
import json
import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from language.normal import normal

# Everyday names that the standard lacks.
_ALSO_CALLED = {
    "AU-ACT": ["Canberra"],
    "CA-NL": ["Newfoundland", "Labrador"],
    "CA-PE": ["PEI"],
    "ES-CN": ["Canary Islands", "Canaries", "加那利群岛"],
    "ES-CT": ["Catalonia"],
    "ES-GC": ["Gran Canaria", "Lanzarote", "Fuerteventura"],
    "ES-IB": ["Balearic Islands", "Balearics", "Mallorca", "Majorca", "Menorca", "Ibiza"],
    "ES-TF": ["Tenerife"],
    "FR-20R": ["Corsica"],
    "IT-52": ["Tuscany"],
    "IT-82": ["Sicily"],
    "IT-88": ["Sardinia"],
    "MX-CMX": ["Mexico City"],
    "US-CA": ["加州"],
    "US-DC": ["Washington DC", "Washington, DC", "Washington D.C.", "Washington, D.C."],
    "US-NY": ["New York City", "NYC"],
    "US-VI": ["US Virgin Islands"],
    "US-WA": ["Washington State"],
}
_REMARK = re.compile(r" *(?:\[.*|\(.*|†)")
_BRACKETED = re.compile(r"\[(.*?)(?: [A-Z]{2}-[A-Z]+)?\]")
_KIND = re.compile(
    r"^(?:state|province|county|region) of |^(?:county|co) "
    r"| (?:state|province|prefecture|county|region)$|(?<=..)(?:州|省|县|府|都|自治区|大区)$"
)


@dataclass(frozen=True, slots=True)
class Subdivision:
    country: str
    path: tuple[str, ...]  # its code without the country, after those of the ones that hold it
    name: str  # in English
    chinese: str  # empty if unknown
    names: tuple[str, ...]  # all that it is called

    @property
    def code(self) -> str:
        return self.path[-1]


@cache
def subdivisions(country: str) -> tuple[Subdivision, ...]:
    """Return a country's subdivisions, the wider ones first."""
    rows = {row[0]: row for row in map(str.splitlines, _standard().get(country, ()))}

    def path(code: str) -> tuple[str, ...]:
        return (*(step for parent in rows[code][2:] for step in path(parent)), code[3:])

    found = (_subdivision(code, official, path(code)) for code, official, *_ in rows.values())
    return tuple(sorted(found, key=lambda each: len(each.path)))


def find_subdivision(country: str, written: str) -> Subdivision | None:
    """Return the subdivision with this name or code, ignoring case and accents."""
    known, key = _by_key(country), _key(written)
    return known.get(key) or known.get(key.replace(" ", "")) or known.get(_KIND.sub("", key))


def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _key(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", unaccented(normal(name))))


@cache
def _by_key(country: str) -> dict[str, Subdivision]:
    known = {_key(f"{country} {each.code}"): each for each in subdivisions(country)}
    for each in subdivisions(country):
        for name in (each.code, country + each.code, *each.names):
            known.setdefault(_key(name), each)
    return known


def _subdivision(code: str, official: str, path: tuple[str, ...]) -> Subdivision:
    english, chinese = (_translation(language).gettext(official) for language in ("en", "zh_CN"))
    chinese = _REMARK.sub("", chinese) if chinese != official else ""
    whole = [_REMARK.sub("", name) for name in (english, official)]
    short = [name.partition(", ")[0] for name in whole]  # Madrid, Comunidad de
    names = [*short, *whole, *_BRACKETED.findall(official), chinese, _KIND.sub("", chinese)]
    names += _ALSO_CALLED.get(code, ())
    return Subdivision(code[:2], path, short[0], chinese, tuple(dict.fromkeys(filter(None, names))))


@cache
def _standard() -> dict[str, list[str]]:
    """Return ISO 3166-2 rows as text, by country. pycountry's own objects take 13 MB."""
    data = json.loads((_data() / "databases" / "iso3166-2.json").read_bytes())
    rows: dict[str, list[str]] = {}
    for row in data["3166-2"]:
        fields = filter(None, (row["code"], row["name"], row.get("parent")))
        rows.setdefault(row["code"][:2], []).append("\n".join(fields))
    return rows


@cache
def _translation(language: str) -> gettext.NullTranslations:
    return gettext.translation("iso3166-2", _data() / "locales", [language], fallback=True)


def _data() -> Path:
    spec = find_spec("pycountry")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("pycountry")
    return Path(spec.origin).parent
