"""The shop's prices and promotions on other marketplaces, as last recorded."""

from datetime import datetime

from shop.frozen import Frozen
from shop.model.catalog import Product, Variant
from shop.model.promotions import Promotions


class Marketplace(Frozen):
    name: str
    recorded: datetime
    prices: dict[str, int]
    shipping: int | None = None  # None was not recorded
    promotions: Promotions = Promotions()

    def price_of(self, product: Product, variant: Variant) -> int | None:
        """Return the price recorded under the variant's most specific key, or None."""
        return next(
            (self.prices[n] for n in price_keys(product, variant) if n in self.prices), None
        )


def price_keys(product: Product, variant: Variant) -> tuple[str, ...]:
    """Return the keys under which a variant's price may be recorded, most specific first."""
    row_id = variant.source_id or variant.id
    return f"{product.id}/{variant.id}", f"{product.id}/{row_id}", variant.sku, product.id
