"""The tokeniser for both documents and queries."""

import re
from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from language.normal import normal

HAN = re.compile("[一-鿿]+")
_TOKEN = re.compile(r"([一-鿿]+)|((?:[^\W_一-鿿]|(?<=\d)\.(?=\d))+)(?:['’]s\b)?")
_PART = re.compile(r"[\d.]+|[^\d.]{2,}")
_BRITISH_ENDING = re.compile("(?<=[a-z]{4}i)s(?=(?:e|ers?|ed|ing)$)")
_MAX_WORD_LENGTH = 40
_ENGLISH = (
    TextAnalyzerBuilder(Tokenizer.raw())
    .filter(Filter.ascii_fold())
    .filter(Filter.stemmer("english"))
    .build()
)


def terms(text: str) -> list[str]:
    """Return English stems, figures, model codes and Han bigrams, in order and with repeats.

    A Han character that stands alone is a term. A code such as `500ml` is followed by its parts.
    """
    found: list[str] = []
    for han, word in _TOKEN.findall(normal(text)):
        found += bigrams(han) if han else _word_terms(word[:_MAX_WORD_LENGTH])
    return found


def bigrams(han: str) -> list[str]:
    return [han[at : at + 2] for at in range(max(len(han) - 1, 1))]


@lru_cache(maxsize=20_000)
def _word_terms(word: str) -> tuple[str, ...]:
    if word.isalpha():
        return tuple(_ENGLISH.analyze(_BRITISH_ENDING.sub("z", word)))
    parts = (_ENGLISH.analyze(part)[0] for part in _PART.findall(word))
    return tuple(dict.fromkeys((word, *parts)))
