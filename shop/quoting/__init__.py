"""A cart, a buyer and a time in; a preview or a signed quote out."""

from shop.quoting.service import Quoting

__all__ = ["Quoting"]
