"""Checkout, and what the merchant reports afterwards."""

from typing import Annotated, Literal

from fastapi import APIRouter

from gateway.access import MERCHANT_ONLY, Wired
from gateway.routes.quotes import Token
from gateway.shapes import NULL_IS_ABSENT, PathId
from shop.frozen import Frozen
from shop.orders import Report
from shop.orders.order import OrderFacts
from shop.orders.refusals import UnknownOrder
from shop.orders.reports import Id

router = APIRouter(prefix="/v1/orders", tags=["orders"], dependencies=MERCHANT_ONLY)


class Checkout(Frozen):
    order_id: Id
    quote_token: Token
    buyer_id: Id | None = None


class OrderReport(Report):
    status: Literal["paid", "shipped", "delivered", "cancelled"]


@router.post("", status_code=201)
async def redeem_quote(body: Checkout, services: Wired) -> OrderFacts:
    """Call it before capturing payment. The same pair again gives the same order."""
    return await services.orders.redeem(body.order_id, body.quote_token, body.buyer_id)


@router.put("/{order_id:path}")
async def report_order(
    order_id: PathId, body: Annotated[OrderReport, NULL_IS_ABSENT], services: Wired
) -> OrderFacts:
    """An older report is ignored. Cancelling gives coupons and stock back."""
    return await services.orders.update(order_id, body)


@router.get("/{order_id:path}")
async def get_order(order_id: PathId, services: Wired) -> OrderFacts:
    if (order := await services.orders.get(order_id)) is None:
        raise UnknownOrder(order_id)
    return order
