"""The shop's facts as short texts that can be ranked, quoted and cited."""

from dataclasses import dataclass

from shop.catalog import Product
from shop.shop import Shop


@dataclass(frozen=True, slots=True)
class Passage:
    id: str
    kind: str
    product_ids: tuple[str, ...]  # empty if it holds for the whole shop
    heading: str
    text: str


def shop_passages(shop: Shop) -> list[Passage]:
    return [
        Passage(f"article:{n}", "article", (), " / ".join(article.questions), article.answer)
        for n, article in enumerate(shop.articles)
    ]


def product_passages(shop: Shop, product: Product) -> list[Passage]:
    return [
        Passage(f"{product.id}:{name}", "attribute", (product.id,), name, value)
        for name, value in product.attributes.items()
    ]
