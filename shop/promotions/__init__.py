"""Promotions as merchants write them: promotions.yaml."""

from shop.promotions.codes import find_codes
from shop.promotions.offers import Offer, Promotions

__all__ = ["Offer", "Promotions", "find_codes"]
