"""Searches: from a message to a `Search`, and from a `Search` to the shopper's `Needs`."""

from agents.service.understanding.search.amending import amend, is_constraint
from agents.service.understanding.search.reading import read_search

__all__ = ["amend", "is_constraint", "read_search"]
