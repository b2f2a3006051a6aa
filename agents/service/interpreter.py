"""Puts a message in a further language into English, which the rest of the agent reads."""

import json
import re
from importlib.resources import files

import yaml
from pydantic import BaseModel, ValidationError

from agents.agent import Turn
from agents.entries import Style
from agents.model import Model
from agents.service.clues import MOST_BARE, Clues
from agents.service.words import is_blank
from language.normal import normal
from language.numerals import read_numerals
from language.phrasebook import Phrasebook
from language.spans import blank

_WORDS = yaml.load(files(__package__).joinpath("interpreter.yaml").read_bytes(), yaml.CBaseLoader)
_ENGLISH: dict[str, str] = _WORDS["asks"]
_COURTESIES = ("thanks", "hello")
_FIGURE = re.compile(r"\d+")
_LATIN = re.compile(r"(?<![^\W\u0370-\uffff])[A-Za-z0-9-]+(?![^\W\u0370-\uffff])")
_NO_WORD = re.compile(r".*[0-9].*|X*[SL]|M|.*[a-z][A-Z].*")  # a size, a count, X99 or iPhone
_SIZES = range(MOST_BARE + 1, 50)  # these are left for the catalogue to make sense of
_LONGEST = 500


class _Translation(BaseModel):
    english: str


async def in_english(
    clues: Clues, book: Phrasebook, model: Model | None, style: Style, turn: Turn
) -> tuple[str | None, bool]:
    """The message in English, if it can be read, and whether the phrasebook knew every word."""
    english, whole = _gloss(clues, book)
    if not (english and whole) and model and style.use_model:
        english = await _translate(model, turn, clues.text, style.model) or english
    return english, whole


def _gloss(clues: Clues, book: Phrasebook) -> tuple[str | None, bool]:
    """The phrasebook's request with the names and figures beside it, and whether that is all."""
    text = _FIGURE.sub(lambda figure: str(int(figure[0][:12])), blank(clues.text, clues.mentions))
    exact = [
        word for word in _LATIN.findall(text) if book.script != "latin" or _NO_WORD.fullmatch(word)
    ]
    asks, rest = book.read(text)
    whole = is_blank(
        _LATIN.sub(lambda word: "" if word[0] in map(str.lower, exact) else word[0], rest)
    )
    names = [each.of(clues.text) for each in clues.mentions if each.plain]
    counts = [
        f"{word} pcs" if word.isdigit() and int(word) not in _SIZES else word for word in exact
    ]
    for ask, english in _ENGLISH.items():
        if ask in asks and (whole or ask not in _COURTESIES):
            about = " ".join((*names, *counts)) if names or counts else "this"
            return english.format(about=about), whole
    return (" ".join((*names, *exact)) or None if whole else None), whole


async def _translate(model: Model, turn: Turn, text: str, name: str | None) -> str | None:
    """The translation is read, and never shown. It may hold no figure that the shopper's lacks."""
    user = json.dumps({"message": text[:_LONGEST]}, ensure_ascii=False)
    reply = await model.ask(turn, _WORDS["instruction"], user, json=True, model=name)
    try:
        english = _Translation.model_validate_json(reply or "").english[: 2 * _LONGEST]
    except ValidationError:
        return None
    theirs = {int(figure[:12]) for figure in _FIGURE.findall(text)}
    invented = (
        numeral.value > MOST_BARE and numeral.value not in theirs
        for numeral in read_numerals(normal(english))
    )
    return None if is_blank(english) or any(invented) else english
