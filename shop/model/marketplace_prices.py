"""The shop's other sales channels, as the merchant last recorded them: channels.yaml."""

from datetime import datetime

from shop.files.formats.fields import Label, Money, Start
from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import Problem
from shop.frozen import Frozen
from shop.model.catalog import Product, Variant
from shop.model.profile import Profile
from shop.promotions.entries import PromotionsEntry
from shop.promotions.file import build_promotions
from shop.promotions.offers import Promotions


class Marketplace(Frozen):
    name: str
    recorded: datetime
    prices: dict[str, int]
    shipping: int | None = None  # None was not recorded
    promotions: Promotions = Promotions()

    def price_of(self, product: Product, variant: Variant) -> int | None:
        """By the narrowest name that was given a price."""
        return next((self.prices[n] for n in _names(product, variant) if n in self.prices), None)


def _names(product: Product, variant: Variant) -> tuple[str, ...]:
    row_id = variant.source_id or variant.id
    return f"{product.id}/{variant.id}", f"{product.id}/{row_id}", variant.sku, product.id


class _MarketplaceEntry(PromotionsEntry):
    name: Label
    recorded: Start
    prices: dict[Label, Money]
    shipping: Money | None = None


def read_channels(document: YamlFile, profile: Profile) -> tuple[Marketplace, ...]:
    entries = document.parse(tuple[_MarketplaceEntry, ...], profile) if document.data else ()
    return tuple(
        Marketplace(
            name=entry.name,
            recorded=entry.recorded,
            prices=entry.prices,
            shipping=entry.shipping,
            promotions=build_promotions(entry, profile, document, (index,)),
        )
        for index, entry in enumerate(entries)
    )


def stray_prices(
    document: YamlFile, channels: tuple[Marketplace, ...], products: dict[str, Product]
) -> list[Problem]:
    known = {name for p in products.values() for v in p.variants for name in _names(p, v)}
    return [
        document.problem((index, "prices", name), f"no product, variant or SKU is {name!r}")
        for index, channel in enumerate(channels)
        for name in channel.prices
        if name not in known
    ]
