"""Ranked search over what the shop sells and what it knows."""

from shop.search.collection import Hit
from shop.search.index import ShopIndex
from shop.search.passages import Passage

__all__ = ["Hit", "Passage", "ShopIndex"]
