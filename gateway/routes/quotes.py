"""Signed quotes for the merchant's own pages."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import Field

from gateway import problems
from gateway.access import MERCHANT_ONLY, Wired
from shop.cart import MAX_LINES, Cart, CartLine
from shop.frozen import Frozen
from shop.orders import OrderRefused
from shop.orders.reports import Id
from shop.quote import Quote

router = APIRouter(prefix="/v1/quotes", tags=["quotes"], dependencies=MERCHANT_ONLY)

Token = Annotated[str, Field(max_length=65_536)]


class QuoteRequest(Cart):
    lines: tuple[CartLine, ...] = Field(min_length=1, max_length=MAX_LINES)
    codes: tuple[Id, ...] = Field((), max_length=20)
    buyer_id: Id | None = None


class Presented(Frozen):
    token: Token


@router.post("", status_code=201)
async def issue_quote(body: QuoteRequest, services: Wired) -> Quote:
    await services.shops.fresh()
    buyer = await services.buyers.get(body.buyer_id) if body.buyer_id else None
    cart = Cart(lines=body.lines, codes=body.codes, destination=body.destination)
    quote = await services.quoting.issue_now(cart, buyer, services.clock())
    services.metrics.quoted(body.buyer_id)
    return quote


@router.post("/verify", response_model=Quote)
async def verify_quote(body: Presented, services: Wired) -> Quote | Response:
    """The quote, or 422 if it is forged, expired, revoked or spent. Nothing is reserved."""
    try:
        return await services.orders.verify(body.token)
    except OrderRefused as error:
        return problems.refusal(422, error)


@router.get("/{quote_id}")
async def get_quote(quote_id: Annotated[str, Path(max_length=255)], services: Wired) -> Quote:
    return (await services.orders.issued(quote_id)).quote
