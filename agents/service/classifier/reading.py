"""From a message to its intent, topic and emotion."""

import math
import re
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, cast

from agents.service.classifier.features import LINK, features
from agents.service.classifier.weights import WEIGHTS, Weights

Emotion = Literal["calm", "anxious", "angry"]

_SURE = 0.35  # under this a reading is more often wrong than right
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


@dataclass(frozen=True, slots=True)
class Reading:
    intent: str
    topic: str  # refines the intent: "total", "offers" and so on for "price"
    sure: bool
    runner_up: str  # the next likeliest intent
    others: tuple[str, ...] = ()  # further intents of the same message, in its order
    emotion: Emotion = "calm"
    other_topics: tuple[str, ...] = ()  # the topic of each of `others`


@dataclass(frozen=True, slots=True)
class _Guess:
    intent: str
    topic: str
    probability: float
    runner_up: str
    emotion: Emotion


_weights = cache(Weights)  # they never change, so a process reads each file once


class Classifier:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        labels = [label.split(".") for label in weights.header.topics]
        self._topics = [topic for _, topic in labels]
        self._spans: dict[str, slice] = {}
        start = 0
        for intent, topics in groupby(intent for intent, _ in labels):
            self._spans[intent] = slice(start, start := start + len(list(topics)))

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        return cls(_weights(path))

    def read(self, text: str) -> Reading:
        whole = self._guess(text)
        requests = self._requests(text)
        main = requests.get(whole.intent, whole)
        if requests and (main.probability < _SURE or main.intent in _NO_REQUEST):
            main = next(iter(requests.values()))
        told = _BACKGROUND.get(main.intent, ())
        others = [guess for intent, guess in requests.items() if intent not in (main.intent, *told)]
        if not others and main.intent == whole.intent and whole.probability >= _SURE:
            main = whole  # one request in several clauses: all of them say which topic
        return Reading(
            intent=main.intent,
            topic=main.topic,
            sure=main.intent != "unknown" and main.probability >= _SURE,
            runner_up=whole.runner_up if main.intent == whole.intent else whole.intent,
            others=tuple(guess.intent for guess in others),
            emotion=whole.emotion,
            other_topics=tuple(guess.topic for guess in others),
        )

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
        scores = self._weights.scores(features(text))
        count = len(self._topics)
        odds, feelings = list(map(math.exp, scores[:count])), scores[count:]
        ranked = sorted([(sum(odds[span]), intent) for intent, span in self._spans.items()])
        (_, runner_up), (best, intent) = ranked[-2:]
        span = self._spans[intent]
        topic = self._topics[odds.index(max(odds[span]), span.start)]
        emotion = self._weights.header.emotions[feelings.index(max(feelings))]
        return _Guess(intent, topic, best / sum(odds), runner_up, cast(Emotion, emotion))
