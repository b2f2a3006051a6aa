"""Classifies what a text does to the cart or an order, with placeholders for the shop's words."""

import re
from pathlib import Path

from agents.service.classifier.features import features
from agents.service.classifier.weights import LinearModel

ACT_WEIGHTS = Path(__file__).with_name("acts.bin")
REQUEST_WEIGHTS = Path(__file__).with_name("requests.bin")
REPLY_WEIGHTS = Path(__file__).with_name("replies.bin")
NEW, HELD, OPTION, COUNT = "{new}", "{held}", "{opt}", "{n}"
_SPECIFIC = {NEW: "qa", HELD: "qh", OPTION: "qo", COUNT: "qn"}
_GENERAL = {NEW: "qg", HELD: "qg", OPTION: "qd", COUNT: "qd"}  # goods, and a detail of them
_PLACEHOLDER = re.compile("|".join(map(re.escape, _SPECIFIC)))


def act_features(masked: str) -> set[str]:
    specific = _PLACEHOLDER.sub(lambda found: f" {_SPECIFIC[found[0]]} ", masked)
    general = _PLACEHOLDER.sub(lambda found: f" {_GENERAL[found[0]]} ", masked)
    return features(specific) | features(general)


class ActClassifier:
    def __init__(self, weights: LinearModel) -> None:
        self._weights = weights

    def read(self, masked: str) -> dict[str, float]:
        """Return each act's probability, the likeliest first."""
        odds = self._weights.odds(act_features(masked))
        total, acts = sum(odds), self._weights.header.topics
        return {
            act: each / total for each, act in sorted(zip(odds, acts, strict=True), reverse=True)
        }

    def is_ordinary(self, word: str) -> bool:
        """Whether a word, or a pair of characters, occurs in examples that name no product."""
        return self._weights.knows(word if word.isascii() else " ".join(word))
