"""The lists of vocabulary.yaml, compiled."""

import re
from decimal import Decimal
from importlib.resources import files
from typing import NamedTuple

import yaml

from agents.service.words import entries, pattern_of
from language.normal import normal
from shop.model.catalog import Product
from shop.model.wishes import figure_in

_LISTS = yaml.load(files(__package__).joinpath("vocabulary.yaml").read_bytes(), yaml.CBaseLoader)


class Scale(NamedTuple):
    name: str
    aspect: str
    lower_wins: bool
    words: re.Pattern[str]

    def read(self, product: Product) -> tuple[Decimal, str, str] | None:
        """Return the product's figure on this scale: its value, its unit, and the shop's text."""
        for name, text in product.attributes.items():
            if ASPECTS[self.aspect].search(normal(name)) and (figure := figure_in(text)):
                return figure.value, figure.unit, text
        return None


SCALES = [
    Scale(name, scale["by"], scale["wins"] == "lower", pattern_of(scale["words"]))
    for name, scale in _LISTS["scales"].items()
]
ASPECTS = {label: pattern_of(line) for label, line in _LISTS["aspects"].items()}
HEADINGS = {topic: entries(line) for topic, line in _LISTS["headings"].items()}
MONEY = pattern_of(_LISTS["money"])
NECESSITY = pattern_of(_LISTS["necessity"])
PICTURE, SHOWING = pattern_of(_LISTS["picture"]), pattern_of(_LISTS["showing"])
LOOKING = pattern_of(_LISTS["looking"])
COMPARING = pattern_of(_LISTS["comparing"])
OVERVIEW = pattern_of(_LISTS["overview"])
REVIEWS = pattern_of(_LISTS["reviews"])


def scale_in(words: str) -> Scale | None:
    return next((scale for scale in SCALES if scale.words.search(words)), None)
