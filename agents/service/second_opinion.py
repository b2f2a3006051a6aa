"""Asks the model what a message means, when the classifier is unsure."""

import json
from importlib.resources import files

import yaml
from pydantic import BaseModel, ValidationError

from agents.agent import Turn
from agents.model import Model
from agents.service.classifier import Label

_PROMPT = yaml.load(files(__package__).joinpath("intents.yaml").read_bytes(), yaml.CBaseLoader)
_TOPICS: dict[str, dict[str, str]] = _PROMPT["intents"]
INTENTS = tuple(_TOPICS)
_SYSTEM = f"{_PROMPT['instruction']}\n{json.dumps(_TOPICS, ensure_ascii=False)}"
_LONGEST = 500


class _Opinion(BaseModel):
    intent: str
    topic: str | None = None


async def second_opinion(
    model: Model, turn: Turn, text: str, before: str | None, name: str | None = None
) -> Label | None:
    """Only a label from our own list comes back, so nothing that the model writes is ever shown."""
    data = {"message": text[:_LONGEST], "previous_intent": before}
    user = json.dumps(data, ensure_ascii=False)
    reply = await model.ask(turn, _SYSTEM, user, json=True, model=name)
    try:
        opinion = _Opinion.model_validate_json(reply or "")
    except ValidationError:
        return None
    if opinion.intent == "unknown" or not (topics := _TOPICS.get(opinion.intent)):
        return None
    return opinion.intent, next((t for t in topics if t == opinion.topic), next(iter(topics)))
