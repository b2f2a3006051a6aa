"""The reader of channels.yaml: the shop's prices on other marketplaces."""

from shop.files.formats.yaml_file import YamlFile
from shop.files.problems import Problem
from shop.files.promotions.entries import PromotionsEntry
from shop.files.promotions.reader import build_promotions
from shop.model.catalog import Product
from shop.model.marketplace_prices import Marketplace, price_keys
from shop.model.profile import Profile
from shop.parsing.fields import Label, Money, Start


class _MarketplaceEntry(PromotionsEntry):
    name: Label
    recorded: Start
    prices: dict[Label, Money]
    shipping: Money | None = None


def read_marketplaces(document: YamlFile, profile: Profile) -> tuple[Marketplace, ...]:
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


def unknown_product_warnings(
    document: YamlFile, channels: tuple[Marketplace, ...], products: dict[str, Product]
) -> list[Problem]:
    known = {name for p in products.values() for v in p.variants for name in price_keys(p, v)}
    return [
        document.problem((index, "prices", name), f"no product, variant or SKU is {name!r}")
        for index, channel in enumerate(channels)
        for name in channel.prices
        if name not in known
    ]
