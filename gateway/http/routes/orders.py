"""Checkout, and what the merchant reports afterwards."""

from typing import Annotated, Self

from fastapi import APIRouter, Query
from pydantic import Field, model_validator

from gateway.http.auth import MERCHANT_ONLY
from gateway.http.dependencies import OrdersDep
from gateway.http.routes.quotes import Token
from gateway.http.schemas import NULL_IS_ABSENT, PathId
from shop.frozen import Frozen
from shop.orders import Report
from shop.orders.errors import UnknownOrder
from shop.orders.listing import CURSOR_PATTERN
from shop.orders.order import OrderView, Status
from shop.orders.reports import Id

router = APIRouter(prefix="/v1/orders", tags=["orders"], dependencies=MERCHANT_ONLY)


class Checkout(Frozen):
    order_id: Id
    quote_token: Token
    buyer_id: Id | None = None
    pay_later: bool | None = Field(
        None, description="Accepted before payment, so it never lapses. A presale's default."
    )


class OrderReport(Report):
    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.status == "pending" and not self.pay_later:
            raise ValueError("the status pending is reported only with pay_later: true")
        return self


class OrderPage(Frozen):
    orders: list[OrderView]
    next_cursor: str | None = Field(description="Null on the last page.")


@router.get("")
async def list_orders(
    orders: OrdersDep,
    status: Status | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(pattern=CURSOR_PATTERN)] = None,
) -> OrderPage:
    """Newest first. For the next page, send `next_cursor` back as `cursor`."""
    return OrderPage(**(await orders.page(status, limit, cursor))._asdict())


@router.post("", status_code=201)
async def redeem_quote(body: Checkout, orders: OrdersDep) -> OrderView:
    """Call it before capturing payment. The same pair again gives the same order."""
    return await orders.redeem(
        body.order_id, body.quote_token, body.buyer_id, pay_later=body.pay_later
    )


@router.put("/{order_id:path}")
async def report_order(
    order_id: PathId, body: Annotated[OrderReport, NULL_IS_ABSENT], orders: OrdersDep
) -> OrderView:
    """Reports may come in any order. Cancelling gives coupons and stock back."""
    return await orders.update(order_id, body)


@router.get("/{order_id:path}")
async def get_order(order_id: PathId, orders: OrdersDep) -> OrderView:
    if (order := await orders.get(order_id)) is None:
        raise UnknownOrder(order_id)
    return order
