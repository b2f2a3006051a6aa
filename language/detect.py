"""Language detection, by script and then by common words."""

import re
from collections import Counter, defaultdict
from functools import cache

from language.messages.references import read_links
from language.phrasebook import fold_accents, phrasebooks
from language.spans import blank

_HAN = re.compile("[\u3400-\u9fff]")
_SCRIPTS = {
    "greek": "\u0370-\u03ff",
    "cyrillic": "\u0400-\u052f",
    "hebrew": "\u05d0-\u05ea",
    "arabic": "\u0620-\u065f\u066e-\u06d5",
    "devanagari": "\u0900-\u0963",
    "bengali": "\u0980-\u09e3",
    "thai": "\u0e01-\u0e3a\u0e40-\u0e4e",
    "kana": "\u3041-\u30fa",
    "hangul": "\uac00-\ud7af",
}
_OTHER_SCRIPT = re.compile("|".join(f"(?P<{name}>[{span}]+)" for name, span in _SCRIPTS.items()))
_WORD = re.compile(r"(?<![\w-])[^\W\d_]+(?![\w-])")
_DECISIVE_REQUESTS = (
    "price",
    "hello",
    "thanks",
)  # a word that asks one of these is enough by itself
_MIN_WORDS = 2  # everyday words
_MAX_LENGTH = 400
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
_ENGLISH = frozenset(_ENGLISH_WORDS.split())


def detect_language(text: str) -> str | None:
    """Return a language code, or None for an unknown language or a text too short to tell."""
    return read_language(text)[0]


def read_language(text: str, current: str | None = None) -> tuple[str | None, bool]:
    """Return the language, and whether the text is more than a fragment. `current` breaks ties."""
    text = text[:_MAX_LENGTH]
    text = blank(text, read_links(text))
    han = len(_HAN.findall(text))
    latin = _HAN.sub(" ", text)
    words = _WORD.findall(fold_accents(latin))
    english = sum(word in _ENGLISH for word in words)
    if runs := [] if latin.isascii() else list(_OTHER_SCRIPT.finditer(latin)):
        script = max(runs, key=lambda run: len(run[0])).lastgroup or ""
        letters = sum(len(run[0]) for run in runs if run.lastgroup == script)
        if letters > 1 and letters * 4 > han and letters > english * 3:  # and no emoticon
            return _likeliest(script, text, words, current)[0], letters > 3
    # "How much is the 冲锋衣" is English; "这个size有吗" is Chinese.
    if han and (len(words) < _MIN_WORDS or english * 3 <= han) and not _speaks_latin(words, han):
        return ("ja", True) if current == "ja" and han < 6 else ("zh", han > 1)
    language, score = _likeliest("latin", text, words, current)
    if language and score > english:
        return language, score >= _MIN_WORDS and len(words) >= _MIN_WORDS
    if han and english < _MIN_WORDS:
        return "zh", han > 1
    if current in phrasebooks() and english < min(_MIN_WORDS, len(words)):
        return None, False  # "to" and "we" are words in their language too
    return ("en", len(words) >= _MIN_WORDS) if english else (None, False)


def _speaks_latin(words: list[str], han: int) -> bool:
    """Return whether a phrasebook's Latin-script words outweigh the Han characters."""
    known = _tables()["latin"]
    return len(words) >= _MIN_WORDS and sum(word in known for word in words) * 3 > han


def _likeliest(
    script: str, text: str, words: list[str], current: str | None
) -> tuple[str | None, int]:
    table, scores, decisive = _tables()[script], Counter[str](), False
    for word in dict.fromkeys(words):
        if found := table.get(word):
            scores.update(found.keys())
            decisive = decisive or any(found.values())
    if not text.isascii():
        for letter in set(text.lower()):
            scores.update(table.get(f"letter {letter}", {}).keys())
    if not scores:
        same = [code for code, phrasebook in phrasebooks().items() if phrasebook.script == script]
        return None if script == "latin" else current if current in same else same[0], 0
    best = max(sorted(scores), key=lambda code: (scores[code], code == current))
    if script == "latin" and scores[best] < _MIN_WORDS and not decisive:
        return None, 0
    return best, scores[best]


@cache
def _tables() -> dict[str, dict[str, dict[str, bool]]]:
    """Return, by script and then word or letter, each language and whether it is decisive."""
    tables: dict[str, dict[str, dict[str, bool]]] = defaultdict(dict)
    for code, phrasebook in phrasebooks().items():
        everyday = [
            *fold_accents(phrasebook.common).split(),
            *(f"letter {each}" for each in phrasebook.letters),
        ]
        decisive = [
            phrase
            for request in _DECISIVE_REQUESTS
            for phrase in phrasebook.phrases_for(request)
            if " " not in phrase
        ]
        for word in (*everyday, *decisive):
            if word not in _ENGLISH:
                tables[phrasebook.script].setdefault(word, {})[code] = word in decisive
    return tables
