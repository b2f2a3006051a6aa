"""Sentences for the merchant about a connected store."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from integrations.stores.notices import Notice
from shop.model.store_rules import LeftOut


@cache
def _words(language: str) -> dict[str, Any]:
    words = yaml.safe_load(files(__package__).joinpath("words.yaml").read_text("utf-8"))
    return dict(words.get(language, words["en"]))


def explain(left_out: LeftOut, language: str) -> str:
    words = _words(language)
    what = words["one" if left_out.name else "all"][left_out.kind].format(name=left_out.name)
    return str(words["sentence"].format(what=what, why=words["reasons"][left_out.reason]))


def explain_notice(notice: Notice, language: str) -> str:
    return str(_words(language)["notices"][notice.reason].format(detail=notice.detail))
