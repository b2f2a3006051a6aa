"""Signed quotes for the merchant's own pages."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field, field_validator

from gateway.http import errors
from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import (
    BuyersDep,
    ClockDep,
    MetricsDep,
    OrdersDep,
    QuotingDep,
    ShopsDep,
)
from gateway.http.schemas import NULL_IS_ABSENT, PathId
from shop.frozen import Frozen
from shop.model.cart import MAX_LINES, Cart, CartLine, Destination
from shop.model.quote import Quote
from shop.model.regions import destination_named
from shop.orders import OrderRefused
from shop.orders.reports import Id

router = APIRouter(prefix="/v1/quotes", tags=["quotes"], dependencies=MERCHANT_ONLY)

Token = Annotated[str, Field(max_length=65_536)]


class QuoteRequest(Cart):
    lines: tuple[CartLine, ...] = Field(min_length=1, max_length=MAX_LINES)
    codes: tuple[Id, ...] = Field((), max_length=20)
    buyer_id: Id | None = None

    @field_validator("destination", mode="before", json_schema_input_type=Destination | str | None)
    @classmethod
    def _as_written(cls, place: Any) -> Any:
        if isinstance(place, dict) and isinstance(country := place.get("country"), str):
            return place | {"country": country.upper()}
        return destination_named(place) if isinstance(place, str) else place


class QuoteToken(Frozen):
    token: Token


@router.post("", status_code=201)
async def issue_quote(
    body: Annotated[QuoteRequest, NULL_IS_ABSENT],
    shops: ShopsDep,
    buyers: BuyersDep,
    quoting: QuotingDep,
    clock: ClockDep,
    metrics: MetricsDep,
) -> Quote:
    await shops.fresh()
    buyer = await buyers.get(body.buyer_id) if body.buyer_id else None
    cart = Cart(lines=body.lines, codes=body.codes, destination=body.destination)
    quote = await quoting.issue_now(cart, buyer, clock())
    metrics.quoted(body.buyer_id)
    return quote


@router.post("/verify", response_model=Quote)
async def verify_quote(body: QuoteToken, orders: OrdersDep) -> Quote | Response:
    """The quote, or 422 if it is forged, expired, revoked or spent. Nothing is reserved."""
    try:
        return await orders.verify(body.token)
    except OrderRefused as error:
        return errors.refusal(422, error)


@router.get("/{quote_id}")
async def get_quote(quote_id: PathId, orders: OrdersDep) -> Quote:
    return (await orders.issued(quote_id)).quote
