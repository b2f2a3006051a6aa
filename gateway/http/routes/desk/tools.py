"""The price calculator and the copy checker. Neither changes anything."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from compliance import Review
from gateway.http.auth import STAFF_ONLY
from gateway.http.dependencies import (
    AdFiltersDep,
    BuyersDep,
    ClockDep,
    ModelDep,
    QuotingDep,
    ShopsDep,
)
from gateway.http.routes.compliance import CopyCheckRequest, check_copy
from gateway.http.routes.quotes import QuoteRequest
from gateway.tools.copy_review import CopyReviewer, Listing, ModelReview
from shop.buyers import Buyer
from shop.frozen import Frozen
from shop.model.cart import Cart
from shop.model.quote import Quote
from shop.orders.reports import Id

router = APIRouter(prefix="/v1/desk", dependencies=STAFF_ONLY)

_FOUND = 8
_REVIEW_SECONDS = 25  # the desk gives up on a request after 30


class ProductChoice(Frozen):
    """A product without its cost and floor."""

    id: str
    title: str
    price: int = Field(description="The lowest of its variants' regular prices.")
    variants: dict[str, str]


class PriceTrial(QuoteRequest):
    tags: tuple[Id, ...] = Field((), max_length=100, description="Added to the buyer's own.")


@router.get("/products")
async def find_products(
    shops: ShopsDep, q: Annotated[str, Query(max_length=255)] = ""
) -> list[ProductChoice]:
    words = q.casefold().split()
    found = (
        product
        for product in shops.current.products.values()
        if product.listed and product.variants
        if all(word in f"{product.id} {product.title}".casefold() for word in words)
    )
    return [
        ProductChoice(
            id=product.id,
            title=product.title,
            price=min(variant.price for variant in product.variants),
            variants={variant.id: variant.name for variant in product.variants},
        )
        for product in islice(found, _FOUND)
    ]


@router.post("/previews")
async def preview_price(
    body: PriceTrial, shops: ShopsDep, buyers: BuyersDep, quoting: QuotingDep, clock: ClockDep
) -> Quote:
    """What a cart would cost. It has no token, so it cannot be redeemed."""
    await shops.fresh()
    buyer = await buyers.get(body.buyer_id) if body.buyer_id else None
    if body.tags:
        buyer = buyer or Buyer(id="desk/preview")
        buyer = buyer.model_copy(update={"tags": (*buyer.tags, *body.tags)})
    cart = Cart(lines=body.lines, codes=body.codes, destination=body.destination)
    return await quoting.preview(cart, buyer, clock())


@router.post("/checks")
async def check_words(
    body: CopyCheckRequest, shops: ShopsDep, clock: ClockDep, ads: AdFiltersDep
) -> Review:
    return await check_copy(body, shops, clock, ads)


class ReviewedCopy(Frozen):
    review: Review
    model: ModelReview


@router.post("/reviews")
async def review_words(
    body: CopyCheckRequest, shops: ShopsDep, clock: ClockDep, ads: AdFiltersDep, model: ModelDep
) -> ReviewedCopy:
    """Check the copy, and then ask the model about the lines that pass. This spends tokens."""
    listing = Listing(await check_copy(body, shops, clock, ads), body.category)
    shop, now = shops.current, clock()
    today = now.astimezone(shop.profile.timezone).date()
    reviewer = CopyReviewer(model, ads(shop), now)
    (review,), reading = await reviewer.review([listing], today, _REVIEW_SECONDS)
    return ReviewedCopy(review=review, model=reading)
