"""Promotions as merchants write them: promotions.yaml."""

from shop.model.promotions import Offer, Promotions
from shop.promotions.codes import find_codes

__all__ = ["Offer", "Promotions", "find_codes"]
