"""From a message to its intent, topic and emotion."""

import math
import re
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Literal, Self, cast

from agents.service.classifier.features import features
from agents.service.classifier.weights import WEIGHTS, Weights

Emotion = Literal["calm", "anxious", "angry"]

_SURE = 0.4
_SURE_OF_CLAUSE = 0.8
_MOST_CLAUSES = 6
_NO_REQUEST = ("smalltalk", "unknown")
_CLAUSE_END = re.compile(
    r"[，。？！；?!;\n]|[,.](?!\d)|(?<=[吗嗎呢])|(?<=多少[钱錢])|另外|顺便|\b(?:and|also)\b"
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
        return cls(Weights(path))

    def read(self, text: str) -> Reading:
        whole = self._guess(text)
        requests = self._requests(text)
        sure = whole.intent != "unknown" and (
            whole.probability >= _SURE or whole.intent in requests
        )
        topic = requests.pop(whole.intent, whole.topic)
        return Reading(
            intent=whole.intent,
            topic=topic if requests else whole.topic,
            sure=sure,
            runner_up=whole.runner_up,
            others=tuple(requests),
            emotion=whole.emotion,
            other_topics=tuple(requests.values()),
        )

    def _requests(self, text: str) -> dict[str, str]:
        """The topic of each intent that some clause plainly holds, if there are several clauses."""
        clauses = [clause for clause in _CLAUSE_END.split(text) if len(clause.strip()) > 1]
        requests: dict[str, str] = {}
        if len(clauses) > 1:
            for guess in map(self._guess, clauses[:_MOST_CLAUSES]):
                if guess.probability >= _SURE_OF_CLAUSE and guess.intent not in _NO_REQUEST:
                    requests.setdefault(guess.intent, guess.topic)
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
