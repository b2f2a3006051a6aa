"""Extracts the classifiers' features from a text, for both training and serving."""

import re

from language.normal import normal

# A word of Latin letters, or one character of any other script. Punctuation is left out,
# since real shoppers seldom type it.
_TOKEN = re.compile(r"[a-z]+|[^\W_]|[$¥₹€£%]")
LINK = re.compile(r"https?://[!-~]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_APOSTROPHE = re.compile(r"['’]")


def features(text: str) -> set[str]:
    """Return characters or words, alone and in pairs, and trigrams, which survive typos."""
    plain = _APOSTROPHE.sub("", normal(LINK.sub(" ", text)))
    tokens = _TOKEN.findall(_NUMBER.sub("0", plain))
    found = set(tokens)
    found.update(map(" ".join, zip(["^", *tokens], [*tokens, "."], strict=True)))
    for word in tokens:
        if len(word) > 2:
            marked = f"<{word}>"
            found.update([f"#{marked[at : at + 3]}" for at in range(len(word))])
    return found
