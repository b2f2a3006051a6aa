"""The texts of clauses and of messages to carriers, from words.yaml."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml


@cache
def words() -> dict[str, Any]:
    text = files(__package__).joinpath("words.yaml").read_text(encoding="utf-8")
    found: dict[str, Any] = yaml.safe_load(text)
    return found


def worded(language: str, key: str, /, **values: Any) -> str:
    return str(words().get(language, words()["en"])[key]).format(**values)
