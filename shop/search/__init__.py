"""Ranked search over what the shop sells and what it knows."""

from shop.search.collection import Hit
from shop.search.index import ShopIndex
from shop.search.knowledge.answers import article_for_question, find_answer
from shop.search.knowledge.passages import Passage, passages_of, shop_passages

__all__ = [
    "Hit",
    "Passage",
    "ShopIndex",
    "article_for_question",
    "find_answer",
    "passages_of",
    "shop_passages",
]
