"""Classifies a clause's intent, topic and emotion."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, Self, cast

from agents.service.classifier.acts import (
    ACT_WEIGHTS,
    REPLY_WEIGHTS,
    REQUEST_WEIGHTS,
    ActClassifier,
)
from agents.service.classifier.features import features
from agents.service.classifier.weights import WEIGHTS, LinearModel

Emotion = Literal["calm", "anxious", "angry"]

_SURE = 0.35  # under this a guess is more often wrong than right
_SURE_OF_HANDOFF = 0.7  # a wrong one silences the assistant, and asking first costs one turn
_CLAUSES_KEPT = 512


class Prediction(NamedTuple):
    intent: str
    topic: str  # refines the intent: "total", "offers" and so on for "price"
    probability: float  # of the intent
    emotion: Emotion = "calm"

    @property
    def label(self) -> str:
        return f"{self.intent}.{self.topic}"

    @property
    def sure(self) -> bool:
        least = _SURE_OF_HANDOFF if self.intent == "human" and self.topic != "outside" else _SURE
        return self.intent != "unknown" and self.probability >= least


_weights = cache(LinearModel)  # they never change, so a process reads each file once


class IntentClassifier:
    def __init__(self, weights: LinearModel) -> None:
        self.acts = ActClassifier(_weights(ACT_WEIGHTS))
        self.requests = ActClassifier(_weights(REQUEST_WEIGHTS))
        self.replies = ActClassifier(_weights(REPLY_WEIGHTS))  # to a read-back
        self._weights = weights
        labels = [label.split(".") for label in weights.header.topics]
        intents, self._topics = [intent for intent, _ in labels], [topic for _, topic in labels]
        self._intents = list(dict.fromkeys(intents))  # each one's topics stand together
        self._spans = [slice(at := intents.index(i), at + intents.count(i)) for i in self._intents]
        self.read = lru_cache(_CLAUSES_KEPT)(self._read)  # short ones, such as 多少钱, keep coming

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        return cls(_weights(path))

    def _read(self, text: str) -> Prediction:
        odds = self._weights.odds(features(text))
        feelings = odds[len(self._topics) :]
        by_intent = list(map(sum, map(odds.__getitem__, self._spans)))
        at = by_intent.index(best := max(by_intent))
        span = self._spans[at]
        topic = self._topics[odds.index(max(odds[span]), span.start)]
        emotion = self._weights.header.emotions[feelings.index(max(feelings))]
        return Prediction(self._intents[at], topic, best / sum(by_intent), cast(Emotion, emotion))
