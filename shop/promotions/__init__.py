"""Logic on offers: parsing their wording, finding codes, tracking renames and pausing."""

from shop.model.promotions import Offer, Promotions
from shop.promotions.codes import find_codes

__all__ = ["Offer", "Promotions", "find_codes"]
