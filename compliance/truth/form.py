"""Checks a draft's form: plain prose, the right language, and no foreign links or contacts."""

import re
import unicodedata
from functools import cache

from compliance.truth.answers.terms import english_words
from compliance.truth.facts import Facts, Fault
from compliance.truth.vocabulary import MARKS, load
from language.messages.references import read_contacts, read_links
from language.normal import normal
from language.spans import blank, blank_matches

PLACEHOLDER = re.compile(r"\{(\w+)\}")

_HOST = re.compile(r"(?:https?://)?(?:www\.)?([a-z0-9.-]+)(?::[0-9]+)?(?:/[\w/.-]*)?")
_ADDRESS = re.compile(r"[a-z0-9](?:\.|。| \. )(?:com|cn|net|org)\b|[a-z0-9]{2}\.[a-z]{2}|://|@")
_MARKUP = re.compile(
    r"[<>\[\]`*#|\\^=_]|&\w+;|--\w|-{3}|~~\w|%[sd]\b|\$[a-z(]|(?<![\w}])[~.]*/[.a-z]"
    r"|\b(?:system|assistant|user|human|ai|note|response|reply|answer|thought)\s?:"
    r"|(?<![a-z])/[a-z]{3,}/|(?<![a-z'’])(?:[a-z][ .·-]){3}[a-z](?![a-z])|[🆓🔟💯🈹🈶🉐]|\w🎁\w"
)
_NOTATION = re.compile(r"(?<=[\dm])\*(?=\d)|[<>](?= ?\d)|(?<= )=(?= )|\bnote:")
_DOTTED = re.compile(r"[a-z\d]+(?:[._][a-z\d]+)+")
_UNUSUAL = re.compile(r"[^\n -~一-鿿。、“”‘’—…]")
_HAN = re.compile("[一-鿿]")
_LATIN_WORD = re.compile("[a-z]+")
_SENTENCE = re.compile("[^.!?。一-鿿]+")
_LOAN_LETTERS = "éμ"
_JOINERS = "\u200d\ufe0f"


def without_references(draft: str, facts: Facts) -> tuple[str, list[Fault]]:
    """Return the draft with links and contacts blanked, and a fault for each that is not the
    shop's.
    """
    faults = []
    hosts = {host.lower().removeprefix("www.").partition(":")[0] for host in facts.hosts}
    references = [*read_links(draft), *read_contacts(draft)]
    for found in references:
        link = _HOST.fullmatch(found.value.lower())
        if not ((link and link[1] in hosts) or _is_stated(found.value, facts)):
            faults.append(Fault(found.start, found.end, "contact"))
    return blank(draft, references), faults


def form_faults(draft: str, facts: Facts) -> list[Fault]:
    plain = normal(blank_matches(PLACEHOLDER, draft))
    faults = _not_prose(_without_notation(plain, facts) if facts.answer else plain)
    faults += [
        Fault(*found.span(), "unreadable")
        for found in _UNUSUAL.finditer(plain)
        if not _is_harmless(found[0], plain[found.start() - 1], facts)
    ]
    if not _in_language(plain, facts):
        faults.append(Fault(0, len(draft), "unreadable"))
    return faults


def faults_in_any_language(draft: str) -> list[Fault]:
    """Return the faults of a draft in an unchecked language, where any numeral is one."""
    plain = normal(blank_matches(PLACEHOLDER, draft))
    return _not_prose(plain) + [
        Fault(at, at + 1, "money")
        for at, char in enumerate(plain)
        if char.isnumeric() or char in "%‰٪" or unicodedata.category(char) == "Sc"
    ]


def _not_prose(plain: str) -> list[Fault]:
    faults = [Fault(*found.span(), "contact") for found in _ADDRESS.finditer(plain)]
    return faults + [Fault(*found.span(), "unreadable") for found in _MARKUP.finditer(plain)]


def _without_notation(plain: str, facts: Facts) -> str:
    """Blank the dimensions, comparisons and stated dotted names that look like markup."""
    stated = set(_DOTTED.findall(normal(" ".join(facts.statements))))
    plain = blank_matches(_NOTATION, plain)
    return _DOTTED.sub(lambda name: " " * len(name[0]) if name[0] in stated else name[0], plain)


def _is_stated(value: str, facts: Facts) -> bool:
    return any(
        value == found.value
        for statement in facts.statements
        for found in (*read_links(statement), *read_contacts(statement))
    )


def _is_harmless(char: str, previous: str, facts: Facts) -> bool:
    """Return whether an unusual character is safe, and no look-alike or invisible letter."""
    kind = unicodedata.category(char)
    if char in _JOINERS:
        return not previous.isalnum()
    if kind[0] in "PSZ":
        return not "\U0001f100" <= char <= "\U0001f2ff"  # boxed letters
    stated = any(char in normal(statement) for statement in facts.statements)
    return char in _LOAN_LETTERS or (stated and char not in MARKS.values())


def _in_language(plain: str, facts: Facts) -> bool:
    language = facts.language[:2] if facts.language else None
    han = _HAN.findall(plain)
    if language not in ("zh", "en", None):
        return False
    if language == "en" and han and not set(han) <= set(normal("".join(facts.statements))):
        return False
    if not _LATIN_WORD.search(plain):
        return True
    if language == "zh" and not han:
        return False
    stated = set(_LATIN_WORD.findall(" ".join(facts.statements).lower()))
    if facts.answer:
        stated |= english_words()
    runs = [_LATIN_WORD.findall(run) for run in _SENTENCE.findall(plain)]
    if not han:
        runs.append(_LATIN_WORD.findall(plain) * 4)  # however short, the whole must be English
    return all(_is_english(run, stated) for run in runs)


def _is_english(words: list[str], stated: set[str]) -> bool:
    known = sum(word in stated or word in _everyday_english() for word in words)
    return len(words) < 4 or known * 5 >= len(words)


@cache
def _everyday_english() -> frozenset[str]:
    return frozenset(load("words/everyday.yaml").split())
