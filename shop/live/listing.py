"""The API schema of a product."""

from dataclasses import asdict, replace
from typing import Annotated, Self

from pydantic import AwareDatetime, Field, model_validator

from shop.frozen import Frozen
from shop.ledger import LedgerSnapshot
from shop.model.catalog import ONLY_VARIANT, Product, Sale, Variant

Name = Annotated[str, Field(min_length=1, max_length=255)]
Text = Annotated[str, Field(max_length=2000)]
Link = Annotated[str, Field(max_length=2000, pattern=r"^((https?:/)?/\S+)?$")]
Price = Annotated[int, Field(ge=0, lt=10**13, strict=True, description="In minor units.")]
Units = Annotated[int, Field(ge=0, le=10**9, strict=True)]


class ListedSale(Frozen):
    price: Price
    starts_at: AwareDatetime | None = None
    ends_at: AwareDatetime | None = None

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValueError("the sale ends before it starts")
        return self


class ListedVariant(Frozen):
    id: Name = ONLY_VARIANT
    price: Price
    sku: Text = ""
    options: dict[Name, Name] = Field({}, max_length=20)
    stock: Units | None = Field(None, description="Without it, stock is not tracked.")
    sale: ListedSale | None = None
    cost: Price | None = None
    floor: Price | None = None
    default: bool = Field(False, description="Chosen when a shopper names no options.")
    backorder: bool = Field(False, description="Sold though not in stock. A stock above 0 ends it.")
    stock_pool: Text = Field("", description="Variants that name the same pool share one stock.")
    source_id: Text = Field("", description="The id of the 'any size' row that it came from.")
    virtual: bool = Field(False, description="A download or a service, which is not shipped.")

    @model_validator(mode="after")
    def _sale_is_lower(self) -> Self:
        if self.sale and self.sale.price >= self.price:
            raise ValueError("a sale price must be lower than the price")
        return self

    @classmethod
    def of(cls, variant: Variant, stock: int | None) -> "ListedVariant":
        sale = ListedSale.model_construct(**asdict(variant.sale)) if variant.sale else None
        listed = cls.model_construct(**asdict(variant))
        backorder = variant.backorder and stock is None
        return listed.model_copy(update={"stock": stock, "sale": sale, "backorder": backorder})

    def variant(self) -> Variant:
        sale = Sale(**self.sale.model_dump()) if self.sale else None
        variant = Variant(**self.model_dump(exclude={"sale", "backorder"}), sale=sale)
        waiting = self.backorder and not self.stock
        return replace(variant, stock=None, backorder=True) if waiting else variant


class ProductListing(Frozen):
    id: Name | None = Field(None, description="Ignored when sent: the path names the product.")
    title: Annotated[Text, Field(pattern=r"\S")]
    variants: tuple[ListedVariant, ...] = Field(min_length=1, max_length=2048)
    description: str = Field("", max_length=50_000)
    category: Text = ""
    brand: Text = ""
    tags: tuple[Name, ...] = Field((), max_length=250)
    aliases: tuple[Name, ...] = Field((), max_length=100)
    attributes: dict[Name, Text] = Field({}, max_length=200)
    selling_points: tuple[Text, ...] = Field((), max_length=100)
    url: Link = ""
    image: Link = ""
    listed: bool = True
    short_name: Text = Field("", description="Its name in chat. Without it, made from the title.")
    sold_individually: bool = Field(False, description="At most one in an order.")
    default_options: dict[Name, Name] = Field(
        {}, max_length=20, description="Assumed if no variant is the default."
    )
    category_paths: tuple[Text, ...] = Field(
        (), max_length=250, description="Beyond `category`, all that it is in: Clothing > Tshirts."
    )

    @model_validator(mode="after")
    def _variants_differ(self) -> Self:
        if len({variant.id for variant in self.variants}) < len(self.variants):
            raise ValueError("each variant needs an id of its own")
        if sum(variant.default for variant in self.variants) > 1:
            raise ValueError("only one variant can be the default")
        pools = {(each.stock_pool, each.stock) for each in self.variants if each.stock_pool}
        if len(dict(pools)) < len(pools):
            raise ValueError("variants in one stock_pool need the same stock")
        return self

    def product(self, product_id: str) -> Product:
        variants = tuple(each.variant() for each in self.variants)
        return Product(product_id, variants=variants, **self.model_dump(exclude={"id", "variants"}))

    @classmethod
    def of(cls, product: Product, balances: LedgerSnapshot) -> "ProductListing":
        """Return a product with its live stock.

        It is not validated, since a file may exceed the API's limits.
        """
        variants = tuple(
            ListedVariant.of(each, balances.stock(product.id, each.id)) for each in product.variants
        )
        return cls.model_construct(**asdict(product)).model_copy(update={"variants": variants})
