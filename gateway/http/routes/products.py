"""Edits to the catalogue and the FAQ. They outlast a reload of the shop folder."""

from typing import Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import LedgerDep, ShopsDep
from gateway.http.schemas import PathId
from shop.frozen import Frozen
from shop.live import NotInCatalog, StockUpdate
from shop.live.listing import Name, Price, ProductListing, Units
from shop.model.knowledge import Article

router = APIRouter(prefix="/v1", tags=["products"], dependencies=MERCHANT_ONLY)


class ProductPatch(Frozen):
    price: Price | None = None
    stock: Units | None = None
    variant_id: Name | None = Field(None, description="Without it, every variant.")

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.price is None and self.stock is None:
            raise ValueError("give a price or a stock")
        return self


class StockFigure(Frozen):
    product_id: Name
    variant_id: Name | None = Field(None, description="Without it, every variant.")
    stock: Units | None = Field(description="null stops tracking it.")


class StockFigures(Frozen):
    items: tuple[StockFigure, ...] = Field(max_length=5000)


class ArticleBody(Frozen):
    questions: tuple[Name, ...] = Field(min_length=1, max_length=50)
    answer: str = Field(pattern=r"\S", max_length=5000)
    products: tuple[Name, ...] = Field((), max_length=1000, description="Only for these ids.")
    categories: tuple[Name, ...] = Field((), max_length=100, description="Or for these.")


@router.get("/products/{product_id:path}")
async def get_product(product_id: PathId, shops: ShopsDep, ledger: LedgerDep) -> ProductListing:
    """With its live stock."""
    shop = await shops.fresh()
    if product_id not in shop.products:
        raise NotInCatalog(product_id)
    balances = await ledger.read(shop, [product_id], (), None)
    return ProductListing.of(shop.products[product_id], balances)


@router.put("/products/{product_id:path}")
async def put_product(product_id: PathId, body: ProductListing, shops: ShopsDep) -> ProductListing:
    """Adds a product, or replaces it whole, stock included."""
    await shops.put_product(body.product(product_id))
    return body.model_copy(update={"id": product_id})


@router.patch("/products/{product_id:path}")
async def patch_product(
    product_id: PathId, body: ProductPatch, shops: ShopsDep, ledger: LedgerDep
) -> ProductListing:
    await shops.patch_product(product_id, **body.model_dump())
    return await get_product(product_id, shops, ledger)


@router.delete("/products/{product_id:path}", status_code=204)
async def delete_product(product_id: PathId, shops: ShopsDep) -> None:
    await shops.delete_product(product_id)


@router.put("/stock", status_code=204)
async def put_stock(body: StockFigures, shops: ShopsDep) -> None:
    """Sets all of the figures, or none if one is not in the catalogue."""
    await shops.set_stock(
        [StockUpdate(each.product_id, each.variant_id, each.stock) for each in body.items]
    )


@router.put("/articles/{article_id:path}", status_code=204)
async def put_article(article_id: PathId, body: ArticleBody, shops: ShopsDep) -> None:
    """Adds a FAQ article beside the folder's own, or replaces one that was added so."""
    await shops.put_article(article_id, Article(**body.model_dump(), source="api"))


@router.delete("/articles/{article_id:path}", status_code=204)
async def delete_article(article_id: PathId, shops: ShopsDep) -> None:
    await shops.delete_article(article_id)
