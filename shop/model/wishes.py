"""What a vague word such as 安静 means in the catalogue: built-in meanings, and wishes.yaml."""

from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, model_validator

from language.normal import normal
from language.numbers.measures import read_measures
from language.numbers.numerals import read_numerals
from shop.files.formats.fields import Label, Words
from shop.files.formats.yaml_file import YamlFile, read_yaml
from shop.frozen import Frozen

PRICE = "price"  # as an attribute, what the buyer would pay


class Measurement(Frozen):
    value: Decimal
    unit: str = ""


def figure_in(text: str) -> Measurement | None:
    """The first figure of a text, in its canonical unit if it has one."""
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


@cache
def built_in() -> tuple[Wish, ...]:
    return read_yaml(Path(__file__).with_name("wishes.yaml")).parse(tuple[Wish, ...])


def read_wishes(document: YamlFile) -> tuple[Wish, ...]:
    """A wish that shares a word with a built-in one changes only what it sets."""
    return tuple(map(_completed, document.parse(tuple[Wish, ...]))) if document.data else ()


def _completed(wish: Wish) -> Wish:
    usual = next((each for each in built_in() if normal(wish.name) in each.phrases), None)
    if usual is None:
        return wish
    own = {name: getattr(wish, name) for name in wish.model_fields_set}
    return usual.model_copy(update=own | {"words": (*usual.phrases, *wish.words)})
