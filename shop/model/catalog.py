"""What the shop sells. Amounts are minor units of the shop's currency."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from language.product_names import short_name_of

ONLY_VARIANT = "default"  # the id of the variant of a product that has no options
PARENT_POOL = "(parent)"  # the stock that a WooCommerce product counts for all its variations


@dataclass(frozen=True, slots=True)
class Sale:
    """A lower price from `starts_at` until just before `ends_at`."""

    price: int
    starts_at: datetime | None = None
    ends_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Variant:
    id: str  # unique within its product
    price: int
    sku: str = ""
    options: dict[str, str] = field(default_factory=dict)  # 尺码: L
    stock: int | None = None  # as the catalogue gave it; None is untracked. Live stock is stored
    sale: Sale | None = None
    cost: int | None = None  # secret: never shown to a shopper or a model
    floor: int | None = None  # secret too: the least that bargaining may reach for one
    counted: int = 0  # the shop's version when `stock` was given: earlier sales no longer count
    default: bool = False  # the shop's stated choice for a shopper who names no options
    backorder: bool = False  # sold though not in stock, so `stock` is None
    stock_pool: str = ""  # a product's variants that name the same pool share one stock figure
    source_id: str = ""  # the id of the catalogue's row, if that is sold in "any size" or the like
    virtual: bool = False  # a download or a service, which is not shipped

    @property
    def name(self) -> str:
        return " / ".join(self.options.values())


@dataclass(frozen=True, slots=True)
class Product:
    id: str
    title: str
    variants: tuple[Variant, ...]
    description: str = ""  # plain text
    category: str = ""
    brand: str = ""
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()  # other names that shoppers use for it
    attributes: dict[str, str] = field(default_factory=dict)  # 噪音: 48分贝
    selling_points: tuple[str, ...] = ()
    url: str = ""
    image: str = ""
    listed: bool = True  # an unlisted product is kept, but never offered or quoted
    short_name: str = ""  # the merchant's own name for it in chat
    sold_individually: bool = False  # at most one in an order
    default_options: dict[str, str] = field(default_factory=dict)  # if no variant is the default
    category_paths: tuple[str, ...] = ()  # beyond `category`, all that it is in: Clothing > Tshirts

    @property
    def name(self) -> str:
        """The name used in chat: the merchant's short name, or else the shortened title."""
        return self.short_name or short_name_of(self.title, self.brand, self.category)

    def category_names(self) -> list[str]:
        """Return the path of each category that the product is in, and each level of it."""
        paths = (self.category, *self.category_paths)
        return [*paths, *(level.strip() for path in paths for level in path.split(">"))]

    def variant(self, variant_id: str) -> Variant | None:
        return next((variant for variant in self.variants if variant.id == variant_id), None)

    def options_as_shown(self, options: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Return a cart line's options in the words of `variants`."""
        return dict(options)

    def options_as_listed(self, options: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Return options of `variants` in the catalogue's own words, which a cart line holds."""
        return dict(options)

    def expansions(self, source_id: str) -> list[Variant]:
        """Return the variants that one row of the catalogue was expanded into, if it was."""
        return [
            variant for variant in self.variants if source_id and variant.source_id == source_id
        ]

    def stock_holders(self) -> dict[str, Variant]:
        """Return, by variant id, the variant under which the ledger keeps its stock.

        That is itself or, for a pool, the member with the newest figure, under the pool's id.
        """
        pooled = sorted((v for v in self.variants if v.stock_pool), key=lambda v: v.counted)
        newest = {variant.stock_pool: variant for variant in pooled}
        pools = {pool: replace(variant, id=pool) for pool, variant in newest.items()}
        return {variant.id: pools.get(variant.stock_pool, variant) for variant in self.variants}

    def stock_holder(self, variant_id: str) -> Variant | None:
        """Return the variant that holds the stock of this variant or expanded row."""
        ids = [variant_id, *(variant.id for variant in self.expansions(variant_id))]
        return next(filter(None, map(self.stock_holders().get, ids)), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class TranslatedProduct(Product):
    """A product as it reads in another language. It is never stored or priced."""

    original: Product = field(compare=False)

    def options_as_shown(self, options: Iterable[tuple[str, str]]) -> dict[str, str]:
        return _reworded(options, self.original, self)

    def options_as_listed(self, options: Iterable[tuple[str, str]]) -> dict[str, str]:
        return _reworded(options, self, self.original)


def _reworded(options: Iterable[tuple[str, str]], was: Product, now: Product) -> dict[str, str]:
    pairs = {
        old: new
        for before, after in zip(was.variants, now.variants, strict=True)
        for old, new in zip(before.options.items(), after.options.items(), strict=True)
    }
    names = {old[0]: new[0] for old, new in pairs.items()}
    return dict(pairs.get((name, value), (names.get(name, name), value)) for name, value in options)
