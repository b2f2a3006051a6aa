"""From a message to its intent, topic and emotion."""

import re
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple, Self, cast

from agents.service.classifier.features import LINK, features
from agents.service.classifier.weights import WEIGHTS, Weights

Emotion = Literal["calm", "anxious", "angry"]
Label = tuple[str, str]  # an intent and its topic

_SURE = 0.35  # under this a reading is more often wrong than right
_SURE_OF_HANDOFF = 0.7  # a wrong one silences the assistant, and asking first costs one turn
_SURE_OF_CLAUSE = 0.8
_MOST_CLAUSES = 6
_NO_REQUEST = ("smalltalk", "unknown")
# Intents that, beside a main one, only tell its story: "I've paid, when will it come?" is no
# new purchase, and nor is "make it 85 and I'll take it".
_BACKGROUND = {
    "bargain": ("purchase", "price"),
    "order_status": ("purchase", "shipping"),
    "order_change": ("purchase", "shipping"),
    "return_refund": ("purchase", "bargain"),
    "price_protection": ("purchase", "bargain", "shipping", "price"),
}
# Few shoppers punctuate, so a clause also ends where a Chinese question does.
_CLAUSE_END = re.compile(
    r"[，。？！；?!;\n]|[,.](?!\d)|(?<=[吗嗎呢])|(?<=多少[钱錢])(?!起)"
    r"|(?<=[一-鿿]) (?=[一-鿿])|另外|顺便|\b(?:and|also)\b"
)


class Reading(NamedTuple):
    intent: str
    topic: str  # refines the intent: "total", "offers" and so on for "price"
    sure: bool
    others: tuple[Label, ...] = ()  # further requests of the same message, in its order
    emotion: Emotion = "calm"


class _Guess(NamedTuple):
    intent: str
    topic: str
    probability: float
    emotion: Emotion

    @property
    def sure(self) -> bool:
        least = _SURE_OF_HANDOFF if self.intent == "human" and self.topic != "outside" else _SURE
        return self.intent != "unknown" and self.probability >= least


_weights = cache(Weights)  # they never change, so a process reads each file once


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        labels = [label.split(".") for label in weights.header.topics]
        intents, self._topics = [intent for intent, _ in labels], [topic for _, topic in labels]
        self._intents = list(dict.fromkeys(intents))  # each one's topics stand together
        self._spans = [slice(at := intents.index(i), at + intents.count(i)) for i in self._intents]

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        return cls(_weights(path))

    def read(self, text: str) -> Reading:
        whole = self._guess(text)
        if not (requests := self._requests(text)):
            return Reading(whole.intent, whole.topic, whole.sure, (), whole.emotion)
        main = requests.get(whole.intent, whole)
        if main.probability < _SURE or main.intent in _NO_REQUEST:
            main = next(iter(requests.values()))
        told = _BACKGROUND.get(main.intent, ())
        others = [guess for intent, guess in requests.items() if intent not in (main.intent, *told)]
        if not others and main.intent == whole.intent and whole.probability >= _SURE:
            main = whole  # one request in several clauses: all of them say which topic
        labels = tuple((guess.intent, guess.topic) for guess in others)
        return Reading(main.intent, main.topic, main.sure, labels, whole.emotion)

    def _requests(self, text: str) -> dict[str, _Guess]:
        """What each clause plainly asks for, by intent, if there are several clauses."""
        parts = _CLAUSE_END.split(LINK.sub(" ", text))
        clauses = [part for part in parts if len(part.strip()) > 1]
        requests: dict[str, _Guess] = {}
        if len(clauses) > 1:
            for guess in map(self._guess, clauses[:_MOST_CLAUSES]):
                if guess.probability >= _SURE_OF_CLAUSE and guess.intent not in _NO_REQUEST:
                    requests.setdefault(guess.intent, guess)
        return requests

    def _guess(self, text: str) -> _Guess:
        odds = self._weights.odds(features(text))
        feelings = odds[len(self._topics) :]
        by_intent = list(map(sum, map(odds.__getitem__, self._spans)))
        at = by_intent.index(best := max(by_intent))
        span = self._spans[at]
        topic = self._topics[odds.index(max(odds[span]), span.start)]
        emotion = self._weights.header.emotions[feelings.index(max(feelings))]
        return _Guess(self._intents[at], topic, best / sum(by_intent), cast(Emotion, emotion))
