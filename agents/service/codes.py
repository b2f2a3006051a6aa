"""Discount codes that a shopper types, or takes back."""

import re

from agents.service.clues import Clues
from agents.service.entries import Question
from agents.service.words import says, uncommon

_MOST_CODES = 20
_CODE = re.compile(r"[a-z0-9][a-z0-9_-]{2,39}")


def with_codes(
    question: Question, clues: Clues, held: tuple[str, ...]
) -> tuple[Question, tuple[str, ...]]:
    """The question, which may turn out to be about a code, and the cart's codes after it."""
    topic = question.topic
    spoken_of = not clues.ordinary and says("code", clues.plain)
    refused = topic == "remove" or (topic == "code" and says("refusal", clues.plain))
    if refused and (clues.codes or says("code", clues.plain)):
        kept = tuple(code for code in held if code not in clues.codes) if clues.codes else ()
        return _as(question, "total"), kept
    if clues.codes:
        codes = tuple(dict.fromkeys((*held, *clues.codes)))[-_MOST_CODES:]
        just_that = question.intent == "price" and topic != "add"
        return _as(question, "code") if just_that else question, codes
    if topic == "code" or spoken_of:
        found = _CODE.search(uncommon(clues.rest))
        typed = clues.text[found.start() : found.end()] if found else ""
        if topic == "code" or typed.isupper():
            return _as(question, "code", typed), held
    return question, held


def _as(question: Question, topic: str, unknown_code: str = "") -> Question:
    return question.model_copy(update={"intent": "price", "topic": topic, "text": unknown_code})
