"""The five sales situations that have scripts, and how to judge a buyer's reaction."""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import Literal, Protocol, get_args

import yaml

from language.normal import normal

Situation = Literal["haggling", "doubt", "delivery", "return", "opening"]
SITUATIONS: tuple[Situation, ...] = get_args(Situation)
Reaction = Literal["good", "failed", "unclear"]

_WORDS = yaml.safe_load(files(__package__).joinpath("words.yaml").read_bytes())
_PATTERNS: dict[str, re.Pattern[str]] = {
    name: re.compile(pattern.replace(" |", "|")) for name, pattern in _WORDS.items()
}
_MAY_DOUBT = ("product", "smalltalk", "unknown", "recommend")


class SituationReading(Protocol):
    @property
    def intent(self) -> str: ...
    @property
    def topic(self) -> str: ...
    @property
    def sure(self) -> bool: ...
    @property
    def emotion(self) -> str: ...


Classify = Callable[[str], SituationReading]  # the intent classifier, which is another role's


def says(kind: str, text: str) -> bool:
    return _PATTERNS[kind].search(normal(text)) is not None


def gist(text: str) -> str:
    return _PATTERNS["filler"].sub(" ", normal(text))


def situation_of(intent: str, topic: str, text: str) -> Situation | None:
    """Return the situation that a buyer's words cause. "return" and "opening" depend on timing."""
    if intent == "bargain":
        return "haggling"
    if (intent, topic) == ("shipping", "time"):
        return "delivery"
    if topic == "authenticity" or (intent in _MAY_DOUBT and says("doubt", text)):
        return "doubt"
    return None


def situation_in(text: str, reading: SituationReading) -> Situation | None:
    label = (reading.intent, reading.topic) if reading.sure else ("unknown", "other")
    return situation_of(*label, text)


def reaction_to(situation: Situation, reply: str, reading: SituationReading) -> Reaction:
    """Judge a buyer's reply.

    A repeated objection fails, and after an opening any interest is good.
    """
    refuses = reading.sure and reading.topic in ("no", "complaint", "cancel")
    if refuses or reading.emotion == "angry" or says("put_off", reply):
        return "failed"
    if reading.sure and reading.intent == "purchase":
        return "good"
    if situation_in(reply, reading) == situation:
        return "failed"
    if says("pleased", reply):
        return "good"
    engaged = reading.sure and reading.intent not in ("smalltalk", "unknown", "human")
    return "good" if engaged and situation in ("opening", "return") else "unclear"
