"""Wishes: what a vague word such as "quiet" means in terms of product attributes."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, model_validator

from language.normal import normal
from language.numbers.measures import read_measures
from language.numbers.numerals import read_numerals
from shop.frozen import Frozen
from shop.parsing.fields import Label, Words

PRICE = "price"  # as an attribute, what the buyer would pay


class Measurement(Frozen):
    value: Decimal
    unit: str = ""


def figure_in(text: str) -> Measurement | None:
    """Return the first figure of a text, in its canonical unit if it has one."""
    if measures := read_measures(text):
        return Measurement(value=measures[0].value, unit=measures[0].unit)
    return next((Measurement(value=numeral.value) for numeral in read_numerals(text)), None)


def _limit(written: object) -> object:
    if isinstance(written, str) and (written := figure_in(written)) is None:
        raise ValueError("write a figure, such as 52分贝")
    return written


Limit = Annotated[Measurement, BeforeValidator(_limit)]


class Wish(Frozen):
    name: Label
    names: dict[str, Label] = {}  # in other languages
    words: Words = ()  # other ways to ask for it
    attributes: Words = ()  # that hold its figure
    prefer: Literal["low", "high"] | None = None
    at_most: Limit | None = None
    at_least: Limit | None = None
    signs: Words = ()  # further words that show it, in a product's text or a review
    complaints: Words = ()  # words with which a review denies it

    @model_validator(mode="after")
    def _has_sound_limits(self) -> Self:
        low, high = self.at_least, self.at_most
        if low and high and (low.unit != high.unit or low.value > high.value):
            raise ValueError("nothing lies between at_least and at_most")
        return self

    @property
    def phrases(self) -> tuple[str, ...]:
        return tuple(map(normal, (self.name, *self.names.values(), *self.words)))
