"""Ranked search over what the shop sells and what it knows."""

from shop.search.answers import find_answer, own_wording
from shop.search.collection import Hit
from shop.search.index import ShopIndex
from shop.search.passages import Passage, passages_of, shop_passages

__all__ = [
    "Hit",
    "Passage",
    "ShopIndex",
    "find_answer",
    "own_wording",
    "passages_of",
    "shop_passages",
]
