"""Searches: from a message to a `Search`, and from a `Search` to the shopper's `Needs`."""

from agents.service.understanding.search.cues import FORMS
from agents.service.understanding.search.description import Description, describe, points_to_goods
from agents.service.understanding.search.needs import amend, is_constraint
from agents.service.understanding.search.reading import read_search

__all__ = [
    "FORMS",
    "Description",
    "amend",
    "describe",
    "is_constraint",
    "points_to_goods",
    "read_search",
]
